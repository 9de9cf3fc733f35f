package integration_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/telegram/telegramtest"
	"noughts/bots/ui/callback"
	"noughts/engine/profile"
)

// Every expected value in this file was produced by the release at commit 6663b21. Sent messages keep their buttons
// and dashboards keep their queries, so none of these values may change.

const (
	ownerID   = "telegram:4503599627370495"
	ownerHash = "rOHKGosr"
	matchID   = 946684800123456789
)

func TestActionDataMatchesGolden(t *testing.T) {
	for _, c := range []struct {
		action callback.Action
		data   bots.ButtonData
	}{
		{callback.Action{Kind: callback.ActionJoin, MatchID: matchID}, "join.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionDecline, MatchID: matchID}, "decline.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionWithdraw, MatchID: matchID}, "withdraw.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionSeatCPU, MatchID: matchID, Turn: 17, Argument: 224}, "cpu.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionPropose, MatchID: matchID, Turn: 17, Argument: 224}, "cell.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionSelectStep, MatchID: matchID, Turn: 17, Argument: 224}, "step.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionSelectPiece, MatchID: matchID, Turn: 17, Argument: 224}, "shape.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionZoomIn, MatchID: matchID, Turn: 17, Argument: 224}, "zone.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionZoomOut, MatchID: matchID, Turn: 17}, "back.76xfr5asauj9.17"},
		{callback.Action{Kind: callback.ActionAccept, MatchID: matchID, Turn: 17}, "accept.76xfr5asauj9.17"},
		{callback.Action{Kind: callback.ActionResign, MatchID: matchID}, "resign.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionRestart, MatchID: matchID}, "restart.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionShowImpulses, MatchID: matchID}, "impulses.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionShowPieceTips, MatchID: matchID}, "tips.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionOfferDraw, MatchID: matchID}, "draw.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionOpenPrivateView, MatchID: matchID}, "look.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionRematch, MatchID: matchID}, "again.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionAllowAssistance, MatchID: matchID}, "allow.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionForbidAssistance, MatchID: matchID}, "forbid.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionSelectAdviser, MatchID: matchID, Turn: 17, Argument: 224}, "member.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionSetDebateThreshold, MatchID: matchID, Turn: 17, Argument: 224}, "threshold.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionSetAnalysis, MatchID: matchID, Turn: 17, Argument: 224}, "analysis.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionSetControlsPage, MatchID: matchID, Turn: 17, Argument: 224}, "more.76xfr5asauj9.17.224"},
		{callback.Action{Kind: callback.ActionOpenReview, MatchID: matchID}, "review.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionShareReplay, MatchID: matchID}, "share.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionRelocateBoard, MatchID: matchID}, "bring.76xfr5asauj9"},
		{callback.Action{Kind: callback.ActionAskReset, Owner: ownerID, Version: 12}, "reset.12.telegram:4503599627370495"},
		{callback.Action{Kind: callback.ActionAskReset, Owner: ownerID, Version: 12, Persona: 3}, "reset.12.telegram:4503599627370495.3"},
		{callback.Action{Kind: callback.ActionConfirmReset, Owner: ownerID, Version: 12}, "confirm.12.telegram:4503599627370495"},
		{callback.Action{Kind: callback.ActionConfirmReset, Owner: ownerID, Version: 12, Persona: 3}, "confirm.12.telegram:4503599627370495.3"},
		{callback.Action{Kind: callback.ActionCancelReset, Owner: ownerID, Version: 12}, "keep.12.telegram:4503599627370495"},
		{callback.Action{Kind: callback.ActionCancelReset, Owner: ownerID, Version: 12, Persona: 3}, "keep.12.telegram:4503599627370495.3"},
	} {
		assert.Equal(t, c.data, c.action.Encode())
		actual, isValid := callback.ParseAction(c.data)
		assert.True(t, isValid, c.data)
		assert.Equal(t, c.action, actual)
	}
}

func TestRouteDataMatchesGolden(t *testing.T) {
	require.Equal(t, ownerHash, callback.ComputeShortHash(ownerID))
	pages := []struct {
		page callback.Page
		data bots.ButtonData
	}{
		{callback.PageHome, "m.rOHKGosr.home"},
		{callback.PageFieldValues, "m.rOHKGosr.list"},
		{callback.PagePersonas, "m.rOHKGosr.users"},
		{callback.PageDeletablePersonas, "m.rOHKGosr.prune"},
		{callback.PageConfirmDeletePersona, "m.rOHKGosr.unuser?"},
		{callback.PagePlayerStats, "m.rOHKGosr.player"},
		{callback.PageConfirmReset, "m.rOHKGosr.reset?"},
		{callback.PageHistory, "m.rOHKGosr.history"},
		{callback.PageReplay, "m.rOHKGosr.replay"},
		{callback.PageReview, "m.rOHKGosr.review"},
		{callback.PageLeaderboard, "m.rOHKGosr.top"},
		{callback.PageLeaderboardGames, "m.rOHKGosr.tops"},
		{callback.PageLiveGames, "m.rOHKGosr.games"},
		{callback.PageAllLiveGames, "m.rOHKGosr.allgames"},
		{callback.PageSettings, "m.rOHKGosr.settings"},
		{callback.PageBlockedPlayers, "m.rOHKGosr.blocked"},
		{callback.PageRecentOpponents, "m.rOHKGosr.met"},
		{callback.PageCommunity, "m.rOHKGosr.rules"},
		{callback.PageChannels, "m.rOHKGosr.places"},
		{callback.PageRoles, "m.rOHKGosr.roles"},
		{callback.PagePrivacy, "m.rOHKGosr.privacy"},
		{callback.PageConfirmErase, "m.rOHKGosr.erase?"},
		{callback.PageSetField, "m.rOHKGosr.set"},
		{callback.PagePickOpponent, "m.rOHKGosr.friend"},
		{callback.PageStartGame, "m.rOHKGosr.play"},
		{callback.PageUsePersona, "m.rOHKGosr.user"},
		{callback.PageAddPersona, "m.rOHKGosr.newuser"},
		{callback.PageDeletePersona, "m.rOHKGosr.unuser"},
		{callback.PageFindPlayer, "m.rOHKGosr.find"},
		{callback.PageResetScores, "m.rOHKGosr.reset"},
		{callback.PageShareReplay, "m.rOHKGosr.share"},
		{callback.PageBlock, "m.rOHKGosr.block"},
		{callback.PageUnblock, "m.rOHKGosr.unblock"},
		{callback.PageAllowChannel, "m.rOHKGosr.place"},
		{callback.PageRemoveChannel, "m.rOHKGosr.unplace"},
		{callback.PageAllowAllChannels, "m.rOHKGosr.anywhere"},
		{callback.PageAllowRole, "m.rOHKGosr.role"},
		{callback.PageRemoveRole, "m.rOHKGosr.unrole"},
		{callback.PageAllowEveryone, "m.rOHKGosr.everyone"},
		{callback.PageAllowAdminsOnly, "m.rOHKGosr.admins"},
		{callback.PageExportData, "m.rOHKGosr.export"},
		{callback.PageEraseData, "m.rOHKGosr.erase"},
	}
	parameters := []struct {
		route      callback.Route
		dataSuffix bots.ButtonData
	}{
		{callback.Route{}, ""},
		{callback.Route{Field: callback.FieldGame}, ".game"},
		{callback.Route{Field: callback.FieldOpponent}, ".opponent"},
		{callback.Route{Field: callback.FieldSide}, ".side"},
		{callback.Route{Field: callback.FieldClock}, ".clock"},
		{callback.Route{Field: callback.FieldAugmentation}, ".coach"},
		{callback.Route{Field: callback.FieldAugmentor}, ".augmentor"},
		{callback.Route{Field: callback.FieldQuickMoves}, ".quick"},
		{callback.Route{Field: callback.FieldPictures}, ".pictures"},
		{callback.Route{Field: callback.FieldTheme}, ".theme"},
		{callback.Route{Field: callback.FieldListed}, ".listed"},
		{callback.Route{Field: callback.FieldChallengers}, ".challengers"},
		{callback.Route{Field: callback.FieldLanguage}, ".language"},
		{callback.Route{Field: callback.FieldDefaultTheme}, ".usualtheme"},
		{callback.Route{Field: callback.FieldDefaultGame}, ".usualgame"},
		{callback.Route{Field: callback.FieldDefaultClock}, ".usualclock"},
		{callback.Route{Field: callback.FieldCooldown}, ".cooldown"},
		{callback.Route{Field: callback.FieldBoardLanguage}, ".boardlanguage"},
		{callback.Route{StringArg: "gomoku"}, "..gomoku"},
		{callback.Route{IntArg: 42}, "...42"},
		{callback.Route{IntArg: -1}, "...-1"},
		{callback.Route{PageIndex: 7}, "....7"},
		{callback.Route{IsGlobal: true}, ".....g"},
		{callback.Route{Field: callback.FieldGame, StringArg: "wild", IntArg: 42, PageIndex: 7, IsGlobal: true}, ".game.wild.42.7.g"},
	}
	assert.Len(t, pages, len(parseDeclaredPages(t)), "every page needs a golden value")
	for _, p := range pages {
		for _, c := range parameters {
			route, data := c.route, p.data+c.dataSuffix
			route.Page = p.page
			assert.Equal(t, data, route.Encode(ownerHash))
			// A tilde distinguishes buttons that have the same route in one menu.
			for _, variant := range []bots.ButtonData{data, data + "~"} {
				actual, actualOwnerHash, isValid := callback.ParseRoute(variant)
				assert.Equal(t, []any{route, ownerHash, true}, []any{actual, actualOwnerHash, isValid}, variant)
			}
		}
	}
}

func TestSignedChallengeDataMatchesGolden(t *testing.T) {
	runOnTransport(t, telegramPolling, func(h *harness) {
		_, err := h.store().UpdateProfile(h.Context(), h.lookUpAccount(ann), func(p *profile.Profile) error {
			p.SigningKey = "FIXEDSIGNINGKEY234567ABCDE"
			return nil
		})
		require.NoError(h, err)
		issuedAt := time.UnixMilli(946684860123)
		h.sleep(time.Until(issuedAt))
		for i, c := range []struct {
			query, data string
			expected    callback.ChallengeParams
		}{
			{"tic", "258zafo.c2wfq123.classic..0." + ownerID, callback.ChallengeParams{Game: "classic"}},
			{"ultimate 5m first", "TzDQkRT.c2wfq123.ultimate.5m.1." + ownerID, callback.ChallengeParams{Game: "ultimate", Clock: "5m", Side: "first"}},
			{"gomoku 15s second", "_K0Nyb_.c2wfq123.gomoku.15s.2." + ownerID, callback.ChallengeParams{Game: "gomoku", Clock: "15s", Side: "second"}},
			{"misere 1m random", "FR-qWXO.c2wfq123.misere.1m.3." + ownerID, callback.ChallengeParams{Game: "misere", Clock: "1m", Side: "random"}},
		} {
			results, _ := h.telegram.SendInlineQuery(ann, c.query).WaitForResults()
			require.NotEmpty(h, results, c.query)
			m := h.telegram.ChooseInlineResult(results[0], bottest.Room{ID: 777 + int64(i), InteractionOnly: true})
			assert.Equal(h, []string{"+" + c.data, "-" + c.data}, listButtonData(m))

			c.expected.Host, c.expected.IssuedAt = ownerID, issuedAt
			for prefix, kind := range map[string]callback.ActionKind{"+": callback.ActionJoin, "-": callback.ActionWithdraw} {
				actual, isValid := callback.ParseSignedChallenge(bots.ButtonData(prefix + c.data))
				assert.True(h, isValid, c.data)
				assert.Equal(h, callback.SignedChallenge{Kind: kind, ChallengeParams: c.expected, Signature: c.data[:7]}, actual)
			}
			h.requireResponse(h.fakePlatform.Press(bob, m, "+"+c.data))
			assert.Contains(h, h.reloadMessage(m).Text, "turn", "the signature is accepted")
		}
	})
}

func TestTelegramPromptStateMatchesGolden(t *testing.T) {
	const promptData = "m.AAAAAAAA.friend"
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		for _, c := range []struct {
			source bottest.Message
			state  string
		}{
			{
				bottest.Message{ID: "7001", Room: group},
				"dGVsZWdyYW06NDUwMzU5OTYyNzM3MDQ5NSAgNzAwMSAgbS5BQUFBQUFBQS5mcmllbmQ",
			},
			{
				bottest.Message{ID: "4503599627370495/7", Room: group, ViewerID: ann.ID, PictureHash: "0badcafe"},
				"dGVsZWdyYW06NDUwMzU5OTYyNzM3MDQ5NSB0ZWxlZ3JhbTo0NTAzNTk5NjI3MzcwNDk1IDQ1MDM1OTk2MjczNzA0OTUvNyBwaG90bzo0NTAzNTk5NjI3MzcwNDk1LzcgbS5BQUFBQUFBQS5mcmllbmQ",
			},
		} {
			h.fakePlatform.Transcript().Put(c.source)
			press, _ := h.pressAndReceiveEvent(ann, c.source)
			require.NoError(h, press.Responder.PromptText(h.Context(), bots.Prompt{Text: "Who?", Data: promptData}))
			prompt := h.findLatestMessage(group)
			assert.Equal(h, []string{"https://t.me/NoughtsBot?ask=" + c.state}, prompt.Links)

			h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "Bob", PromptID: prompt.ID})
			reply := <-h.events
			assert.Equal(h, press.Address, reply.Address)
			assert.EqualValues(h, promptData, reply.Action.(bots.Press).Data)
		}
	})
}

// sampleValuePattern matches the value that ends a sample line of the Prometheus text format.
var sampleValuePattern = regexp.MustCompile(`(?m)^(noughts_\S+) \S+$`)

// The golden file has the help, type and samples of each metric, without the sample values. A new metric is appended to it.
func TestMetricsMatchGolden(t *testing.T) {
	runOnTransport(t, discordGateway, func(h *harness) {
		response := httptest.NewRecorder()
		h.replicas[0].metricsHandler.ServeHTTP(response, httptest.NewRequestWithContext(h.Context(), http.MethodGet, "/metrics", nil))
		var actual []string
		for line := range strings.Lines(sampleValuePattern.ReplaceAllString(response.Body.String(), "$1")) {
			if strings.Contains(line, "noughts_") {
				actual = append(actual, line)
			}
		}
		assert.ElementsMatch(h, slices.Collect(strings.Lines(string(readFile(h.T, "testdata/metrics.txt")))), actual)
		assert.Contains(h, response.Body.String(), "# TYPE go_goroutines gauge")
	}, withSecondPlatform(telegramPolling))
}
