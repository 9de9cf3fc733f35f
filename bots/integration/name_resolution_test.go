package integration_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
	"noughts/engine/profile"
)

var (
	maryJane = bottest.User{ID: 110, Name: "Mary Jane", Handle: "mjane"}
	mary     = bottest.User{ID: 111, Name: "Mary", Handle: "mary_m"}
)

// playAgainstAnn plays a game in the group, which opponent resigns.
func (h *harness) playAgainstAnn(opponent bottest.User) {
	h.press(opponent, h.sendCommand(ann, group, openChallengeCommand), "Join", "Resign", "Resign")
}

func (h *harness) openBlockList(user bottest.User) bottest.Message {
	list, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "settings"), "Blocked people")
	return list
}

// sendTypedPlay sends /play with args as they are typed.
func (h *harness) sendTypedPlay(user bottest.User, args string) string {
	return h.sendCommandAndReadText(user, group, bottest.Command{Name: "play", Game: args})
}

// typedNameTransports have a text prompt where Discord has a picker.
var typedNameTransports = []transport{telegramPolling, webPage}

func TestBlockResolvesNameAsShown(t *testing.T) {
	forEachTransport(t, typedNameTransports, func(h *harness) {
		h.selectNewPersona(bob, "Night Owl")
		for _, opponent := range []bottest.User{maryJane, mary, bob} {
			h.playAgainstAnn(opponent)
		}
		challenge := h.sendCommand(ann, group, bottest.Command{Name: "play", Clock: "1d"})
		for typed, expected := range map[string]bottest.User{"mary  jane": maryJane, "@Mary Jane": maryJane, "Night Owl": bob, "🎭 Night Owl": bob} {
			list, note := h.replyToMenu(ann, h.openBlockList(ann), "Block someone", bottest.Reply{Text: typed})
			require.Empty(h, note, typed)
			assert.Contains(h, h.press(expected, challenge, "Join"), "is over", typed)
			assert.NotContains(h, strings.Join(listPlainLabels(list), " "), "Bob")
			h.pressMenu(ann, list, listPlainLabels(list)[0])
		}
		for _, typed := range []string{"Mary Poppins", "@Mary Poppins", "nobody", "🎭 Mary"} {
			list, note := h.replyToMenu(ann, h.openBlockList(ann), "Block someone", bottest.Reply{Text: typed})
			assert.Contains(h, note, "I don't know anyone called", typed)
			assert.Contains(h, list.Text, "blocked nobody")
		}
		list, _ := h.replyToMenu(ann, h.openBlockList(ann), "Block someone", bottest.Reply{Text: "@nobody"})
		assert.Contains(h, list.Text, "I don't know anyone called")
	})
}

func TestPlayCommandResolvesNameAsShown(t *testing.T) {
	forEachTransport(t, typedNameTransports, func(h *harness) {
		for _, opponent := range []bottest.User{bob, eve} {
			h.selectNewPersona(opponent, "Owl")
			h.playAgainstAnn(opponent)
		}
		h.playAgainstAnn(maryJane)
		for _, args := range []string{"Mary Jane wild", "wild @Mary Jane"} {
			assert.Regexp(h, "(?s)Wild.*Ann challenges Mary Jane", h.sendTypedPlay(ann, args))
			assert.Empty(h, h.press(maryJane, h.findLatestMessage(group), "Decline"))
		}
		assert.Contains(h, h.sendTypedPlay(ann, "Owl"), "Several players are called Owl")
		assert.Contains(h, h.sendTypedPlay(ann, "Poppins"), "I don't know Poppins")
		assert.Contains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "stats", Game: "Mary Jane"}), "Mary Jane's record")
	})
}

func TestChallengeOfPersonaDoesNotRevealItsAccount(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "Owl")
		h.playAgainstAnn(bob)
		h.selectPersona(bob, "Bob")
		home, _ := h.pressMenu(ann, h.openPrivateHome(ann), "Opponent", "Recent opponents", "Owl")

		declined, _ := h.pressMenu(ann, home, "Play new game")
		assert.Contains(h, declined.Text, "Ann challenges 🎭 Owl")
		assert.Empty(h, declined.Mentions)
		h.press(bob, declined, "Decline")
		assert.Contains(h, h.reloadMessage(declined).Text, "🎭 Owl declined")

		game, _ := h.pressMenu(ann, home, "Play new game")
		assert.Contains(h, h.press(eve, game, "Join"), "for someone else")
		h.press(bob, game, "Join", "Resign", "Resign", "Play again")
		h.press(ann, game, "Play again")
		assert.Contains(h, h.reloadMessage(game).Text, "🎭 Owl (X)")
		assert.NotContains(h, h.readPublicText(), "Bob")
	})
}

func TestBlockOfPersonaCoversAccountWithoutRevealingIt(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "Owl")
		h.playAgainstAnn(bob)
		h.selectPersona(bob, "Bob")
		list, _ := h.pressMenu(ann, h.openBlockList(ann), "Recent opponents", "Owl")
		assert.Equal(h, "✖ 🎭 Owl", list.Buttons[0][0].Label)
		assert.Contains(h, h.press(bob, h.sendCommand(ann, group, openChallengeCommand), "Join"), "is over")

		// Each of these would be rejected or ignored if Ann's block of Owl were known to be one of Bob.
		assert.Contains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "play", Target: &bob}), "Ann challenges")
		assert.Empty(h, h.press(ann, h.sendCommand(bob, group, openChallengeCommand), "Join"))
		list, _ = h.replyToMenu(ann, list, "Block someone", bottest.Reply{Person: &bob})
		assert.Contains(h, list.Text, "blocked 2")
	})
}

func TestErasureDoesNotRevealAccountOfBlockedPersona(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "Owl")
		h.playAgainstAnn(bob)
		h.pressMenu(ann, h.openBlockList(ann), "Recent opponents", "Owl")
		h.eraseAccount(bob)

		assert.Equal(h, "✖ a former player", h.openBlockList(ann).Buttons[0][0].Label)
		assert.Contains(h, h.press(bob, h.sendCommand(ann, group, openChallengeCommand), "Join"), "is over")
		assert.Empty(h, h.press(ann, h.sendCommand(bob, group, openChallengeCommand), "Join"), "a rejection would identify Bob as Owl")
	})
}

func TestUnblockRemovesOneOfTwoPersonasWithSameName(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.registerUsers(ann, bob, eve)
		h.saveSettings(ann, profile.Settings{BlockedAccounts: []match.Person{
			{ID: h.lookUpAccount(bob).ID, Name: "Owl", Persona: 1}, {ID: h.lookUpAccount(eve).ID, Name: "Owl", Persona: 1},
		}})
		list, _ := h.pressMenu(ann, h.openBlockList(ann), "🎭 Owl")
		assert.Contains(h, list.Text, "blocked 1")
	})
}

func TestChallengeOfAccountDoesNotRevealItsCurrentPersona(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "Owl")
		game := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		h.press(bob, game, "Join")
		assert.Contains(h, h.reloadMessage(game).Text, "Bob (O)")
		assert.NotContains(h, h.readPublicText(), "Owl")
	})
}
