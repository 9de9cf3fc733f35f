package record_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
)

var (
	ann          = match.Person{ID: "web:ann", Name: "Ann"}
	bob          = match.Person{ID: "web:bob", Name: "Bob"}
	cat          = match.Person{ID: "web:cat", Name: "Cat"}
	annPersona   = match.Person{ID: ann.ID, Persona: 2, Name: "Hero", Universe: "Club"}
	anonymousBob = match.Person{ID: bob.ID, Persona: match.AnonymousPersona}
	assistedBob  = match.Person{ID: bob.ID, Assistance: match.Assistance{Augmentation: match.AugmentationDebating}}
	startTime    = time.Date(2040, 3, 1, 12, 0, 0, 0, time.UTC)
)

// Move sequences in which the first seat wins, or nobody does.
const classicWin, classicDraw, trioWin = "a1 a2 b1 b2 c1", "a1 b2 c3 a2 c2 c1 a3 b3 b1", "a1 a2 a3 b1 b2 b3 c1 c2 c3 d1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRNG() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

func newSetup(game engine.Game) match.Setup {
	return match.Setup{Game: game.ID, TimeControl: match.TimeControl{TurnTimeout: time.Minute}}
}

// newMatch returns a match after moves. people take the first seats, and the easy CPU takes the rest.
func newMatch(game engine.Game, moves string, people ...match.Person) match.Match {
	m := match.NewAgainstCPU(newSetup(game), people[0], cpu.Easy, startTime, newRNG())
	_, parsed, err := game.PlayMoves(moves)
	for _, move := range must(parsed, err) {
		m = must(m.PlayCPUTurn(cpu.Choice{Moves: []engine.Move{move}}, startTime))
	}
	for i, person := range people {
		m.Players[i] = match.Player{Person: person}
	}
	return m
}

func newOneDeviceMatch(moves string) match.Match {
	m := newMatch(engine.Classic, moves, ann, ann)
	m.OneDevice = true
	return m
}

func TestPlayerKeyRoundTrips(t *testing.T) {
	for key, person := range map[record.PlayerKey]match.Person{
		"web:ann": ann, "2#web:ann": annPersona, "web:a#b": {ID: "web:a#b"}, "anonymous": {Persona: match.AnonymousPersona},
	} {
		assert.Equal(t, key, record.NewPlayerKey(person))
		assert.Equal(t, person, key.ToPerson(person.Name, person.Universe))
	}
}

func TestListSeatResults(t *testing.T) {
	win, loss, draw := match.Tally{Wins: 1}, match.Tally{Losses: 1}, match.Tally{Draws: 1}
	trio := newMatch(engine.Trio, "a1 a2 a3", ann, bob, cat)
	afterBobLeft := must(trio.LeaveChat(bob, startTime))
	for name, c := range map[string]struct {
		match    match.Match
		previous record.Snapshot
		expected []record.SeatResult
	}{
		"challenge": {match: must(match.NewChallenge(newSetup(engine.Classic), ann, bob, startTime, newRNG()))},
		"aborted":   {match: trio.Abort()},
		"in play": {match: newMatch(engine.Classic, "a1", ann), expected: []record.SeatResult{
			{Player: "web:ann", Level: cpu.Easy, Seat: engine.First},
		}},
		"win, sorted by player": {match: newMatch(engine.Classic, classicWin, bob, ann), expected: []record.SeatResult{
			{Player: "web:ann", Opponent: "web:bob", Seat: engine.Second, Outcome: record.OutcomeLoss, IsNew: true, Tally: loss},
			{Player: "web:bob", Opponent: "web:ann", Seat: engine.First, Outcome: record.OutcomeWin, IsNew: true, Tally: win},
		}},
		"draw with anonymous opponent": {match: newMatch(engine.Classic, classicDraw, ann, anonymousBob), expected: []record.SeatResult{
			{Player: "web:ann", Opponent: "anonymous", Seat: engine.First, Outcome: record.OutcomeDraw, IsNew: true, Tally: draw},
		}},
		"erased opponent": {match: newMatch(engine.Classic, classicWin, ann, match.Person{ID: match.ErasedPlayerID}), expected: []record.SeatResult{
			{Player: "web:ann", Opponent: record.ErasedPlayerKey, Seat: engine.First, Outcome: record.OutcomeWin, IsNew: true, Tally: win},
		}},
		"augmented": {match: newMatch(engine.Classic, classicWin, assistedBob), expected: []record.SeatResult{
			{Player: "web:bob", Level: "+" + cpu.Easy, Seat: engine.First, Outcome: record.OutcomeWin, IsNew: true, Tally: win},
		}},
		"two CPUs": {match: newMatch(engine.Trio, trioWin, ann), expected: []record.SeatResult{
			{Player: "web:ann", Level: cpu.Easy, Opponent: "several", Seat: engine.First, Outcome: record.OutcomeWin, IsNew: true, Tally: win},
		}},
		"one device": {match: newOneDeviceMatch(classicWin), expected: []record.SeatResult{
			{Player: "web:ann", Opponent: "web:ann", Seat: engine.First, Outcome: record.OutcomeOneDevice, IsNew: true},
		}},
		"elimination": {match: afterBobLeft, previous: record.NewSnapshot(trio), expected: []record.SeatResult{
			{Player: "web:ann", Seat: engine.First},
			{Player: "web:bob", Seat: engine.Second, Outcome: record.OutcomeLoss, IsNew: true, Tally: loss},
			{Player: "web:cat", Seat: engine.Third},
		}},
		"end after elimination": {match: must(afterBobLeft.LeaveChat(ann, startTime)), previous: record.NewSnapshot(afterBobLeft), expected: []record.SeatResult{
			{Player: "web:ann", Seat: engine.First, Outcome: record.OutcomeLoss, IsNew: true, Tally: loss},
			{Player: "web:bob", Seat: engine.Second, Outcome: record.OutcomeLoss, Tally: loss},
			{Player: "web:cat", Seat: engine.Third, Outcome: record.OutcomeWin, IsNew: true, Tally: win},
		}},
	} {
		assert.EqualExportedValues(t, c.expected, record.ListSeatResults(c.match, c.previous), name)
	}
}

func TestSnapshotIgnoresOrdinaryMoves(t *testing.T) {
	initial := record.NewSnapshot(newMatch(engine.Classic, "", ann, bob))
	assert.Equal(t, initial, record.NewSnapshot(newMatch(engine.Classic, "a1 a2", ann, bob)))
	assert.NotEqual(t, initial, record.NewSnapshot(newMatch(engine.Classic, classicWin, ann, bob)))
	assert.NotEqual(t, initial, record.NewSnapshot(newMatch(engine.Classic, "", ann, cat)))
}

func TestListParticipants(t *testing.T) {
	challenge := must(match.NewChallenge(newSetup(engine.Trio), ann, bob, startTime, newRNG()))
	for name, c := range map[string]struct {
		match    match.Match
		expected []record.Participant
	}{
		"invitee":    {challenge, []record.Participant{{ann.ID, match.PhaseChallenge}}},
		"guest":      {must(challenge.Join(cat, startTime, newRNG())), []record.Participant{{ann.ID, match.PhaseChallenge}, {cat.ID, "guest"}}},
		"eliminated": {must(newMatch(engine.Trio, "", ann, bob, cat).LeaveChat(bob, startTime)), []record.Participant{{ann.ID, match.PhasePlaying}, {cat.ID, match.PhasePlaying}}},
		"one device": {newOneDeviceMatch(""), []record.Participant{{ann.ID, match.PhasePlaying}}},
		"erased":     {newMatch(engine.Classic, "", ann, match.Person{ID: match.ErasedPlayerID}), []record.Participant{{ann.ID, match.PhasePlaying}}},
		"finished":   {newMatch(engine.Classic, classicWin, ann, bob), nil},
	} {
		assert.Equal(t, c.expected, record.ListParticipants(c.match), name)
	}
}

func TestCountersAddResult(t *testing.T) {
	before := record.Counters{Streak: 2, BestStreak: 2, EncodedOutcomes: "won won lost drew lost", GameCount: 7, Version: 9}
	for name, c := range map[string]struct {
		match    match.Match
		expected record.Counters
	}{
		"win":        {newMatch(engine.Classic, classicWin, ann), record.Counters{3, 3, "won won won lost drew", 8, 10}},
		"loss":       {newMatch(engine.Misere, classicWin, ann), record.Counters{0, 2, "lost won won lost drew", 8, 10}},
		"draw":       {newMatch(engine.Classic, classicDraw, ann), record.Counters{0, 2, "drew won won lost drew", 8, 10}},
		"augmented":  {newMatch(engine.Classic, classicWin, assistedBob), record.Counters{2, 2, before.EncodedOutcomes, 8, 10}},
		"one device": {newOneDeviceMatch(classicWin), record.Counters{2, 2, before.EncodedOutcomes, 8, 9}},
	} {
		assert.Equal(t, c.expected, before.AddResult(record.ListSeatResults(c.match, record.Snapshot{})[0]), name)
	}
	assert.Equal(t, []record.Outcome{record.OutcomeWin, record.OutcomeWin, record.OutcomeLoss, record.OutcomeDraw, record.OutcomeLoss}, before.RecentOutcomes())
}

func TestHeadToHeadUsesShorterRecordFromFirstSeat(t *testing.T) {
	m := newMatch(engine.Classic, "", bob, ann)
	results := record.ListSeatResults(m, record.Snapshot{})
	require.True(t, record.HasHeadToHead(m, results))
	assert.Equal(t, match.Tally{Losses: 1}, record.ComputeHeadToHead(results, []match.Tally{{Wins: 1}, {Wins: 4, Losses: 1}}))
	assert.Equal(t, match.Tally{Wins: 1}, record.ComputeHeadToHead(results, []match.Tally{{Losses: 3}, {Wins: 1}}))

	for _, m := range []match.Match{newMatch(engine.Trio, "", ann), newOneDeviceMatch(""), newMatch(engine.Classic, "", anonymousBob)} {
		assert.False(t, record.HasHeadToHead(m, record.ListSeatResults(m, record.Snapshot{})))
	}
}

func TestStatsAddTallyGroupsByLevel(t *testing.T) {
	stats := record.Stats{TallyByLevel: map[cpu.Level]match.Tally{}}
	for i, level := range []cpu.Level{"", cpu.Hard, "+", "+" + cpu.Hard} {
		stats.AddTally(level, match.Tally{Wins: i + 1})
	}
	assert.Equal(t, match.Record{
		HumanTally: match.Tally{Wins: 1}, TallyByLevel: map[cpu.Level]match.Tally{cpu.Hard: {Wins: 2}}, AugmentedTally: match.Tally{Wins: 7},
	}, stats.Record)
}

func TestNewHistoryEntryRedactsOpponents(t *testing.T) {
	bobWithTheme := bob
	bobWithTheme.Theme, bobWithTheme.CommunityID = "dark", "x"
	changes := []rating.Change{{}, {}, {Before: rating.Initial}}
	assert.Equal(t, record.HistoryEntry{
		MatchID: 7, Game: engine.Trio.ID, Outcome: record.OutcomeLoss, EndedAt: startTime, RatingChange: &changes[2],
		Opponents: []match.Player{{Person: bob}, {Persona: match.AnonymousPersona}},
	}, record.NewHistoryEntry(7, newMatch(engine.Trio, trioWin, bobWithTheme, anonymousBob, cat), engine.Third, changes, startTime))
}

func TestIsRateableRequiresRecordInEverySeat(t *testing.T) {
	m := newMatch(engine.Classic, classicWin, ann, bob)
	assert.True(t, record.IsRateable(m, 2))
	assert.False(t, record.IsRateable(m, 1))
	assert.False(t, record.IsRateable(newMatch(engine.Classic, classicWin, ann, annPersona), 2))
}

func TestListAccountPairsIsSortedAndDistinct(t *testing.T) {
	listPairs := func(people ...match.Person) []record.AccountPair {
		m := newMatch(engine.Trio, trioWin, people...)
		return record.ListAccountPairs(m, record.ListSeatResults(m, record.Snapshot{}))
	}
	assert.Equal(t, []record.AccountPair{{ann.ID, bob.ID}, {ann.ID, cat.ID}, {bob.ID, cat.ID}}, listPairs(cat, ann, bob))
	assert.Equal(t, []record.AccountPair{{ann.ID, cat.ID}}, listPairs(cat, ann, annPersona))
	assert.Empty(t, listPairs(ann, anonymousBob))
}

func TestIncrementDailyCountsEnforcesDailyLimit(t *testing.T) {
	const limit = record.MaxRatedGamesPerDay
	today := record.ToUnixDay(startTime)
	for name, c := range map[string]struct{ counts, expected []record.DailyRatedGameCount }{
		"new pair":            {[]record.DailyRatedGameCount{{}}, []record.DailyRatedGameCount{{today, 1}}},
		"last allowed game":   {[]record.DailyRatedGameCount{{today, limit - 1}}, []record.DailyRatedGameCount{{today, limit}}},
		"limit of yesterday":  {[]record.DailyRatedGameCount{{today - 1, limit}}, []record.DailyRatedGameCount{{today, 1}}},
		"one pair at limit":   {[]record.DailyRatedGameCount{{today, 1}, {today, limit}, {}}, nil},
		"local clock is late": {[]record.DailyRatedGameCount{{today + 1, limit}}, nil},
	} {
		actual, isRated := record.IncrementDailyCounts(c.counts, startTime)
		assert.Equal(t, c.expected, actual, name)
		assert.Equal(t, c.expected != nil, isRated, name)
	}
}

func TestComputeRatingsForNewPlayers(t *testing.T) {
	for name, c := range map[string]struct {
		match          match.Match
		expectedPoints []float64
	}{
		"win":           {newMatch(engine.Classic, classicWin, ann, bob), []float64{1662, 1338}},
		"misere":        {newMatch(engine.Misere, classicWin, ann, bob), []float64{1338, 1662}},
		"draw":          {newMatch(engine.Classic, classicDraw, ann, bob), []float64{1500, 1500}},
		"three players": {newMatch(engine.Trio, trioWin, ann, bob, cat), []float64{1747, 1376, 1376}},
	} {
		states, changes := record.ComputeRatings(c.match, make([]record.RatingState, len(c.expectedPoints)), startTime)
		for i, expected := range c.expectedPoints {
			assert.InDelta(t, expected, math.Round(changes[i].After.Points), 0, name)
			assert.Equal(t, rating.Initial, changes[i].Before, name)
			assert.Equal(t, record.RatingState{changes[i].After, c.match.ComputeTally(engine.First + engine.Seat(i)), startTime.UnixMilli()}, states[i], name)
		}
	}
}

func TestComputeRatingsAppliesIdleTime(t *testing.T) {
	const idleTime = 30 * 24 * time.Hour
	state := record.RatingState{Points: 1700, Deviation: 60, Volatility: 0.06, Wins: 20, RatedAtMillis: startTime.Add(-idleTime).UnixMilli()}
	states, changes := record.ComputeRatings(newMatch(engine.Classic, classicWin, ann, bob), []record.RatingState{state, {}}, startTime)
	assert.Equal(t, state.ApplyIdleTime(idleTime), changes[0].Before)
	assert.Equal(t, match.Tally{Wins: 21}, states[0].Tally)
}

func TestListCommunitiesAlwaysIncludesGlobal(t *testing.T) {
	assert.Equal(t, []match.CommunityID{record.GlobalCommunity}, record.ListCommunities(ann))
	assert.Equal(t, []match.CommunityID{record.GlobalCommunity, "x"}, record.ListCommunities(match.Person{CommunityID: "x"}))
}

func TestRankStandings(t *testing.T) {
	newStanding := func(rank int, person match.Person, points, deviation float64) record.Standing {
		return record.Standing{Rank: rank, Person: person, Points: points, Deviation: deviation}
	}
	top := []record.Standing{newStanding(0, annPersona, 2000, 300), newStanding(0, bob, 1400.4, 50), newStanding(0, cat, 1399.6, 50)}
	hasOptedIn := func(account match.PlayerID) bool { return account == bob.ID }
	expected := []record.Standing{newStanding(1, cat, 1399.6, 50), newStanding(1, bob, 1400.4, 50), newStanding(3, annPersona, 2000, 300)}
	assert.Equal(t, expected, record.RankStandings(top, "x", ann.ID, hasOptedIn), "a community shows every name")

	expected[0].Person = match.Person{}
	assert.Equal(t, expected, record.RankStandings(top, record.GlobalCommunity, ann.ID, hasOptedIn))
}
