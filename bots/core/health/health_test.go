package health_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/core/health"
)

func TestBackgroundErrorsAreSampled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		monitor := health.NewMonitor(slog.New(slog.NewTextHandler(&log, nil)))
		for range 25 {
			monitor.LogBackgroundError(assert.AnError)
			time.Sleep(time.Second)
		}
		assert.Equal(t, 3, strings.Count(log.String(), "level=ERROR"))
	})
}
