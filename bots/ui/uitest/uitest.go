// Package uitest provides fixtures and assertions for the tests of views.
package uitest

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// MaxNoteLength is Telegram's limit on the response to a press. Its limits are the strictest of the platforms.
const MaxNoteLength = 200

var (
	// Limits are Telegram's button limits.
	Limits = bots.Limits{MaxButtonColumns: 8, MaxButtonRows: 12}
	// MaxRating has the longest formatted text.
	MaxRating = rating.Rating{Points: 9999, Deviation: 350}
	// LongestNames have the most UTF-16 units after sanitizing. The last is right-to-left, with two units per rune.
	LongestNames = []string{
		strings.Repeat("W", 200), strings.Repeat("😀", 200), strings.Repeat("👨‍👩‍👧‍👦", 50), strings.Repeat("🇬🇧", 100),
		strings.Repeat("𞤀\U0001E944", 100),
	}
)

// ForEachLanguage runs test as a parallel subtest for each catalog.
func ForEachLanguage(t *testing.T, test func(*testing.T, i18n.Localizer)) {
	t.Helper()
	for _, language := range i18n.ListLanguages() {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			test(t, i18n.NewLocalizer(language))
		})
	}
}

// NewMenuContext returns the context of a private menu in a community.
func NewMenuContext(l i18n.Localizer) widget.MenuContext {
	return widget.MenuContext{Localizer: l, Owner: "web:0", Limits: Limits, InCommunity: true}
}

// CountTelegramLength returns the UTF-16 length of text with the longest possible bot name after each command.
func CountTelegramLength(text bots.Text) int {
	length := len(utf16.Encode([]rune(text.String())))
	for _, span := range text {
		if span.Style == bots.StyleCommand {
			length += len("@") + 32
		}
	}
	return length
}

// RequireScreenFits fails the test if screen exceeds Telegram's caption limit or Discord's label limit.
func RequireScreenFits(t *testing.T, screen bots.Screen) {
	t.Helper()
	const maxCaptionLength, maxLabelLength = 1024, 80
	if length := CountTelegramLength(screen.Text); length > maxCaptionLength {
		t.Fatalf("caption length %d exceeds %d:\n%s", length, maxCaptionLength, screen.Text)
	}
	for _, button := range slices.Concat(screen.Buttons...) {
		if length := utf8.RuneCountInString(button.Label); length == 0 || length > maxLabelLength {
			t.Fatalf("label %q must have 1 to %d runes", button.Label, maxLabelLength)
		}
	}
}

// NewChallenge returns a challenge from people[0] to people[1], and a person for each seat. It cycles through names.
func NewChallenge(game engine.Game, names ...string) (m match.Match, people []match.Person) {
	for i := range game.SeatCount {
		people = append(people, match.Person{ID: match.PlayerID(fmt.Sprint("web:", i)), Name: names[i%len(names)]})
	}
	m, _ = match.NewChallenge(match.Setup{Game: game.ID, TimeControl: match.TimeControl{TurnTimeout: time.Hour}}, people[0], people[1], time.Now(), nil)
	return m, people
}

// PlayRandomMatch yields the states of one match of seeded random presses, from the challenge to a rematch offer.
func PlayRandomMatch(game engine.Game, name string) iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		rng, now := rand.New(rand.NewPCG(1, 2)), time.Now()
		m, people := NewChallenge(game, name)
		for _, person := range people[1:] {
			yield(m)
			m, _ = m.Join(person, now, rng)
		}
		for m.IsLive() {
			mover, moves := m.Player(m.Mover()).Person, m.BuildProposalView(m.Mover()).View.Moves
			if m.TurnCount() == 3 {
				m, _ = m.OfferOrAcceptDraw(people[0])
			}
			if move := moves[rng.IntN(len(moves))]; m.TurnCount() == 4 && game.SeatCount > 2 {
				m, _ = m.LeaveChat(mover, now)
			} else if move.HasFrom && rng.IntN(2) == 0 {
				m, _ = m.PickCell(mover, m.TurnCount(), move.From)
			} else {
				m, _ = m.PickCell(mover, m.TurnCount(), move.To)
			}
			yield(m)
			m, _ = m.AcceptProposal(mover, m.TurnCount(), now)
		}
		m, _ = m.OfferRematch(people[0])
		yield(m)
	}
}
