package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/engine/record"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// Identity is the names under which an account has sent an event.
type Identity struct {
	// Account has the account's ID, its own name and its handle.
	Account match.Person
	// Community is the origin of the event, if any. Nickname is the account's name there, if it has one.
	Community match.CommunityID
	Nickname  string
}

func (i Identity) getMemberName() string { return sanitizeText(cmp.Or(i.Nickname, i.Account.Name)) }

// RenameJobKind is the kind of the jobs that SaveIdentity enqueues. The payload is a match.Person with an account's ID
// and a handle, which may be empty. References that have only that handle mean that account.
const RenameJobKind JobKind = "rename"

func enqueueRenameJob(tx *gorm.DB, account match.PlayerID, handle string) error {
	payload, err := json.Marshal(match.Person{ID: account, Handle: handle})
	if err != nil {
		return err
	}
	return enqueueJobs(tx, []Job{{Kind: RenameJobKind, Key: sanitizeText(string(account) + "@" + handle), Payload: string(payload)}})
}

// identityBatchSize is the number of accounts that one query of FilterUnsavedIdentities reads.
const identityBatchSize = 250

// FilterUnsavedIdentities returns the identities that differ from the stored names, or whose account is not stored.
func (s *Store) FilterUnsavedIdentities(ctx context.Context, identities []Identity) (unsaved []Identity, err error) {
	for batch := range slices.Chunk(identities, identityBatchSize) {
		// The list has a fixed length, because each length would be another prepared statement.
		accounts := make([]match.PlayerID, identityBatchSize)
		for i, identity := range batch {
			accounts[i] = identity.Account.ID
		}
		if len(batch) == 1 {
			accounts = accounts[:1]
		}
		var rows []struct {
			ID                       match.PlayerID
			Community                match.CommunityID
			Name, Handle, MemberName string
		}
		if err := s.queryRows(ctx, &rows, `SELECT p.id, p.name, p.handle, COALESCE(m.community, '') AS community, COALESCE(m.name, '') AS member_name
			FROM players p LEFT JOIN members m ON m.player = p.id AND m.community <> ? WHERE p.id IN ?`, record.GlobalCommunity, accounts); err != nil {
			return nil, fmt.Errorf("load the names of %d accounts: %w", len(batch), err)
		}
		for _, identity := range batch {
			expected, isStored, differs := newPlayerRow(identity.Account), false, false
			for _, row := range rows {
				if row.ID == identity.Account.ID {
					isMember := row.Community != "" && row.Community == identity.Community
					isStored = true
					differs = differs || row.Name != expected.Name || row.Handle != expected.Handle || isMember && row.MemberName != identity.getMemberName()
				}
			}
			if differs || !isStored {
				unsaved = append(unsaved, identity)
			}
		}
	}
	return unsaved, nil
}

// SaveIdentity makes identity the names of its account, and takes its handle from any other account. It creates no row
// for an account that is not stored. Unless seenAt is zero, it leaves the accounts that were seen at or after seenAt.
// It reports whether it has enqueued a job of RenameJobKind.
func (s *Store) SaveIdentity(ctx context.Context, identity Identity, seenAt time.Time) (hasJobs bool, err error) {
	saver := identitySaver{Store: s, identity: identity, row: newPlayerRow(identity.Account), maxSeenAt: math.MaxInt64}
	if !seenAt.IsZero() {
		saver.row.SeenAt, saver.maxSeenAt = seenAt.UnixMilli(), seenAt.UnixMilli()-1
	}
	if err := errors.Join(saver.claimHandle(ctx), saver.saveNames(ctx)); err != nil {
		return false, fmt.Errorf("save the names of %s: %w", identity.Account.ID, err)
	}
	return saver.hasJobs, nil
}

// identitySaver locks one player in each transaction, so that it cannot deadlock with a result.
type identitySaver struct {
	*Store
	identity Identity
	// row has the new names. Stored rows whose seen_at exceeds maxSeenAt are newer than it.
	row       schema.Player
	maxSeenAt int64
	hasJobs   bool
}

// claimHandle clears the handle of its previous holders, to whom the existing references to it belong. If it has
// none, they belong to the saver's account.
func (s *identitySaver) claimHandle(ctx context.Context) error {
	if s.row.Handle == "" {
		return nil
	}
	var holders []match.PlayerID
	if err := s.queryRows(ctx, &holders, "SELECT id FROM players WHERE platform = ? AND handle = ? AND id <> ?", s.row.Platform, s.row.Handle, s.row.ID); err != nil {
		return err
	}
	for _, holder := range holders {
		if err := s.transact(ctx, func(tx *gorm.DB) error {
			result := tx.Exec("UPDATE players SET handle = '' WHERE id = ? AND handle = ? AND seen_at <= ?", holder, s.row.Handle, s.maxSeenAt)
			if result.RowsAffected == 0 {
				return result.Error
			}
			return s.recordRename(tx, match.Person{ID: holder, Handle: s.row.Handle}, "")
		}); err != nil {
			return err
		}
	}
	if len(holders) > 0 {
		return nil
	}
	var referenceCount int
	if err := s.queryRow(ctx, []any{&referenceCount}, "SELECT COUNT(*) FROM contacts WHERE contact = ?",
		newPersonKey(s.row.Platform, match.Person{Handle: s.row.Handle})); err != nil || referenceCount == 0 {
		return err
	}
	s.hasJobs = true
	return s.withConn(ctx, func(db *gorm.DB) error { return enqueueRenameJob(db, s.identity.Account.ID, s.row.Handle) })
}

func (s *identitySaver) saveNames(ctx context.Context) error {
	if unsaved, err := s.FilterUnsavedIdentities(ctx, []Identity{s.identity}); len(unsaved) == 0 {
		return err
	} else if account, err := s.LoadAccount(ctx, s.identity.Account.ID); err != nil || account == (match.Person{ID: account.ID}) {
		// An account that is not stored needs no transaction.
		return err
	}
	return s.transact(ctx, func(tx *gorm.DB) error {
		previous := match.Person{ID: s.identity.Account.ID}
		if found, err := scanRow(tx.Raw("SELECT name, handle FROM players WHERE id = ? AND deleted = FALSE AND seen_at <= ?"+dialect.ForUpdateClause(tx),
			s.row.ID, s.maxSeenAt), &previous.Name, &previous.Handle); err != nil || !found {
			return err
		}
		if err := tx.Exec("UPDATE players SET name = ?, handle = ?, seen_at = ? WHERE id = ?", s.row.Name, s.row.Handle, s.row.SeenAt, s.row.ID).Error; err != nil {
			return err
		}
		// A member's name that differs from the account's previous name is a nickname.
		if err := tx.Exec("UPDATE members SET name = CASE WHEN community = ? THEN ? ELSE ? END WHERE player = ? AND (community IN (?, ?) OR name = ?)",
			s.identity.Community, s.identity.getMemberName(), s.row.Name, s.row.ID, s.identity.Community, record.GlobalCommunity, previous.Name).Error; err != nil {
			return err
		}
		if previous.Name == s.row.Name && previous.Handle == s.row.Handle {
			return nil
		}
		return s.recordRename(tx, previous, s.row.Handle)
	})
}

// recordRename moves the mention count of previous to newHandle, and enqueues the update of the references to it.
func (s *identitySaver) recordRename(tx *gorm.DB, previous match.Person, newHandle string) error {
	oldKey, newKey := NewMentionKey(s.row.Platform, previous), NewMentionKey(s.row.Platform, match.Person{ID: previous.ID, Handle: newHandle})
	if oldKey != newKey {
		if err := tx.Exec("DELETE FROM pings WHERE invitee = ?", newKey).Error; err != nil {
			return err
		}
		if err := tx.Exec("UPDATE pings SET invitee = ? WHERE invitee = ?", newKey, oldKey).Error; err != nil {
			return err
		}
	}
	s.hasJobs = true
	return enqueueRenameJob(tx, previous.ID, previous.Handle)
}

// RenameInProfiles applies rename to each stored profile that refers to rename.Account, its own included.
func (s *Store) RenameInProfiles(ctx context.Context, rename match.Rename) error {
	id := rename.Account.ID
	var profileIDs []match.PlayerID
	if err := s.queryRows(ctx, &profileIDs, "SELECT profile FROM contacts WHERE contact IN (?, ?)",
		id, newPersonKey(parsePlatform(id), match.Person{Handle: rename.Handle})); err != nil {
		return err
	}
	for _, profileID := range append(profileIDs, id) {
		if _, err := s.updateProfile(ctx, profileID, func(p *profile.Profile) error {
			p.ApplyRename(rename)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}
