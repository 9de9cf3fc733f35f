package store_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	gormschema "gorm.io/gorm/schema"

	"noughts/store"
	"noughts/store/storetest"
)

// parseColumnTags returns the table name of model and the sorted values of its fields' column tags. It
// fails the test for a field without a tag, whose column would change if the field were renamed.
func parseColumnTags(t *testing.T, model any) (table string, columns []string) {
	t.Helper()
	parsed := must(gormschema.Parse(model, &sync.Map{}, gormschema.NamingStrategy{}))
	for _, field := range parsed.Fields {
		assert.NotEmpty(t, field.TagSettings["COLUMN"], "%T.%s has no column tag", model, field.Name)
		columns = append(columns, field.TagSettings["COLUMN"])
	}
	slices.Sort(columns)
	return parsed.Table, columns
}

func TestModelColumnTagsMatchDatabaseColumns(t *testing.T) {
	actual := columnsByTable{}
	for _, model := range store.ListModels() {
		table, columns := parseColumnTags(t, model)
		actual[table] = columns
	}
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		openTestStore(t, url)
		assert.Equal(t, queryColumns(t, url), actual)
	})
}

func TestScanTargetFieldsHaveColumnTags(t *testing.T) {
	for _, target := range store.ScanTargets {
		parseColumnTags(t, target)
	}
}
