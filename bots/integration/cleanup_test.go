package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
	"noughts/bots/web"
	"noughts/store/storetest"
)

func TestCleanupDeletesResultlessChallengesAndUnusedNames(t *testing.T) {
	for i, dialect := range storetest.Dialects {
		transport := []transport{webPage, discordGateway, telegramPolling}[i]
		t.Run(dialect+"/"+string(transport), func(t *testing.T) {
			databaseURL := storetest.NewDatabase(t, dialect)
			runOnTransport(t, transport, func(h *harness) {
				countRows := func(table string) int { return len(storetest.QuerySQL(h.T, databaseURL, "SELECT * FROM "+table)) }
				restartAfter := func(downtime time.Duration) {
					h.crashAndRestart(downtime)
					h.sleep(3 * time.Second)
				}
				h.press(ann, h.startGame(group), "Resign", "Resign")
				challenge := h.sendCommand(eve, group, bottest.Command{Name: "play", Target: &bob})
				joinData := h.findButtonData(challenge, "Join")
				h.press(eve, challenge, "Withdraw")
				h.sleep(time.Minute)

				restartAfter(24 * time.Hour)
				assert.Equal(h, 2, countRows("matches"), "the command could still be redelivered")
				restartAfter(2 * time.Hour)
				for table, expected := range map[string]int{"matches": 1, "links": 2, "engagements": 0, "pings": 0, "jobs": 1} {
					assert.Equal(h, expected, countRows(table), table)
				}
				assert.Contains(h, h.requireResponse(h.fakePlatform.Press(bob, challenge, joinData)), "I can't find that game")

				if transport == webPage {
					unusedAccount := string(web.NewUserID(eve.Name))
					assert.NotEmpty(h, storetest.FindRowsContaining(h.T, databaseURL, unusedAccount))
					h.execSQL("UPDATE name_bindings SET seen_at = 0")
					h.execSQL("UPDATE jobs SET run_at = 0")
					h.sleep(10 * time.Second)
					assert.Empty(h, storetest.FindRowsContaining(h.T, databaseURL, unusedAccount))
					assert.Equal(h, 2, countRows("name_bindings"), "Ann and Bob have a game")
				}
			}, func(h *harness) { h.databaseURL = databaseURL })
		})
	}
}
