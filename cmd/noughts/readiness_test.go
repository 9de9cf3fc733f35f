package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
)

type fakePlatform struct {
	bots.Platform
	bots.ConnectionState
}

func (*fakePlatform) Name() bots.PlatformName          { return "discord" }
func (p *fakePlatform) Connections() []bots.Connection { return []bots.Connection{p} }
func (p *fakePlatform) Probe(context.Context) error    { return p.CheckConnected() }

func TestUnreachableURLFailsReadinessWithoutBlockingRecovery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		platform := &fakePlatform{}
		handler := &readinessHandler{pingDatabase: func(context.Context) error { return nil }, platforms: []bots.Platform{platform}}
		requestReport := func(target string) string {
			response := httptest.NewRecorder()
			handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil))
			return fmt.Sprint(response.Code, " ", response.Body)
		}
		assert.Equal(t, "503 database ok\ndiscord down\n", requestReport("/readyz?any"))
		platform.MarkUnreachable()
		assert.Equal(t, "200 database ok\ndiscord unreachable\n", requestReport("/readyz?any"))
		for _, expectedStatus := range []string{"503", "200", "503"} {
			assert.Equal(t, expectedStatus+" database ok\ndiscord unreachable\n", requestReport("/readyz"))
			time.Sleep(readinessRetryPeriod)
		}
		platform.MarkConnected()
		assert.Equal(t, "200 database ok\ndiscord ok\n", requestReport("/readyz"))
	})
}
