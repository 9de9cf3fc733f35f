package latency

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/store"
)

const (
	// To stay within a chat's rate limit, a Telegram client waits telegramRequestInterval before each
	// request after its first telegramBurstSize.
	telegramBurstSize       = 2
	telegramRequestInterval = 1100 * time.Millisecond
	// cpuSampleDelay delays reading the CPU time, to include the bot's work just after it shows the result.
	cpuSampleDelay = 3 * time.Millisecond
)

// serializedBot is a bot that receives one request at a time, so that its CPU time can be attributed to that request.
type serializedBot struct {
	env       *harness.Environment
	transport harness.Transport
	db        *store.Store
	report    *latencyReport
	requestMu sync.Mutex
}

// requestSequence sends a few requests as one user. It reports a failure in the client's err field.
type requestSequence func(*timingClient)

// timingClient times the requests of one user. After err is set, its methods send no more requests.
type timingClient struct {
	*serializedBot
	ctx          context.Context
	chat         bottest.Chat
	user         bottest.User
	room         bottest.Room
	requestCount int
	timeout      time.Duration
	// inputLabel describes the data that the requests operate on.
	inputLabel string
	// lastMessage is the result of the latest request.
	lastMessage bottest.Message
	err         error
}

func (b *serializedBot) runSequence(ctx context.Context, userIndex int64, sequence requestSequence) error {
	user := harness.NewUserPair(userIndex)[0]
	client := &timingClient{serializedBot: b, ctx: ctx, chat: b.env.Chats[0], user: user, room: user.DM(), timeout: harness.ResponseTimeout}
	sequence(client)
	return client.err
}

// groupRoom returns a group chat, which on the web page is the lobby.
func (b *serializedBot) groupRoom() bottest.Room {
	if b.transport == harness.WebPage {
		return bottest.Room{}
	}
	return bottest.Room{ID: 1}
}

var errResultTimeout = errors.New("timed out waiting for the result")

var inProgressPattern = regexp.MustCompile(`is thinking|is moving|Weighing|Analysing|Going through`)

// isComplete reports whether m shows a result instead of a progress indicator.
func isComplete(m bottest.Message) bool { return !inProgressPattern.MatchString(m.Text) }

func (c *timingClient) sendCommand(operation string, command bottest.Command) {
	c.measureUntilMessage(operation, func() *bottest.Exchange { return c.chat.SendCommand(c.user, c.room, command) }, isComplete)
}

func (c *timingClient) pressButton(operation, buttonData string, predicate func(bottest.Message) bool) {
	c.measureUntilMessage(operation, func() *bottest.Exchange { return c.chat.Press(c.user, c.lastMessage, buttonData) }, predicate)
}

func (c *timingClient) measureUntilResponse(operation string, send func() *bottest.Exchange) (response bottest.Response) {
	c.measureRequest(operation, func() error {
		var hasResponse bool
		if response, hasResponse = send().WaitForResponse(c.timeout); !hasResponse {
			return fmt.Errorf("no response in %s", c.timeout)
		}
		return nil
	})
	return response
}

// measureUntilMessage times a request until a changed message satisfies predicate and its picture is fetched.
func (c *timingClient) measureUntilMessage(operation string, send func() *bottest.Exchange, predicate func(bottest.Message) bool) {
	c.measureRequest(operation, func() error {
		exchange, timeout := send(), time.After(c.timeout)
		for {
			messages, changed := c.chat.Transcript().ListMessages(c.room)
			if i := slices.IndexFunc(messages, func(m bottest.Message) bool { return m.ChangedAt.After(exchange.SentAt) && predicate(m) }); i >= 0 {
				c.lastMessage = messages[i]
				return c.env.FetchPicture(c.ctx, c.lastMessage)
			}
			select {
			case <-changed:
			case <-c.ctx.Done():
				return c.ctx.Err()
			case <-timeout:
				response, _ := exchange.WaitForResponse(0)
				return fmt.Errorf("%w; the response was %q", errResultTimeout, response.Note)
			}
		}
	})
}

// measureRequest calls request while no other request is in flight, and adds a sample unless operation is empty.
func (c *timingClient) measureRequest(operation string, request func() error) {
	if c.requestCount++; c.err == nil && c.requestCount > telegramBurstSize && c.transport.IsTelegram() {
		c.err = harness.Sleep(c.ctx, telegramRequestInterval)
	}
	c.requestMu.Lock()
	defer c.requestMu.Unlock()
	if c.err = cmp.Or(c.err, c.ctx.Err()); c.err != nil {
		return
	}
	pid := c.env.Replicas[0].PID()
	cpuTimeBefore := harness.ReadPreciseCPUTime(pid)
	latency := harness.MeasureDuration(func() { c.err = request() })
	time.Sleep(cpuSampleDelay)
	if c.err != nil {
		c.err = fmt.Errorf("%s, %s: %w", operation, c.inputLabel, c.err)
	} else if operation != "" {
		c.report.addSample(sample{c.newSampleLabels(operation), latency, harness.ReadPreciseCPUTime(pid) - cpuTimeBefore})
	}
}

func (c *timingClient) newSampleLabels(operation string) sampleLabels {
	return sampleLabels{operation, c.inputLabel, string(c.transport), harness.ParseScheme(c.env.DatabaseURL)}
}
