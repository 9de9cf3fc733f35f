package match

import (
	"iter"

	"noughts/engine"
)

// TurnSnapshot is the state of a match at the end of a turn.
type TurnSnapshot struct {
	Turn int
	View engine.View
	// Mover played Moves, the latest completed turn.
	Mover           engine.Seat
	Moves           []engine.Move
	EliminatedSeats []engine.Seat
}

// ComputeSnapshot returns the snapshot after turn, clamped to the turns played. It contains what a spectator may know now,
// so nothing is hidden once the match is over.
func (m Match) ComputeSnapshot(turn int) (snapshot TurnSnapshot) {
	for snapshot = range m.IterateSnapshots(turn) {
		break
	}
	return snapshot
}

// IterateSnapshots yields the snapshot of firstTurn and of each later turn.
func (m Match) IterateSnapshots(firstTurn int) iter.Seq[TurnSnapshot] {
	return func(yield func(TurnSnapshot) bool) {
		snapshot, replayed, moves := TurnSnapshot{Turn: min(max(firstTurn, 0), m.TurnCount())}, m, m.Moves
		replayed.position = position{state: m.mustFindGame().InitialState}
		for ; snapshot.Turn <= m.TurnCount(); snapshot.Turn++ {
			for ; len(moves) > 0 && replayed.TurnCount() < snapshot.Turn; moves = moves[1:] {
				if moves[0].LeavingSeat != engine.NoSeat {
					snapshot.EliminatedSeats = append(snapshot.EliminatedSeats, moves[0].LeavingSeat)
				}
				snapshot.Mover = replayed.position.state.Turn()
				// Stored moves are legal.
				replayed.position, _ = replayed.position.applyMove(moves[0])
			}
			if snapshot.View = replayed.View(engine.NoSeat); !m.HasHiddenInfo() {
				snapshot.Moves = replayed.LastTurn()
			}
			if !yield(snapshot) {
				return
			}
		}
	}
}
