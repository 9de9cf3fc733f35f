package web_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/web"
)

func TestMenusWorkInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(context.Context, *testServer){
		"long labels on a phone": testMenuFitsPhone,
		"a prompt":               testPromptDialog,
		"a file":                 testFileDownload,
		"an invitation":          testInvitationLink,
		"a move in the DM":       testMoveMarksDMUnread,
	} {
		t.Run(name, func(t *testing.T) { scenario(browser, newMenuServer(t, newAccessControl(t, eventsPerSecond))) })
	}
}

const exportData = "Zoë\x00\xff"

// newMenuServer serves the page with a fake menu instead of the bot. It describes any other event in a note.
func newMenuServer(t *testing.T, accessControl bots.AccessControl) *testServer {
	t.Helper()
	page := web.New(web.Options{AccessControl: accessControl, Translations: app.New(app.Options{}).Translations()})
	var menuAddress bots.Address
	return servePage(t, page, func(event bots.Event) (err error) {
		ctx, responder := t.Context(), event.Responder
		command, _ := event.Action.(bots.Command)
		press, _ := event.Action.(bots.Press)
		switch {
		case command.Name == "home":
			menuAddress = event.Address
			menuAddress.Message, err = responder.Show(ctx, newMenuScreen())
		case command.Name == "play":
			_, err = responder.Show(ctx, bots.Screen{Text: bots.Text{{Text: "Moved"}}})
			err = cmp.Or(err, page.Edit(ctx, menuAddress, newLargeBoard("moved"), bots.EditAll))
		case press.Data == "Rename":
			err = responder.PromptText(ctx, bots.Prompt{Text: "What is the new name?", Data: "named"})
		case press.Data == "Export":
			err = responder.SendFile(ctx, bots.File{Name: "noughts.json", Data: []byte(exportData)})
		case press.Data == "Invite":
			_, err = responder.Post(ctx, bots.Screen{Text: bots.Text{
				{Text: "Open "}, {Text: page.FormatInviteLink("K7QX2M"), Style: bots.StyleLink}, {Text: "\nor "}, {Text: "https://games.example/K7QX2M", Style: bots.StyleLink}, {Text: "\n"},
				{Text: "javascript:void(0) ", Style: bots.StyleLink}, {Text: "//games.example ", Style: bots.StyleLink}, {Text: "https://name.example", Style: bots.StyleName},
			}})
		default:
			c := event.Community
			if fetch := c.SenderMembership.Fetch; fetch != nil {
				if c.SenderMembership.Value, err = fetch(ctx); err != nil {
					return err
				}
			}
			note := fmt.Sprintf("%s%q %s%v in %s/%s/%s admin=%t", command.Name, command.Args, press.Data, press.Reply, c.ID, c.Name.Value, c.Channel.ID, c.SenderMembership.Value.IsAdmin)
			err = responder.Notify(ctx, bots.Note{Text: bots.Text{{Text: note}}})
		}
		return err
	})
}

func newMenuScreen() bots.Screen {
	buttons := parseButtons(
		"Game: Ultimate tic-tac-toe", "Opponent: CPU (perfect)|Clock: a day a move", "1|2|3|4|5",
		strings.Repeat("W", 32)+"|Bob", "Ann Lee (Friday night games)|Zoë (everywhere)|Anonymous|Maximiliana Featherstonehaugh|New persona",
		"Leaderboard|Show player|History|Settings", "Rename|Export|Invite", "Back|Home",
	)
	for _, row := range buttons {
		for i := range row {
			row[i].AccessibleLabel = ""
		}
	}
	return bots.Screen{Text: bots.Text{{Text: "Home", Style: bots.StyleBold}}, Buttons: buttons}
}

func (s *testServer) openMenu(browser context.Context) *browserTab {
	tab := s.openTab(browser, phone, "Ann")
	tab.press(formatButtonScript("/home"))
	tab.waitForText("Leaderboard")
	return tab
}

func testMenuFitsPhone(browser context.Context, s *testServer) {
	tab := s.openMenu(browser)
	tab.assertFitsPhone()
	assert.Empty(tab, tab.evaluate[[]string](`[...message.querySelectorAll("button")]
		.filter((b) => b.scrollWidth > b.clientWidth || b.offsetHeight > 50).map((b) => b.textContent)`), "labels are clipped or wrap too often")
}

func testPromptDialog(browser context.Context, s *testServer) {
	tab := s.openMenu(browser)
	tab.press(formatButtonScript("Rename"))
	tab.waitUntil(`document.activeElement.id === "prompt-input"`)
	tab.waitForText("What is the new name?")
	tab.assertFitsPhone()
	tab.typeKeys("Never sent")
	tab.press(formatElementScript("#prompt-cancel"))
	tab.waitUntil(`document.activeElement.textContent === "Rename"`)

	tab.typeKeys(kb.Enter)
	tab.waitUntil(`document.activeElement.id === "prompt-input"`)
	tab.typeKeys("<b>Zed</b>" + kb.Enter)
	tab.waitForText("named&{<b>Zed</b> [] []}")
	assert.False(tab, tab.evaluate[bool](`query("#prompt-dialog").open`))
}

func testFileDownload(browser context.Context, s *testServer) {
	tab, downloadDir := s.openMenu(browser), s.t.TempDir()
	_, err := chromedp.Call(tab.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloadDir})
	require.NoError(tab, err)
	tab.press(formatButtonScript("Export"))
	tab.waitForText("Downloading noughts.json")
	require.EventuallyWithT(tab, func(t *assert.CollectT) {
		file, _ := os.ReadFile(filepath.Join(downloadDir, "noughts.json"))
		assert.Equal(t, exportData, string(file))
	}, waitTimeout, 10*time.Millisecond)
}

func testInvitationLink(browser context.Context, s *testServer) {
	const query, joinCountScript = "/?join=K7QX2M", `[...document.querySelectorAll("#dm article p")].filter((p) => p.textContent === "/join K7QX2M").length`
	tab := s.openMenu(browser)
	tab.press(formatButtonScript("Invite"))
	tab.waitForText(s.URL + query)
	tab.waitForText("Copy link")
	tab.assertFitsPhone()
	assert.Equal(tab, []string{s.URL + query, "https://games.example/K7QX2M"}, tab.evaluate[[]string](`[...document.links].map((a) => a.href)`))
	assert.True(tab, tab.evaluate[bool](`[...document.links].every((a) => a.relList.contains("noopener"))`))

	guest := s.openTabWithQuery(browser, desktop, "Bob", query)
	guest.waitForText(`join["K7QX2M"] <nil> in //`)
	guest.runActions(chromedp.Reload())
	guest.waitForText("/join K7QX2M")
	guest.sendText("/help")
	guest.waitForText("help[]")
	assert.Equal(tab, 1, guest.evaluate[int](joinCountScript))
}

func testMoveMarksDMUnread(browser context.Context, s *testServer) {
	tab := s.openMenu(browser)
	tab.enterLobby()
	tab.sendText("/play")
	tab.waitUntil(`query("[data-room=dm].unread")`)
}
