// Package harness runs a built bot against fake platform servers, generates load on it and measures its process.
package harness

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"noughts/engine"
)

// Config holds the settings that every subcommand receives.
type Config struct {
	BotPath string
	// TempDir is removed when the subcommand returns.
	TempDir string
	// ProfileDir is empty if profiling is off.
	ProfileDir string
	Seed       uint64
	Output     io.Writer
}

// GameFilter is the --only flag of the subcommands that iterate over the games.
type GameFilter struct {
	GameIDs []engine.GameID `name:"only" help:"Which games to play. By default, all." placeholder:"GAME"`
}

// Validate rejects an unknown game ID.
func (f GameFilter) Validate() error {
	for _, id := range f.GameIDs {
		if _, found := engine.FindGame(id); !found {
			return fmt.Errorf("unknown game %q", id)
		}
	}
	return nil
}

// SelectGames returns the games in GameIDs, or all games if it is empty, in the order of engine.Games.
func (f GameFilter) SelectGames() []engine.Game {
	return slices.DeleteFunc(slices.Clone(engine.Games), func(game engine.Game) bool {
		return len(f.GameIDs) > 0 && !slices.Contains(f.GameIDs, game.ID)
	})
}

// PrintLine formats one line to c.Output.
func (c Config) PrintLine(format string, args ...any) {
	_, _ = fmt.Fprintf(c.Output, format+"\n", args...)
}

// PrintTable prints rows in left-aligned columns that fit every cell.
func (c Config) PrintTable(rows [][]any) {
	writer := tabwriter.NewWriter(c.Output, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		writeRow(writer, row)
	}
	_ = writer.Flush()
}

// StartTable prints headings in right-aligned columns, and returns a function that prints one more row immediately.
func (c Config) StartTable(columnWidth int, headings ...any) (printRow func(cells ...any)) {
	writer := tabwriter.NewWriter(c.Output, columnWidth, 0, 1, ' ', tabwriter.AlignRight)
	printRow = func(cells ...any) {
		writeRow(writer, cells)
		_ = writer.Flush()
	}
	printRow(headings...)
	return printRow
}

func writeRow(writer io.Writer, cells []any) {
	for _, cell := range cells {
		_, _ = fmt.Fprint(writer, cell, "\t")
	}
	_, _ = fmt.Fprintln(writer)
}

// FormatMillis formats d in milliseconds with two decimals.
func FormatMillis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
