package pages

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
)

func newRequest(event bots.Event) *Request {
	r := &Request{Request: &router.Request{Event: event}, table: &Table{pendingRedraws: map[messageKey]*PendingRedraw{}}}
	r.Rules.ID = "test:club"
	return r
}

func TestAuthorize(t *testing.T) {
	postEphemeral := func(context.Context, bots.Screen) (bots.MessageID, error) { return "", nil }
	for name, test := range map[string]struct {
		event    bots.Event
		access   Access
		expected error
	}{
		"public page in a group":  {access: AccessPublic},
		"private page in a group": {access: AccessPrivate, expected: i18n.ErrPrivateViewUnsupported},
		"private page in a DM":    {access: AccessPrivate, event: bots.Event{Address: bots.Address{Chat: bots.Chat{Private: true}}}},
		"private page, ephemeral": {access: AccessPrivate, event: bots.Event{Responder: bots.Responder{PostEphemeral: postEphemeral}}},
		"admin page for a member": {access: AccessAdmin, expected: i18n.ErrNotAdmin},
		"admin page for an admin": {access: AccessAdmin, event: bots.Event{Community: bots.Community{SenderMembership: bots.Lazy[bots.Member]{Value: bots.Member{IsAdmin: true}}}}},
	} {
		r := newRequest(test.event)
		allowed, err := r.Authorize(test.access)
		assert.Equal(t, test.expected, err, name)
		assert.Equal(t, test.expected == nil, allowed, name)
		assert.False(t, allowed && test.access == AccessPrivate && r.IsPublic(), name)
	}
}

func TestAuthorizeContinuesAfterMemberLookup(t *testing.T) {
	r := newRequest(bots.Event{})
	r.Community.SenderMembership.Fetch = func(context.Context) (bots.Member, error) { return bots.Member{}, nil }
	allowed, err := r.Authorize(AccessAdmin)
	require.NoError(t, err)
	assert.False(t, allowed)
	assert.NotNil(t, r.Continuation)

	r.Community.SenderMembership = bots.Lazy[bots.Member]{Value: bots.Member{IsAdmin: true}}
	allowed, _ = r.Authorize(AccessAdmin)
	assert.True(t, allowed)
	assert.NotNil(t, r.Continuation, "Authorize must keep a continuation that the handler has set")
}

func TestOwnsMessageChecksLastButtonInSharedChat(t *testing.T) {
	home := callback.Route{Page: callback.PageHome}
	for lastButton, expected := range map[bots.ButtonData]bool{
		home.Encode(callback.ComputeShortHash("test:ann")):                         true,
		home.Encode(callback.ComputeShortHash("test:bob")):                         false,
		callback.Action{Kind: callback.ActionAskReset, Owner: "test:ann"}.Encode(): true,
		callback.Action{Kind: callback.ActionResign, MatchID: 1}.Encode():          false,
		"": false,
	} {
		req := &router.Request{From: bots.Person{ID: "test:ann"}, Action: bots.Press{LastButton: lastButton}}
		assert.Equal(t, expected, OwnsMessage(req), lastButton)
	}
}

func TestNewerRedrawCancelsPendingOne(t *testing.T) {
	r := newRequest(bots.Event{})
	var pending []*PendingRedraw
	r.RegisterPendingRedraw(func(p *PendingRedraw) { pending = append(pending, p) })
	r.onShown(bots.Address{Message: "1"})
	r.onShown(bots.Address{Message: "1"})
	assert.False(t, pending[0].IsCurrent())
	pending[0].Release()
	assert.True(t, pending[1].IsCurrent())
	pending[1].Release()
	assert.Empty(t, r.table.pendingRedraws)
}
