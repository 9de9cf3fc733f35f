package store

import "noughts/store/internal/migrate"

const InsertBatchSize, AccountBatchSize = insertBatchSize, accountBatchSize

// ScanTargets has a value of each struct, other than a model, into which GORM scans query results.
var ScanTargets = []any{leaderboardRow{}, opponentRow{}, historyRow{}}

// ListModels returns the model of each table that Copy handles in the latest format.
func ListModels() (models []any) {
	for _, t := range listTables(migrate.FormatLatest) {
		models = append(models, t.model)
	}
	return models
}
