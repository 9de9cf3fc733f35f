package web_test

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/web"
	"noughts/render"
)

const themeScript = "document.documentElement.dataset.theme"

func TestThemesApplyInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(context.Context, *testServer){
		"theme per user": testThemeIsPerUser,
		"contrast":       testThemeContrast,
	} {
		t.Run(name, func(t *testing.T) { scenario(browser, newThemeServer(t)) })
	}
}

// newThemeServer starts each user in regal, or in the theme that they last chose in the lobby. It shows every text
// style and button color, in the theme that a button names.
func newThemeServer(t *testing.T) *testServer {
	t.Helper()
	var themeByUser sync.Map
	page := web.New(web.Options{
		AccessControl: newAccessControl(t, eventsPerSecond),
		Translations:  app.New(app.Options{}).Translations(),
		LoadTheme: func(_ context.Context, user bots.UserID, community bots.CommunityID) bots.Theme {
			assert.Equal(t, web.Name.NewCommunityID("lobby"), community)
			theme, _ := themeByUser.LoadOrStore(user, bots.Theme("regal"))
			return theme.(bots.Theme)
		},
	})
	return servePage(t, page, func(event bots.Event) error {
		screen := bots.Screen{Buttons: parseButtons("neon|regal|hyper|misty")}
		for _, style := range []bots.Style{bots.StylePlain, bots.StyleBold, bots.StyleCode, bots.StyleCommand, bots.StyleName, bots.StyleMention, bots.StyleLink} {
			screen.Text = append(screen.Text, bots.Span{Text: "?sample", Style: style})
		}
		for _, disabled := range []bool{false, true} {
			var row []bots.Button
			for _, buttonColor := range []bots.ButtonColor{bots.Gray, bots.Blue, bots.Green, bots.Red} {
				row = append(row, bots.Button{Label: "Color " + string(buttonColor), Color: buttonColor, Disabled: disabled})
			}
			screen.Buttons = append(screen.Buttons, row)
		}
		screen.Buttons = append(screen.Buttons, []bots.Button{{Label: "Target", Role: bots.RoleMoveControl, Color: bots.Green, Cell: "a1"}})
		if press, pressed := event.Action.(bots.Press); pressed {
			screen.Theme = bots.Theme(press.Data)
			if !event.Address.Chat.Private {
				themeByUser.Store(event.From.ID, screen.Theme)
			}
		}
		_, err := event.Responder.Show(t.Context(), screen)
		return err
	})
}

func testThemeIsPerUser(browser context.Context, s *testServer) {
	tab, other := s.openTab(browser, desktop, "Ann"), s.openTab(browser, phone, "Bob")
	tab.enterLobby()
	other.enterLobby()
	tab.sendText("/settings")
	tab.waitForText("misty")
	assert.Equal(tab, "regal", tab.evaluate[string](themeScript), "a screen without a theme changes nothing")
	tab.press(formatButtonScript("misty"))
	tab.waitUntil(themeScript + ` === "misty"`)
	tab.sendText("Done")
	other.waitForText("Done")
	assert.Equal(tab, "regal", other.evaluate[string](themeScript))

	other.press(formatElementScript("[data-room=dm]"))
	other.sendText("/settings")
	other.press(formatButtonScript("neon"))
	other.sendText("Again")
	other.waitUntil(`document.querySelectorAll("#dm article.bot").length === 2`)
	assert.Equal(tab, "regal", other.evaluate[string](themeScript), "a DM's menu does not undo the lobby's theme")

	// Without a name the tab opens no socket, so the theme can only come from its storage.
	tab.evaluate[bool]("delete sessionStorage.name")
	tab.runActions(chromedp.Reload())
	assert.Equal(tab, "misty", tab.evaluate[string](themeScript))
}

func testThemeContrast(browser context.Context, s *testServer) {
	tab := s.openTab(browser, desktop, "Ann")
	tab.setMotionPreference("reduce")
	tab.enterLobby()
	tab.sendText("/settings")
	backgroundColors := map[string]bool{}
	for _, name := range render.Themes {
		tab.press(formatButtonScript(string(name)))
		tab.waitUntil(themeScript+" === %q", name)
		backgroundColors[tab.evaluate[string]("getComputedStyle(document.documentElement).backgroundColor + getComputedStyle(message).backgroundColor")] = true
		tab.assertMeetsWCAGAA(name)
		tab.press(formatElementScript("#composer-input"))
		tab.typeAndWaitForSuggestions("/pl", "/play")
		tab.typeKeys(kb.ArrowDown)
		tab.assertMeetsWCAGAA(name)
		tab.typeKeys(kb.Backspace + kb.Backspace + kb.Backspace)
		tab.press(formatElementScript("#current-user"))
		tab.typeKeys("?" + kb.Enter)
		tab.waitForText("name needs a letter")
		tab.waitUntil(`message && query("#lobby article.own")`)
		tab.assertMeetsWCAGAA(name)
		tab.typeKeys(kb.Escape)
	}
	assert.Len(tab, backgroundColors, len(render.Themes), "each theme has distinct background colors")
}

func (tab *browserTab) setMotionPreference(preference string) {
	tab.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: preference}},
	})
	require.NoError(tab, err)
}

// assertMeetsWCAGAA compares the color of each visible text with the pixel behind it.
func (tab *browserTab) assertMeetsWCAGAA(theme render.Theme) {
	tab.Helper()
	require.EqualValues(tab, theme, tab.evaluate[string](themeScript))
	texts := tab.evaluate[[]struct {
		Text, Color string
		X, Y        int
	}](`[...document.querySelectorAll("body *")].flatMap((parent) => [...parent.childNodes].filter((node) => node.data?.trim()).flatMap((node) => {
		const range = new Range();
		range.selectNode(node);
		return [...range.getClientRects()]
			.map((box) => ({ text: node.data, color: getComputedStyle(parent).color, x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }))
			.filter(({ x, y }) => document.elementFromPoint(x, y) === (parent.closest("button") ?? parent));
	}))`)
	require.NotEmpty(tab, texts)
	tab.evaluate[string](`document.body.style.webkitTextFillColor = "transparent"`)
	screenshot, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
	require.NoError(tab, err)
	background, err := png.Decode(bytes.NewReader(screenshot))
	require.NoError(tab, err)
	for _, text := range texts {
		textColor := color.RGBA{A: 255}
		_, err := fmt.Sscanf(text.Color, "rgb(%d, %d, %d)", &textColor.R, &textColor.G, &textColor.B)
		require.NoError(tab, err, text.Color)
		a, b := computeLuminance(textColor)+0.05, computeLuminance(background.At(text.X, text.Y))+0.05
		assert.GreaterOrEqual(tab, max(a/b, b/a), 4.5, "%q in %s", text.Text, theme)
	}
}

// computeLuminance returns the relative luminance as defined by WCAG.
func computeLuminance(c color.Color) float64 {
	linearize := func(channel uint32) float64 {
		s := float64(channel) / 0xffff
		if s <= 0.04045 {
			return s / 12.92
		}
		return math.Pow((s+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linearize(r) + 0.7152*linearize(g) + 0.0722*linearize(b)
}
