package i18n_test

import (
	"errors"
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
)

func TestEveryUserErrorHasUniqueMessageThatFitsNote(t *testing.T) {
	values := findConstants(t, "UserError", "IllegalMoveError")
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		valueByMessage := map[string]string{}
		for _, value := range values {
			err := i18n.QuotedInputError{UserError: match.UserError(value), Input: uitest.LongestNames[0]}
			note, isUserError := l.FormatError(fmt.Errorf("wrapped: %w", err))
			message := note.Text.String()
			assert.True(t, isUserError)
			assert.Regexp(t, sentencePattern, message, "key error.%s", value)
			assert.Empty(t, valueByMessage[message], "%s has the same message", value)
			assert.LessOrEqual(t, uitest.CountTelegramLength(note.Text), uitest.MaxNoteLength, message)
			valueByMessage[message] = value
		}
	})
}

var sentencePattern = regexp.MustCompile(`^\p{Lu}[^{}*]+\.$`)

func TestFormatErrorHidesInternalErrorDetails(t *testing.T) {
	note, isUserError := i18n.NewLocalizer().FormatError(errors.New("disk full"))
	assert.False(t, isUserError)
	assert.Equal(t, "Sorry, something went wrong on my side. Please try again in a moment.", note.Text.String())
}

func TestMessagesStateActualLimits(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		for userError, limit := range map[match.UserError]int{
			i18n.ErrNameTooLong: profile.MaxPersonaNameLength, profile.ErrTooManyPersonas: profile.MaxPersonas,
			profile.ErrTooManyBlocked: profile.MaxBlockedAccounts, community.ErrListFull: community.MaxListLength,
		} {
			note, _ := l.FormatError(userError)
			assert.Contains(t, note.Text.String(), fmt.Sprintf(" %d ", limit))
		}
		prompt := uitest.NewMenuContext(l).NewPrompt(callback.Route{Page: callback.PageAddPersona})
		assert.Contains(t, prompt.Text, fmt.Sprintf(" %d ", profile.MaxPersonaNameLength))
	})
}
