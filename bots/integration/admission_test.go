package integration_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
)

// registerUsers plays a game as each of users, so that the store has their accounts.
func (h *harness) registerUsers(users ...bottest.User) {
	for _, user := range users {
		h.press(user, h.sendCommand(user, user.DM(), bottest.Command{Name: "play"}), "Resign", "Resign")
	}
}

func (h *harness) saveSettings(user bottest.User, settings profile.Settings) {
	_, err := h.store().UpdateProfile(h.Context(), h.lookUpAccount(user), func(p *profile.Profile) error {
		p.Settings = settings
		return nil
	})
	require.NoError(h, err)
}

// saveCommunityRules replaces the rules of the community in which Ann has an open challenge.
func (h *harness) saveCommunityRules(rules community.Rules) {
	h.Helper()
	live, err := h.store().ListLiveByPlayer(h.Context(), h.lookUpAccount(ann).ID)
	require.NoError(h, err)
	m := live[0].Match
	_, err = h.store().UpdateCommunity(h.Context(), m.Player(m.Host).CommunityID, func(r *community.Rules) error {
		rules.ID = r.ID
		*r = rules
		return nil
	})
	require.NoError(h, err)
}

var openChallengeCommand = bottest.Command{Name: "play"}

func TestChallengerSettingAndBlocksRejectChallenges(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.registerUsers(ann, bob, eve)
		h.press(bob, h.startGame(group), "Resign", "Resign")
		challenge := bottest.Command{Name: "play", Target: &bob}

		h.saveSettings(bob, profile.Settings{ChallengePolicy: profile.AllowPastOpponents})
		assert.Contains(h, h.sendCommandAndReadText(eve, group, challenge), "isn't taking challenges")
		assert.Contains(h, h.sendCommand(ann, group, challenge).Text, "Ann challenges")
		h.saveSettings(bob, profile.Settings{ChallengePolicy: profile.AllowNobody})
		assert.Contains(h, h.sendCommandAndReadText(ann, group, challenge), "isn't taking challenges")

		h.saveSettings(bob, profile.Settings{BlockedAccounts: []match.Person{h.lookUpAccount(ann)}})
		assert.Contains(h, h.sendCommandAndReadText(ann, group, challenge), "isn't taking challenges")
		assert.Contains(h, h.sendCommandAndReadText(bob, group, bottest.Command{Name: "play", Target: &ann}), "You have blocked")
		assert.Contains(h, h.press(ann, h.sendCommand(bob, group, openChallengeCommand), "Join"), "This challenge is over")
		assert.Contains(h, h.press(bob, h.sendCommand(ann, group, openChallengeCommand), "Join"), "You have blocked")
		assert.Contains(h, h.sendCommandAndReadText(ann, ann.DM(), newJoinCommand(h.readInvitationCode(h.sendCommand(bob, bob.DM(), bottest.Command{Name: "invite"})))), "has expired")
	})
}

func TestQuickMovesAndNoPicturesApplyPerUser(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.registerUsers(ann)
		h.saveSettings(ann, profile.Settings{AutoAccept: true, NoPictures: true})
		m := h.startGame(group)
		assert.Empty(h, m.PictureHash)
		h.press(ann, m, "b2")
		h.press(bob, m, "a1")
		assert.Equal(h, "?../.X./...", h.reloadMessage(m).FormatGrid())

		m = h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "morris", Level: "easy"})
		_, hasAccept := m.FindButton("Accept")
		assert.False(h, hasAccept)
		h.press(ann, m, "a1")
		assert.Equal(h, "X", h.reloadMessage(m).FormatGrid()[:1])
	})
}

func TestCooldownRejectsNewGamesButAllowsJoin(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.registerUsers(ann)
		first := h.sendCommand(ann, group, openChallengeCommand)
		h.saveCommunityRules(community.Rules{Cooldown: time.Minute, Game: "misere", Clock: match.FiveMinutes})
		assert.Regexp(h, "(?s)Misère.*5 minutes a move", h.sendCommand(bob, group, openChallengeCommand).Text)
		assert.Contains(h, h.sendCommandAndReadText(bob, group, openChallengeCommand), "Wait 55s")
		h.press(bob, first, "Join")
		assert.Contains(h, h.reloadMessage(first).Text, "Ann's turn")
		assert.Contains(h, h.sendCommand(bob, bob.DM(), openChallengeCommand).Text, "Tic-tac-toe")
		h.sleep(time.Minute)
		assert.Contains(h, h.sendCommand(bob, group, bottest.Command{Name: "play", Game: "wild"}).Text, "Wild")
	})
}

func TestCommunityRestrictionsExplainRejection(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		h.registerUsers(ann)
		m := h.sendCommand(ann, group, openChallengeCommand)
		h.saveCommunityRules(community.Rules{Channels: []community.NamedID{{ID: "9", Name: "#games"}}})
		assert.Contains(h, h.sendCommandAndReadText(bob, group, openChallengeCommand), "only in #games")
		assert.Contains(h, h.press(bob, m, "Join"), "only in #games")

		h.saveCommunityRules(community.Rules{AdminsOnly: true})
		assert.Contains(h, h.sendCommandAndReadText(bob, group, openChallengeCommand), "Only admins may play")
		h.fakePlatform.SetMembership(bob, group, bottest.Membership{IsAdmin: true})
		assert.Contains(h, h.sendCommand(bob, group, openChallengeCommand).Text, "Bob is looking")
		h.fakePlatform.SetMembership(bob, group, bottest.Membership{})
		assert.Contains(h, h.press(bob, m, "Join"), "Only admins may play")

		if h.discord != nil {
			role := bottest.Role{ID: 77, Name: "Gamers"}
			h.saveCommunityRules(community.Rules{Roles: []community.NamedID{{ID: fmt.Sprint(role.ID), Name: role.Name}}})
			assert.Contains(h, h.press(bob, m, "Join"), "only for Gamers")
			h.fakePlatform.SetMembership(bob, group, bottest.Membership{Roles: []bottest.Role{role}})
			h.press(bob, m, "Join")
			assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		}
	})
}

func TestPictureSettingAppliesToLiveGames(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "four"})
		settings, _ := h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Pictures: on")
		h.press(ann, m, "Restart")
		assert.Contains(h, h.reloadMessage(m).Text, "# a b c", "the board is drawn in text")
		h.pressMenu(ann, settings, "Pictures: off")
		h.sleep(15 * time.Second)
		assert.NotContains(h, h.reloadMessage(m).Text, "# a b c")
		assert.NotEmpty(h, h.reloadMessage(m).PictureHash)
	})
}
