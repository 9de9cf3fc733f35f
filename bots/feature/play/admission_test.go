package play

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/ui/i18n"
	"noughts/engine/community"
)

func TestCheckCommunityRules(t *testing.T) {
	lobby, players := []community.NamedID{{ID: "1", Name: "lobby"}}, []community.NamedID{{ID: "7", Name: "Players"}}
	for name, test := range map[string]struct {
		entrant  matches.Entrant
		expected error
	}{
		"no rules":        {},
		"allowed channel": {entrant: matches.Entrant{Rules: community.Rules{Channels: lobby}, Channel: "1"}},
		"other channel":   {matches.Entrant{Rules: community.Rules{Channels: lobby}}, i18n.QuotedInputError{UserError: errChannelNotAllowed, Input: "lobby"}},
		"unnamed channel": {matches.Entrant{Rules: community.Rules{Channels: []community.NamedID{{ID: "1"}}}}, errChannelNotAllowedUnnamed},
		"admins only":     {matches.Entrant{Rules: community.Rules{AdminsOnly: true}}, errAdminsOnly},
		"admin":           {entrant: matches.Entrant{Rules: community.Rules{AdminsOnly: true}, Member: bots.Member{IsAdmin: true}}},
		"allowed role":    {entrant: matches.Entrant{Rules: community.Rules{Roles: players}, Member: bots.Member{RoleIDs: []string{"7"}}}},
		"missing role":    {matches.Entrant{Rules: community.Rules{Roles: players}}, i18n.QuotedInputError{UserError: errRoleNotAllowed, Input: "Players"}},
	} {
		assert.Equal(t, test.expected, checkCommunityRules(t.Context(), matches.Admission{Entrant: test.entrant}), name)
	}
}

func TestParseInvitationCodeAcceptsTypedAndPastedForms(t *testing.T) {
	for _, words := range [][]string{{"ABOI2345"}, {"aboi", "2345"}, {"a801-2345"}, {"/join", "ABOI2345"}, {"https://t.me/bot?start=ABOI2345"}} {
		code, valid := parseInvitationCode(words)
		assert.True(t, valid, words)
		assert.Equal(t, "ABOI2345", code, words)
	}
	_, valid := parseInvitationCode([]string{"play"})
	assert.False(t, valid)
}
