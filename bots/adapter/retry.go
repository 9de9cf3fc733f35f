package adapter

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v7"

	"noughts/bots"
)

// NewPermanentError wraps err so that Retry returns it without another attempt.
func NewPermanentError(err error) error { return backoff.Permanent(err) }

// Retry calls attempt until it returns nil, a NewPermanentError or bots.ErrInvalidToken, or until ctx is done. The
// delay doubles from 250 ms to about maxDelay; a bots.RateLimitError overrides it with its RetryAfter.
func Retry(ctx context.Context, log *slog.Logger, operation string, maxDelay time.Duration, attempt func() error) error {
	policy := backoff.NewExponentialBackOff()
	policy.InitialInterval, policy.Multiplier, policy.MaxInterval = 250*time.Millisecond, 2, maxDelay
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := attempt()
		if rateLimit, isRateLimited := errors.AsType[bots.RateLimitError](err); isRateLimited {
			err = backoff.RetryAfter(rateLimit.RetryAfter, err)
		} else if errors.Is(err, bots.ErrInvalidToken) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(policy), backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, delay time.Duration) {
		log.Warn("could not "+operation, "error", err, "retry_in", delay.Round(time.Millisecond))
	}))
	return backoff.LastError(err)
}
