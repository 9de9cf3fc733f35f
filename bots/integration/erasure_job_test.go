package integration_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/store/storetest"
)

func TestInterruptedErasureResumesAfterRestart(t *testing.T) {
	forEachTransport(t, []transport{discordGateway, telegramPolling}, func(h *harness) {
		h.playResignedGame(group)
		confirmation, _ := h.pressMenu(bob, h.openMenu(bob, bob.DM(), "privacy"), "Delete my data")
		h.execSQL("ALTER TABLE players RENAME TO players_unavailable")
		menu, _ := h.pressMenu(bob, confirmation, "Yes, delete it all")
		assert.Contains(h, h.reloadMessage(menu).Text, "couldn't delete")
		assert.Contains(h, h.sendCommandAndReadText(bob, bob.DM(), bottest.Command{Name: "play"}), "still being deleted")

		h.crashAndRestart(time.Second)
		h.execSQL("ALTER TABLE players_unavailable RENAME TO players")
		assert.NotEqual(h, match.Tally{}, h.loadTally(bob))
		h.sleep(time.Minute)
		assert.Equal(h, match.Tally{}, h.loadTally(bob))
		assert.Contains(h, h.reloadMessage(menu).Text, "has been deleted")
	})
}

func TestRepeatedErasureJobKeepsNewData(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.playResignedGame(group)
		h.execSQL("CREATE TRIGGER fail_delete BEFORE DELETE ON jobs BEGIN SELECT RAISE(FAIL, 'outage'); END")
		h.eraseAccount(bob)
		h.execSQL("DROP TRIGGER fail_delete")
		game := h.startGame(group)
		h.sleep(40 * time.Second)
		assert.Contains(h, h.reloadMessage(game).Text, "Bob")
		assert.NotContains(h, h.reloadMessage(game).Text, "resigned")
	})
}

func TestErasureCoversMatchOnUnservedPlatform(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.startGame(group)
		live, err := h.store().ListLiveByPlayer(h.Context(), h.lookUpAccount(bob).ID)
		require.NoError(h, err)
		h.execSQL("UPDATE matches SET platform = 'discord', version = version + 1")
		h.crashAndRestart(time.Second)
		h.eraseAccount(bob)
		stored, err := h.store().Load(h.Context(), live[0].ID)
		require.NoError(h, err)
		assert.Equal(h, match.Person{ID: match.ErasedPlayerID}, stored.Match.Player(engine.Second).Person)
	})
}

func TestLargeErasureResumesOnAnyReplica(t *testing.T) {
	const gameCount = 5000
	skipIfShort(t)
	user := bottest.User{ID: 7_700_001, Name: "Quillon", Handle: "quillon_q"}
	for name, isRestarted := range map[string]bool{"restart": true, "other replica": false} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, []transport{telegramWebhook}, func(h *harness) {
				h.seedResignedGames(user, gameCount)
				h.execSQL("CREATE TRIGGER fail_update BEFORE UPDATE ON matches WHEN old.id > 200 BEGIN SELECT RAISE(FAIL, 'outage'); END")
				menu, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "privacy"), "Delete my data", "Yes, delete it all")
				firstReplica := slices.IndexFunc([]string{"0", "1"}, func(index string) bool {
					return strings.Contains(h.log.String(), `will be retried" replica=`+index)
				})
				h.replicas[firstReplica].stop(false)
				if isRestarted {
					h.replicas[1-firstReplica].stop(false)
				}
				require.Len(h, storetest.QuerySQL(h.T, h.databaseURL, "SELECT id FROM matches WHERE state LIKE '%Quillon%'"), gameCount-200)
				h.execSQL("DROP TRIGGER fail_update")
				if isRestarted {
					h.startStoppedReplicas()
				}
				h.sleep(15 * time.Second)
				assert.Contains(h, h.reloadMessage(menu).Text, "has been deleted")
				h.assertErased(user.Name, "7700001")
			})
		})
	}
}

func TestErasureEndsChallengeWithoutNamingUser(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		received := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		made := h.sendCommand(bob, group, bottest.Command{Name: "play", Target: &eve})
		h.eraseAccount(bob)
		h.sleep(10 * time.Second)
		for _, challenge := range []bottest.Message{received, made} {
			assert.Contains(h, h.reloadMessage(challenge).Text, "called off")
			assert.NotRegexp(h, "(?i)bob|declined|withdrew", h.reloadMessage(challenge).Text)
		}
	})
}

func TestErasureChangesNothingThatOpponentSeesOfAnonymous(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Change user", "Anonymous")
		game, _ := h.pressMenu(ann, h.openPrivateHome(ann), "Play new game")
		h.press(bob, game, "Join")
		h.playMoves(game, "a1", "a2", "b1", "b2", "c1")
		readOpponentViews := func() []string {
			history := h.openMenu(bob, bob.DM(), "history")
			replay, _ := h.pressMenu(bob, history, "1", "⏭")
			response, _ := h.pressExport(bob, h.openMenu(bob, bob.DM(), "privacy")).WaitForResponse(time.Second)
			_, games, _ := strings.Cut(string(h.unzipExport(response.File)), `"against_people"`)
			return []string{history.Text, replay.Text, h.openMenu(bob, bob.DM(), "stats").Text, games}
		}
		before := readOpponentViews()
		require.Contains(h, before[0], "Anonymous")
		h.eraseAccount(ann)
		assert.Equal(h, before, readOpponentViews())
		assert.NotContains(h, h.press(bob, game, "Play again"), "no longer")
		assert.Contains(h, h.reloadMessage(game).Text, "Anonymous")
	})
}
