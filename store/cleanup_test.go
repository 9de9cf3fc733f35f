package store_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

func deleteResultlessMatches(t *testing.T, s *store.Store, beforeID match.ID) {
	t.Helper()
	for afterID, lastID := match.ID(-1), match.ID(0); lastID != afterID; {
		afterID = lastID
		lastID = must(s.DeleteResultlessMatches(t.Context(), afterID, beforeID))
	}
}

// createEndedChallenge saves a challenge from ann to invitee, and then the result of end.
func createEndedChallenge(t *testing.T, s *store.Store, invitee match.Person, end func(*store.StoredMatch)) *store.StoredMatch {
	t.Helper()
	stored := newStoredMatch(must(match.NewChallenge(classicSetup, ann, invitee, startTime, newRNG())))
	stored.InvitationCode = fmt.Sprint(stored.ID)
	end(createMatch(t, s, stored))
	require.NoError(t, s.Save(t.Context(), stored, nil))
	return stored
}

func withdrawChallenge(stored *store.StoredMatch) {
	stored.Match = must(stored.Match.Withdraw(ann, startTime))
}

func TestDeleteResultlessMatchesLeavesAllOtherRows(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s := openTestStore(t, url)
		createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
		createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob)))
		createEndedChallenge(t, s, bob, func(stored *store.StoredMatch) {
			withdrawChallenge(stored)
			stored.Primary.Stale, stored.MatchOrMessageDueAt = true, startTime
		})
		damaged := createEndedChallenge(t, s, bob, withdrawChallenge)
		execSQL(t, url, fmt.Sprintf("UPDATE matches SET state = '{' WHERE id = %d", damaged.ID))
		// An erased winner and loser leave a result that is in nobody's history.
		withoutHistory := createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
		execSQL(t, url, fmt.Sprintf("DELETE FROM history WHERE match_id = %d", withoutHistory.ID))
		dumpMatchRows := func() []string {
			return storetest.FindRowsContaining(t, url, fmt.Sprint(damaged.ID)[:9])
		}
		expected := dumpMatchRows()

		var resultless []*store.StoredMatch
		for i := range 8 {
			resultless = append(resultless,
				createEndedChallenge(t, s, match.Person{Handle: fmt.Sprint("stranger", i)}, withdrawChallenge),
				createEndedChallenge(t, s, bob, func(stored *store.StoredMatch) { stored.Match = must(stored.Match.Decline(bob, startTime)) }),
				createEndedChallenge(t, s, match.Person{}, func(stored *store.StoredMatch) { stored.Match = stored.Match.HandleDeadline(stored.Match.Deadline) }),
				createEndedChallenge(t, s, bob, func(stored *store.StoredMatch) {
					stored.Match = must(stored.Match.Join(bob, startTime, newRNG())).Abort()
				}))
		}
		newest := resultless[len(resultless)-1]
		deleteResultlessMatches(t, s, newest.ID)
		_, err := s.Load(t.Context(), newest.ID)
		require.NoError(t, err, "beforeID is exclusive")

		deleteResultlessMatches(t, s, math.MaxInt64)
		assert.ElementsMatch(t, expected, dumpMatchRows())
		assert.ErrorIs(t, s.Save(t.Context(), newest, nil), store.ErrConflict, "a copy that was loaded earlier cannot be saved")
	})
}

func TestDeleteExpiredRowsKeepsCurrentOnes(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, cutoff := openTestStore(t, url), time.Now().Add(time.Hour)
		var pings, cooldowns []string
		for i := range 450 {
			pings, cooldowns = append(pings, fmt.Sprintf("('expired%d', 1, 1)", i)), append(cooldowns, fmt.Sprintf("('telegram:%d', 'expired', 1)", i))
		}
		execSQL(t, url, "INSERT INTO pings VALUES "+strings.Join(pings, ","), "INSERT INTO cooldowns VALUES "+strings.Join(cooldowns, ","))
		require.True(t, must(s.TryConsumeMention(t.Context(), "current", cutoff, 1, time.Hour)))
		require.Zero(t, must(s.TryStartCooldown(t.Context(), "current", bob.ID, cutoff, time.Hour)))
		newPersona := func(id match.PersonaID, name string) match.Person {
			return match.Person{ID: ann.ID, Persona: id, Name: name}
		}
		unplayed, played := newPersona(1, "expired"), newPersona(2, "Has played")
		createResignedMatch(t, s, newStartedMatch(t, played, bob), bob)
		createMatch(t, s, newStoredMatch(newStartedMatch(t, newPersona(3, "Not deleted"), bob)))
		require.NoError(t, s.DeletePersona(t.Context(), played))
		expected := storetest.DumpRows(t, url)
		require.NoError(t, s.DeletePersona(t.Context(), unplayed))

		require.NoError(t, s.DeleteExpiredRows(t.Context(), cutoff))
		assert.Empty(t, storetest.FindRowsContaining(t, url, "expired"))
		assert.Len(t, storetest.DumpRows(t, url), len(expected)-len(pings)-len(cooldowns))
	})
}

func TestEraseUnusedPageAccountsKeepsThoseInUse(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, cutoff := openTestStore(t, url), time.Now().Add(time.Hour)
		bindName := func(account match.PlayerID, seenAt time.Time) {
			require.NoError(t, s.SaveNameBinding(t.Context(), store.NameBinding{Account: account, NameKey: string(account), SeenAt: seenAt}))
		}
		for _, account := range []match.PlayerID{"web:unused with profile", "web:unused format 3", "web:recent", "web:format 3 player", "telegram:7"} {
			must(s.UpdateProfile(t.Context(), match.Person{ID: account, Name: "Name"}, func(p *profile.Profile) error { return p.Block(bob) }))
		}
		for _, account := range []match.PlayerID{"web:unused", "web:unused with profile", "web:admin", "web:anonymous player"} {
			bindName(account, time.Now())
		}
		bindName("web:recent", cutoff)
		require.NoError(t, s.SetPageAdmin(t.Context(), "web:admin"))
		anonymous := match.Person{ID: "web:anonymous player", Persona: match.AnonymousPersona}
		createMatch(t, s, newStoredMatch(newStartedMatch(t, anonymous, match.Person{ID: "web:format 3 player", Name: "Name"})))

		var erased []match.PlayerID
		require.NoError(t, s.EraseUnusedPageAccounts(t.Context(), cutoff, func(account match.PlayerID) { erased = append(erased, account) }))
		assert.ElementsMatch(t, []match.PlayerID{"web:unused", "web:unused with profile", "web:unused format 3"}, erased)
		assert.Empty(t, storetest.FindRowsContaining(t, url, "web:unused"))
	})
}
