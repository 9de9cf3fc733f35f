package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

// The results of computeErasedPairKey sort between match.ErasedPlayerID, which format 3 used instead, and maxErasedPairKey.
const maxErasedPairKey = match.ErasedPlayerID + ":99999"

// computeErasedPairKey returns what replaces account in its pairs of day, so that erasing and returning does not reset the daily
// limit on rated games. Its 16 bits tell account from its opponents' other opponents, but are too few to recover the ID.
func computeErasedPairKey(account match.PlayerID, day int64) match.PlayerID {
	digest := sha256.Sum256(fmt.Appendf(nil, "%d %s", day, account))
	return match.PlayerID(fmt.Sprintf("%s:%05d", match.ErasedPlayerID, binary.BigEndian.Uint16(digest[:])))
}

// restorePairCount loads into a new pair's row the count that the pair had earlier on the day of now, if either account
// has been erased since.
func restorePairCount(tx *gorm.DB, row *schema.OpponentPair, now time.Time) error {
	today := record.ToUnixDay(now)
	_, err := scanRow(tx.Raw("SELECT day, rated FROM pairs WHERE low = ? AND high = ? OR low = ? AND high = ? ORDER BY day DESC, rated DESC",
		computeErasedPairKey(row.Low, today), row.High, computeErasedPairKey(row.High, today), row.Low), &row.Day, &row.RatedCount)
	return err
}

// preservePairCounts copies the counts of account on the day of now to pairs of its computeErasedPairKey with each opponent.
func preservePairCounts(tx *gorm.DB, account match.PlayerID, now time.Time) error {
	today := record.ToUnixDay(now)
	var rows []schema.OpponentPair
	if err := tx.Where("(low = ? OR high = ?) AND low NOT BETWEEN ? AND ? AND day = ?",
		account, account, match.ErasedPlayerID, maxErasedPairKey, today).Find(&rows).Error; err != nil {
		return err
	}
	for _, row := range rows {
		if row.High == account {
			row.High = row.Low
		}
		// An existing row's count is not higher, because restorePairCount has carried it into row.
		row.Low = computeErasedPairKey(account, today)
		if err := upsertRows(tx, row); err != nil {
			return err
		}
	}
	return nil
}

// deleteErasedPairs deletes the rows that preservePairCounts wrote on or before the day of cutoff.
func (s *Store) deleteErasedPairs(ctx context.Context, cutoff time.Time) error {
	return s.exec(ctx, "DELETE FROM pairs WHERE low BETWEEN ? AND ? AND day <= ?", match.ErasedPlayerID, maxErasedPairKey, record.ToUnixDay(cutoff))
}
