package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"noughts/bots"
)

const (
	botHandle     = "noughts"
	maxNameLength = 32
)

// Each error's text is the key of its translation.
var (
	errBlankName    = errors.New("name.blank")
	errNameTooLong  = errors.New("name.long")
	errReservedName = errors.New("name.reserved")
)

// parsePerson validates name, and removes its control characters and extra whitespace.
func parsePerson(name string) (bots.Person, error) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	name = strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(name, "")), isSeparator), " ")
	handle := NormalizeHandle(name)
	switch {
	case !strings.ContainsFunc(handle, isVisibleRune):
		return bots.Person{}, errBlankName
	case utf8.RuneCountInString(name) > maxNameLength:
		return bots.Person{}, errNameTooLong
	case computeNameKey(handle) == computeNameKey(botHandle):
		return bots.Person{}, errReservedName
	}
	// A substring would retain the whole request.
	return bots.Person{ID: NewUserID(name), Name: strings.Clone(name), Handle: strings.Clone(handle)}, nil
}

// NewUserID returns the same ID for names that have the same handle. The IDs are stored, so neither may change.
func NewUserID(name string) bots.UserID {
	digest := sha256.Sum256([]byte(NormalizeHandle(name)))
	return Name.NewUserID(hex.EncodeToString(digest[:8]))
}

// computeNameKey returns one key for handles that differ only in separators, invisible marks or compatibility forms.
func computeNameKey(handle string) string {
	visible := strings.Map(func(r rune) rune {
		if r == '_' || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, NormalizeHandle(norm.NFKD.String(handle)))
	digest := sha256.Sum256([]byte(norm.NFKC.String(visible)))
	return hex.EncodeToString(digest[:16])
}

// NormalizeHandle converts name to one word that can be typed after an @.
func NormalizeHandle(name string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(cases.Fold().String(name)), func(r rune) bool {
		return !isVisibleRune(r) && !unicode.IsMark(r)
	}), "_")
}

// isVisibleRune excludes the filler characters that are classified as letters but display nothing.
func isVisibleRune(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
