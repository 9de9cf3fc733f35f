// Package cputest plays the CPU's levels against each other.
package cputest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
)

// Matchup is a series of games in which one seat plays at Stronger and all others at Weaker. The stronger seat rotates.
type Matchup struct {
	Game             engine.Game
	Stronger, Weaker cpu.Level
	GameCount        int
	Seed             uint64
	// MoveTimeout bounds each turn's search. If it is zero, the games depend only on Seed.
	MoveTimeout time.Duration
}

// ListAdjacentLevelMatchups returns one copy of template for each pair of adjacent levels.
func ListAdjacentLevelMatchups(template Matchup) []Matchup {
	var matchups []Matchup
	for i, stronger := range cpu.Levels[1:] {
		template.Stronger, template.Weaker = stronger, cpu.Levels[i]
		matchups = append(matchups, template)
	}
	return matchups
}

// IsTableDriven reports whether every level plays game from a precomputed table, without a long search.
func IsTableDriven(game engine.Game) bool {
	return cpu.IsSolved(game.ID) || game.InitialState.View(engine.First).PublicState == nil
}

// Result holds the statistics of the stronger level.
type Result struct {
	Wins, Draws, Losses int
	// OpponentCount is the number of opponents in each game.
	OpponentCount int
	NodeCount     int
	// TotalSearchTime and MaxSearchTime are the sum and the maximum over its turns.
	TotalSearchTime, MaxSearchTime time.Duration
}

// Score returns the stronger level's fraction of the points. A draw is split between all seats.
func (r Result) Score() float64 {
	return (float64(r.Wins) + float64(r.Draws)/float64(r.OpponentCount+1)) / float64(r.Wins+r.Draws+r.Losses)
}

// ZScore returns how many standard deviations Wins is above an equal player's expectation in the decisive games.
func (r Result) ZScore() float64 {
	decisiveGames, expectedWinRate := float64(r.Wins+r.Losses), 1/float64(r.OpponentCount+1)
	if decisiveGames == 0 {
		return 0
	}
	return (float64(r.Wins) - decisiveGames*expectedWinRate) / math.Sqrt(decisiveGames*expectedWinRate*(1-expectedWinRate))
}

// NodesPerSecond returns the search speed.
func (r Result) NodesPerSecond() float64 {
	return float64(r.NodeCount) / max(r.TotalSearchTime, 1).Seconds()
}

// Play plays all the games. It returns an error if ctx is done or if a level makes an illegal move.
func (m Matchup) Play(ctx context.Context) (Result, error) {
	result := Result{OpponentCount: m.Game.SeatCount - 1}
	for i := range m.GameCount {
		strongerSeat := engine.First + engine.Seat(i%m.Game.SeatCount)
		winner, err := m.playGame(ctx, strongerSeat, rand.New(rand.NewPCG(m.Seed, uint64(i))), &result)
		switch {
		case err != nil:
			return result, fmt.Errorf("game %d of %s: %w", i+1, m.Game.ID, err)
		case winner == strongerSeat:
			result.Wins++
		case winner == engine.NoSeat:
			result.Draws++
		default:
			result.Losses++
		}
	}
	return result, nil
}

func (m Matchup) playGame(ctx context.Context, strongerSeat engine.Seat, rng *rand.Rand, result *Result) (winner engine.Seat, err error) {
	state := m.Game.InitialState
	for !state.Outcome().Over && ctx.Err() == nil {
		request := cpu.Request{Game: m.Game.ID, View: state.View(state.Turn()), Level: m.Weaker, RNG: rng}
		if state.Turn() == strongerSeat {
			request.Level = m.Stronger
		}
		choice, elapsed := m.chooseTimedTurn(ctx, request)
		if state.Turn() == strongerSeat {
			result.NodeCount += choice.NodeCount
			result.TotalSearchTime += elapsed
			result.MaxSearchTime = max(result.MaxSearchTime, elapsed)
		}
		for _, move := range choice.Moves {
			if state, err = state.Play(move); err != nil {
				return engine.NoSeat, fmt.Errorf("%s played %s: %w", request.Level, request.View.Grid.FormatMove(move), err)
			}
		}
	}
	return state.Outcome().Winner, ctx.Err()
}

func (m Matchup) chooseTimedTurn(ctx context.Context, request cpu.Request) (cpu.Choice, time.Duration) {
	if m.MoveTimeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, m.MoveTimeout)
		defer cancel()
	}
	startedAt := time.Now()
	choice := cpu.ChooseTurn(ctx, request)
	return choice, time.Since(startedAt)
}
