package integration_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/discord/discordtest"
	"noughts/bots/telegram"
	"noughts/bots/telegram/telegramtest"
)

// BenchmarkPress measures one press in a classic game between two users, with SQLite and pictures: from the adapter's
// event until the bodies of the response and of the new board have been read. Moves are random, so the pictures
// vary, and some of them come from caches.
func BenchmarkPress(b *testing.B) {
	for _, platform := range benchmarkPlatforms {
		for _, pressKind := range []string{"proposal", "accept"} {
			b.Run(platform.name+"/"+pressKind, func(b *testing.B) {
				b.ReportAllocs()
				b.StopTimer()
				driver := newPressDriver(b, platform)
				for range b.N {
					proposalData, acceptData := driver.prepareMove()
					if pressKind == "proposal" {
						driver.press(proposalData, b.StartTimer)
						b.StopTimer()
						driver.press(acceptData, nil)
					} else {
						driver.press(proposalData, nil)
						driver.press(acceptData, b.StartTimer)
						b.StopTimer()
					}
				}
			})
		}
	}
}

// TestPressBenchmarkDriverPlaysMoves keeps BenchmarkPress working, since go test does not run benchmarks.
func TestPressBenchmarkDriverPlaysMoves(t *testing.T) {
	for _, platform := range benchmarkPlatforms {
		driver := newPressDriver(t, platform)
		for range movesPerGame + 1 {
			proposalData, acceptData := driver.prepareMove()
			driver.press(proposalData, nil)
			driver.press(acceptData, nil)
		}
	}
}

// movesPerGame is low enough that no game ends.
const movesPerGame = 4

// benchmarkPlatform describes how to send events to one adapter over HTTP.
type benchmarkPlatform struct {
	name       string
	newAdapter func(testing.TB, *http.Transport) platformAdapter
	// newRequest returns /play if data is empty, and otherwise a press on the board.
	newRequest func(eventID, chatID, userID int64, data string, webhookSecret string) *http.Request
}

var benchmarkPlatforms = []benchmarkPlatform{
	{"discord", newBenchmarkDiscordAdapter, newDiscordRequest},
	{"telegram", newBenchmarkTelegramAdapter, newTelegramRequest},
}

// cannedAPIURL is never dialed: cannedTransport handles every request.
const cannedAPIURL = "http://127.0.0.1/api"

var discordSigningKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func newBenchmarkDiscordAdapter(t testing.TB, httpTransport *http.Transport) platformAdapter {
	return discord.New(discord.Options{
		Token: discordtest.Token, APIURL: parseURL(t, cannedAPIURL), PublicKey: discordSigningKey.Public().(ed25519.PublicKey),
		ReplicaState: &bots.ReplicaState{}, Transport: httpTransport, Translations: defaultBotConfig.newTranslations(), Log: slog.New(slog.DiscardHandler),
	})
}

func newBenchmarkTelegramAdapter(t testing.TB, httpTransport *http.Transport) platformAdapter {
	return unlimitedAdapter{telegram.New(telegram.Options{
		Token: telegramtest.Token, APIURL: parseURL(t, cannedAPIURL), WebhookURL: parseURL(t, telegramWebhookURL),
		ReplicaState: &bots.ReplicaState{}, Transport: httpTransport, Translations: defaultBotConfig.newTranslations(), Log: slog.New(slog.DiscardHandler),
	})}
}

// unlimitedAdapter removes the per-chat rate limits, which would otherwise dominate the measurement.
type unlimitedAdapter struct{ platformAdapter }

func (a unlimitedAdapter) Limits() bots.Limits {
	limits := a.platformAdapter.Limits()
	limits.PrivateRateLimit, limits.GroupRateLimit = bots.RateLimit{}, bots.RateLimit{}
	return limits
}

func newDiscordRequest(eventID, chatID, userID int64, data, _ string) *http.Request {
	action := `"type":2,"data":{"type":1,"name":"play"}`
	if data != "" {
		action = fmt.Sprintf(`"type":3,"data":{"component_type":2,"custom_id":%q},"message":{"id":"1"}`, data)
	}
	body := fmt.Sprintf(`{%s,"id":"%d","token":"token%[2]d","application_id":"1","channel_id":"%d","guild_id":"%[3]d","context":0,`+
		`"authorizing_integration_owners":{"0":"%[3]d"},"app_permissions":"274877942784","locale":"en-GB",`+
		`"member":{"user":{"id":"%d","username":"user%[4]d"}}}`, action, eventID, chatID, userID)
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	request := httptest.NewRequestWithContext(context.Background(), http.MethodPost, discord.EndpointPath, strings.NewReader(body))
	request.Header.Set("X-Signature-Timestamp", timestamp)
	request.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(discordSigningKey, []byte(timestamp+body))))
	return request
}

func newTelegramRequest(eventID, chatID, userID int64, data, webhookSecret string) *http.Request {
	sender := fmt.Sprintf(`"from":{"id":%d,"first_name":"User"}`, userID)
	message := fmt.Sprintf(`"message_id":1,"date":%d,"chat":{"id":%d,"type":"supergroup"}`, time.Now().Unix(), -chatID)
	body := fmt.Sprintf(`{"update_id":%d,"message":{%s,%s,"text":"/play","entities":[{"type":"bot_command","length":5}]}}`, eventID, sender, message)
	if data != "" {
		body = fmt.Sprintf(`{"update_id":%d,"callback_query":{"id":"%[1]d",%s,"data":%q,"message":{%s,"photo":[{"file_id":"photo"}]}}}`, eventID, sender, data, message)
	}
	request := httptest.NewRequestWithContext(context.Background(), http.MethodPost, telegram.WebhookPath, strings.NewReader(body))
	request.Header.Set("X-Telegram-Bot-Api-Secret-Token", webhookSecret)
	return request
}

// cannedTransport is an http.RoundTripper that reads each request's body and returns a fixed response.
type cannedTransport struct {
	// calls receives each response to an event, post and edit.
	calls chan apiCall
	// keepsBodies is false during presses, so that reading a body allocates nothing.
	keepsBodies   atomic.Bool
	webhookSecret atomic.Value
}

type apiCall struct {
	isResponse, hasPicture bool
	body                   []byte
}

var (
	// cannedResponses is indexed by the last element of the URL's path.
	cannedResponses = map[string]string{
		"@me":                 `{"id":"1"}`,
		"commands":            `[]`,
		"callback":            `{"resource":{"message":{"id":"1"}}}`,
		"getMe":               `{"ok":true,"result":{"id":1,"username":"NoughtsBot"}}`,
		"getWebhookInfo":      `{"ok":true,"result":{"url":"` + telegramWebhookURL + `"}}`,
		"sendMessage":         `{"ok":true,"result":{"message_id":1}}`,
		"editMessageMedia":    `{"ok":true,"result":{"message_id":1,"photo":[{"file_id":"photo"}]}}`,
		"answerCallbackQuery": `{"ok":true,"result":true}`,
	}
	webhookSecretPattern = regexp.MustCompile(`\b[0-9a-f]{64}\b`)
	joinDataPattern      = regexp.MustCompile(`join\.(\w+)`)
)

func (c *cannedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	var body bytes.Buffer
	destination := io.Discard
	if c.keepsBodies.Load() {
		destination = &body
	}
	if request.Body != nil {
		defer request.Body.Close()
		if _, err := io.Copy(destination, request.Body); err != nil {
			return nil, err
		}
	}
	method := path.Base(request.URL.Path)
	if method == "sendMessage" && request.Header.Get("Content-Type") == "application/json" {
		// This is the test for ephemeral messages, which posts nothing.
		body := `{"ok":false,"description":"Bad Request: object expected as EphemeralMessageParameters"}`
		return &http.Response{StatusCode: http.StatusBadRequest, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
	switch method {
	case "setWebhook":
		c.webhookSecret.Store(string(webhookSecretPattern.Find(body.Bytes())))
	case "callback":
		c.calls <- apiCall{isResponse: true, hasPicture: strings.HasPrefix(request.Header.Get("Content-Type"), "multipart/"), body: body.Bytes()}
	case "sendMessage", "editMessageMedia", "answerCallbackQuery":
		c.calls <- apiCall{isResponse: method != "editMessageMedia", hasPicture: method == "editMessageMedia", body: body.Bytes()}
	}
	response := cmp.Or(cannedResponses[method], `{"ok":true,"result":true}`)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(response))}, nil
}

// pressDriver plays games against a bot whose adapter calls a cannedTransport.
type pressDriver struct {
	t            testing.TB
	platform     benchmarkPlatform
	apiTransport *cannedTransport
	routes       *http.ServeMux
	rng          *rand.Rand
	callTimer    *time.Timer
	// onEvent, if set, runs when the adapter has decoded an event.
	onEvent     func()
	lastEventID int64

	// The current game has its own chat and users. turn is the turn that prepareMove returned last.
	chatID         int64
	encodedMatchID string
	cells          []int
	turn           int
}

func newPressDriver(t testing.TB, platform benchmarkPlatform) *pressDriver {
	d := &pressDriver{
		t: t, platform: platform, apiTransport: &cannedTransport{calls: make(chan apiCall, 16)}, routes: http.NewServeMux(),
		rng: rand.New(rand.NewPCG(1, 1)), callTimer: time.NewTimer(0), turn: movesPerGame,
	}
	d.apiTransport.keepsBodies.Store(true)
	// The adapters take only an *http.Transport. This one cannot dial, and delegates requests to d.apiTransport.
	httpTransport := bottest.NewTransport(&bottest.MemoryNetwork{})
	httpTransport.RegisterProtocol("http", d.apiTransport)
	adapter, db, config := platform.newAdapter(t, httpTransport), openStore(t, newMigratedDatabase(t)), defaultBotConfig
	// Abandoned games must cause no ticks during the measurement.
	config.turnTimeout = 24 * time.Hour
	bot := config.startBot(t, 0, db, &bots.ReplicaState{}, []bots.Platform{adapter}, slog.New(slog.DiscardHandler))
	adapter.Mount(d.routes)
	runResult := make(chan error)
	go func() {
		runResult <- adapter.Run(t.Context(), func(event bots.Event) <-chan struct{} {
			if d.onEvent != nil {
				d.onEvent()
			}
			return bot.handleEvent(event)
		})
	}()
	t.Cleanup(func() {
		require.ErrorIs(t, <-runResult, context.Canceled)
		bot.close(context.Background())
		require.NoError(t, db.Close())
	})
	require.Eventually(t, func() bool {
		return !adapter.FindConnection("").ConnectedSince().IsZero() && (platform.name != "telegram" || d.apiTransport.webhookSecret.Load() != nil)
	}, 30*time.Second, time.Millisecond)
	return d
}

// prepareMove returns the button data of the next move. It starts a new game if the current one has movesPerGame moves.
func (d *pressDriver) prepareMove() (proposalData, acceptData string) {
	if d.turn++; d.turn >= movesPerGame {
		d.chatID, d.cells, d.turn = d.chatID+1, d.rng.Perm(9), 0
		d.apiTransport.keepsBodies.Store(true)
		d.sendEvent(0, "")
		call := d.waitForCall()
		for !call.isResponse {
			call = d.waitForCall()
		}
		submatches := joinDataPattern.FindSubmatch(call.body)
		require.NotNil(d.t, submatches, "the response to /play has no Join button")
		d.apiTransport.keepsBodies.Store(false)
		d.encodedMatchID = string(submatches[1])
		d.sendEvent(1, "join."+d.encodedMatchID)
		d.waitForBoard()
	}
	return fmt.Sprintf("cell.%s.%d.%d", d.encodedMatchID, d.turn, d.cells[d.turn]), fmt.Sprintf("accept.%s.%d", d.encodedMatchID, d.turn)
}

// press sends data as the player whose turn it is, and returns when the new board has been sent.
func (d *pressDriver) press(data string, onEvent func()) {
	d.onEvent = onEvent
	d.sendEvent(d.turn%2, data)
	d.waitForBoard()
	d.onEvent = nil
}

func (d *pressDriver) sendEvent(seatIndex int, data string) {
	// Let the bot record the previous delivery, as it has by the time a user presses again. If it still had not, it
	// would redraw once more, so extra calls are discarded.
	time.Sleep(time.Millisecond)
	for len(d.apiTransport.calls) > 0 {
		<-d.apiTransport.calls
	}
	d.lastEventID++
	webhookSecret, _ := d.apiTransport.webhookSecret.Load().(string)
	d.routes.ServeHTTP(httptest.NewRecorder(), d.platform.newRequest(d.lastEventID, d.chatID, 100+2*d.chatID+int64(seatIndex), data, webhookSecret))
}

// waitForBoard waits for the response and for the picture, which are one call on Discord and two on Telegram.
func (d *pressDriver) waitForBoard() {
	for hasResponse, hasPicture := false, false; !hasResponse || !hasPicture; {
		call := d.waitForCall()
		hasResponse, hasPicture = hasResponse || call.isResponse, hasPicture || call.hasPicture
	}
}

func (d *pressDriver) waitForCall() (call apiCall) {
	d.callTimer.Reset(30 * time.Second)
	select {
	case call = <-d.apiTransport.calls:
	case <-d.callTimer.C:
		d.t.Fatalf("timed out waiting for an API call after event %d", d.lastEventID)
	}
	return call
}
