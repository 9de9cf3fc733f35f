package chaos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/match"
)

// recordingClient plays a match, and its rematch if any, despite faults, and records every message that it receives.
type recordingClient struct {
	scenario
	sim       harness.SimulatedMatch
	players   []*player
	injector  *faultInjector
	thinkTime time.Duration
	behavior

	mu sync.Mutex
	// matches holds the match and its rematch, in the order in which they appeared.
	matches []*observedMatch
	// log has an entry for each press, and for each revision or deletion of a message.
	log []logEntry
}

type logEntry struct {
	text string
	// press is nil unless the entry is for one. Its response may arrive later.
	press *bottest.Exchange
}

type observedMatch struct {
	id match.ID
	// marksByCell holds every mark that any message has shown.
	marksByCell map[int]string
	// firstSeenAt excludes private views.
	firstSeenAt map[observation]time.Time
	// turns holds each turn, including Join, that a player has seen.
	turns                          map[harness.Progress]*observedTurn
	hasPrivateAdvice, hasAnimation bool
}

func newObservedMatch(id match.ID) *observedMatch {
	return &observedMatch{id: id, marksByCell: map[int]string{}, firstSeenAt: map[observation]time.Time{}, turns: map[harness.Progress]*observedTurn{}}
}

type observation struct {
	platformRoom
	progress harness.Progress
}

// clientProgress is the progress of the match at matchIndex in recordingClient.matches.
type clientProgress struct {
	matchIndex int
	progress   harness.Progress
}

func (p clientProgress) compare(other clientProgress) int {
	return cmp.Or(cmp.Compare(p.matchIndex, other.matchIndex), cmp.Compare(p.progress, other.progress))
}

func newRecordingClient(injector *faultInjector, clientIndex int64, thinkTime time.Duration) *recordingClient {
	c := &recordingClient{injector: injector, thinkTime: thinkTime, idleProgress: harness.ProgressEnded, deletionProgress: harness.ProgressEnded}
	c.scenario, c.sim, c.players = assignScenario(injector.env, clientIndex)
	if thinkTime == 0 {
		// Matches with a thinkTime run one at a time, so each wait for a deadline would add to the run.
		c.behavior = chooseBehavior(c.sim.RNG, c.scenario)
	}
	for _, p := range c.players {
		p.platform.Transcript().Watch(p.room, func(m bottest.Message) { c.recordMessage(p.platformRoom, m) })
	}
	return c
}

func (c *recordingClient) host() *player { return c.players[0] }

func (c *recordingClient) stopRecording() {
	for _, p := range c.players {
		p.platform.Transcript().Watch(p.room, nil)
	}
}

func isPrivateView(m bottest.Message) bool { return m.ViewerID != 0 }

func (c *recordingClient) recordMessage(room platformRoom, m bottest.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	lastLine := m.Text[strings.LastIndex(m.Text, "\n")+1:]
	c.appendLog("message %s: %s %q", m.ID, m.FormatGrid(), lastLine)
	id := harness.ParseMatchID(m)
	if id == 0 {
		return
	} else if c.findMatchIndex(id) < 0 {
		c.matches = append(c.matches, newObservedMatch(id))
	}
	observed := c.matches[c.findMatchIndex(id)]
	if key := (observation{room, harness.ParseProgress(m)}); !isPrivateView(m) && observed.firstSeenAt[key].IsZero() {
		observed.firstSeenAt[key] = m.ChangedAt
	}
	if turn := observed.turns[harness.ParseProgress(m)]; turn != nil && !isPrivateView(m) && turn.mover.platformRoom == room && turn.repostedAt.Before(turn.deletedAt) {
		turn.repostedAt = m.ChangedAt
	}
	observed.hasPrivateAdvice = observed.hasPrivateAdvice || isPrivateView(m) && strings.Contains(m.FormatGrid(), "💡")
	observed.hasAnimation = observed.hasAnimation || m.Animated
	for i, cell := range m.ListGridButtons() {
		// A second mark on one cell is appended, because one of the two moves must have been lost.
		if harness.IsMarked(cell) && !strings.Contains(observed.marksByCell[i], cell.Label) {
			observed.marksByCell[i] += cell.Label
		}
	}
}

// appendLog must be called with c.mu held.
func (c *recordingClient) appendLog(format string, args ...any) {
	c.log = append(c.log, logEntry{text: time.Now().Format(timeFormat) + " " + fmt.Sprintf(format, args...)})
}

func (c *recordingClient) logPress(p *player, m bottest.Message, button bottest.Button, press *bottest.Exchange) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.appendLog("%s presses %s on message %s", p.user.Name, button.Data, m.ID)
	c.log[len(c.log)-1].press = press
}

// formatLog must not be called while the players run.
func (c *recordingClient) formatLog() (lines []string) {
	for _, entry := range c.log {
		if entry.press != nil {
			if response, hasResponse := entry.press.WaitForResponse(0); hasResponse {
				entry.text += fmt.Sprintf(", response at %s: %q", response.ReceivedAt.Format(timeFormat), response.Note)
			}
		}
		lines = append(lines, entry.text)
	}
	return lines
}

// findMatchIndex returns -1 if id is not in c.matches. The caller must hold c.mu while the players run.
func (c *recordingClient) findMatchIndex(id match.ID) int {
	return slices.IndexFunc(c.matches, func(observed *observedMatch) bool { return observed.id == id })
}

func (c *recordingClient) parseProgress(m bottest.Message) clientProgress {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id := harness.ParseMatchID(m); id != 0 {
		return clientProgress{c.findMatchIndex(id), harness.ParseProgress(m)}
	}
	// A match that ended without a result has no buttons and no rematch.
	return clientProgress{len(c.matches), harness.ProgressEnded}
}

// findMover returns nil if the CPU or nobody must act. In a rematch the players swap seats.
func (c *recordingClient) findMover(current clientProgress) *player {
	seatIndex := (int(current.progress) + 2 + current.matchIndex) % 2
	if current.progress == harness.ProgressNotPosted || current.progress == harness.ProgressEnded || seatIndex >= len(c.players) {
		return nil
	}
	return c.players[seatIndex]
}

// findLatestBoards returns the match messages visible to p that have the greatest progress. There are several
// if p has a private view, or if the bot repeated a post whose response was lost.
func (c *recordingClient) findLatestBoards(p *player) (latest clientProgress, boards []bottest.Message, changed <-chan struct{}) {
	messages, changed := p.platform.Transcript().ListMessages(p.room)
	latest = clientProgress{0, harness.ProgressNotPosted}
	for _, m := range messages {
		if !harness.IsMatchMessage(m) || isPrivateView(m) && m.ViewerID != p.user.ID {
			continue
		}
		switch current := c.parseProgress(m); current.compare(latest) {
		case +1:
			latest, boards = current, []bottest.Message{m}
		case 0:
			boards = append(boards, m)
		}
	}
	return latest, boards, changed
}
