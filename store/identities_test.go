package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

var robert = match.Person{ID: bob.ID, Name: "Robert", Handle: "robert"}

func saveIdentity(t *testing.T, s *store.Store, account match.Person) (hasJobs bool) {
	t.Helper()
	return must(s.SaveIdentity(t.Context(), store.Identity{Account: account}, time.Time{}))
}

func TestResultDoesNotRestoreOldName(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		m := newSeatedMatch(engine.Classic, withCommunity(bob, "x", bob.Name), cat)
		stored := createMatch(t, s, newStoredMatch(m))
		assert.True(t, saveIdentity(t, s, robert))
		stored.Match = playMoves(m, classicWinMoves)
		require.NoError(t, s.Save(t.Context(), stored, nil))
		finishMatch(t, s, m, classicWinMoves)

		assert.Equal(t, robert, must(s.LoadAccount(t.Context(), bob.ID)))
		for _, community := range []match.CommunityID{"", "x"} {
			assert.Equal(t, robert.Name, must(s.LoadLeaderboard(t.Context(), community, engine.Classic.ID, bob, 1)).OwnStanding.Name)
		}
		assert.False(t, saveIdentity(t, s, robert))
	})
}

func TestHandleBelongsToOneAccount(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		recordWin(t, s, bob, cat)
		catWithHandle := match.Person{ID: cat.ID, Name: cat.Name, Handle: bob.Handle}
		saveIdentity(t, s, catWithHandle)
		assert.Equal(t, catWithHandle, must(s.FindPersonByHandle(t.Context(), "telegram", "BOB")))
		saveIdentity(t, s, cat)
		_, err := s.FindPersonByHandle(t.Context(), "telegram", bob.Handle)
		require.ErrorIs(t, err, store.ErrNotFound)
	})
}

func TestOlderObservationDoesNotReplaceNewerNames(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		recordWin(t, s, bob, cat)
		saveIdentity(t, s, robert)
		identities := []store.Identity{{Account: bob}, {Account: cat}, {Account: ann}}
		assert.Equal(t, []store.Identity{{Account: bob}, {Account: ann}}, must(s.FilterUnsavedIdentities(t.Context(), identities)))
		must(s.SaveIdentity(t.Context(), identities[0], time.Now().Add(-time.Minute)))
		assert.Equal(t, robert, must(s.LoadAccount(t.Context(), bob.ID)))
		must(s.SaveIdentity(t.Context(), identities[0], time.Now().Add(time.Minute)))
		assert.Equal(t, bob, must(s.LoadAccount(t.Context(), bob.ID)))
	})
}

func TestMentionCountFollowsAccount(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		tryMention := func(person match.Person) bool {
			return must(s.TryConsumeMention(t.Context(), store.NewMentionKey("telegram", person), startTime, 1, time.Hour))
		}
		recordWin(t, s, bob, cat)
		require.True(t, tryMention(bob))
		saveIdentity(t, s, robert)
		assert.False(t, tryMention(robert))
		assert.True(t, tryMention(match.Person{ID: cat.ID, Handle: bob.Handle}))
	})
}

func TestRenameInProfilesBindsHandleAndCreatesNoProfile(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		updateProfile(t, s, ann, func(p *profile.Profile) {
			p.Settings.BlockedAccounts = []match.Person{{Name: "@Bob", Handle: "Bob"}, cat}
		})
		require.NoError(t, s.RenameInProfiles(t.Context(), match.Rename{Account: robert, Handle: bob.Handle}))
		assert.Equal(t, []match.Person{robert, cat}, must(s.LoadProfile(t.Context(), ann.ID)).Settings.BlockedAccounts)
		assert.Equal(t, profile.Profile{Account: match.Person{ID: bob.ID}}, must(s.LoadProfile(t.Context(), bob.ID)))
	})
}
