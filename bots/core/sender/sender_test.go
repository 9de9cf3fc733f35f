package sender_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/engine/community"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
)

func newContext(chat bots.Chat) *sender.Context {
	loader := &sender.Loader{TimeControl: match.TimeControl{TurnTimeout: time.Minute}, Levels: cpu.Levels}
	return &sender.Context{Request: &router.Request{Address: bots.Address{Chat: chat}}, Loader: loader}
}

func TestFillDefaultOptionsPrefersRequestThenCommunity(t *testing.T) {
	user := newContext(bots.Chat{})
	user.Rules = community.Rules{Game: "four", Clock: match.OneDay}
	assert.Equal(t, profile.MatchOptions{
		Game: "gomoku", Clock: match.OneDay, Side: match.FirstSide, Opponent: profile.Opponent{Kind: profile.OpponentAnyone},
		Augmentation: match.AugmentationNone, Augmentor: match.NewAugmentor(cpu.Perfect),
	}, user.FillDefaultOptions(profile.MatchOptions{Game: "gomoku", Augmentor: match.NewAugmentor(match.LevelLLM)}))
	assert.Equal(t, profile.OpponentCPU, newContext(bots.Chat{Private: true}).FillDefaultOptions(profile.MatchOptions{}).Opponent.Kind)
}

func TestInteractionOnlyChatLimitsClocks(t *testing.T) {
	user := newContext(bots.Chat{InteractionOnly: true})
	assert.True(t, user.SupportsClock(match.FiveMinutes, false))
	assert.False(t, user.SupportsClock(match.FiveMinutes, true))
	assert.False(t, user.SupportsClock(match.OneDay, false))
	assert.True(t, newContext(bots.Chat{}).SupportsClock(match.OneDay, true))
}

func TestBoardLanguagePrefersRulesThenCommunityThenHost(t *testing.T) {
	user := newContext(bots.Chat{})
	assert.EqualValues(t, "fr", user.ResolveBoardLanguage("fr"))
	user.Community.Language = "es-419"
	assert.EqualValues(t, "es", user.ResolveBoardLanguage("fr"))
	user.Rules.Language = "de"
	assert.EqualValues(t, "de", user.ResolveBoardLanguage("fr"))
	user.Address.Chat.Private = true
	assert.EqualValues(t, "en", user.ResolveBoardLanguage("fr"))
}
