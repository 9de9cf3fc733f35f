package play

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// handleInlineQuery responds with a signed challenge for each game that matches the query, the
// sender's most recent first.
func (f *Feature) handleInlineQuery(ctx context.Context, req *router.Request, query bots.InlineQuery) (worker.Continuation, error) {
	host, err := f.Store.UpdateProfile(ctx, router.ToPerson(req.From), func(p *profile.Profile) error {
		req.SetLanguage(p.Settings.Language)
		p.SigningKey, p.InlineLanguage = cmp.Or(p.SigningKey, rand.Text()), req.Localizer.Language()
		return nil
	})
	if err != nil {
		return nil, err
	}
	params, gamePrefix := callback.ChallengeParams{Host: host.Account.ID, IssuedAt: time.Now()}, ""
	for _, word := range i18n.GroupKeywords(query.Args) {
		if options, err := i18n.ParseMatchOptions([]string{word}); err == nil && options.Game == "" {
			params.Clock, params.Side = cmp.Or(options.Clock, params.Clock), cmp.Or(options.Side, params.Side)
		} else {
			gamePrefix = cmp.Or(gamePrefix, word)
		}
	}
	if !f.SenderLoader.FitsInteractionTTL(params.Clock, false) {
		params.Clock = match.FiveMinutes
	}
	var results []bots.InlineResult
	for _, id := range profile.SortRecentFirst(host.RecentOptions.Games, i18n.ListGameIDs()) {
		// An inline message cannot have a private view beside it.
		if game, _ := engine.FindGame(id); req.Localizer.MatchesGamePrefix(gamePrefix, id) && !engine.HasHiddenInfo(game.InitialState) {
			params.Game = id
			challenge := callback.SignedChallenge{ChallengeParams: params, Signature: signChallenge(host, params)}
			results = append(results, renderInlineChallenge(req.Localizer, f.newInlineMatch(host, params), challenge))
		}
	}
	req.AnswerInlineQuery(results)
	return nil, nil
}

func (f *Feature) newInlineMatch(host profile.Profile, params callback.ChallengeParams) match.Match {
	setup := match.Setup{Game: params.Game, TimeControl: f.SenderLoader.TimeControl.WithClock(params.Clock), Clock: params.Clock, Side: params.Side}
	if params.Side == match.RandomSide {
		// The inline result's text must already say who starts.
		setup.Side = match.Sides[params.IssuedAt.UnixMilli()%2]
	}
	person := host.BuildPerson("")
	if person.Persona == match.AnonymousPersona {
		// The host is the sender of the message.
		person = host.BuildPersonAs(profile.Persona{}, "")
	}
	m, _ := match.NewChallenge(setup, person, match.Person{}, params.IssuedAt, f.RNG) // It fails only with an invitee.
	return m
}

// signChallenge returns 42 bits of an HMAC, which is what a button has room for.
func signChallenge(host profile.Profile, params callback.ChallengeParams) string {
	mac := hmac.New(sha256.New, []byte(host.SigningKey))
	mac.Write([]byte(params.String()))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))[:7]
}

// handleSignedChallenge creates the match, unless an earlier press has, and then applies the press to it.
func (f *Feature) handleSignedChallenge(ctx context.Context, req *router.Request, challenge callback.SignedChallenge) (worker.Continuation, error) {
	host, err := f.Store.LoadProfile(ctx, challenge.Host)
	if err != nil {
		return nil, err
	}
	isAuthentic := host.SigningKey != "" && hmac.Equal([]byte(challenge.Signature), []byte(signChallenge(host, challenge.ChallengeParams)))
	if !isAuthentic || !req.Address.Chat.InteractionOnly {
		return nil, match.ErrNotOffered
	}
	key := "offer:" + challenge.Signature + ":" + challenge.IssuedAt.UTC().Format(time.RFC3339Nano)
	id, err := f.Store.FindMatchIDByOrigin(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		if id, err = f.createInlineMatch(ctx, req, host, challenge.ChallengeParams, key); errors.Is(err, store.ErrDuplicate) {
			id, err = f.Store.FindMatchIDByOrigin(ctx, key)
		}
	}
	if err != nil {
		return nil, err
	}
	return req.Requeue(worker.NewKey(id), func(ctx context.Context) (worker.Continuation, error) {
		action := callback.Action{Kind: challenge.Kind, MatchID: id}
		if action.Kind == callback.ActionJoin {
			return f.handleSeatAction(ctx, req, action)
		}
		return nil, f.Matches.ApplyPress(ctx, req, action, f.pressChallenge)
	}), nil
}

func (f *Feature) createInlineMatch(ctx context.Context, req *router.Request, host profile.Profile, params callback.ChallengeParams, key string) (match.ID, error) {
	m := f.newInlineMatch(host, params)
	if m.IsDue(time.Now()) {
		return 0, match.ErrChallengeOver
	}
	message := matches.NewMessage(req)
	message.ID, message.Language = string(req.Address.Message), host.InlineLanguage
	id, err := f.Matches.Create(ctx, matches.Spec{Match: m, IdempotencyKey: key, Message: message})
	if router.IsUserError(err) {
		// The host was rejected, but the presser reads the response.
		err = errChallengerQuotaExceeded
	}
	return id, err
}

// renderInlineChallenge returns the inline query result for an open challenge that has not been stored.
func renderInlineChallenge(l i18n.Localizer, m match.Match, challenge callback.SignedChallenge) bots.InlineResult {
	args := i18n.Args{"game": l.FormatGameText(m.Game, "name"), "rule": l.FormatGameText(m.Game, "rule"), "clock": l.FormatDuration(m.TimeControl.TurnTimeout)}
	newButton := func(kind callback.ActionKind, color bots.ButtonColor) bots.Button {
		challenge.Kind = kind
		return bots.Button{Label: l.Lookup("button." + i18n.Key(kind)), Data: challenge.Encode(), Color: color}
	}
	buttons := []bots.Button{newButton(callback.ActionJoin, bots.Green), newButton(callback.ActionWithdraw, bots.Gray)}
	return bots.InlineResult{
		Title: l.Format("inline.title", args).String(), Description: l.Format("inline.description", args).String(),
		Screen: bots.Screen{Text: board.RenderMatch(board.MatchView{Localizer: l, Match: m}).Text, Buttons: [][]bots.Button{buttons}},
	}
}
