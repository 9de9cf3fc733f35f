package discord

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatAck   opcode = 11
)

const (
	// connectTimeout applies to the WebSocket handshake, and again to the Hello frame.
	connectTimeout = 5 * time.Second
	// A heartbeat is sent after each idleCheckInterval without a dispatch, because the regular ones are too infrequent to
	// detect a silent connection within a turn.
	idleCheckInterval   = 2 * time.Second
	heartbeatAckTimeout = 4 * time.Second
	// minHeartbeatInterval and maxHeartbeatBurst allow 105 heartbeats a minute. Discord's limit is 120 frames.
	minHeartbeatInterval = 600 * time.Millisecond
	maxHeartbeatBurst    = 5
)

var errHeartbeatTimeout = errors.New("the gateway did not acknowledge a heartbeat")

type receivedFrame struct {
	Op       opcode         `json:"op"`
	Data     jsontext.Value `json:"d"`
	Sequence int64          `json:"s"`
	Type     string         `json:"t"`
}

// gatewayConn is one WebSocket connection and its heartbeats. One goroutine reads it.
type gatewayConn struct {
	socket *websocket.Conn
	// ctx is done once the connection has ended. Its cause is the first error.
	ctx   context.Context
	abort context.CancelCauseFunc
	// sequence is the number of the session's latest dispatch, or 0.
	sequence         atomic.Int64
	heartbeatLimiter *rate.Limiter
	readBuffer       bytes.Buffer
	writeMu          sync.Mutex

	mu sync.Mutex
	// unacknowledged is in the order of sending. An ack has no ID, so it belongs to the first.
	unacknowledged  []heartbeat
	lastHeartbeatAt time.Time
}

type heartbeat struct {
	sentAt       time.Time
	timeout      *time.Timer
	acknowledged chan struct{}
}

// dialGateway returns a connection that has received Hello and sends heartbeats. It ends with ctx or on abort.
func dialGateway(ctx context.Context, options Options, gatewayURL string, sequence int64) (*gatewayConn, error) {
	target, err := url.Parse(gatewayURL)
	if err != nil {
		return nil, err
	}
	target.RawQuery = "v=10&encoding=json"
	dialer := websocket.Dialer{Proxy: options.Transport.Proxy, NetDialContext: options.Transport.DialContext, HandshakeTimeout: connectTimeout}
	socket, _, err := dialer.DialContext(ctx, target.String(), nil) //nolint:bodyclose // DialContext closes the body.
	if err != nil {
		return nil, err
	}
	c := &gatewayConn{socket: socket, heartbeatLimiter: rate.NewLimiter(rate.Every(minHeartbeatInterval), maxHeartbeatBurst)}
	c.sequence.Store(sequence)
	c.ctx, c.abort = context.WithCancelCause(ctx)
	context.AfterFunc(c.ctx, func() {
		// Close code 1000 ends the session. Without a close frame it can be resumed.
		if ctx.Err() != nil {
			_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(time.Second))
		}
		_ = socket.Close()
	})
	interval, err := c.readHello()
	if err != nil {
		c.abort(err)
		return nil, err
	}
	go c.sendPeriodicHeartbeats(interval)
	return c, nil
}

func (c *gatewayConn) readHello() (heartbeatInterval time.Duration, err error) {
	defer time.AfterFunc(connectTimeout, func() { c.abort(errors.New("the gateway did not send Hello")) }).Stop()
	frame, err := c.readFrame()
	if err != nil {
		return 0, err
	}
	var hello struct {
		IntervalMillis float64 `json:"heartbeat_interval"`
	}
	if frame.Op != opHello || json.Unmarshal(frame.Data, &hello) != nil || hello.IntervalMillis < 1 {
		return 0, fmt.Errorf("the gateway's first frame has opcode %d, expected Hello with a heartbeat_interval", frame.Op)
	}
	return time.Duration(hello.IntervalMillis) * time.Millisecond, nil
}

// readFrame returns the next frame that is not about heartbeats. Because it processes an ack only when it is called, an
// ack proves that the caller has handled every earlier frame.
func (c *gatewayConn) readFrame() (receivedFrame, error) {
	for {
		var frame receivedFrame
		if err := c.decodeMessage(&frame); err != nil {
			c.abort(err)
			return frame, context.Cause(c.ctx)
		}
		switch frame.Op {
		case opHeartbeat:
			c.heartbeatLimiter.Reserve()
			c.sendHeartbeat()
		case opHeartbeatAck:
			c.acknowledgeHeartbeat()
		case opDispatch:
			c.sequence.Store(frame.Sequence)
			return frame, nil
		default:
			return frame, nil
		}
	}
}

func (c *gatewayConn) decodeMessage(frame *receivedFrame) error {
	_, message, err := c.socket.NextReader()
	if err != nil {
		return err
	}
	c.readBuffer.Reset()
	if _, err := c.readBuffer.ReadFrom(message); err != nil {
		return err
	}
	return json.Unmarshal(c.readBuffer.Bytes(), frame, lenientJSONOptions)
}

// sendFrame aborts the connection on an error.
func (c *gatewayConn) sendFrame[Data *int64 | identifyData | resumeData](op opcode, data Data) {
	c.writeMu.Lock()
	defer c.writeMu.Unlock()
	if err := c.socket.WriteJSON(struct {
		Op   opcode `json:"op"`
		Data Data   `json:"d"`
	}{op, data}); err != nil {
		// The reader may yet receive a close code, which is the more specific error.
		time.AfterFunc(time.Second, func() { c.abort(err) })
	}
}

// sendHeartbeat aborts the connection unless acknowledged is closed within heartbeatAckTimeout.
func (c *gatewayConn) sendHeartbeat() (acknowledged <-chan struct{}) {
	h := heartbeat{time.Now(), time.AfterFunc(heartbeatAckTimeout, func() { c.abort(errHeartbeatTimeout) }), make(chan struct{})}
	c.mu.Lock()
	c.unacknowledged, c.lastHeartbeatAt = append(c.unacknowledged, h), h.sentAt
	c.mu.Unlock()
	var sequence *int64
	if latest := c.sequence.Load(); latest > 0 {
		sequence = &latest
	}
	c.sendFrame(opHeartbeat, sequence)
	return h.acknowledged
}

func (c *gatewayConn) acknowledgeHeartbeat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.unacknowledged) > 0 {
		c.unacknowledged[0].timeout.Stop()
		close(c.unacknowledged[0].acknowledged)
		c.unacknowledged = c.unacknowledged[1:]
	}
}

// measureHeartbeatAges returns the ages of the latest heartbeat, and of the oldest unacknowledged one or else 0.
func (c *gatewayConn) measureHeartbeatAges() (latestAge, unacknowledgedAge time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.unacknowledged) > 0 {
		unacknowledgedAge = time.Since(c.unacknowledged[0].sentAt)
	}
	return time.Since(c.lastHeartbeatAt), unacknowledgedAge
}

// sendPeriodicHeartbeats sends a heartbeat at least once per interval, and whenever the connection is idle.
func (c *gatewayConn) sendPeriodicHeartbeats(interval time.Duration) {
	period := min(idleCheckInterval, interval)
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		sequence := c.sequence.Load()
		select {
		case <-c.ctx.Done():
			return
		case <-ticker.C:
		}
		latestAge, _ := c.measureHeartbeatAges()
		isIdle := sequence == c.sequence.Load() && latestAge > period/2
		if (isIdle || latestAge > interval-period) && c.heartbeatLimiter.Wait(c.ctx) == nil {
			c.sendHeartbeat()
		}
	}
}

// probe returns nil once a new heartbeat has been acknowledged.
func (c *gatewayConn) probe(ctx context.Context) error {
	if err := c.heartbeatLimiter.Wait(ctx); err != nil {
		return err
	}
	select {
	case <-c.sendHeartbeat():
		return nil
	case <-c.ctx.Done():
		return context.Cause(c.ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}
