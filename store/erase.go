package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

// accountBatchSize is the number of matches or tallies in one batch of Erase or Export.
const accountBatchSize = 25

// Erase deletes all data of account, whose live matches the caller must have ended. Opponents keep their games and
// records, against match.ErasedPlayerID or Anonymous; a block on account keeps only its ID; and jobs are not deleted. The profile is
// deleted last. After an interruption, another call completes the erasure.
func (s *Store) Erase(ctx context.Context, account match.PlayerID) error {
	e := eraser{Store: s, account: account, erasedHandles: map[string]bool{}}
	for _, step := range []func(context.Context) error{e.eraseCurrentReferences, e.erasePersonas, e.eraseAccountRows} {
		if err := step(ctx); err != nil {
			return fmt.Errorf("erase an account: %w", err)
		}
	}
	return s.syncCommits()
}

// eraser deletes data before the rows that are needed to find it, so that an erasure can be resumed.
type eraser struct {
	*Store
	account       match.PlayerID
	erasedHandles map[string]bool
}

// eraseCurrentReferences erases the references to the account's latest handles, then those to its ID.
func (e eraser) eraseCurrentReferences(ctx context.Context) error {
	lastSeen, err := e.LoadAccount(ctx, e.account)
	if err != nil {
		return err
	}
	p, err := e.LoadProfile(ctx, e.account)
	if err != nil {
		return err
	}
	if err := errors.Join(e.eraseHandle(ctx, lastSeen.Handle), e.eraseHandle(ctx, p.Account.Handle)); err != nil {
		return err
	}
	return e.eraseReferences(ctx, match.Person{ID: e.account})
}

// eraseHandle erases the references that have only handle, unless it now belongs to another account.
func (e eraser) eraseHandle(ctx context.Context, handle string) error {
	if handle == "" || e.erasedHandles[handle] {
		return nil
	}
	e.erasedHandles[handle] = true
	if owner, err := e.FindPersonByHandle(ctx, parsePlatform(e.account), handle); err == nil && owner.ID != e.account {
		return nil
	} else if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	return e.eraseReferences(ctx, match.Person{Handle: handle})
}

// eraseReferences removes target, which has an ID or a handle, from matches, profiles and mention counts.
func (e eraser) eraseReferences(ctx context.Context, target match.Person) error {
	platform := parsePlatform(e.account)
	personKey := newPersonKey(platform, target)
	isTarget := func(person match.Person) bool { return newPersonKey(platform, person) == personKey }
	if err := e.eraseFromMatches(ctx, personKey, isTarget); err != nil {
		return err
	}
	if err := e.clearDamagedMatches(ctx, personKey); err != nil {
		return err
	}
	if err := e.eraseFromProfiles(ctx, personKey, isTarget); err != nil {
		return err
	}
	return e.exec(ctx, "DELETE FROM pings WHERE invitee = ?", NewMentionKey(platform, target))
}

func (e eraser) eraseFromMatches(ctx context.Context, personKey string, isTarget func(match.Person) bool) error {
	for afterID := match.ID(0); ; {
		matches, err := e.listMatchesByPerson(ctx, personKey, afterID)
		if err != nil || len(matches) == 0 {
			return err
		}
		for _, stored := range matches {
			for _, player := range stored.Match.Players {
				if err == nil && player.ID == e.account {
					err = e.eraseHandle(ctx, player.Handle)
				}
			}
		}
		if err == nil {
			err = e.transact(ctx, func(tx *gorm.DB) error { return e.saveAnonymized(tx, matches, isTarget) })
		}
		if err == nil {
			afterID = matches[len(matches)-1].ID
		} else if !errors.Is(err, ErrConflict) {
			return err
		}
	}
}

// saveAnonymized increments the versions, so that a match loaded earlier cannot restore the target.
func (e eraser) saveAnonymized(tx *gorm.DB, matches []StoredMatch, isTarget func(match.Person) bool) error {
	for _, stored := range matches {
		isHost := isTarget(stored.Match.Player(stored.Match.Host).Person)
		stored.anonymize(isTarget, isHost)
		e.cache.evict(stored.ID)
		_, err := updateMatch(tx, &stored)
		if err == nil && isHost {
			err = tx.Exec("UPDATE matches SET origin = NULL WHERE id = ?", stored.ID).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *StoredMatch) anonymize(isTarget func(match.Person) bool, isHost bool) {
	for i := range s.Match.Players {
		switch player := &s.Match.Players[i]; {
		case !isTarget(player.Person):
			continue
		case s.Match.Phase == match.PhaseChallenge && !isHost && !player.Invited:
			*player = match.Player{}
		default:
			player.Person, player.OffersRematch = newErasedPerson(player.Person), false
		}
		if len(s.Ratings) > 0 {
			s.Ratings[i] = rating.Change{}
		}
	}
	anonymizeMessage(&s.Primary, isTarget, isHost)
	hasOpenMessage := !s.Primary.Closed
	for i := range s.DirectMessages {
		anonymizeMessage(&s.DirectMessages[i], isTarget, isHost)
		hasOpenMessage = hasOpenMessage || !s.DirectMessages[i].Closed
	}
	if !hasOpenMessage && !s.Match.IsLive() {
		s.MatchDueAt, s.MatchOrMessageDueAt = time.Time{}, time.Time{}
	}
}

// newErasedPerson keeps what others saw of person, other than a name. If an Anonymous seat changed in the same erasure as a
// named one, the opponent could tell who it was.
func newErasedPerson(person match.Person) match.Person {
	erased := match.Person{ID: match.ErasedPlayerID, Assistance: person.Assistance}
	if person.Persona == match.AnonymousPersona {
		erased.Persona = match.AnonymousPersona
	}
	return erased
}

// anonymizeMessage clears message if it may be in the target's DM. That includes every closed message, because closing
// clears Owner and Private.
func anonymizeMessage(message *delivery.Message, isTarget func(match.Person) bool, isHost bool) {
	isPrivatePrimary := message.Owner == "" && message.Private
	if message.Closed || isTarget(match.Person{ID: message.Owner}) || isPrivatePrimary && (isHost || message.InteractionOnly) {
		*message = delivery.Message{Platform: message.Platform, Closed: true}
	}
	maps.DeleteFunc(message.Ephemerals, func(viewer match.PlayerID, _ delivery.EphemeralMessage) bool {
		return isTarget(match.Person{ID: viewer})
	})
}

func (e eraser) eraseFromProfiles(ctx context.Context, personKey string, isTarget func(match.Person) bool) error {
	var contacts []schema.ProfileReference
	if err := e.findRows(ctx, &contacts, "contact = ?", personKey); err != nil {
		return err
	}
	for _, contact := range contacts {
		if _, err := e.updateProfile(ctx, contact.ProfileID, func(p *profile.Profile) error {
			p.RecentOptions.Opponents = slices.DeleteFunc(p.RecentOptions.Opponents, func(opponent profile.Opponent) bool { return isTarget(opponent.Person) })
			p.Settings.BlockedAccounts = e.anonymizeBlocks(p.Settings.BlockedAccounts, isTarget)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// anonymizeBlocks merges the blocks on the target's default persona into one. Each block on another persona stays a
// separate entry, because merging it would show whose persona that was.
func (e eraser) anonymizeBlocks(blocked []match.Person, isTarget func(match.Person) bool) []match.Person {
	account, hasDefaultPersona := match.Person{ID: e.account}, false
	for i, person := range blocked {
		if isTarget(person) && person.Persona != 0 {
			blocked[i] = match.Person{ID: e.account, Persona: match.ErasedPersona}
		} else if isTarget(person) {
			blocked[i], hasDefaultPersona = account, true
		}
	}
	if !hasDefaultPersona {
		return blocked
	}
	return append(slices.DeleteFunc(blocked, account.IsSamePersona), account)
}

func (e eraser) erasePersonas(ctx context.Context) error {
	players, err := e.listPersonas(ctx, e.account)
	for _, player := range players {
		if err == nil {
			err = e.deleteRecords(ctx, player)
		}
		if err == nil {
			err = e.transactInBatches(ctx, func(tx *gorm.DB) (bool, error) { return anonymizeOpponentTallies(tx, player.ID) })
		}
		if err == nil {
			err = e.exec(ctx, "DELETE FROM players WHERE id = ?", player.ID)
		}
	}
	return err
}

// anonymizeOpponentTallies merges a batch of the tallies against key into those against record.ErasedPlayerKey.
func anonymizeOpponentTallies(tx *gorm.DB, key record.PlayerKey) (hasMore bool, err error) {
	var rows []schema.Tally
	// The levels '' (plain) and '+' (augmented) are SQL literals, so that the query can use the partial index.
	if err := tx.Where("level IN ('', '+') AND opponent = ?", key).Limit(accountBatchSize).Find(&rows).Error; err != nil {
		return false, err
	}
	slices.SortFunc(rows, func(a, b schema.Tally) int { return strings.Compare(string(a.Player), string(b.Player)) })
	for _, row := range rows {
		// Reload the tally: a concurrent reset can change it until its player is locked.
		if _, _, err = lockPlayer(tx, row.Player); err == nil {
			row.Tally, err = loadTally(tx, row.TallyKey)
		}
		if err == nil {
			err = addTally(tx, record.TallyKey{Player: row.Player, Level: row.Level, Opponent: record.ErasedPlayerKey}, row.Tally)
		}
		if err == nil {
			err = tx.Where("player = ? AND level = ? AND opponent = ?", row.Player, row.Level, key).Delete(&schema.Tally{}).Error
		}
		if err != nil {
			return false, err
		}
	}
	return len(rows) == accountBatchSize, nil
}

func (e eraser) eraseAccountRows(ctx context.Context) error {
	if err := e.transact(ctx, func(tx *gorm.DB) error { return preservePairCounts(tx, e.account, time.Now()) }); err != nil {
		return err
	}
	for _, statement := range []string{
		"DELETE FROM pairs WHERE low = ?", "DELETE FROM pairs WHERE high = ?",
		"DELETE FROM engagements WHERE player = ?", "DELETE FROM cooldowns WHERE account = ?",
		"DELETE FROM contacts WHERE profile = ?", "DELETE FROM name_bindings WHERE account = ?", "DELETE FROM profiles WHERE id = ?",
	} {
		if err := e.exec(ctx, statement, e.account); err != nil {
			return err
		}
	}
	return nil
}
