package discordtest

import (
	"net/http"
	"strconv"
	"time"

	"noughts/bots/bottest"
)

var (
	errThreadArchived = &apiError{status: http.StatusBadRequest, Code: 50083, Message: "Thread is archived"}
	errThreadLocked   = &apiError{status: http.StatusForbidden, Code: 160005, Message: "Thread is locked"}
	errUploadsLimited = &apiError{status: http.StatusForbidden, Code: 400001, Message: "Access to file uploads has been limited for this guild"}
)

// ChannelSettings are the restrictions of a guild channel. The last three apply to a thread: a room with a TopicID.
type ChannelSettings struct {
	// IsHiddenFromBot denies the bot View Channel, and so every other permission.
	IsHiddenFromBot bool
	// LimitsUploads rejects every upload, although the bot has Attach Files.
	LimitsUploads bool
	// IsPrivateThread makes it a private thread of which the bot is not a member.
	IsPrivateThread bool
	IsLocked        bool
	// AutoArchiveDuration, if set, archives the thread that long after its latest post, interaction or unarchiving.
	AutoArchiveDuration time.Duration
}

type channel struct {
	room bottest.Room
	ChannelSettings
	// writeErr, if set, is returned for every post and edit in the channel.
	writeErr                 *apiError
	postLimiter, editLimiter bottest.SlidingWindowLimiter
	lastActivityAt           time.Time
	// isBotThreadMember is set by a post with the bot token.
	isBotThreadMember bool
	postsByNonce      map[string]noncedPost
}

// nonceTTL is the "few minutes" for which Discord enforces a nonce.
const nonceTTL = 2 * time.Minute

type noncedPost struct {
	message  bottest.Message
	postedAt time.Time
}

// ensureChannel returns the channel of room, creating it if needed. The caller must hold s.mu.
func (s *Server) ensureChannel(room bottest.Room) *channel {
	if s.channels[room.ID] == nil {
		s.channels[room.ID] = &channel{room: room, postsByNonce: map[string]noncedPost{}}
		s.dispatchChannelCreate(room)
	}
	return s.channels[room.ID]
}

// ConfigureChannel replaces the settings of room.
func (s *Server) ConfigureChannel(room bottest.Room, settings ChannelSettings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureChannel(room).ChannelSettings = settings
}

func (c *channel) isArchived() bool {
	return c.AutoArchiveDuration > 0 && time.Since(c.lastActivityAt) >= c.AutoArchiveDuration
}

// encode encodes a room with a TopicID as a thread whose parent channel ID is the TopicID.
func (c *channel) encode() jsonObject {
	const typeGuildText, typeDM, typePublicThread, typePrivateThread = 0, 1, 11, 12
	id := strconv.FormatInt(c.room.ID, 10)
	switch {
	case c.room.Private:
		return jsonObject{"id": id, "type": typeDM}
	case c.room.TopicID != 0:
		threadType := typePublicThread
		if c.IsPrivateThread {
			threadType = typePrivateThread
		}
		return jsonObject{
			"id": id, "type": threadType, "name": "Thread " + id, "parent_id": strconv.Itoa(c.room.TopicID),
			"thread_metadata": jsonObject{"archived": c.isArchived(), "locked": c.IsLocked},
		}
	default:
		const categoryID = "1"
		return jsonObject{"id": id, "type": typeGuildText, "name": "room-" + id, "parent_id": categoryID}
	}
}

func (c *channel) encodeAppPermissions() string {
	if c.IsHiddenFromBot {
		return "0"
	}
	return appPermissions
}

// checkWrite returns the error for a post or an edit by any route, or nil.
func (c *channel) checkWrite(r *request, isPost bool) error {
	_, hasUpload := r.form.Parts["files[0]"]
	switch {
	case c.isArchived() && !isPost:
		return errThreadArchived
	case c.LimitsUploads && hasUpload:
		return errUploadsLimited
	default:
		return nil
	}
}

// findAccessibleChannel returns the channel in the path of r, if the bot token can use it. The caller must hold s.mu.
func (s *Server) findAccessibleChannel(r *request) (*channel, error) {
	switch c := s.channels[r.parseChannelID()]; {
	case c == nil:
		return nil, errUnknownChannel
	case c.room.InteractionOnly:
		s.Transcript().RecordViolation(errNotChannelMember)
		return nil, errNoAccess
	case c.writeErr != nil:
		return nil, c.writeErr
	case c.IsHiddenFromBot, c.IsPrivateThread:
		return nil, errNoAccess
	case c.IsLocked:
		return nil, errThreadLocked
	default:
		return c, nil
	}
}

func (r *request) parseChannelID() int64 {
	id, _ := strconv.ParseInt(r.PathValue("channel"), 10, 64)
	return id
}

// modifyThread supports only unarchiving.
func (s *Server) modifyThread(r *request) (any, error) {
	var body struct {
		Archived *bool `json:"archived"`
	}
	if err := s.decodeRequest(r, channelSchemaPointer, &body); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.findAccessibleChannel(r)
	switch {
	case err != nil:
		return nil, err
	case c.room.TopicID == 0, body.Archived == nil, *body.Archived, !c.isBotThreadMember:
		return nil, errNoPermission
	}
	c.lastActivityAt = time.Now()
	return c.encode(), nil
}
