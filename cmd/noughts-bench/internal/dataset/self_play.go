package dataset

import (
	"context"
	"math/rand/v2"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// Policy returns the moves of the next turn in a state.
type Policy func(engine.State) []engine.Move

// GameRecord is the result of self-play. Turns[i] was chosen in States[i].
type GameRecord struct {
	Turns  [][]engine.Move
	States []engine.State
	Winner engine.Seat
}

// PlayGame plays every seat of game with policy, for at most match.MaxMoves turns.
func PlayGame(game engine.Game, policy Policy) (record GameRecord, err error) {
	state := game.InitialState
	for !state.Outcome().Over && len(record.Turns) < match.MaxMoves {
		turn := policy(state)
		record.States, record.Turns = append(record.States, state), append(record.Turns, turn)
		if state, err = applyTurn(state, turn); err != nil {
			return record, err
		}
	}
	record.Winner = state.Outcome().Winner
	return record, nil
}

func applyTurn(state engine.State, turn []engine.Move) (_ engine.State, err error) {
	for _, move := range turn {
		if state, err = state.Play(move); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// NewCPUPolicy returns a policy that plays as the CPU at level.
func NewCPUPolicy(ctx context.Context, game engine.Game, level cpu.Level, rng *rand.Rand) Policy {
	return func(state engine.State) []engine.Move {
		return cpu.ChooseTurn(ctx, cpu.Request{Game: game.ID, View: state.View(state.Turn()), Level: level, RNG: rng}).Moves
	}
}

// NewStallingPolicy returns a policy that plays randomly, and retries a turn that would end the game.
func NewStallingPolicy(ctx context.Context, game engine.Game, rng *rand.Rand) Policy {
	const maxAttempts = 30
	return func(state engine.State) (turn []engine.Move) {
		for range maxAttempts {
			turn = NewCPUPolicy(ctx, game, cpu.Easy, rng)(state)
			if next, err := applyTurn(state, turn); err != nil || !next.Outcome().Over {
				break
			}
		}
		return turn
	}
}

// FindLongGame searches for a long game at level Hard. Each attempt undoes the last few turns of the
// longest game so far, plays one turn at level Medium and continues at level Hard.
func FindLongGame(ctx context.Context, game engine.Game, rng *rand.Rand) (longest GameRecord, err error) {
	const maxAttempts, targetTurnCount, maxUndoneTurns = 300, 120, 24
	for attempt := 0; attempt < maxAttempts && len(longest.Turns) < targetTurnCount && err == nil; attempt++ {
		prefix := longest.Turns[:max(len(longest.Turns)-1-rng.IntN(maxUndoneTurns), 0)]
		policy := NewCPUPolicy(ctx, game, cpu.Medium, rng)
		var record GameRecord
		record, err = PlayGame(game, func(state engine.State) (turn []engine.Move) {
			if len(prefix) > 0 {
				turn, prefix = prefix[0], prefix[1:]
				return turn
			}
			turn, policy = policy(state), NewCPUPolicy(ctx, game, cpu.Hard, rng)
			return turn
		})
		if len(record.Turns) > len(longest.Turns) {
			longest = record
		}
	}
	return longest, err
}
