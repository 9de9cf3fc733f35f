// Package gallery renders sample images of every game and theme to files, and times the cards and animations.
package gallery

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/image/draw"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/render"
)

// Command is the gallery subcommand.
type Command struct {
	OutputDir string          `arg:"" name:"dir" help:"Where to write the pictures." type:"path"`
	GameIDs   []engine.GameID `name:"games" help:"Render only these games." placeholder:"GAME"`
}

var effectFileSuffixes = [...]string{render.EffectPulse: "calm", render.EffectConfetti: "joyful", render.EffectShake: "shaken"}

// Run writes a directory per theme, contact sheets and the README's two pictures, and prints the render times.
func (c Command) Run(ctx context.Context, config harness.Config) error {
	filter := harness.GameFilter{GameIDs: c.GameIDs}
	if err := filter.Validate(); err != nil {
		return err
	}
	w := &imageWriter{outputDir: c.OutputDir}
	for _, theme := range render.Themes {
		var cardFiles [][]byte
		for _, card := range newSampleCards(theme) {
			cardFiles = append(cardFiles, w.renderAndWriteFile(theme, card.name, ".png", func() ([]byte, error) { return slices.Concat(card.EncodePNG()...), nil }))
		}
		w.writeContactSheets(string(theme)+"-cards", cardFiles)
	}
	for _, game := range filter.SelectGames() {
		if err := writeGameImages(ctx, w, game, config.Seed); err != nil {
			return err
		}
	}
	if err := writeReadmeImages(ctx, w); err != nil {
		return err
	}
	w.printTimings(config)
	config.PrintLine("Wrote %d pictures to %s.", w.fileCount, c.OutputDir)
	return nil
}

func writeGameImages(ctx context.Context, w *imageWriter, game engine.Game, seed uint64) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	replayScenes, err := generateReplayScenes(ctx, game, cpu.Medium, cpu.Easy, rng)
	if err != nil {
		return err
	}
	samples, err := newSampleScenes(game, rng)
	if err != nil {
		return err
	}
	finalScene := &replayScenes[len(replayScenes)-1]
	var pngFiles [][]byte
	for _, sample := range append(samples, sampleScene{"over", *finalScene}) {
		for _, sample.scene.Theme = range render.Themes {
			pngFile := slices.Concat(sample.scene.EncodePNG()...)
			w.writeFile(fmt.Sprintf("%s/%s-%s.png", sample.scene.Theme, game.ID, sample.name), pngFile, nil)
			pngFiles = append(pngFiles, pngFile)
		}
	}
	w.writeContactSheets(string(game.ID), pngFiles)
	for _, theme := range render.Themes {
		for i := range replayScenes {
			replayScenes[i].Theme = theme
		}
		w.renderAndWriteFile(theme, string(game.ID)+"-replay", ".gif", func() ([]byte, error) { return render.EncodeReplayGIF(ctx, replayScenes) })
		for effect, suffix := range effectFileSuffixes {
			w.renderAndWriteFile(theme, string(game.ID)+"-"+suffix, ".gif", func() ([]byte, error) {
				return render.EncodeResultGIF(ctx, *finalScene, render.ResultEffect(effect))
			})
		}
	}
	return w.err
}

// writeReadmeImages writes the replay of a game between two CPU levels, and a grid of example positions in every theme.
func writeReadmeImages(ctx context.Context, w *imageWriter) error {
	const seed = 3
	scenes, err := generateReplayScenes(ctx, engine.Vanishing, cpu.Perfect, cpu.Medium, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return err
	}
	gifFile, err := render.EncodeReplayGIF(ctx, scenes)
	w.writeFile("game.gif", gifFile, err)

	var pngFiles [][]byte
	for i, game := range []engine.Game{
		engine.Classic, engine.Ultimate, engine.Stacks, engine.Four,
		engine.Trio, engine.Morris, engine.Gomoku, engine.Siege,
	} {
		state, moves, err := game.PlayMoves(game.ExampleMoves)
		if err != nil {
			return err
		}
		scene := newScene(state, moves[len(moves)-1])
		scene.Theme = render.Themes[(i+i/gridColumnCount*2)%len(render.Themes)]
		pngFiles = append(pngFiles, slices.Concat(scene.EncodePNG()...))
	}
	const thumbnailWidth, gap = 300, 8
	w.writeGrid("gallery.png", w.scaleImages(pngFiles, thumbnailWidth), gap, color.Transparent)
	return w.err
}

const gridColumnCount = 4

// imageWriter writes files under outputDir. After the first error, which it keeps in err, it writes no more.
type imageWriter struct {
	outputDir string
	fileCount int
	timings   []renderTiming
	err       error
}

type renderTiming struct {
	name            string
	durationByTheme map[render.Theme]time.Duration
	maxFileSize     int
}

// writeFile writes content unless renderErr, the error from producing it, is non-nil.
func (w *imageWriter) writeFile(relativePath string, content []byte, renderErr error) {
	path := filepath.Join(w.outputDir, relativePath)
	if w.err = cmp.Or(w.err, renderErr); w.err == nil {
		w.err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if w.err == nil {
		w.err = os.WriteFile(path, content, 0o644)
		w.fileCount++
	}
}

func (w *imageWriter) renderAndWriteFile(theme render.Theme, name, extension string, renderFile func() ([]byte, error)) []byte {
	i := slices.IndexFunc(w.timings, func(timing renderTiming) bool { return timing.name == name })
	if i < 0 {
		i, w.timings = len(w.timings), append(w.timings, renderTiming{name: name, durationByTheme: map[render.Theme]time.Duration{}})
	}
	start := time.Now()
	content, err := renderFile()
	w.timings[i].durationByTheme[theme], w.timings[i].maxFileSize = time.Since(start), max(w.timings[i].maxFileSize, len(content))
	w.writeFile(string(theme)+"/"+name+extension, content, err)
	return content
}

func (w *imageWriter) printTimings(config harness.Config) {
	headings := []any{"render time"}
	for _, theme := range render.Themes {
		headings = append(headings, theme)
	}
	printRow := config.StartTable(18, append(headings, "largest file")...)
	for _, timing := range w.timings {
		row := []any{timing.name}
		for _, theme := range render.Themes {
			row = append(row, fmt.Sprint(timing.durationByTheme[theme].Milliseconds(), " ms"))
		}
		printRow(append(row, fmt.Sprint(timing.maxFileSize/1000, " kB"))...)
	}
}

// writeContactSheets writes pngFiles as a grid, at about their width in a phone's chat, on each of Discord's two backgrounds.
func (w *imageWriter) writeContactSheets(name string, pngFiles [][]byte) {
	const phoneWidth, gap = 330, 16
	thumbnails := w.scaleImages(pngFiles, phoneWidth)
	w.writeGrid("sheets/"+name+"-dark.png", thumbnails, gap, color.RGBA{0x31, 0x33, 0x38, 0xff})
	w.writeGrid("sheets/"+name+"-light.png", thumbnails, gap, color.White)
}

func (w *imageWriter) scaleImages(pngFiles [][]byte, width int) (thumbnails []image.Image) {
	for _, pngFile := range pngFiles {
		source, err := png.Decode(bytes.NewReader(pngFile))
		if w.err = cmp.Or(w.err, err); w.err != nil {
			return nil
		}
		thumbnail := image.NewRGBA(image.Rect(0, 0, width, source.Bounds().Dy()*width/source.Bounds().Dx()))
		draw.BiLinear.Scale(thumbnail, thumbnail.Rect, source, source.Bounds(), draw.Src, nil)
		thumbnails = append(thumbnails, thumbnail)
	}
	return thumbnails
}

func (w *imageWriter) writeGrid(relativePath string, thumbnails []image.Image, gap int, background color.Color) {
	var cellBounds []image.Rectangle
	var gridBounds image.Rectangle
	for row := range slices.Chunk(thumbnails, gridColumnCount) {
		origin := image.Pt(gap, gridBounds.Max.Y+gap)
		for _, thumbnail := range row {
			bounds := thumbnail.Bounds().Add(origin)
			cellBounds, gridBounds, origin.X = append(cellBounds, bounds), gridBounds.Union(bounds), bounds.Max.X+gap
		}
	}
	grid := image.NewRGBA(gridBounds.Inset(-gap))
	draw.Draw(grid, grid.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	for i, thumbnail := range thumbnails {
		draw.Draw(grid, cellBounds[i], thumbnail, image.Point{}, draw.Src)
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, grid)
	w.writeFile(relativePath, encoded.Bytes(), err)
}
