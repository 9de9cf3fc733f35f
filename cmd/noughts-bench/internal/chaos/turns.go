package chaos

import (
	"math/rand/v2"
	"time"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/profile"
)

const (
	// On average, one of every matchesPerIdleTurn matches has a player who stops moving, and likewise for the others.
	matchesPerIdleTurn = 8
	matchesPerDeletion = 8
	matchesPerLatePlay = 2
	// A classic match has at least minTurnCount turns.
	minTurnCount = 5
	// A late player presses from minLateMargin to maxLateMargin before the deadline, in up to maxLateTurnCount turns.
	minLateMargin, maxLateMargin = 100 * time.Millisecond, time.Second
	maxLateTurnCount             = 3
	// minVisibleTime is the time that the bot must leave a mover from when it first shows the position.
	minVisibleTime = turnTimeout * 3 / 4
)

// behavior selects the turns in which a client's mover does not press immediately.
type behavior struct {
	// The mover never presses at idleProgress, and the board is deleted at deletionProgress. ProgressEnded means never.
	idleProgress, deletionProgress harness.Progress
	// lateMargins holds how long before the deadline the mover first presses.
	lateMargins map[harness.Progress]time.Duration
}

func chooseBehavior(rng *rand.Rand, s scenario) behavior {
	chooseProgress := func(matchesPerCase int) harness.Progress {
		if rng.IntN(matchesPerCase) > 0 {
			return harness.ProgressEnded
		}
		return harness.Progress(rng.IntN(minTurnCount))
	}
	b := behavior{chooseProgress(matchesPerIdleTurn), chooseProgress(matchesPerDeletion), map[harness.Progress]time.Duration{}}
	if b.idleProgress != harness.ProgressEnded && rng.IntN(4) == 0 {
		b.deletionProgress = b.idleProgress
	}
	if b.idleProgress == b.deletionProgress && s.opponent == profile.OpponentInvitee {
		// Only the mover can delete a board in their DM, which earns no time against another person.
		b.deletionProgress = harness.ProgressEnded
	}
	firstLateProgress := chooseProgress(matchesPerLatePlay)
	for progress := firstLateProgress; progress < min(firstLateProgress+maxLateTurnCount, harness.ProgressEnded); progress++ {
		b.lateMargins[progress] = minLateMargin + time.Duration(rng.Int64N(int64(maxLateMargin-minLateMargin)))
	}
	return b
}

// observedTurn is what a mover saw and did in one turn.
type observedTurn struct {
	mover  *player
	isIdle bool
	// deadline is the earliest that the turn's deadline can be, judging by the players' own observations.
	deadline time.Time
	// plannedPressAt is zero unless the mover is a late player. firstPressAt is zero until they press.
	plannedPressAt, firstPressAt time.Time
	// deletedAt and repostedAt are zero unless the mover's board was deleted, and then posted again.
	deletedAt, repostedAt time.Time
}

// recordTurn records that mover has seen their turn at current.
func (c *recordingClient) recordTurn(mover *player, current clientProgress) *observedTurn {
	c.mu.Lock()
	defer c.mu.Unlock()
	observed := c.matches[current.matchIndex]
	turn := &observedTurn{mover: mover, isIdle: current.progress == c.idleProgress, deadline: observed.computeEarliestDeadline(mover, current.progress)}
	if margin, isLate := c.lateMargins[current.progress]; isLate {
		turn.plannedPressAt = turn.deadline.Add(-margin)
	}
	observed.turns[current.progress] = turn
	return turn
}

// computeEarliestDeadline relies on two bounds: a turn starts after the first press of every earlier turn, and its mover
// has minVisibleTime from when the position is shown.
func (o *observedMatch) computeEarliestDeadline(mover *player, progress harness.Progress) time.Time {
	deadline := o.firstSeenAt[observation{mover.platformRoom, progress}].Add(minVisibleTime)
	for earlierProgress, earlier := range o.turns {
		if bound := earlier.firstPressAt.Add(turnTimeout); earlierProgress < progress && bound.After(deadline) {
			deadline = bound
		}
	}
	return deadline
}

// recordPress must be called just before each press in turn.
func (c *recordingClient) recordPress(turn *observedTurn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if turn.firstPressAt.IsZero() {
		turn.firstPressAt = time.Now()
		c.appendLog("%s has until at least %s", turn.mover.user.Name, turn.deadline.Format(timeFormat))
	}
}

// deleteBoards deletes the boards of turn, except private views, without telling the bot.
func (c *recordingClient) deleteBoards(turn *observedTurn, boards []bottest.Message) {
	for _, m := range boards {
		if !isPrivateView(m) {
			c.mu.Lock()
			turn.deletedAt = time.Now()
			c.appendLog("message %s is deleted", m.ID)
			c.mu.Unlock()
			turn.mover.platform.Transcript().Delete(m)
		}
	}
}
