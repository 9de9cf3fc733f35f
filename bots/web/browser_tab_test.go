package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sharedBrowser is started by the first test that needs it, and stopped by TestMain.
var (
	sharedBrowser context.Context
	stopBrowser   = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

// requireChromium returns a context in which tabs can be opened. It skips the test unless
// NOUGHTS_TEST_SLOW is set. Call it only from top-level tests that are not parallel.
func requireChromium(t *testing.T) context.Context {
	t.Helper()
	if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		t.Skip("set NOUGHTS_TEST_SLOW to run the browser tests")
	}
	if sharedBrowser != nil {
		return sharedBrowser
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	// The defaults turn off first-run pages, background networking and sync.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	browser, cancel := chromedp.NewContext(allocator)
	stopBrowser = func() {
		cancel()
		stopAllocator()
	}
	require.NoError(t, chromedp.Do(browser))
	sharedBrowser = browser
	return browser
}

// browserTab fails its test if the page logs an error or sends a request to another host.
type browserTab struct {
	*testing.T
	ctx      context.Context
	hasTouch bool

	mu                      sync.Mutex
	requestURLs, pageErrors []string
}

type device struct {
	width, height int64
	hasTouch      bool
}

var (
	desktop = device{width: 1000, height: 700}
	phone   = device{width: 360, height: 640, hasTouch: true}
)

// openTab loads the page and enters name with the keyboard.
func (s *testServer) openTab(browser context.Context, viewport device, name string) *browserTab {
	return s.openTabWithQuery(browser, viewport, name, "")
}

func (s *testServer) openTabWithQuery(browser context.Context, viewport device, name, query string) *browserTab {
	tab := &browserTab{T: s.t, hasTouch: viewport.hasTouch}
	var closeTab func()
	tab.ctx, closeTab = chromedp.NewContext(browser, chromedp.WithListener(tab.recordEvent))
	s.t.Cleanup(func() {
		closeTab()
		tab.mu.Lock()
		defer tab.mu.Unlock()
		assert.Empty(tab, tab.pageErrors)
		assert.NotEmpty(tab, tab.requestURLs)
		for _, address := range tab.requestURLs {
			assert.Equal(tab, s.Listener.Addr().String(), strings.Split(address+"//", "/")[2], address)
		}
	})
	require.NoError(tab, chromedp.Do(tab.ctx))
	var features []chromedp.EmulateViewportOption
	if viewport.hasTouch {
		features = append(features, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.runActions(chromedp.EmulateViewport(viewport.width, viewport.height, features...), chromedp.Navigate(s.URL+query))
	tab.enterName(name)
	return tab
}

func (tab *browserTab) recordEvent(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requestURLs = append(tab.requestURLs, event.Request.URL)
	case *network.EventWebSocketCreated:
		tab.requestURLs = append(tab.requestURLs, event.URL)
	case *runtime.EventExceptionThrown:
		tab.pageErrors = append(tab.pageErrors, fmt.Sprint(event.ExceptionDetails.Text, event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		tab.pageErrors = append(tab.pageErrors, fmt.Sprint("console.", event.Type))
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			tab.pageErrors = append(tab.pageErrors, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

func (tab *browserTab) runActions(steps ...chromedp.Action[chromedp.Void]) {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, waitTimeout)
	defer cancel()
	require.NoError(tab, chromedp.Do(ctx, steps...))
}

// scriptTemplate defines variables for an expression: the open room, the newest message with buttons, and its parts.
const scriptTemplate = `{
	const query = (selector) => document.querySelector(selector);
	const room = query(".log:not([hidden])");
	const message = [...room.querySelectorAll("article.interactive")].at(-1);
	const cells = [...message?.querySelectorAll("button[aria-label]") ?? []];
	const grid = cells.map((cell) => cell.textContent).join("");
	const button = (label) => [...(message ?? room).querySelectorAll("button")].find((b) => b.textContent === label);
	(%s)
}`

func (tab *browserTab) evaluate[T any](expression string) T {
	tab.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, waitTimeout)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(scriptTemplate, expression)))
	require.NoError(tab, err, expression)
	return value
}

// waitUntil polls the JavaScript expression condition, formatted with args, until it is truthy.
func (tab *browserTab) waitUntil(condition string, args ...any) {
	tab.Helper()
	condition = fmt.Sprintf(condition, args...)
	for start := time.Now(); !tab.evaluate[bool]("Boolean(" + condition + ")"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > waitTimeout {
			tab.Fatalf("timed out waiting for: %s\nThe page shows:\n%s", condition, tab.evaluate[string]("document.body.innerText"))
		}
	}
}

func (tab *browserTab) waitForText(text string) {
	tab.Helper()
	tab.waitUntil("document.body.innerText.includes(%q)", text)
}

func (tab *browserTab) waitForGrid(grid string) {
	tab.Helper()
	tab.waitUntil("grid === %q", grid)
}

func (tab *browserTab) typeKeys(keys string) {
	tab.Helper()
	tab.runActions(chromedp.KeyEvent(keys))
}

// press locates all elements first, then taps or clicks those positions without waiting for the page in between.
func (tab *browserTab) press(elementScripts ...string) {
	tab.Helper()
	var steps []chromedp.Action[chromedp.Void]
	for _, elementScript := range elementScripts {
		tab.waitUntil("%s", elementScript)
		center := tab.evaluate[[2]float64]("(({x, y, width, height}) => [x + width / 2, y + height / 2])(" + elementScript + ".getBoundingClientRect())")
		if tab.hasTouch {
			steps = append(steps, chromedp.TapXY(center[0], center[1]))
		} else {
			steps = append(steps, chromedp.MouseClickXY(center[0], center[1]))
		}
	}
	tab.runActions(steps...)
}

func formatButtonScript(label string) string     { return fmt.Sprintf("button(%q)", label) }
func formatCellScript(index int) string          { return fmt.Sprintf("cells[%d]", index) }
func formatElementScript(selector string) string { return fmt.Sprintf("query(%q)", selector) }

func (tab *browserTab) enterName(name string) {
	tab.Helper()
	tab.waitUntil(`document.activeElement.id === "name-input"`)
	tab.typeKeys(name + kb.Enter)
	tab.waitUntil(`query("#current-user").textContent === %q`, name)
}

func (tab *browserTab) sendText(text string) {
	tab.Helper()
	tab.press(formatElementScript("#composer-input"))
	tab.waitUntil(`document.activeElement.id === "composer-input"`)
	tab.typeKeys(text + kb.Enter)
}

// typeAndWaitForSuggestions waits until the list shows exactly expected.
func (tab *browserTab) typeAndWaitForSuggestions(typed string, expected ...string) {
	tab.Helper()
	tab.typeKeys(typed)
	tab.waitUntil(`[...document.querySelectorAll("#suggestions b")].map((b) => b.textContent).join() === %q`, strings.Join(expected, ","))
}

func (tab *browserTab) enterLobby() {
	tab.Helper()
	tab.press(formatElementScript("[data-room=lobby]"))
	tab.waitUntil(`room.id === "lobby"`)
}

// waitForPicture waits until a picture whose alt text contains alt is fetched and decoded, and returns its URL.
func (tab *browserTab) waitForPicture(alt string) string {
	tab.Helper()
	tab.waitUntil("((img) => img?.alt.includes(%q) && img.complete && img.naturalWidth > 0)(message?.querySelector('img'))", alt)
	return tab.evaluate[string]("message.querySelector('img').src")
}

// assertFitsPhone checks that nothing overflows 360 pixels, and that every touch target has at least 44.
func (tab *browserTab) assertFitsPhone() {
	tab.Helper()
	assert.Empty(tab, tab.evaluate[[]string](`[...document.querySelectorAll("html, header, .log, article, form, dialog, ul")]
		.filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > 360).map((box) => box.cloneNode().outerHTML)`), "too wide")
	assert.Empty(tab, tab.evaluate[[]string](`[...document.querySelectorAll("button, input, li")]
		.filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44).map((target) => target.outerHTML)`), "too small")
}
