package ai

import (
	"context"
	"errors"
	"strconv"
	"time"

	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/worker"
	"noughts/bots/llm"
	"noughts/engine"
	"noughts/engine/match"
)

// A replica has at most maxLLMCalls calls in flight, of which maxLLMCallsPerUser are for one user.
const maxLLMCalls, maxLLMCallsPerUser = 8, 2

var fallbackReasons = map[error]match.FallbackReason{
	llm.ErrInvalidResponse: match.FallbackIllegalMove, llm.ErrTimedOut: match.FallbackTimeout, llm.ErrDailyLimitReached: match.FallbackCapReached,
}

// callLLM runs call within the share of user, and logs a failure that the operator can fix. The LLM's timeout includes
// the wait for a slot.
func (f *Feature) callLLM(ctx context.Context, user match.PlayerID, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, f.LLM.Timeout())
	defer cancel()
	if f.llmPool.Acquire(ctx, user) != nil {
		return llm.ErrTimedOut
	}
	defer f.llmPool.Release(user)
	err := call(ctx)
	if errors.Is(err, llm.ErrTimedOut) || errors.Is(err, llm.ErrUnavailable) {
		f.llmLogSampler.Do(func() { f.Log.Warn("the language model did not answer", "error", err) })
	}
	return err
}

// requestLLMTurn also returns a fallback reason if the operator has disabled the LLM since the game began.
func (f *Feature) requestLLMTurn(ctx context.Context, user match.PlayerID, game engine.GameID, view engine.View) match.LLMResponse {
	if f.LLM == nil {
		return match.LLMResponse{FallbackReason: match.FallbackUnavailable}
	}
	var turn []engine.Move
	err := f.callLLM(ctx, user, func(ctx context.Context) (err error) {
		turn, err = f.LLM.RequestMove(ctx, user, game, view)
		return err
	})
	if err == nil {
		return match.LLMResponse{Turn: turn}
	}
	for cause, reason := range fallbackReasons {
		if errors.Is(err, cause) {
			return match.LLMResponse{FallbackReason: reason}
		}
	}
	return match.LLMResponse{FallbackReason: match.FallbackUnavailable}
}

// scheduleLLMAdvice requests the mover's advice after the save, so that only the replica whose save
// wins makes the call. The call must leave time to score its result before the mover's clock
// resumes. It returns the time after which another replica may repeat the call.
func (f *Feature) scheduleLLMAdvice(u *matches.Update) time.Time {
	id, m := u.ID, u.Match
	timeout := m.RefundableTime() - adviceTimeout
	takeoverAt := u.Now.Add(min(timeout+baseTakeoverTimeout, f.computeTakeoverTimeout(match.LevelLLM)))
	u.Match = m.WithLLMDeadline(takeoverAt)
	requestAdvice := func(ctx context.Context) {
		callCtx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		response := f.requestLLMTurn(callCtx, findRequester(m), m.Game, m.View(m.Mover()))
		if ctx.Err() != nil {
			return
		}
		f.Matches.UpdateAndWait(id, func(u *matches.Update) error {
			if advice, found := u.Match.FindAdvice(m.Mover()); !found || advice.MoveCount != len(m.Moves) || advice.LLMResponse != nil {
				return matches.ErrNoChange
			}
			u.Match = u.Match.WithLLMResponse(response)
			return nil
		})
	}
	u.RunAfterCommit(func() {
		f.Background.GoLatest(worker.NewKey(taskKey{matchID: id, isLLMCall: true}), strconv.Itoa(len(m.Moves)), requestAdvice)
	})
	return takeoverAt
}

// requestComment returns "" if the LLM has no usable comment.
func (f *Feature) requestComment(ctx context.Context, user match.PlayerID, m match.Match, result llm.Result) (comment string) {
	_ = f.callLLM(ctx, user, func(ctx context.Context) (err error) {
		comment, err = f.LLM.RequestComment(ctx, user, m.Game, m.View(engine.NoSeat), result)
		return err
	})
	return comment
}

// startResultComment adds the LLM's comment to a result that has just been published.
func (f *Feature) startResultComment(saved *matches.Update) {
	if !saved.EndsMatch || f.LLM == nil || !saved.Match.Result.IsCounted() || saved.Match.TurnCount() < len(saved.Match.Players) {
		return
	}
	f.Background.Go(func(ctx context.Context) {
		if comment := f.requestComment(ctx, saved.Match.HostID(), saved.Match, llm.Result{Result: saved.Match.Result}); comment != "" {
			f.Matches.UpdateAndWait(saved.ID, func(u *matches.Update) error {
				u.Match.LLMComment = comment
				u.Redraw(outbox.PriorityTick)
				return nil
			})
		}
	})
}
