package web_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/web"
)

func TestFakeScreensRenderInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(context.Context, *testServer){
		"a large board on a phone":   testLargeBoardOnPhone,
		"a large board on a desktop": testLargeBoardOnDesktop,
		"a private message":          testEphemeralMessageVisibility,
		"options in any order":       testSuggestsRemainingOptions,
	} {
		t.Run(name, func(t *testing.T) { scenario(browser, newFakeBoardServer(t)) })
	}
}

type fixedCommands struct {
	bots.Translations
	commands []bots.CommandInfo
}

func (f fixedCommands) LocalizeCommands(bots.Language) []bots.CommandInfo { return f.commands }

// newFakeBoardServer serves the page without the bot. It posts a small ephemeral board for /rules, shows a large board
// for any other command, and redraws it on a press.
func newFakeBoardServer(t *testing.T) *testServer {
	t.Helper()
	options := web.Options{AccessControl: newAccessControl(t, eventsPerSecond), Translations: fixedCommands{Translations: app.New(app.Options{}).Translations(), commands: []bots.CommandInfo{{Name: "play", Options: []bots.CommandOption{
		{Name: "opponent"},
		{Name: "game", Choices: []string{"gomoku", "four"}},
		{Name: "level", Choices: []string{"easy", "hard"}},
		{Name: "side", Choices: []string{"first"}},
		{Name: "code", FreeText: true},
	}}}}}
	return servePage(t, web.New(options), func(event bots.Event) (err error) {
		respond, screen := event.Responder.Show, newLargeBoard(string(event.ID))
		if command, _ := event.Action.(bots.Command); command.Name == "rules" {
			respond, screen = event.Responder.PostEphemeral, bots.Screen{Text: bots.Text{{Text: "A secret"}}, Picture: newCheckerboardPicture("small", 480, 560), Buttons: parseButtons("Accept")}
		}
		_, err = respond(t.Context(), screen)
		return err
	})
}

// servePage runs page with handle instead of the bot.
func servePage(t *testing.T, page *web.Page, handle func(bots.Event) error) *testServer {
	t.Helper()
	routes := http.NewServeMux()
	page.Mount(routes)
	s := &testServer{t: t, Server: httptest.NewServer(routes)}
	t.Cleanup(s.Close)
	runResult := make(chan error)
	go func() {
		runResult <- page.Run(t.Context(), func(event bots.Event) <-chan struct{} {
			if err := handle(event); err != nil {
				t.Error(err)
			}
			handled := make(chan struct{})
			close(handled)
			return handled
		})
	}()
	t.Cleanup(func() { require.ErrorIs(t, <-runResult, context.Canceled) })
	return s
}

func newLargeBoard(key string) bots.Screen {
	row := bots.Span{Text: "15 " + strings.Repeat("· ", 14) + "X.", Style: bots.StyleCode}
	screen := bots.Screen{
		Text:    bots.Text{{Text: "Ann to move. "}, row, {Text: "\n"}, row},
		Picture: newCheckerboardPicture(key, 840, 720),
		Buttons: parseButtons("a|b|c|d|e|f|g", "a1–d4|e1–h4|i1–l4|m13–o15|a10–d12", "▶ 1: e5|Accept|Impulses|Offer draw|Resign"),
	}
	screen.Picture.Detailed = true
	screen.Buttons[0][0].Tooltip = "The first column"
	return screen
}

// parseButtons converts rows of labels, separated by "|", to buttons.
func parseButtons(rows ...string) [][]bots.Button {
	buttons := make([][]bots.Button, len(rows))
	for i, row := range rows {
		for label := range strings.SplitSeq(row, "|") {
			buttons[i] = append(buttons[i], bots.Button{Label: label, AccessibleLabel: label, Data: bots.ButtonData(label)})
		}
	}
	return buttons
}

func newCheckerboardPicture(key string, width, height int) *bots.Picture {
	return &bots.Picture{Key: key, Alt: fmt.Sprint(width, " by ", height), PNG: func() [][]byte {
		picture := image.NewGray(image.Rect(0, 0, width, height))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(80 + (i%width/40+i/width/40)%2*80)
		}
		var file bytes.Buffer
		_ = png.Encode(&file, picture) // Writing to memory cannot fail.
		return [][]byte{file.Bytes()}
	}}
}

// assertAndMeasureLargeBoard asserts what holds on every device, and returns the picture's width.
func (tab *browserTab) assertAndMeasureLargeBoard() float64 {
	tab.Helper()
	const pictureBoxScript = `((img) => [img.offsetLeft, img.offsetTop - room.scrollTop, img.offsetWidth, img.offsetHeight])(message.querySelector("img"))`
	tab.sendText("/play")
	firstPictureURL := tab.waitForPicture("840 by 720")
	box := tab.evaluate[[4]float64](pictureBoxScript)
	assert.InDelta(tab, 840.0/720, box[2]/box[3], 0.01)
	assert.Empty(tab, tab.evaluate[[]string](`cells.filter((b) => b.scrollWidth > b.clientWidth || b.offsetTop !== b.parentNode.firstChild.offsetTop).map((b) => b.textContent)`), "labels are clipped or buttons wrap")
	assert.Equal(tab, []int{1, 1}, tab.evaluate[[]int](`[...message.querySelectorAll(".code")].map((row) => row.getClientRects().length)`), "a row of text wraps")
	assert.Equal(tab, "The first column", tab.evaluate[string]("cells[0].title"))

	tab.press(formatButtonScript("Accept"))
	tab.waitUntil(`message.querySelector("img").src !== %q`, firstPictureURL)
	assert.Equal(tab, box, tab.evaluate[[4]float64](pictureBoxScript))
	return box[2]
}

func testLargeBoardOnPhone(browser context.Context, s *testServer) {
	tab := s.openTab(browser, phone, "Ann")
	assert.GreaterOrEqual(tab, tab.assertAndMeasureLargeBoard(), 330.0)
	tab.assertFitsPhone()
}

func testLargeBoardOnDesktop(browser context.Context, s *testServer) {
	tab := s.openTab(browser, desktop, "Ann")
	assert.Greater(tab, tab.assertAndMeasureLargeBoard(), 500.0)
	assert.True(tab, tab.evaluate[bool]("room.scrollWidth === room.clientWidth"), "the room scrolls sideways")
}

func testEphemeralMessageVisibility(browser context.Context, s *testServer) {
	const privateCountScript = `document.querySelectorAll("article.private").length`
	tab, other := s.openTab(browser, phone, "Ann"), s.openTab(browser, desktop, "Bob")
	tab.enterLobby()
	other.enterLobby()
	tab.sendText("/rules")
	tab.waitForText("only you can see this")
	tab.sendText("Hello")
	other.waitForText("Hello")
	assert.Zero(tab, other.evaluate[int](privateCountScript))

	tab.runActions(chromedp.Reload())
	tab.waitForPicture("480 by 560")
	tab.press(formatElementScript("#current-user"))
	tab.enterName("Bob")
	assert.Zero(tab, tab.evaluate[int](privateCountScript))
	tab.press(formatElementScript("#current-user"))
	tab.enterName("Ann")
	tab.waitForText("A secret")
}

func testSuggestsRemainingOptions(browser context.Context, s *testServer) {
	other := s.openTab(browser, desktop, "Bob")
	other.enterLobby()
	other.sendText("Hello")
	other.waitForText("Hello")
	tab := s.openTab(browser, phone, "Ann")
	tab.press(formatElementScript("#composer-input"))
	tab.typeAndWaitForSuggestions("/play gomoku ", "@bob", "easy", "hard", "first")
	tab.typeAndWaitForSuggestions("first @bob ", "easy", "hard")
	tab.assertFitsPhone()
	tab.press(formatElementScript("#suggestions li"))
	tab.waitUntil(`query("#composer-input").value === "/play gomoku first @bob easy " && query("#suggestions").hidden`)
}
