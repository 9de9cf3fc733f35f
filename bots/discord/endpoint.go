package discord

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
	"noughts/bots/adapter"
)

// EndpointPath is the path to which Discord posts interactions.
const EndpointPath = "/discord/interactions"

// maxSignatureAge, by Discord's clock, prevents replay of a recorded request.
const maxSignatureAge = time.Minute

// endpoint receives interactions over HTTP. It implements bots.Connection.
type endpoint struct {
	bots.ConnectionState
	bot    *Bot
	gate   bots.EventGate
	prober *urlProber
	// application is nil until Discord's API has responded.
	application atomic.Pointer[application]
	// signedRequestCount counts the requests from Discord.
	signedRequestCount atomic.Int64

	// mu guards the remaining fields.
	mu    sync.Mutex
	route routeState
	// isFailureLogged is true from a logged failure until the next success.
	isFailureLogged bool
}

func newEndpoint(b *Bot) *endpoint { return &endpoint{bot: b, prober: newURLProber(b.options)} }

// Mount registers EndpointPath on mux if Options.PublicKey is set.
func (b *Bot) Mount(mux *http.ServeMux) {
	if b.endpoint != nil {
		mux.HandleFunc("POST "+EndpointPath, b.endpoint.serveInteraction)
	}
}

func (e *endpoint) run(ctx context.Context, handle bots.Handler) error {
	defer e.MarkDisconnected()
	defer e.gate.Open(handle)()
	var monitor sync.WaitGroup
	defer monitor.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	e.bot.options.Log.Info("receiving interactions over HTTP", "path", EndpointPath)
	// The bot cannot respond to a press until Discord's API is reachable.
	if err := e.bot.registerCommandsWithRetry(ctx, func(app application) {
		if e.application.Swap(&app) == nil {
			e.MarkConnected()
			monitor.Go(func() { e.monitorURL(ctx) })
		}
	}); err != nil {
		return err
	}
	<-ctx.Done()
	return ctx.Err()
}

// selectProbeStatus returns status 503 only if an interaction would get it too. A balancer may retry that status on
// another replica, which would hide one that accepts presses and cannot save them.
func (e *endpoint) selectProbeStatus() int {
	switch {
	case e.gate.CheckConnected() != nil:
		return http.StatusServiceUnavailable
	case e.bot.options.ReplicaState.IsStoreDown():
		return http.StatusConflict
	}
	return http.StatusOK
}

// serveInteraction handles EndpointPath. Responses use the callback route, which accepts uploads and reports errors.
func (e *endpoint) serveInteraction(w http.ResponseWriter, r *http.Request) {
	b := e.bot
	if e.prober.serveProbe(w, r, e.selectProbeStatus()) {
		return
	}
	timestamp := r.Header.Get("X-Signature-Timestamp")
	signature, signatureErr := hex.DecodeString(r.Header.Get("X-Signature-Ed25519"))
	signedAt, timeErr := strconv.ParseInt(timestamp, 10, 64)
	if signatureErr != nil || timeErr != nil || b.rest.clock.estimateTime().Sub(time.Unix(signedAt, 0)).Abs() > maxSignatureAge {
		http.Error(w, "the signature is missing or too old", http.StatusUnauthorized)
		return
	}
	body, ok := adapter.ReadBody(w, r)
	if !ok {
		return
	}
	if !ed25519.Verify(b.options.PublicKey, append([]byte(timestamp), body...), signature) {
		http.Error(w, "invalid signature", http.StatusUnauthorized)
		return
	}
	e.signedRequestCount.Add(1)

	var i interaction
	err := i.decode(body)
	if err == nil && i.Type == discordgo.InteractionPing {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(discordgo.InteractionResponse{Type: discordgo.InteractionResponsePong})
		return
	}
	event, acknowledged := b.toEvent(r.Context(), &i)
	if err != nil || acknowledged == nil {
		http.Error(w, "malformed or unsupported interaction", http.StatusBadRequest)
		return
	}
	timeout := time.After(responseTimeout)
	if !e.gate.Dispatch(event) {
		http.Error(w, "not running", http.StatusServiceUnavailable)
		return
	}
	// Status 202 tells Discord that the response was sent through the callback route.
	select {
	case <-acknowledged:
	case <-timeout:
	}
	w.WriteHeader(http.StatusAccepted)
}
