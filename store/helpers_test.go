package store_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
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
	ann          = match.Person{ID: "telegram:4503599627370495", Name: "Ann 🎲 O'Hara; --", Handle: "Ann"}
	bob          = match.Person{ID: "telegram:2", Name: "Bob", Handle: "bob"}
	timeControl  = match.TimeControl{TurnTimeout: time.Minute}
	classicSetup = match.Setup{Game: engine.Classic.ID, TimeControl: timeControl}
	startTime    = time.Date(2040, 2, 29, 23, 59, 59, 123_000_000, time.UTC)
	lastMatchID  atomic.Int64
)

var cat = match.Person{ID: "telegram:3", Name: "Cat"}

func newRNG() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// must returns value, or panics if err is not nil.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func runConcurrently(count int, fn func()) {
	var wg sync.WaitGroup
	for range count {
		wg.Go(fn)
	}
	wg.Wait()
}

func openTestStore(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), parseBackend(t, url))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func forEachStore(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	storetest.ForEachDialect(t, func(t *testing.T, url string) { test(t, openTestStore(t, url)) })
}

func newStoredMatch(m match.Match) *store.StoredMatch {
	return &store.StoredMatch{ID: match.ID(1<<62 + 1<<32 + lastMatchID.Add(1)), Match: m, Primary: delivery.Message{Platform: "telegram", Chat: "-1001234567890123"}}
}

func createMatch(t testing.TB, s *store.Store, stored *store.StoredMatch) *store.StoredMatch {
	t.Helper()
	require.NoError(t, s.Create(t.Context(), stored, time.Duration(stored.ID).String()))
	return stored
}

func newStartedMatch(t testing.TB, first, second match.Person) match.Match {
	t.Helper()
	m, err := match.NewChallenge(classicSetup, first, second, startTime, newRNG())
	require.NoError(t, err)
	m, err = m.Join(second, startTime, newRNG())
	require.NoError(t, err)
	return m
}

// createResignedMatch creates m, then saves it after loser has left.
func createResignedMatch(t testing.TB, s *store.Store, m match.Match, loser match.Person) *store.StoredMatch {
	t.Helper()
	stored := createMatch(t, s, newStoredMatch(m))
	var err error
	stored.Match, err = m.LeaveChat(loser, startTime)
	require.NoError(t, err)
	require.NoError(t, s.Save(t.Context(), stored, nil))
	return stored
}

func loadRecord(t testing.TB, s *store.Store, person match.Person) match.Record {
	t.Helper()
	return loadStats(t, s, person).Record
}

func withPersona(p match.Person, persona match.PersonaID, name string) match.Person {
	return match.Person{ID: p.ID, Persona: persona, Name: name}
}

func withCommunity(p match.Person, communityID match.CommunityID, nickname string) match.Person {
	p.CommunityID, p.Name, p.HasNickname = communityID, nickname, nickname != p.Name
	return p
}

func newWebPerson(n int) match.Person {
	return match.Person{ID: match.PlayerID(fmt.Sprint("web:", n)), Name: fmt.Sprint("Player ", n)}
}

// newSeatedMatch returns a match in play with people in its seats, bypassing the checks of Join.
func newSeatedMatch(game engine.Game, people ...match.Person) match.Match {
	m := match.NewAgainstCPU(match.Setup{Game: game.ID, TimeControl: timeControl}, people[0], cpu.Easy, startTime, newRNG())
	for i, person := range people {
		m.Players[i] = match.Player{Person: person}
	}
	return m
}

func playMoves(m match.Match, moveText string) match.Match {
	game, _ := engine.FindGame(m.Game)
	_, moves, err := game.PlayMoves(moveText)
	for _, move := range must(moves, err) {
		m = must(m.PlayCPUTurn(cpu.Choice{Moves: []engine.Move{move}}, startTime))
	}
	return m
}

// Move sequences in which the first seat completes a line.
const classicWinMoves, trioWinMoves = "a1 a2 b1 b2 c1", "a1 a2 a3 b1 b2 b3 c1 c2 c3 d1"

func finishMatch(t testing.TB, s *store.Store, m match.Match, moveText string) *store.StoredMatch {
	t.Helper()
	stored := createMatch(t, s, newStoredMatch(m))
	stored.Match = playMoves(m, moveText)
	assert.NoError(t, s.Save(t.Context(), stored, nil))
	return stored
}

// recordWin stores a finished classic game in which winner has the first seat.
func recordWin(t testing.TB, s *store.Store, winner, loser match.Person) *store.StoredMatch {
	t.Helper()
	return finishMatch(t, s, newSeatedMatch(engine.Classic, winner, loser), classicWinMoves)
}

func loadStats(t testing.TB, s *store.Store, person match.Person) record.Stats {
	t.Helper()
	return must(s.LoadStats(t.Context(), person))
}

func loadHistory(t testing.TB, s *store.Store, person match.Person) []record.HistoryEntry {
	t.Helper()
	return must(s.LoadHistory(t.Context(), person, 0, 100)).Games
}

func updateProfile(t *testing.T, s *store.Store, account match.Person, mutate func(*profile.Profile)) profile.Profile {
	t.Helper()
	p, err := s.UpdateProfile(t.Context(), account, func(p *profile.Profile) error {
		mutate(p)
		return nil
	})
	assert.NoError(t, err)
	return p
}

func markDelivered(t *testing.T, s *store.Store, replica delivery.Replica, id match.ID, revision delivery.Revision) error {
	return s.UpdateDeliveries(t.Context(), []match.ID{id}, startTime, func(_ match.ID, state delivery.State) delivery.State {
		return state.MarkDelivered(delivery.Attempt{Replica: replica, Revision: revision})
	})
}
