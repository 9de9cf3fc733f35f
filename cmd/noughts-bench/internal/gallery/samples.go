package gallery

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/render"
)

type sampleScene struct {
	name  string
	scene render.Scene
}

// newSampleScenes derives scenes from game.ExampleMoves. The coach's values are synthetic, so that every overlay appears.
func newSampleScenes(game engine.Game, rng *rand.Rand) ([]sampleScene, error) {
	state, playedMoves, err := game.PlayMoves(game.ExampleMoves)
	if err == nil && state.Outcome().Over {
		allButLast, _, _ := strings.CutLast(game.ExampleMoves, " ")
		state, playedMoves, err = game.PlayMoves(allButLast)
	}
	if err != nil {
		return nil, err
	}
	base := newScene(state, playedMoves[len(playedMoves)-1])
	view := base.View
	legalMoves := slices.Clone(view.Moves)
	rng.Shuffle(len(legalMoves), func(i, j int) { legalMoves[i], legalMoves[j] = legalMoves[j], legalMoves[i] })
	proposedMove, advisedMove := legalMoves[0], legalMoves[1%len(legalMoves)]

	proposal := withProposal(base, proposedMove)
	advice, solved, heatmap, review := proposal, base, proposal, base
	advice.AdvisedMoves = []render.Suggestion{render.NewSuggestion(view, advisedMove)}
	advice.ReasonCells = []engine.Cell{playedMoves[0].To, playedMoves[len(playedMoves)-1].To}
	advice.Scores, solved.Scores, heatmap.Heatmap = map[engine.Cell]render.Score{}, map[engine.Cell]render.Score{}, map[engine.Cell]int{}
	for i, move := range legalMoves {
		advice.Scores[move.To] = render.Score{ExpectedPercent: rng.IntN(75)}
		solved.Scores[move.To] = render.Score{Result: render.ResultLoss - render.Result(i%2)}
	}
	advice.Scores[advisedMove.To], solved.Scores[advisedMove.To] = render.Score{ExpectedPercent: 100}, render.Score{Result: render.ResultWin}
	solved.AdvisedMoves = advice.AdvisedMoves
	if next, err := state.Play(proposedMove); err == nil {
		if nextView := next.View(next.Turn()); len(nextView.Moves) > 0 {
			advice.ReplyMoves = []render.Suggestion{render.NewSuggestion(nextView, nextView.Moves[rng.IntN(len(nextView.Moves))])}
		}
	}
	for cell := range view.Squares {
		heatmap.Heatmap[engine.Cell(cell)] = rng.IntN(101) * rng.IntN(2)
	}
	review.AdvisedMoves, review.Verdict = advice.AdvisedMoves, render.VerdictBest+render.Verdict(rng.IntN(3))
	review.Chart = newRandomChart(game.SeatCount, view.Grid.CellCount(), rng)

	return []sampleScene{
		{"start", render.Scene{View: game.InitialState.View(engine.First)}}, {"playing", base}, {"proposal", proposal},
		{"advice", advice}, {"solved", solved}, {"heat", heatmap}, {"review", review},
	}, nil
}

// generateReplayScenes plays a game between CPU levels, and returns the initial scene and the scene after each move.
func generateReplayScenes(ctx context.Context, game engine.Game, firstSeatLevel, otherSeatsLevel cpu.Level, rng *rand.Rand) (_ []render.Scene, err error) {
	state := game.InitialState
	scenes := []render.Scene{{View: engine.Reveal(state).View(engine.NoSeat)}}
	for !state.Outcome().Over {
		level := otherSeatsLevel
		if state.Turn() == engine.First {
			level = firstSeatLevel
		}
		move := dataset.NewCPUPolicy(ctx, game, level, rng)(state)[0]
		if state, err = state.Play(move); err != nil {
			return nil, err
		}
		scenes = append(scenes, newScene(engine.Reveal(state), move))
	}
	return scenes, nil
}

func newScene(state engine.State, lastMove engine.Move) render.Scene {
	return render.Scene{View: state.View(state.Turn()), LastMoveCells: []engine.Cell{lastMove.To}}
}

func withProposal(scene render.Scene, move engine.Move) render.Scene {
	suggestion := render.NewSuggestion(scene.View, move)
	scene.ProposedPlacements, scene.SourceCell = []render.Placement{suggestion.Placement}, suggestion.From
	for _, legalMove := range scene.View.Moves {
		if move.HasFrom && legalMove.HasFrom && legalMove.From == move.From {
			scene.TargetCells = append(scene.TargetCells, legalMove.To)
		}
	}
	if grid := scene.View.Grid; grid.Columns > 7 {
		column, row := grid.ToCoordinates(move.To)
		zoneSize := grid.Columns / 3
		scene.Zone = engine.Area{Left: column / zoneSize * zoneSize, Top: row / zoneSize * zoneSize, Columns: zoneSize, Rows: zoneSize}
	}
	return scene
}

func newRandomChart(seatCount, turnCount int, rng *rand.Rand) render.Chart {
	chart, firstSeatChance := render.Chart{CurrentIndex: turnCount / 2, DecisiveIndex: turnCount * 3 / 4}, 100/seatCount
	for turn := range turnCount + 1 {
		if firstSeatChance = min(max(firstSeatChance+rng.IntN(13)-6, 15), 70); turn >= chart.DecisiveIndex {
			firstSeatChance = 100
		}
		remainder := 100 - firstSeatChance
		chart.ExpectedPercents = append(chart.ExpectedPercents, [][]int{2: {firstSeatChance, remainder}, 3: {firstSeatChance, remainder * 2 / 3, remainder / 3}}[seatCount])
	}
	return chart
}

type pngEncoder interface{ EncodePNG() [][]byte }

type sampleCard struct {
	name string
	pngEncoder
}

// newSampleCards returns cards with synthetic data, for an experienced player and for a new one.
func newSampleCards(theme render.Theme) []sampleCard {
	const win, draw, loss = render.ResultWin, render.ResultDraw, render.ResultLoss
	var standings []render.Standing
	for i, points := range []int{1912, 1840, 1822, 1755, 1701, 1688, 1640, 1598, 1571, 1544} {
		standings = append(standings, render.Standing{Rank: i + 1, Points: points, Provisional: i%4 == 3})
	}
	return []sampleCard{
		{"stats", render.StatsCard{
			Theme: theme, Wins: 128, Draws: 41, Losses: 73, RecentResults: []render.Result{win, loss, win, win, draw, loss, win, draw, win, win},
			Ratings: []int{1500, 1562, 1521, 1480, 1533, 1570, 1566, 1601, 1584, 1555, 1590, 1622, 1618, 1647, 1630, 1668},
		}},
		{"stats-new", render.StatsCard{Theme: theme, Losses: 1, Ratings: []int{1500, 1338}, Provisional: true, RecentResults: []render.Result{loss}}},
		{"leaderboard", render.LeaderboardCard{Theme: theme, Standings: append(standings, render.Standing{Rank: 127, Points: 1402, IsViewer: true})}},
		{"leaderboard-new", render.LeaderboardCard{Theme: theme, Standings: []render.Standing{
			{Rank: 1, Points: 1662, Provisional: true, IsViewer: true}, {Rank: 2, Points: 1338, Provisional: true},
		}}},
	}
}
