// Package render draws boards, animations and cards. A picture contains no names or words, so every match that reaches
// the same scene can share it.
package render

import (
	"crypto/sha256"
	"encoding/hex"
	"image"
	"runtime"

	"noughts/engine"
	"noughts/render/internal/pngstrip"
)

// Scene is everything that a picture shows.
type Scene struct {
	View  engine.View
	Theme Theme
	// LastMoveCells holds the cells of the latest turn, which glow.
	LastMoveCells []engine.Cell
	// ProposedPlacements are drawn as small green pieces.
	ProposedPlacements []Placement
	// SourceCell, if set, is covered by a green X.
	SourceCell *engine.Cell
	// TargetCells are highlighted in green.
	TargetCells []engine.Cell
	// Zone, unless it is zero, is framed as the part of the board that the buttons show.
	Zone engine.Area

	// AdvisedMoves is the turn that a coach recommends, drawn on solid blue.
	AdvisedMoves []Suggestion
	// ReasonCells are the cells that justify AdvisedMoves, framed in blue.
	ReasonCells []engine.Cell
	// ReplyMoves is the opponent's expected turn, drawn as striped pieces.
	ReplyMoves []Suggestion
	Scores     map[engine.Cell]Score
	// Heatmap is each cell's importance, from 0 to 100. It is drawn in five shades; values below 10 are not drawn.
	Heatmap map[engine.Cell]int
	// Verdict is drawn as a badge on the final cell of LastMoveCells.
	Verdict Verdict
	// Chart, if set, is drawn below the board and makes the picture taller.
	Chart Chart
}

// Placement is a piece on a cell.
type Placement struct {
	Cell  engine.Cell
	Piece engine.Piece
}

// Key returns an identifier that is equal for two scenes exactly when their pictures are. It is safe in a URL or a file
// name.
func (s Scene) Key() string {
	layout := s.computeLayout()
	return computeKey(layout.appendKey(make([]byte, 0, 512)), s.buildDisplayList(&layout))
}

func computeKey(keyBytes []byte, ops []drawOp) string {
	for i := range ops {
		keyBytes = ops[i].appendKey(keyBytes)
	}
	sum := sha256.Sum256(keyBytes)
	return hex.EncodeToString(sum[:16])
}

// EncodePNG returns the scene's PNG file as consecutive byte slices, which the caller must not modify.
//
// Encoding a whole picture costs more than all the rest of a press, and there are too many scenes to cache. Rows of
// cells repeat far more often, so each row is drawn and compressed once, and a picture joins its cached rows.
func (s Scene) EncodePNG() [][]byte {
	layout := s.computeLayout()
	ops, strips := s.buildDisplayList(&layout), make([]pngstrip.Strip, 0, 20)
	for row := firstScanlineRow; row <= layout.lastRow(); row++ {
		if row != headerRow || layout.hasLabels {
			strips = append(strips, layout.renderBand(row, ops))
		}
	}
	return pngstrip.Join(layout.pictureSize(), strips)
}

// Suggestion is a move that has not been made.
type Suggestion struct {
	Placement
	// From is the source cell, if the move relocates a piece.
	From *engine.Cell
}

// NewSuggestion converts move, by the seat that is to move in view.
func NewSuggestion(view engine.View, move engine.Move) Suggestion {
	suggestion := Suggestion{Placement: Placement{move.To, view.FindPieceForMove(move)}}
	if move.HasFrom {
		suggestion.From = &move.From
	}
	return suggestion
}

// Score is a move's Result if that is certain, and otherwise its ExpectedPercent.
type Score struct {
	Result Result
	// ExpectedPercent is from 0 to 100.
	ExpectedPercent int
}

// Result is how a game ends for one player. Zero means unknown.
type Result uint8

// The results, drawn as ★, = and ↓.
const (
	ResultWin Result = iota + 1
	ResultDraw
	ResultLoss
)

// Verdict is a review's rating of a move. Zero means none.
type Verdict uint8

// The verdicts, drawn as ✓, ? and ??.
const (
	VerdictBest Verdict = iota + 1
	VerdictInaccurate
	VerdictLosing
)

// Chart plots the winning chances over a game. The zero Chart is not drawn.
type Chart struct {
	// ExpectedPercents holds, for the start and then after each turn, each seat's chance from 0 to 100.
	ExpectedPercents [][]int
	// CurrentIndex is the index in ExpectedPercents of the position on the board.
	CurrentIndex int
	// DecisiveIndex is the index of the position after the turn that decided the game, or zero.
	DecisiveIndex int
}

func clampPercent(value int) int { return min(max(value, 0), 100) }

var (
	// A smaller budget trades time for memory: an evicted row or sprite costs about half a millisecond to redraw. One
	// game needs many rows and few sprites, and a mix of games and themes the reverse, so they share one cache. Classic
	// in one theme has 838 rows, and nearly all of them fit.
	boardCache = newCache(9_000_000)
	// Rows with coach overlays serve only the next few presses of one player, so they are cached separately.
	coachRowCache = newCache(512 << 10)

	// Boards have one encoder per two cores, which leaves the other cores to other presses. Cards
	// have their own, because one card occupies an encoder for many strips.
	boardEncoders = make(pngstrip.Pool, min(max(runtime.GOMAXPROCS(0)/2, 1), 4))
	cardEncoders  = make(pngstrip.Pool, 1)
)

// encodeStrip calls paint to draw area, and encodes it with one of encoders. light applies only to the first scanline.
func encodeStrip(encoders pngstrip.Pool, s *style, area image.Rectangle, light lighting, paint func(canvas)) pngstrip.Strip {
	return encoders.Encode(area, func(paintArea image.Rectangle, pixels []pixel) {
		picture := s.newCanvas(paintArea, pixels)
		paint(picture)
		if area.Min.Y == 0 {
			picture.addColorOffsets(light.computeColorOffsets(s, area.Dx()))
		}
	})
}

// computeBandArea returns the full-width part of the picture that holds row: a row of cells, the first scanline, the header or
// the chart. The outer bands include the margins. The header of a board without labels is empty.
func (l *projectedLayout) computeBandArea(row int) image.Rectangle {
	return image.Rect(0, l.computeBandTop(row), l.width, l.computeBandTop(row+1))
}

// renderBand returns the band of row, drawn with the ops that overlap it or the scanline above it, as a cached PNG strip.
func (l *projectedLayout) renderBand(row int, ops []drawOp) pngstrip.Strip {
	area, rowCache := l.computeBandArea(row), boardCache
	keyBytes := appendUint16s(l.appendKey(make([]byte, 0, 512)), row)
	var light lighting
	if row == firstScanlineRow {
		light = computeLighting(ops, l)
		keyBytes = append(keyBytes, light.strength, light.position)
	}
	for i := range ops {
		if ops[i].overlapsScanlines(area.Min.Y-1, area.Max.Y) {
			keyBytes = ops[i].appendKey(keyBytes)
			if ops[i].kind >= kindAdviceCell {
				rowCache = coachRowCache
			}
		}
	}
	return rowCache.getOrCompute(hashBytes(keyBytes), func() (pngstrip.Strip, int) {
		strip := encodeStrip(boardEncoders, l.theme.style(), area, light, func(picture canvas) { l.paint(picture, ops) })
		return strip, strip.MemorySize()
	})
}
