package store_test

import (
	"maps"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

// These tests also run through PgBouncer in transaction mode: see .ci/test-other-servers.

// setURLParams returns databaseURL with the parameters in query added or replaced.
func setURLParams(databaseURL, query string) string {
	address := must(url.Parse(databaseURL))
	params := address.Query()
	maps.Copy(params, must(url.ParseQuery(query)))
	address.RawQuery = params.Encode()
	return address.String()
}

func TestPostgresSupportsPoolerParametersAndCustomSchema(t *testing.T) {
	defaultSchemaURL := storetest.NewDatabase(t, "postgres")
	execSQL(t, defaultSchemaURL, "CREATE SCHEMA games")
	pooledURL := setURLParams(defaultSchemaURL, "pgbouncer=true&schema=games&connection_limit=1&pool_timeout=0&statement_timeout=61s")
	s := openTestStore(t, pooledURL)
	_, err := openPopulatedStore(t, storetest.NewDatabase(t, "sqlite")).Copy(t.Context(), s, ignoreProgress)
	require.NoError(t, err)
	stored := createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
	require.NoError(t, markDelivered(t, s, "one", stored.ID, 0))
	assert.Equal(t, match.Tally{Wins: 2}, loadRecord(t, s, ann).TotalTally())

	require.NoError(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "repeated"))
	require.ErrorIs(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "repeated"), store.ErrDuplicate)

	const settingsQuery = "SELECT current_schema() AS schema, current_setting('statement_timeout') AS timeout"
	assert.Equal(t, []rowValues{{"schema": "games", "timeout": "61s"}}, querySQL(t, pooledURL, settingsQuery))
	assert.Equal(t, []rowValues{{"schema": "public", "timeout": "0"}}, querySQL(t, defaultSchemaURL, settingsQuery), "other clients must be unaffected")
	assert.Empty(t, queryColumns(t, defaultSchemaURL))
}

func TestPoolerUsesPublicSchemaWhenRoleHasOwnSchema(t *testing.T) {
	pooledURL := setURLParams(storetest.NewDatabase(t, "postgres"), "pgbouncer=true&schema=public")
	execSQL(t, pooledURL, "CREATE SCHEMA AUTHORIZATION CURRENT_USER")
	createMatch(t, openTestStore(t, pooledURL), newStoredMatch(newStartedMatch(t, ann, bob)))
	assert.Len(t, querySQL(t, pooledURL, "SELECT id FROM public.matches"), 1)
}
