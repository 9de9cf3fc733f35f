package callback_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/ui/callback"
)

// Sent messages keep their buttons across releases, so these encodings must not change.
var actionsByData = map[bots.ButtonData]callback.Action{
	"join.z":                            {Kind: callback.ActionJoin, MatchID: 35},
	"decline.z":                         {Kind: callback.ActionDecline, MatchID: 35},
	"withdraw.z":                        {Kind: callback.ActionWithdraw, MatchID: 35},
	"cell.10.0.4":                       {Kind: callback.ActionPropose, MatchID: 36, Argument: 4},
	"cell.1y2p0ij32e8e7.2147483647.255": {Kind: callback.ActionPropose, MatchID: math.MaxInt64, Turn: math.MaxInt32, Argument: 255},
	"cpu.z.0.3":                         {Kind: callback.ActionSeatCPU, MatchID: 35, Argument: 3},
	"step.z.2.1":                        {Kind: callback.ActionSelectStep, MatchID: 35, Turn: 2, Argument: 1},
	"shape.z.2.1":                       {Kind: callback.ActionSelectPiece, MatchID: 35, Turn: 2, Argument: 1},
	"zone.z.2.75":                       {Kind: callback.ActionZoomIn, MatchID: 35, Turn: 2, Argument: 75},
	"back.z.2":                          {Kind: callback.ActionZoomOut, MatchID: 35, Turn: 2},
	"tips.z":                            {Kind: callback.ActionShowPieceTips, MatchID: 35},
	"draw.z":                            {Kind: callback.ActionOfferDraw, MatchID: 35},
	"look.z":                            {Kind: callback.ActionOpenPrivateView, MatchID: 35},
	"accept.z.8":                        {Kind: callback.ActionAccept, MatchID: 35, Turn: 8},
	"resign.z":                          {Kind: callback.ActionResign, MatchID: 35},
	"restart.z":                         {Kind: callback.ActionRestart, MatchID: 35},
	"impulses.z":                        {Kind: callback.ActionShowImpulses, MatchID: 35},
	"allow.z":                           {Kind: callback.ActionAllowAssistance, MatchID: 35},
	"forbid.z":                          {Kind: callback.ActionForbidAssistance, MatchID: 35},
	"member.z.2.1":                      {Kind: callback.ActionSelectAdviser, MatchID: 35, Turn: 2, Argument: 1},
	"threshold.z.2.50":                  {Kind: callback.ActionSetDebateThreshold, MatchID: 35, Turn: 2, Argument: 50},
	"analysis.z.2.1":                    {Kind: callback.ActionSetAnalysis, MatchID: 35, Turn: 2, Argument: 1},
	"more.z.2.1":                        {Kind: callback.ActionSetControlsPage, MatchID: 35, Turn: 2, Argument: 1},
	"review.z":                          {Kind: callback.ActionOpenReview, MatchID: 35},
	"share.z":                           {Kind: callback.ActionShareReplay, MatchID: 35},
	"bring.z":                           {Kind: callback.ActionRelocateBoard, MatchID: 35},
	"again.z":                           {Kind: callback.ActionRematch, MatchID: 35},
	"reset.0.telegram:7":                {Kind: callback.ActionAskReset, Owner: "telegram:7"},
	"keep.3.web:ab":                     {Kind: callback.ActionCancelReset, Version: 3, Owner: "web:ab"},
	"keep.3.web:ab.2":                   {Kind: callback.ActionCancelReset, Version: 3, Owner: "web:ab", Persona: 2},

	"confirm.2147483647.discord:18446744073709551615": {Kind: callback.ActionConfirmReset, Version: math.MaxInt32, Owner: "discord:18446744073709551615"},
}

var malformedActions = []bots.ButtonData{
	"", ".", "join", "join.0", "join.Z", "join.0z", "join.z.", "join.z.1", "JOIN.z", "win.z", "join.1y2p0ij32e8e8",
	"accept.z", "accept.z.-1", "accept.z.+1", "cell.z.0", "cell.z.0.256", "cell.z.0.4.", "cell.z.0.٤",
	"reset.0", "reset.0.", "reset.x.web:ab", "reset.0.web:ab.c", bots.ButtonData("reset.0.web:" + strings.Repeat("a", 53)),
}

func TestActionEncodingRoundTrips(t *testing.T) {
	for data, action := range actionsByData {
		assert.Equal(t, data, action.Encode())
		parsed, ok := callback.ParseAction(data)
		assert.True(t, ok, data)
		assert.Equal(t, action, parsed)
	}
}

func TestParseActionRejectsMalformedData(t *testing.T) {
	for _, data := range malformedActions {
		_, ok := callback.ParseAction(data)
		assert.False(t, ok, data)
	}
}

func FuzzParseAction(f *testing.F) {
	for data := range actionsByData {
		f.Add(string(data))
	}
	for _, data := range malformedActions {
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, data string) {
		action, ok := callback.ParseAction(bots.ButtonData(data))
		if !ok {
			return
		}
		require.Equal(t, data, string(action.Encode()))
		require.LessOrEqual(t, len(data), 64)
		require.NotEqual(t, action.MatchID > 0, action.Owner != "", "exactly one of MatchID and Owner must be set")
		require.GreaterOrEqual(t, min(action.Turn, action.Version), 0)
	})
}
