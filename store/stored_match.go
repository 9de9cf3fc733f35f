package store

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

// StoredMatch is a match with everything that is stored about it. Its JSON form is the document in schema.Match.State.
type StoredMatch struct {
	ID    match.ID    `json:"-"`
	Match match.Match `json:"match"`
	// HeadToHeadTally is the first player's tally against the second, in a two-player game. The store sets it when
	// play starts and when it ends.
	HeadToHeadTally match.Tally `json:"score,omitzero"`
	// Ratings has each seat's rating change. The store sets it if the game was rated.
	Ratings []rating.Change `json:"ratings,omitempty"`
	// Primary is in the chat where the match was created. DirectMessages are in the players' own DMs.
	Primary        delivery.Message   `json:"window"`
	DirectMessages []delivery.Message `json:"others,omitempty"`
	// InvitationCode lets its holder take an open seat. It is empty if there is no such code.
	InvitationCode string `json:"invitation,omitempty"`
	// ReminderCount is the number of reminders sent to the mover in this turn.
	ReminderCount int `json:"reminders,omitempty"`
	// RecentEventHashes identifies the latest presses, so that a redelivered one has no effect.
	RecentEventHashes []uint32 `json:"heard,omitempty"`
	// MatchDueAt is when the match next needs processing without an event, and MatchOrMessageDueAt is when the match or one
	// of its messages does. Zero means never.
	MatchDueAt, MatchOrMessageDueAt time.Time `json:"-"`

	// A save requires both version and savedRevision to match the row. If UpdateDeliveries has wrongly
	// incremented the version of an outdated cached match, its revision is still outdated.
	version        int64
	savedRevision  delivery.Revision
	savedChat      string
	savedMoveCount int
	savedSnapshot  record.Snapshot
	savedLinks     []schema.MatchIndexEntry
}

func (s *StoredMatch) markSaved(version int64) {
	s.version, s.savedRevision, s.savedMoveCount = version, s.Primary.Revision, len(s.Match.Moves)
	s.savedChat, s.savedSnapshot, s.savedLinks = s.Primary.Chat, record.NewSnapshot(s.Match), s.computeLinks()
}

func (s *StoredMatch) needsRecordUpdate() bool { return record.NewSnapshot(s.Match) != s.savedSnapshot }

// needsReindex reports whether the match's entry in the index of live matches by chat may have changed.
func (s *StoredMatch) needsReindex() bool {
	return s.needsRecordUpdate() || s.Primary.Chat != s.savedChat
}

// clone returns a copy that shares only immutable data with s.
func (s *StoredMatch) clone() StoredMatch {
	c := *s
	c.Ratings, c.RecentEventHashes = slices.Clone(s.Ratings), slices.Clone(s.RecentEventHashes)
	c.Primary.Ephemerals, c.DirectMessages = maps.Clone(s.Primary.Ephemerals), slices.Clone(s.DirectMessages)
	for i := range c.DirectMessages {
		c.DirectMessages[i].Ephemerals = maps.Clone(c.DirectMessages[i].Ephemerals)
	}
	return c
}

// encodedMatch is a row with the document that its State encodes.
type encodedMatch struct {
	row      schema.Match
	document StoredMatch
}

// encode returns the next version of the match's row.
func (s *StoredMatch) encode() (*encodedMatch, error) {
	primary := &s.Primary
	encoded := &encodedMatch{document: s.clone(), row: schema.Match{
		ID: s.ID, Version: s.version + 1, Live: s.Match.IsLive(), MatchDueAt: timeToMillis(s.MatchDueAt), MatchOrMessageDueAt: timeToMillis(s.MatchOrMessageDueAt),
		Platform: primary.Platform, Chat: primary.Chat, Revision: primary.Revision, Stale: primary.Stale,
		TurnUndelivered: primary.TurnUndelivered, FailureCount: primary.FailureCount,
		LeaseOwner: primary.LeaseOwner, LeaseExpiry: timeToMillis(primary.LeaseExpiry),
	}}
	// The document omits the fields that have a column.
	encoded.document.setColumnFields(schema.Match{})
	for i := range s.DirectMessages {
		// Clear a closed DM's chat ID: Erase could not find it, because a guest who has left has no index entry.
		if s.DirectMessages[i].Closed {
			encoded.document.DirectMessages[i].Chat = ""
		}
	}
	state, err := json.Marshal(&encoded.document)
	encoded.row.State = string(state)
	return encoded, err
}

func (s *StoredMatch) setColumnFields(row schema.Match) {
	s.ID, s.MatchDueAt, s.MatchOrMessageDueAt = row.ID, timeFromMillis(row.MatchDueAt), timeFromMillis(row.MatchOrMessageDueAt)
	primary := &s.Primary
	primary.Platform, primary.Chat, primary.Revision, primary.Stale = row.Platform, row.Chat, row.Revision, row.Stale
	primary.TurnUndelivered, primary.FailureCount = row.TurnUndelivered, row.FailureCount
	primary.LeaseOwner, primary.LeaseExpiry = row.LeaseOwner, timeFromMillis(row.LeaseExpiry)
}

// assembleMatch combines row with document, the decoded form of row.State.
func assembleMatch(row schema.Match, document StoredMatch) StoredMatch {
	document.setColumnFields(row)
	document.markSaved(row.Version)
	return document
}

func decodeMatch(row schema.Match) (StoredMatch, error) {
	var document StoredMatch
	if err := json.Unmarshal([]byte(row.State), &document); err != nil {
		return StoredMatch{}, fmt.Errorf("decode match %d: %w", row.ID, err)
	} else if len(document.Match.Players) == 0 {
		return StoredMatch{}, fmt.Errorf("decode match %d: it has no players", row.ID)
	}
	return assembleMatch(row, document), nil
}

func (s *StoredMatch) computeLinks() []schema.MatchIndexEntry {
	links := make([]schema.MatchIndexEntry, 0, len(s.Match.Players))
	addLink := func(kind schema.IndexKind, name string) {
		link, isCurrent := schema.MatchIndexEntry{Kind: kind, Name: name, MatchID: s.ID}, kind == schema.IndexByPerson || s.Match.IsLive()
		if isCurrent && name != "" && name != string(match.ErasedPlayerID) && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	addViewerLinks := func(message *delivery.Message) {
		addLink(schema.IndexByPerson, string(message.Owner))
		for viewer := range message.Ephemerals {
			addLink(schema.IndexByPerson, string(viewer))
		}
	}
	for _, player := range s.Match.Players {
		addLink(schema.IndexByPerson, newPersonKey(s.Primary.Platform, player.Person))
	}
	addViewerLinks(&s.Primary)
	for i := range s.DirectMessages {
		addViewerLinks(&s.DirectMessages[i])
		addLink(schema.IndexByPlatform, s.DirectMessages[i].Platform)
	}
	addLink(schema.IndexByInvitation, s.InvitationCode)
	slices.SortFunc(links, func(a, b schema.MatchIndexEntry) int { return strings.Compare(a.Name, b.Name) })
	return links
}

// timeToMillis rounds up, so that no match wakes early. It returns nil for the zero time.
func timeToMillis(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.Add(time.Millisecond - 1).UnixMilli())
}

func timeFromMillis(millis *int64) time.Time {
	if millis == nil {
		return time.Time{}
	}
	return time.UnixMilli(*millis)
}
