package web

import (
	"cmp"
	"context"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gorilla/websocket"

	"noughts/bots"
)

const (
	// maxRequestBytes fits the page's limit of 500 characters in their longest JSON encoding.
	maxRequestBytes = 4096
	// A session with this many unsent updates is closed. The page then reconnects and gets the current state.
	maxQueuedUpdates = 256
	// With this many unsent updates, the next request is not read, so that a client cannot accumulate responses.
	readPauseThreshold = 8
	storeTimeout       = 2 * time.Second
	writeTimeout       = 10 * time.Second
)

// session is the WebSocket connection of one browser tab.
type session struct {
	// person is the result of signing in with credentials.
	credentials bots.SignInRequest
	person      bots.Person
	language    bots.Language
	socket      *websocket.Conn
	updates     chan *Update
	// drained can be received from while updates is empty, and once no more are written.
	drained chan struct{}
	// signInExpiry is guarded by Page.mu.
	signInExpiry time.Time
}

func newSession(socket *websocket.Conn, credentials bots.SignInRequest, language bots.Language) *session {
	return &session{credentials: credentials, language: language, socket: socket, updates: make(chan *Update, maxQueuedUpdates), drained: make(chan struct{})}
}

func (s *session) resolveChat(name RoomName) bots.Chat {
	if name == DM {
		return bots.Chat{ID: bots.ChatID(s.person.ID), Private: true}
	}
	return lobbyChat
}

func (s *session) sendUpdate(update Update) {
	select {
	case s.updates <- &update:
	default:
		_ = s.socket.Close()
	}
}

// serveSession returns when the socket of s is closed.
func (p *Page) serveSession(s *session, name string, hasLink bool) {
	defer s.socket.Close()
	err := p.startSession(s, name, hasLink)
	if err == nil {
		p.addSession(s, p.loadTheme(s.person))
		readResult := make(chan error, 1)
		go func() { readResult <- p.readRequests(s) }()
		err = s.writeUpdates(readResult)
		p.removeSession(s)
	}
	if rejection, isRejection := errors.AsType[rejectionError](err); isRejection {
		rejection.sendClose(s.socket)
	}
}

// writeUpdates returns the error of a write, or the value of readResult.
func (s *session) writeUpdates(readResult <-chan error) error {
	defer close(s.drained)
	for {
		var drained chan<- struct{}
		if len(s.updates) == 0 {
			drained = s.drained
		}
		select {
		case drained <- struct{}{}:
		case err := <-readResult:
			return err
		case update := <-s.updates:
			if err := s.writeUpdate(update); err != nil {
				return err
			}
		}
	}
}

// writeUpdate streams the JSON, so that a client that does not read holds no encoded copy of a Welcome.
func (s *session) writeUpdate(update *Update) error {
	_ = s.socket.SetWriteDeadline(time.Now().Add(writeTimeout)) // It only stores the time.
	w, err := s.socket.NextWriter(websocket.TextMessage)
	if err != nil {
		return err
	}
	return errors.Join(jsonv2.MarshalWrite(w, update, json.DefaultOptionsV1()), w.Close())
}

func (p *Page) loadTheme(person bots.Person) bots.Theme {
	if p.options.LoadTheme == nil {
		return ""
	}
	<-p.started
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	return p.options.LoadTheme(ctx, person.ID, lobbyCommunityID)
}

// resolveTheme returns the theme to apply when screen is shown, or "" for no change. In a DM it prefers the user's
// lobby theme, which screen.Theme does not reflect.
func (p *Page) resolveTheme(screen bots.Screen, s *session, chat bots.Chat) bots.Theme {
	if screen.Theme == "" || !chat.Private {
		return screen.Theme
	}
	return cmp.Or(p.loadTheme(s.person), screen.Theme)
}

// readRequests handles requests until the socket closes, a request is rejected or the bot stops.
func (p *Page) readRequests(s *session) error {
	for {
		if len(s.updates) >= readPauseThreshold {
			<-s.drained
		}
		request, err := s.readRequest()
		if err == nil {
			err = p.renewSignIn(s)
		}
		if err != nil || !p.handleRequest(s, request) {
			return err
		}
	}
}

func (s *session) readRequest() (request Request, err error) {
	_, message, err := s.socket.NextReader()
	if err != nil {
		return request, err
	}
	data, err := io.ReadAll(io.LimitReader(message, maxRequestBytes+1))
	switch {
	case err != nil:
	case len(data) > maxRequestBytes:
		err = rejectionError{websocket.CloseMessageTooBig, fmt.Sprintf("a request has at most %d bytes", maxRequestBytes)}
	case json.Unmarshal(data, &request) != nil:
		err = rejectionError{websocket.CloseInvalidFramePayloadData, "that is not a request in JSON"}
	}
	return request, err
}

// These close codes make the page show the reason and ask for another name. After closeInvalidLink it discards the link.
const (
	closeInvalidName = 4000
	closeInvalidLink = 4001
)

// rejectionError ends a session with a close code and a reason for the user.
type rejectionError struct {
	code   int
	reason string
}

func (e rejectionError) Error() string { return e.reason }

// sendClose sends a close frame and waits for the peer's, because closing with unread data would reset the connection
// and lose the reason. No other goroutine may use socket.
func (e rejectionError) sendClose(socket *websocket.Conn) {
	deadline := time.Now().Add(writeTimeout)
	_ = socket.SetReadDeadline(deadline) // A socket that has failed also fails the write.
	err := socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(e.code, e.reason), deadline)
	for err == nil {
		_, _, err = socket.NextReader()
	}
}
