package integration_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
)

// startGameAndFindDeadline is like startGame, with the game and the clock of command.
func (h *harness) startGameAndFindDeadline(command bottest.Command) (board bottest.Message, deadline time.Time) {
	h.Helper()
	command.Name, command.Target = "play", &bob
	board = h.sendCommand(ann, group, command)
	h.press(bob, board, "Join")
	board = h.reloadMessage(board)
	return board, h.loadMatchOfBoard(board).Match.Deadline
}

func (h *harness) delayEvents(duration time.Duration) {
	if h.discord != nil {
		h.discord.DelayEvents(duration)
	} else {
		h.telegram.DelayUpdates(duration)
	}
}

func TestPressThatIsDelayedPastDeadlineCounts(t *testing.T) {
	for _, leadTime := range []time.Duration{2 * time.Second, 5 * time.Second} {
		t.Run(fmt.Sprint("from ", leadTime, " before"), func(t *testing.T) {
			forEachTransport(t, remoteTransports, func(h *harness) {
				m, deadline := h.startGameAndFindDeadline(bottest.Command{})
				h.sleep(time.Until(deadline) - leadTime)
				h.delayEvents(leadTime + 800*time.Millisecond)
				h.sleep(leadTime - time.Second)
				h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
				h.sleep(10 * time.Second)
				// After a delay that the adapter has noticed, the proposal waits for Accept on a fresh clock.
				assert.Contains(h, []string{".../.X./...", ".../.?./..."}, h.reloadMessage(m).FormatGrid())
				assert.Contains(h, h.reloadMessage(m).Text, "'s turn")
			})
		})
	}
}

func TestDelayedFirstStepOfMoveGetsFreshClock(t *testing.T) {
	forEachTransport(t, remoteTransports, func(h *harness) {
		m, deadline := h.startGameAndFindDeadline(bottest.Command{Game: "gomoku"})
		h.sleep(time.Until(deadline) - time.Second)
		h.delayEvents(1800 * time.Millisecond)
		h.fakePlatform.Press(ann, m, m.Buttons[0][0].Data)
		h.sleep(5 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time")
		h.requireLossOnTime(m, time.Until(h.loadMatchOfBoard(m).Match.Deadline))
	})
}

func TestInboundOutageCausesNoLoss(t *testing.T) {
	for name, c := range map[string]struct {
		transport  transport
		startFault func(*harness)
	}{
		"endpoint unreachable": {discordEndpoint, func(h *harness) {
			h.discord.SetEndpointFault(discordtest.EndpointUnreachable)
			time.AfterFunc(17*time.Second, func() { h.discord.SetEndpointFault(discordtest.EndpointWorks) })
		}},
		"Discord block":    {discordGateway, func(h *harness) { h.discord.Block(discordtest.BlockWithJSON, 17*time.Second) }},
		"webhook deleted":  {telegramWebhook, func(h *harness) { h.telegram.RemoveWebhook() }},
		"webhook replaced": {telegramWebhook, func(h *harness) { h.telegram.ReplaceWebhook() }},
	} {
		for _, leadTime := range []time.Duration{10 * time.Millisecond, 14 * time.Second} {
			t.Run(fmt.Sprint(name, " from ", leadTime, " before"), func(t *testing.T) {
				forEachTransport(t, []transport{c.transport}, func(h *harness) {
					m, deadline := h.startGameAndFindDeadline(bottest.Command{Clock: "15s"})
					h.sleep(time.Until(deadline) - leadTime)
					c.startFault(h)
					h.sleep(leadTime + maxResultDelay)
					assert.True(h, h.loadMatchOfBoard(m).Match.IsLive())
					h.sleep(time.Minute)
					assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time", "an idle player still loses")
				}, func(h *harness) { h.allowsRateLimiting = true })
			})
		}
	}
}

func TestPressThatDiscordDropsAfterDelayCausesNoLoss(t *testing.T) {
	for offset := time.Duration(0); offset < 3*time.Second; offset += 500 * time.Millisecond {
		forEachTransport(t, []transport{discordEndpoint}, func(h *harness) {
			h.sleep(offset)
			m, deadline := h.startGameAndFindDeadline(bottest.Command{Clock: "15s"})
			h.sleep(time.Until(deadline) - 3*time.Second)
			h.discord.DelayEvents(3100 * time.Millisecond)
			h.sleep(6 * time.Second)
			assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time", "offset %s", offset)
		})
	}
}
