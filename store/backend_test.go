package store_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
	"noughts/store/storetest"
)

func TestOpenAcceptsPercentEncodedPassword(t *testing.T) {
	const password = "secret @:/?#%+&=é"
	for dialect := range storetest.ServerEnvVars {
		t.Run(dialect, func(t *testing.T) {
			adminURL, user := storetest.NewDatabase(t, dialect), "noughts_"+strings.ToLower(rand.Text()[:12])
			address, err := url.Parse(adminURL)
			require.NoError(t, err)
			if dialect == "mysql" {
				execSQL(t, adminURL, fmt.Sprintf("CREATE USER %s IDENTIFIED BY '%s'", user, password), "GRANT ALL ON "+address.Path[1:]+".* TO "+user)
			} else {
				execSQL(t, adminURL, fmt.Sprintf("CREATE USER %s PASSWORD '%s'", user, password), "GRANT ALL ON SCHEMA public TO "+user)
			}
			t.Cleanup(func() {
				if dialect == "postgres" {
					assert.NoError(t, storetest.Exec(context.Background(), adminURL, "DROP OWNED BY "+user))
				}
				assert.NoError(t, storetest.Exec(context.Background(), adminURL, "DROP USER "+user))
			})
			address.User = url.UserPassword(user, password)
			createResignedMatch(t, openTestStore(t, address.String()), newStartedMatch(t, ann, bob), bob)

			// PostgreSQL may trust any password, and MySQL 8 rejects an unknown user with one of several errors, at random.
			rejectedUser := map[string]string{"postgres": "nobody", "mysql": user}[dialect]
			address.User = url.UserPassword(rejectedUser, password+"!")
			_, err = store.Open(t.Context(), parseBackend(t, address.String()))
			require.ErrorContains(t, err, rejectedUser)
			assert.NotRegexp(t, "secret|\n", err.Error())
		})
	}
}

func TestSQLitePathAllowsURICharacters(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new directory", "100% a?b#c.db")
	createMatch(t, openTestStore(t, "sqlite:"+path), newStoredMatch(newStartedMatch(t, ann, bob)))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Positive(t, info.Size())
}

func TestCheckpointerWritesWALToDatabaseFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, copyPath := filepath.Join(t.TempDir(), "noughts.db"), filepath.Join(t.TempDir(), "bare.db")
		s := openTestStore(t, "sqlite:"+path)
		go s.RunCheckpointer(t.Context(), func(err error) { t.Error(err) })
		for _, blobSize := range []int{10_000_000, 20_000_000} {
			id := createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob))).ID
			execSQL(t, "sqlite:"+path, fmt.Sprintf("CREATE TABLE burst%d AS SELECT zeroblob(%[1]d)", blobSize))
			time.Sleep(3 * time.Second)
			require.NoError(t, os.WriteFile(copyPath, must(os.ReadFile(path)), 0o600))
			withoutWAL := openTestStore(t, "sqlite:"+copyPath)
			_, err := withoutWAL.Load(t.Context(), id)
			require.NoError(t, errors.Join(err, withoutWAL.Close()))
		}
	})
}

func TestWALIsTruncatedAfterLargeWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "noughts.db")
	s := openTestStore(t, "sqlite:"+path)
	createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob)))
	execSQL(t, "sqlite:"+path, "CREATE TABLE burst AS SELECT zeroblob(40000000)")
	createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
	info, err := os.Stat(path + "-wal")
	require.NoError(t, err)
	assert.EqualValues(t, 32<<20, info.Size())
}
