// Package webtest is a client of the chat page's WebSocket protocol, so that tests can drive the page like the other
// platforms. Every group room maps to the lobby.
package webtest

import (
	"cmp"
	"context"
	"encoding/base32"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/semaphore"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/web"
)

// Client is a bottest.Chat. Each user has their own browser and connection.
type Client struct {
	network    bottest.Network
	httpClient *http.Client
	lobby      bottest.Room
	transcript bottest.Transcript
	// lastID numbers both exchanges and requests.
	lastID atomic.Int64

	mu              sync.Mutex
	pageURL         string
	connections     map[bottest.User]*connection
	pendingRequests map[int]pendingRequest
	admins          map[bots.UserID]bool
}

type pendingRequest struct {
	exchange *bottest.Exchange
	// onPrompt, if set, continues the exchange when the response is a prompt.
	onPrompt func(bots.Prompt)
}

type connection struct {
	socket *websocket.Conn
	// writeLock is not a mutex, because synctest does not treat waiting for one as durably blocked.
	writeLock *semaphore.Weighted
	// isSignedOut is true from an erasure until the next request.
	isSignedOut atomic.Bool
}

// Only lobbyObserver's connection records the lobby's public messages, which keeps their edits in order.
var lobbyObserver = bottest.User{Name: "watcher"}

// New returns a client that records the page's lobby messages with lobby as their Room.
func New(network bottest.Network, lobby bottest.Room) *Client {
	return &Client{
		network: network, httpClient: &http.Client{Transport: bottest.NewTransport(network)}, lobby: lobby, transcript: bottest.Transcript{CompareMessages: compareByAge},
		connections: map[bottest.User]*connection{}, pendingRequests: map[int]pendingRequest{}, admins: map[bots.UserID]bool{},
	}
}

// compareByAge orders messages as the page does. The lobby's messages arrive concurrently on several connections.
func compareByAge(a, b bottest.Message) int { return strings.Compare(a.ID, b.ID) }

// Connect connects every known user to pageURL, as a browser does after a restart.
func (c *Client) Connect(pageURL string) error {
	c.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pageURL = pageURL
	c.connections[lobbyObserver] = &connection{}
	for user, conn := range c.connections {
		if conn.isSignedOut.Load() {
			delete(c.connections, user)
		} else if err := c.connectUser(user); err != nil {
			return err
		}
	}
	return nil
}

// Close closes all connections.
func (c *Client) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.httpClient.CloseIdleConnections()
	for _, conn := range c.connections {
		_ = conn.socket.Close()
	}
}

// Transcript implements bottest.Chat.
func (c *Client) Transcript() *bottest.Transcript { return &c.transcript }

// SendCommand implements bottest.Chat.
func (c *Client) SendCommand(user bottest.User, room bottest.Room, command bottest.Command) *bottest.Exchange {
	text := "/" + command.Name + command.FormatArgs()
	if command.Target != nil {
		text += " " + formatMention(*command.Target)
	}
	exchange := c.newExchange()
	c.sendRequest(user, room, web.Request{Text: text}, pendingRequest{exchange: exchange})
	return exchange
}

func formatMention(user bottest.User) string {
	return "@" + strings.Join(strings.Fields(user.Name), "_")
}

// Press implements bottest.Chat.
func (c *Client) Press(user bottest.User, message bottest.Message, data string) *bottest.Exchange {
	return c.sendPress(user, message, data, pendingRequest{exchange: c.newExchange()})
}

func (c *Client) sendPress(user bottest.User, message bottest.Message, data string, pending pendingRequest) *bottest.Exchange {
	if c.transcript.CheckPressAllowed(user, message) {
		c.sendRequest(user, message.Room, web.Request{Message: bots.MessageID(message.ID), Data: bots.ButtonData(data)}, pending)
	}
	return pending.exchange
}

func (c *Client) newExchange() *bottest.Exchange {
	return bottest.NewExchange(strconv.FormatInt(c.lastID.Add(1), 10))
}

func (c *Client) sendRequest(user bottest.User, room bottest.Room, request web.Request, pending pendingRequest) {
	c.mu.Lock()
	var err error
	if c.connections[user] == nil {
		err = c.connectUser(user)
	}
	request.ID, request.Room = int(c.lastID.Add(1)), web.Lobby
	conn := c.connections[user]
	c.pendingRequests[request.ID] = pending
	c.mu.Unlock()

	if room.Private {
		request.Room = web.DM
	}
	if err == nil {
		conn.isSignedOut.Store(false)
		_ = conn.writeLock.Acquire(context.Background(), 1) // The context is never canceled.
		err = conn.socket.WriteJSON(request)
		conn.writeLock.Release(1)
	}
	if err != nil {
		c.transcript.RecordViolation(fmt.Errorf("send request as %s: %w", user.Name, err))
	}
}

// connectUser connects user. The caller must hold c.mu.
func (c *Client) connectUser(user bottest.User) error {
	address := "ws" + strings.TrimPrefix(c.pageURL, "http") + "/socket?name=" + url.QueryEscape(user.Name)
	header := http.Header{"Accept-Language": {user.Language}, "Cookie": {FormatCookie(user.ID)}}
	socket, response, err := (&websocket.Dialer{NetDialContext: c.network.Dial}).DialContext(context.Background(), address, header)
	if err != nil {
		return err
	}
	conn := &connection{socket: socket, writeLock: semaphore.NewWeighted(1)}
	c.connections[user] = conn
	go c.readUpdates(user, conn)
	return response.Body.Close()
}

// FormatCookie returns the Cookie header of the browser of the user with userID. It is the same for every Client, so that
// a database can be used again.
func FormatCookie(userID int64) string {
	return web.CookieName + "=" + base32.StdEncoding.EncodeToString(fmt.Appendf(nil, "%020d", userID))
}

// FetchPicture downloads the picture of m, with a browser that may see m.
func (c *Client) FetchPicture(ctx context.Context, m bottest.Message) ([]byte, error) {
	c.mu.Lock()
	address := c.pageURL + "/" + m.PictureHash
	c.mu.Unlock()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cookie", FormatCookie(cmp.Or(m.ViewerID, m.Room.ID)))
	response, err := c.httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("fetch %s: %s", m.PictureHash, response.Status)
	}
	return io.ReadAll(response.Body)
}

// PressAndReply implements bottest.Chat. The page has no pickers, so reply.Person is typed as a mention.
func (c *Client) PressAndReply(user bottest.User, message bottest.Message, data string, reply bottest.Reply) *bottest.Exchange {
	if reply.Person != nil {
		reply.Text = formatMention(*reply.Person)
	}
	exchange := c.newExchange()
	return c.sendPress(user, message, data, pendingRequest{exchange, func(prompt bots.Prompt) {
		c.sendRequest(user, message.Room, web.Request{Message: bots.MessageID(message.ID), Data: prompt.Data, Reply: &reply.Text}, pendingRequest{exchange: exchange})
	}})
}

// SetMembership implements bottest.Chat, for a page whose Options.AccessControl is from OverrideAdmins.
func (c *Client) SetMembership(user bottest.User, _ bottest.Room, membership bottest.Membership) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.admins[web.NewUserID(user.Name)] = membership.IsAdmin
}

// OverrideAdmins returns accessControl with the admins that SetMembership has set.
func (c *Client) OverrideAdmins(accessControl bots.AccessControl) bots.AccessControl {
	return adminOverride{accessControl, c}
}

type adminOverride struct {
	bots.AccessControl
	client *Client
}

func (o adminOverride) IsAdmin(_ context.Context, user bots.UserID) (bool, error) {
	o.client.mu.Lock()
	defer o.client.mu.Unlock()
	return o.client.admins[user], nil
}

func (c *Client) readUpdates(user bottest.User, conn *connection) {
	privateTexts := map[bots.MessageID]string{}
	for {
		var update web.Update
		switch err := conn.socket.ReadJSON(&update); {
		case err != nil:
			return
		case update.SignedOut:
			conn.isSignedOut.Store(true)
		case update.Welcome != nil:
			for _, m := range update.Welcome.Messages {
				c.recordMessage(user, m)
			}
		case update.Message != nil:
			c.recordMessage(user, update.Message)
			if update.Message.Private {
				privateTexts[update.Message.ID] = update.Message.Text.String()
			}
		case update.Response != nil:
			c.recordResponse(*update.Response, privateTexts[update.Response.PostedID])
		}
	}
}

func (c *Client) recordResponse(response web.Response, ephemeralText string) {
	c.mu.Lock()
	pending, found := c.pendingRequests[response.RequestID]
	delete(c.pendingRequests, response.RequestID)
	c.mu.Unlock()
	recorded := bottest.Response{Note: cmp.Or(response.Note.String(), ephemeralText), MessageID: string(response.PostedID)}
	switch {
	case !found:
		c.transcript.RecordViolation(fmt.Errorf("request %d has more than one response", response.RequestID))
		return
	case response.Prompt != nil && pending.onPrompt != nil:
		// The connection must keep reading while onPrompt writes.
		go pending.onPrompt(*response.Prompt)
		return
	case response.Prompt != nil:
		recorded.Prompt = response.Prompt.Text
	case response.File != nil:
		recorded.File = response.File.Data
	}
	pending.exchange.RecordResponse(recorded)
}

func (c *Client) recordMessage(user bottest.User, m *web.Message) {
	if m.Author != "" || (m.Room == web.Lobby && !m.Private) != (user == lobbyObserver) {
		return
	}
	recorded := bottest.Message{ID: string(m.ID), Room: user.DM(), Text: m.Text.String(), PictureHash: m.Picture, Animated: m.Animation != "", Alt: m.Alt}
	if m.Room == web.Lobby {
		recorded.Room = c.lobby
	}
	if m.Private {
		recorded.ViewerID = user.ID
	}
	if old, found := c.transcript.Find(recorded.Room, recorded.ID); found && old.ViewerID != recorded.ViewerID {
		c.transcript.RecordViolation(fmt.Errorf("message %s changed its viewer", m.ID))
	}
	for _, span := range m.Text {
		if span.Style == bots.StyleLink {
			recorded.Links = append(recorded.Links, span.Text)
		}
	}
	for _, row := range m.Buttons {
		var buttons []bottest.Button
		for _, b := range row {
			buttons = append(buttons, bottest.Button{Label: b.Label, Data: string(b.Data), Disabled: b.Disabled})
		}
		recorded.Buttons = append(recorded.Buttons, buttons)
	}
	c.transcript.Put(recorded)
}
