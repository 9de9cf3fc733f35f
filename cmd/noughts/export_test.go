package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store/storetest"
)

func TestExportPrintsDataOfTypedUser(t *testing.T) {
	accountsByUser := map[string]match.Person{
		"discord:12":   {ID: "discord:12", Name: "Dee"},
		"Telegram: 12": {ID: "telegram:12", Name: "Tee"},
		"ANN Lee":      {ID: "web:ab", Name: "Ann Lee", Handle: "ann_lee"},
		"telegram":     {ID: "web:cd", Name: "Telegram", Handle: "telegram"},
	}
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		db := openStore(t, url)
		for user, account := range accountsByUser {
			_, err := db.UpdateProfile(t.Context(), account, func(*profile.Profile) error { return nil })
			require.NoError(t, err)
			p, stdout, _ := newTestProcess(url)
			require.NoError(t, exportCommand{user}.Run(t.Context(), p))
			var export struct{ Account match.Person }
			require.NoError(t, json.Unmarshal(stdout.Bytes(), &export))
			assert.Equal(t, account, export.Account)
		}
		for _, user := range []string{"discord:13", "discord:", "12", "Dee", ""} {
			p, stdout, _ := newTestProcess(url)
			require.ErrorContains(t, exportCommand{user}.Run(t.Context(), p), `no data of the user "`+user+`"`)
			assert.Empty(t, stdout)
		}
	})
}
