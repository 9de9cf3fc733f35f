package router

import (
	"context"
	"log/slog"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/metrics"
	"noughts/bots/core/outbox"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

type fakePlatform struct{ bots.Platform }

func (fakePlatform) Limits() bots.Limits { return bots.Limits{} }

func (fakePlatform) Name() bots.PlatformName { return "test" }

func runWithRouter(t *testing.T, eventsPerSecond int, test func(*testing.T, *Router)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		log, executor, platformMetrics := slog.New(slog.DiscardHandler), &worker.Executor{}, metrics.New(nil).RegisterPlatform("test")
		runtime := &platform.Runtime{Platform: fakePlatform{}, Outbox: outbox.New(fakePlatform{}, platformMetrics, log), Metrics: platformMetrics}
		defer runtime.Outbox.Close(t.Context())
		executor.Start()
		defer executor.Close()
		test(t, New(Options{
			Platforms: &platform.Registry{Runtimes: []*platform.Runtime{runtime}}, Executor: executor, Health: health.NewMonitor(log), EventsPerSecond: eventsPerSecond,
			OnFault: func(req *Request) { t.Errorf("event %s counted as a fault", req.ID) },
		}))
	})
}

// newEvent has an anonymous sender, whose language is not loaded from the store.
func newEvent(id int, action bots.Action, onNote func(bots.Note)) bots.Event {
	return bots.Event{
		ID: bots.EventID(strconv.Itoa(id)), Platform: "test", From: bots.Person{ID: "test:ann", Kind: bots.PersonAnonymousSender}, Action: action,
		Responder: bots.Responder{Notify: func(_ context.Context, note bots.Note) error {
			onNote(note)
			return nil
		}},
	}
}

// sendEvent returns the text of each response.
func sendEvent(r *Router, id int, action bots.Action) (responses []string) {
	<-r.Handle(newEvent(id, action, func(note bots.Note) { responses = append(responses, note.Text.String()) }))
	synctest.Wait()
	return responses
}

func formatRejection(err error) []string {
	note, _ := i18n.Localizer{}.FormatError(err)
	return []string{note.Text.String()}
}

func newEchoHandler[Input any](text string) Handler[Input] {
	return func(_ context.Context, req *Request, _ Input) (worker.Continuation, error) {
		req.Notify(bots.Note{Text: i18n.NewPlainText(text)})
		return nil, nil
	}
}

func TestCommandsAreDeduplicatedAndRateLimited(t *testing.T) {
	runWithRouter(t, 1, func(t *testing.T, r *Router) {
		r.HandleCommand(CommandSpec{Name: "ping"}, newEchoHandler[bots.Command]("pong"))
		assert.Panics(t, func() { r.HandleCommand(CommandSpec{Name: "ping"}, nil) })
		ping := bots.Command{Name: "ping"}
		assert.Equal(t, []string{"pong"}, sendEvent(r, 1, ping))
		assert.Empty(t, sendEvent(r, 1, ping))
		assert.Equal(t, formatRejection(i18n.ErrUnknownCommand), sendEvent(r, 2, bots.Command{Name: "other"}))
		assert.Empty(t, sendEvent(r, 3, bots.Command{Name: "other", MayTargetOtherBot: true}))
		assert.Equal(t, []string{"pong"}, sendEvent(r, 4, ping))
		assert.Equal(t, formatRejection(i18n.ErrRateLimited), sendEvent(r, 5, ping))
	})
}

func TestPressesAreRoutedByPrefix(t *testing.T) {
	runWithRouter(t, 100, func(t *testing.T, r *Router) {
		for _, prefix := range []string{"m.", "more.", "+"} {
			r.HandleCallback(prefix, Callback[bool]{
				Parse: func(data bots.ButtonData) (bool, bool) { return true, data != "m.malformed" }, Handle: newEchoHandler[bool](prefix),
			})
		}
		id, notOffered := 0, formatRejection(match.ErrNotOffered)
		for data, expected := range map[bots.ButtonData][]string{
			"m.1": {"m."}, "more.1": {"more."}, "+m.1": {"+"}, "m.malformed": notOffered, "more": notOffered, "": notOffered,
		} {
			id++
			assert.Equal(t, expected, sendEvent(r, id, bots.Press{Data: data}), data)
		}
	})
}

func TestFetchRunsHandlerAgainWithValue(t *testing.T) {
	runWithRouter(t, 100, func(t *testing.T, r *Router) {
		r.HandleCommand(CommandSpec{Name: "name"}, func(ctx context.Context, req *Request, command bots.Command) (worker.Continuation, error) {
			if fetch := req.NewFetchContinuation(&req.Community.Name); fetch != nil {
				return fetch, nil
			}
			return newEchoHandler[bots.Command](req.Community.Name.Value)(ctx, req, command)
		})
		for id, fetchErr := range []error{nil, assert.AnError} {
			var responses []string
			event := newEvent(id, bots.Command{Name: "name"}, func(note bots.Note) { responses = append(responses, note.Text.String()) })
			event.Community.Name.Fetch = func(context.Context) (string, error) { return "Club", fetchErr }
			<-r.Handle(event)
			synctest.Wait()
			assert.Equal(t, [][]string{{"Club"}, formatRejection(i18n.ErrChatLookupFailed)}[id], responses)
		}
	})
}

func TestOverloadShedsCommandsBeforePresses(t *testing.T) {
	const eventCount, eventInterval, handlerCost = 4000, 2500 * time.Microsecond, 10 * time.Millisecond
	runWithRouter(t, eventCount, func(t *testing.T, r *Router) {
		var pressCount, commandCount, shedCount atomic.Int64
		r.HandleCommand(CommandSpec{}, func(context.Context, *Request, bots.Command) (worker.Continuation, error) {
			time.Sleep(handlerCost)
			commandCount.Add(1)
			return nil, nil
		})
		r.HandleCallback("x", Callback[bool]{
			Parse: func(bots.ButtonData) (bool, bool) { return true, true },
			Handle: func(context.Context, *Request, bool) (worker.Continuation, error) {
				time.Sleep(handlerCost)
				pressCount.Add(1)
				return nil, nil
			},
		})
		var faultCount atomic.Int64
		r.options.OnFault = func(*Request) { faultCount.Add(1) }
		for i := range eventCount {
			action, sentAt := bots.Action(bots.Command{}), time.Now()
			if i%5 == 0 {
				action = bots.Press{Data: "x"}
			}
			event := newEvent(i, action, func(bots.Note) {
				assert.LessOrEqual(t, time.Since(sentAt), worker.TaskTimeout)
				shedCount.Add(1)
			})
			// Each event has its own sender, and all share a worker.
			for event.From.ID = bots.UserID(event.ID); worker.NewKey(event.From.ID)%8 != 0; {
				event.From.ID += "+"
			}
			r.Handle(event)
			time.Sleep(eventInterval)
		}
		r.options.Executor.Drain()
		synctest.Wait()
		assert.EqualValues(t, eventCount/5, pressCount.Load())
		assert.EqualValues(t, eventCount*4/5, commandCount.Load()+shedCount.Load())
		assert.Positive(t, shedCount.Load())
		assert.Equal(t, shedCount.Load(), faultCount.Load(), "each shed request is a fault")
	})
}
