package play

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// At most maxMentionsPerPeriod challenges per mentionPeriod mention a person. The rest only name them.
const (
	maxMentionsPerPeriod = 3
	mentionPeriod        = 10 * time.Minute
)

// StartMatch responds to the request of user with a new match. Zero fields of requested take their defaults.
func (f *Feature) StartMatch(ctx context.Context, user *sender.Context, requested profile.MatchOptions) (worker.Continuation, error) {
	entrant, fetch := newEntrant(user)
	if fetch != nil {
		return fetch, nil
	}
	if requested.Augmentor != "" && requested.Augmentation == "" && user.FillDefaultOptions(requested).Augmentation == match.AugmentationNone {
		// Naming an augmentor implies asking for its help.
		requested.Augmentation = match.AugmentationReviewing
	}
	var err error
	// A seat that is reserved for an account stays with it if the handle passes to another.
	if requested.Opponent.Person, err = user.ResolveHandle(ctx, requested.Opponent.Person); err != nil {
		return nil, err
	}
	if err := user.CheckCanChallenge(ctx, requested.Opponent.Person); err != nil {
		return nil, err
	}
	options, err := resolveOptions(user, requested)
	if err != nil {
		return nil, err
	}
	m, err := f.newMatch(user, options)
	if err != nil {
		return nil, err
	}
	if _, isCommand := user.Action.(bots.Command); isCommand && user.IsAnonymous() && !user.Address.Chat.Private && !user.Runtime.Limits().HasPrivateCommands {
		return nil, f.rejectAnonymousCommand(ctx, user, requested)
	}
	message := matches.NewMessage(user.Request)
	message.Theme, message.Language = user.Rules.Theme, user.ResolveBoardLanguage(message.Language)
	// After an error the response must still go to the pressed message, so this is a copy.
	postRequest := *user.Request
	postRequest.TargetNewMessage()
	_, err = f.Matches.Create(ctx, matches.Spec{
		Match: m, IdempotencyKey: string(user.Platform) + ":" + string(user.ID.WithoutRevision()), Message: message, Entrants: []matches.Entrant{entrant},
		AfterAdmission: func(u *matches.Update) error {
			u.PrimaryMessage().RespondTo(&postRequest)
			if err := f.limitMentions(ctx, u); err != nil {
				return err
			}
			return f.saveRecentOptions(ctx, user, requested)
		},
	})
	if errors.Is(err, store.ErrDuplicate) {
		return nil, nil
	} else if err == nil {
		postRequest.Acknowledge(bots.Note{})
	}
	return nil, err
}

// resolveOptions applies the defaults, and rejects what the operator or the chat cannot provide.
func resolveOptions(user *sender.Context, requested profile.MatchOptions) (profile.MatchOptions, error) {
	options := user.FillDefaultOptions(requested)
	switch {
	case requested.Opponent.Level == match.LevelLLM && !slices.Contains(user.Levels, match.LevelLLM),
		requested.Augmentor != "" && requested.Augmentor.RestrictTo(user.Levels) == "":
		return options, errLLMNotConfigured
	case user.SupportsClock(options.Clock, options.Opponent.Kind == profile.OpponentInvitee):
	case requested.Clock != "":
		return options, errClockTooSlow
	default:
		options.Clock = match.OneMinute
	}
	return options, nil
}

func (f *Feature) newMatch(user *sender.Context, options profile.MatchOptions) (match.Match, error) {
	host, opponent, now := newSeatedPerson(user, user.Profile.FindCurrentPersona(user.Rules.ID), options), options.Opponent, time.Now()
	setup := match.Setup{
		Game: options.Game, TimeControl: user.TimeControl.WithClock(options.Clock), Clock: options.Clock, Side: options.Side,
		ByInvitation: opponent.Kind == profile.OpponentInvitee,
	}
	switch {
	case opponent.Kind == profile.OpponentCPU:
		return match.NewAgainstCPU(setup, host, opponent.Level, now, f.RNG), nil
	case opponent.Kind == profile.OpponentOneDevice && options.Augmentation != match.AugmentationNone:
		return match.Match{}, errAssistanceOnOneDevice
	case opponent.Kind == profile.OpponentOneDevice:
		return match.NewOnOneDevice(setup, host, now, f.RNG)
	case opponent.Person.Is(user.Profile.Account):
		// NewChallenge cannot tell, because a persona has no handle.
		return match.Match{}, match.ErrSelfChallenge
	case user.Address.Chat.Private && !setup.ByInvitation:
		return match.Match{}, i18n.ErrChallengeInDM
	}
	return match.NewChallenge(setup, host, opponent.Person, now, f.RNG)
}

// newSeatedPerson returns user under persona, with the assistance that options select.
func newSeatedPerson(user *sender.Context, persona profile.Persona, options profile.MatchOptions) match.Person {
	person := user.Profile.BuildPersonAs(persona, user.Rules.ID)
	person.Assistance = user.Profile.ResolveAssistance(user.FillDefaultOptions(options))
	return person
}

func (f *Feature) limitMentions(ctx context.Context, u *matches.Update) error {
	seat := u.Match.InvitedSeat()
	if seat == engine.NoSeat {
		return nil
	}
	allowed, err := f.Store.TryConsumeMention(ctx, store.NewMentionKey(u.Primary.Platform, u.Match.Player(seat).Person), u.Now, maxMentionsPerPeriod, mentionPeriod)
	u.Primary.SuppressMention = !allowed
	return err
}

// saveRecentOptions stores requested for the home menu, if it changes anything.
func (f *Feature) saveRecentOptions(ctx context.Context, user *sender.Context, requested profile.MatchOptions) error {
	loaded := user.Profile
	if requested.Opponent.Kind == profile.OpponentNamedUser {
		requested.Opponent.CommunityID = user.Rules.ID
	}
	if reflect.DeepEqual(loaded.RecentOptions.WithOptions(requested), loaded.RecentOptions) {
		return nil
	}
	_, err := f.Store.UpdateProfile(ctx, loaded.Account, func(p *profile.Profile) error {
		p.RecentOptions = p.RecentOptions.WithOptions(requested)
		return nil
	})
	return err
}
