package discordtest

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"noughts/bots/bottest"
)

// Options.ThirdPartyBot supports benchmarking a discord.js bot. It may also use embeds, emoji, deferred responses and
// the guild member route, and receives GUILD_CREATE and CHANNEL_CREATE. Rate limits are off, because they would
// dominate the measurement. Embeds are validated, but neither stored nor returned.

type thirdPartyFields struct {
	TTS    *bool   `json:"tts"`
	Embeds []embed `json:"embeds"`
}

type emoji struct {
	Name     string `json:"name"`
	Animated bool   `json:"animated,omitempty"`
}

type embed struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Color       int    `json:"color"`
	Footer      struct {
		Text string `json:"text"`
	} `json:"footer"`
	Fields []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"fields"`
}

// validateThirdPartyFields accepts a decoded body of any type, and checks only message payloads.
func (s *Server) validateThirdPartyFields(body any) error {
	if callback, isCallback := body.(*interactionResponse[messagePayload]); isCallback {
		body = &callback.Data
	}
	p, isMessage := body.(*messagePayload)
	switch {
	case !isMessage:
		return nil
	case s.options.ThirdPartyBot:
		return validateEmbeds(p.Embeds)
	case p.TTS != nil, p.Embeds != nil, p.Components != nil && slices.ContainsFunc(*p.Components, component.hasEmoji):
		return newInvalidBodyError("the message has a field that requires Options.ThirdPartyBot")
	}
	return nil
}

func (c component) hasEmoji() bool {
	return c.Emoji != emoji{} || slices.ContainsFunc(c.Components, component.hasEmoji)
}

func validateEmbeds(embeds []embed) error {
	var allText strings.Builder
	isValid := len(embeds) <= 10
	for _, e := range embeds {
		isValid = isValid && isLengthInRange(e.Title, 0, 256) && isLengthInRange(e.Description, 0, 4096) && isLengthInRange(e.Footer.Text, 0, 2048) && len(e.Fields) <= 25
		allText.WriteString(e.Title + e.Description + e.Footer.Text)
		for _, f := range e.Fields {
			isValid = isValid && isLengthInRange(f.Name, 1, 256) && isLengthInRange(f.Value, 1, 1024)
			allText.WriteString(f.Name + f.Value)
		}
	}
	if !isValid || !isLengthInRange(allText.String(), 0, 6000) {
		return newInvalidBodyError("the embeds are too many or too long")
	}
	return nil
}

// dispatchChannelCreate sends a third-party bot CHANNEL_CREATE, or GUILD_CREATE for the first channel of a guild. The
// caller must hold s.mu.
func (s *Server) dispatchChannelCreate(room bottest.Room) {
	if !s.options.ThirdPartyBot || room.Private {
		return
	}
	const permissionReadHistory = 1 << 16
	g, id := s.ensureGuild(room), strconv.FormatInt(toGuildID(room), 10)
	eventName, event := "CHANNEL_CREATE", s.channels[room.ID].encode()
	event["guild_id"], event["permission_overwrites"] = id, []jsonObject{}
	if !g.isCreateDispatched {
		g.isCreateDispatched, eventName = true, "GUILD_CREATE"
		event = jsonObject{
			"id": id, "name": "Server " + id, "owner_id": "1", "channels": []jsonObject{event}, "members": []jsonObject{g.encodeMember(bottest.BotUser)},
			"roles": []jsonObject{{"id": id, "name": "@everyone", "permissions": strconv.FormatInt(memberPermissions|permissionReadHistory, 10)}},
		}
	}
	data, _ := json.Marshal(event) // A jsonObject always marshals.
	s.dispatch(s.computeShardID(room), eventName, data)
}

func (s *Server) getMember(r *request) (any, error) {
	guildID, _ := strconv.ParseInt(r.PathValue("guild"), 10, 64)
	userID, _ := strconv.ParseInt(r.PathValue("user"), 10, 64)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.guilds[guildID] == nil {
		return nil, errUnknownGuild
	}
	return s.guilds[guildID].encodeMember(bottest.User{ID: userID, Name: "Member"}), nil
}

// applicationID has a realistic length for a third-party bot; otherwise discord.js serializes all interaction requests.
func (s *Server) applicationID() string {
	if s.options.ThirdPartyBot {
		return "1300000000000000001"
	}
	return defaultApplicationID
}
