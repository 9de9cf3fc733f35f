package main

import (
	"crypto/tls"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
	"noughts/cmd/noughts/noughtstest"
)

type tlsNetwork struct {
	bottest.Loopback
	config *tls.Config
}

func (n tlsNetwork) Listen() (net.Listener, error) {
	listener, err := n.Loopback.Listen()
	return tls.NewListener(listener, n.config), err
}

func TestGatewayReconnectsOverTLS(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux does SSL_CERT_FILE name the roots")
	}
	t.Parallel()
	issuer, rootCertPath := httptest.NewTLSServer(nil), filepath.Join(t.TempDir(), "roots.pem")
	issuer.Close()
	require.NoError(t, os.WriteFile(rootCertPath, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}), 0o600))
	platform := startFakePlatformOn(t, tlsNetwork{config: issuer.TLS}, noughtstest.StartFakeDiscord, nil)
	server := platform.Platform.(*discordtest.Server)
	bot := startBot(t, t.TempDir(), platform.Environment.With(environment{
		"SSL_CERT_FILE": rootCertPath, "NOUGHTS_DISCORD_API_URL": strings.Replace(server.APIURL, "http:", "https:", 1),
	}))
	m := startGameAndPropose(t, platform)
	require.Eventually(t, func() bool { return server.HeartbeatCount() > 1 }, waitTimeout, 50*time.Millisecond)

	server.InvalidateSessionsUntilRestored()()
	require.Eventually(t, func() bool { return len(bot.FindLinesContaining("msg=connected")) == 2 }, waitTimeout, 50*time.Millisecond)
	pressButton(t, platform, m, "Accept")
	identifyCount, resumeCount := server.HandshakeCounts()
	assert.Equal(t, [3]int{2, 0, 0}, [3]int{identifyCount, resumeCount, platform.Transcript().RateLimitedCount()})
}
