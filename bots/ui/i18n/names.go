package i18n

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"noughts/bots"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const (
	// Every name is truncated to maxNameGraphemes and maxNameRunes, so that a caption with several names fits.
	// The rune limit is for graphemes with many combining marks.
	maxNameGraphemes, maxNameRunes = 33, 48
	// MaxShortNameLength is the maximum length of a name in a list or on a button, in UTF-16 units.
	MaxShortNameLength = profile.MaxPersonaNameLength
	// personaMark precedes the name of every named persona. It is removed from all names, so it cannot be forged.
	personaMark = '🎭'
)

func (l Localizer) formatPlayer(player match.Player) bots.Text {
	if player.IsCPU() {
		return bots.Text{{Text: l.Lookup("name.cpu"), Style: bots.StyleBold}}
	}
	return l.FormatPerson(player.Person)
}

// FormatSeat returns the name of the player in seat, with their universe if another player in m has the same name.
func (l Localizer) FormatSeat(m match.Match, seat engine.Seat) bots.Text {
	player := m.Player(seat)
	if m.OneDevice && seat != m.Host {
		guestNumber := (int(seat) - int(m.Host) + len(m.Players)) % len(m.Players)
		return l.Format("name.guest."+ToKeySuffix(uint8(guestNumber)), nil)
	}
	for _, other := range m.People {
		if player.Universe != "" && other.ID != player.ID && strings.EqualFold(other.Name, player.Name) {
			return l.Format("name.with_universe", Args{"name": l.FormatPerson(player.Person), "universe": l.FormatName(player.Universe)})
		}
	}
	return l.formatPlayer(player)
}

// FormatPerson returns the person's name, marked if it is a persona's, or the substitute for an erased or anonymous player.
func (l Localizer) FormatPerson(person match.Person) bots.Text {
	switch {
	case person.Persona == match.AnonymousPersona:
		return l.Format("name.anonymous", nil)
	case person.ID == match.ErasedPlayerID:
		return l.Format("name.former_player", nil)
	case person.Persona > 0:
		return append(NewPlainText(string(personaMark)+" "), l.FormatName(person.Name)...)
	}
	return l.FormatName(person.Name)
}

// FormatName returns user-supplied text, sanitized and styled as a name.
func (l Localizer) FormatName(name string) bots.Text {
	return bots.Text{{Text: l.sanitizeName(name), Style: bots.StyleName}}
}

// FormatMention returns a mention that notifies person. For a persona it returns only the name, because a mention
// reveals the account.
func (l Localizer) FormatMention(person match.Person) bots.Text {
	if person.Persona != 0 {
		return l.FormatPerson(person)
	}
	return bots.Text{{Text: l.sanitizeName(person.Name), Style: bots.StyleMention, User: bots.UserID(person.ID)}}
}

// sanitizeName reduces name to one short, visible line that cannot change the direction of the surrounding text.
func (l Localizer) sanitizeName(name string) string {
	if isSimpleName(name) {
		return name
	}
	isRightToLeft := false
	name = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch properties, _ := bidi.LookupRune(r); {
		case unicode.IsSpace(r), r == personaMark, strings.ContainsRune(wideBlanks, r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		case properties.Class() == bidi.R, properties.Class() == bidi.AL:
			isRightToLeft = true
		}
		return r
	}, name)), " ")
	switch name = truncateGraphemes(name); {
	case !strings.ContainsFunc(name, isVisible):
		return l.Lookup("name.fallback")
	case isRightToLeft:
		return "\u2068" + name + "\u2069"
	}
	return name
}

// isSimpleName reports whether name is one short ASCII word, the common case that needs no sanitizing.
func isSimpleName(name string) bool {
	return name != "" && len(name) <= maxNameGraphemes && !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' })
}

// wideBlanks are the characters other than white space that take up room but display nothing.
const wideBlanks = "\u115f\u1160\u2800\u3164\uffa0"

// isVisible returns false for the filler characters that users employ to make a name blank.
func isVisible(r rune) bool {
	return !strings.ContainsRune(wideBlanks, r) && !unicode.In(r, unicode.Space, unicode.Cf, unicode.Mark, unicode.Other_Default_Ignorable_Code_Point)
}

func truncateGraphemes(text string) string {
	if utf8.RuneCountInString(text) <= maxNameGraphemes {
		return text
	}
	rest := text
	for range maxNameGraphemes {
		_, after, _, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if utf8.RuneCountInString(text[:len(text)-len(after)]) > maxNameRunes {
			break
		}
		rest = after
	}
	if rest == "" {
		return text
	}
	return text[:len(text)-len(rest)] + "…"
}

// ShortenName truncates name to MaxShortNameLength. The result is not sanitized.
func ShortenName(name string) string { return TruncateName(name, MaxShortNameLength) }

// TruncateName collapses white space, and truncates name at a grapheme boundary to maxUnits UTF-16 units.
func TruncateName(name string, maxUnits int) string {
	name = strings.Join(strings.Fields(name), " ")
	if CountUTF16(name) <= maxUnits {
		return name
	}
	prefix := ""
	for graphemes := uniseg.NewGraphemes(name); graphemes.Next() && CountUTF16(prefix+graphemes.Str()) < maxUnits; {
		prefix += graphemes.Str()
	}
	return prefix + "…"
}

// FormatShortName is like FormatPerson, but truncates the name for a list or a button.
func (l Localizer) FormatShortName(person match.Person) bots.Text {
	person.Name = ShortenName(person.Name)
	return l.FormatPerson(person)
}

// FormatDistinctNames returns the short names of people. Equal names from different universes include the universe.
func (l Localizer) FormatDistinctNames(people []match.Person) []bots.Text {
	names := make([]bots.Text, len(people))
	for i, person := range people {
		names[i] = l.FormatShortName(person)
		if person.Name != "" && slices.ContainsFunc(people, func(other match.Person) bool {
			return other.Universe != person.Universe && profile.IsSameName(other.Name, person.Name)
		}) {
			names[i] = l.Format("name.with_universe", Args{"name": names[i], "universe": l.FormatUniverse(person)})
		}
	}
	return names
}

// IsShownAs reports whether input is any form in which the name of person is shown. The mark of a persona is optional.
// Case, spacing and the punctuation that commands drop are ignored.
func (l Localizer) IsShownAs(person match.Person, input string) bool {
	input, isMarked := strings.CutPrefix(strings.TrimSpace(input), string(personaMark))
	if isMarked && person.Persona <= 0 {
		return false
	}
	shortName := l.FormatName(ShortenName(person.Name))
	forms := []bots.Text{l.FormatName(person.Name), shortName, l.Format("name.with_universe", Args{"name": shortName, "universe": l.FormatUniverse(person)})}
	return slices.ContainsFunc(forms, func(form bots.Text) bool {
		return profile.IsSameName(punctuationRemover.Replace(form.String()), punctuationRemover.Replace(input))
	})
}

var punctuationRemover = strings.NewReplacer(".", "", ",", "", "!", "", "?", "")

// FormatUniverse returns the name of the community that the person's persona belongs to, or "everywhere".
func (l Localizer) FormatUniverse(person match.Person) bots.Text {
	if person.Universe == "" {
		return l.Format("universe.everywhere", nil)
	}
	return l.FormatName(ShortenName(person.Universe))
}

// ParsePersonaName normalizes input, and returns a user error if the name is blank, too long or reserved in any language.
func ParsePersonaName(input string) (string, error) {
	input = strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToValidUTF8(input, "")), func(r rune) bool {
		return r == personaMark || unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	reserved := []match.Player{{Persona: match.AnonymousPersona}, {ID: match.ErasedPlayerID}, {Level: cpu.DefaultLevel}}
	switch {
	case !strings.ContainsFunc(input, isVisible):
		return "", ErrBlankName
	case utf8.RuneCountInString(input) > profile.MaxPersonaNameLength:
		return "", ErrNameTooLong
	case slices.ContainsFunc(reserved, func(p match.Player) bool {
		return matchesAnyLanguage(func(l Localizer) bool { return profile.IsSameName(input, l.formatPlayer(p).String()) })
	}):
		return "", ErrReservedName
	}
	return input, nil
}
