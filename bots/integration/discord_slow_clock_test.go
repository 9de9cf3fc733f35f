package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
)

var discordThread = bottest.Room{ID: 12, TopicID: 11}

// forEachRestrictedChannel runs test with each of the settings under which the bot token cannot edit a board.
func forEachRestrictedChannel(t *testing.T, test func(*harness, discordtest.ChannelSettings), options ...harnessOption) {
	for name, settings := range map[string]discordtest.ChannelSettings{
		"hidden": {IsHiddenFromBot: true}, "private thread": {IsPrivateThread: true}, "locked thread": {IsLocked: true},
	} {
		t.Run(name, func(t *testing.T) {
			runOnTransport(t, discordGateway, func(h *harness) { test(h, settings) }, options...)
		})
	}
}

func TestRestrictedChannelGetsOnlyClocksThatFitToken(t *testing.T) {
	forEachRestrictedChannel(t, func(h *harness, settings discordtest.ChannelSettings) {
		h.discord.ConfigureChannel(discordThread, settings)
		assert.Contains(h, h.sendCommandAndReadText(ann, discordThread, bottest.Command{Name: "play", Clock: "1d"}), "Pick a faster clock")
		menu, _ := h.pressMenu(ann, h.openMenu(ann, discordThread, "home"), "Clock")
		assert.NotContains(h, listPlainLabels(menu), "1 day")

		m := h.startGame(discordThread)
		assert.NotEmpty(h, m.PictureHash)
		h.sleep(62 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time", "the default clock is replaced")
	}, func(h *harness) { h.config.turnTimeout = time.Hour })
}

func TestSlowGameCannotStartOnceChannelIsRestricted(t *testing.T) {
	forEachRestrictedChannel(t, func(h *harness, settings discordtest.ChannelSettings) {
		finished := h.sendCommand(ann, discordThread, bottest.Command{Name: "play", Level: "easy", Clock: "1d"})
		h.press(ann, finished, "Resign", "Resign")
		challenge := h.sendCommand(ann, discordThread, bottest.Command{Name: "play", Clock: "1d"})
		h.discord.ConfigureChannel(discordThread, settings)
		assert.Contains(h, h.press(bob, challenge, "Join"), "Pick a faster clock")
		assert.Contains(h, h.press(ann, finished, "Play again"), "Pick a faster clock")
	})
}

func TestSlowGameTimesOutInArchivedThread(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.discord.ConfigureChannel(discordThread, discordtest.ChannelSettings{AutoArchiveDuration: 10 * time.Second})
		m := h.startGame(discordThread)
		h.sleep(20*time.Minute + 2*time.Second)
		require.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
		assert.Empty(h, h.findMessagesContaining(discordThread, "⏳"))
	}, func(h *harness) { h.config.turnTimeout = 20 * time.Minute })
}
