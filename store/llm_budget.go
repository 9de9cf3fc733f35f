package store

import (
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"noughts/engine/match"
)

const (
	// llmCallsKey is no prefix of any result of NewMentionKey.
	llmCallsKey = "language model"
	// Users are counted in llmBucketCount buckets by a hash of their ID, so that no row identifies one.
	llmBucketCount = 256
)

// TryConsumeLLMCall counts an LLM call for user and returns true, if user has made fewer calls on the UTC day of now than
// remain of dailyLimit for all users and replicas together. So one user gets at most half of what the others leave.
func (s *Store) TryConsumeLLMCall(ctx context.Context, user match.PlayerID, now time.Time, dailyLimit int) (bool, error) {
	const day = 24 * time.Hour
	midnight := now.Truncate(day)
	var usedCount int
	if err := s.queryRow(ctx, []any{&usedCount}, "SELECT COALESCE(MAX(sent), 0) FROM pings WHERE invitee = ? AND since >= ?", llmCallsKey, midnight.UnixMilli()); err != nil {
		return false, err
	}
	bucket := crc32.ChecksumIEEE([]byte(user)) % llmBucketCount
	if isAllowed, err := s.TryConsumeMention(ctx, fmt.Sprint(llmCallsKey, " ", bucket), midnight, dailyLimit-usedCount, day); !isAllowed {
		return false, err
	}
	return s.TryConsumeMention(ctx, llmCallsKey, midnight, dailyLimit, day)
}
