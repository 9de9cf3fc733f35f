package integration_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

var (
	renamedBob = bottest.User{ID: bob.ID, Name: "Robert", Handle: "robert_r"}
	// eveWithBobHandle has taken the handle that Bob gave up.
	eveWithBobHandle = bottest.User{ID: eve.ID, Name: eve.Name, Handle: bob.Handle}
)

func (h *harness) sendHelp(user bottest.User) {
	h.sendCommandAndReadText(user, user.DM(), bottest.Command{Name: "help"})
}

// playRatedGame plays a game in room, which Ann wins against Bob.
func (h *harness) playRatedGame(room bottest.Room) bottest.Message {
	m := h.playMoves(h.startGame(room), "a1", "b2")
	h.press(bob, m, "Resign", "Resign")
	return h.reloadMessage(m)
}

// loadStoredAccount returns the names that the store has for user's account.
func (h *harness) loadStoredAccount(user bottest.User) match.Person {
	account, err := h.store().LoadAccount(h.Context(), h.lookUpAccount(user).ID)
	require.NoError(h, err)
	return account
}

func (h *harness) readLeaderboard(room bottest.Room) string {
	return h.sendCommandAndReadText(ann, room, bottest.Command{Name: "leaderboard"})
}

func TestOptOutAndRecordFollowAccountAfterHandleIsTaken(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		h.playRatedGame(group)
		h.saveSettings(bob, profile.Settings{ChallengePolicy: profile.AllowNobody})
		h.sendHelp(renamedBob)
		h.sendHelp(eveWithBobHandle)

		assert.Contains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "play", Target: &renamedBob}), "isn't taking challenges")
		assert.Contains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "play", Target: &eveWithBobHandle}), "Ann challenges")
		assert.Contains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "stats", Target: &renamedBob}), "Losses 1")
		assert.NotContains(h, h.sendCommandAndReadText(ann, group, bottest.Command{Name: "stats", Target: &eveWithBobHandle}), "Losses 1")
		assert.Contains(h, h.sendCommandAndReadText(ann, ann.DM(), bottest.Command{Name: "stats"}), "Robert: 1 won")
		assert.Contains(h, h.readLeaderboard(group), "Robert")
		assert.Contains(h, listPlainLabels(h.openOpponentList(ann)), "Robert")
	})
}

func (h *harness) openOpponentList(user bottest.User) bottest.Message {
	list, _ := h.pressMenu(user, h.openMenu(user, group, "home"), "Opponent")
	return list
}

func TestTakenHandleLeavesPreviousHolderWithoutTheirEvent(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		h.registerUsers(bob)
		h.sendHelp(eveWithBobHandle)
		_, err := h.store().FindPersonByHandle(h.Context(), h.platformName(), bob.Handle)
		require.ErrorIs(h, err, store.ErrNotFound)
		assert.Empty(h, h.loadStoredAccount(eve).Name, "an account that has used no feature is not stored")
	})
}

func TestRenameByPressOutlastsGameAndRematch(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		game := h.playMoves(h.startGame(group), "a1")
		h.press(renamedBob, game, "b2", "Accept")
		h.sleep(actionInterval)
		assert.Contains(h, h.reloadMessage(game).Text, "Robert (O)")

		// The last press of the game carries a name that its seat does not have.
		h.press(renamedBob, game, "Resign")
		bobby := bottest.User{ID: bob.ID, Name: "Bobby", Handle: "bobby_b"}
		h.press(bobby, game, "Resign")
		assert.Contains(h, h.readLeaderboard(group), "Bobby")
		h.press(bobby, game, "Play again")
		h.press(ann, game, "Play again")
		assert.Contains(h, h.reloadMessage(game).Text, "Bobby (X)")
		assert.Equal(h, h.lookUpAccount(bobby), h.loadStoredAccount(bob))
	})
}

func TestOpenChallengeStaysWithAccount(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		h.registerUsers(bob)
		challenge := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		renamedAnn := bottest.User{ID: ann.ID, Name: "Annie", Handle: "annie_a"}
		h.sendHelp(renamedAnn)
		assert.Contains(h, h.press(eveWithBobHandle, challenge, "Join"), "for someone else")
		assert.Empty(h, h.press(renamedBob, challenge, "Join"))
		assert.Contains(h, h.reloadMessage(challenge).Text, "Annie (X) vs Robert (O)")
		assert.Equal(h, h.lookUpAccount(renamedAnn), h.loadStoredAccount(ann))
	})
}

func TestBlockByHandleFollowsAccountFromItsFirstEvent(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, telegramWebhook}, func(h *harness) {
		h.saveSettings(ann, profile.Settings{BlockedAccounts: []match.Person{{Name: "@" + bob.Handle, Handle: bob.Handle}}})
		h.sendHelp(bob)
		challenge := h.sendCommand(ann, group, openChallengeCommand)
		assert.NotEmpty(h, h.press(renamedBob, challenge, "Join"))
		assert.Empty(h, h.press(eveWithBobHandle, challenge, "Join"))
	})
}

func TestInlineQueryUpdatesNames(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.registerUsers(bob)
		h.telegram.SendInlineQuery(renamedBob, "")
		h.sleep(time.Second)
		assert.Equal(h, h.lookUpAccount(renamedBob), h.loadStoredAccount(bob))
	})
}

func TestRevertedRenameReachesStoreThroughReplicaWithOldNameCached(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		h.routeToReplica(0)
		h.registerUsers(bob)
		h.routeToReplica(1)
		h.sendHelp(renamedBob)
		require.Equal(h, "Robert", h.loadStoredAccount(bob).Name)
		h.routeToReplica(0)
		h.sendHelp(bob)
		h.sleep(actionInterval)
		assert.Equal(h, match.Person{ID: h.lookUpAccount(bob).ID, Name: bob.Name, Handle: strings.ToLower(bob.Handle)}, h.loadStoredAccount(bob))
	})
}

func TestEventAfterErasureStoresNothing(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		h.playRatedGame(group)
		h.saveSettings(ann, profile.Settings{BlockedAccounts: []match.Person{h.lookUpAccount(bob)}})
		h.eraseAccount(bob)
		h.sendHelp(bob)
		h.sendHelp(renamedBob)
		h.sleep(time.Minute)
		bareAccount := match.Person{ID: h.lookUpAccount(bob).ID}
		assert.Equal(h, bareAccount, h.loadStoredAccount(bob))
		bobProfile, err := h.store().LoadProfile(h.Context(), bareAccount.ID)
		require.NoError(h, err)
		assert.Equal(h, profile.Profile{Account: bareAccount}, bobProfile)
		annProfile, err := h.store().LoadProfile(h.Context(), h.lookUpAccount(ann).ID)
		require.NoError(h, err)
		assert.Equal(h, []match.Person{bareAccount}, annProfile.Settings.BlockedAccounts)
	})
}

func TestNicknameStaysInItsServer(t *testing.T) {
	forEachTransport(t, discordTransports, func(h *harness) {
		otherServer := bottest.Room{ID: 502}
		h.fakePlatform.SetMembership(bob, group, bottest.Membership{Nickname: "Captain"})
		h.playRatedGame(group)
		h.playRatedGame(otherServer)
		h.sendHelp(renamedBob)
		assert.Contains(h, h.readLeaderboard(group), "Captain")
		assert.Contains(h, h.readLeaderboard(otherServer), "Robert")

		h.fakePlatform.SetMembership(bob, group, bottest.Membership{Nickname: "Major"})
		h.sendCommand(renamedBob, group, bottest.Command{Name: "stats"})
		assert.Contains(h, h.readLeaderboard(group), "Major")
		assert.Contains(h, h.readLeaderboard(otherServer), "Robert")
		assert.Equal(h, "Robert", h.loadStoredAccount(bob).Name)
	})
}
