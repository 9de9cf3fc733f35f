package engine

// repetitionState wraps a game in which pieces move or vanish, and makes a position's third occurrence a draw.
type repetitionState struct {
	State
	history *historyNode
	isDrawn bool
}

type historyNode struct {
	position State
	previous *historyNode
}

// WithoutHistory returns state without its position history, and therefore without the repetition rule.
func WithoutHistory(state State) State {
	if r, hasHistory := state.(repetitionState); hasHistory {
		return r.State
	}
	return state
}

// HasRepeatedPosition reports whether any position has occurred twice, so that reaching it again would be a draw.
func HasRepeatedPosition(state State) bool {
	r, _ := state.(repetitionState)
	seen := map[State]bool{r.State: true}
	for p := r.history; p != nil; p = p.previous {
		if seen[p.position] {
			return true
		}
		seen[p.position] = true
	}
	return false
}

func (r repetitionState) Outcome() Outcome {
	if r.isDrawn {
		return newDrawOutcome(ByRepetition)
	}
	return r.State.Outcome()
}

func (r repetitionState) Moves() []Move {
	if r.isDrawn {
		return nil
	}
	return r.State.Moves()
}

func (r repetitionState) Play(move Move) (State, error) {
	if r.isDrawn {
		return nil, ErrGameOver
	}
	next, err := r.State.Play(move)
	if err != nil {
		return nil, err
	}
	history, occurrenceCount := &historyNode{r.State, r.history}, 1
	for p := history; p != nil; p = p.previous {
		if p.position == next {
			occurrenceCount++
		}
	}
	return repetitionState{next, history, occurrenceCount == 3}, nil
}

func (r repetitionState) View(seat Seat) View {
	view := r.State.View(seat)
	if view.PublicState = r; r.isDrawn {
		view.TurnOrder, view.Moves, view.RemainingSteps = nil, nil, 0
	}
	return view
}
