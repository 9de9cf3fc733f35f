// Package sender loads the profile and the community rules that apply to the sender of a request.
package sender

import (
	"cmp"
	"context"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/community"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// Loader loads a Context, and holds the operator's settings that are part of it.
type Loader struct {
	Store       *store.Store
	TimeControl match.TimeControl
	// PicturesEnabled is false if the operator has disabled pictures.
	PicturesEnabled bool
	// Levels are the CPU levels that can play or advise.
	Levels []cpu.Level
}

// Context is a request with the settings of its sender, its community and the operator.
type Context struct {
	*router.Request
	*Loader
	Profile profile.Profile
	// Rules are zero outside a community.
	Rules community.Rules
}

// Load also sets the language of req. It returns i18n.ErrAnonymousSender unless a human sent req.
func (l *Loader) Load(ctx context.Context, req *router.Request) (c Context, err error) {
	if c = (Context{Request: req, Loader: l}); req.From.Kind != bots.PersonHuman {
		return c, i18n.ErrAnonymousSender
	}
	if c.Profile, err = l.Store.LoadProfile(ctx, req.PlayerID()); err == nil && req.Community.ID != "" {
		c.Rules, err = l.Store.LoadCommunity(ctx, match.CommunityID(req.Community.ID))
	}
	req.SetLanguage(c.Profile.Settings.Language)
	c.Profile.Account = router.ToPerson(req.From)
	return c, err
}

// IsAnonymous reports whether the sender's current persona in the request's chat is Anonymous.
func (c *Context) IsAnonymous() bool {
	return c.Profile.FindCurrentPersona(c.Rules.ID).ID == match.AnonymousPersona
}

// Theme returns the sender's theme, or else the community's.
func (c *Context) Theme() bots.Theme {
	return board.ResolveTheme(c.Profile.Settings.Theme, c.Rules.Theme)
}

// ShowsPictures is false if the operator, the chat or the sender has disabled pictures.
func (c *Context) ShowsPictures() bool {
	return c.PicturesEnabled && !c.NoPictures && !c.Profile.Settings.NoPictures
}

// FillDefaultOptions fills the zero fields of options from the community's defaults, and then the bot's.
// Assistance defaults to the sender's latest choice.
func (c *Context) FillDefaultOptions(options profile.MatchOptions) profile.MatchOptions {
	opponent := profile.Opponent{Kind: profile.OpponentAnyone}
	if c.Address.Chat.Private {
		opponent = profile.Opponent{Kind: profile.OpponentCPU, Level: cpu.DefaultLevel}
	}
	latest := c.Profile.RecentOptions.Latest()
	return profile.MatchOptions{
		Augmentation: cmp.Or(options.Augmentation, latest.Augmentation, match.AugmentationNone),
		Augmentor:    cmp.Or(options.Augmentor.RestrictTo(c.Levels), latest.Augmentor.RestrictTo(c.Levels), match.NewAugmentor(cpu.Perfect)),
		Game:         cmp.Or(options.Game, c.Rules.Game, engine.Games[0].ID), Opponent: cmp.Or(options.Opponent, opponent),
		Side: cmp.Or(options.Side, match.FirstSide), Clock: cmp.Or(options.Clock, c.Rules.Clock),
	}
}

// ResolveBoardLanguage returns the language of a board in the request's chat: the sender's in a DM,
// and otherwise the community's, or else hostLanguage.
func (c *Context) ResolveBoardLanguage(hostLanguage match.Language) match.Language {
	if c.Address.Chat.Private {
		return c.Localizer.Language()
	}
	return i18n.NewLocalizer(c.Rules.Language, match.Language(c.Community.Language), hostLanguage).Language()
}

// SupportsClock reports whether a board with clock stays editable in the request's chat.
func (c *Context) SupportsClock(clock match.Clock, byInvitation bool) bool {
	return !c.Address.Chat.InteractionOnly || c.FitsInteractionTTL(clock, byInvitation)
}

// FitsInteractionTTL reports whether one edit token lasts for two turns without a press and, if
// byInvitation, also for the wait for a guest, who joins without a press.
func (l *Loader) FitsInteractionTTL(clock match.Clock, byInvitation bool) bool {
	setup := match.Setup{TimeControl: l.TimeControl.WithClock(clock), Clock: clock, ByInvitation: byInvitation}
	maxIdle := 2 * setup.TimeControl.TurnTimeout
	if byInvitation {
		maxIdle += setup.ChallengeTimeout()
	}
	return maxIdle < bots.InteractionTTL
}
