package profile_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/engine/profile"
)

var (
	ann  = match.Person{ID: "web:ann", Name: "Ann", Handle: "ann"}
	club = profile.Universe{ID: "web:club", Name: "Club"}
)

func TestPersonaNameIsUniquePerUniverse(t *testing.T) {
	p := profile.Profile{Account: ann}
	require.NoError(t, p.AddPersona("Straße Fox", club))
	for _, equivalentName := range []string{"straße fox", "STRASSEFOX", "Straße\u200b Fox", "Ｓtraße Fox"} {
		require.ErrorIs(t, p.AddPersona(equivalentName, profile.Universe{ID: club.ID, Name: "Renamed"}), profile.ErrNameTaken, equivalentName)
	}
	require.ErrorIs(t, p.AddPersona("ANN", profile.Universe{}), profile.ErrNameTaken)
	require.NoError(t, p.AddPersona("Straße Fox", profile.Universe{}))
	require.NoError(t, p.AddPersona("Ann", club))
}

func TestBuildPersonUsesLatestPersonaUsableInCommunity(t *testing.T) {
	p := profile.Profile{Account: ann}
	require.NoError(t, p.AddPersona("Owl", profile.Universe{}))
	require.NoError(t, p.AddPersona("Fox", club))
	for communityID, name := range map[match.CommunityID]string{club.ID: "Fox", "": "Fox", "web:pub": "Owl"} {
		assert.Equal(t, name, p.BuildPerson(communityID).Name, communityID)
	}
	assert.Len(t, p.ListUsablePersonas("web:pub"), 3, "Owl, the default and Anonymous")
	require.NoError(t, p.SelectPersona(0))
	assert.Equal(t, "Ann", p.BuildPerson(club.ID).Name)
	require.ErrorIs(t, p.SelectPersona(3), profile.ErrNoSuchPersona)
}

func TestRemovePersonaFreesQuotaWithoutReusingID(t *testing.T) {
	p := profile.Profile{Account: ann}
	require.NoError(t, p.SelectPersona(match.AnonymousPersona))
	for i := range profile.MaxPersonas {
		require.NoError(t, p.AddPersona(fmt.Sprint(i), club))
	}
	require.ErrorIs(t, p.AddPersona("one more", club), profile.ErrTooManyPersonas)
	p.RemovePersona(profile.MaxPersonas)
	require.NoError(t, p.AddPersona("one more", club))
	assert.Equal(t, match.PersonaID(profile.MaxPersonas+1), p.FindCurrentPersona(club.ID).ID)
}

func TestBlockEnforcesLimitsAndRemovesRecentOpponent(t *testing.T) {
	bob := match.Person{ID: "web:bob", Name: "Bob", Handle: "bob"}
	p := profile.Profile{Account: ann}
	p.RecentOptions = p.RecentOptions.WithOptions(profile.MatchOptions{Opponent: profile.Opponent{Kind: profile.OpponentAnyone}}).
		WithOptions(profile.MatchOptions{Opponent: profile.Opponent{Kind: profile.OpponentNamedUser, Person: match.Person{Handle: "BOB"}}})
	require.ErrorIs(t, p.Block(match.Person{Handle: "Ann"}), profile.ErrSelfBlock)
	require.NoError(t, p.Block(bob))
	assert.Equal(t, []profile.Opponent{{Kind: profile.OpponentAnyone}}, p.RecentOptions.Opponents)

	for i := range profile.MaxBlockedAccounts - 1 {
		require.NoError(t, p.Block(match.Person{ID: match.PlayerID(fmt.Sprint("web:", i))}))
	}
	require.NoError(t, p.Block(bob), "blocking an account again must be a no-op")
	require.ErrorIs(t, p.Block(match.Person{ID: "web:eve"}), profile.ErrTooManyBlocked)
}
