package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/store/internal/migrate"
	"noughts/store/internal/schema"
)

// SecretHash is the hash of a random secret. The secret itself is never stored.
type SecretHash string

// NameBinding assigns an account of the page to the browsers that may use it.
type NameBinding struct {
	Account match.PlayerID `json:"-"`
	// NameKey is unique among the bindings.
	NameKey string    `json:"-"`
	SeenAt  time.Time `json:"-"`
	// IsAdmin is written only by SetPageAdmin.
	IsAdmin bool   `json:"-"`
	Handle  string `json:"handle"`
	// Browsers has the hash of each browser's token.
	Browsers []SecretHash `json:"browsers"`
	// LinkSecret adds one more browser, until LinkExpiry.
	LinkSecret SecretHash `json:"link,omitempty"`
	LinkExpiry time.Time  `json:"link_expiry,omitzero"`

	version int64
}

// LoadNameBinding returns the binding of account, or ErrNotFound.
func (s *Store) LoadNameBinding(ctx context.Context, account match.PlayerID) (NameBinding, error) {
	return s.findNameBinding(ctx, "account = ?", string(account))
}

// FindNameBindingByKey returns the binding that has nameKey, or ErrNotFound.
func (s *Store) FindNameBindingByKey(ctx context.Context, nameKey string) (NameBinding, error) {
	return s.findNameBinding(ctx, "name_key = ?", nameKey)
}

func (s *Store) findNameBinding(ctx context.Context, condition, value string) (NameBinding, error) {
	var row schema.NameBinding
	if err := s.withConn(ctx, func(db *gorm.DB) error { return db.Where(condition, value).Take(&row).Error }); err != nil {
		return NameBinding{}, fmt.Errorf("load a name binding: %w", err)
	}
	binding := NameBinding{Account: row.Account, NameKey: row.NameKey, SeenAt: time.UnixMilli(row.SeenAt), IsAdmin: row.IsAdmin, version: row.Version}
	if err := json.Unmarshal([]byte(row.State), &binding); err != nil {
		return NameBinding{}, fmt.Errorf("decode the name binding of %s: %w", row.Account, err)
	}
	return binding, nil
}

// SaveNameBinding inserts a new binding or updates a loaded one. It returns ErrConflict if the Account or NameKey of a
// new one is taken, or if a loaded one has changed since.
func (s *Store) SaveNameBinding(ctx context.Context, binding NameBinding) error {
	state, err := json.Marshal(binding)
	if err != nil {
		return err
	}
	row := schema.NameBinding{Account: binding.Account, NameKey: binding.NameKey, SeenAt: binding.SeenAt.UnixMilli(), Version: binding.version + 1, State: string(state)}
	return s.withConn(ctx, func(db *gorm.DB) error { return compareAndSwapRow(db, &row, binding.version) })
}

// SetPageAdmin sets IsAdmin in the binding of account, and clears it in any other.
func (s *Store) SetPageAdmin(ctx context.Context, account match.PlayerID) error {
	return s.exec(ctx, "UPDATE name_bindings SET is_admin = (account = ?) WHERE is_admin = TRUE OR account = ?", account, account)
}

// exportedSignIn omits the hashes, which mean nothing to their owner.
type exportedSignIn struct {
	Handle       string    `json:"handle"`
	BrowserCount int       `json:"browsers"`
	LastSeen     time.Time `json:"last_seen"`
	IsAdmin      bool      `json:"admin,omitempty"`
}

func (s *Store) exportSignIn(ctx context.Context, account match.PlayerID) (exportedSignIn, error) {
	if s.format < migrate.FormatWithJobs {
		return exportedSignIn{}, nil
	}
	binding, err := s.LoadNameBinding(ctx, account)
	if errors.Is(err, ErrNotFound) {
		return exportedSignIn{}, nil
	}
	return exportedSignIn{binding.Handle, len(binding.Browsers), binding.SeenAt.UTC(), binding.IsAdmin}, err
}
