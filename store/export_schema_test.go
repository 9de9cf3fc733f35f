package store_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

// exportPathByField maps each exported column, or field of a JSON column, to the keys that lead to it in the export.
var exportPathByField = map[string]string{
	"cooldowns.account": "account.id", "cooldowns.community": "cooldowns.x", "cooldowns.since": "cooldowns.x",
	"history.player": "games.players.you", "history.ended_at": "games.ended_at",
	"matches.live": "games.phase", "matches.state.match": "games.moves", "matches.state.ratings": "games.rating",
	"members.player": "records.persona.id", "members.community": "records.leaderboard_names.x", "members.name": "records.leaderboard_names.x",
	"name_bindings.account": "account.id", "name_bindings.name_key": "sign_in.handle", "name_bindings.state": "sign_in.browsers",
	"name_bindings.is_admin": "sign_in.admin", "name_bindings.seen_at": "sign_in.last_seen",
	"players.id": "records.persona.id", "players.owner": "records.persona.id", "players.platform": "records.persona.id",
	"players.name": "records.persona.name", "players.handle": "records.persona.handle", "players.universe": "records.persona.universe",
	"players.seen_at": "records.last_seen", "players.deleted": "records.deleted", "players.form": "records.form",
	"players.streak": "records.streak", "players.best_streak": "records.best_streak",
	"profiles.id": "account.id", "profiles.state.account": "account.name", "profiles.state.personas": "personas.name",
	"profiles.state.recent": "recent_choices.opponents", "profiles.state.settings": "settings.blocked", "profiles.state.thresholds": "coach_thresholds",
	"ratings.player": "records.persona.id", "ratings.game": "records.ratings.classic", "ratings.points": "records.ratings.classic.points",
	"ratings.deviation": "records.ratings.classic.deviation", "ratings.volatility": "records.ratings.classic.volatility",
	"ratings.wins": "records.ratings.classic.wins", "ratings.losses": "records.ratings.classic.losses", "ratings.draws": "records.ratings.classic.draws",
	"tallies.player": "records.persona.id", "tallies.level": "records.against_cpu.easy", "tallies.opponent": "records.rivals.name",
	"tallies.wins": "records.rivals.wins", "tallies.losses": "records.rivals.losses", "tallies.draws": "records.rivals.draws",
}

// omittedFieldsByReason lists the tables, columns and fields of JSON columns that the export omits.
var omittedFieldsByReason = map[string][]string{
	"not about a person":          {"communities", "rungs", "replicas"},
	"an index of exported data":   {"contacts", "engagements", "links", "standings"},
	"derived from exported games": {"pairs", "players.games", "ratings.rated_at", "matches.state.score"},
	"short-lived operational state": {
		"jobs", "pings", "matches.due_at", "matches.wake_at", "matches.state.reminders", "matches.state.heard",
		"profiles.state.offered_in", "profiles.state.erasure_pending",
	},
	"an internal key or counter": {
		"history.number", "history.match_id", "matches.id", "matches.origin", "matches.version", "players.version", "name_bindings.version",
		"profiles.version", "profiles.state.last_persona",
	},
	"the address or delivery state of a message, which may be in another person's DM": {
		"matches.platform", "matches.chat", "matches.revision", "matches.behind", "matches.unseen", "matches.drawer", "matches.lease",
		"matches.failures", "matches.state.window", "matches.state.others",
	},
	"a secret": {"matches.state.invitation", "profiles.state.seal", "profiles.state.erasure"},
}

// listStoredFields returns each column in the database's catalog as TABLE.COLUMN, with a JSON column replaced by its fields.
func listStoredFields(t *testing.T, url string) (fields []string) {
	t.Helper()
	documentTypes := map[string]reflect.Type{"matches.state": reflect.TypeFor[store.StoredMatch](), "profiles.state": reflect.TypeFor[profile.Profile]()}
	for table, columns := range queryColumns(t, url) {
		for _, column := range columns {
			documentType, isDocument := documentTypes[table+"."+column]
			if !isDocument {
				fields = append(fields, table+"."+column)
				continue
			}
			for field := range documentType.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && key != "-" {
					fields = append(fields, table+"."+column+"."+key)
				}
			}
		}
	}
	return fields
}

// listJSONPaths returns the dotted keys that lead to each value in document. Arrays add no key.
func listJSONPaths(prefix string, document json.RawMessage) (paths []string) {
	var elements []json.RawMessage
	var members map[string]json.RawMessage
	if json.Unmarshal(document, &elements) == nil {
		for _, element := range elements {
			paths = append(paths, listJSONPaths(prefix, element)...)
		}
	} else if json.Unmarshal(document, &members) == nil {
		for key, member := range members {
			paths = slices.Concat(paths, []string{prefix + key}, listJSONPaths(prefix+key+".", member))
		}
	}
	return paths
}

func TestEveryStoredFieldIsExportedOrOmittedWithReason(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s := openTestStore(t, url)
		seedZoeData(t, s)
		finishMatch(t, s, newSeatedMatch(engine.Classic, zoe, cat), "b2 a1 c1 a3 a2 c2 b1 b3 c3")
		require.NoError(t, s.DeletePersona(t.Context(), withPersona(zoe, 2, "Zorba")))
		updateProfile(t, s, zoe, func(p *profile.Profile) {
			p.DebateThresholds = map[match.Augmentor]map[engine.GameID]int{"perfect": {engine.Classic.ID: 50}}
		})
		exportedPaths := listJSONPaths("", json.RawMessage(exportAccount(t, s, zoe)))
		for field, path := range exportPathByField {
			assert.True(t, slices.Contains(exportedPaths, path), "the export has no %s, which should hold %s", path, field)
		}

		storedFields := listStoredFields(t, url)
		for _, listed := range slices.Concat(slices.Collect(maps.Keys(exportPathByField)), slices.Concat(slices.Collect(maps.Values(omittedFieldsByReason))...)) {
			remainingFields := slices.DeleteFunc(slices.Clone(storedFields), func(field string) bool { return strings.HasPrefix(field+".", listed+".") })
			assert.Less(t, len(remainingFields), len(storedFields), "%s is not stored, or is listed twice", listed)
			storedFields = remainingFields
		}
		assert.Empty(t, storedFields, "export these, or list them in omittedFieldsByReason")
	})
}

func TestCopyCoversEveryTableInCatalog(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, from string) {
		source, to := openPopulatedStore(t, from), storetest.NewDatabase(t, "sqlite")
		seedZoeData(t, source)
		require.NoError(t, source.SaveHeartbeat(t.Context(), store.Heartbeat{Replica: "one"}))
		require.NoError(t, source.MigrateCommunity(t.Context(), "x", "y"))
		target := openTestStore(t, to)
		require.NoError(t, target.SaveHeartbeat(t.Context(), store.Heartbeat{Replica: "crashed"}))
		must(source.Copy(t.Context(), target, ignoreProgress))
		for table := range queryColumns(t, from) {
			rows := querySQL(t, from, "SELECT * FROM "+table)
			assert.NotEmpty(t, rows, "this test must put a row in %s", table)
			assert.ElementsMatch(t, rows, querySQL(t, to, "SELECT * FROM "+table), table)
		}
	})
}
