// Package health collects the evidence that presses could be received, and logs background errors.
package health

import (
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

const logInterval = 10 * time.Second

// Monitor logs background errors.
type Monitor struct {
	Log                           *slog.Logger
	errorSampler, evidenceSampler rate.Sometimes
}

// NewMonitor returns a Monitor that writes to log.
func NewMonitor(log *slog.Logger) *Monitor {
	return &Monitor{Log: log, errorSampler: rate.Sometimes{Interval: logInterval}, evidenceSampler: rate.Sometimes{Interval: logInterval}}
}

// LogBackgroundError logs a sample of errors, since one cause can fail thousands of tasks a second.
func (m *Monitor) LogBackgroundError(err error) {
	m.errorSampler.Do(func() { m.Log.Error("background task failed", "error", err) })
}

// LogMissingEvidence logs a sample of the reasons for which a loss on time was not recorded.
func (m *Monitor) LogMissingEvidence(err error) {
	m.evidenceSampler.Do(func() { m.Log.Warn("extended a clock, because a press may not have been received", "error", err) })
}

// WallClock returns the time of day, which is stored and can step. Times that stay in memory come from time.Now, whose
// monotonic reading cannot.
type WallClock func() time.Time

// ToMonotonic converts a stored time, so that it can be compared with one from time.Now after the wall clock has stepped.
func (now WallClock) ToMonotonic(stored time.Time) time.Time {
	return time.Now().Add(stored.Sub(now().Round(0)))
}

// FromMonotonic is the inverse of ToMonotonic.
func (now WallClock) FromMonotonic(measured time.Time) time.Time {
	return now().Round(0).Add(-time.Since(measured))
}
