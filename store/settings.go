package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store/internal/schema"
)

// LoadProfile returns the profile of account id, or the default profile if it has none.
func (s *Store) LoadProfile(ctx context.Context, id match.PlayerID) (profile.Profile, error) {
	p, _, err := s.loadProfile(ctx, id)
	return p, err
}

func (s *Store) loadProfile(ctx context.Context, id match.PlayerID) (p profile.Profile, version int64, err error) {
	var state string
	if err := s.queryRow(ctx, []any{&version, &state}, "SELECT version, state FROM profiles WHERE id = ?", id); err != nil {
		return p, 0, fmt.Errorf("load the profile of %s: %w", id, err)
	}
	return decodeProfile(id, state), version, nil
}

func decodeProfile(id match.PlayerID, state string) profile.Profile {
	return decodeOrDefault(state, profile.Profile{Account: match.Person{ID: id}})
}

// decodeOrDefault returns defaults if state is empty or damaged. An error would also keep the document's owner from
// replacing or erasing it.
func decodeOrDefault[Document any](state string, defaults Document) Document {
	if document := defaults; state != "" && json.Unmarshal([]byte(state), &document) == nil {
		return document
	}
	return defaults
}

// UpdateProfile applies mutate to the profile of account and saves it with account's current names. mutate runs again
// after a conflict. Unless mutate fails, jobs are enqueued in the same transaction, even if the profile is unchanged.
func (s *Store) UpdateProfile(ctx context.Context, account match.Person, mutate func(*profile.Profile) error, jobs ...Job) (profile.Profile, error) {
	return s.updateProfile(ctx, account.ID, func(p *profile.Profile) error {
		p.Account = account
		return mutate(p)
	}, jobs...)
}

func (s *Store) updateProfile(ctx context.Context, id match.PlayerID, mutate func(*profile.Profile) error, jobs ...Job) (profile.Profile, error) {
	for {
		p, version, err := s.loadProfile(ctx, id)
		if err != nil {
			return p, err
		}
		oldContacts := computeContacts(p)
		state, isChanged, err := mutateDocument(&p, mutate)
		if err != nil || !isChanged && len(jobs) == 0 {
			return p, err
		}
		err = s.transact(ctx, func(tx *gorm.DB) error {
			err := compareAndSwapRow(tx, &schema.Profile{ID: id, Version: version + 1, State: state}, version)
			if err == nil && version == 0 {
				err = touchPlayer(tx, p.Account)
			}
			if err == nil {
				err = replaceRows(tx, oldContacts, computeContacts(p))
			}
			if err != nil {
				return err
			}
			return enqueueJobs(tx, jobs)
		})
		if !errors.Is(err, ErrConflict) {
			return p, err
		}
	}
}

func computeContacts(p profile.Profile) (contacts []schema.ProfileReference) {
	// A block on an erased account keeps only its ID, and must not be indexed.
	people := slices.DeleteFunc(slices.Clone(p.Settings.BlockedAccounts), func(blocked match.Person) bool {
		return blocked == match.Person{ID: blocked.ID} || blocked.Persona == match.ErasedPersona
	})
	for _, opponent := range p.RecentOptions.Opponents {
		people = append(people, opponent.Person)
	}
	for _, person := range people {
		contact := schema.ProfileReference{PersonKey: newPersonKey(parsePlatform(p.Account.ID), person), ProfileID: p.Account.ID}
		if contact.PersonKey != "" && !slices.Contains(contacts, contact) {
			contacts = append(contacts, contact)
		}
	}
	return contacts
}

// LoadCommunity returns the rules of community id, or the default rules if it has none. Their ID is the
// community's original one, which differs from id after MigrateCommunity.
func (s *Store) LoadCommunity(ctx context.Context, id match.CommunityID) (community.Rules, error) {
	rules, _, err := s.loadCommunity(ctx, id)
	return rules, err
}

func (s *Store) loadCommunity(ctx context.Context, id match.CommunityID) (rules community.Rules, version int64, err error) {
	var row schema.Community
	err = s.queryRow(ctx, []any{&row.OriginalID, &row.Version, &row.State}, `SELECT c.first_id, COALESCE(f.version, 0), COALESCE(f.state, '')
		FROM communities c LEFT JOIN communities f ON f.id = c.first_id WHERE c.id = ?`, id)
	if err != nil {
		return rules, 0, fmt.Errorf("load the rules of %s: %w", id, err)
	}
	return decodeOrDefault(row.State, community.Rules{ID: cmp.Or(row.OriginalID, id)}), row.Version, nil
}

// UpdateCommunity applies mutate to the rules of community id and saves them. mutate runs again after a conflict.
func (s *Store) UpdateCommunity(ctx context.Context, id match.CommunityID, mutate func(*community.Rules) error) (community.Rules, error) {
	for {
		rules, version, err := s.loadCommunity(ctx, id)
		if err != nil {
			return rules, err
		}
		originalID := rules.ID
		state, isChanged, err := mutateDocument(&rules, mutate)
		if rules.ID = originalID; err != nil || !isChanged {
			return rules, err
		}
		row := schema.Community{ID: originalID, OriginalID: originalID, Version: version + 1, State: state}
		if err := s.withConn(ctx, func(db *gorm.DB) error { return compareAndSwapRow(db, &row, version) }); !errors.Is(err, ErrConflict) {
			return rules, err
		}
	}
}

// MigrateCommunity makes newID refer to the rules and records of oldID.
func (s *Store) MigrateCommunity(ctx context.Context, oldID, newID match.CommunityID) error {
	rules, err := s.LoadCommunity(ctx, oldID)
	if err != nil || rules.ID == newID {
		return err
	}
	return s.withConn(ctx, func(db *gorm.DB) error { return upsertRows(db, schema.Community{ID: newID, OriginalID: rules.ID}) })
}
