package integration_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

func TestAdapterPassesCommandOptionsAsWords(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play", Game: "gomoku", Level: "easy", Side: "second"})
		assert.Equal(h, []string{"gomoku", "easy", "second"}, (<-h.events).Action.(bots.Command).Args)
	})
}

func TestDiscordAdapterRegistersChoiceOnlyUnderItsOption(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play", Game: "easy"})
		<-h.events
		h.expectedViolationCount = 1
	})
}

func TestAdapterSendsMaxButtonGrid(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		limits, screen := h.Limits(), newPictureScreen("Full", 1)
		screen.Buttons = make([][]bots.Button, limits.MaxButtonRows)
		for i := range limits.MaxButtonRows * limits.MaxButtonColumns {
			row := &screen.Buttons[i/limits.MaxButtonColumns]
			*row = append(*row, bots.Button{Label: "·", Data: bots.ButtonData(fmt.Sprint(i))})
		}
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		require.NoError(h, h.Edit(h.Context(), event.Address, screen, bots.EditAll))
		assert.Len(h, h.findMessage(group, event.Address.Message).Buttons[limits.MaxButtonRows-1], limits.MaxButtonColumns)
	})
}
