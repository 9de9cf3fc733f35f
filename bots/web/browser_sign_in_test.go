package web_test

import (
	"context"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/web"
)

func TestSignInWorksInChromium(t *testing.T) {
	browser := requireChromium(t)
	for name, scenario := range map[string]func(context.Context, *testServer){
		"creating a link":  testCreateSignInLink,
		"opening a link":   testOpenSignInLink,
		"the admin's link": testOpenAdminLink,
		"an erased name":   testErasedNameIsNotTakenAgain,
	} {
		t.Run(name, func(t *testing.T) { scenario(browser, newTestServer(t)) })
	}
}

func testCreateSignInLink(browser context.Context, s *testServer) {
	name := strings.Repeat("W", 32)
	tab := s.openTab(browser, phone, name)
	assert.Empty(tab, tab.evaluate[string]("document.cookie"))
	s.assertRejected(errNameTaken, otherBrowser, name, "")
	tab.press(formatElementScript("#current-user"))
	tab.waitForText("in another browser")
	tab.assertFitsPhone()
	tab.press(formatElementScript("#create-link"))
	tab.waitUntil(`document.activeElement.id === "link-output"`)
	tab.assertFitsPhone()

	fragment, isPageURL := strings.CutPrefix(tab.evaluate[string]("document.activeElement.value"), s.URL+"/#")
	require.True(tab, isPageURL)
	fields, err := url.ParseQuery(fragment)
	require.NoError(tab, err)
	s.requireSignIn(otherBrowser, fields.Get("name"), bots.Secret(fields.Get("secret")))
}

func testOpenSignInLink(browser context.Context, s *testServer) {
	link := s.requireSignIn(otherBrowser, "Bob & Co", "").send(web.Request{CreateLink: true}).SignInLink
	tab := s.openTab(browser, desktop, "Ann")
	openLink := func() {
		tab.evaluate[string]("location.hash = `" + link + "`")
		tab.waitForText("This link signs you in as “Bob & Co”.")
		assert.Equal(tab, s.URL+"/", tab.evaluate[string]("location.href"))
	}
	openLink()
	tab.typeKeys(kb.Escape)
	tab.waitUntil(`!query("dialog").open`)
	tab.press(formatElementScript("#current-user"))
	tab.waitUntil(`document.activeElement.id === "name-input"`)
	tab.typeKeys("Bob & Co" + kb.Enter)
	tab.waitForText("belongs to another browser")
	assert.Equal(tab, "Ann", tab.evaluate[string](`query("#current-user").textContent`), "a dismissed link has no effect")

	openLink()
	tab.typeKeys(kb.Enter)
	tab.waitUntil(`query("#current-user").textContent === "Bob & Co"`)
	tab.runActions(chromedp.Reload())
	tab.waitUntil(`query("#current-user").textContent === "Bob & Co"`)
	tab.press(formatElementScript("#current-user"))
	tab.enterName("Ann")

	openLink()
	tab.typeKeys(kb.Enter)
	tab.waitForText("expired or was already used")
	tab.mu.Lock()
	defer tab.mu.Unlock()
	assert.NotContains(tab, strings.Join(tab.requestURLs, " "), link[strings.LastIndex(link, "=")+1:])
}

func testOpenAdminLink(browser context.Context, s *testServer) {
	tab := s.openTabWithQuery(browser, desktop, "Ann", web.FormatAdminLink("", s.adminSecret))
	assert.Equal(tab, s.URL+"/", tab.evaluate[string]("location.href"))
	tab.enterLobby()
	tab.sendText("/settings")
	tab.waitForText("Ann · only you can see this")
	tab.press(formatButtonScript("🛡 Community"))
	tab.waitForText("Cooldown")
}

func testErasedNameIsNotTakenAgain(browser context.Context, s *testServer) {
	tab := s.openTab(browser, desktop, "Ann")
	tab.sendText("/privacy")
	tab.press(formatButtonScript("🗑 Delete my data"))
	tab.press(formatButtonScript("Yes, delete it all"))
	tab.waitUntil(`localStorage.names === "[]"`)
	s.restart(func() {})
	tab.waitForText("Who is playing?")
	s.requireSignIn(otherBrowser, "Ann", "")
}
