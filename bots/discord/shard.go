package discord

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"noughts/bots"
	"noughts/bots/adapter"
)

const (
	// A connection that lasted this long is reopened without backoff. Identifies have a daily limit, and resumes do not.
	minDurationForIdentify, minDurationForResume = time.Minute, 10 * time.Second
	// An interruption of less than maxResumeDelay is no gap: the replayed interactions can still be answered.
	maxResumeDelay = 2 * time.Second
	// After maxResumeAttempts consecutive failures, a new session is started at the gateway's main URL.
	maxResumeAttempts = 6
)

var (
	errShardCountChanged = errors.New("the gateway requires a different shard count")
)

// session is the data of the READY event.
type session struct {
	ID        string          `json:"session_id"`
	ResumeURL string          `json:"resume_gateway_url"`
	User      *discordgo.User `json:"user"`
}

// identifyData requests no intents, because interactions need none.
type identifyData struct {
	Token      string             `json:"token"`
	Intents    int                `json:"intents"`
	Shard      [2]int             `json:"shard"`
	Properties identifyProperties `json:"properties"`
}

type identifyProperties struct {
	OS      string `json:"os"`
	Browser string `json:"browser"`
	Device  string `json:"device"`
}

type resumeData struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  int64  `json:"seq"`
}

// shard maintains one session over a series of connections. It implements bots.Connection.
type shard struct {
	bots.ConnectionState
	gateway *gateway
	id      int
	log     *slog.Logger

	// Only the goroutine of run uses the next three fields. session is zero unless it can be resumed.
	session            session
	sequence           int64
	resumeAttemptCount int

	mu sync.Mutex
	// conn is set from READY or RESUMED until that connection ends. changed is closed when it or ConnectedSince changes.
	conn    *gatewayConn
	changed chan struct{}
}

// Probe implements bots.Connection. During a resume it waits for RESUMED, which follows the replayed events.
func (s *shard) Probe(ctx context.Context) error {
	connectedSince := s.ConnectedSince()
	for {
		s.mu.Lock()
		conn, changed, hasGap := s.conn, s.changed, connectedSince.IsZero() || !s.ConnectedSince().Equal(connectedSince)
		s.mu.Unlock()
		if hasGap {
			return bots.ErrNotConnected
		}
		if conn != nil {
			if err := conn.probe(ctx); err == nil || conn.ctx.Err() == nil {
				return err
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// notifyChange must be called with s.mu held.
func (s *shard) notifyChange() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *shard) markEstablished(conn *gatewayConn) {
	s.resumeAttemptCount = 0
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conn = conn
	if s.MarkConnected() {
		s.log.Info("connected", "shards", len(s.gateway.shards))
	}
	s.notifyChange()
}

// markInterrupted records that no connection is established. A gap begins after gapDelay, unless one is by then.
func (s *shard) markInterrupted(gapDelay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if gapDelay <= 0 {
		s.MarkDisconnected()
	} else if s.conn == nil {
		return
	}
	s.conn = nil
	s.notifyChange()
	if changed := s.changed; gapDelay > 0 {
		time.AfterFunc(gapDelay, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.changed == changed {
				s.MarkDisconnected()
				s.notifyChange()
			}
		})
	}
}

// run reconnects until ctx is done or the gateway rejects the bot.
func (s *shard) run(ctx context.Context) error {
	defer s.markInterrupted(0)
	for ctx.Err() == nil {
		if err := adapter.Retry(ctx, s.log, "stay connected", maxRetryDelay, func() error { return s.runConnection(ctx) }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// runConnection opens one connection and blocks until it ends. It returns nil if the next needs no backoff.
func (s *shard) runConnection(ctx context.Context) error {
	conn, err := s.openConnection(ctx)
	if err != nil {
		return err
	}
	openedAt := time.Now()
	err = s.receiveFrames(ctx, conn)
	conn.abort(err)
	_, silence := conn.measureHeartbeatAges()
	s.sequence = conn.sequence.Load()
	s.markInterrupted(maxResumeDelay - silence)

	if closeErr, isClosedByDiscord := errors.AsType[*websocket.CloseError](err); isClosedByDiscord {
		switch closeErr.Code {
		case 4004:
			return bots.ErrInvalidToken
		case 4007, 4009:
			s.discardSession()
		case 4010, 4011:
			return adapter.NewPermanentError(errShardCountChanged)
		case 4012, 4013, 4014:
			return adapter.NewPermanentError(fmt.Errorf("the gateway sent a fatal close code: %w", err))
		}
	}
	minDuration := minDurationForResume
	if s.session.ID == "" {
		minDuration = minDurationForIdentify
	}
	if time.Since(openedAt) < minDuration || ctx.Err() != nil {
		return err
	}
	s.log.Info("reconnecting", "cause", err)
	return nil
}

func (s *shard) discardSession() {
	s.session, s.sequence = session{}, 0
	s.markInterrupted(0)
}

// openConnection sends Resume if there is a session, and otherwise Identify.
func (s *shard) openConnection(ctx context.Context) (*gatewayConn, error) {
	if s.resumeAttemptCount++; s.resumeAttemptCount > maxResumeAttempts {
		s.discardSession()
	}
	options := s.gateway.bot.options
	if s.session.ID != "" {
		conn, err := dialGateway(ctx, options, s.session.ResumeURL, s.sequence)
		if err == nil {
			conn.sendFrame(opResume, resumeData{options.Token, s.session.ID, s.sequence})
		}
		return conn, err
	}
	gatewayURL, err := s.gateway.waitForIdentifyQuota(ctx)
	if err != nil {
		return nil, err
	}
	return s.gateway.paceIdentify(ctx, s.id, func() (*gatewayConn, error) {
		conn, err := dialGateway(ctx, options, gatewayURL, 0)
		if err == nil {
			conn.sendFrame(opIdentify, identifyData{
				Token: options.Token, Shard: [2]int{s.id, len(s.gateway.shards)}, Properties: identifyProperties{runtime.GOOS, "noughts", "noughts"},
			})
		}
		return conn, err
	})
}

// receiveFrames returns the reason why conn must end. READY has no timeout: during an outage the gateway acknowledges
// heartbeats, and starts the session once it can.
func (s *shard) receiveFrames(ctx context.Context, conn *gatewayConn) error {
	for {
		frame, err := conn.readFrame()
		switch {
		case err != nil:
			return err
		case frame.Op == opReconnect:
			return errors.New("the gateway sent Reconnect")
		case frame.Op == opInvalidSession:
			if isResumable := frame.Data.Kind() == 't'; !isResumable {
				s.discardSession()
			}
			return errors.New("the gateway sent Invalid Session")
		case frame.Type == "INTERACTION_CREATE":
			s.dispatchInteraction(ctx, frame.Data)
		case frame.Type == "RESUMED":
			s.markEstablished(conn)
		case frame.Type == "READY":
			if err := json.Unmarshal(frame.Data, &s.session, lenientJSONOptions); err != nil {
				return fmt.Errorf("decode READY: %w", err)
			}
			s.markEstablished(conn)
			s.gateway.onReady(s.session.User)
		}
	}
}

func (s *shard) dispatchInteraction(ctx context.Context, data []byte) {
	var i interaction
	if i.decode(data) != nil {
		return
	}
	event, acknowledged := s.gateway.bot.toEvent(ctx, &i)
	if acknowledged == nil {
		return
	}
	if len(s.gateway.shards) > 1 && i.GuildID != "" {
		if i.isUserInstallOnly() {
			s.gateway.observedShards.Add(event.Community.ID, s)
		} else {
			s.gateway.observedShards.Remove(event.Community.ID)
		}
	}
	s.gateway.handle(event)
}
