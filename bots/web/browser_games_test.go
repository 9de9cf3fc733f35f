package web_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"noughts/bots/app"
	"noughts/bots/web"
)

const emptyGrid = "·········"

func TestGamesArePlayableInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(context.Context, *testServer){
		"CPU game on a phone":      testCPUGameOnPhone,
		"two tabs":                 testGameInTwoTabs,
		"switching user":           testSwitchUser,
		"a whole game by keyboard": testGameByKeyboard,
		"game survives a restart":  testGameSurvivesRestart,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(browser, newTestServer(t))
		})
	}
}

func testCPUGameOnPhone(browser context.Context, s *testServer) {
	tab := s.openTab(browser, phone, "Ann")
	tab.assertFitsPhone()
	tab.press(formatButtonScript("/play perfect"))
	emptyBoardURL := tab.waitForPicture("free, free, free; free, free, free; free, free, free")
	tab.assertFitsPhone()
	assert.True(tab, tab.evaluate[bool]("message.offsetHeight <= room.clientHeight"), "the whole board is visible")
	assert.Equal(tab, "true", tab.evaluate[string](formatButtonScript("Accept")+".ariaDisabled"))

	tab.press(formatCellScript(4), formatButtonScript("Accept"))
	tab.waitUntil(`grid[4] === "X" && grid.includes("O")`)
	assert.NotEqual(tab, emptyBoardURL, tab.waitForPicture("free, X, free"))
	assert.Equal(tab, "centre X", tab.evaluate[string](`cells[4].dataset.cell + " " + cells[4].dataset.piece`))
	assert.Equal(tab, 3, tab.evaluate[int](`message.querySelectorAll(".score").length`))
	tab.waitUntil(`/^5\d:\d\d$/.test(message.querySelector(".clock").innerText)`)

	tab.press(formatCellScript(4))
	tab.waitForText("That cell is taken.")
	tab.sendText("/rules")
	tab.waitForText("only you can see this")
	assert.Empty(tab, tab.evaluate[string](`query("#toast").textContent`), "the next action clears the toast")
	assert.True(tab, tab.evaluate[bool]("room.lastChild.getBoundingClientRect().top >= room.getBoundingClientRect().top"), "the start of a long note is visible")
	tab.typeKeys("/")
	tab.waitForText("How to play")
	tab.assertFitsPhone()
}

func testGameInTwoTabs(browser context.Context, s *testServer) {
	const markup = "<img src=x onerror=alert(1)>"
	longName := strings.Repeat("W", 32)
	tabX, tabO := s.openTab(browser, desktop, markup), s.openTab(browser, phone, longName)
	tabX.enterLobby()
	tabX.sendText("/play")
	tabO.waitUntil(`query("[data-room=lobby].unread")`)
	tabO.enterLobby()
	tabO.waitForText(markup + " is looking for an opponent.")
	tabO.assertFitsPhone()
	tabO.press(formatButtonScript("Join"))

	grid := strings.Split(emptyGrid, "")
	for turn, index := range []int{0, 3, 1, 4, 2} {
		mover := []*browserTab{tabX, tabO}[turn%2]
		mover.waitForGrid(strings.Join(grid, ""))
		mover.press(formatCellScript(index), formatButtonScript("Accept"))
		grid[index] = []string{"X", "O"}[turn%2]
	}
	for _, tab := range []*browserTab{tabX, tabO} {
		tab.waitForText(markup + " wins with a line!")
		tab.waitForPicture("Line from top left to top right.")
		assert.Zero(tab, tab.evaluate[int](`document.querySelectorAll("[onerror]").length`))
	}
	tabO.press(formatElementScript("#current-user"))
	tabO.waitForText("Who is playing?")
	tabO.assertFitsPhone()
}

func testSwitchUser(browser context.Context, s *testServer) {
	tab := s.openTab(browser, desktop, "Ann")
	tab.press(formatButtonScript("/play easy"))
	tab.waitForGrid(emptyGrid)
	tab.enterLobby()
	tab.sendText("/play @bob")
	tab.press(formatButtonScript("Join"))
	tab.waitForText("This is your own challenge.")

	tab.press(formatElementScript("#current-user"))
	tab.typeKeys("?!" + kb.Enter)
	tab.waitForText("name needs a letter")
	tab.typeKeys(kb.Escape)
	tab.waitUntil(`!query("dialog").open`)
	tab.press(formatButtonScript("Decline"))
	tab.waitForText("This is your own challenge.")

	tab.press(formatElementScript("#current-user"))
	tab.enterName("Bob")
	assert.Zero(tab, tab.evaluate[int](`document.querySelectorAll("#dm article, article.own").length`), "Ann's messages are not shown as Bob's")
	tab.press(formatButtonScript("Join"))
	tab.waitForText("Ann (X) vs Bob (O)")

	tab.press(formatElementScript("#current-user"))
	tab.press(formatElementScript("#recent-names :last-child"))
	tab.waitUntil(`query("#current-user").textContent === "Ann"`)
	tab.press(formatElementScript("[data-room=dm]"))
	tab.waitForText("Ann (X) vs CPU (O, easy)")
}

func testGameByKeyboard(browser context.Context, s *testServer) {
	s.requireSignIn(otherBrowser, "Bob Lee", "").send(web.Request{Room: web.Lobby, Text: "Anyone?"})
	tab := s.openTab(browser, desktop, "Ann")
	var commands []string
	for _, item := range app.New(app.Options{}).Translations().LocalizeCommands("") {
		commands = append(commands, "/"+string(item.Name))
	}
	tab.typeAndWaitForSuggestions("/", commands...)
	tab.typeAndWaitForSuggestions("pl"+kb.Tab+"@", "@bob_lee")
	tab.typeAndWaitForSuggestions(kb.Backspace+"per", "perfect")
	tab.typeKeys(kb.ArrowUp + kb.Enter + kb.Enter)
	tab.waitForText("Ann (X) vs CPU (O, perfect)")

	tab.runActions(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
	tab.typeKeys(kb.ArrowUp + kb.ArrowLeft)
	for tab.evaluate[bool]("Boolean(" + formatButtonScript("Accept") + ")") {
		freeIndex := slices.Index(strings.Split(tab.evaluate[string]("grid"), ""), "·")
		row, column := freeIndex/3, freeIndex%3
		tab.typeKeys(strings.Repeat(kb.ArrowUp, 3-row) + strings.Repeat(kb.ArrowRight, column) + " ")
		tab.typeKeys(strings.Repeat(kb.ArrowLeft, column) + strings.Repeat(kb.ArrowDown, 3-row) + kb.Enter)
		tab.waitUntil(`grid[%d] === "X" && !message.innerText.includes("thinking")`, freeIndex)
	}
	tab.waitForText("You 0 · CPU 1 · Draws 0")
	assert.Equal(tab, "Play again", tab.evaluate[string]("document.activeElement.textContent"))
	tab.typeKeys(kb.Enter)
	tab.waitForGrid(emptyGrid)
}

func testGameSurvivesRestart(browser context.Context, s *testServer) {
	tab := s.openTab(browser, desktop, "Ann")
	tab.press(formatButtonScript("/play easy"))
	tab.press(formatCellScript(0))
	tab.waitForPicture("proposed")

	s.restart(func() { tab.waitForText("The bot is away.") })
	tab.waitUntil(`!query("body.offline")`)
	tab.press(formatCellScript(8))
	tab.waitForPicture("free, free, proposed.")

	s.restart(func() {})
	tab.runActions(chromedp.Reload())
	tab.waitForGrid("········✓")
	tab.waitForPicture("proposed")
	tab.press(formatButtonScript("Accept"))
	tab.waitUntil(`grid[8] === "X" && grid.includes("O")`)
}
