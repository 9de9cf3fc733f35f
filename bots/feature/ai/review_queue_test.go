package ai

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
)

func TestOneUserCannotFillReviewQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reviews := newReviewCache()
		ctx, closeMenus := context.WithCancel(t.Context())
		openReview := func(user match.PlayerID) error {
			err := reviews.checkQueue(user)
			if err == nil {
				go func() { _ = reviews.searchPool.Acquire(ctx, user) }()
				synctest.Wait()
			}
			return err
		}
		for i := range 18 {
			if err := openReview("ann"); i <= maxQueuedReviewsPerUser {
				require.NoError(t, err)
			} else {
				require.ErrorIs(t, err, errTooManyReviews)
			}
		}
		for i := range maxWaitingUsers - 1 {
			require.NoError(t, openReview(match.PlayerID(strconv.Itoa(i))))
		}
		require.ErrorIs(t, openReview("bob"), errReviewQueueFull)
		closeMenus()
		synctest.Wait()
		assert.NoError(t, reviews.checkQueue("ann"))
	})
}
