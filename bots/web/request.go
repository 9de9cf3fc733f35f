package web

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"noughts/bots"
	"noughts/bots/adapter"
)

const maxReplyLength = 100

// handleRequest returns false once the bot has stopped.
func (p *Page) handleRequest(s *session, request Request) bool {
	<-p.started
	event, response := p.translateRequest(s, request)
	if event.Action != nil {
		// Dispatch blocks, so a session's requests are handled in order, one at a time.
		return p.Dispatch(event)
	}
	response.RequestID = request.ID
	s.sendUpdate(Update{Response: &response})
	return true
}

func (p *Page) newNoteResponse(s *session, key string) Response {
	return Response{Note: bots.Text{{Text: p.translate(s.language, key)}}}
}

// translateRequest posts the text of request. It returns an event that has an Action or, if the bot has nothing to
// handle, the response.
func (p *Page) translateRequest(s *session, request Request) (bots.Event, Response) {
	switch {
	case request.CreateLink:
		return bots.Event{}, p.createSignInLink(s)
	case request.Reply != nil && utf8.RuneCountInString(*request.Reply) > maxReplyLength:
		return bots.Event{}, p.newNoteResponse(s, "reply.long")
	}
	event, pressed := p.newEvent(s, request)
	switch {
	case pressed != nil && !pressed.isVisibleTo(s.person.ID):
	case request.Message != "":
		event.Action = newPress(request, pressed)
	case strings.TrimSpace(request.Text) != "":
		command, address := parseCommand(request.Text), event.Address
		if address.Chat.Private {
			event.Action = command
		} else if command.Name != "" {
			// Above a public answer, the command would identify an Anonymous player or a persona.
			event.Action, address.Viewer = command, s.person.ID
		}
		if p.options.AccessControl.AllowRequest(s.person.ID) {
			_, _ = p.publishMessage(address, s.person, bots.Screen{Text: bots.Text{{Text: request.Text}}}) // Only an edit can fail.
		} else if event.Action == nil {
			return event, p.newNoteResponse(s, "rate_limited")
		}
	}
	return event, Response{}
}

// newEvent returns an event without an Action, and the pressed message if the history has it.
func (p *Page) newEvent(s *session, request Request) (event bots.Event, pressed *Message) {
	address := bots.Address{Chat: s.resolveChat(request.Room), Message: request.Message}
	p.mu.Lock()
	id := bots.EventID(p.nextID())
	pressed = p.history.findMessage(address)
	p.mu.Unlock()
	if pressed != nil {
		address.Viewer = pressed.viewer
	}
	event = bots.Event{ID: id, Platform: Name, Address: address, From: s.person, Language: s.language, Responder: p.newResponder(s, request.ID, address)}
	if request.Message != "" && pressed == nil {
		// An evicted message may have been private, and Show would recreate it for everyone.
		event.Responder.Show = nil
	}
	if !address.Chat.Private {
		event.Community = p.newLobbyCommunity(s.person.ID)
	}
	return event, pressed
}

func (p *Page) newLobbyCommunity(sender bots.UserID) bots.Community {
	const name = "Lobby"
	return bots.Community{
		ID:      lobbyCommunityID,
		Name:    bots.Lazy[string]{Value: name},
		Channel: bots.NamedID{ID: string(lobbyChat.ID), Name: name},
		SenderMembership: bots.Lazy[bots.Member]{Fetch: func(ctx context.Context) (bots.Member, error) {
			isAdmin, err := p.options.AccessControl.IsAdmin(ctx, sender)
			return bots.Member{IsAdmin: isAdmin}, err
		}},
	}
}

func parseCommand(text string) bots.Command {
	command, _ := adapter.ParseCommand(text)
	for i := range command.MentionedUsers {
		person := &command.MentionedUsers[i]
		if person.Handle = cmp.Or(NormalizeHandle(person.Handle), person.Handle); person.Handle == botHandle {
			person.Kind = bots.PersonThisBot
		}
	}
	return command
}

func newPress(request Request, pressed *Message) bots.Press {
	press := bots.Press{Data: request.Data}
	if pressed != nil && len(pressed.Buttons) > 0 {
		row := pressed.Buttons[len(pressed.Buttons)-1]
		press.LastButton = row[len(row)-1].Data
	}
	if request.Reply != nil {
		// A reply mentions users in the same way as a command's arguments.
		press.Reply = &bots.Reply{Text: *request.Reply, SelectedUsers: parseCommand("/ " + *request.Reply).MentionedUsers}
	}
	return press
}

func (p *Page) newResponder(s *session, requestID int, address bots.Address) bots.Responder {
	respond := func(response Response) {
		response.RequestID = requestID
		s.sendUpdate(Update{Response: &response})
	}
	newPostFunc := func(viewer bots.UserID) func(context.Context, bots.Screen) (bots.MessageID, error) {
		return func(_ context.Context, screen bots.Screen) (bots.MessageID, error) {
			id, err := p.publishMessage(bots.Address{Chat: address.Chat, Viewer: viewer}, bots.Person{}, screen)
			respond(Response{PostedID: id, Theme: p.resolveTheme(screen, s, address.Chat)})
			return id, err
		}
	}
	responder := bots.Responder{
		Notify: func(_ context.Context, note bots.Note) error {
			respond(Response{Note: note.Text, Persistent: note.Persistent})
			return nil
		},
		Show: func(_ context.Context, screen bots.Screen) (bots.MessageID, error) {
			id, err := p.publishMessage(address, bots.Person{}, screen)
			respond(Response{Theme: p.resolveTheme(screen, s, address.Chat)})
			return id, err
		},
		PostEphemeral: newPostFunc(s.person.ID),
	}
	if address.Message != "" {
		responder.Post = newPostFunc("")
		responder.PromptText = func(_ context.Context, prompt bots.Prompt) error {
			respond(Response{Prompt: &prompt})
			return nil
		}
		responder.SendFile = func(_ context.Context, file bots.File) error {
			respond(Response{File: &file})
			return nil
		}
	}
	return responder
}
