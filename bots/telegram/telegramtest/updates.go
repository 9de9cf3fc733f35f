package telegramtest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// maxSentUpdates bounds memory use in a long benchmark.
const maxSentUpdates = 20_000

// updateState is guarded by Server.mu.
type updateState struct {
	// pendingUpdates are neither confirmed by a poll nor accepted by the webhook.
	pendingUpdates []update
	// pollWakeup is closed and replaced to wake waiting polls.
	pollWakeup chan struct{}
	// allowedUpdates is nil until the bot has polled or set a webhook.
	allowedUpdates []string
	pollCount      int
	lastOffset     int64
	lastPollAt     time.Time
	// hasPollConflict is true while another program polls with the same token.
	hasPollConflict bool
	// arePollsStalled is true while polls get no response.
	arePollsStalled bool
	// delayedUntil is the time before which no poll is answered and nothing is posted to the webhook.
	delayedUntil time.Time
	// sentUpdates holds the latest updates by exchange ID, for Redeliver.
	sentUpdates *lru.Cache[string, jsonObject]
}

type update struct {
	id        int64
	body      jsonObject
	createdAt time.Time
}

func (u update) isExpired() bool {
	age := time.Since(u.createdAt)
	return u.body["callback_query"] != nil && age > 150*time.Second || u.body["inline_query"] != nil && age > 30*time.Second
}

func (s *updateState) wakePolls() {
	close(s.pollWakeup)
	s.pollWakeup = make(chan struct{})
}

// sendUpdate delivers an update if updateType is allowed, and returns its body. The caller must hold s.mu.
func (s *Server) sendUpdate(updateType string, content jsonObject) jsonObject {
	body := jsonObject{"update_id": s.AllocateID(), updateType: content}
	if slices.Contains(s.allowedUpdates, updateType) || len(s.allowedUpdates) == 0 && updateType != "chat_member" {
		s.deliverUpdate(body)
	}
	return body
}

// deliverUpdate must be called with s.mu held.
func (s *Server) deliverUpdate(body jsonObject) {
	u := update{id: s.AllocateID(), body: body, createdAt: time.Now()}
	s.pendingUpdates = append(s.pendingUpdates, u)
	s.startWebhookQueue(u.findQueueKey())
	s.wakePolls()
}

// setAllowedUpdates keeps the previous list if r has none. The caller must hold s.mu.
func (s *Server) setAllowedUpdates(r *request) error {
	defer s.markReadyIfSubscribed()
	if encoded := r.fields["allowed_updates"]; encoded != "" {
		return json.Unmarshal([]byte(encoded), &s.allowedUpdates)
	} else if s.allowedUpdates == nil {
		s.allowedUpdates = []string{}
	}
	return nil
}

func newConflictError(description string) error {
	return &apiError{code: http.StatusConflict, description: "Conflict: " + description}
}

// getUpdates releases s.mu while it waits.
func (s *Server) getUpdates(r *request) (any, error) {
	if err := s.setAllowedUpdates(r); err != nil {
		return nil, err
	}
	s.pollCount++
	s.wakePolls()
	pollNumber, offset := s.pollCount, r.parseIntField("offset")
	timeoutSeconds, limit := min(r.parseIntField("timeout"), 50), min(cmp.Or(r.parseIntField("limit"), 100), 100)
	// The server slows a bot that repeats an offset.
	if elapsed := time.Since(s.lastPollAt); offset == s.lastOffset && elapsed < 3*time.Second {
		if timeoutSeconds = max(timeoutSeconds, 3); elapsed < 500*time.Millisecond {
			limit = 1
		}
	}
	s.lastOffset, s.lastPollAt = offset, time.Now()
	timeout := time.After(time.Duration(timeoutSeconds) * time.Second)
	for isWaiting := true; ; {
		if s.webhook != nil {
			return nil, newConflictError("can't use getUpdates method while webhook is active")
		} else if s.pollCount != pollNumber || s.hasPollConflict {
			return nil, newConflictError("terminated by other getUpdates request")
		}
		s.pendingUpdates = slices.DeleteFunc(s.pendingUpdates, func(u update) bool { return u.id < offset || u.isExpired() })
		if !s.areUpdatesDelayed() && !s.arePollsStalled && (len(s.pendingUpdates) > 0 || !isWaiting) {
			batch := []jsonObject{}
			for _, u := range s.pendingUpdates[:min(len(s.pendingUpdates), int(limit))] {
				// A redelivered update needs a new ID, which the offset has not passed.
				body := maps.Clone(u.body)
				body["update_id"] = u.id
				batch = append(batch, body)
			}
			return batch, nil
		}
		pollWakeup := s.pollWakeup
		s.mu.Unlock()
		select {
		case <-pollWakeup:
		case <-timeout:
			isWaiting = false
		case <-r.Context().Done():
		}
		if s.mu.Lock(); r.Context().Err() != nil {
			panic(http.ErrAbortHandler)
		}
	}
}

// SetPollConflict sets whether getUpdates fails with 409, as if another program polled with the same token.
func (s *Server) SetPollConflict(hasConflict bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hasPollConflict = hasConflict
	s.wakePolls()
}

// SetPollsStalled sets whether getUpdates blocks without responding.
func (s *Server) SetPollsStalled(stalled bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arePollsStalled = stalled
	s.wakePolls()
}

// DelayUpdates delays every poll's response and every webhook delivery until duration from now. The updates count as
// pending meanwhile, and no error is reported.
func (s *Server) DelayUpdates(duration time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delayedUntil = time.Now().Add(duration)
	time.AfterFunc(duration, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.wakePolls()
		s.startWebhookQueues()
	})
}

func (s *updateState) areUpdatesDelayed() bool { return time.Now().Before(s.delayedUntil) }

// PendingUpdateCount returns the number of updates that no poll has confirmed and no webhook has accepted.
func (s *Server) PendingUpdateCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pendingUpdates)
}
