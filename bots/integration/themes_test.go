package integration_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

func TestBoardUsesHostThemeThenCommunityTheme(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		fetchRulesPicture := func(user bottest.User, room bottest.Room) string {
			return h.sendCommand(user, room, bottest.Command{Name: "rules"}).PictureHash
		}
		neonRulesPicture := fetchRulesPicture(eve, group)
		game := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Clock: "1d"})
		h.press(bob, game, "Join")
		redrawBoardPicture := func() string {
			mover := ann
			if strings.Contains(h.reloadMessage(game).Text, "Bob's turn") {
				mover = bob
			}
			h.press(mover, game, "a1", "b2")
			return h.reloadMessage(game).PictureHash
		}
		neonBoard := redrawBoardPicture()

		bobMenu, _ := h.pressMenu(bob, h.openMenu(bob, bob.DM(), "settings"), "Theme")
		assert.Equal(h, neonRulesPicture, bobMenu.PictureHash)
		bobMenu, _ = h.pressMenu(bob, bobMenu, "Regal")
		assert.Contains(h, listPlainLabels(bobMenu), "✓ Regal")
		assert.NotEqual(h, neonRulesPicture, bobMenu.PictureHash)
		assert.Equal(h, neonBoard, redrawBoardPicture(), "Bob is not the host, so his theme does not apply")

		h.fakePlatform.SetMembership(eve, group, bottest.Membership{IsAdmin: true})
		communityMenu, _ := h.pressMenu(eve, h.openMenu(eve, group, "settings"), "Community", "Default theme", "Misty")
		mistyBoard := redrawBoardPicture()
		assert.NotEqual(h, neonBoard, mistyBoard)
		h.sleep(time.Minute)
		assert.Equal(h, []string{communityMenu.PictureHash, bobMenu.PictureHash, neonRulesPicture}, []string{fetchRulesPicture(eve, group), fetchRulesPicture(bob, group), fetchRulesPicture(eve, eve.DM())})

		annMenu, _ := h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Theme", "Neon")
		assert.Equal(h, neonBoard, redrawBoardPicture())
		h.press(ann, game, "Resign", "Resign")
		h.pressMenu(ann, annMenu, "Automatic")
		h.press(ann, game, "Play again")
		h.press(bob, game, "Play again")
		require.Contains(h, h.reloadMessage(game).Text, "Bob's turn")
		assert.Equal(h, mistyBoard, redrawBoardPicture())
	})
}

func TestPrivateViewUsesViewerTheme(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		game := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Game: "phantom", Clock: "1d"})
		h.press(bob, game, "Join", "My board")
		privateView, shared := h.findLatestMessage(group), h.reloadMessage(game)
		h.pressMenu(bob, h.openMenu(bob, bob.DM(), "settings"), "Theme", "Hyper")
		h.press(ann, game, "My board")
		assert.Equal(h, privateView.PictureHash, h.findLatestMessage(group).PictureHash, "both private views are empty")
		h.press(bob, game, "My board")
		assert.NotEqual(h, privateView.PictureHash, h.findLatestMessage(group).PictureHash)
		assert.Equal(h, shared.PictureHash, h.reloadMessage(game).PictureHash)
	})
}

func TestStatsHaveCardsUnlessPicturesAreOff(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		assert.Empty(h, h.openMenu(ann, ann.DM(), "leaderboard").PictureHash, "nobody has a rating")
		h.playMoves(h.startGame(group), "a1", "a2", "b1", "b2", "c1")
		openStatsPages := func() []bottest.Message {
			player, _ := h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Show player")
			return []bottest.Message{player, h.openMenu(ann, ann.DM(), "stats"), h.openMenu(ann, ann.DM(), "leaderboard"), h.openMenu(ann, ann.DM(), "rules")}
		}
		neonPages := openStatsPages()
		if h.telegram == nil {
			assert.Contains(h, neonPages[1].Alt, "1 won, 0 drawn, 0 lost. A chart of the rating in Tic-tac-toe, from 1500 to 1662?")
			assert.Contains(h, neonPages[2].Alt, "1662?, 1338?")
		}
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Theme", "Regal")
		regalPages := openStatsPages()
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Pictures: on")
		for i, withoutPictures := range openStatsPages() {
			assert.NotContains(h, []string{"", neonPages[i].PictureHash}, regalPages[i].PictureHash)
			assert.Empty(h, withoutPictures.PictureHash)
			assert.Equal(h, neonPages[i].Text, withoutPictures.Text)
		}
	})
}
