package discordtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots/bottest"
)

const (
	responseTimeout = 3 * time.Second
	tokenTTL        = 15 * time.Minute
	// maxInteractions bounds memory use in a long benchmark.
	maxInteractions = 100_000
	// appPermissions are the permissions that the invite link requests.
	appPermissions = "274877942784"

	interactionCommand, interactionComponent, interactionModalSubmit = 2, 3, 5
)

// tokenPadding is appended to an interaction's ID to make a token of realistic length.
var tokenPadding = "." + strings.Repeat("interaction-token", 11)

type interaction struct {
	*bottest.Exchange
	interactionType  int
	userID           int64
	room             bottest.Room
	pressedMessageID string
	// forcesEphemeral is true if every message created in response is made ephemeral.
	forcesEphemeral bool
	// eventJSON is kept for Redeliver.
	eventJSON []byte

	isAcknowledged bool
	// originalMessageID is empty if the response was an ephemeral note.
	originalMessageID string
	editLimiter       bottest.SlidingWindowLimiter
	// isLoading is true while @original is the ephemeral loading message of a deferred response.
	isLoading bool
	// lateResponses holds the follow-ups, and the edit that replaced the loading message.
	lateResponses []bottest.Response
	followUpCount int
	// modal is set if the response opened one.
	modal *modal
}

func formatUsername(u bottest.User) string {
	if u.Handle == "" {
		return fmt.Sprint("user", u.ID)
	}
	return strings.ToLower(u.Handle)
}

func encodeUser(u bottest.User) jsonObject {
	return jsonObject{"id": strconv.FormatInt(u.ID, 10), "username": formatUsername(u), "global_name": u.Name, "discriminator": "0", "avatar": nil, "bot": u.IsBot}
}

// Press implements bottest.Chat.
func (s *Server) Press(user bottest.User, message bottest.Message, data string) *bottest.Exchange {
	if s.findSelectMenuType(message, data) != 0 {
		s.Transcript().RecordViolation(fmt.Errorf("select menu %q requires a selection: use PressAndReply", data))
		return bottest.NewExchange("")
	}
	return s.sendMessageInteraction(user, message, interactionComponent, jsonObject{"id": 2, "component_type": componentButton, "custom_id": data})
}

func (s *Server) sendMessageInteraction(user bottest.User, message bottest.Message, interactionType int, data jsonObject) *bottest.Exchange {
	if !s.Transcript().CheckPressAllowed(user, message) {
		return bottest.NewExchange("")
	}
	return s.sendInteraction(user, message, interactionType, data)
}

func toInteractionContext(room bottest.Room) int {
	switch {
	case !room.Private:
		return contextGuild
	case room.InteractionOnly:
		return contextPrivateChannel
	default:
		return contextBotDM
	}
}

// encodeIntegrationOwners returns the value of authorizing_integration_owners.
func encodeIntegrationOwners(user bottest.User, room bottest.Room) jsonObject {
	if room.InteractionOnly {
		return jsonObject{"1": strconv.FormatInt(user.ID, 10)}
	}
	return jsonObject{"0": strconv.FormatInt(toGuildID(room), 10)}
}

// sendInteraction uses only message.Room if message has no ID.
func (s *Server) sendInteraction(user bottest.User, message bottest.Message, interactionType int, data jsonObject) *bottest.Exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := message.Room
	c := s.ensureChannel(room)
	c.lastActivityAt = time.Now()
	i := &interaction{Exchange: bottest.NewExchange(s.allocateSnowflake()), interactionType: interactionType, userID: user.ID, room: room, pressedMessageID: message.ID}
	event := jsonObject{
		"type": interactionType, "data": data, "channel": c.encode(), "authorizing_integration_owners": encodeIntegrationOwners(user, room),
		"id": i.ID, "token": i.ID + tokenPadding, "application_id": s.applicationID(), "version": 1, "channel_id": strconv.FormatInt(room.ID, 10),
		"context": toInteractionContext(room), "locale": cmp.Or(user.Language, "en-GB"),
		"app_permissions": c.encodeAppPermissions(), "entitlements": []jsonObject{}, "attachment_size_limit": attachmentSizeLimit,
	}
	if message.ID != "" {
		event["message"] = s.encodeMessage(message)
	}
	if room.Private {
		event["user"] = encodeUser(user)
	} else {
		event["guild_id"], event["guild_locale"] = strconv.FormatInt(toGuildID(room), 10), cmp.Or(room.Language, "en-US")
		event["member"] = s.ensureGuild(room).encodeMember(user)
		i.forcesEphemeral = room.InteractionOnly && s.ensureGuild(room).forbidsExternalApps
	}
	i.eventJSON, _ = json.Marshal(event) // A jsonObject always marshals.
	s.interactions.Add(i.ID, i)
	// The bot's measured latency excludes encoding the event.
	i.SentAt = time.Now()
	s.deliverInteraction(i)
	return i.Exchange
}

// Redeliver implements bottest.Platform.
func (s *Server) Redeliver(exchange *bottest.Exchange) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i, found := s.interactions.Peek(exchange.ID); found {
		s.deliverInteraction(i)
	}
}

// computeShardID uses shard 0 for a guild that has not installed the bot, for which the formula is not guaranteed.
func (s *Server) computeShardID(room bottest.Room) int {
	if room.InteractionOnly {
		return 0
	}
	return int(toGuildID(room)>>22) % s.options.ShardCount
}

// deliverInteraction makes a single attempt, as Discord does. The caller must hold s.mu.
func (s *Server) deliverInteraction(i *interaction) {
	if s.options.Endpoint == nil {
		s.dispatch(s.computeShardID(i.room), "INTERACTION_CREATE", i.eventJSON)
		return
	}
	go s.postToEndpoint(i.eventJSON)
}

// SendCommand implements bottest.Chat. It records a violation unless the bot has registered input for room.
func (s *Server) SendCommand(user bottest.User, room bottest.Room, input bottest.Command) *bottest.Exchange {
	c := s.findCommand(slashCommand, input.Name)
	isRegistered, options, resolved := c.isAvailableIn(room), []jsonObject{}, jsonObject{}
	if input.Target != nil {
		resolved = newResolvedData(*input.Target, room)
		if i := slices.IndexFunc(c.Options, func(option commandOption) bool { return option.Type == userOption }); i >= 0 {
			options = append(options, jsonObject{"name": c.Options[i].Name, "type": userOption, "value": strconv.FormatInt(input.Target.ID, 10)})
		} else {
			isRegistered = false
		}
	}
	for _, argument := range []optionChoice{
		{"game", input.Game}, {"level", input.Level}, {"side", input.Side},
		{"clock", input.Clock}, {"coach", input.Coach}, {"augmentor", input.Augmentor}, {"code", input.Code},
	} {
		if argument.Value != "" {
			isRegistered = isRegistered && c.acceptsOptionValue(argument.Name, argument.Value)
			options = append(options, jsonObject{"name": argument.Name, "type": stringOption, "value": argument.Value})
		}
	}
	if !isRegistered {
		s.Transcript().RecordViolation(fmt.Errorf("command %+v is not registered for this room", input))
	}
	data := jsonObject{"id": defaultApplicationID, "type": slashCommand, "name": input.Name, "options": options, "resolved": resolved}
	return s.sendInteraction(user, bottest.Message{Room: room}, interactionCommand, data)
}

// SendUserCommand has user run the command name from the context menu of target.
func (s *Server) SendUserCommand(user bottest.User, room bottest.Room, name string, target bottest.User) *bottest.Exchange {
	if !s.findCommand(userCommand, name).isAvailableIn(room) {
		s.Transcript().RecordViolation(fmt.Errorf("user command %q is not registered for this room", name))
	}
	return s.sendInteraction(user, bottest.Message{Room: room}, interactionCommand, jsonObject{
		"id": defaultApplicationID, "type": userCommand, "name": name, "target_id": strconv.FormatInt(target.ID, 10), "resolved": newResolvedData(target, room),
	})
}

// newResolvedData returns the resolved object of an interaction that refers to user.
func newResolvedData(user bottest.User, room bottest.Room) jsonObject {
	id := strconv.FormatInt(user.ID, 10)
	resolved := jsonObject{"users": jsonObject{id: encodeUser(user)}}
	if !room.Private {
		resolved["members"] = jsonObject{id: jsonObject{"nick": nil, "roles": []string{}, "permissions": strconv.FormatInt(memberPermissions, 10)}}
	}
	return resolved
}

type selectMenuKey struct {
	messageID, customID string
}

// PressAndReply implements bottest.Chat. For a select menu it sends the selection. For a button it waits for
// the modal and submits it, entering reply.Person as an @handle.
func (s *Server) PressAndReply(user bottest.User, message bottest.Message, data string, reply bottest.Reply) *bottest.Exchange {
	if menuType := s.findSelectMenuType(message, data); menuType != 0 {
		return s.sendSelection(user, message, data, menuType, reply)
	}
	press := s.Press(user, message, data)
	if response, _ := press.WaitForResponse(responseTimeout); response.Prompt == "" {
		return press
	}
	i, _ := s.interactions.Peek(press.ID)
	s.mu.Lock()
	shownModal := i.modal
	s.mu.Unlock()
	if reply.Text == "" && reply.Person != nil {
		reply.Text = "@" + formatUsername(*reply.Person)
	}
	if !isLengthInRange(reply.Text, 1, 4000) {
		return s.rejectReply(data, reply)
	}
	input := jsonObject{"type": componentTextInput, "id": 2, "custom_id": shownModal.Fields[0].Input.CustomID, "value": reply.Text}
	submission := jsonObject{"custom_id": shownModal.CustomID, "components": []jsonObject{{"type": componentLabel, "id": 1, "component": input}}}
	return s.sendMessageInteraction(user, message, interactionModalSubmit, submission)
}

func (s *Server) sendSelection(user bottest.User, message bottest.Message, data string, menuType int, reply bottest.Reply) *bottest.Exchange {
	var id string
	var resolved jsonObject
	switch {
	case menuType == componentUserSelect && reply.Person != nil:
		id, resolved = strconv.FormatInt(reply.Person.ID, 10), newResolvedData(*reply.Person, message.Room)
	case menuType == componentRoleSelect && reply.Role != nil && !message.Room.Private:
		id = strconv.FormatInt(reply.Role.ID, 10)
		resolved = jsonObject{"roles": jsonObject{id: jsonObject{"id": id, "name": reply.Role.Name, "permissions": "0"}}}
	default:
		return s.rejectReply(data, reply)
	}
	return s.sendMessageInteraction(user, message, interactionComponent, jsonObject{"id": 2, "component_type": menuType, "custom_id": data, "values": []string{id}, "resolved": resolved})
}

func (s *Server) rejectReply(data string, reply bottest.Reply) *bottest.Exchange {
	s.Transcript().RecordViolation(fmt.Errorf("reply %+v is not valid input for component %q", reply, data))
	return bottest.NewExchange("")
}

// findSelectMenuType returns the component type of the select menu of m whose custom ID is data, or 0.
func (s *Server) findSelectMenuType(m bottest.Message, data string) int {
	for _, row := range m.Buttons {
		if row[0].IsPicker && row[0].Data == data {
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.selectMenuTypes[selectMenuKey{m.ID, data}]
		}
	}
	return 0
}
