package gallery

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/render"
)

func TestGalleryRejectsUnknownGame(t *testing.T) {
	command := Command{OutputDir: t.TempDir(), GameIDs: []engine.GameID{"chess"}}
	assert.EqualError(t, command.Run(t.Context(), harness.Config{}), `unknown game "chess"`)
}

func TestImageWriterStopsAfterFirstError(t *testing.T) {
	w := &imageWriter{outputDir: t.TempDir()}
	w.writeFile("file", nil, nil)
	w.writeFile("file/child", nil, nil)
	w.writeFile("later", nil, nil)
	var pathErr *os.PathError
	require.ErrorAs(t, w.err, &pathErr)
	assert.NoFileExists(t, filepath.Join(w.outputDir, "later"))
}

func TestGalleryWritesEveryKindOfImage(t *testing.T) {
	if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		t.Skip("renders 17 animations; set NOUGHTS_TEST_SLOW")
	}
	command := Command{OutputDir: filepath.Join(t.TempDir(), "new"), GameIDs: []engine.GameID{engine.Morris.ID}}
	require.NoError(t, command.Run(t.Context(), harness.Config{Seed: 1, Output: io.Discard}))
	expectedPaths := []string{"game.gif", "gallery.png", "sheets/morris-dark.png", "sheets/morris-light.png"}
	for _, theme := range render.Themes {
		for _, name := range []string{"morris-advice.png", "morris-over.png", "morris-replay.gif", "morris-joyful.gif", "stats.png", "leaderboard.png"} {
			expectedPaths = append(expectedPaths, filepath.Join(string(theme), name))
		}
	}
	for _, path := range expectedPaths {
		assert.FileExists(t, filepath.Join(command.OutputDir, path))
	}
}
