package discordtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"noughts/bots/bottest"
)

const (
	dailyIdentifyLimit      = 1000
	heartbeatIntervalMillis = 41250
	heartbeatTimeout        = heartbeatIntervalMillis * time.Millisecond * 3 / 2
	resumePath              = "/gateway/resume"
	replayBufferSize        = 500
	privilegedIntents       = 1<<1 | 1<<8 | 1<<15

	opDispatch, opHeartbeat, opIdentify, opResume, opReconnect, opInvalidSession, opHello, opHeartbeatAck = 0, 1, 2, 6, 7, 9, 10, 11
)

// gatewayState is guarded by Server.mu.
type gatewayState struct {
	sessions            map[string]*session
	remainingIdentifies int
	lastIdentifyAt      time.Time
	resumeCount         int
	heartbeatCount      atomic.Int64
	isResumeURLDown     atomic.Bool
	// rejectCloseCode, if not 0, is the close code sent in reply to every identify and resume.
	rejectCloseCode       int
	invalidatesIdentifies bool
}

// session outlives its connection, and buffers dispatched events for a resume.
type session struct {
	shardID      int
	sequence     int
	replayBuffer []frame
	conn         *gatewayConn
}

type gatewayConn struct {
	frames     chan frame
	disconnect context.CancelFunc
	isStalled  bool
	// isResumeURL is true if the connection was opened at a session's resume_gateway_url.
	isResumeURL  bool
	resumeURL    string
	hasHandshake bool
	// heartbeatTimeout closes a connection that sends no heartbeat for one and a half intervals.
	heartbeatTimeout *time.Timer
	sendLimiter      bottest.SlidingWindowLimiter
}

type frame struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence int             `json:"s,omitempty"`
	Type     string          `json:"t,omitempty"`
	// closeCode, if not 0, closes the connection instead of sending the frame.
	closeCode int
}

var invalidSessionFrame = frame{Op: opInvalidSession, Data: []byte("false")}

func (conn *gatewayConn) send(f frame) {
	if conn == nil || conn.isStalled {
		return
	}
	select {
	case conn.frames <- f:
	default:
		conn.disconnect()
	}
}

func (s *session) dispatch(event string, data []byte) {
	s.sequence++
	f := frame{Op: opDispatch, Data: data, Sequence: s.sequence, Type: event}
	s.replayBuffer = append(s.replayBuffer[max(0, len(s.replayBuffer)+1-replayBufferSize):], f)
	s.conn.send(f)
}

func (g *gatewayState) dispatch(shardID int, event string, data []byte) {
	for _, s := range g.sessions {
		if s.shardID == shardID {
			s.dispatch(event, data)
		}
	}
}

func (g *gatewayState) countConnectedShards() int {
	shards := map[int]bool{}
	for _, s := range g.sessions {
		if s.conn != nil {
			shards[s.shardID] = true
		}
	}
	return len(shards)
}

func (s *Server) getGateway(r *request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return jsonObject{
		"url": r.formatOwnURL("ws", "/gateway/"), "shards": s.options.ShardCount,
		"session_start_limit": jsonObject{"total": dailyIdentifyLimit, "remaining": s.remainingIdentifies, "reset_after": (24 * time.Hour).Milliseconds(), "max_concurrency": 1},
	}, nil
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == resumePath && s.isResumeURLDown.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.Context)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	conn := &gatewayConn{frames: make(chan frame, 4096), disconnect: cancel, isResumeURL: r.URL.Path == resumePath}
	conn.resumeURL = (&request{Request: r}).formatOwnURL("ws", resumePath)
	conn.heartbeatTimeout = time.AfterFunc(heartbeatTimeout, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.closeWithViolation(conn, 4009, errors.New("no heartbeat was sent within heartbeat_interval"))
	})
	defer conn.heartbeatTimeout.Stop()
	go s.writeFrames(ctx, conn, socket)

	if r.URL.Query().Get("v") != "10" || r.URL.Query().Get("encoding") != "json" {
		s.Transcript().RecordViolation(fmt.Errorf("gateway query is %q, expected v=10 and encoding=json", r.URL.RawQuery))
	}
	conn.send(frame{Op: opHello, Data: fmt.Appendf(nil, `{"heartbeat_interval":%d}`, heartbeatIntervalMillis)})
	for err == nil {
		var f frame
		if err = socket.ReadJSON(&f); err == nil {
			s.handleFrame(conn, f)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, session := range s.sessions {
		if session.conn != conn {
			continue
		}
		if session.conn = nil; websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			delete(s.sessions, id)
		}
	}
}

func (s *Server) writeFrames(ctx context.Context, conn *gatewayConn, socket *websocket.Conn) {
	defer conn.disconnect()
	for {
		select {
		case <-ctx.Done():
			return
		case f := <-conn.frames:
			if s.waitForDelayEnd(ctx); f.closeCode != 0 {
				_ = socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.closeCode, ""))
				return
			}
			if socket.WriteJSON(f) != nil {
				return
			}
		}
	}
}

type handshakePayload struct {
	Token     string `json:"token"`
	Intents   int    `json:"intents"`
	Shard     [2]int `json:"shard"`
	SessionID string `json:"session_id"`
	Sequence  int    `json:"seq"`
}

func (s *Server) handleFrame(conn *gatewayConn, f frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	handshake := handshakePayload{Shard: [2]int{0, 1}}
	_, retryAfter := conn.sendLimiter.TryAcquire(120, time.Minute)
	switch {
	case retryAfter > 0:
		s.closeWithViolation(conn, 4008, errors.New("more than 120 frames were sent in a minute"))
	case f.Op == opHeartbeat:
		s.heartbeatCount.Add(1)
		conn.heartbeatTimeout.Reset(heartbeatTimeout)
		conn.send(frame{Op: opHeartbeatAck})
	case f.Op != opIdentify && f.Op != opResume, json.Unmarshal(f.Data, &handshake) != nil:
		s.closeWithViolation(conn, 4001, fmt.Errorf("unexpected or malformed frame with opcode %d", f.Op))
	case conn.hasHandshake:
		s.closeWithViolation(conn, 4005, errors.New("a second identify or resume was sent on one connection"))
	case conn.isResumeURL != (f.Op == opResume) && !s.options.ThirdPartyBot:
		s.closeWithViolation(conn, 4000, errors.New("a resume must use resume_gateway_url, and an identify must not"))
	case strings.TrimPrefix(handshake.Token, "Bot ") != Token:
		conn.send(frame{closeCode: 4004})
	case s.rejectCloseCode != 0:
		conn.send(frame{closeCode: s.rejectCloseCode})
	case f.Op == opIdentify:
		s.handleIdentify(conn, handshake)
	case s.sessions[handshake.SessionID] == nil:
		conn.send(invalidSessionFrame)
	default:
		session := s.sessions[handshake.SessionID]
		session.conn, conn.hasHandshake = conn, true
		s.resumeCount++
		for _, buffered := range session.replayBuffer {
			if buffered.Sequence > handshake.Sequence {
				conn.send(buffered)
			}
		}
		session.dispatch("RESUMED", []byte("{}"))
	}
}

func (s *Server) closeWithViolation(conn *gatewayConn, code int, err error) {
	s.Transcript().RecordViolation(err)
	conn.send(frame{closeCode: code})
}

func (s *Server) handleIdentify(conn *gatewayConn, handshake handshakePayload) {
	isRateLimited := time.Since(s.lastIdentifyAt) < 5*time.Second
	s.remainingIdentifies, s.lastIdentifyAt = s.remainingIdentifies-1, time.Now()
	switch {
	case s.remainingIdentifies <= 0:
		s.closeWithViolation(conn, 4004, errors.New("daily identify limit exhausted, which resets the token"))
	case handshake.Intents&privilegedIntents != 0:
		s.closeWithViolation(conn, 4014, errors.New("identify requested a privileged intent"))
	case handshake.Shard[1] != s.options.ShardCount:
		conn.send(frame{closeCode: 4011})
	case isRateLimited:
		conn.send(invalidSessionFrame)
		s.Transcript().RecordRateLimited()
	case s.invalidatesIdentifies:
		conn.send(invalidSessionFrame)
	default:
		for id, previous := range s.sessions {
			if previous.shardID == handshake.Shard[0] && previous.conn == nil {
				delete(s.sessions, id)
			}
		}
		id := s.allocateSnowflake()
		conn.hasHandshake = true
		s.sessions[id] = &session{shardID: handshake.Shard[0], conn: conn}
		ready, _ := json.Marshal(jsonObject{"v": 10, "session_id": id, "resume_gateway_url": conn.resumeURL, "user": encodeUser(bottest.BotUser), "application": jsonObject{"id": s.applicationID()}, "guilds": []jsonObject{}})
		s.sessions[id].dispatch("READY", ready)
		s.markReadyIfConnected()
	}
}
