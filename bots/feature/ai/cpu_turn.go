package ai

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"noughts/bots/core/matches"
	"noughts/bots/core/worker"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

const (
	// turnTimeout leaves the rest of a second to save and show the move.
	turnTimeout = 750 * time.Millisecond
	// baseTakeoverTimeout is how long a search may be overdue before any replica repeats it.
	baseTakeoverTimeout = 1500 * time.Millisecond
)

// computeTakeoverTimeout returns how long a turn at level may be overdue before any replica computes it. For
// match.LevelLLM it includes the request timeout.
func (f *Feature) computeTakeoverTimeout(level cpu.Level) time.Duration {
	if level == match.LevelLLM && f.LLM != nil {
		return baseTakeoverTimeout + f.LLM.Timeout()
	}
	return baseTakeoverTimeout
}

// isInstantTurn reports whether the CPU's turn is cheap enough to compute on a worker.
func isInstantTurn(m match.Match) bool {
	return !m.TurnDelegated && m.MoverLevel() != match.LevelLLM && cpu.IsInstant(m.Game, m.MoverLevel())
}

func (f *Feature) searchTurn(ctx context.Context, m match.Match) cpu.Choice {
	if m.TurnDelegated {
		return m.ChooseDelegatedTurn(ctx, f.RNG.Uint64())
	}
	return cpu.ChooseTurn(ctx, m.NewCPURequest(rand.New(rand.NewPCG(f.RNG.Uint64(), f.RNG.Uint64()))))
}

// playInstantTurns plays the CPU turns that need neither a delay nor a search, and sets the takeover
// timeout of any other.
func (f *Feature) playInstantTurns(u *matches.Update) error {
	for u.Match.AwaitsCPU() && u.Match.IsDue(u.Now) && isInstantTurn(u.Match) {
		if err := u.Apply(u.Match.PlayCPUTurn(f.searchTurn(f.Background.Context(), u.Match), u.Now)); err != nil {
			return err
		}
	}
	if u.Match.AwaitsCPU() {
		u.TakeoverTimeout = f.computeTakeoverTimeout(u.Match.MoverLevel())
	}
	return nil
}

// chooseTurn computes the mover's turn. If the LLM fails, the CPU plays instead, and fallback is the reason.
func (f *Feature) chooseTurn(ctx context.Context, m match.Match) (choice cpu.Choice, fallback match.FallbackReason) {
	if isInstantTurn(m) {
		return f.searchTurn(ctx, m), ""
	}
	if m.MoverLevel() == match.LevelLLM {
		fixedMoves, view := m.SplitProposal()
		response := f.requestLLMTurn(ctx, findRequester(m), m.Game, view)
		if fallback = response.FallbackReason; fallback == "" {
			return cpu.Choice{Moves: append(fixedMoves, response.Turn...)}, ""
		}
	}
	f.turnPool.run(ctx, findRequester(m), turnTimeout, func(ctx context.Context) { choice = f.searchTurn(ctx, m) })
	return choice, fallback
}

// startCPUTurn computes a pending CPU turn, and plays it no sooner than the match's deadline.
func (f *Feature) startCPUTurn(saved *matches.Update) {
	if !saved.Match.AwaitsCPU() {
		return
	}
	id, m := saved.ID, saved.Match
	f.Background.GoLatest(worker.NewKey(taskKey{matchID: id}), strconv.Itoa(len(m.Moves)), func(ctx context.Context) {
		choice, fallback := f.chooseTurn(ctx, m)
		select {
		case <-time.After(time.Until(m.Deadline)):
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return
		}
		f.Matches.UpdateAndWait(id, func(u *matches.Update) error {
			if !u.Match.AwaitsCPU() || len(u.Match.Moves) != len(m.Moves) {
				return matches.ErrNoChange
			}
			return u.Apply(u.Match.WithFallbackReason(fallback).PlayCPUTurn(choice, u.Now))
		})
	})
}
