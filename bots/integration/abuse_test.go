package integration_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
)

func (h *harness) relocateFirstGame(user bottest.User, room bottest.Room) bottest.Message {
	h.Helper()
	m, note := h.pressMenu(user, h.openMenu(user, room, "games"), "1")
	require.Empty(h, note)
	h.sleep(time.Second)
	return h.reloadMessage(m)
}

func (h *harness) eraseAccount(user bottest.User) {
	h.Helper()
	m, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "privacy"), "Delete my data", "Yes, delete it all")
	h.sleep(3 * time.Second)
	require.Contains(h, h.reloadMessage(m).Text, "has been deleted")
}

func (h *harness) blockUser(user, other bottest.User) {
	h.Helper()
	m, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "settings"), "Blocked people")
	m, note := h.replyToMenu(user, m, listPlainLabels(m)[0], bottest.Reply{Person: &other})
	require.Empty(h, note)
	require.Contains(h, m.Text+strings.Join(listPlainLabels(m), " "), other.Name)
}

func (h *harness) findLiveBoard(room bottest.Room) (bottest.Message, bool) {
	messages, _ := h.fakePlatform.Transcript().ListMessages(room)
	for _, m := range slices.Backward(messages) {
		if _, found := m.FindButton("Resign"); found {
			return m, true
		}
	}
	return bottest.Message{}, false
}

func TestDeletingOwnBoardCountsAsLoss(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		annMessage, bobMessage := startInvitedGame(h, h.secondPlatform, ann.DM(), bottest.Command{})
		h.press(ann, annMessage, "a1", "Accept")
		h.secondPlatform.press(bob, bobMessage, "a2", "Accept")
		h.press(ann, annMessage, "b2", "Accept")
		for range 4 {
			if board, found := h.secondPlatform.findLiveBoard(bob.DM()); found {
				h.secondPlatform.fakePlatform.Transcript().Delete(board)
			}
			h.sleep(15 * time.Second)
		}
		h.sleep(2 * time.Minute)
		assert.Equal(h, match.Tally{Losses: 1}, h.secondPlatform.loadTally(bob), h.reloadMessage(annMessage).Text)
	}, withSecondPlatform(telegramPolling))
}

func TestDeletingDMCopyCannotStallGroupGame(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		game := h.playMoves(h.startGame(group), "a1", "b2")
		startedAt := time.Now()
		for time.Since(startedAt) < 20*time.Minute && !strings.Contains(h.reloadMessage(game).Text, "on time") {
			board, found := h.findLiveBoard(ann.DM())
			if !found {
				board = h.relocateFirstGame(ann, ann.DM())
			}
			h.fakePlatform.Transcript().Delete(board)
			h.sleep(14 * time.Second)
		}
		assert.Less(h, time.Since(startedAt), 6*time.Minute, h.reloadMessage(game).Text)
	})
}

func TestSharedBoardCannotRelocateToOtherTopic(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		gameTopic, otherTopic := bottest.Room{ID: 501, TopicID: 7}, bottest.Room{ID: 501, TopicID: 9}
		game := h.playMoves(h.startGame(gameTopic), "a1", "b2", "c1")
		_, note := h.pressMenu(ann, h.openMenu(ann, otherTopic, "games"), "1")
		assert.Contains(h, note, "another chat or topic")
		assert.NotContains(h, h.reloadMessage(game).Text, "has moved", "Bob's record: %+v", h.loadTally(bob))
	})
}

func TestRepeatedRelocationCannotBlockMover(t *testing.T) {
	forEachTransport(t, []transport{discordGateway, webPage}, func(h *harness) {
		game := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Clock: "15s"})
		list := h.openMenu(ann, group, "games")
		h.press(bob, game, "Join")
		h.playMoves(game, "a1", "b2", "c1")
		var notes []string
		for range 2 {
			visibleBoard, found := h.findLiveBoard(group)
			if !found {
				break
			}
			h.requireResponse(h.fakePlatform.Press(ann, list, h.findMenuButtonData(list, "1")))
			h.sleep(1500 * time.Millisecond)
			notes = append(notes, h.requireResponse(h.fakePlatform.Press(bob, visibleBoard, h.findButtonData(visibleBoard, "b1"))))
		}
		assert.Contains(h, notes[0], "belongs to another message")
		assert.NotContains(h, notes[1], "belongs to another message")
	})
}

func TestBlockPreventsRematch(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		game := h.playMoves(h.startGame(group), "a1", "a2", "b1", "b2", "c1")
		h.press(ann, game, "Play again")
		h.blockUser(ann, bob)
		assert.NotEmpty(h, h.press(bob, game, "Play again"), h.reloadMessage(game).Text)
	})
}

func TestRematchKeepsAnonymousPersona(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		home, _ := h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Change user", "Anonymous")
		annMessage, bobMessage := startInvitedGame(h, h, ann.DM(), bottest.Command{})
		h.press(bob, bobMessage, "Resign", "Resign")
		h.press(ann, annMessage, "Play again")
		require.NotContains(h, h.reloadMessage(bobMessage).Text, "Ann ")
		h.pressMenu(ann, home, "Change user", "Ann")
		h.press(bob, bobMessage, "Play again")
		assert.NotContains(h, h.reloadMessage(bobMessage).Text, "Ann ")
	})
}

func TestBlockDoesNotRevealAnonymousPlayer(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Change user", "Anonymous")
		game, _ := h.pressMenu(ann, h.openMenu(ann, group, "home"), "Play new game")
		require.Contains(h, game.Text, "Anonymous")
		h.blockUser(bob, ann)
		assert.NotContains(h, h.press(bob, game, "Join"), "A block")
	})
}

func TestErasureDoesNotResetDailyRatedGameLimit(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		for range 5 {
			for range 3 {
				h.press(bob, h.playMoves(h.startGame(group), "a1", "b2"), "Resign", "Resign")
			}
			h.eraseAccount(bob)
		}
		stats, err := h.store().LoadStats(h.Context(), h.lookUpAccount(ann))
		require.NoError(h, err)
		assert.LessOrEqual(h, stats.Ratings[0].Wins, 3, "%+v provisional=%v", stats.Ratings[0], stats.Ratings[0].IsProvisional())
	})
}

func TestSeatInPendingChallengeIsListedAndErased(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		game := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "trio"})
		h.press(bob, game, "Join")
		assert.NotContains(h, h.openMenu(bob, bob.DM(), "games").Text, "None to show")
		h.eraseAccount(bob)
		h.sleep(time.Minute)
		assert.NotContains(h, h.reloadMessage(game).Text, "Bob")
	})
}

func TestWaitingGuestLosesSeatAfterBlockingBot(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		annMessage := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite", Game: "trio"})
		h.sendCommand(bob, bob.DM(), newJoinCommand(h.readInvitationCode(annMessage)))
		h.telegram.LeaveChat(bob, bob.DM(), false)
		h.sleep(5 * time.Second)
		assert.NotContains(h, h.reloadMessage(annMessage).Text, "Bob")
	})
}

func TestRestrictedMemberCannotRematchFromDM(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.fakePlatform.SetMembership(ann, group, bottest.Membership{IsAdmin: true})
		game := h.startGame(group)
		bobMessage := h.relocateFirstGame(bob, bob.DM())
		h.press(ann, game, "Resign", "Resign")
		h.pressMenu(ann, h.openMenu(ann, group, "settings"), "Community", "Who", "Admins only")
		require.NotEmpty(h, h.press(bob, game, "Play again"))
		h.press(ann, game, "Play again")
		h.press(bob, bobMessage, "Play again")
		h.sleep(5 * time.Second)
		assert.NotContains(h, h.reloadMessage(game).Text, "turn")
	})
}

func TestRematchOfferExpires(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		annMessage, bobMessage := startInvitedGame(h, h.secondPlatform, ann.DM(), bottest.Command{Side: "second"})
		h.secondPlatform.press(bob, bobMessage, "Resign", "Resign")
		h.press(ann, annMessage, "Play again")
		h.skipIdleTime(3 * time.Hour)
		h.secondPlatform.press(bob, bobMessage, "Play again")
		assert.Contains(h, h.reloadMessage(annMessage).Text, "Bob wants to play again")
		h.sleep(2 * time.Minute)
		h.press(ann, annMessage, "Play again")
		assert.Contains(h, h.secondPlatform.findLatestMessage(bob.DM()).Text, "has started")
	}, withSecondPlatform(telegramPolling))
}

func TestInvitationClockMustFitInteractionTTL(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		assert.Contains(h, h.sendCommandAndReadText(ann, bottest.Room{ID: 777, InteractionOnly: true, Private: true}, bottest.Command{Name: "invite", Clock: "5m"}), "Pick a faster clock")
	}, withSecondPlatform(telegramPolling))
}

func TestErasedPlayerShowsNoRating(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.playMoves(h.startGame(group), "a1", "a2", "b1", "b2", "c1")
		h.eraseAccount(ann)
		m, _ := h.pressMenu(bob, h.openMenu(bob, bob.DM(), "history"), "1", "⏭")
		assert.NotContains(h, m.Text, "(+0)")
	})
}

func TestRedeliveredJoinOrRelocationAppliesOnce(t *testing.T) {
	forEachTransport(t, replicatedTransports, func(h *harness) {
		annMessage := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite"})
		exchange := h.fakePlatform.SendCommand(bob, bob.DM(), newJoinCommand(h.readInvitationCode(annMessage)))
		h.requireResponse(exchange)
		h.remotePlatform().Redeliver(exchange)
		h.sleep(3 * time.Second)
		messages, _ := h.fakePlatform.Transcript().ListMessages(bob.DM())
		assert.Len(h, messages, 1, h.findLatestMessage(bob.DM()).Text)
		list := h.openMenu(bob, bob.DM(), "games")
		before, _ := h.fakePlatform.Transcript().ListMessages(bob.DM())
		exchange = h.fakePlatform.Press(bob, list, h.findMenuButtonData(list, "1"))
		h.requireResponse(exchange)
		h.remotePlatform().Redeliver(exchange)
		h.sleep(5 * time.Second)
		after, _ := h.fakePlatform.Transcript().ListMessages(bob.DM())
		assert.Len(h, after, len(before)+1)
	})
}

func TestRelocatedInvitationKeepsCode(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.sendCommand(ann, group, bottest.Command{Name: "invite"})
		assert.Contains(h, h.relocateFirstGame(ann, ann.DM()).Text, "/join")
	})
}

func TestUndeliverableDMCopyDoesNotStopGroupClock(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		game := h.playMoves(h.startGame(group), "a1", "b2")
		h.relocateFirstGame(ann, ann.DM())
		h.discord.DeleteRoom(ann.DM())
		startedAt := time.Now()
		for time.Since(startedAt) < time.Hour && !strings.Contains(h.reloadMessage(game).Text, "on time") {
			h.sleep(10 * time.Second)
		}
		assert.Less(h, time.Since(startedAt), 2*time.Minute, h.reloadMessage(game).Text)
	})
}

func TestErasureRemovesTalliesOfCoachedGames(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		shared, _ := h.startCoachedGame(bottest.Command{Coach: "reviewing"})
		h.press(bob, shared, "Resign", "Resign")
		h.eraseAccount(bob)
		h.execSQL("CREATE TABLE remaining_rows (count INTEGER CHECK (count = 0))")
		h.execSQL("INSERT INTO remaining_rows SELECT COUNT(*) FROM tallies WHERE opponent = 'discord:102' OR player = 'discord:102'")
	})
}
