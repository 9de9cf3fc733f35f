package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// GOGC trades memory for CPU. A low value keeps the heap small when idle and during bursts, but under sustained load it
// would collect many times a second.
const (
	idleGCPercent, busyGCPercent = 25, 200
	// busyBytesPerSecond is the allocation rate that counts as busy: about 500 presses a second.
	busyBytesPerSecond = 40 << 20
	// hysteresisSeconds is how many consecutive seconds of the opposite load switch GOGC.
	hysteresisSeconds = 8
)

// gcTuner selects GOGC from the allocation rate, with hysteresis.
type gcTuner struct {
	isBusy bool
	// mismatchSeconds counts the latest consecutive seconds whose load contradicted isBusy.
	mismatchSeconds int
}

// updateGCPercent records one second that allocated allocatedBytes, and returns the GOGC to use.
func (t *gcTuner) updateGCPercent(allocatedBytes uint64) int {
	if t.mismatchSeconds++; t.isBusy == (allocatedBytes >= busyBytesPerSecond) {
		t.mismatchSeconds = 0
	} else if t.mismatchSeconds == hysteresisSeconds {
		t.isBusy, t.mismatchSeconds = !t.isBusy, 0
	}
	if t.isBusy {
		return busyGCPercent
	}
	return idleGCPercent
}

// tuneGC adjusts GOGC every second until ctx is done. It does nothing if the operator has set GOGC.
func tuneGC(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var tuner gcTuner
	var percent int
	var previousBytes uint64
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	for ticks := time.Tick(time.Second); ; {
		metrics.Read(samples)
		totalBytes := samples[0].Value.Uint64()
		// SetGCPercent stops the world, so call it only on a change.
		if next := tuner.updateGCPercent(totalBytes - previousBytes); next != percent {
			percent = next
			debug.SetGCPercent(percent)
		}
		previousBytes = totalBytes
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
