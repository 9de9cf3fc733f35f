package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
)

var (
	lucia = bottest.User{ID: 201, Name: "Lucía", Handle: "lucia", Language: "es-419"}
	ivan  = bottest.User{ID: 202, Name: "Ivan", Handle: "ivan", Language: "ru"}
	caio  = bottest.User{ID: 203, Name: "Caio", Language: "pt-br"}
	// spanishServer is a Discord server in Spanish. Other platforms' groups have no language, so the board uses the
	// host's.
	spanishServer = bottest.Room{ID: group.ID, Language: "es-ES"}
)

// selectServerOrGroup returns server on Discord, and group on the platforms whose groups have no language.
func (h *harness) selectServerOrGroup(server bottest.Room) bottest.Room {
	if h.discord != nil {
		return server
	}
	return group
}

func TestResponsesUseEachUserLanguage(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		board := h.sendCommand(lucia, h.selectServerOrGroup(spanishServer), bottest.Command{Name: "play", Clock: "5m", Target: &ivan})
		assert.Contains(h, h.press(caio, board, "Unirme"), "Este desafio é para outra pessoa")
		h.press(ivan, board, "Unirme")
		assert.Contains(h, h.reloadMessage(board).Text, "Turno de Lucía")
		assert.Contains(h, h.press(ivan, board, "a1"), "Сейчас не ваш ход")
		assert.Contains(h, h.press(lucia, board, "Aceptar"), "Aún no hay jugada")
		assert.Contains(h, h.press(eve, board, "a1"), "You aren't playing")

		settings := h.sendCommand(ivan, ivan.DM(), bottest.Command{Name: "settings"})
		h.press(ivan, settings, "🗣 Язык", "Deutsch")
		assert.Contains(h, h.reloadMessage(settings).Text, "Sprache: Deutsch")
		assert.Contains(h, h.press(ivan, board, "a1"), "Du bist nicht dran")
		h.press(ivan, settings, "🗣 Sprache", "Automatisch")
		assert.Contains(h, h.press(ivan, board, "a1"), "Сейчас не ваш ход")

		h.press(eve, h.sendCommand(eve, eve.DM(), bottest.Command{Name: "settings"}), "🗣 Language", "Français")
		assert.Contains(h, h.press(eve, board, "a1"), "Vous ne jouez pas")
		assert.Contains(h, h.reloadMessage(board).Text, "Turno de Lucía", "ticks do not change the board's language")
	})
}

func TestBoardPrefersCommunityLanguageOverHostLanguage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		room := h.selectServerOrGroup(bottest.Room{ID: group.ID, Language: "fr"})
		board := h.sendCommand(lucia, room, bottest.Command{Name: "play"})
		assert.Contains(h, board.Text, map[bool]string{true: "Morpion", false: "Tres en raya"}[h.discord != nil])

		h.fakePlatform.SetMembership(ann, room, bottest.Membership{IsAdmin: true})
		h.press(ann, h.sendCommand(ann, room, bottest.Command{Name: "settings"}), "🛡 Community", "🗣 Language", "Русский")
		h.sleep(actionInterval)
		assert.Contains(h, h.reloadMessage(board).Text, "ищет соперника")
		assert.Contains(h, h.sendCommand(caio, room, bottest.Command{Name: "play"}).Text, "ищет соперника")
	})
}

func TestReplayUsesCommunityLanguage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		game := h.playResignedGame(group)
		h.fakePlatform.SetMembership(eve, group, bottest.Membership{IsAdmin: true})
		h.pressMenu(eve, h.openMenu(eve, group, "settings"), "Community", "Language", "Deutsch")
		h.sleep(time.Minute)
		h.press(ivan, game, "Replay")
		assert.Contains(h, h.findLatestMessage(group).Text, "Bob hat aufgegeben")
	})
}

func TestDMBoardUsesViewerLanguageAfterRestart(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		board := h.sendCommand(caio, caio.DM(), bottest.Command{Name: "play"})
		assert.Contains(h, board.Text, "Vez de Caio")
		h.press(caio, h.sendCommand(caio, caio.DM(), bottest.Command{Name: "settings"}), "🗣 Idioma", "Deutsch")
		h.crashAndRestart(0)
		h.sleep(3 * actionInterval)
		assert.Contains(h, h.reloadMessage(board).Text, "Caio (X) ist dran")
	})
}

func TestPrivateViewUsesViewerLanguage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		room := h.selectServerOrGroup(spanishServer)
		board := h.sendCommand(lucia, room, bottest.Command{Name: "play", Game: "phantom", Target: &ivan})
		h.press(ivan, board, "Unirme", "Mi tablero")
		privateView := h.findLatestMessage(room)
		h.press(lucia, board, "Mi tablero")
		h.press(lucia, h.findLatestMessage(room), "a1", "Aceptar")
		h.sleep(actionInterval)
		assert.Contains(h, h.reloadMessage(privateView).Text, "Ходит Ivan")
	})
}

func TestPlayAcceptsGameNameInAnyLanguage(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, webPage}, func(h *harness) {
		assert.Contains(h, h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "as avessas", Level: "fácil"}).Text, "Misère")
	})
}

func TestCommandDescriptionsAreLocalized(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		if h.telegram != nil {
			assert.Equal(h, "Como jogar", h.telegram.LookupCommandDescription("rules", "pt"))
			assert.Equal(h, "How to play", h.telegram.LookupCommandDescription("rules", "ja"))
			return
		}
		assert.Equal(h, []string{"Cómo se juega", "El juego que explicar"}, h.discord.ListLocalizedCommandTexts("rules", "es-419"))
		assert.Equal(h, []string{"How to play", "The game to explain"}, h.discord.ListLocalizedCommandTexts("rules", "uk"))
		assert.Equal(h, []string{"Desafiar"}, h.discord.ListLocalizedCommandTexts("Challenge", "pt-BR"))
	})
}
