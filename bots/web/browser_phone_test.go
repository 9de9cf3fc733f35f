package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"noughts/engine"
)

func TestPhoneLayoutFitsInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(*browserTab){
		"every game":              func(tab *browserTab) { testProposalInEveryGame(tab, "alone") },
		"every game with a coach": func(tab *browserTab) { testProposalInEveryGame(tab, "reviewing by-easy") },
		"a private board":         testPrivateBoard,
		"the lightbox":            testLightbox,
		"tall messages":           testTallMessagesScrollToTop,
		"targets":                 testProposalDiffersFromTargets,
	} {
		t.Run(name, func(t *testing.T) { scenario(newTestServer(t).openTab(browser, phone, "Ann")) })
	}
}

const (
	boardPictureScript  = `message.querySelector("img")`
	freeButtonScript    = `[...message.querySelectorAll(".row button")].findLast((b) => /^(zone|cell)\./.test(b.value) && !b.dataset.piece && !b.matches(".green"))`
	proposalCountScript = `message.querySelector(".buttons").textContent.split("✓").length`
)

func formatInViewportScript(elements string) string {
	return fmt.Sprintf(`[%s].map((part) => part.getBoundingClientRect())
		.every(({ top, bottom }) => top >= room.getBoundingClientRect().top && bottom <= room.getBoundingClientRect().bottom)`, elements)
}

// click calls the element's click method, because a pending redraw can change the coordinates that press uses.
func (tab *browserTab) click(elementScript string) {
	tab.Helper()
	tab.waitUntil("%s", elementScript)
	tab.evaluate[bool](elementScript + ".click(), true")
}

func (tab *browserTab) startGame(options string) {
	tab.Helper()
	previousID := tab.evaluate[string](`message?.dataset.id ?? ""`)
	tab.sendText("/play " + options)
	tab.waitUntil(`message && message.dataset.id !== %q && message.innerText.includes("Ann's turn")`, previousID)
}

// waitForPlayAreaVisible waits until everything from the picture down to Accept is in the viewport.
func (tab *browserTab) waitForPlayAreaVisible() {
	tab.Helper()
	tab.waitForPicture("")
	tab.waitUntil("%s", formatInViewportScript(boardPictureScript+`, message.querySelector(".turn"), button("Accept")`))
	assert.GreaterOrEqual(tab, tab.evaluate[int](boardPictureScript+".offsetWidth"), 180)
	tab.assertFitsPhone()
}

func testProposalInEveryGame(tab *browserTab, coach string) {
	for _, game := range engine.Games {
		tab.startGame(fmt.Sprintf("easy second %s %s", game.ID, coach))
		if coach != "alone" {
			tab.waitUntil(`message.querySelector(".buttons").textContent.includes("💡")`)
		}
		for tab.waitForPlayAreaVisible(); tab.evaluate[bool](formatButtonScript("Accept") + `.ariaDisabled === "true"`); tab.waitForPlayAreaVisible() {
			const progressScript = proposalCountScript + ` + message.querySelectorAll(".cell").length`
			before := tab.evaluate[int](progressScript)
			tab.click(freeButtonScript)
			tab.waitUntil(progressScript+" > %d", before)
		}
	}
}

func testPrivateBoard(tab *browserTab) {
	tab.enterLobby()
	tab.sendText("/play easy gomoku reviewing by-easy")
	tab.click(formatButtonScript("🎓 Advice"))
	tab.waitUntil(`message.matches(".private")`)
	tab.waitForPlayAreaVisible()
}

func testLightbox(tab *browserTab) {
	const lightboxImageScript = `query("#lightbox[open] img")`
	tab.startGame("easy trio")
	tab.waitForPlayAreaVisible()
	tab.press(boardPictureScript)
	tab.waitUntil(lightboxImageScript + "?.offsetWidth === 360")

	tab.click(freeButtonScript)
	tab.waitUntil(lightboxImageScript + ".src === " + boardPictureScript + ".src && " + lightboxImageScript + `.alt.includes("roposed")`)
	tab.press(lightboxImageScript)
	tab.waitUntil("!" + lightboxImageScript)

	tab.runActions(chromedp.Focus("#dm article:last-child img"))
	tab.typeKeys(kb.Enter)
	tab.waitUntil(lightboxImageScript)
	tab.typeKeys(kb.Enter)
	tab.waitUntil("!" + lightboxImageScript + " && document.activeElement === " + boardPictureScript)
}

func testTallMessagesScrollToTop(tab *browserTab) {
	const lastMessageScript = "room.lastElementChild"
	waitForTopVisible := func() {
		tab.Helper()
		tab.waitUntil("[...document.images].every((img) => img.complete) && " + lastMessageScript + ".offsetHeight > room.clientHeight")
		tab.waitUntil("%s", formatInViewportScript(lastMessageScript+`.querySelector("p").firstChild`))
	}
	// The height that is left by an on-screen keyboard.
	tab.runActions(chromedp.EmulateViewport(phone.width, 300, chromedp.EmulateMobile, chromedp.EmulateTouch))
	tab.enterLobby()
	for _, command := range []string{"/stats", "/help", "/rules four", "/home"} {
		tab.sendText(command)
		tab.waitUntil(lastMessageScript+`.previousElementSibling?.textContent.includes(%q)`, command)
		waitForTopVisible()
	}

	tab.evaluate[int]("room.scrollTop = room.scrollHeight")
	tab.click(`[...message.querySelectorAll("button")].find((b) => b.textContent.includes("Settings"))`)
	tab.waitUntil(`message.innerText.includes("Quick moves")`)
	waitForTopVisible()
}

func testProposalDiffersFromTargets(tab *browserTab) {
	tab.startGame("easy stacks")
	tab.click(formatButtonScript("X₃ ×2"))
	tab.click(formatCellScript(0))
	tab.waitUntil(`grid.startsWith("✓") && message.querySelector(".target")`)
	backgroundColors := tab.evaluate[[]string]("cells.map((cell) => getComputedStyle(cell).backgroundColor)")
	assert.NotContains(tab, backgroundColors[1:], backgroundColors[0])
}
