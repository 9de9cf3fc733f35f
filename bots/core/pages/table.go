// Package pages routes the buttons of menus to the pages that features register. A menu has no
// state: each button names its page, which is rendered afresh from the store.
package pages

import (
	"context"
	"errors"
	"sync"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
)

// Access is the condition for opening a page. It is checked on every press.
type Access uint8

// The access levels.
const (
	AccessPublic Access = iota
	// AccessPrivate pages are shown only where nobody else can read them.
	AccessPrivate
	// AccessAdmin pages are for the admins of a community.
	AccessAdmin
)

// Handler responds to a request for a page, or returns an error.
type Handler func(context.Context, *Request, callback.Route) error

// Page is a screen of a menu, or an action that leads to one.
type Page struct {
	Handle Handler
	Access Access
	// IsShared keeps the page in the public message whose button was pressed. Any other page opens in a new private
	// message, where the platform has those.
	IsShared bool
	// PromptedFrom, if set, is the screen whose button prompts for this page's text input.
	PromptedFrom callback.Route
}

// Table holds the registered pages.
type Table struct {
	senderLoader *sender.Loader
	pages        map[callback.Page]Page

	mu             sync.Mutex
	pendingRedraws map[messageKey]*PendingRedraw
}

type menuButton struct {
	route     callback.Route
	ownerHash string
}

// NewTable returns an empty table, to which r sends the presses of menu buttons.
func NewTable(r *router.Router, senderLoader *sender.Loader) *Table {
	t := &Table{senderLoader: senderLoader, pages: map[callback.Page]Page{}, pendingRedraws: map[messageKey]*PendingRedraw{}}
	r.HandleCallback(callback.RoutePrefix, router.Callback[menuButton]{
		Parse: func(data bots.ButtonData) (menuButton, bool) {
			route, ownerHash, valid := callback.ParseRoute(data)
			return menuButton{route, ownerHash}, valid
		},
		Handle: t.handlePress,
	})
	return t
}

// Register adds a page. It panics if name is taken.
func (t *Table) Register(name callback.Page, page Page) {
	if _, taken := t.pages[name]; taken {
		panic("pages: duplicate page " + name)
	}
	t.pages[name] = page
}

// Serve loads the sender of req and calls handle. It returns the continuation that handle has set.
func (t *Table) Serve(ctx context.Context, req *router.Request, handle func(*Request) error) (worker.Continuation, error) {
	user, err := t.senderLoader.Load(ctx, req)
	if err != nil {
		return nil, err
	}
	r := &Request{Context: user, table: t}
	err = handle(r)
	return r.Continuation, err
}

// AdaptHandler returns a router.Handler that passes its input to handle through Serve.
func (t *Table) AdaptHandler[Input any](handle func(context.Context, *Request, Input) error) router.Handler[Input] {
	return func(ctx context.Context, req *router.Request, input Input) (worker.Continuation, error) {
		return t.Serve(ctx, req, func(r *Request) error { return handle(ctx, r, input) })
	}
}

// NewCommandHandler returns the handler of a command that opens page, privately where possible.
func (t *Table) NewCommandHandler(page callback.Page) router.Handler[bots.Command] {
	return t.AdaptHandler(func(ctx context.Context, r *Request, _ bots.Command) error {
		r.PreferPrivateView()
		route := callback.Route{Page: page}
		err := t.dispatchRoute(ctx, r, route)
		if errors.Is(err, i18n.ErrPrivateViewUnsupported) {
			// A press can get a private response where a command cannot.
			return r.Show(r.NewMenuContext().RenderPrivateMenuLink(route))
		}
		return err
	})
}

func (t *Table) handlePress(ctx context.Context, req *router.Request, button menuButton) (worker.Continuation, error) {
	if !req.AdmitPublicResponse() {
		return nil, nil
	} else if button.ownerHash != callback.ComputeShortHash(req.From.ID) || !OwnsMessage(req) {
		return nil, i18n.ErrNotMenuOwner
	}
	return t.Serve(ctx, req, func(r *Request) error {
		r.Reply = req.Action.(bots.Press).Reply
		if !t.pages[button.route.Page].IsShared {
			r.PreferPrivateView()
		}
		err := t.dispatchRoute(ctx, r, button.route)
		if origin := t.pages[button.route.Page].PromptedFrom; origin.Page != "" && router.IsUserError(err) && r.Responder.Notify == nil {
			// A reply that was typed into the chat has no private response other than the menu itself.
			return r.Show(r.NewMenuContext().RenderRejectedReply(err, button.route, origin))
		}
		return err
	})
}

// OwnsMessage reports whether the pressed message is its presser's menu. It keeps a user from
// drawing their menu over another's message by sending forged button data there.
func OwnsMessage(req *router.Request) bool {
	press := req.Action.(bots.Press)
	if req.Address.Chat.Private || req.Address.Viewer != "" || press.Reply != nil && press.LastButton == "" {
		return true
	}
	_, ownerHash, _ := callback.ParseRoute(press.LastButton)
	action, _ := callback.ParseAction(press.LastButton)
	return ownerHash == callback.ComputeShortHash(req.From.ID) || action.Owner == req.PlayerID()
}

func (t *Table) dispatchRoute(ctx context.Context, r *Request, route callback.Route) error {
	page, found := t.pages[route.Page]
	if !found {
		return i18n.ErrStaleMenu
	}
	if allowed, err := r.Authorize(page.Access); !allowed {
		return err
	}
	return page.Handle(ctx, r, route)
}

type messageKey struct {
	platform bots.PlatformName
	chat     bots.ChatID
	message  bots.MessageID
}

func (r *Request) newMessageKey(address bots.Address) messageKey {
	return messageKey{r.Platform, address.Chat.ID, address.Message}
}

// PendingRedraw is a menu that waits for slow work. It is canceled when its owner opens another page.
type PendingRedraw struct {
	request *Request
	address bots.Address
	key     messageKey
	ctx     context.Context
	cancel  context.CancelFunc
}

// RegisterPendingRedraw must be called before Show. Once the screen has appeared, onShown receives a PendingRedraw, on
// which it must ensure that Release is called.
func (r *Request) RegisterPendingRedraw(onShown func(*PendingRedraw)) {
	r.onShown = func(address bots.Address) {
		ctx, cancel := context.WithCancel(context.Background())
		pending := &PendingRedraw{r, address, r.newMessageKey(address), ctx, cancel}
		r.table.setPendingRedraw(pending.key, pending)
		onShown(pending)
	}
}

// setPendingRedraw cancels any redraw that is pending for key. pending may be nil.
func (t *Table) setPendingRedraw(key messageKey, pending *PendingRedraw) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if previous := t.pendingRedraws[key]; previous != nil {
		previous.cancel()
	}
	if t.pendingRedraws[key] = pending; pending == nil {
		delete(t.pendingRedraws, key)
	}
}

// Context returns a context that ends once the redraw has been canceled or released.
func (p *PendingRedraw) Context() context.Context { return p.ctx }

// IsCurrent is false once the redraw has been canceled or released.
func (p *PendingRedraw) IsCurrent() bool { return p.ctx.Err() == nil }

// Show redraws the menu, if p is current.
func (p *PendingRedraw) Show(render func() bots.Screen) {
	if p.IsCurrent() {
		p.request.Runtime.Outbox.Enqueue(outbox.Job{To: p.address, Priority: outbox.PriorityMenu, Render: render})
	}
}

// Release ends the wait.
func (p *PendingRedraw) Release() {
	if p.IsCurrent() {
		p.request.table.setPendingRedraw(p.key, nil)
	}
}
