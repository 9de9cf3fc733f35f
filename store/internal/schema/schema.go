// Package schema declares the GORM model of every table. Times are Unix milliseconds, because databases
// differ in time zones and precision.
package schema

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"noughts/engine"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/record"
)

// Match has a column for each field that a query filters on or updates separately. The rest is the JSON
// document in State, which loads and saves faster than many columns.
type Match struct {
	ID                  match.ID          `gorm:"column:id;primaryKey;autoIncrement:false"`
	Version             int64             `gorm:"column:version"`
	IdempotencyKey      *string           `gorm:"column:origin"`
	Platform            string            `gorm:"column:platform"`
	Chat                string            `gorm:"column:chat"`
	Live                bool              `gorm:"column:live"`
	State               string            `gorm:"column:state"`
	Revision            delivery.Revision `gorm:"column:revision"`
	Stale               bool              `gorm:"column:behind"`
	TurnUndelivered     bool              `gorm:"column:unseen"`
	LeaseOwner          delivery.Replica  `gorm:"column:drawer"`
	LeaseExpiry         *int64            `gorm:"column:lease"`
	FailureCount        int               `gorm:"column:failures"`
	MatchDueAt          *int64            `gorm:"column:due_at"`
	MatchOrMessageDueAt *int64            `gorm:"column:wake_at"`
}

// MatchIndexEntry indexes a match by a value in its document. It is written only when that value changes, whereas
// an indexed column would cost every save.
type MatchIndexEntry struct {
	Kind    IndexKind `gorm:"column:kind;primaryKey"`
	Name    string    `gorm:"column:name;primaryKey"`
	MatchID match.ID  `gorm:"column:match_id;primaryKey;autoIncrement:false"`
}

// IndexKind specifies what MatchIndexEntry.Name holds.
type IndexKind string

const (
	// IndexByPerson is the account ID or handle of anyone whose data the match contains.
	IndexByPerson IndexKind = "person"
	// IndexByInvitation is the invitation code of a live match.
	IndexByInvitation IndexKind = "invitation"
	// IndexByPlatform is the platform of one of a live match's direct messages.
	IndexByPlatform IndexKind = "platform"
)

// Insert uses raw SQL, because every game runs it.
func (l MatchIndexEntry) Insert(tx *gorm.DB) error {
	return tx.Exec("INSERT INTO links (kind, name, match_id) VALUES (?, ?, ?)", l.Kind, l.Name, l.MatchID).Error
}

// Participant is a record.Participant of one match.
type Participant struct {
	Account match.PlayerID `gorm:"column:player;primaryKey"`
	MatchID match.ID       `gorm:"column:match_id;primaryKey;autoIncrement:false"`
	Phase   match.Phase    `gorm:"column:phase"`
}

// RateCounter is a fixed-window count of the mentions of one invitee, or of LLM calls.
type RateCounter struct {
	Key         string `gorm:"column:invitee;primaryKey"`
	WindowStart int64  `gorm:"column:since"`
	Count       int    `gorm:"column:sent"`
}

// Cooldown holds when an account last started a game in a community.
type Cooldown struct {
	Account   match.PlayerID    `gorm:"column:account;primaryKey"`
	Community match.CommunityID `gorm:"column:community;primaryKey"`
	StartedAt int64             `gorm:"column:since"`
}

// Profile holds a profile.Profile as JSON.
type Profile struct {
	ID      match.PlayerID `gorm:"column:id;primaryKey"`
	Version int64          `gorm:"column:version"`
	State   string         `gorm:"column:state"`
}

// ProfileReference indexes a profile by another person whom it refers to, by account ID or handle.
type ProfileReference struct {
	PersonKey string         `gorm:"column:contact;primaryKey"`
	ProfileID match.PlayerID `gorm:"column:profile;primaryKey"`
}

// Insert adds c to its table.
func (c ProfileReference) Insert(tx *gorm.DB) error {
	// The row already exists if the profile that it was derived from is damaged.
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&c).Error
}

// Community holds community.Rules as JSON, or refers to the row of a migrated chat's OriginalID.
type Community struct {
	ID         match.CommunityID `gorm:"column:id;primaryKey"`
	OriginalID match.CommunityID `gorm:"column:first_id"`
	Version    int64             `gorm:"column:version"`
	State      string            `gorm:"column:state"`
}

// Player is a persona. A transaction locks this row before it changes any of the persona's records.
type Player struct {
	ID record.PlayerKey `gorm:"column:id;primaryKey"`
	// Owner is the account of a named persona, and is empty for the default one.
	Owner    match.PlayerID `gorm:"column:owner"`
	Platform string         `gorm:"column:platform"`
	Name     string         `gorm:"column:name"`
	Universe string         `gorm:"column:universe"`
	// Handle is in lower case.
	Handle string `gorm:"column:handle"`
	SeenAt int64  `gorm:"column:seen_at"`
	// Deleted personas keep their row, so that opponents still see a name and later results are ignored.
	Deleted bool `gorm:"column:deleted"`
	record.Counters
}

// Tally is one persona's results against one opponent.
type Tally struct {
	record.TallyKey
	match.Tally
}

// HistoryEntry is a persona's game. Number counts from 1 without gaps, so that a page is a key range.
type HistoryEntry struct {
	Player  record.PlayerKey `gorm:"column:player;primaryKey"`
	Number  int              `gorm:"column:number;primaryKey;autoIncrement:false"`
	MatchID match.ID         `gorm:"column:match_id"`
	EndedAt int64            `gorm:"column:ended_at"`
}

// OpponentPair is two accounts that have finished a game together.
type OpponentPair struct {
	record.AccountPair
	record.DailyRatedGameCount
}

// Rating is a persona's rating in one game.
type Rating struct {
	Player record.PlayerKey `gorm:"column:player;primaryKey"`
	Game   engine.GameID    `gorm:"column:game;primaryKey"`
	record.RatingState
}

// Member lists a persona on a community's leaderboards, under the name that it last used there.
type Member struct {
	Player    record.PlayerKey  `gorm:"column:player;primaryKey"`
	Community match.CommunityID `gorm:"column:community;primaryKey"`
	Name      string            `gorm:"column:name"`
}

// LeaderboardEntry is a leaderboard row. There is one for each of a persona's ratings in each of its communities.
type LeaderboardEntry struct {
	Player    record.PlayerKey  `gorm:"column:player;primaryKey"`
	Community match.CommunityID `gorm:"column:community;primaryKey"`
	Game      engine.GameID     `gorm:"column:game;primaryKey"`
	Score     int               `gorm:"column:score"`
}

// ScoreCount is the number of players with one score on a leaderboard. A rank is a sum over these rows,
// of which there are a few thousand regardless of the number of players.
type ScoreCount struct {
	Community   match.CommunityID `gorm:"column:community;primaryKey"`
	Game        engine.GameID     `gorm:"column:game;primaryKey"`
	Score       int               `gorm:"column:score;primaryKey;autoIncrement:false"`
	PlayerCount int               `gorm:"column:players"`
}

// Job is an entry of the durable job queue.
type Job struct {
	Kind     string `gorm:"column:kind;primaryKey"`
	Key      string `gorm:"column:job_key;primaryKey"`
	Payload  string `gorm:"column:payload"`
	RunAt    int64  `gorm:"column:run_at"`
	Attempts int    `gorm:"column:attempts"`
	// ClaimToken is replaced by each enqueue and claim. It is random, because a counter would repeat
	// after the job is deleted and enqueued again.
	ClaimToken int64 `gorm:"column:claim_token"`
}

// Replica is the latest heartbeat of one process.
type Replica struct {
	Name         delivery.Replica `gorm:"column:name;primaryKey"`
	StartedAt    int64            `gorm:"column:started_at;primaryKey;autoIncrement:false"`
	ServingSince int64            `gorm:"column:serving_since"`
	ConfirmedAt  int64            `gorm:"column:confirmed_at"`
}

// NameBinding assigns an account of the page to the browsers that may use it. State is a store.NameBinding as JSON.
type NameBinding struct {
	Account match.PlayerID `gorm:"column:account;primaryKey"`
	NameKey string         `gorm:"column:name_key"`
	IsAdmin bool           `gorm:"column:is_admin"`
	SeenAt  int64          `gorm:"column:seen_at"`
	Version int64          `gorm:"column:version"`
	State   string         `gorm:"column:state"`
}

//revive:disable:exported The methods below implement GORM's Tabler.

func (Match) TableName() string            { return "matches" }
func (MatchIndexEntry) TableName() string  { return "links" }
func (Participant) TableName() string      { return "engagements" }
func (RateCounter) TableName() string      { return "pings" }
func (Cooldown) TableName() string         { return "cooldowns" }
func (Profile) TableName() string          { return "profiles" }
func (ProfileReference) TableName() string { return "contacts" }
func (Community) TableName() string        { return "communities" }
func (Player) TableName() string           { return "players" }
func (Tally) TableName() string            { return "tallies" }
func (HistoryEntry) TableName() string     { return "history" }
func (OpponentPair) TableName() string     { return "pairs" }
func (Rating) TableName() string           { return "ratings" }
func (Member) TableName() string           { return "members" }
func (LeaderboardEntry) TableName() string { return "standings" }
func (ScoreCount) TableName() string       { return "rungs" }
func (Job) TableName() string              { return "jobs" }
func (Replica) TableName() string          { return "replicas" }
func (NameBinding) TableName() string      { return "name_bindings" }
