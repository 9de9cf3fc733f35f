package board

import (
	"slices"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/match"
	"noughts/render"
)

// Board is a position as one viewer sees it. It is rendered as buttons, as a picture and as text.
type Board struct {
	i18n.Localizer
	match.ProposalView
	Scene render.Scene
	zones zoneLayout
	// advisedMoves and scores annotate the buttons if the viewer has advice.
	advisedMoves []engine.Move
	scores       map[engine.Cell]coach.Score
}

// NewMatchBoard returns the current position with the viewer's proposal and advice.
func NewMatchBoard(v *MatchView) *Board {
	b := &Board{Localizer: v.Localizer, ProposalView: v.Match.BuildProposalView(v.Viewer)}
	b.zones = newZoneLayout(b.View, v.Limits)
	b.Scene = render.Scene{View: b.View, Theme: render.Theme(v.Theme), SourceCell: b.Steps[b.ActiveIndex].From, TargetCells: b.ListTargetCells()}
	if !v.Match.HasHiddenInfo() {
		b.Scene.LastMoveCells = listPlacedCells(v.Match.LastTurn(), b.View)
	}
	for _, step := range b.Steps {
		if move, isChosen := b.FindMoveForStep(step); isChosen {
			b.Scene.ProposedPlacements = append(b.Scene.ProposedPlacements, render.Placement{Cell: move.To, Piece: b.View.FindPieceForMove(move)})
		}
	}
	b.Scene.Zone, _ = b.zones.findVisibleZone(b.ProposalView)
	if advice, hasAdvice := v.Match.FindAdvice(v.Viewer); hasAdvice {
		b.applyAdvice(advice, v.Match.Player(v.Viewer).Assistance.DebateThreshold)
	}
	return b
}

// listPlacedCells returns the cells that turn marked. It omits attempts that only discovered a hidden mark.
func listPlacedCells(turn []engine.Move, view engine.View) (cells []engine.Cell) {
	for _, move := range turn {
		if view.Squares[move.To].Mark == view.Squares[turn[len(turn)-1].To].Mark {
			cells = append(cells, move.To)
		}
	}
	return cells
}

func (b *Board) isProposed(cell engine.Cell) bool {
	return slices.ContainsFunc(b.Scene.ProposedPlacements, func(p render.Placement) bool { return p.Cell == cell })
}

func (b *Board) isSourceCell(cell engine.Cell) bool {
	return b.Scene.SourceCell != nil && *b.Scene.SourceCell == cell
}

// exceedsButtonLimits reports whether some cells have no button of their own.
func (b *Board) exceedsButtonLimits() bool { return b.zones.isZoned() || b.View.HasGravity }

// Picture returns the picture of b.Scene, whose PNG is rendered on demand.
func (b *Board) Picture() *bots.Picture {
	isDetailed := b.exceedsButtonLimits() || b.Scene.Heatmap != nil || b.Scene.Chart.ExpectedPercents != nil
	return &bots.Picture{Key: b.Scene.Key(), Alt: b.formatAltText(), Detailed: isDetailed, PNG: b.Scene.EncodePNG}
}

// RenderExample returns a picture of the game's example position.
func RenderExample(l i18n.Localizer, game engine.Game, theme bots.Theme) (*bots.Picture, error) {
	example, moves, err := game.PlayMoves(game.ExampleMoves)
	if err != nil {
		return nil, err
	}
	b := Board{Localizer: l, View: example.View(engine.First)}
	b.Scene = render.Scene{View: b.View, Theme: render.Theme(theme), LastMoveCells: listPlacedCells(moves[len(moves)-1:], b.View)}
	return b.Picture(), nil
}

// NewSnapshotBoard returns the position after a past turn.
func NewSnapshotBoard(l i18n.Localizer, snapshot match.TurnSnapshot, limits bots.Limits, theme bots.Theme) *Board {
	return &Board{Localizer: l, View: snapshot.View, zones: newZoneLayout(snapshot.View, limits), Scene: NewSnapshotScene(snapshot, theme)}
}

// NewSnapshotScene returns only the Scene of NewSnapshotBoard.
func NewSnapshotScene(snapshot match.TurnSnapshot, theme bots.Theme) render.Scene {
	return render.Scene{View: snapshot.View, Theme: render.Theme(theme), LastMoveCells: listPlacedCells(snapshot.Moves, snapshot.View)}
}

// ListNonCollidingMoves returns snapshot.Moves without the attempts that only discovered a hidden mark.
func ListNonCollidingMoves(snapshot match.TurnSnapshot) []engine.Move {
	cells := listPlacedCells(snapshot.Moves, snapshot.View)
	return slices.DeleteFunc(slices.Clone(snapshot.Moves), func(move engine.Move) bool { return !slices.Contains(cells, move.To) })
}

// ListThemes returns the selectable themes. The first is the default.
func ListThemes() (themes []match.Theme) {
	for _, theme := range render.Themes {
		themes = append(themes, match.Theme(theme))
	}
	return themes
}

// ResolveTheme returns the first valid one of userTheme and communityTheme, or else the default theme.
func ResolveTheme(userTheme, communityTheme match.Theme) bots.Theme {
	for _, theme := range [...]match.Theme{userTheme, communityTheme} {
		if slices.Contains(render.Themes, render.Theme(theme)) {
			return bots.Theme(theme)
		}
	}
	return bots.Theme(render.Themes[0])
}
