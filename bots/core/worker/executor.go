// Package worker runs tasks concurrently: short ones in order by key, and slow ones in the background.
package worker

import (
	"context"
	"fmt"
	"hash/maphash"
	"runtime/debug"
	"sync"
	"time"
)

const (
	workerCount = 8
	// queueCapacity is large because a full queue blocks its adapter, where events age unobserved.
	queueCapacity = 1024
	// TaskTimeout bounds a task from the moment it is enqueued. It leaves time for an error
	// response within the three seconds that Discord allows.
	TaskTimeout = 2 * time.Second
	// minRunTime is how long a task that starts before its deadline may run regardless. In a backlog every task starts
	// just before its deadline, and a canceled query closes its database connection, which lengthens the backlog.
	minRunTime = 500 * time.Millisecond
)

// Task runs on a worker. It must wait only for the database, and must not enqueue another task.
type Task func(context.Context) (Continuation, error)

// Continuation is the remainder of a task. It runs outside the workers, under the task's
// deadline, so it may wait for a platform or for another task.
type Continuation func(context.Context) error

// Key selects a worker.
type Key uint64

var keySeed = maphash.MakeSeed()

// NewKey returns equal keys for equal values.
func NewKey[T comparable](value T) Key { return Key(maphash.Comparable(keySeed, value)) }

// Executor runs tasks concurrently, except that tasks with equal keys run in order.
type Executor struct {
	queues                 [workerCount]chan *queuedTask
	workers, continuations sync.WaitGroup

	mu     sync.RWMutex
	closed bool
}

type queuedTask struct {
	task     Task
	onError  func(error)
	deadline time.Time
	done     chan struct{}
}

// Start starts the workers. It must be called before any other method.
func (e *Executor) Start() {
	for i := range e.queues {
		e.queues[i] = make(chan *queuedTask, queueCapacity)
		e.workers.Go(func() {
			for queued := range e.queues[i] {
				if timeLeft := time.Until(queued.deadline); timeLeft > 0 && timeLeft < minRunTime {
					queued.deadline = time.Now().Add(minRunTime)
				}
				e.execute(queued)
			}
		})
	}
}

// Enqueue returns a channel that closes once task and its continuation have run. If either fails
// or panics, onError is called first. A closed executor drops task.
func (e *Executor) Enqueue(key Key, task Task, onError func(error)) <-chan struct{} {
	queued := &queuedTask{task, onError, time.Now().Add(TaskTimeout), make(chan struct{})}
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.closed {
		close(queued.done)
	} else {
		e.queues[key%workerCount] <- queued
	}
	return queued.done
}

// QueuedCount returns the number of tasks that wait for a worker.
func (e *Executor) QueuedCount() (count int) {
	for _, queue := range e.queues {
		count += len(queue)
	}
	return count
}

func (e *Executor) execute(queued *queuedTask) {
	var next Continuation
	ctx, cancel := context.WithDeadline(context.Background(), queued.deadline)
	err := CallWithRecover(func() (err error) {
		next, err = queued.task(ctx)
		return err
	})
	cancel()
	if err != nil {
		queued.onError(err)
	} else if continuation := next; continuation != nil {
		queued.task = func(ctx context.Context) (Continuation, error) { return nil, continuation(ctx) }
		e.continuations.Go(func() { e.execute(queued) })
		return
	}
	close(queued.done)
}

// CallWithRecover calls work, and converts a panic into an error.
func CallWithRecover(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// WaitForQueued waits for the tasks that have been enqueued so far, but not for their continuations.
func (e *Executor) WaitForQueued() {
	for key := range Key(workerCount) {
		<-e.Enqueue(key, func(context.Context) (Continuation, error) { return nil, nil }, nil)
	}
}

// Drain waits for the tasks that have been enqueued so far, and for their continuations.
func (e *Executor) Drain() {
	e.WaitForQueued()
	e.continuations.Wait()
}

// Close runs the queued tasks, and stops the workers.
func (e *Executor) Close() {
	e.mu.Lock()
	e.closed = true
	e.mu.Unlock()
	for _, queue := range e.queues {
		close(queue)
	}
	e.workers.Wait()
}
