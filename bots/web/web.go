// Package web is the adapter for the local chat page, where anyone can try the bot without a token. A user is a name,
// which a bots.AccessControl binds to a browser. Messages are held in memory, and live games are posted again after a restart.
package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"noughts/bots"
)

// Name identifies this platform.
const Name bots.PlatformName = "web"

// maxSessions counts the open sockets, including those that have yet to sign in.
const maxSessions = 4096

// Options configure a Page.
type Options struct {
	// AllowedHosts are the accepted Host header names, besides localhost and IP addresses.
	AllowedHosts  []string
	Translations  bots.Translations
	AccessControl bots.AccessControl
	// LoadTheme returns a user's theme in the lobby's community. It is not called before Run. If it is nil, the page
	// uses the default theme.
	LoadTheme func(context.Context, bots.UserID, bots.CommunityID) bots.Theme
}

// Page is a bots.Platform.
type Page struct {
	bots.EventGate
	options Options

	// started is closed once Run has opened the EventGate.
	started chan struct{}

	images       *imageCache
	sessionSlots *semaphore.Weighted

	mu       sync.Mutex
	history  *history
	sessions map[*session]bool
	lastID   int64
}

// New returns a Page that serves static files immediately, and handles requests once Run is called.
func New(options Options) *Page {
	return &Page{
		options: options, started: make(chan struct{}), images: newImageCache(), sessionSlots: semaphore.NewWeighted(maxSessions),
		history: newHistory(), sessions: map[*session]bool{},
	}
}

// Name implements bots.Platform.
func (*Page) Name() bots.PlatformName { return Name }

// Limits implements bots.Platform.
func (*Page) Limits() bots.Limits {
	return bots.Limits{MaxButtonColumns: 7, MaxButtonRows: 10, CanDisableButtons: true, HasPrivateCommands: true, HasVolatileMessages: true}
}

// FormatInviteLink implements bots.Platform.
func (*Page) FormatInviteLink(code string) string { return "?join=" + code }

// Run passes events to handle until ctx is canceled.
func (p *Page) Run(ctx context.Context, handle bots.Handler) error {
	defer p.Open(handle)()
	close(p.started)
	<-ctx.Done()
	return ctx.Err()
}

// Post implements bots.Platform.
func (p *Page) Post(_ context.Context, to bots.Address, screen bots.Screen) (bots.MessageID, error) {
	return p.publishMessage(to, bots.Person{}, screen)
}

// Edit implements bots.Platform. It recreates an evicted message, visible only to its viewer if it has one.
func (p *Page) Edit(_ context.Context, address bots.Address, screen bots.Screen, _ bots.EditScope) error {
	_, err := p.publishMessage(address, bots.Person{}, screen)
	return err
}

var (
	lobbyChat        = bots.Chat{ID: "lobby"}
	lobbyCommunityID = Name.NewCommunityID(string(lobbyChat.ID))
)

// nextID is based on the time, so that IDs sort by age across restarts. The caller must hold p.mu.
func (p *Page) nextID() string {
	p.lastID = max(p.lastID+1, time.Now().UnixMicro())
	return strconv.FormatInt(p.lastID, 10)
}

// publishMessage adds or replaces a message, and sends it to the sessions that may see it. author is zero for the
// bot. An edit cannot change the viewer.
func (p *Page) publishMessage(address bots.Address, author bots.Person, screen bots.Screen) (bots.MessageID, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if old := p.history.findMessage(address); old != nil && old.viewer != address.Viewer {
		return "", fmt.Errorf("%w: message %s has a different viewer", bots.ErrMessageNotFound, address.Message)
	}
	m := &Message{
		ID: address.Message, Room: Lobby, Author: author.Name, Private: address.Viewer != "", Text: screen.Text, Buttons: screen.Buttons,
		Clock: newClock(screen.Clock), viewer: address.Viewer, authorID: author.ID,
	}
	if m.ID == "" {
		m.ID = bots.MessageID(p.nextID())
	}
	if address.Chat.Private {
		m.Room, m.dmOwner = DM, bots.UserID(address.Chat.ID)
	}
	if picture := screen.Picture; picture != nil {
		m.picture, m.Picture, m.Alt, m.Detailed = p.images.put(m.getSoleReader(), picture), "pictures/"+picture.Key, picture.Alt, picture.Detailed
		if picture.GIF != nil {
			m.Animation = "animations/" + picture.Key
		}
	}
	p.history.putMessage(address.Chat.ID, m)
	for s := range p.sessions {
		if s.resolveChat(m.Room).ID == address.Chat.ID && m.isVisibleTo(s.person.ID) {
			s.sendUpdate(Update{Message: m})
		}
	}
	return m.ID, nil
}

func (p *Page) addSession(s *session, theme bots.Theme) {
	p.mu.Lock()
	defer p.mu.Unlock()
	welcome := &Welcome{Name: s.person.Name, ServerTime: time.Now().UnixMilli(), Theme: theme, Commands: p.options.Translations.LocalizeCommands(s.language), Messages: []*Message{}}
	for _, name := range []RoomName{Lobby, DM} {
		welcome.Messages = append(welcome.Messages, p.history.listMessages(s.resolveChat(name).ID)...)
	}
	welcome.Messages = slices.DeleteFunc(welcome.Messages, func(m *Message) bool { return !m.isVisibleTo(s.person.ID) })
	for _, m := range welcome.Messages {
		if m.picture != nil {
			p.images.put(m.getSoleReader(), m.picture)
		}
	}
	s.sendUpdate(Update{Welcome: welcome})
	p.sessions[s] = true
}

func (p *Page) removeSession(s *session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.sessions, s)
}

// Connections implements bots.Platform.
func (p *Page) Connections() []bots.Connection { return []bots.Connection{p} }

// FindConnection implements bots.Platform.
func (p *Page) FindConnection(bots.CommunityID) bots.Connection { return p }

// Probe implements bots.Connection. A press is handled as it arrives, with no queue outside this process.
func (p *Page) Probe(context.Context) error { return p.CheckConnected() }
