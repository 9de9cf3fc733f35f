package integration_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// unzipExport returns the JSON document in the ZIP file archive.
func (h *harness) unzipExport(archive []byte) []byte {
	h.Helper()
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(h, err)
	document, err := fs.ReadFile(reader, "noughts-data.json")
	require.NoError(h, err)
	return document
}

func (h *harness) countExportedGames(archive []byte) int {
	h.Helper()
	var export struct{ Games []struct{} }
	require.NoError(h, json.Unmarshal(h.unzipExport(archive), &export))
	return len(export.Games)
}

// seedResignedGames stores gameCount games of user against the CPU. user must have no data yet.
func (h *harness) seedResignedGames(user bottest.User, gameCount int) {
	h.Helper()
	account := h.lookUpAccount(user)
	m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID}, account, cpu.Easy, time.Now(), rand.New(rand.NewPCG(1, 1)))
	m, err := m.ResignImmediately(account, time.Now())
	require.NoError(h, err)
	require.NoError(h, h.store().Seed(h.Context(), nil, func(yield func(store.StoredMatch) bool) {
		for id := range match.ID(gameCount) {
			if !yield(store.StoredMatch{ID: id + 1, Match: m, Primary: delivery.Message{Platform: h.platformName(), Closed: true}}) {
				return
			}
		}
	}))
}

func (h *harness) pressExport(user bottest.User, menu bottest.Message) *bottest.Exchange {
	h.Helper()
	return h.fakePlatform.Press(user, menu, h.findMenuButtonData(menu, "Export my data"))
}

// setFault applies fault to every call for which isAffected returns true.
func (h *harness) setFault(fault bottest.Fault, isAffected func(bottest.Call) bool) {
	h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
		if isAffected(call) {
			return fault
		}
		return bottest.NoFault
	})
}

// hangTelegramUploads makes every call to user's DM hang, except an answer to a press.
func (h *harness) hangTelegramUploads(user bottest.User) {
	h.setFault(bottest.FaultHang, func(call bottest.Call) bool { return call.RoomID == user.DM().ID && !call.IsResponse })
}

func TestExportFloodIsLimitedAndDoesNotAffectOthers(t *testing.T) {
	const gameCount = 2000
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.seedResignedGames(eve, gameCount)
		menu, game := h.openMenu(eve, eve.DM(), "privacy"), h.startGame(group)
		fileCount := 0
		for _, cell := range []string{"a1", "a2", "b1", "b2", "c1"} {
			for range 30 {
				exchange := h.pressExport(eve, menu)
				h.sleep(100 * time.Millisecond)
				response, hasResponse := exchange.WaitForResponse(5 * time.Second)
				require.True(h, hasResponse)
				if response.File == nil {
					require.Contains(h, response.Note, "Try again in a minute")
				} else if fileCount++; fileCount == 1 {
					assert.Equal(h, gameCount, h.countExportedGames(response.File))
				}
			}
			h.press(map[byte]bottest.User{'1': ann, '2': bob}[cell[1]], game, cell, "Accept")
		}
		assert.Equal(h, 3, fileCount)
		assert.Equal(h, match.Tally{Wins: 1}, h.loadTally(ann))
	})
}

func TestRunningExportBlocksOnlyAnotherExportOfSameUser(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, telegramWebhook}, func(h *harness) {
		h.playResignedGame(group)
		eveMenu, annMenu := h.openMenu(eve, eve.DM(), "privacy"), h.openMenu(ann, ann.DM(), "privacy")
		h.hangTelegramUploads(eve)
		h.pressExport(eve, eveMenu)
		h.sleep(time.Second)
		for range h.replicas {
			assert.Contains(h, h.requireResponse(h.pressExport(eve, eveMenu)), "Try again in a minute")
		}
		response, _ := h.pressExport(ann, annMenu).WaitForResponse(time.Second)
		assert.Equal(h, 1, h.countExportedGames(response.File))
		h.eraseAccount(bob)
	})
}

func TestInterruptedExportIsSentAfterRestartOnTelegram(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, telegramWebhook}, func(h *harness) {
		h.seedResignedGames(eve, 2)
		menu := h.openMenu(eve, eve.DM(), "privacy")
		h.hangTelegramUploads(eve)
		h.pressExport(eve, menu)
		h.sleep(time.Second)
		h.crashAndRestart(time.Second)
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		require.Nil(h, h.telegram.FindPendingDocument(eve.DM()))
		h.sleep(40 * time.Second)
		assert.Equal(h, 2, h.countExportedGames(h.telegram.FindPendingDocument(eve.DM())))
	})
}

func TestInterruptedExportIsSentAfterRestartOnDiscord(t *testing.T) {
	forEachTransport(t, discordTransports, func(h *harness) {
		h.seedResignedGames(eve, 2)
		menu := h.openMenu(eve, group, "privacy")
		// Only the deferred response, which follows the first upload, gets through.
		var callCount atomic.Int64
		h.setFault(bottest.FaultHang, func(bottest.Call) bool { return callCount.Add(1) != 2 })
		exchange := h.pressExport(eve, menu)
		h.sleep(5 * time.Second)
		for _, r := range h.replicas {
			r.stop(false)
		}
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		require.Empty(h, h.discord.ListLateResponses(exchange))
		h.startStoppedReplicas()
		h.sleep(40 * time.Second)
		responses := h.discord.ListLateResponses(exchange)
		require.Len(h, responses, 1)
		assert.Equal(h, 2, h.countExportedGames(responses[0].File))
	})
}

func TestExportThatCannotResumeTellsUserToAskAgain(t *testing.T) {
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		menu := h.openMenu(eve, eve.DM(), "privacy")
		// The job outlives its process, as it does after a crash during the export.
		h.execSQL("CREATE TRIGGER fail_delete BEFORE DELETE ON jobs BEGIN SELECT RAISE(FAIL, 'outage'); END")
		h.requireResponse(h.pressExport(eve, menu))
		h.execSQL("DROP TRIGGER fail_delete")
		h.crashAndRestart(40 * time.Second)
		h.openMenu(eve, eve.DM(), "help")
		assert.Contains(h, h.reloadMessage(menu).Text, "ask again")
	})
}

func TestFailedExportIsReportedAndCanBeRepeated(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		menu := h.openMenu(eve, eve.DM(), "privacy")
		h.execSQL("ALTER TABLE cooldowns RENAME TO cooldowns_unavailable")
		menu, _ = h.pressMenu(eve, menu, "Export my data")
		assert.Contains(h, menu.Text, "ask again")
		h.execSQL("ALTER TABLE cooldowns_unavailable RENAME TO cooldowns")
		menu, _ = h.pressMenu(eve, menu, "Back")
		response, _ := h.pressExport(eve, menu).WaitForResponse(time.Second)
		assert.Zero(h, h.countExportedGames(response.File))
	})
}

func TestErasureCannotBeStartedTwiceOrFlooded(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.execSQL("CREATE TRIGGER fail_delete BEFORE DELETE ON profiles BEGIN SELECT RAISE(FAIL, 'outage'); END")
		menu, _ := h.pressMenu(eve, h.openMenu(eve, eve.DM(), "privacy"), "Delete my data", "Yes, delete it all", "Back")
		for _, label := range []string{"Delete my data", "Export my data"} {
			_, note := h.pressMenu(eve, menu, label)
			assert.Contains(h, note, "still being deleted")
		}
		h.execSQL("DROP TRIGGER fail_delete")
		h.sleep(10 * time.Second)
		h.eraseAccount(eve)
		h.eraseAccount(eve)
		_, note := h.pressMenu(eve, h.openMenu(eve, eve.DM(), "privacy"), "Delete my data", "Yes, delete it all")
		assert.Contains(h, note, "Try again in a minute")
	})
}
