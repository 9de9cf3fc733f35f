package identity

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/scheduler"
	"noughts/bots/core/worker"
)

func TestUnchangedSenderNeedsNoTaskAndNoAllocation(t *testing.T) {
	var executor worker.Executor
	executor.Start()
	executor.Close() // It drops the saves of the first events, so no store is needed.
	f := (&Feature{Executor: &executor, Jobs: scheduler.NewJobRunner(nil, nil)}).Register()
	inServer := bots.Event{From: bots.Person{ID: "discord:1", Name: "Captain", AccountName: "Bob", Handle: "bob"}, Community: bots.Community{ID: "discord:2"}}
	inDM := bots.Event{From: bots.Person{ID: "discord:1", Name: "Bob", Handle: "bob"}}
	observeBoth := func() {
		f.ObserveEvent(inServer)
		f.ObserveEvent(inDM)
	}
	observeBoth()
	f.Executor = nil
	assert.Zero(t, testing.AllocsPerRun(10, observeBoth))
}
