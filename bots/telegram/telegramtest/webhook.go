package telegramtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"
)

// OtherWebhookURL is the URL that ReplaceWebhook sets.
const OtherWebhookURL = "https://other.example/hook"

// webhookState is guarded by Server.mu.
type webhookState struct {
	// webhook is nil if none is set.
	webhook      *webhook
	webhookSetAt time.Time
	// activeQueues holds the queues for which drainWebhookQueue is running.
	activeQueues map[queueKey]bool
}

type webhook struct {
	url, path, secret string
	lastErrorAt       time.Time
	lastErrorMessage  string
}

// queueKey identifies updates that are posted in order, one at a time.
type queueKey struct {
	updateType string
	id         any
}

// findQueueKey queues presses and inline queries by user, and other updates by chat.
func (u update) findQueueKey() queueKey {
	for updateType, value := range u.body {
		if content, isContent := value.(jsonObject); isContent {
			if chat, hasChat := content["chat"].(jsonObject); hasChat {
				return queueKey{updateType, chat["id"]}
			}
			return queueKey{updateType, content["from"].(jsonObject)["id"]}
		}
	}
	return queueKey{}
}

// startWebhookQueues must be called with s.mu held.
func (s *Server) startWebhookQueues() {
	for _, u := range s.pendingUpdates {
		s.startWebhookQueue(u.findQueueKey())
	}
}

// startWebhookQueue must be called with s.mu held.
func (s *Server) startWebhookQueue(key queueKey) {
	if s.webhook != nil && !s.activeQueues[key] {
		s.activeQueues[key] = true
		go s.drainWebhookQueue(key)
	}
}

// drainWebhookQueue posts each update of key until it is accepted or expires. It retries immediately, then with backoff.
func (s *Server) drainWebhookQueue(key queueKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer delete(s.activeQueues, key)
	var retryDelay time.Duration
	for s.webhook != nil && !s.areUpdatesDelayed() && s.Context.Err() == nil {
		i := slices.IndexFunc(s.pendingUpdates, func(u update) bool { return u.findQueueKey() == key })
		if i < 0 {
			return
		}
		if u := s.pendingUpdates[i]; u.isExpired() || s.postToWebhook(u, s.webhook) {
			s.pendingUpdates = slices.DeleteFunc(s.pendingUpdates, func(other update) bool { return other.id == u.id })
			retryDelay = 0
			continue
		}
		s.mu.Unlock()
		select {
		case <-time.After(retryDelay):
		case <-s.Context.Done():
		}
		s.mu.Lock()
		retryDelay = min(max(2*retryDelay, time.Second), 2*time.Minute)
	}
}

// postToWebhook reports whether target accepted u. It releases s.mu meanwhile.
func (s *Server) postToWebhook(u update, target *webhook) bool {
	if target.url == OtherWebhookURL {
		return true
	}
	s.mu.Unlock()
	body, _ := json.Marshal(u.body) // A jsonObject always marshals.
	status, err := s.options.Webhook.Post(s.Context, target.path, http.Header{"X-Telegram-Bot-Api-Secret-Token": {target.secret}}, body)
	s.mu.Lock()
	if err == nil && status/100 == 2 {
		return true
	}
	target.lastErrorAt, target.lastErrorMessage = time.Now(), "Connection refused"
	if err == nil {
		target.lastErrorMessage = fmt.Sprint("Wrong response from the webhook: ", status, " ", http.StatusText(status))
	}
	return false
}

func (s *Server) getWebhookInfo() jsonObject {
	info := jsonObject{"url": "", "has_custom_certificate": false, "pending_update_count": len(s.pendingUpdates)}
	if s.webhook != nil {
		info["url"] = s.webhook.url
		if !s.webhook.lastErrorAt.IsZero() {
			info["last_error_date"], info["last_error_message"] = s.webhook.lastErrorAt.Unix(), s.webhook.lastErrorMessage
		}
	}
	return info
}

var secretTokenPattern = regexp.MustCompile(`^[\w-]{1,256}$`)

// setWebhook deletes the webhook if r has no url.
func (s *Server) setWebhook(r *request) error {
	if r.fields["drop_pending_updates"] == "true" {
		return errors.New("drop_pending_updates would discard players' presses")
	}
	if r.fields["url"] == "" {
		s.webhook = nil
		return nil
	}
	webhookURL, err := url.Parse(r.fields["url"])
	if err != nil || webhookURL.Scheme != "https" || !slices.Contains([]string{"", "443", "80", "88", "8443"}, webhookURL.Port()) {
		return newBadRequestError("bad webhook: an HTTPS URL on port 443, 80, 88 or 8443 must be provided")
	}
	if !secretTokenPattern.MatchString(r.fields["secret_token"]) {
		return errors.New("secret_token is missing or has invalid characters")
	}
	if time.Since(s.webhookSetAt) < time.Second {
		return newRateLimitError(time.Second)
	}
	s.installWebhook(&webhook{url: r.fields["url"], path: webhookURL.Path, secret: r.fields["secret_token"]})
	return s.setAllowedUpdates(r)
}

// installWebhook keeps the last error if target equals the current webhook. The caller must hold s.mu.
func (s *Server) installWebhook(target *webhook) {
	if s.webhook == nil || s.webhook.url != target.url || s.webhook.secret != target.secret {
		s.webhook = target
	}
	s.webhookSetAt = time.Now()
	s.startWebhookQueues()
	s.wakePolls()
}

// RemoveWebhook deletes the webhook, as another program with the same token would. Updates then stay pending.
func (s *Server) RemoveWebhook() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.webhook = nil
}

// ReplaceWebhook sets the webhook to OtherWebhookURL, as another program with the same token would. That program
// accepts every update, so the bot never receives it.
func (s *Server) ReplaceWebhook() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installWebhook(&webhook{url: OtherWebhookURL})
}

// WebhookURL returns the URL of the webhook, or "" if none is set.
func (s *Server) WebhookURL() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.webhook == nil {
		return ""
	}
	return s.webhook.url
}

// WebhookSecret returns the secret_token that the bot passed to setWebhook, or "" if no webhook is set.
func (s *Server) WebhookSecret() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.webhook == nil {
		return ""
	}
	return s.webhook.secret
}
