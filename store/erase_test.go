package store_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/engine/record"
	"noughts/store"
	"noughts/store/storetest"
)

var (
	zoe          = match.Person{ID: "telegram:zid", Name: "Zoe Zed", Handle: "ZoeNow"}
	formerPerson = match.Person{ID: match.ErasedPlayerID}
	// zoeIdentifiers are in lower case.
	zoeIdentifiers = []string{"zid", "zoe", "zdm", "zorro", "zland"}
)

// seedZoeData stores data about zoe in every table and field that can hold any, and returns her games against bob.
func seedZoeData(t *testing.T, s *store.Store) (games []*store.StoredMatch) {
	t.Helper()
	zorro := match.Person{ID: zoe.ID, Persona: 1, Name: "Zorro", Universe: "Zland", CommunityID: "x"}
	createExpiredMatch := func(m match.Match, primary delivery.Message, directMessages ...delivery.Message) {
		stored := newStoredMatch(m)
		stored.Primary, stored.DirectMessages = primary, directMessages
		require.NoError(t, s.Create(t.Context(), stored, fmt.Sprint(m.Player(m.Host).ID, stored.ID)))
		stored.Match = m.HandleDeadline(m.Deadline)
		require.NoError(t, s.Save(t.Context(), stored, nil))
	}
	newChallenge := func(host, invitee match.Person) match.Match {
		return must(match.NewChallenge(classicSetup, host, invitee, startTime, newRNG()))
	}
	group, dm := delivery.Message{Platform: "telegram", Chat: "-5"}, delivery.Message{Platform: "telegram", Chat: "zdm", Private: true}
	zoeWithOldName := match.Person{ID: zoe.ID, Name: "Zoe Young", Handle: "ZoeThen"}
	games = append(games, recordWin(t, s, zoeWithOldName, bob), recordWin(t, s, bob, zorro), recordWin(t, s, withCommunity(zoe, "x", "Zoey"), bob), recordWin(t, s, withPersona(zoe, match.AnonymousPersona, ""), bob))
	for n := range store.AccountBatchSize + 1 {
		recordWin(t, s, zoe, newWebPerson(n))
	}
	createExpiredMatch(match.NewAgainstCPU(classicSetup, zoe, cpu.Easy, startTime, newRNG()), dm)
	createExpiredMatch(match.NewAgainstCPU(classicSetup, zoe, cpu.Easy, startTime, newRNG()), delivery.Message{Platform: "telegram", Chat: "zdm", Closed: true})
	createExpiredMatch(newChallenge(zoe, cat), group)
	createExpiredMatch(newChallenge(cat, zoe), group)
	createExpiredMatch(newChallenge(cat, match.Person{Name: "@zoethen", Handle: "zoethen"}), group)
	createExpiredMatch(newChallenge(cat, match.Person{Handle: "ZOENOW"}), group)
	createExpiredMatch(newChallenge(cat, match.Person{}), group, delivery.Message{Platform: "telegram", Chat: "zdm", Closed: true})
	dm.Owner = zoe.ID
	createExpiredMatch(newChallenge(cat, match.Person{}), group, dm)
	group.Ephemerals = map[match.PlayerID]delivery.EphemeralMessage{zoe.ID: {ID: "zdm1", EditToken: "secret pass"}, cat.ID: {ID: "7"}}
	createExpiredMatch(newSeatedMatch(engine.Phantom, cat, zoe), group, dm)
	createMatch(t, s, newStoredMatch(newChallenge(cat, zoe)))
	trio := must(match.NewChallenge(match.Setup{Game: engine.Trio.ID, TimeControl: timeControl}, cat, match.Person{}, startTime, newRNG()))
	createMatch(t, s, newStoredMatch(must(trio.Join(zoe, startTime, newRNG()))))

	newNamedOpponent := func(p match.Person) profile.Opponent {
		return profile.Opponent{Kind: profile.OpponentNamedUser, Person: p}
	}
	updateProfile(t, s, zoe, func(p *profile.Profile) {
		p.Personas, p.SigningKey = []profile.Persona{{ID: 1, Name: "Zorro"}}, "secret seal"
		p.Settings.BlockedAccounts, p.RecentOptions.Opponents = []match.Person{cat}, []profile.Opponent{newNamedOpponent(bob)}
	})
	updateProfile(t, s, bob, func(p *profile.Profile) {
		p.Settings.BlockedAccounts = []match.Person{zoe, cat}
		p.RecentOptions.Opponents = []profile.Opponent{newNamedOpponent(zoe), newNamedOpponent(cat), newNamedOpponent(match.Person{Handle: "zoenow"})}
	})
	tryConsumeMention(t, s, "telegram@zoenow", startTime, 1)
	tryConsumeMention(t, s, "telegram@telegram:zid", startTime, 1)
	must(s.TryStartCooldown(t.Context(), "x", zoe.ID, startTime, time.Minute))
	require.NoError(t, s.SaveNameBinding(t.Context(), store.NameBinding{Account: zoe.ID, NameKey: "zoenow", Handle: "zoenow", SeenAt: startTime}))
	require.NoError(t, s.SetPageAdmin(t.Context(), zoe.ID))
	return games
}

func TestEraseDeletesAllDataExceptBlockedID(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s := openTestStore(t, url)
		games := seedZoeData(t, s)
		before := loadStats(t, s, bob)
		require.NoError(t, s.Erase(t.Context(), zoe.ID))
		require.ErrorIs(t, s.Save(t.Context(), games[0], nil), store.ErrConflict)

		bobProfile := must(s.LoadProfile(t.Context(), bob.ID))
		assert.Equal(t, []match.Person{cat, {ID: zoe.ID}}, bobProfile.Settings.BlockedAccounts)
		assert.Equal(t, []profile.Opponent{{Kind: profile.OpponentNamedUser, Person: cat}}, bobProfile.RecentOptions.Opponents)
		updateProfile(t, s, bob, func(p *profile.Profile) { p.Settings.BlockedAccounts = nil })
		assert.Empty(t, storetest.FindRowsContaining(t, url, zoeIdentifiers...))

		before.OpponentTallies = []record.OpponentTally{
			{Person: formerPerson, Wins: 1, Losses: 2},
		}
		assert.Equal(t, before, loadStats(t, s, bob))
		for i, game := range loadHistory(t, s, bob) {
			expected := formerPerson
			if i == 0 {
				expected = match.Person{Persona: match.AnonymousPersona}
			}
			assert.Equal(t, []match.Player{{Person: expected}}, game.Opponents)
			assert.Equal(t, games[len(games)-1-i].Match.Moves, must(s.Load(t.Context(), game.MatchID)).Match.Moves)
		}
		assert.Len(t, loadHistory(t, s, bob), len(games))
		leaderboard := must(s.LoadLeaderboard(t.Context(), "", engine.Classic.ID, bob, 100))
		assert.Equal(t, [2]int{store.AccountBatchSize + 2, store.AccountBatchSize + 2}, [2]int{len(leaderboard.TopStandings), leaderboard.PlayerCount})
		assert.Equal(t, engine.Second, must(s.ListLiveByPlayer(t.Context(), cat.ID))[0].Match.OpenSeat(), "zoe's seat in a challenge must be open again")
	})
}

// countdownContext is canceled after a number of calls of Done, which the store makes once per query or
// transaction on SQLite.
type countdownContext struct {
	context.Context
	cancel         context.CancelFunc
	remainingCalls int
}

func newCountdownContext(t *testing.T, callCount int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return &countdownContext{ctx, cancel, callCount}
}

func (c *countdownContext) Done() <-chan struct{} {
	if c.remainingCalls--; c.remainingCalls < 0 {
		c.cancel()
	}
	return c.Context.Done()
}

func TestEraseResumesAfterCancellation(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	s := openTestStore(t, url)
	seedZoeData(t, s)
	updateProfile(t, s, bob, func(p *profile.Profile) { p.Settings.BlockedAccounts = nil })
	callCount := 0
	for ; s.Erase(newCountdownContext(t, callCount), zoe.ID) != nil; callCount++ {
		require.Less(t, callCount, 100)
	}
	assert.Greater(t, callCount, 10)
	assert.Empty(t, storetest.FindRowsContaining(t, url, zoeIdentifiers...))
	assert.Equal(t, match.Tally{Wins: 1, Losses: 2}, loadStats(t, s, bob).OpponentTallies[0].Tally)
}

func TestLiveMatchCanEndAfterErasure(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		loadFormat3Fixture(t, url)
		s := openTestStore(t, url)
		require.NoError(t, s.Erase(t.Context(), bob.ID))
		live := must(s.Load(t.Context(), 1<<62+2))
		live.Match = must(live.Match.LeaveChat(ann, startTime))
		require.NoError(t, s.Save(t.Context(), &live, nil))
		assert.Empty(t, storetest.FindRowsContaining(t, url, "bob", "telegram:2", "chat:2 "))
		assert.Equal(t, []record.OpponentTally{{Person: formerPerson, Wins: 1, Losses: 1}}, loadStats(t, s, ann).OpponentTallies)
	})
}

func TestEraseKeepsConcurrentResults(t *testing.T) {
	const opponentCount, gamesPerWorker = 6, 5
	forEachStore(t, func(t *testing.T, s *store.Store) {
		for n := range 2 * opponentCount {
			recordWin(t, s, withPersona(zoe, match.PersonaID(n/opponentCount), "Zoe"), newWebPerson(n%opponentCount))
		}
		var wg sync.WaitGroup
		for n := range opponentCount {
			wg.Go(func() {
				for range gamesPerWorker {
					recordWin(t, s, newWebPerson(n), newWebPerson((n+1)%opponentCount))
				}
			})
		}
		runConcurrently(2, func() { assert.NoError(t, s.Erase(t.Context(), zoe.ID)) })
		wg.Wait()
		for n := range opponentCount {
			assert.Equal(t, match.Tally{Wins: gamesPerWorker, Losses: gamesPerWorker + 2}, loadStats(t, s, newWebPerson(n)).HumanTally)
			assert.Contains(t, loadStats(t, s, newWebPerson(n)).OpponentTallies, record.OpponentTally{Person: formerPerson, Losses: 2})
		}
		assert.Equal(t, opponentCount, must(s.LoadLeaderboard(t.Context(), "", engine.Classic.ID, zoe, 1)).PlayerCount)
	})
}

func TestEraseKeepsHandleOfAnotherAccount(t *testing.T) {
	s := openTestStore(t, storetest.NewDatabase(t, "sqlite"))
	recordWin(t, s, match.Person{ID: zoe.ID, Handle: "bob"}, cat)
	saveIdentity(t, s, zoe)
	updateProfile(t, s, bob, func(*profile.Profile) {})
	blockerProfile := updateProfile(t, s, cat, func(p *profile.Profile) { p.Settings.BlockedAccounts = []match.Person{{Handle: "bob"}} })
	require.NoError(t, s.Erase(t.Context(), zoe.ID))
	assert.Equal(t, blockerProfile, must(s.LoadProfile(t.Context(), cat.ID)))
}

func TestEraseKeepsDailyRatedCountOfThatPairAlone(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		synctest.Test(t, func(t *testing.T) {
			s := openTestStore(t, url)
			for range record.MaxRatedGamesPerDay {
				assert.NotEmpty(t, recordWin(t, s, zoe, bob).Ratings)
				require.NoError(t, s.Erase(t.Context(), zoe.ID))
			}
			assert.Empty(t, storetest.FindRowsContaining(t, url, zoeIdentifiers...))
			for range 2 {
				assert.Empty(t, recordWin(t, s, zoe, bob).Ratings)
				require.NoError(t, s.Erase(t.Context(), zoe.ID))
			}
			for range record.MaxRatedGamesPerDay {
				assert.NotEmpty(t, recordWin(t, s, cat, bob).Ratings)
				assert.NotEmpty(t, recordWin(t, s, zoe, ann).Ratings)
			}
			time.Sleep(24 * time.Hour)
			assert.NotEmpty(t, recordWin(t, s, zoe, bob).Ratings)
			require.NoError(t, s.Erase(t.Context(), ann.ID))
			require.NoError(t, s.Erase(t.Context(), zoe.ID))
			require.NoError(t, s.DeleteExpiredRows(t.Context(), time.Now().Add(-24*time.Hour)))
			assert.Len(t, querySQL(t, url, "SELECT * FROM pairs WHERE low LIKE 'former%'"), 1, "only today's count remains")
			assert.True(t, must(s.HavePlayedTogether(t.Context(), cat.ID, bob.ID)))
		})
	})
}
