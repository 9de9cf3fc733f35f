package delivery

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var now = time.Unix(1000, 0)

// newLeasedState returns a stale message whose revision 5 is being sent by owner.
func newLeasedState(owner Replica) State {
	state, _ := State{}.BeginTurn().Invalidate(5, false).Schedule(owner, now, true, false)
	return state
}

func TestSchedule(t *testing.T) {
	stale := State{Revision: 5, Stale: true}
	for name, test := range map[string]struct {
		state                State
		elapsed              time.Duration
		invalidated, posting bool
		expectedOwner        Replica
		expectedSend         bool
		expectedCheckDelay   time.Duration
	}{
		"redraw takes the lease":         {state: stale, invalidated: true, expectedOwner: "a", expectedSend: true, expectedCheckDelay: 2 * time.Second},
		"pending post is not repeated":   {state: stale, invalidated: true, posting: true, expectedOwner: "a", expectedCheckDelay: 2 * time.Second},
		"own lease is renewed":           {state: newLeasedState("a"), elapsed: time.Second, expectedOwner: "a", expectedCheckDelay: 2 * time.Second},
		"other lease is respected":       {state: newLeasedState("b"), elapsed: 3 * time.Second, invalidated: true, expectedOwner: "b"},
		"expired lease is taken over":    {state: newLeasedState("b"), elapsed: 4 * time.Second, invalidated: true, expectedOwner: "a", expectedSend: true, expectedCheckDelay: 2 * time.Second},
		"retry delay doubles":            {state: State{Stale: true, FailureCount: 3}, expectedCheckDelay: 2 * time.Second},
		"retry delay is capped":          {state: State{Stale: true, FailureCount: 400}, expectedCheckDelay: time.Minute},
		"retry waits for an orphan edit": {state: State{Stale: true, OrphanEditDeadline: now.Add(3 * time.Second)}, expectedCheckDelay: 3 * time.Second},
	} {
		at := now.Add(test.elapsed)
		state, plan := test.state.Schedule("a", at, test.invalidated, test.posting)
		assert.Equal(t, Plan{test.expectedSend, at.Add(test.expectedCheckDelay)}, plan, name)
		assert.Equal(t, test.expectedOwner, state.LeaseOwner, name)
	}
	_, plan := State{}.Schedule("a", now, false, false)
	assert.Zero(t, plan, "a delivered message needs no check")
}

func TestTickDoesNotMakeMessageStale(t *testing.T) {
	assert.False(t, State{}.Invalidate(1, true).Stale)
	assert.True(t, State{}.Invalidate(1, false).Invalidate(2, true).Stale)
}

func TestMarkDelivered(t *testing.T) {
	orphaned := newLeasedState("a")
	orphaned.OrphanEditDeadline = now.Add(time.Second)
	type outcome struct {
		revision               Revision
		stale, turnUndelivered bool
		owner                  Replica
	}
	for name, test := range map[string]struct {
		state    State
		attempt  Attempt
		expected outcome
	}{
		"latest revision":            {newLeasedState("a"), Attempt{Replica: "a", Revision: 5}, outcome{revision: 5}},
		"followed by own edit":       {newLeasedState("a"), Attempt{Replica: "a", Revision: 4}, outcome{5, true, true, "a"}},
		"older revision of the turn": {newLeasedState("a"), Attempt{Replica: "a", Revision: 4, ShowsCurrentTurn: true}, outcome{5, true, false, "a"}},
		"post is not ordered":        {newLeasedState("a"), Attempt{Replica: "a", Revision: 4, IsPost: true}, outcome{6, true, true, "a"}},
		"overwrote another replica":  {State{Revision: 5}, Attempt{Replica: "b", Revision: 4}, outcome{revision: 6, stale: true}},
		"newer revision not sent":    {newLeasedState("a").Invalidate(7, false), Attempt{Replica: "a", Revision: 5}, outcome{8, true, true, ""}},
		"closed message":             {State{}, Attempt{Replica: "a", Revision: 4}, outcome{}},
		"before an orphan edit":      {orphaned, Attempt{Replica: "a", Revision: 5, ScheduledAt: now}, outcome{revision: 5, stale: true}},
		"after an orphan edit":       {orphaned, Attempt{Replica: "a", Revision: 5, ScheduledAt: now.Add(time.Second)}, outcome{revision: 5}},
	} {
		state := test.state.MarkDelivered(test.attempt)
		assert.Equal(t, test.expected, outcome{state.Revision, state.Stale, state.TurnUndelivered, state.LeaseOwner}, name)
	}
}

func TestFailuresAreCountedUntilDelivery(t *testing.T) {
	attempt := Attempt{Replica: "a", Revision: 5}
	failed := newLeasedState("a").MarkFailed(attempt).MarkFailed(attempt)
	assert.Equal(t, 2, failed.FailureCount)
	assert.Empty(t, failed.LeaseOwner)
	assert.False(t, failed.IsDelivered())
	assert.Zero(t, failed.MarkDelivered(attempt).FailureCount)
	assert.True(t, failed.MarkDelivered(attempt).IsDelivered())
}

func TestLostMessageIgnoresEarlierAttempt(t *testing.T) {
	lost := newLeasedState("a").MarkLost()
	assert.Empty(t, lost.LeaseOwner)
	assert.True(t, lost.MarkDelivered(Attempt{Replica: "a", Revision: 5}).Stale)
}

func TestRecover(t *testing.T) {
	restart, leased := now.Add(time.Second), newLeasedState("a")
	assert.Equal(t, leased.LeaseExpiry, leased.Recover("a", restart, restart, false).OrphanEditDeadline)
	assert.Equal(t, leased, leased.Recover("b", restart, restart, false), "lease of another replica")
	assert.Equal(t, leased, leased.Recover("a", now, restart, false), "lease of this process")
	assert.True(t, State{Revision: Revision(now.UnixNano())}.Recover("a", restart, restart, true).Stale)
	assert.False(t, State{Revision: Revision(restart.UnixNano())}.Recover("a", restart, restart, true).Stale)
	assert.Zero(t, State{}.WithButtonsRequestedAt(now).Recover("a", now, now, false))
}

func TestWithEphemeralDoesNotModifyReceiver(t *testing.T) {
	original := Message{}.WithEphemeral("ann", EphemeralMessage{ID: "1"})
	assert.Empty(t, original.WithEphemeral("ann", EphemeralMessage{}).Ephemerals)
	assert.Equal(t, "1", original.Ephemerals["ann"].ID)
}
