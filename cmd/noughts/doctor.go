package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/llm"
	"noughts/cmd/noughts/config"
	"noughts/engine/match"
	"noughts/store"
)

const checkTimeout = 10 * time.Second

type doctorCommand struct{}

// Run runs every check, even after one fails.
func (doctorCommand) Run(ctx context.Context, p process) error {
	c, log, err := p.loadConfig()
	if err != nil {
		return err
	}
	p.printLine("ok   configuration")
	failureCount := 0
	runCheck := func(check func(context.Context) (string, error)) {
		ctx, cancel := context.WithTimeout(ctx, checkTimeout)
		defer cancel()
		if summary, err := check(ctx); err != nil {
			failureCount++
			p.printLine("FIX  %v", err)
		} else {
			p.printLine("ok   %s", summary)
		}
	}
	// Reading a large database can take longer than checkTimeout.
	runCheck(func(context.Context) (string, error) { return checkDatabase(ctx, c.Database) })
	runCheck(func(ctx context.Context) (string, error) { return checkAddress(ctx, c.ListenAddress) })
	platforms := newRemoteAdapters(c, app.New(app.Options{}).Translations(), &bots.ReplicaState{}, log)
	for _, platform := range platforms {
		runCheck(func(ctx context.Context) (string, error) { return checkPlatform(ctx, platform) })
	}
	if len(platforms) == 0 {
		p.printLine("ok   no token, so only the chat page is served; add one with %s or %s", config.KeyDiscordToken.VariableName(), config.KeyTelegramToken.VariableName())
	}
	if c.HasLLM() {
		// The LLM client applies its own timeout instead of checkTimeout.
		runCheck(func(context.Context) (string, error) { return checkLLM(ctx, c) })
	}
	if failureCount > 0 {
		return fmt.Errorf("%d of the checks failed", failureCount)
	}
	return nil
}

func checkDatabase(ctx context.Context, backend store.Backend) (string, error) {
	note, err := store.Check(ctx, backend)
	if err != nil {
		return "", fmt.Errorf("%w; check %s", err, config.KeyDatabaseURL)
	} else if note != "" {
		note = "; " + note
	}
	return "database " + backend.String() + note, nil
}

// checkAddress succeeds if address is free or in use by a running bot.
func checkAddress(ctx context.Context, address string) (string, error) {
	listener, listenErr := listenTCP(ctx, config.KeyHTTPListen, address)
	if listenErr == nil {
		return "address " + address + " is free", listener.Close()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
	if err != nil {
		return "", listenErr
	}
	response, err := (&http.Client{Transport: &http.Transport{}, Timeout: time.Second}).Do(request)
	if err != nil {
		return "", listenErr
	}
	defer response.Body.Close()
	if response.Header.Get("Server") != serverName {
		return "", listenErr
	}
	return "address " + address + " is held by a running noughts", nil
}

func checkPlatform(ctx context.Context, platform remoteAdapter) (string, error) {
	tokenCheck, err := platform.CheckToken(ctx)
	if err == nil && tokenCheck.Problem != "" {
		err = errors.New(tokenCheck.Problem)
	} else if err != nil && !errors.Is(err, bots.ErrInvalidToken) {
		err = fmt.Errorf("%w; check the network and %s", err, config.Key(platform.Name()+".api_url"))
	}
	if err != nil {
		return "", wrapPlatformError(platform.Name(), err)
	}
	summary := fmt.Sprintf("%s as %q; invite it with\n     %s", platform.Name(), tokenCheck.Name, tokenCheck.InviteURL)
	if tokenCheck.InstallURL != "" {
		summary += "\n     or to your own account with\n     " + tokenCheck.InstallURL
	}
	if tokenCheck.Hint != "" {
		summary += "\n     " + tokenCheck.Hint
	}
	return summary, nil
}

// checkLLM sends one request, which does not count toward the daily cap.
func checkLLM(ctx context.Context, c *config.Config) (string, error) {
	options := c.LLM
	options.Transport = newTransport()
	options.TryConsumeCall = func(context.Context, match.PlayerID) (bool, error) { return true, nil }
	if err := llm.New(options).CheckConnection(ctx); err != nil {
		return "", fmt.Errorf("%w; check the settings under model (%s)", err, config.Key("model.*").VariableName())
	}
	return fmt.Sprintf("language model at %s, for at most %d calls a day", options.BaseURL.Host, c.LLMDailyCallLimit), nil
}
