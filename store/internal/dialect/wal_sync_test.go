package dialect

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSyncWaitsForFsyncThatStartsAfterCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const waiterCount = 5
		fsyncResults, results := make(chan error), make(chan error, waiterCount)
		syncer := &WALSyncer{syncFile: func() error { return <-fsyncResults }}
		startSync := func() {
			go func() { results <- syncer.Sync() }()
			synctest.Wait()
		}
		startSync()
		for range waiterCount {
			startSync()
		}
		fsyncResults <- nil
		require.NoError(t, <-results)
		synctest.Wait()
		assert.Empty(t, results, "the first fsync started before the other calls")

		errDisk := errors.New("input/output error")
		fsyncResults <- errDisk
		for range waiterCount {
			assert.ErrorIs(t, <-results, errDisk, "all waiters must share the second fsync")
		}
	})
}
