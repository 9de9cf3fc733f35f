package store

import (
	"cmp"
	"context"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

// accountExport is an allowlist of what an account's owner may see, so that a new stored field cannot leak.
type accountExport struct {
	Account  match.Person          `json:"account"`
	Settings profile.Settings      `json:"settings"`
	Recent   profile.RecentOptions `json:"recent_choices"`
	// Personas are those in the profile. Records are for those that have played.
	Personas         []profile.Persona                         `json:"personas,omitempty"`
	Records          []exportedRecord                          `json:"records,omitempty"`
	DebateThresholds map[match.Augmentor]map[engine.GameID]int `json:"coach_thresholds,omitempty"`
	// Cooldowns holds when the account last started a game in each community that has a cooldown.
	Cooldowns map[match.CommunityID]time.Time `json:"cooldowns,omitempty"`
	SignIn    exportedSignIn                  `json:"sign_in,omitzero"`
	Games     gameStream                      `json:"games"`
}

// gameStream writes a JSON array while it reads the games, so that only one batch of them is in memory.
type gameStream func(*jsontext.Encoder) error

// MarshalJSONTo implements json.MarshalerTo.
func (writeGames gameStream) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	if err := writeGames(encoder); err != nil {
		return err
	}
	return encoder.WriteToken(jsontext.EndArray)
}

type exportedRecord struct {
	Persona          match.Person                     `json:"persona"`
	Deleted          bool                             `json:"deleted,omitempty"`
	LastSeen         time.Time                        `json:"last_seen"`
	AgainstPeople    match.Tally                      `json:"against_people"`
	AgainstCPU       map[cpu.Level]match.Tally        `json:"against_cpu"`
	Coached          match.Tally                      `json:"coached,omitzero"`
	Streak           int                              `json:"streak"`
	BestStreak       int                              `json:"best_streak"`
	RecentOutcomes   []record.Outcome                 `json:"form,omitempty"`
	OpponentTallies  []exportedTally                  `json:"rivals,omitempty"`
	CoachedTallies   []exportedTally                  `json:"coached_rivals,omitempty"`
	Ratings          map[engine.GameID]exportedRating `json:"ratings,omitempty"`
	LeaderboardNames map[match.CommunityID]string     `json:"leaderboard_names,omitempty"`
}

// exportedTally has neither a Person nor a Level for games of three people.
type exportedTally struct {
	match.Person
	Level cpu.Level `json:"cpu,omitempty"`
	match.Tally
}

type exportedRating struct {
	rating.Rating
	match.Tally
}

type exportedGame struct {
	Game      engine.GameID  `json:"game"`
	Phase     match.Phase    `json:"phase"`
	Clock     match.Clock    `json:"clock,omitempty"`
	OneDevice bool           `json:"one_device,omitempty"`
	Coached   bool           `json:"coached,omitempty"`
	Players   []exportedSeat `json:"players"`
	Moves     string         `json:"moves,omitempty"`
	Ending    match.Ending   `json:"ending,omitempty"`
	Outcome   record.Outcome `json:"outcome,omitempty"`
	EndedAt   time.Time      `json:"ended_at,omitzero"`
	// RatingPoints is the account's rating before and after the game.
	RatingPoints [2]float64 `json:"rating,omitzero"`
}

type exportedSeat struct {
	IsOwner bool `json:"you,omitempty"`
	match.Person
	Level cpu.Level `json:"cpu,omitempty"`
}

// Export writes all data of account to w as indented JSON, with no other account's ID and no hidden information of a live
// game. It reads in short batches, and holds no connection while it writes.
func (s *Store) Export(ctx context.Context, account match.PlayerID, w io.Writer) error {
	export := accountExport{Games: func(encoder *jsontext.Encoder) error { return s.exportGames(ctx, account, encoder) }}
	err := s.exportProfile(ctx, account, &export)
	if err == nil {
		err = s.exportRecords(ctx, account, &export)
	}
	if err == nil {
		export.SignIn, err = s.exportSignIn(ctx, account)
	}
	if err == nil {
		// The version 1 options give the tags of engine's types the meaning that they have in storage.
		err = json.MarshalWrite(w, export, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("\t"))
	}
	if err == nil {
		_, err = io.WriteString(w, "\n")
	}
	if err != nil {
		return fmt.Errorf("export the data of %s: %w", account, err)
	}
	return nil
}

// HasAccountData reports whether account has a profile, a record or a match.
func (s *Store) HasAccountData(ctx context.Context, account match.PlayerID) (hasData bool, err error) {
	err = s.queryRow(ctx, []any{&hasData}, `SELECT EXISTS (SELECT 1 FROM players WHERE id = ? OR owner = ?)
		OR EXISTS (SELECT 1 FROM links WHERE kind = ? AND name = ?)`, account, account, schema.IndexByPerson, account)
	return hasData, err
}

// redactAccount returns another player as they were displayed, without what identifies their account.
func redactAccount(person match.Person) match.Person {
	if person = record.RedactPerson(person); person.Persona == match.AnonymousPersona || person.ID == match.ErasedPlayerID || person.ID == "" {
		return person
	}
	return match.Person{Name: person.Name, Persona: person.Persona, Universe: person.Universe}
}

func (s *Store) exportProfile(ctx context.Context, account match.PlayerID, export *accountExport) error {
	p, err := s.LoadProfile(ctx, account)
	if err != nil {
		return err
	}
	for i, blocked := range p.Settings.BlockedAccounts {
		p.Settings.BlockedAccounts[i] = redactAccount(blocked)
	}
	for i, opponent := range p.RecentOptions.Opponents {
		p.RecentOptions.Opponents[i].Person = redactAccount(opponent.Person)
	}
	export.Account, export.Settings, export.Recent, export.Personas = p.Account, p.Settings, p.RecentOptions, p.Personas
	export.DebateThresholds = p.DebateThresholds
	var cooldowns []schema.Cooldown
	err = s.findRows(ctx, &cooldowns, "account = ?", account)
	export.Cooldowns = map[match.CommunityID]time.Time{}
	for _, cooldown := range cooldowns {
		export.Cooldowns[cooldown.Community] = time.UnixMilli(cooldown.StartedAt).UTC()
	}
	return err
}

func (s *Store) exportRecords(ctx context.Context, account match.PlayerID, export *accountExport) error {
	players, err := s.listPersonas(ctx, account)
	if err != nil {
		return err
	}
	for _, player := range slices.Backward(players) {
		person := player.ID.ToPerson(player.Name, player.Universe)
		person.Handle = player.Handle
		var ratings []schema.Rating
		if err := s.findRows(ctx, &ratings, "player = ?", player.ID); err != nil {
			return err
		}
		var members []schema.Member
		if err := s.findRows(ctx, &members, "player = ?", player.ID); err != nil {
			return err
		}
		exported := exportedRecord{
			Persona: person, Deleted: player.Deleted, LastSeen: time.UnixMilli(player.SeenAt).UTC(),
			RecentOutcomes: player.RecentOutcomes(), Streak: player.Streak, BestStreak: player.BestStreak,
			Ratings: map[engine.GameID]exportedRating{}, LeaderboardNames: map[match.CommunityID]string{},
		}
		if err := s.exportTallies(ctx, player.ID, &exported); err != nil {
			return err
		}
		for _, row := range ratings {
			exported.Ratings[row.Game] = exportedRating{row.Rating, row.Tally}
		}
		for _, member := range members {
			exported.LeaderboardNames[member.Community] = member.Name
		}
		export.Records = append(export.Records, exported)
	}
	return nil
}

// exportTallies sets the totals of exported, and its tallies against each opponent in descending order of game count.
func (s *Store) exportTallies(ctx context.Context, key record.PlayerKey, exported *exportedRecord) error {
	var levels []cpu.Level
	if err := s.queryRows(ctx, &levels, "SELECT DISTINCT level FROM tallies WHERE player = ? ORDER BY level", key); err != nil {
		return err
	}
	stats := record.Stats{TallyByLevel: map[cpu.Level]match.Tally{}}
	for _, level := range levels {
		rows, err := s.listTallies(ctx, key, level)
		if err != nil {
			return err
		}
		for _, row := range rows {
			stats.AddTally(level, row.Tally)
			tally := exportedTally{Tally: row.Tally}
			cpuLevel, isAugmented := record.ParseTallyLevel(level)
			if tally.Level = cpuLevel; cpuLevel == "" {
				tally.Person = redactAccount(row.Opponent.ToPerson(row.Name, row.Universe))
			}
			if isAugmented {
				exported.CoachedTallies = append(exported.CoachedTallies, tally)
			} else if level == "" && row.Opponent != "" {
				exported.OpponentTallies = append(exported.OpponentTallies, tally)
			}
		}
	}
	exported.AgainstPeople, exported.AgainstCPU, exported.Coached = stats.HumanTally, stats.TallyByLevel, stats.AugmentedTally
	for _, tallies := range [][]exportedTally{exported.OpponentTallies, exported.CoachedTallies} {
		slices.SortStableFunc(tallies, func(a, b exportedTally) int { return cmp.Compare(b.GameCount(), a.GameCount()) })
	}
	return nil
}

// listTallies reads the tallies of key at level in batches of accountBatchSize.
func (s *Store) listTallies(ctx context.Context, key record.PlayerKey, level cpu.Level) (rows []opponentRow, err error) {
	// The first batch includes the empty opponent.
	for comparison, after := ">=", record.PlayerKey(""); ; comparison, after = ">", rows[len(rows)-1].Opponent {
		var batch []opponentRow
		err := s.queryRows(ctx, &batch, `SELECT t.*, COALESCE(p.name, '') AS name, COALESCE(p.universe, '') AS universe FROM (
				SELECT opponent, wins, losses, draws FROM tallies WHERE player = ? AND level = ? AND opponent `+comparison+` ? ORDER BY opponent LIMIT ?
			) t LEFT JOIN players p ON p.id = t.opponent ORDER BY opponent`, key, level, after, accountBatchSize)
		if rows = append(rows, batch...); err != nil || len(batch) < accountBatchSize {
			return rows, err
		}
	}
}

func (s *Store) exportGames(ctx context.Context, account match.PlayerID, encoder *jsontext.Encoder) error {
	for afterID := match.ID(0); ; {
		matches, err := s.listMatchesByPerson(ctx, string(account), afterID)
		if err != nil || len(matches) == 0 {
			return err
		}
		endTimes, err := s.loadEndTimes(ctx, matches)
		if err != nil {
			return err
		}
		for _, stored := range matches {
			if seat := stored.Match.FindSeat(match.Person{ID: account}); seat != engine.NoSeat {
				entry := record.NewHistoryEntry(stored.ID, stored.Match, seat, stored.Ratings, endTimes[stored.ID])
				if err := json.MarshalEncode(encoder, newExportedGame(stored.Match, account, entry)); err != nil {
					return err
				}
			}
			afterID = stored.ID
		}
	}
}

// loadEndTimes omits a match that is in nobody's history.
func (s *Store) loadEndTimes(ctx context.Context, matches []StoredMatch) (map[match.ID]time.Time, error) {
	// ids has a fixed length, so that all batches share one prepared statement.
	ids := make([]match.ID, accountBatchSize)
	for i, stored := range matches {
		ids[i] = stored.ID
	}
	var rows []schema.HistoryEntry
	err := s.queryRows(ctx, &rows, "SELECT * FROM history WHERE match_id IN ? ORDER BY ended_at", ids)
	endTimes := map[match.ID]time.Time{}
	for _, row := range rows {
		endTimes[row.MatchID] = time.UnixMilli(row.EndedAt).UTC()
	}
	return endTimes, err
}

func newExportedGame(m match.Match, account match.PlayerID, entry record.HistoryEntry) exportedGame {
	game := exportedGame{
		Game: m.Game, Phase: m.Phase, Clock: m.Clock, OneDevice: m.OneDevice, Coached: m.IsAugmented(),
		Ending: m.Result.Ending, Outcome: entry.Outcome, EndedAt: entry.EndedAt,
	}
	if entry.RatingChange != nil {
		game.RatingPoints = [2]float64{math.Round(entry.RatingChange.Before.Points), math.Round(entry.RatingChange.After.Points)}
	}
	for _, player := range m.Players {
		if player.ID == account {
			player.ID = ""
			game.Players = append(game.Players, exportedSeat{IsOwner: true, Person: player.Person})
		} else {
			game.Players = append(game.Players, exportedSeat{Person: redactAccount(player.Person), Level: player.Level})
		}
	}
	if !m.HasHiddenInfo() {
		game.Moves = formatMoves(m)
	}
	return game
}

func formatMoves(m match.Match) string {
	grid, formatted := m.View(engine.NoSeat).Grid, make([]string, len(m.Moves))
	for i, move := range m.Moves {
		if formatted[i] = grid.FormatMove(move); move.LeavingSeat != engine.NoSeat {
			formatted[i] = fmt.Sprintf("(player %d is out)", move.LeavingSeat)
		}
	}
	return strings.Join(formatted, " ")
}
