package discordtest

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"noughts/bots/bottest"
)

const endpointPath = "/discord/interactions"

// EndpointFault is a failure of the bot's public URL.
type EndpointFault uint8

// The endpoint faults.
const (
	EndpointWorks EndpointFault = iota
	// EndpointUnreachable loses every interaction, and returns status 502 to the bot's own requests.
	EndpointUnreachable
	// EndpointServesOtherSite loses every interaction, and returns status 200 to the bot's own requests.
	EndpointServesOtherSite
	// EndpointHasNoHairpinRoute delivers interactions, and never responds to the bot's own requests.
	EndpointHasNoHairpinRoute
	// EndpointURLCleared loses every interaction, and removes the URL from the application. The URL still responds.
	EndpointURLCleared
)

// SetEndpointFault applies fault until the next call. It has no effect on the gateway.
func (s *Server) SetEndpointFault(fault EndpointFault) { s.endpointFault.Store(uint32(fault)) }

func (s *Server) getEndpointFault() EndpointFault { return EndpointFault(s.endpointFault.Load()) }

// SetClockOffset sets how far Discord's clock is ahead of the bot's, in Date headers and signatures.
func (s *Server) SetClockOffset(offset time.Duration) { s.clockOffset.Store(int64(offset)) }

func (s *Server) readClock() time.Time { return time.Now().Add(time.Duration(s.clockOffset.Load())) }

// SignRequest returns the signature headers that Discord would send with body at signedAt.
func (s *Server) SignRequest(body []byte, signedAt time.Time) http.Header {
	timestamp := strconv.FormatInt(signedAt.Unix(), 10)
	return http.Header{
		"X-Signature-Timestamp": {timestamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(s.privateKey, append([]byte(timestamp), body...)))},
	}
}

func (s *Server) postToEndpoint(eventJSON []byte) {
	header := s.SignRequest(eventJSON, s.readClock())
	s.waitForDelayEnd(s.Context)
	if fault := s.getEndpointFault(); fault != EndpointWorks && fault != EndpointHasNoHairpinRoute {
		return
	}
	if status, err := s.options.Endpoint.Post(s.Context, endpointPath, header, eventJSON); err == nil && status != http.StatusAccepted {
		s.Transcript().RecordViolation(fmt.Errorf("the interactions endpoint returned status %d, expected 202", status))
	}
}

// servePublicURL is the reverse proxy at the application's interactions_endpoint_url, as the bot itself reaches it.
func (s *Server) servePublicURL(w http.ResponseWriter, r *http.Request) {
	s.waitForDelayEnd(r.Context())
	switch s.getEndpointFault() {
	case EndpointUnreachable:
		w.WriteHeader(http.StatusBadGateway)
	case EndpointServesOtherSite:
		_, _ = w.Write([]byte("<h1>Welcome</h1>"))
	case EndpointHasNoHairpinRoute:
		_, _ = bottest.ReadForm(r) // The server detects a disconnect only after the body has been read.
		<-r.Context().Done()
	default:
		s.options.Endpoint.ServeHTTP(w, r)
	}
}
