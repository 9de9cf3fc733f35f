package bottest

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image/gif"
	"image/png"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Transcript records the bot's messages on one platform, and its violations of that platform's rules.
type Transcript struct {
	FaultInjector
	// CompareMessages, if set, sorts a room's messages. It is for a platform on which they can arrive out of order.
	CompareMessages func(a, b Message) int

	rateLimitedCount, duplicateResponseCount atomic.Int64

	mu         sync.Mutex
	rooms      map[int64]*roomLog
	violations []string
}

type roomLog struct {
	messages []Message
	changed  chan struct{}
	onChange func(Message)
}

// ensureRoomLog returns the log of room, creating it if necessary. The caller must hold mu.
func (t *Transcript) ensureRoomLog(room Room) *roomLog {
	if t.rooms == nil {
		t.rooms = map[int64]*roomLog{}
	}
	if t.rooms[room.ID] == nil {
		t.rooms[room.ID] = &roomLog{changed: make(chan struct{})}
	}
	return t.rooms[room.ID]
}

// Put adds m, or replaces the message with the same ID.
func (t *Transcript) Put(m Message) {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := t.ensureRoomLog(m.Room)
	m.ChangedAt = time.Now()
	if i := slices.IndexFunc(log.messages, func(old Message) bool { return old.ID == m.ID }); i >= 0 {
		m.EditCount, m.Mentions = log.messages[i].EditCount+1, log.messages[i].Mentions
		log.messages[i] = m
	} else {
		log.messages = append(log.messages, m)
		if t.CompareMessages != nil {
			slices.SortFunc(log.messages, t.CompareMessages)
		}
	}
	if log.onChange != nil {
		log.onChange(m)
	}
	close(log.changed)
	log.changed = make(chan struct{})
}

// Watch calls onChange with each new state of a message in room, in order. onChange runs with t locked.
// A nil onChange removes the callback.
func (t *Transcript) Watch(room Room, onChange func(Message)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ensureRoomLog(room).onChange = onChange
}

// Delete removes m, as a moderator would.
func (t *Transcript) Delete(m Message) {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := t.ensureRoomLog(m.Room)
	log.messages = slices.DeleteFunc(log.messages, func(old Message) bool { return old.ID == m.ID })
}

// DeleteRoom frees the messages of room.
func (t *Transcript) DeleteRoom(room Room) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.rooms, room.ID)
}

// ListMessages returns the messages of room, oldest first, and a channel that is closed at the next change.
func (t *Transcript) ListMessages(room Room) ([]Message, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	log := t.ensureRoomLog(room)
	return slices.Clone(log.messages), log.changed
}

// Find returns the current state of message id in room.
func (t *Transcript) Find(room Room, id string) (Message, bool) {
	messages, _ := t.ListMessages(room)
	if i := slices.IndexFunc(messages, func(m Message) bool { return m.ID == id }); i >= 0 {
		return messages[i], true
	}
	return Message{}, false
}

// WaitForMessage waits up to timeout for the latest message in room to satisfy predicate. It returns the latest
// message even if ok is false.
func (t *Transcript) WaitForMessage(room Room, timeout time.Duration, predicate func(Message) bool) (latest Message, ok bool) {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	for {
		messages, changed := t.ListMessages(room)
		if len(messages) > 0 {
			if latest = messages[len(messages)-1]; predicate(latest) {
				return latest, true
			}
		}
		select {
		case <-changed:
		case <-timer.C:
			return latest, false
		}
	}
}

// RecordViolation records a request that the platform's documentation forbids.
func (t *Transcript) RecordViolation(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.violations = append(t.violations, err.Error())
}

// CheckPressAllowed reports whether user can see message, and records a violation if not.
func (t *Transcript) CheckPressAllowed(user User, message Message) bool {
	isVisible := message.ViewerID == 0 || message.ViewerID == user.ID
	if !isVisible {
		t.RecordViolation(fmt.Errorf("%s cannot press message %s, which only user %d can see", user.Name, message.ID, message.ViewerID))
	}
	return isVisible
}

// Violations returns the errors passed to RecordViolation.
func (t *Transcript) Violations() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.violations)
}

// RecordRateLimited counts a call that exceeded a rate limit.
func (t *Transcript) RecordRateLimited() { t.rateLimitedCount.Add(1) }

// RateLimitedCount returns the number of calls that exceeded a rate limit.
func (t *Transcript) RateLimitedCount() int { return int(t.rateLimitedCount.Load()) }

// RecordDuplicateResponse counts a second response to one event.
func (t *Transcript) RecordDuplicateResponse() { t.duplicateResponseCount.Add(1) }

// DuplicateResponseCount returns the number of calls of RecordDuplicateResponse, which only a redelivered event should
// cause.
func (t *Transcript) DuplicateResponseCount() int { return int(t.duplicateResponseCount.Load()) }

// IsGIF reports whether upload starts with the GIF signature.
func IsGIF(upload []byte) bool { return bytes.HasPrefix(upload, []byte("GIF8")) }

// HashPicture returns a checksum of upload, or an error unless it is a PNG or GIF of a size that both platforms accept.
func HashPicture(upload []byte) (string, error) {
	decode := png.DecodeConfig
	if IsGIF(upload) {
		decode = gif.DecodeConfig
	}
	config, err := decode(bytes.NewReader(upload))
	if err != nil || len(upload) > 10_000_000 || config.Width+config.Height > 10_000 {
		return "", fmt.Errorf("the upload of %d bytes is not a PNG or GIF within the size limits", len(upload))
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(upload)), nil
}

// Exchange is a command or a press, and the bot's response to it.
type Exchange struct {
	// ID is the platform's ID for the event.
	ID     string
	SentAt time.Time

	once      sync.Once
	responded chan struct{}
	response  Response
}

// Response is the bot's response to an event.
type Response struct {
	// Note is text that only the sender can see.
	Note string
	// MessageID identifies the message, if any, that the response itself posted or edited.
	MessageID string
	// Prompt is the text of the input prompt, if any.
	Prompt string
	// File is the content of the file, if any, that only the sender received.
	File []byte
	// ReceivedAt is when the platform received the response. RecordResponse replaces a zero value with the current time.
	ReceivedAt time.Time
}

// NewExchange returns an Exchange whose SentAt is the current time.
func NewExchange(id string) *Exchange {
	return &Exchange{ID: id, SentAt: time.Now(), responded: make(chan struct{})}
}

// RecordResponse stores response and returns true, unless the exchange already has one.
func (e *Exchange) RecordResponse(response Response) (isFirst bool) {
	e.once.Do(func() {
		isFirst, response.ReceivedAt = true, cmp.Or(response.ReceivedAt, time.Now())
		e.response = response
		close(e.responded)
	})
	return isFirst
}

// WaitForResponse returns the response, or false if none arrives within timeout.
func (e *Exchange) WaitForResponse(timeout time.Duration) (Response, bool) {
	if timeout > 0 {
		timer := time.NewTimer(timeout)
		defer timer.Stop()
		select {
		case <-e.responded:
		case <-timer.C:
		}
	}
	select {
	case <-e.responded:
		return e.response, true
	default:
		return Response{}, false
	}
}
