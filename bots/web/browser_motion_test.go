package web_test

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/web"
)

// screenPreview is a phone tab in which a test shows screens as edits of one message.
type screenPreview struct {
	*browserTab
	page      *web.Page
	showCount rune
}

func TestAnimationsRunInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(*screenPreview){
		"new pieces and scores animate": testNewContentAnimates,
		"clocks":                        testClockDisplay,
		"reduced motion":                testReducedMotion,
	} {
		t.Run(name, func(t *testing.T) { scenario(newScreenPreview(browser, t)) })
	}
}

func newScreenPreview(browser context.Context, t *testing.T) *screenPreview {
	page := web.New(web.Options{AccessControl: newAccessControl(t, eventsPerSecond), Translations: app.New(app.Options{}).Translations()})
	s := &screenPreview{browserTab: servePage(t, page, nil).openTab(browser, phone, "Ann"), page: page}
	s.enterLobby()
	return s
}

// showScreen returns once the page displays screen.
func (s *screenPreview) showScreen(screen bots.Screen) {
	s.Helper()
	s.showCount++
	screen.Buttons = append(screen.Buttons, []bots.Button{{Label: "Resign", Tooltip: string('a' + s.showCount)}})
	require.NoError(s, s.page.Edit(s.Context(), bots.Address{Chat: bots.Chat{ID: "lobby"}, Message: "1"}, screen, bots.EditAll))
	s.waitUntil(formatButtonScript("Resign")+"?.title === '%c'", 'a'+s.showCount)
}

func newClockScreen(clock bots.Clock, remainingText string) bots.Screen {
	return bots.Screen{Clock: clock, Text: bots.Text{{Text: "Ход"}, {Text: "\n"}, {Text: "🟩⬜ "}, {Text: remainingText, Role: bots.RoleTimeLeft}}}
}

const (
	animationCountScript = "document.getAnimations().filter((a) => !(a instanceof CSSTransition)).length"
	barFractionScript    = `((fill, bar) => (fill.right - bar.left) / bar.width)(query(".progress-bar i").getBoundingClientRect(), query(".progress-bar").getBoundingClientRect())`
	clockTextScript      = `query(".clock").innerText`
)

func testNewContentAnimates(s *screenPreview) {
	s.evaluate[string](`window.animated = [], new MutationObserver(() => document.querySelectorAll(".entering").forEach((span) => animated.includes(span) || animated.push(span)))
		.observe(room, { subtree: true, childList: true }), ""`)
	newBoard := func(losses, zone string, pieces ...string) bots.Screen {
		row := make([]bots.Button, len(pieces))
		for i, piece := range pieces {
			row[i] = bots.Button{Label: piece, Piece: piece, Cell: zone + string(rune('1'+i))}
		}
		return bots.Screen{Buttons: [][]bots.Button{row}, Text: bots.Text{{Text: "7", Role: bots.RoleScore}, {Text: losses, Role: bots.RoleScore}}}
	}
	s.showScreen(newBoard("0", "a", "X", ""))
	s.showScreen(newBoard("0", "b", "△", ""))
	s.showScreen(newBoard("1", "b", "△", "O"))
	assert.Equal(s, []string{"1", "O"}, s.evaluate[[]string]("animated.map((span) => span.textContent)"))
	s.waitUntil(animationCountScript + " === 0")
}

func testClockDisplay(s *screenPreview) {
	s.showScreen(newClockScreen(bots.Clock{Remaining: 15 * time.Second, Total: 15 * time.Second, Paused: true}, "15 с"))
	assert.Equal(s, "Ход", s.evaluate[string](`message.querySelector("img + p").textContent`), "the turn line is below the picture")
	assert.Equal(s, "0:15", s.evaluate[string](clockTextScript))
	assert.Zero(s, s.evaluate[int](animationCountScript), "a paused clock is not animated")

	s.showScreen(newClockScreen(bots.Clock{Remaining: 6 * time.Hour, Total: 24 * time.Hour}, "6 ч"))
	assert.Equal(s, "6 ч", s.evaluate[string](clockTextScript))
	assert.InDelta(s, 0.25, s.evaluate[float64](barFractionScript), 0.01)
	assert.Zero(s, s.evaluate[int](animationCountScript), "a long clock is not animated")

	s.showScreen(newClockScreen(bots.Clock{Remaining: 5 * time.Minute, Total: 5 * time.Minute}, "5 мин"))
	assert.Equal(s, 1, s.evaluate[int](animationCountScript))

	s.showScreen(newClockScreen(bots.Clock{Remaining: 600 * time.Millisecond, Total: time.Second}, "1 с"))
	s.waitUntil(clockTextScript + ` === "0:00"`)
	s.runActions(chromedp.Reload())
	s.waitUntil(`query(".clock")`)
	assert.Equal(s, "0:00", s.evaluate[string](clockTextScript), "a reload does not reset the clock")
	assert.InDelta(s, 0, s.evaluate[float64](barFractionScript), 0.01)
}

func testReducedMotion(s *screenPreview) {
	var animation bytes.Buffer
	require.NoError(s, gif.Encode(&animation, image.NewGray(image.Rect(0, 0, 2, 2)), nil))
	screen := newClockScreen(bots.Clock{Remaining: 5 * time.Minute, Total: 5 * time.Minute}, "5 мин")
	screen.Text[0].Role, screen.Picture = bots.RoleThinking, newCheckerboardPicture("won", 3, 3)
	screen.Picture.GIF = animation.Bytes()
	s.showScreen(screen)
	s.waitUntil(`message.querySelector("img").naturalWidth === 2`)
	assert.Equal(s, 2, s.evaluate[int](animationCountScript))

	s.setMotionPreference("reduce")
	s.showScreen(screen)
	s.waitUntil(`message.querySelector("img").naturalWidth === 3`)
	assert.Zero(s, s.evaluate[int](animationCountScript))
}
