package integration_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/community"
	"noughts/store"
	"noughts/store/storetest"
)

// tablesWithoutPersonalData are those in which useEveryFeature leaves no marker. Any other table must get one, so a feature
// that adds a table must also be used there.
var tablesWithoutPersonalData = []string{"communities", "rungs", "replicas"}

// newMarkedUser returns a user whose names start with marker.
func newMarkedUser(id int64, marker string) bottest.User {
	return bottest.User{ID: id, Name: marker, Handle: marker + "_handle"}
}

// assertErased asserts that no table, and no byte of SQLite's files, contains any of markers.
func (h *harness) assertErased(markers ...string) {
	h.Helper()
	assert.Empty(h, storetest.FindRowsContaining(h.T, h.databaseURL, markers...))
	if storetest.ParseDialect(h.databaseURL) == "sqlite" {
		for _, marker := range markers {
			assert.Empty(h, storetest.CountInFiles(h, h.databaseURL, marker), marker)
		}
	}
}

func TestErasureLeavesNoMarker(t *testing.T) {
	skipIfShort(t)
	users := []bottest.User{newMarkedUser(7_700_001, "Quillon"), newMarkedUser(7_700_002, "Wexford"), newMarkedUser(7_700_003, "Yarborough")}
	for _, dialect := range storetest.Dialects {
		for _, transport := range oneTransportPerAdapter {
			t.Run(dialect+"/"+string(transport), func(t *testing.T) {
				t.Parallel()
				databaseURL := storetest.NewDatabase(t, dialect)
				runOnTransport(t, transport, func(h *harness) {
					h.useEveryFeature(users[0], users[1], users[2])
					var accountIDs []string
					for _, user := range users {
						_, id, _ := strings.Cut(string(h.lookUpAccount(user).ID), ":")
						accountIDs = append(accountIDs, id)
					}
					h.requireMarkerInEveryTable(users[0].Name, accountIDs[0])

					h.eraseAccount(users[0])
					h.assertErased(users[0].Name)
					remainingRows := storetest.FindRowsContaining(h.T, databaseURL, accountIDs[0])
					require.Len(h, remainingRows, 1, "only the block keeps the ID")
					assert.Contains(h, remainingRows[0], `"blocked":[{"id":"`+h.platformName()+":"+accountIDs[0]+`"}]`)
					for _, user := range users[1:] {
						require.NotEmpty(h, storetest.FindRowsContaining(h.T, databaseURL, user.Name))
						h.eraseAccount(user)
						h.assertErased(user.Name)
					}
					h.assertErased(accountIDs...)
				}, func(h *harness) { h.databaseURL = databaseURL })
			})
		}
	}
}

func (h *harness) requireMarkerInEveryTable(markers ...string) {
	h.Helper()
	unmarkedTables := storetest.QueryColumns(h.T, h.databaseURL)
	for _, row := range storetest.FindRowsContaining(h.T, h.databaseURL, markers...) {
		table, _, _ := strings.Cut(row, " ")
		delete(unmarkedTables, table)
	}
	if h.transport != webPage {
		delete(unmarkedTables, "name_bindings")
	}
	require.ElementsMatch(h, tablesWithoutPersonalData, slices.Collect(maps.Keys(unmarkedTables)))
}

// useEveryFeature stores data of user by every means, and leaves them with live games and challenges. blocker blocks user.
func (h *harness) useEveryFeature(user, opponent, blocker bottest.User) {
	challenge := func(host, invitee bottest.User, command bottest.Command) bottest.Message {
		command.Name, command.Target, command.Clock = "play", &invitee, "1d"
		return h.sendCommand(host, group, command)
	}
	playGame := func(host, guest bottest.User, command bottest.Command) bottest.Message {
		game := challenge(host, guest, command)
		h.press(guest, game, "Join")
		h.press(host, game, "b2", "Accept")
		h.press(guest, game, "a1", "Accept", "Resign", "Resign")
		return game
	}
	joinInvitation := func() bottest.Message {
		code := h.readInvitationCode(h.sendCommand(opponent, opponent.DM(), bottest.Command{Name: "invite", Game: "classic", Clock: "1d"}))
		return h.sendCommand(user, user.DM(), newJoinCommand(code))
	}
	selectPersona := func(label string) {
		h.pressMenu(user, h.openMenu(user, user.DM(), "home"), "Change user", label)
	}

	// Rated games, a rematch, and an offer of one.
	h.registerUsers(user, opponent, blocker)
	game := playGame(user, opponent, bottest.Command{})
	h.press(user, game, "Play again")
	h.press(opponent, game, "Play again", "Resign", "Resign")
	h.press(user, playGame(blocker, user, bottest.Command{}), "Play again")

	// Declined and withdrawn challenges, and a block.
	h.press(user, challenge(opponent, user, bottest.Command{}), "Decline")
	h.press(user, challenge(user, opponent, bottest.Command{}), "Withdraw")
	h.blockUser(blocker, user)

	// A game that continues after user has left it, and an invitation played in DMs.
	game = h.sendCommand(opponent, group, bottest.Command{Name: "play", Game: "trio", Target: &user, Clock: "1d"})
	h.press(user, game, "Join")
	h.press(eve, game, "Join")
	joinInvitation()

	// Another persona, and Anonymous.
	personas, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "home"), "Change user")
	h.replyToMenu(user, personas, "New persona", bottest.Reply{Text: user.Name + " Owl"})
	playGame(user, opponent, bottest.Command{Game: "classic"})
	selectPersona("Anonymous")
	h.press(user, joinInvitation(), "Resign", "Resign")
	selectPersona(user.Name)

	// Private views of hidden marks and of advice.
	game = challenge(user, opponent, bottest.Command{Game: "phantom"})
	h.press(opponent, game, "Join")
	h.press(user, game, h.reloadMessage(game).Buttons[0][0].Label)
	game = challenge(user, opponent, bottest.Command{Game: "classic", Coach: "reviewing"})
	h.press(opponent, game, "Join")
	h.press(user, game, "🎓 Advice")

	// Open challenges in both directions, the last under a cooldown.
	challenge(opponent, user, bottest.Command{})
	live, err := h.store().ListLiveByPlayer(h.Context(), h.lookUpAccount(opponent).ID)
	require.NoError(h, err)
	_, err = h.store().UpdateCommunity(h.Context(), live[0].Match.Player(live[0].Match.Host).CommunityID, func(rules *community.Rules) error {
		rules.Cooldown = time.Minute
		return nil
	})
	require.NoError(h, err)
	challenge(user, opponent, bottest.Command{})

	// Jobs that are waiting for a retry.
	for kind, keySuffix := range map[store.JobKind]string{"export": "", store.RenameJobKind: "@" + user.Handle} {
		job := store.Job{Kind: kind, Key: string(h.lookUpAccount(user).ID) + keySuffix, Payload: "{}"}
		_, err := h.store().InsertClaimedJob(h.Context(), job, time.Now().Add(time.Hour))
		require.NoError(h, err)
	}
}
