package worker

import (
	"context"
	"sync"
)

// Background runs work that is too slow for an Executor.
type Background struct {
	ctx     context.Context
	cancel  context.CancelFunc
	onPanic func(error)
	running sync.WaitGroup

	mu    sync.Mutex
	tasks map[Key]*runningTask
}

type runningTask struct {
	version string
	cancel  context.CancelFunc
}

// NewBackground returns a Background that reports each recovered panic to onPanic.
func NewBackground(onPanic func(error)) *Background {
	ctx, cancel := context.WithCancel(context.Background())
	return &Background{ctx: ctx, cancel: cancel, onPanic: onPanic, tasks: map[Key]*runningTask{}}
}

// Context returns a context that Close cancels.
func (b *Background) Context() context.Context { return b.ctx }

// Go runs work in a new goroutine, unless b is closed.
func (b *Background) Go(work func(context.Context)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.startLocked(b.ctx, work)
}

// GoLatest is like Go, but keeps one task per key. It does nothing if the running task has the
// same version, and cancels a running task with any other version.
func (b *Background) GoLatest(key Key, version string, work func(context.Context)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if previous := b.tasks[key]; previous != nil && previous.version == version {
		return
	} else if previous != nil {
		previous.cancel()
	}
	ctx, cancel := context.WithCancel(b.ctx)
	task := &runningTask{version, cancel}
	b.tasks[key] = task
	b.startLocked(ctx, func(ctx context.Context) {
		defer func() {
			cancel()
			b.mu.Lock()
			defer b.mu.Unlock()
			if b.tasks[key] == task {
				delete(b.tasks, key)
			}
		}()
		work(ctx)
	})
}

func (b *Background) startLocked(ctx context.Context, work func(context.Context)) {
	if b.ctx.Err() != nil {
		return
	}
	b.running.Go(func() {
		if err := CallWithRecover(func() error {
			work(ctx)
			return nil
		}); err != nil {
			b.onPanic(err)
		}
	})
}

// Close cancels the running tasks and waits for them.
func (b *Background) Close() {
	b.mu.Lock()
	b.cancel()
	b.mu.Unlock()
	b.running.Wait()
}
