package discord

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// probeHeader holds "nonce.MAC" in a probe, and a MAC of the nonce and the status in its response.
const probeHeader = "X-Noughts-Probe"

var errReplicaUnavailable = errors.New("a replica behind the public URL is stopping or cannot use the database")

// urlProber sends requests to the public URL and answers them. Both directions are authenticated with the bot token,
// so only a replica of this application can produce evidence, and anyone else's request is treated as unsigned.
type urlProber struct {
	key    []byte
	client *http.Client
}

func newURLProber(options Options) *urlProber {
	// A balancer may pin a connection to one replica.
	transport := options.Transport.Clone()
	transport.DisableKeepAlives = true
	return &urlProber{[]byte(options.Token), &http.Client{
		Transport: transport, Timeout: responseTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// probeRequestStatus is the status in the MAC of a request.
const probeRequestStatus = 0

func (p *urlProber) computeMAC(nonce string, status int) string {
	mac := hmac.New(sha256.New, p.key)
	_, _ = fmt.Fprintf(mac, "endpoint probe %d %s", status, nonce)
	return hex.EncodeToString(mac.Sum(nil))
}

func (p *urlProber) verifyMAC(mac, nonce string, status int) bool {
	return hmac.Equal([]byte(mac), []byte(p.computeMAC(nonce, status)))
}

// serveProbe responds to r with status and returns true if r is an authentic probe.
func (p *urlProber) serveProbe(w http.ResponseWriter, r *http.Request, status int) bool {
	nonce, mac, isProbe := strings.Cut(r.Header.Get(probeHeader), ".")
	if !isProbe || !p.verifyMAC(mac, nonce, probeRequestStatus) {
		return false
	}
	w.Header().Set(probeHeader, p.computeMAC(nonce, status))
	w.WriteHeader(status)
	return true
}

// sendProbe returns nil if a replica at publicURL can handle events. Errors omit publicURL, which may contain a secret.
func (p *urlProber) sendProbe(ctx context.Context, publicURL string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, publicURL, nil)
	if err != nil {
		return errors.New("the Interactions Endpoint URL is malformed")
	}
	nonce := rand.Text()
	request.Header.Set(probeHeader, nonce+"."+p.computeMAC(nonce, probeRequestStatus))
	response, err := p.client.Do(request)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return urlErr.Err
	}
	defer response.Body.Close()
	switch {
	case !p.verifyMAC(response.Header.Get(probeHeader), nonce, response.StatusCode):
		return fmt.Errorf("the response, with HTTP status %d, is not from this bot", response.StatusCode)
	case response.StatusCode != http.StatusOK:
		return errReplicaUnavailable
	default:
		return nil
	}
}

// sendProbes sends count probes at once. Among their errors it prefers errReplicaUnavailable.
func (p *urlProber) sendProbes(ctx context.Context, publicURL string, count int) (err error) {
	results := make(chan error, count)
	for range count {
		go func() { results <- p.sendProbe(ctx, publicURL) }()
	}
	for range count {
		if result := <-results; err == nil || errors.Is(result, errReplicaUnavailable) {
			err = result
		}
	}
	return err
}
