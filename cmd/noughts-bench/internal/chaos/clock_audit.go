package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/match"
)

// minFairUptime is the least uninterrupted time that a player who loses on time must have had to move.
const minFairUptime = turnTimeout * 2 / 3

type interval struct{ start, end time.Time }

func (i interval) overlaps(other interval) bool {
	return i.start.Before(other.end) && other.start.Before(i.end)
}

// computeLongestGap returns the length of the longest part of i that overlaps none of excluded.
func (i interval) computeLongestGap(excluded []interval) (longest time.Duration) {
	for _, other := range slices.SortedFunc(slices.Values(excluded), func(a, b interval) int { return a.start.Compare(b.start) }) {
		if i.overlaps(other) {
			longest, i.start = max(longest, other.start.Sub(i.start)), other.end
		}
	}
	return max(longest, i.end.Sub(i.start))
}

// clockCoverage shows how hard a run tested the clock, because a fault that meets no deadline cannot cause a loss.
type clockCoverage struct {
	deadlinesByFault             map[faultKind]deadlineCounts
	deletionCount, lateTurnCount int
	// idleDurations holds how long each idle player saw their turn before it timed out.
	idleDurations []time.Duration
}

// deadlineCounts counts the unfinished turns in which a fault was active within maxLateMargin before the deadline.
type deadlineCounts struct{ totalCount, idleCount int }

// checkClock audits the ending of m. It takes the ending from the store, and all evidence from observed.
func (r *auditReport) checkClock(client *recordingClient, observed *observedMatch, m match.Match) {
	finalProgress, isTimeout := harness.Progress(m.TurnCount()), m.Result.Ending == match.ByTimeout
	for progress, turn := range observed.turns {
		if progress == harness.ProgressChallenge {
			continue
		}
		visible := observed.computeVisibleInterval(turn.mover, progress)
		r.countCoverage(turn, visible)
		switch {
		case !turn.isIdle, turn.mover == client.host() && client.hostCoach == match.AugmentationDelegated:
			// A delegated coach moves for a player whose time runs out.
		case isTimeout && progress == finalProgress:
			r.idleDurations = append(r.idleDurations, visible.end.Sub(visible.start))
		default:
			r.addViolation(missedTimeout, client, "%s was idle after %d marks, but the ending is %q after %d", turn.mover.user.Name, progress, m.Result.Ending, finalProgress)
		}
	}
	switch {
	case isTimeout:
		r.timeoutCount++
		if reason := r.explainUnfairTimeout(observed, finalProgress); reason != "" {
			r.addViolation(unfairResult, client, "a loss on time after %d marks, but %s", finalProgress, reason)
		}
	case m.Result.Ending == match.ByLeaving, m.Result.Ending == match.Unreachable && len(observed.turns) > 0:
		r.addViolation(unfairResult, client, "the ending is %q, but no player left and every chat was accessible", m.Result.Ending)
	}
}

// explainUnfairTimeout returns "" only if the mover at progress did not press in time, and had minFairUptime with the
// board visible and no downtime.
func (r *auditReport) explainUnfairTimeout(observed *observedMatch, progress harness.Progress) string {
	turn := observed.turns[progress]
	if turn == nil {
		return "the loser never saw the position"
	}
	// A late player can miss the deadline if this process is slow. Any other player tries to move from the start.
	hasMissedDeadline := !turn.plannedPressAt.IsZero() && (turn.firstPressAt.IsZero() || turn.firstPressAt.After(turn.deadline))
	if !turn.isIdle && !hasMissedDeadline {
		return "the loser pressed in time or had no board to press"
	}
	visible := observed.computeVisibleInterval(turn.mover, progress)
	excluded := []interval{turn.computeDeletedInterval(visible.end)}
	for _, injection := range r.injector.listInjections(turn.mover.platform) {
		if r.injector.faults[injection.kind].isDowntime {
			excluded = append(excluded, injection.interval)
		}
	}
	if visible.start.IsZero() || visible.computeLongestGap(excluded) < minFairUptime {
		return fmt.Sprint("the loser had under ", minFairUptime, " to move")
	}
	return ""
}

// computeVisibleInterval returns when the room of mover first showed progress, and when it first showed a later one.
// Either is zero if that never happened.
func (o *observedMatch) computeVisibleInterval(mover *player, progress harness.Progress) (visible interval) {
	visible.start = o.firstSeenAt[observation{mover.platformRoom, progress}]
	for later := progress + 1; later <= harness.ProgressEnded && visible.end.IsZero(); later++ {
		visible.end = o.firstSeenAt[observation{mover.platformRoom, later}]
	}
	return visible
}

// computeDeletedInterval returns when the mover had no board. It overlaps nothing if the board was not deleted.
func (t *observedTurn) computeDeletedInterval(turnEnd time.Time) interval {
	if !t.deletedAt.IsZero() && t.repostedAt.Before(t.deletedAt) {
		return interval{t.deletedAt, turnEnd}
	}
	return interval{t.deletedAt, t.repostedAt}
}

func (r *auditReport) countCoverage(turn *observedTurn, visible interval) {
	if !turn.plannedPressAt.IsZero() && !turn.firstPressAt.IsZero() && turn.firstPressAt.Before(turn.deadline) {
		r.lateTurnCount++
	}
	injections := r.injector.listInjections(turn.mover.platform)
	if !turn.deletedAt.IsZero() {
		r.deletionCount++
		injections = append(injections, injection{deletedBoard, turn.computeDeletedInterval(visible.end)})
	}
	finalPart := interval{turn.deadline.Add(-maxLateMargin), turn.deadline}
	for _, injection := range injections {
		if injection.overlaps(finalPart) && visible.overlaps(finalPart) && visible.end.After(injection.start) {
			counts := r.deadlinesByFault[injection.kind]
			if counts.totalCount++; turn.isIdle {
				counts.idleCount++
			}
			r.deadlinesByFault[injection.kind] = counts
		}
	}
}

func (r *auditReport) formatClockCoverage() string {
	var text strings.Builder
	injectionCounts := map[faultKind]int{deletedBoard: r.deletionCount}
	for kind := range r.injector.faults {
		injectionCounts[kind] = r.injector.countInjections(kind)
	}
	for _, kind := range slices.Sorted(maps.Keys(injectionCounts)) {
		counts := r.deadlinesByFault[kind]
		fmt.Fprintf(&text, "  %s: injected %d times, met %d deadlines, %d of them of idle players\n", kind, injectionCounts[kind], counts.totalCount, counts.idleCount)
	}
	fmt.Fprintf(&text, "  %d moves were begun within %s before the deadline\n", r.lateTurnCount, maxLateMargin)
	if len(r.idleDurations) > 0 {
		fmt.Fprintf(&text, "  %d idle players timed out, after a median of %.1f s and at most %.1f s\n",
			len(r.idleDurations), harness.ComputeMedian(r.idleDurations).Seconds(), slices.Max(r.idleDurations).Seconds())
	}
	return text.String()
}
