package chaos

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store"
)

type violationKind string

const (
	lostMove         violationKind = "moves lost"
	wrongResultCount violationKind = "results counted twice or not at all"
	wrongHistory     violationKind = "wrong histories"
	wrongRating      violationKind = "wrong ratings"
	staleMessage     violationKind = "messages left stale"
	unfairResult     violationKind = "unfair results"
	missedTimeout    violationKind = "idle players not timed out"
)

const (
	timeFormat      = "04:05.00"
	maxPrintedCases = 3
)

type auditReport struct {
	injector                                                *faultInjector
	matchCount, moveCount, timeoutCount, duplicatePostCount int
	// matchCountByFeature shows what the run covered, because an audit says nothing about an unused feature.
	matchCountByFeature map[string]int
	clockCoverage
	// violations holds a description of each case, with the client's log.
	violations map[violationKind][]string
}

func newAuditReport(injector *faultInjector) *auditReport {
	return &auditReport{
		injector: injector, matchCountByFeature: map[string]int{}, violations: map[violationKind][]string{},
		deadlinesByFault: map[faultKind]deadlineCounts{},
	}
}

func (r *auditReport) addViolation(kind violationKind, client *recordingClient, format string, args ...any) {
	summary := client.host().user.Name + ": " + fmt.Sprintf(format, args...)
	r.violations[kind] = append(r.violations[kind], strings.Join(append([]string{summary}, client.formatLog()...), "\n      "))
}

func (r *auditReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "  %d games, %d moves, %d losses on time, %d duplicate messages\n", r.matchCount, r.moveCount, r.timeoutCount, r.duplicatePostCount)
	var featureCounts []string
	for _, feature := range slices.Sorted(maps.Keys(r.matchCountByFeature)) {
		featureCounts = append(featureCounts, fmt.Sprint(r.matchCountByFeature[feature], " ", feature))
	}
	fmt.Fprintf(&text, "  %s\n", strings.Join(featureCounts, ", "))
	fmt.Fprintf(&text, "  %d failed calls, %d repeated updates\n", r.injector.failedCallCount.Load(), r.injector.redeliveryCount.Load())
	text.WriteString(r.formatClockCoverage())
	for _, kind := range []violationKind{lostMove, wrongResultCount, wrongHistory, wrongRating, staleMessage, unfairResult, missedTimeout} {
		fmt.Fprintf(&text, "  %s: %d\n", kind, len(r.violations[kind]))
		for _, description := range r.violations[kind][:min(len(r.violations[kind]), maxPrintedCases)] {
			fmt.Fprintf(&text, "    such as %s\n", description)
		}
	}
	if len(r.violations) > 0 {
		for _, injection := range r.injector.injections {
			fmt.Fprintf(&text, "  %s from %s to %s\n", injection.kind, injection.start.Format(timeFormat), injection.end.Format(timeFormat))
		}
	}
	return text.String()
}

const (
	// idleTimeout is how long the bot has to finish its pending work after the faults stop.
	idleTimeout = 90 * time.Second
	// historyPageSize exceeds the number of matches of any player.
	historyPageSize = 10
)

// listMatchesWhenIdle returns the ID of every match, once no match has scheduled work or after idleTimeout.
func listMatchesWhenIdle(ctx context.Context, databaseURL string) (ids []match.ID, err error) {
	backend, err := store.ParseBackend(databaseURL)
	if err != nil {
		return nil, err
	}
	pool, err := backend.Connect()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	for pendingCount, deadline := 1, time.Now().Add(idleTimeout); pendingCount > 0 && time.Now().Before(deadline); {
		// A delayed call may still be in flight.
		time.Sleep(bottest.SlowCallDelay)
		if err := pool.QueryRowContext(ctx, "SELECT COUNT(*) FROM matches WHERE wake_at IS NOT NULL").Scan(&pendingCount); err != nil {
			return nil, err
		}
	}
	rows, err := pool.QueryContext(ctx, "SELECT id FROM matches ORDER BY id")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id match.ID
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}

func (r *auditReport) auditClients(ctx context.Context, db *store.Store, matchIDs []match.ID, clients []*recordingClient) error {
	matchesByHost := map[match.PlayerID][]store.StoredMatch{}
	for _, id := range matchIDs {
		stored, err := db.Load(ctx, id)
		if err != nil {
			return err
		}
		matchesByHost[stored.Match.HostID()] = append(matchesByHost[stored.Match.HostID()], stored)
	}
	for _, client := range clients {
		client.stopRecording()
		matches := matchesByHost[client.host().profile.Account.ID]
		if len(matches) > 2 || len(matches) == 2 && !client.hasRematch {
			r.addViolation(wrongResultCount, client, "one command created %d matches", len(matches))
		}
		for _, observed := range client.matches {
			if !slices.ContainsFunc(matches, func(stored store.StoredMatch) bool { return stored.ID == observed.id }) {
				r.addViolation(lostMove, client, "match %d was shown but is not stored", observed.id)
			}
		}
		for i, stored := range matches {
			r.checkMatch(client, i, stored)
		}
		if len(matches) > 0 {
			r.checkFinalMessages(client, matches[len(matches)-1])
		}
		for _, p := range client.players {
			if err := r.checkRecords(ctx, db, client, p.profile.Account, matches); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *auditReport) checkMatch(client *recordingClient, matchIndex int, stored store.StoredMatch) {
	m, observed := stored.Match, &observedMatch{}
	if i := client.findMatchIndex(stored.ID); i >= 0 {
		observed = client.matches[i]
	}
	r.matchCount, r.moveCount = r.matchCount+1, r.moveCount+len(m.Moves)
	host := m.Player(m.Host)
	for feature, isUsed := range map[string]bool{
		"across platforms": m.ByInvitation, "with quick moves": host.AutoAccept, "delegated": host.Assistance.Augmentation == match.AugmentationDelegated,
		"with private advice": observed.hasPrivateAdvice, "with a result animation": observed.hasAnimation,
		"rated rematches": matchIndex > 0 && stored.Ratings != nil, "in a chosen theme": host.Theme != "",
		"not in English": i18n.NewLocalizer(stored.Primary.Language).Language() != i18n.Localizer{}.Language(),
	} {
		count := r.matchCountByFeature[feature]
		if isUsed && len(m.Moves) > 0 {
			count++
		}
		r.matchCountByFeature[feature] = count // An unused feature is reported as zero.
	}
	for cell, mark := range observed.marksByCell {
		moveIndex := slices.IndexFunc(m.Moves, func(move engine.Move) bool { return int(move.To) == cell && move.LeavingSeat == engine.NoSeat })
		if moveIndex < 0 || mark != []string{"X", "O"}[moveIndex%2] {
			r.addViolation(lostMove, client, "%s was shown on cell %d, but the stored moves are %v", mark, cell, m.Moves)
		}
	}
	r.checkClock(client, observed, m)
}

// checkFinalMessages checks that each player's room shows the result of stored, the client's last match.
// Private views are not checked, because they may be stale.
func (r *auditReport) checkFinalMessages(client *recordingClient, stored store.StoredMatch) {
	storedMessages := append([]delivery.Message{stored.Primary}, stored.DirectMessages...)
	for i, p := range client.players {
		if i > 0 && p.platformRoom == client.host().platformRoom {
			continue
		} else if i >= len(storedMessages) {
			r.addViolation(staleMessage, client, "%s received no board", p.user.Name)
			continue
		}
		expected := board.RenderMatch(board.MatchView{
			ID: stored.ID, Match: stored.Match, HeadToHeadTally: stored.HeadToHeadTally, Ratings: stored.Ratings,
			Localizer: i18n.NewLocalizer(storedMessages[i].Language), Limits: bots.Limits{MaxButtonColumns: 5, MaxButtonRows: 5},
		})
		actual, _ := p.platform.Transcript().Find(p.room, storedMessages[i].ID)
		if actual.Text != expected.Text.String() || stored.Match.IsLive() {
			r.addViolation(staleMessage, client, "%s's message is %q, expected %q", p.user.Name, actual.Text, expected.Text)
		}
		messages, _ := p.platform.Transcript().ListMessages(p.room)
		if len(slices.DeleteFunc(messages, func(m bottest.Message) bool { return !harness.IsMatchMessage(m) || isPrivateView(m) })) > 1 {
			r.duplicatePostCount++
		}
	}
}

// checkRecords recomputes the stats, history and rating of person from matches, which are ordered oldest
// first, and compares them with the stored ones.
func (r *auditReport) checkRecords(ctx context.Context, db *store.Store, client *recordingClient, person match.Person, matches []store.StoredMatch) error {
	var unassistedTally, augmentedTally, ratedTally match.Tally
	var expectedHistory, actualHistory []match.ID
	expectedPoints := rating.Initial.Points
	for _, stored := range matches {
		m := stored.Match
		seat := m.FindSeat(person)
		if seat == engine.NoSeat || !m.Result.IsCounted() {
			continue
		}
		tally := m.ComputeTally(seat)
		if expectedHistory = append(expectedHistory, stored.ID); m.IsAugmented() {
			augmentedTally = augmentedTally.Add(tally)
		} else {
			unassistedTally = unassistedTally.Add(tally)
		}
		if m.IsRateable() != (stored.Ratings != nil) {
			r.addViolation(wrongRating, client, "IsRateable is %t, but the rating changes are %v", m.IsRateable(), stored.Ratings)
		} else if m.IsRateable() {
			change := stored.Ratings[seat-engine.First]
			if change.Before.Points != expectedPoints {
				r.addViolation(wrongRating, client, "%s started a match with rating %.1f, expected %.1f", person.Name, change.Before.Points, expectedPoints)
			}
			ratedTally, expectedPoints = ratedTally.Add(tally), change.After.Points
		}
	}

	stats, statsErr := db.LoadStats(ctx, person)
	history, historyErr := db.LoadHistory(ctx, person, 0, historyPageSize)
	if err := errors.Join(statsErr, historyErr); err != nil {
		return err
	}
	if stats.TotalTally() != unassistedTally || stats.AugmentedTally != augmentedTally {
		r.addViolation(wrongResultCount, client, "%s has tally %+v and augmented tally %+v, expected %+v and %+v", person.Name, stats.TotalTally(), stats.AugmentedTally, unassistedTally, augmentedTally)
	}
	for _, game := range slices.Backward(history.Games) {
		actualHistory = append(actualHistory, game.MatchID)
	}
	if !slices.Equal(actualHistory, expectedHistory) {
		r.addViolation(wrongHistory, client, "%s has history %v, expected %v", person.Name, actualHistory, expectedHistory)
	}
	if actual := append(stats.Ratings, record.GameRating{Rating: rating.Initial})[0]; actual.Tally != ratedTally || actual.Points != expectedPoints {
		r.addViolation(wrongRating, client, "%s has rating %.1f from %+v, expected %.1f from %+v", person.Name, actual.Points, actual.Tally, expectedPoints, ratedTally)
	}
	return nil
}
