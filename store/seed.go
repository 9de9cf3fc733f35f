package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/engine/profile"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

const rowsPerCommit = 200 * insertBatchSize

// Seed bulk-loads profiles and finished matches into an empty store, for benchmarks. It computes in memory
// the records that saving each match would have produced, taking its ID as the time in Unix nanoseconds.
func (s *Store) Seed(ctx context.Context, profiles []profile.Profile, matches iter.Seq[StoredMatch]) error {
	rows := seedRows{
		players: map[record.PlayerKey]schema.Player{}, tallies: map[record.TallyKey]schema.Tally{},
		pairs: map[record.AccountPair]schema.OpponentPair{}, ratingIndex: newRatingIndex(),
	}
	var matchRows []schema.Match
	for stored := range matches {
		rows.addMatch(&stored)
		encoded, err := stored.encode()
		if matchRows = append(matchRows, encoded.row); err == nil && len(matchRows) == rowsPerCommit {
			err, matchRows = bulkInsert(ctx, s, matchRows), matchRows[:0]
		}
		if err != nil {
			return err
		}
	}
	var profileRows []schema.Profile
	for _, p := range profiles {
		state, err := json.Marshal(p)
		if err != nil {
			return err
		}
		profileRows = append(profileRows, schema.Profile{ID: p.Account.ID, Version: 1, State: string(state)})
	}
	// The two largest indexes are much faster to build in key order.
	slices.SortStableFunc(rows.history, func(a, b schema.HistoryEntry) int { return cmp.Compare(a.Player, b.Player) })
	slices.SortStableFunc(rows.links, func(a, b schema.MatchIndexEntry) int { return cmp.Compare(a.Name, b.Name) })
	standings := rows.computeStandings()
	return errors.Join(
		bulkInsert(ctx, s, matchRows), bulkInsert(ctx, s, rows.links), bulkInsert(ctx, s, rows.history), bulkInsert(ctx, s, profileRows),
		bulkInsertValues(ctx, s, rows.players), bulkInsertValues(ctx, s, rows.tallies), bulkInsertValues(ctx, s, rows.pairs),
		bulkInsertValues(ctx, s, rows.ratings), bulkInsertValues(ctx, s, rows.members),
		bulkInsert(ctx, s, standings), bulkInsert(ctx, s, diffScoreCounts(nil, standings)),
	)
}

func bulkInsert[Row any](ctx context.Context, s *Store, rows []Row) error {
	for chunk := range slices.Chunk(rows, rowsPerCommit) {
		if err := s.transact(ctx, func(tx *gorm.DB) error { return tx.CreateInBatches(chunk, insertBatchSize).Error }); err != nil {
			return err
		}
	}
	return nil
}

func bulkInsertValues[Key comparable, Row any](ctx context.Context, s *Store, rows map[Key]Row) error {
	return bulkInsert(ctx, s, slices.Collect(maps.Values(rows)))
}

// seedRows accumulates the rows that depend on matches.
type seedRows struct {
	links   []schema.MatchIndexEntry
	history []schema.HistoryEntry
	players map[record.PlayerKey]schema.Player
	tallies map[record.TallyKey]schema.Tally
	pairs   map[record.AccountPair]schema.OpponentPair
	ratingIndex
}

// addMatch is the in-memory counterpart of updateRecords.
func (r *seedRows) addMatch(stored *StoredMatch) {
	m, now := stored.Match, time.Unix(0, int64(stored.ID))
	r.links = append(r.links, stored.computeLinks()...)
	results := record.ListSeatResults(m, record.Snapshot{})
	for _, result := range results {
		player, found := r.players[result.Player]
		if !found {
			player = newPlayerRow(m.Player(result.Seat).Person)
		}
		player.Counters = player.AddResult(result)
		r.players[player.ID] = player
		r.history = append(r.history, schema.HistoryEntry{Player: player.ID, Number: player.GameCount, MatchID: stored.ID, EndedAt: now.UnixMilli()})
		if result.Tally.GameCount() > 0 {
			r.tallies[result.TallyKey] = schema.Tally{TallyKey: result.TallyKey, Tally: r.tallies[result.TallyKey].Add(result.Tally)}
		}
	}
	pairs := record.ListAccountPairs(m, results)
	counts := make([]record.DailyRatedGameCount, len(pairs))
	for i, pair := range pairs {
		counts[i] = r.pairs[pair].DailyRatedGameCount
	}
	if updated, isRated := record.IncrementDailyCounts(counts, now); isRated && record.IsRateable(m, len(results)) {
		counts = updated
		_, _, stored.Ratings = r.applyMatch(m, now)
	}
	for i, pair := range pairs {
		r.pairs[pair] = schema.OpponentPair{AccountPair: pair, DailyRatedGameCount: counts[i]}
	}
}
