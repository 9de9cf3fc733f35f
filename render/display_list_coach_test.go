package render

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
)

func TestEveryCoachOverlayChangesPicture(t *testing.T) {
	const emptyCell, occupiedCell engine.Cell = 0, 4
	from, x, o := occupiedCell, engine.Piece{Mark: engine.X}, engine.Piece{Mark: engine.O}
	newSuggestions := func(piece engine.Piece) []Suggestion { return []Suggestion{{Placement: Placement{emptyCell, piece}}} }
	setScore := func(cell engine.Cell, setScore Score) func(*Scene) {
		return func(s *Scene) { s.Scores = map[engine.Cell]Score{cell: setScore} }
	}
	setChart := func(c Chart) func(*Scene) { return func(s *Scene) { s.Chart = c } }
	rising := [][]int{{50, 50}, {60, 40}, {100, 0}}
	changes := map[string]func(*Scene){
		"nothing":             func(*Scene) {},
		"advised X":           func(s *Scene) { s.AdvisedMoves = newSuggestions(x) },
		"advised O":           func(s *Scene) { s.AdvisedMoves = newSuggestions(o) },
		"advised lift":        func(s *Scene) { s.AdvisedMoves = []Suggestion{{Placement{emptyCell, x}, &from}} },
		"proposed":            func(s *Scene) { s.ProposedPlacements = []Placement{{emptyCell, x}} },
		"proposed as advised": func(s *Scene) { s.ProposedPlacements, s.AdvisedMoves = []Placement{{emptyCell, x}}, newSuggestions(x) },
		"another mark":        func(s *Scene) { s.ProposedPlacements, s.AdvisedMoves = []Placement{{emptyCell, x}}, newSuggestions(o) },
		"reply":               func(s *Scene) { s.ReplyMoves = newSuggestions(o) },
		"reply that lifts":    func(s *Scene) { s.ReplyMoves = []Suggestion{{Placement{emptyCell, o}, &from}} },
		"reply on advice":     func(s *Scene) { s.ReplyMoves, s.AdvisedMoves = newSuggestions(o), newSuggestions(x) },
		"reason cell":         func(s *Scene) { s.ReasonCells = []engine.Cell{occupiedCell} },
		"heatmap 10":          func(s *Scene) { s.Heatmap = map[engine.Cell]int{occupiedCell: 10} },
		"heatmap 100":         func(s *Scene) { s.Heatmap = map[engine.Cell]int{occupiedCell: 100} },
		"win":                 setScore(emptyCell, Score{Result: ResultWin}),
		"draw":                setScore(emptyCell, Score{Result: ResultDraw}),
		"loss":                setScore(emptyCell, Score{Result: ResultLoss}),
		"score on a piece":    setScore(occupiedCell, Score{ExpectedPercent: 7}),
		"best":                func(s *Scene) { s.Verdict = VerdictBest },
		"inaccurate":          func(s *Scene) { s.Verdict = VerdictInaccurate },
		"losing":              func(s *Scene) { s.Verdict = VerdictLosing },
		"chart":               setChart(Chart{ExpectedPercents: rising}),
		"later turn":          setChart(Chart{ExpectedPercents: rising, CurrentIndex: 1}),
		"decided":             setChart(Chart{ExpectedPercents: rising, DecisiveIndex: 2}),
		"no turn yet":         setChart(Chart{ExpectedPercents: rising[:1]}),
		"a seat is missing":   setChart(Chart{ExpectedPercents: [][]int{{50, 50}, {70}}}),
		"three seats":         setChart(Chart{ExpectedPercents: [][]int{{33, 33, 33}, {0, 0, 100}}}),
		"a thousand turns":    setChart(Chart{ExpectedPercents: slices.Repeat(rising, 334), CurrentIndex: 1000, DecisiveIndex: 999}),
	}
	for _, expectedPercent := range []int{0, 1, 10, 50, 99, 100} {
		changes[strconv.Itoa(expectedPercent)] = setScore(emptyCell, Score{ExpectedPercent: expectedPercent})
	}
	for _, game := range []engine.Game{engine.Classic, engine.Four, engine.Gomoku} {
		requireDistinctPictures(t, changes, func() Scene {
			scene := newSceneAfterMoves(t, game, "")
			scene.View.Squares[occupiedCell].Piece, scene.LastMoveCells = x, []engine.Cell{occupiedCell}
			return scene
		})
	}
}

func TestCoachRowsBypassBoardCache(t *testing.T) {
	scene, rng := newSceneAfterMoves(t, engine.Gomoku, engine.Gomoku.ExampleMoves), rand.New(rand.NewPCG(1, 2))
	evictStrips()
	scene.EncodePNG()
	before := listCachedStrips()
	scene.Chart.ExpectedPercents = [][]int{{50, 50}, {60, 40}}
	withRandomScores(scene, rng).EncodePNG()
	assert.ElementsMatch(t, before, listCachedStrips())
}
