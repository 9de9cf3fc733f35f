package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGCTunerSwitchesOnlyAfterSustainedChange(t *testing.T) {
	var tuner gcTuner
	advanceSeconds := func(seconds int, bytesPerSecond uint64) (percent int) {
		for range seconds {
			percent = tuner.updateGCPercent(bytesPerSecond)
		}
		return percent
	}
	assert.Equal(t, idleGCPercent, advanceSeconds(hysteresisSeconds-1, busyBytesPerSecond), "a short burst must not switch GOGC")
	assert.Equal(t, idleGCPercent, advanceSeconds(1, busyBytesPerSecond-1))
	assert.Equal(t, idleGCPercent, advanceSeconds(hysteresisSeconds-1, busyBytesPerSecond), "separate bursts must not accumulate")
	assert.Equal(t, busyGCPercent, advanceSeconds(1, busyBytesPerSecond))
	assert.Equal(t, busyGCPercent, advanceSeconds(hysteresisSeconds-1, 0), "a short idle period must not switch GOGC")
	assert.Equal(t, idleGCPercent, advanceSeconds(1, 0))
}
