// Package router passes each event to the handler that a feature has registered for it, after
// deduplication, rate limiting and load shedding.
package router

import (
	"context"
	"math"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
	"noughts/store"
)

const (
	maxRecentEvents = 4096
	// burstSeconds is how many seconds' worth of events a user may send at once.
	burstSeconds = 4
)

// Handler handles a request with its parsed input. It either responds or returns an error, which
// becomes the response. A non-nil Continuation runs outside the worker, under the same contract.
type Handler[Input any] func(context.Context, *Request, Input) (worker.Continuation, error)

// Options configure a Router.
type Options struct {
	Store     *store.Store
	Platforms *platform.Registry
	Executor  *worker.Executor
	Health    *health.Monitor
	// OnFault is called for each request that fails through no fault of its sender.
	OnFault func(*Request)
	// EventsPerSecond limits each user's presses and commands on this replica.
	EventsPerSecond int
}

// Router holds the handler tables. Handlers must be registered before the first event.
type Router struct {
	options      Options
	recentEvents *lru.Cache[worker.Key, struct{}]
	limiter      *UserLimiter
	// queueShares counts the queued tasks that are ordered by their sender.
	queueShares *worker.Pool
	commands    map[bots.CommandName]command
	callbacks   map[string]func(*Request, bots.ButtonData) (parsed bool)

	// OnInlineQuery handles inline queries.
	OnInlineQuery Handler[bots.InlineQuery]
	// OnMemberLeft and OnChatMigrated run on the adapter's goroutine, so they may wait for workers.
	OnMemberLeft   func(*Request, bots.MemberLeft) error
	OnChatMigrated func(*Request, bots.ChatMigrated) error
	// PressObservers are called for every press, before it is queued.
	PressObservers []func(bots.UserID)
}

// New returns a router with no handlers.
func New(options Options) *Router {
	recentEvents, _ := lru.New[worker.Key, struct{}](maxRecentEvents) // It fails only if the size is not positive.
	return &Router{
		options: options, recentEvents: recentEvents, queueShares: worker.NewPool(math.MaxInt, queueShare),
		limiter:  NewUserLimiter(rate.Limit(options.EventsPerSecond), burstSeconds*options.EventsPerSecond),
		commands: map[bots.CommandName]command{}, callbacks: map[string]func(*Request, bots.ButtonData) bool{},
	}
}

// Callback describes one kind of button.
type Callback[Input any] struct {
	Parse func(bots.ButtonData) (input Input, valid bool)
	// SelectKey orders the press among other tasks. If it is nil, presses are ordered by sender.
	SelectKey func(Input) worker.Key
	Handle    Handler[Input]
}

// HandleCallback registers the buttons whose data starts with prefix, which is either one byte or
// the data up to and including its first dot. It panics if prefix is taken.
func (r *Router) HandleCallback[Input any](prefix string, spec Callback[Input]) {
	if r.callbacks[prefix] != nil {
		panic("router: duplicate callback prefix " + prefix)
	}
	r.callbacks[prefix] = func(req *Request, data bots.ButtonData) bool {
		input, valid := spec.Parse(data)
		if !valid {
			return false
		}
		if req.task = newHandlerTask(req, spec.Handle, input); spec.SelectKey != nil {
			req.key = spec.SelectKey(input)
		}
		return true
	}
}

// HandleActions registers the buttons of the given kinds whose data is a callback.Action. If selectKey is nil, presses
// are ordered by sender.
func (r *Router) HandleActions(selectKey func(callback.Action) worker.Key, handle Handler[callback.Action], kinds ...callback.ActionKind) {
	for _, kind := range kinds {
		r.HandleCallback(string(kind)+".", Callback[callback.Action]{callback.ParseAction, selectKey, handle})
	}
}

func newHandlerTask[Input any](req *Request, handle Handler[Input], input Input) worker.Task {
	return func(ctx context.Context) (worker.Continuation, error) { return handle(ctx, req, input) }
}

// Handle implements bots.Handler.
func (r *Router) Handle(event bots.Event) <-chan struct{} {
	req := &Request{
		Event: event, Runtime: r.options.Platforms.Find(event.Platform), Localizer: i18n.NewLocalizer(match.Language(event.Language)),
		router: r, key: worker.NewKey(event.From.ID),
	}
	switch action := event.Action.(type) {
	case bots.Command:
		req.Runtime.Metrics.Commands.Inc()
		req.task = newHandlerTask(req, r.dispatchCommand, action)
	case bots.Press:
		req.Responder = req.Runtime.Metrics.TrackPress(req.Responder)
		r.routePress(req, action.Data)
	case bots.InlineQuery:
		req.task = newHandlerTask(req, r.OnInlineQuery, action)
	case bots.ChatMigrated:
		return r.finishChatEvent(req, r.OnChatMigrated(req, action))
	case bots.MemberLeft:
		return r.finishChatEvent(req, r.OnMemberLeft(req, action))
	}
	// recentEvents only prevents a second response here. The store makes changes idempotent across replicas.
	if duplicate, _ := r.recentEvents.ContainsOrAdd(worker.NewKey([...]string{string(event.Platform), string(event.ID)}), struct{}{}); duplicate {
		return bots.AlreadyHandled
	}
	if !r.limiter.Allow(event.From.ID) {
		req.rejectFlood(i18n.ErrRateLimited)
		return bots.AlreadyHandled
	}
	return r.enqueue(req, req.key, req.task)
}

func (r *Router) routePress(req *Request, data bots.ButtonData) {
	for _, observe := range r.PressObservers {
		observe(req.From.ID)
	}
	for _, length := range [...]int{strings.IndexByte(string(data), '.') + 1, min(1, len(data))} {
		if route := r.callbacks[string(data[:length])]; route != nil && route(req, data) {
			return
		}
	}
	req.task = func(context.Context) (worker.Continuation, error) { return nil, match.ErrNotOffered }
}

func (r *Router) finishChatEvent(req *Request, err error) <-chan struct{} {
	if err != nil {
		r.options.Health.Log.Error("could not handle a chat migration or a member leaving", "platform", req.Platform, "chat", req.Address.Chat.ID, "error", err)
	}
	return bots.AlreadyHandled
}
