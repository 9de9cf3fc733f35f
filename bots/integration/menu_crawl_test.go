package integration_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/feature/menu"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
)

var (
	crawlerUser = bottest.User{ID: 9_007_199_254_740_991, Name: "@everyone <b>*x*</b> a.co/`|😀😀😀😀", Handle: "crawler"}
	// hostileNames contain markup, and have the maximum length of a persona's name.
	hostileNames = []string{"[a](https://x.io) <@102>", "/ban @Bob_B #tag **b** \\", strings.Repeat("😀", 24), strings.Repeat("𞤀", 24), "<i>{name}</i> &amp; ||s|"}
)

// TestMenuCrawlReachesAllPages presses every button of every menu, as a member and an admin in a group, and in a DM.
// Another user presses each button first, and must be rejected.
func TestMenuCrawlReachesAllPages(t *testing.T) {
	runOnSampledTransports(t, oneTransportPerAdapter, func(h *harness) {
		c := &menuCrawler{harness: h, rng: rand.New(rand.NewPCG(5, 5)), pressedKeys: map[string]bool{}, reachedPages: map[callback.Page]bool{}}
		c.seedHistory()
		c.sharedMenu = h.sendCommand(crawlerUser, group, bottest.Command{Name: "leaderboard"})
		c.crawlMenu(c.sharedMenu)
		require.False(h, c.reachedPages[callback.PageCommunity], "a member has opened the community's settings")

		// Only a public list of games has this button, and that needs a command with no private response.
		allGames := callback.Route{Page: callback.PageAllLiveGames}.Encode(callback.ComputeShortHash(c.player.ID))
		c.pressButton(c.sharedMenu, bottest.Button{Data: string(allGames)})
		c.crawlAdminPages()
		c.seedLists()
		clear(c.pressedKeys)
		c.crawlMenu(h.sendCommand(crawlerUser, crawlerUser.DM(), bottest.Command{Name: "home"}))
		confirmation, _ := h.pressMenu(crawlerUser, h.sendCommand(crawlerUser, crawlerUser.DM(), bottest.Command{Name: "privacy"}), "Delete my data")
		c.pressButton(confirmation, bottest.Button{Data: h.findMenuButtonData(confirmation, "Yes, delete it all")})

		for _, page := range parseDeclaredPages(h.T) {
			needsRoles := page == callback.PageAllowRole && !h.replicas[0].adapter.Limits().SupportsRoles
			require.True(h, c.reachedPages[page] || needsRoles, "%q was never reached", page)
		}
		require.Zero(h, h.fakePlatform.Transcript().DuplicateResponseCount())
	})
}

// parseDeclaredPages reads the Page constants from the source, so that a new page is required automatically.
func parseDeclaredPages(t *testing.T) (pages []callback.Page) {
	packageDir := filepath.Join("../..", strings.TrimPrefix(reflect.TypeFor[callback.Page]().PkgPath(), "noughts/"))
	paths, err := filepath.Glob(filepath.Join(packageDir, "*.go"))
	require.NoError(t, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, submatches := range regexp.MustCompile(`\bPage = "(.+?)"`).FindAllSubmatch(source, -1) {
			pages = append(pages, callback.Page(submatches[1]))
		}
	}
	require.NotEmpty(t, pages)
	return pages
}

type menuCrawler struct {
	*harness
	rng *rand.Rand
	// sharedMenu is a menu that the whole group can see.
	sharedMenu bottest.Message
	// routeFilter, if set, selects the buttons to press.
	routeFilter func(callback.Route) bool
	pressedKeys map[string]bool
	// reachedPages holds the pages that a press has opened without a rejection.
	reachedPages map[callback.Page]bool
	player       match.Person
	communityID  match.CommunityID
}

// seedHistory creates two pages of history, a rating, a head-to-head record and more live games than fit on a page.
func (c *menuCrawler) seedHistory() {
	m := c.sendCommand(crawlerUser, group, bottest.Command{Name: "play", Target: new(usersByName["marvin"])})
	c.press(usersByName["marvin"], m, "Join")
	c.player = c.lookUpAccount(crawlerUser)
	live, err := c.store().ListLiveByPlayer(c.Context(), c.player.ID)
	require.NoError(c, err)
	c.communityID = live[0].Match.Players[0].CommunityID
	c.press(crawlerUser, m, "a1", "Accept")
	c.press(usersByName["marvin"], m, "b2", "Accept", "Resign", "Resign")
	for _, game := range i18n.ListGameIDs()[len(i18n.ListGameIDs())-menu.HistoryPageSize:] {
		c.pressMenu(crawlerUser, c.sendCommand(crawlerUser, crawlerUser.DM(), bottest.Command{Name: "play", Game: string(game), Level: "easy"}), "Resign", "Resign")
	}
	for range 6 {
		c.sendCommand(crawlerUser, crawlerUser.DM(), bottest.Command{Name: "play", Level: "easy", Clock: "1d"})
	}
	c.seedLists()
}

// seedLists fills the user's personas, blocks and recent opponents nearly to their limits.
func (c *menuCrawler) seedLists() {
	_, err := c.store().UpdateProfile(c.Context(), c.player, func(p *profile.Profile) error {
		p.Personas, p.Settings.BlockedAccounts = nil, nil
		for i := range profile.MaxPersonas - 2 {
			name := hostileNames[i%len(hostileNames)]
			require.NoError(c, p.AddPersona(name, []profile.Universe{{}, {ID: "far", Name: name + name}}[i/len(hostileNames)]))
		}
		for i := range 16 {
			other := match.Person{ID: match.PlayerID(fmt.Sprint("far:", i)), Name: strings.Repeat(hostileNames[i%len(hostileNames)], 3)}
			p.RecentOptions = p.RecentOptions.WithOptions(profile.MatchOptions{Opponent: profile.Opponent{Kind: profile.OpponentNamedUser, Person: other}})
			other.ID += "0000"
			require.NoError(c, p.Block(other))
		}
		return p.SelectPersona(0)
	})
	require.NoError(c, err)
}

// crawlAdminPages presses an admin's buttons, and then each of them again as a member.
func (c *menuCrawler) crawlAdminPages() {
	c.fakePlatform.SetMembership(crawlerUser, group, bottest.Membership{IsAdmin: true})
	rules, err := c.store().UpdateCommunity(c.Context(), c.communityID, func(r *community.Rules) error {
		for i := range community.MaxListLength - 1 {
			entry := community.NamedID{ID: fmt.Sprint(uint64(1<<63) + uint64(i)), Name: strings.Repeat(hostileNames[i%len(hostileNames)], 4)}
			require.NoError(c, r.AllowChannel(entry))
			require.NoError(c, r.AllowRole(entry))
		}
		return nil
	})
	require.NoError(c, err)

	settings := c.sendCommand(crawlerUser, group, bottest.Command{Name: "settings"})
	isAdminRoute := map[callback.Route]bool{}
	c.routeFilter = func(route callback.Route) bool {
		leavesAdminPages := route.Page == callback.PageHome || route.Page == callback.PageSettings
		isAdminRoute[route] = !leavesAdminPages
		return !leavesAdminPages
	}
	communityMenu, _ := c.pressMenu(crawlerUser, settings, "Community")
	c.crawlMenu(communityMenu)
	c.routeFilter = nil

	c.fakePlatform.SetMembership(crawlerUser, group, bottest.Membership{})
	before, err := c.store().LoadCommunity(c.Context(), c.communityID)
	require.NoError(c, err)
	require.NotEqual(c, rules, before)
	for route, isAdminOnly := range isAdminRoute {
		if isAdminOnly {
			exchange := c.fakePlatform.Press(crawlerUser, c.reloadMessage(settings), string(route.Encode(callback.ComputeShortHash(c.player.ID))))
			require.Contains(c, c.requireResponse(exchange), "admins can open or change", route)
			c.sleep(menuPressInterval)
		}
	}
	after, err := c.store().LoadCommunity(c.Context(), c.communityID)
	require.NoError(c, err)
	require.Equal(c, before, after)
}

// crawlMenu presses the buttons of m depth first, so that most are current when pressed and some are outdated.
func (c *menuCrawler) crawlMenu(m bottest.Message) {
	buttons := slices.Concat(m.Buttons...)
	c.rng.Shuffle(len(buttons), func(i, j int) { buttons[i], buttons[j] = buttons[j], buttons[i] })
	// A change of persona or match options would outdate the menu's other buttons, so those are pressed last.
	slices.SortStableFunc(buttons, func(a, b bottest.Button) int {
		return pressOrderByPage[parseButtonRoute(a).Page] - pressOrderByPage[parseButtonRoute(b).Page]
	})
	screenKey := computeScreenKey(m)
	for _, button := range buttons {
		route := parseButtonRoute(button)
		key := fmt.Sprint(screenKey, normalizeRoute(route), strings.Count(button.Data, "~"))
		// The crawler's assertions match English text only.
		isOtherLanguage := route.Page == callback.PageSetField && (route.Field == callback.FieldLanguage || route.Field == callback.FieldBoardLanguage) && route.StringArg != "en"
		if c.pressedKeys[key] || isOtherLanguage || button.Disabled || route.Page == callback.PageEraseData || c.routeFilter != nil && !c.routeFilter(route) {
			continue
		}
		c.pressedKeys[key] = true
		if next, isMenu := c.pressButton(m, button); isMenu {
			c.crawlMenu(next)
		}
	}
}

// pressOrderByPage holds sort keys.
var pressOrderByPage = map[callback.Page]int{callback.PageStartGame: -2, callback.PageHistory: -1, callback.PagePersonas: 1, callback.PageHome: 2}

// parseButtonRoute returns the zero Route for a button that is not a menu's, such as one that relocates a board.
func parseButtonRoute(button bottest.Button) callback.Route {
	route, _, _ := callback.ParseRoute(bots.ButtonData(button.Data))
	return route
}

// computeScreenKey returns a key that is equal for menus whose buttons have the same pages and fields.
func computeScreenKey(m bottest.Message) string {
	routeKeys := map[string]bool{}
	for _, button := range slices.Concat(m.Buttons...) {
		route := parseButtonRoute(button)
		routeKeys[string(route.Page)+string(route.Field)] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(routeKeys)), " ")
}

// normalizeRoute clears StringArg where it would make the set of routes unbounded.
func normalizeRoute(route callback.Route) callback.Route {
	if slices.Contains([]callback.Page{callback.PageStartGame, callback.PageResetScores, callback.PageLeaderboardGames}, route.Page) {
		route.StringArg = ""
	}
	return route
}

func (c *menuCrawler) pressButton(source bottest.Message, button bottest.Button) (next bottest.Message, isMenu bool) {
	route := parseButtonRoute(button)
	c.requireStrangerRejected(button.Data)
	if c.telegram != nil && source.Room.Private {
		// A setting can redraw every live game, and a prompt cannot wait for the rate limit.
		c.sleep(8 * time.Second)
	}
	if route.Page == callback.PageFindPlayer {
		// Telegram rejects an edit that changes nothing, which the same reply twice in a row would cause.
		home := callback.Route{Page: callback.PageHome}.Encode(callback.ComputeShortHash(c.player.ID))
		c.runMenuExchange(source, func() *bottest.Exchange { return c.fakePlatform.Press(crawlerUser, source, string(home)) })
	}
	next, response := c.runMenuExchange(source, func() *bottest.Exchange {
		switch {
		case route.Page == callback.PageAllowRole:
			return c.fakePlatform.PressAndReply(crawlerUser, source, button.Data, bottest.Reply{Role: &bottest.Role{ID: 7, Name: "@everyone"}})
		case route.Page == callback.PageAddPersona:
			return c.fakePlatform.PressAndReply(crawlerUser, source, button.Data, bottest.Reply{Text: fmt.Sprint("@here _", len(c.pressedKeys), "_ x.io")})
		case route.Page == callback.PageBlock && route.StringArg == "":
			// The user differs each time, since Telegram rejects an edit that changes nothing.
			blockedUser := bottest.User{ID: int64(1000 + len(c.pressedKeys)), Name: fmt.Sprint("blocked", len(c.pressedKeys)), Handle: fmt.Sprint("blocked", len(c.pressedKeys))}
			return c.fakePlatform.PressAndReply(crawlerUser, source, button.Data, bottest.Reply{Person: &blockedUser})
		case route.Page == callback.PagePickOpponent, route.Page == callback.PageFindPlayer:
			return c.fakePlatform.PressAndReply(crawlerUser, source, button.Data, bottest.Reply{Person: new(usersByName["marvin"])})
		}
		return c.fakePlatform.Press(crawlerUser, source, button.Data)
	})
	require.NotContains(c, response.Note, "went wrong", route)
	require.NotContains(c, response.Note, "too many presses", route)
	if response.Note == "" || response.MessageID != "" || response.File != nil {
		c.reachedPages[route.Page] = true
	}
	if !slices.ContainsFunc(slices.Concat(next.Buttons...), func(b bottest.Button) bool { return parseButtonRoute(b).Page != "" }) {
		require.Contains(c, []callback.Page{"", callback.PageStartGame}, route.Page, "only a game may lack menu buttons")
		return next, false
	}
	c.requireValidMenu(next)
	return next, true
}

func (c *menuCrawler) requireStrangerRejected(data string) {
	before := c.reloadMessage(c.sharedMenu)
	note := c.requireResponse(c.fakePlatform.Press(eve, before, data))
	require.Regexp(c, "someone else's|aren't playing|is over", note)
	require.Equal(c, before, c.reloadMessage(c.sharedMenu))
}

func (c *menuCrawler) requireValidMenu(m bottest.Message) {
	limits, labels := c.replicas[0].adapter.Limits(), listPlainLabels(m)
	if !slices.Contains(labels, "Play new game") {
		require.Subset(c, labels, []string{"Back", "Home"}, m.Text)
	}
	require.LessOrEqual(c, len(utf16.Encode([]rune(m.Text))), 1024, m.Text)
	require.Empty(c, slices.Concat(m.Links, m.Mentions), m.Text)
	require.LessOrEqual(c, len(m.Buttons), limits.MaxButtonRows, m.Text)
	seenData := map[string]bool{}
	for _, row := range m.Buttons {
		require.LessOrEqual(c, len(row), limits.MaxButtonColumns, m.Text)
		for _, button := range row {
			require.LessOrEqual(c, len(button.Data), 64)
			require.LessOrEqual(c, len(utf16.Encode([]rune(button.Label))), 80)
			require.False(c, seenData[button.Data], "two buttons have the data %q", button.Data)
			seenData[button.Data] = true
		}
	}
}
