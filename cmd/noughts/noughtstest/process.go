// Package noughtstest builds the bot and runs it as a subprocess, for tests and benchmarks.
package noughtstest

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
	"noughts/bots/telegram/telegramtest"
)

// BuildBinary compiles the bot into dir. The working directory must be inside the module.
func BuildBinary(ctx context.Context, dir string, flags ...string) (binaryPath string, err error) {
	binaryPath = filepath.Join(dir, "noughts.exe")
	build := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-o", binaryPath}, flags, []string{"noughts/cmd/noughts"})...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build noughts/cmd/noughts: %w\n%s", err, output)
	}
	return binaryPath, nil
}

// Environment is the complete set of environment variables of a process.
type Environment map[string]string

// With returns a copy of e with overrides applied in order.
func (e Environment) With(overrides ...Environment) Environment {
	merged := maps.Clone(e)
	for _, override := range overrides {
		maps.Copy(merged, override)
	}
	return merged
}

// loopbackDefaults keeps a bot that has no fake platform from connecting to the real ones.
var loopbackDefaults = Environment{
	"NOUGHTS_HTTP_LISTEN": "127.0.0.1:0", "SYSTEMROOT": os.Getenv("SYSTEMROOT"),
	"NOUGHTS_DISCORD_API_URL": "http://127.0.0.1:0/api", "NOUGHTS_TELEGRAM_API_URL": "http://127.0.0.1:0",
}

// Process is a started bot subprocess.
type Process struct {
	command *exec.Cmd
	output  outputBuffer
	exited  chan struct{}
}

// StartProcess starts binaryPath in dir. The process is killed when ctx is done.
func StartProcess(ctx context.Context, binaryPath, dir string, env Environment, args ...string) (*Process, error) {
	p := &Process{command: exec.CommandContext(ctx, binaryPath, args...), output: outputBuffer{listening: make(chan struct{})}, exited: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr = dir, &p.output, &p.output
	for name, value := range loopbackDefaults.With(env) {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // Wait reports the exit code.
		close(p.exited)
	}()
	return p, nil
}

// PID returns the process ID.
func (p *Process) PID() int { return p.command.Process.Pid }

// WaitForURL returns the bot's base URL once it logs its listen address, or an error if it exits first.
func (p *Process) WaitForURL() (string, error) {
	select {
	case <-p.output.listening:
		return p.output.url, nil
	case <-p.exited:
		return "", fmt.Errorf("bot exited before listening: %s", p.Output())
	}
}

// Get sends a GET request for path to the bot.
func (p *Process) Get(ctx context.Context, path string) (status int, body string, err error) {
	url, err := p.WaitForURL()
	if err != nil {
		return 0, "", err
	}
	return Get(ctx, url+path)
}

var client = &http.Client{Transport: bottest.NewTransport(bottest.Loopback{}), Timeout: 10 * time.Second}

// Get fetches a loopback URL.
func Get(ctx context.Context, url string) (status int, body string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

// Wait blocks until the process exits and returns its exit code, or -1 if a signal killed it.
func (p *Process) Wait() int {
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// Kill sends SIGKILL and waits for the process to exit.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // It may have exited already.
	p.Wait()
}

// Terminate sends SIGTERM and returns the exit code.
func (p *Process) Terminate() int {
	if p.command.Process.Signal(syscall.SIGTERM) != nil {
		p.Kill()
	}
	return p.Wait()
}

// Output returns the combined stdout and stderr so far.
func (p *Process) Output() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return strings.TrimSpace(p.output.text.String())
}

// FindLinesContaining returns the lines of Output that contain text.
func (p *Process) FindLinesContaining(text string) []string {
	return slices.DeleteFunc(strings.Split(p.Output(), "\n"), func(line string) bool { return !strings.Contains(line, text) })
}

var startedLogPattern = regexp.MustCompile(`started\W+listen\W+([\d.]+:\d+)\D`)

type outputBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
	// url is set before listening is closed.
	url       string
	listening chan struct{}
}

func (o *outputBuffer) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text.Write(data)
	if o.url == "" {
		if submatches := startedLogPattern.FindSubmatch(o.text.Bytes()); submatches != nil {
			o.url = "http://" + string(submatches[1])
			close(o.listening)
		}
	}
	return len(data), nil
}

// FakePlatform is a fake platform server and the environment variables that connect a bot to it.
type FakePlatform struct {
	bottest.Platform
	Environment Environment
}

// StartFakeDiscord starts a server that sends interactions to balancer, or over the gateway if balancer is nil.
func StartFakeDiscord(network bottest.Network, specsDir string, balancer *bottest.Balancer) (FakePlatform, error) {
	server, err := discordtest.Start(discordtest.Options{Network: network, SpecsDir: specsDir, Endpoint: balancer})
	if err != nil {
		return FakePlatform{}, err
	}
	env := Environment{"NOUGHTS_DISCORD_TOKEN": discordtest.Token, "NOUGHTS_DISCORD_API_URL": server.APIURL}
	if balancer != nil {
		env["NOUGHTS_DISCORD_PUBLIC_KEY"] = hex.EncodeToString(server.PublicKey())
	}
	return FakePlatform{server, env}, nil
}

// StartFakeTelegram starts a server that sends updates to balancer, or serves long polling if balancer is nil.
func StartFakeTelegram(network bottest.Network, specsDir string, balancer *bottest.Balancer) (FakePlatform, error) {
	server, err := telegramtest.Start(telegramtest.Options{Network: network, SpecsDir: specsDir, Webhook: balancer})
	if err != nil {
		return FakePlatform{}, err
	}
	env := Environment{"NOUGHTS_TELEGRAM_TOKEN": telegramtest.Token, "NOUGHTS_TELEGRAM_API_URL": server.APIURL}
	if balancer != nil {
		env["NOUGHTS_TELEGRAM_WEBHOOK_URL"] = "https://bot.example/telegram/webhook"
	}
	return FakePlatform{server, env}, nil
}
