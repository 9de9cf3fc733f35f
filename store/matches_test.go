package store_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

func TestLoadReturnsEverySavedField(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, other := openTestStore(t, url), openTestStore(t, url)
		m, err := newStartedMatch(t, ann, bob).PickCell(ann, 0, 0)
		require.NoError(t, err)
		stored := newStoredMatch(m)
		stored.Primary = delivery.Message{
			Platform: "discord", Chat: "18446744073709551615", Topic: "7", ID: "8", EditToken: "pass", Private: true, TextOnly: true, Closed: true,
			Revision: 3, Stale: true, TurnUndelivered: true, FailureCount: 2, LeaseOwner: "one", LeaseExpiry: startTime.Local(), InFlightRevision: 2,
		}
		stored.RecentEventHashes, stored.MatchDueAt, stored.MatchOrMessageDueAt = []uint32{1, 1 << 31}, startTime.Local(), startTime.Add(time.Second).Local()
		createMatch(t, s, stored)
		for _, reader := range []*store.Store{s, other, s, other} {
			loaded, err := reader.Load(t.Context(), stored.ID)
			require.NoError(t, err)
			assert.Equal(t, *stored, loaded)
			require.NoError(t, s.Save(t.Context(), stored, nil))
		}
		_, err = s.Load(t.Context(), 5)
		require.ErrorIs(t, err, store.ErrNotFound)
	})
}

func TestLoadIgnoresUnsavedMutations(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, other := openTestStore(t, url), openTestStore(t, url)
		newEphemerals := func() map[match.PlayerID]delivery.EphemeralMessage {
			return map[match.PlayerID]delivery.EphemeralMessage{ann.ID: {ID: "1"}}
		}
		stored := newStoredMatch(newStartedMatch(t, ann, bob))
		stored.RecentEventHashes, stored.Primary.Ephemerals = []uint32{1}, newEphemerals()
		stored.DirectMessages = []delivery.Message{{Chat: "2", Ephemerals: newEphemerals()}, {Chat: "3", Closed: true}}
		createMatch(t, s, stored)
		assertLoadsAgree := func(description string) store.StoredMatch {
			loaded := must(s.Load(t.Context(), stored.ID))
			assert.Equal(t, must(other.Load(t.Context(), stored.ID)), loaded, description)
			if cached, found := s.LoadCached(stored.ID); found {
				assert.Equal(t, loaded, cached, description)
				return cached
			}
			return loaded
		}
		for _, unsaved := range []store.StoredMatch{*stored, assertLoadsAgree("as created")} {
			unsaved.RecentEventHashes[0], unsaved.DirectMessages[0].Chat = 2, "4"
			clear(unsaved.Primary.Ephemerals)
			clear(unsaved.DirectMessages[0].Ephemerals)
			assertLoadsAgree("after changes that were not saved")
		}

		loser, winner := assertLoadsAgree("before a race"), assertLoadsAgree("before a race")
		loser.ReminderCount, winner.ReminderCount, winner.Primary.Chat = 1, 2, "5"
		require.NoError(t, other.Save(t.Context(), &winner, nil))
		assert.Equal(t, 2, must(s.Load(t.Context(), stored.ID)).ReminderCount)
		require.ErrorIs(t, s.Save(t.Context(), &loser, nil), store.ErrConflict)
		assert.Equal(t, 2, assertLoadsAgree("after a save that failed").ReminderCount)
		assert.Equal(t, []match.ID{stored.ID}, must(s.ListLiveIDsByChat(t.Context(), "telegram", "5")))
	})
}

func TestCachedMatchIsCheckedAgainstRowVersion(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	s, other, stored := openTestStore(t, url), openTestStore(t, url), newStoredMatch(newStartedMatch(t, ann, bob))
	stored.Primary.Revision, stored.Primary.LeaseOwner, stored.Primary.FailureCount = 2, "one", 1
	stored.Primary.Stale, stored.Primary.TurnUndelivered, stored.Primary.ButtonsRequestedAt = true, true, startTime
	stored.MatchOrMessageDueAt, stored.MatchDueAt = startTime, startTime.Add(time.Minute)
	createMatch(t, s, stored)
	loadCached := func() *store.StoredMatch {
		cached, found := s.LoadCached(stored.ID)
		require.True(t, found)
		return &cached
	}
	for _, revision := range []delivery.Revision{1, 2} {
		require.NoError(t, markDelivered(t, s, "one", stored.ID, revision))
		assert.Equal(t, must(other.Load(t.Context(), stored.ID)), *loadCached())
		require.NoError(t, s.CheckVersion(t.Context(), loadCached()))
	}

	require.NoError(t, other.Save(t.Context(), new(must(other.Load(t.Context(), stored.ID))), nil))
	stale := loadCached()
	require.ErrorIs(t, s.CheckVersion(t.Context(), stale), store.ErrConflict)
	require.ErrorIs(t, s.Save(t.Context(), stale, nil), store.ErrConflict)
	_, found := s.LoadCached(stored.ID)
	assert.False(t, found)
}

func TestUpdateDeliveriesDoesNotValidateOutdatedCachedMatch(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	s, other, stored := openTestStore(t, url), openTestStore(t, url), newStoredMatch(newStartedMatch(t, ann, bob))
	stored.Primary.Revision = 1
	createMatch(t, s, stored)
	newer := must(other.Load(t.Context(), stored.ID))
	newer.Primary.Revision, newer.Primary.LeaseOwner = 2, "only"
	require.NoError(t, other.Save(t.Context(), &newer, nil))
	require.NoError(t, markDelivered(t, s, "only", stored.ID, 1))
	stale, found := s.LoadCached(stored.ID)
	require.True(t, found)
	require.ErrorIs(t, s.CheckVersion(t.Context(), &stale), store.ErrConflict)
	require.ErrorIs(t, s.Save(t.Context(), &stale, nil), store.ErrConflict)
	stale.Match = playMoves(stale.Match, classicWinMoves)
	require.ErrorIs(t, s.Save(t.Context(), &stale, nil), store.ErrConflict, "a save with a result must also conflict")
}

func TestConcurrentSavesCountResultOnce(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		stored := createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob)))
		stored.Match = stored.Match.HandleDeadline(startTime.Add(time.Hour))
		var saveCount atomic.Int32
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() {
				matchCopy := *stored
				if err := s.Save(t.Context(), &matchCopy, nil); err == nil {
					saveCount.Add(1)
					assert.NoError(t, s.Save(t.Context(), &matchCopy, nil))
				} else {
					assert.ErrorIs(t, err, store.ErrConflict)
				}
			})
		}
		wg.Wait()
		assert.EqualValues(t, 1, saveCount.Load())
		assert.Equal(t, match.Tally{Losses: 1}, loadRecord(t, s, ann).TotalTally())
		assert.Equal(t, match.Tally{Wins: 1}, loadRecord(t, s, bob).TotalTally())
	})
}

func TestCreateRejectsDuplicateOrigin(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		require.NoError(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "event"))
		require.ErrorIs(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "event"), store.ErrDuplicate)
		require.NoError(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "EVENT"))
	})
}

type liveCounts struct{ games, challenges int }

func countLive(t *testing.T, s *store.Store, person match.Person) liveCounts {
	t.Helper()
	games, err := s.CountLiveByPlayer(t.Context(), person.ID, match.PhasePlaying)
	require.NoError(t, err)
	challenges, err := s.CountLiveByPlayer(t.Context(), person.ID, match.PhaseChallenge)
	require.NoError(t, err)
	return liveCounts{games, challenges}
}

func TestLiveCountsFollowMatchPhase(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		countBoth := func() []liveCounts { return []liveCounts{countLive(t, s, ann), countLive(t, s, bob)} }
		for _, invitee := range []match.Person{bob, {Handle: "bob"}, {}} {
			m, err := match.NewChallenge(classicSetup, ann, invitee, startTime, newRNG())
			require.NoError(t, err)
			stored := createMatch(t, s, newStoredMatch(m))
			assert.Equal(t, []liveCounts{{challenges: 1}, {}}, countBoth(), "an invitee must not be counted")

			stored.Match, err = m.Join(bob, startTime, newRNG())
			require.NoError(t, err)
			require.NoError(t, s.Save(t.Context(), stored, nil))
			assert.Equal(t, []liveCounts{{games: 1}, {games: 1}}, countBoth())

			stored.Match = stored.Match.Abort()
			require.NoError(t, s.Save(t.Context(), stored, nil))
			assert.Equal(t, []liveCounts{{}, {}}, countBoth())

			stored = createMatch(t, s, newStoredMatch(m))
			stored.Match = m.HandleDeadline(m.Deadline)
			require.NoError(t, s.Save(t.Context(), stored, nil))
			assert.Equal(t, []liveCounts{{}, {}}, countBoth(), "an expired challenge must not be counted")
		}
	})
}

func TestRematchReplacesPreviousGameInLiveCount(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		m := match.NewAgainstCPU(classicSetup, ann, cpu.Easy, startTime, newRNG())
		stored := createMatch(t, s, newStoredMatch(m))
		stored.Match = m.Abort()
		require.NoError(t, s.Save(t.Context(), stored, newStoredMatch(m)))
		assert.Equal(t, liveCounts{games: 1}, countLive(t, s, ann))
	})
}

func TestInvitationCodeFindsOnlyLiveMatch(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		stored := newStoredMatch(must(match.NewChallenge(classicSetup, ann, match.Person{}, startTime, newRNG())))
		stored.InvitationCode = "ONE"
		require.NoError(t, s.Create(t.Context(), stored, "event"))
		listValidCodes := func() (codes []string) {
			for _, code := range []string{"ONE", "TWO", "", "\x00\xff"} {
				if id, err := s.FindMatchIDByInvitation(t.Context(), code); id == stored.ID {
					codes = append(codes, code)
				} else {
					require.ErrorIs(t, err, store.ErrNotFound)
				}
			}
			return codes
		}
		assert.Equal(t, []string{"ONE"}, listValidCodes())
		for _, code := range []string{"TWO", "", "ONE"} {
			*stored = must(s.Load(t.Context(), stored.ID))
			stored.InvitationCode = code
			require.NoError(t, s.Save(t.Context(), stored, nil))
			if code == "" {
				assert.Empty(t, listValidCodes())
			} else {
				assert.Equal(t, []string{code}, listValidCodes())
			}
		}
		stored.Match = stored.Match.Abort()
		require.NoError(t, s.Save(t.Context(), stored, nil))
		assert.Empty(t, listValidCodes())

		assert.Equal(t, stored.ID, must(s.FindMatchIDByOrigin(t.Context(), "event")))
		_, err := s.FindMatchIDByOrigin(t.Context(), "another")
		require.ErrorIs(t, err, store.ErrNotFound)
	})
}

func TestListLiveByPlayerReturnsNewestFirst(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		assert.False(t, must(s.HavePlayedTogether(t.Context(), ann.ID, bob.ID)))
		game := createMatch(t, s, newStoredMatch(newStartedMatch(t, bob, ann)))
		createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
		challenge := createMatch(t, s, newStoredMatch(must(match.NewChallenge(classicSetup, ann, bob, startTime, newRNG()))))
		assert.Equal(t, []store.StoredMatch{*challenge, *game}, must(s.ListLiveByPlayer(t.Context(), ann.ID)))
		assert.Equal(t, []store.StoredMatch{*game}, must(s.ListLiveByPlayer(t.Context(), bob.ID)))
		assert.True(t, must(s.HavePlayedTogether(t.Context(), ann.ID, bob.ID)))
		assert.True(t, must(s.HavePlayedTogether(t.Context(), bob.ID, ann.ID)))
	})
}

func TestListLiveIDsByPlatformIncludesDirectMessages(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		crossPlatform, singlePlatform := newStoredMatch(newStartedMatch(t, ann, bob)), newStoredMatch(newStartedMatch(t, ann, bob))
		crossPlatform.MatchOrMessageDueAt, singlePlatform.MatchOrMessageDueAt = startTime.Add(time.Hour), startTime.Add(time.Hour)
		createMatch(t, s, singlePlatform)
		createMatch(t, s, crossPlatform).DirectMessages = []delivery.Message{{Platform: "web", Owner: bob.ID}}
		require.NoError(t, s.Save(t.Context(), crossPlatform, nil))
		require.NoError(t, s.UpdateDeliveries(t.Context(), must(s.ListLiveIDsByPlatform(t.Context(), "web")), startTime,
			func(_ match.ID, state delivery.State) delivery.State { return state.MarkLost() }))
		assert.Equal(t, []match.ID{crossPlatform.ID}, must(s.ListDueMatchIDs(t.Context(), "one", []string{"telegram"}, startTime, 10)))
	})
}

func TestMatchIsDueUntilLatestRevisionIsDelivered(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		stored := newStoredMatch(newStartedMatch(t, ann, bob))
		stored.Primary.Revision, stored.Primary.Stale, stored.Primary.LeaseOwner = 2, true, "one"
		stored.MatchOrMessageDueAt, stored.MatchDueAt = startTime, startTime.Add(time.Minute)
		createMatch(t, s, stored)
		listDue := func(platform string, now time.Time) []match.ID {
			ids, err := s.ListDueMatchIDs(t.Context(), "one", []string{platform}, now, 10)
			require.NoError(t, err)
			return ids
		}
		assert.Empty(t, listDue("telegram", startTime.Add(-time.Millisecond)))
		assert.Empty(t, listDue("discord", startTime))
		require.NoError(t, markDelivered(t, s, "one", stored.ID, 1))
		assert.Equal(t, []match.ID{stored.ID}, listDue("telegram", startTime), "delivering an older revision must leave the match due")
		require.NoError(t, markDelivered(t, s, "one", stored.ID, 2))
		assert.Empty(t, listDue("telegram", startTime))
		assert.Len(t, listDue("telegram", stored.MatchDueAt), 1)
		require.ErrorIs(t, s.Save(t.Context(), stored, nil), store.ErrConflict)
		require.NoError(t, markDelivered(t, s, "two", stored.ID, 1))
		assert.Len(t, listDue("telegram", startTime), 1, "a late edit of an older revision must make the match due again")
	})
}
