package store_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/store"
)

func createNameBinding(t *testing.T, s *store.Store, account match.PlayerID) {
	t.Helper()
	require.NoError(t, s.SaveNameBinding(t.Context(), store.NameBinding{
		Account: account, NameKey: "key of " + string(account), Handle: "ann", SeenAt: startTime, Browsers: []store.SecretHash{"hash of a token"},
	}))
}

func TestNameBindingHasOneWriter(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		createNameBinding(t, s, "web:1")
		require.ErrorIs(t, s.SaveNameBinding(t.Context(), store.NameBinding{Account: "web:1", NameKey: "other"}), store.ErrConflict)
		require.ErrorIs(t, s.SaveNameBinding(t.Context(), store.NameBinding{Account: "web:2", NameKey: "key of web:1"}), store.ErrConflict)

		loaded := must(s.FindNameBindingByKey(t.Context(), "key of web:1"))
		loaded.Browsers = append(loaded.Browsers, "second")
		require.NoError(t, s.SaveNameBinding(t.Context(), loaded))
		require.ErrorIs(t, s.SaveNameBinding(t.Context(), loaded), store.ErrConflict)
		assert.Equal(t, loaded.Browsers, must(s.LoadNameBinding(t.Context(), "web:1")).Browsers)
	})
}

func TestSetPageAdminReplacesPreviousAdmin(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		createNameBinding(t, s, "web:1")
		createNameBinding(t, s, "web:2")
		require.NoError(t, s.SetPageAdmin(t.Context(), "web:1"))
		previous := must(s.LoadNameBinding(t.Context(), "web:1"))
		require.True(t, previous.IsAdmin)

		require.NoError(t, s.SetPageAdmin(t.Context(), "web:2"))
		require.NoError(t, s.SaveNameBinding(t.Context(), previous))
		require.NoError(t, s.SaveNameBinding(t.Context(), must(s.LoadNameBinding(t.Context(), "web:2"))))
		assert.False(t, must(s.LoadNameBinding(t.Context(), "web:1")).IsAdmin)
		assert.True(t, must(s.LoadNameBinding(t.Context(), "web:2")).IsAdmin)
	})
}

func TestNameBindingIsExportedAndErased(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		createNameBinding(t, s, "web:1")
		var export strings.Builder
		require.NoError(t, s.Export(t.Context(), "web:1", &export))
		assert.Contains(t, strings.Join(strings.Fields(export.String()), ""), `"sign_in":{"handle":"ann","browsers":1,"last_seen":"2040-02-29T23:59:59.123Z"}`)

		require.NoError(t, s.Erase(t.Context(), "web:1"))
		_, err := s.LoadNameBinding(t.Context(), "web:1")
		assert.ErrorIs(t, err, store.ErrNotFound)
	})
}
