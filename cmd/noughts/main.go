// Noughts is a tic-tac-toe bot for Discord, Telegram and a local chat page.
package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"noughts/cmd/noughts/config"
)

type cli struct {
	Config string `help:"Read settings from this YAML file. NOUGHTS_* variables override it." placeholder:"FILE"`

	PrintVersion kong.VersionFlag `name:"version" help:"Print the version."`

	Run     runCommand     `cmd:"" default:"1" help:"Run the bot (the default). With no token, it serves a local chat page."`
	Doctor  doctorCommand  `cmd:"" help:"Check the configuration, the database, each token and any language model, and print the invite links."`
	Backup  backupCommand  `cmd:"" help:"Write a consistent copy of the database to a new SQLite file, while games run."`
	Restore restoreCommand `cmd:"" help:"Replace the database with a backup, and keep what it replaces. Stop the bot first."`
	Copy    copyCommand    `cmd:"" help:"Copy everything from one database into an empty one of any kind."`
	Export  exportCommand  `cmd:"" help:"Print one user's data as JSON, while games run."`
	Version versionCommand `cmd:"" help:"Print the version."`
	Help    helpCommand    `cmd:"" hidden:""`
}

// process holds a command's configuration path, environment and output streams.
type process struct {
	configPath     string
	environment    []string
	stdout, stderr io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Restore the default handlers, so that a second signal terminates the process immediately.
	context.AfterFunc(ctx, stop)

	var flags cli
	kongContext := kong.Parse(&flags, kong.Name("noughts"), kong.ShortUsageOnError(), kong.Vars{"version": formatVersion()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Description("A tic-tac-toe bot for Discord, Telegram and a local chat page. config.example.yaml lists the settings."))
	if err := kongContext.Run(process{flags.Config, os.Environ(), os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "noughts:", err)
		os.Exit(1)
	}
}

func (p process) loadConfig() (*config.Config, *slog.Logger, error) {
	c, err := config.Load(p.configPath, p.environment)
	if err != nil {
		return nil, nil, err
	}
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogJSON {
		return c, slog.New(slog.NewJSONHandler(p.stderr, options)), nil
	}
	return c, slog.New(slog.NewTextHandler(p.stderr, options)), nil
}

func (p process) printLine(format string, args ...any) {
	_, _ = fmt.Fprintf(p.stdout, format+"\n", args...)
}

// version can be set with -ldflags "-X main.version=…".
var version string

func formatVersion() string {
	if buildInfo, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = buildInfo.Main.Version
	}
	return "noughts " + version + ", " + runtime.Version()
}

type versionCommand struct{}

func (versionCommand) Run(p process) error { //nolint:unparam // kong requires the result.
	p.printLine("%s", formatVersion())
	return nil
}

type helpCommand struct {
	Command []string `arg:"" optional:""`
}

func (h helpCommand) Run(kongContext *kong.Context) error {
	_, err := kongContext.Parse(append(h.Command, "--help"))
	return err
}
