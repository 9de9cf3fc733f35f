package web

import (
	"cmp"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"noughts/bots"
)

const (
	maxRooms           = 2000
	maxMessagesPerRoom = 200
	// maxHistoryBytes bounds the sum of Message.estimateSize over all rooms.
	maxHistoryBytes = 8 << 20
)

// history holds the latest messages of the most recently used rooms. It is not safe for concurrent use.
type history struct {
	// rooms holds each room's messages, oldest first.
	rooms     *simplelru.LRU[bots.ChatID, []*Message]
	byteCount int
}

func newHistory() *history {
	h := &history{}
	// NewLRU fails only if the size is not positive.
	h.rooms, _ = simplelru.NewLRU(maxRooms, func(_ bots.ChatID, evicted []*Message) {
		for _, m := range evicted {
			h.byteCount -= m.estimateSize()
		}
	})
	return h
}

func findMessageIndex(messages []*Message, id bots.MessageID) (int, bool) {
	return slices.BinarySearchFunc(messages, id, func(m *Message, id bots.MessageID) int { return cmp.Compare(m.ID, id) })
}

// listMessages returns a slice that the caller must not modify or retain.
func (h *history) listMessages(room bots.ChatID) []*Message {
	messages, _ := h.rooms.Get(room)
	return messages
}

// findMessage returns the message at address, or nil.
func (h *history) findMessage(address bots.Address) *Message {
	messages := h.listMessages(address.Chat.ID)
	if i, found := findMessageIndex(messages, address.Message); found {
		return messages[i]
	}
	return nil
}

// putMessage adds m to room, or replaces the message with its ID.
func (h *history) putMessage(room bots.ChatID, m *Message) {
	messages := h.listMessages(room)
	if i, found := findMessageIndex(messages, m.ID); found {
		h.byteCount -= messages[i].estimateSize()
		messages[i] = m
	} else {
		if len(messages) == maxMessagesPerRoom {
			h.byteCount -= messages[0].estimateSize()
			messages, i = slices.Delete(messages, 0, 1), max(i-1, 0)
		}
		messages = slices.Insert(messages, i, m)
	}
	// Reading the lobby keeps traffic in the DMs from evicting it.
	h.listMessages(lobbyChat.ID)
	h.rooms.Add(room, messages)
	for h.byteCount += m.estimateSize(); h.byteCount > maxHistoryBytes; {
		h.rooms.RemoveOldest()
	}
}

// deleteUserMessages deletes the DM of user, and the lobby's messages that user wrote or alone can see.
func (h *history) deleteUserMessages(user bots.UserID) {
	h.rooms.Remove(bots.ChatID(user))
	h.rooms.Add(lobbyChat.ID, slices.DeleteFunc(h.listMessages(lobbyChat.ID), func(m *Message) bool {
		isDeleted := m.authorID == user || m.viewer == user
		if isDeleted {
			h.byteCount -= m.estimateSize()
		}
		return isDeleted
	}))
}

// estimateSize returns the approximate number of heap bytes that m retains.
func (m *Message) estimateSize() int {
	const messageBytes, spanBytes, buttonBytes, pictureBytes = 320, 64, 256, 1024
	size := messageBytes + len(m.Author) + len(m.Alt)
	for _, span := range m.Text {
		size += spanBytes + len(span.Text)
	}
	for _, row := range m.Buttons {
		size += buttonBytes * len(row)
	}
	if m.picture != nil {
		size += pictureBytes
	}
	return size
}
