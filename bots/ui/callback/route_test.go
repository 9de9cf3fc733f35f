package callback_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
)

// Sent menus keep their buttons across releases, so these encodings must not change.
var routesByData = map[bots.ButtonData]callback.Route{
	"m.owner.home":                         {Page: callback.PageHome},
	"m.owner.set.game.four":                {Page: callback.PageSetField, Field: callback.FieldGame, StringArg: "four"},
	"m.owner.user...-1":                    {Page: callback.PageUsePersona, IntArg: int(match.AnonymousPersona)},
	"m.owner.top..four...g":                {Page: callback.PageLeaderboard, StringArg: "four", IsGlobal: true},
	"m.owner.replay..1y2p0ij32e8e7.1000.9": {Page: callback.PageReplay, StringArg: "1y2p0ij32e8e7", IntArg: 1000, PageIndex: 9},
}

var malformedRoutes = []bots.ButtonData{
	"", "m.", "m.owner", "m.owner.", "owner.home", "m.owner.home.", "m.owner.user...0", "m.owner.user...+1", "m.owner.history....-1",
	"m.owner.history....99999999", "m.owner.top.....G", "m.owner.top.....g.x", bots.ButtonData("m.owner.set.game." + strings.Repeat("a", 48)),
}

func TestRouteEncodingRoundTrips(t *testing.T) {
	for data, route := range routesByData {
		assert.Equal(t, data, route.Encode("owner"))
		for _, variant := range []bots.ButtonData{data, data + "~~"} {
			parsed, ownerHash, ok := callback.ParseRoute(variant)
			assert.Equal(t, []any{route, "owner", true}, []any{parsed, ownerHash, ok})
		}
	}
}

func TestParseRouteRejectsMalformedData(t *testing.T) {
	for _, data := range malformedRoutes {
		_, _, ok := callback.ParseRoute(data)
		assert.False(t, ok, data)
	}
}
