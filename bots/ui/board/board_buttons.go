package board

import (
	"slices"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/render"
)

// The labels of cells that show no piece. Discord and Telegram both reject a blank label.
const (
	emptyCellLabel     = "·"
	proposedLabel      = "✓"
	sourceLabel        = "✗"
	targetLabel        = "•"
	advisedLabelPrefix = "💡"
)

var (
	terrainLabels = map[engine.Terrain]string{engine.TerrainPlain: emptyCellLabel, engine.TerrainLocked: "#", engine.TerrainSticky: "∴", engine.TerrainHidden: "░"}
	markColors    = map[engine.Mark]bots.ButtonColor{engine.X: bots.Blue, engine.O: bots.Red}
)

func formatCellLabel(l i18n.Localizer, square engine.Square) string {
	switch {
	case square.VanishesNext:
		return "(" + formatPieceLabel(l, square.Piece) + ")"
	case square.Mark != engine.EmptyMark && square.Terrain == engine.TerrainSticky:
		return formatPieceLabel(l, square.Piece) + terrainLabels[engine.TerrainSticky]
	case square.Mark != engine.EmptyMark:
		return formatPieceLabel(l, square.Piece)
	case square.Terrain == engine.TerrainExclusive:
		return l.Lookup("cell_label.exclusive." + i18n.ToKeySuffix(square.Owner))
	}
	return terrainLabels[square.Terrain]
}

// buildBoardButtons returns a button for each cell, each column, each zone, or each cell of the visible zone.
func (b *Board) buildBoardButtons(action callback.Action, limits bots.Limits) [][]bots.Button {
	isOver := b.View.Turn() == engine.NoSeat
	switch {
	case isOver && b.exceedsButtonLimits():
		return nil
	case b.View.HasGravity:
		return b.buildColumnButtons(action, limits)
	case !b.zones.isZoned():
		return b.buildCellButtons(b.View.Grid.Bounds(), action, isOver && limits.CanDisableButtons)
	case b.Scene.Zone == engine.Area{}:
		return b.buildZoneButtons(action)
	}
	return b.buildCellButtons(b.Scene.Zone, action, false)
}

func (b *Board) buildCellButtons(area engine.Area, action callback.Action, disabled bool) [][]bots.Button {
	buttons := make([]bots.Button, area.CellCount())
	for i := range buttons {
		cell := b.View.Grid.CellAt(area.Left+i%area.Columns, area.Top+i/area.Columns)
		square := b.View.Squares[cell]
		name := b.formatCellName(cell)
		button := bots.Button{
			Label: formatCellLabel(b.Localizer, square), Color: markColors[square.Mark], Cell: name, AccessibleLabel: name + ": " + b.describeCell(cell),
			Data: action.With(callback.ActionPropose, int(cell)).Encode(), Disabled: disabled, Role: bots.RoleTurnControl,
		}
		if square.Mark != engine.EmptyMark {
			button.Piece = formatPieceLabel(b.Localizer, square.Piece)
		}
		switch isTarget := slices.Contains(b.Scene.TargetCells, cell); {
		case b.isProposed(cell):
			button.Label, button.Color = proposedLabel, bots.Green
		case b.isSourceCell(cell):
			button.Label, button.Color, button.Role = sourceLabel, bots.Green, bots.RoleMoveControl
		case isTarget && square.Mark == engine.EmptyMark:
			button.Label, button.Color, button.Role = targetLabel, bots.Green, bots.RoleMoveControl
		case isTarget:
			button.Color, button.Role = bots.Green, bots.RoleMoveControl
		case b.View.IsInLine(cell):
			button.Color = bots.Green
		case button.Label == emptyCellLabel && b.zones.isZoned():
			button.Label = b.View.Grid.FormatCellName(cell)
		}
		buttons[i] = b.annotateButton(cell, button)
	}
	return slices.Collect(slices.Chunk(buttons, area.Columns))
}

func (b *Board) buildColumnButtons(action callback.Action, limits bots.Limits) [][]bots.Button {
	grid := b.View.Grid
	buttons := make([]bots.Button, grid.Columns)
	for column := range buttons {
		top := grid.CellAt(column, 0)
		buttons[column] = bots.Button{Label: formatColumnName(column), Data: action.With(callback.ActionPropose, int(top)).Encode(), Role: bots.RoleTurnControl}
		if slices.ContainsFunc(b.Scene.ProposedPlacements, func(p render.Placement) bool { return int(p.Cell)%grid.Columns == column }) {
			buttons[column].Label, buttons[column].Color = proposedLabel, bots.Green
		} else if b.View.Squares[top].Mark != engine.EmptyMark {
			buttons[column].Label = terrainLabels[engine.TerrainLocked]
		}
		buttons[column] = b.annotateButton(b.FindLandingCell(top), buttons[column])
	}
	rowCount := (grid.Columns + limits.MaxButtonColumns - 1) / limits.MaxButtonColumns
	return slices.Collect(slices.Chunk(buttons, (grid.Columns+rowCount-1)/rowCount))
}

func (b *Board) buildZoneButtons(action callback.Action) (rows [][]bots.Button) {
	grid := b.View.Grid
	for top := 0; top < grid.Rows; top += b.zones.sideLength {
		var row []bots.Button
		for left := 0; left < grid.Columns; left += b.zones.sideLength {
			row = append(row, b.newZoneButton(grid.CellAt(left, top), action))
		}
		rows = append(rows, row)
	}
	return rows
}

func (b *Board) newZoneButton(corner engine.Cell, action callback.Action) bots.Button {
	grid, zone := b.View.Grid, b.zones.findZone(corner)
	button := bots.Button{Label: b.zones.formatZoneName(zone), Data: action.With(callback.ActionZoomIn, int(corner)).Encode(), Role: bots.RoleTurnControl}
	if !slices.ContainsFunc(b.View.Moves, func(move engine.Move) bool { return zone.Contains(grid.ToCoordinates(move.To)) }) {
		// A press is handled as a cell press, so that the rules supply the reason why no move is legal there.
		button.Label, button.Data = terrainLabels[engine.TerrainLocked], action.With(callback.ActionPropose, int(corner)).Encode()
	}
	for _, region := range b.View.Regions {
		if region.Area == zone && region.Winner != engine.EmptyMark {
			button.Label, button.Color = b.LookupMark(region.Winner), markColors[region.Winner]
		}
	}
	if slices.ContainsFunc(b.Scene.AdvisedMoves, func(s render.Suggestion) bool { return zone.Contains(grid.ToCoordinates(s.Cell)) }) {
		button = markAdvised(button)
	}
	if slices.ContainsFunc(b.Scene.ProposedPlacements, func(p render.Placement) bool { return zone.Contains(grid.ToCoordinates(p.Cell)) }) {
		button.Color = bots.Green
	}
	return button
}

// zoneLayout divides a board that exceeds a platform's button limits into square zones. Selecting a cell then takes two
// presses.
type zoneLayout struct {
	grid engine.Grid
	// sideLength is the width of a zone in cells, or zero if the board needs no zones.
	sideLength int
}

// maxZoneSide keeps a zone's buttons and the picture visible together on a phone.
const maxZoneSide = 5

// newZoneLayout reserves one row for the controls, and prefers a side that divides the board evenly.
func newZoneLayout(view engine.View, limits bots.Limits) zoneLayout {
	grid, maxRows := view.Grid, limits.MaxButtonRows-1
	if view.HasGravity || grid.Columns <= limits.MaxButtonColumns && grid.Rows <= maxRows {
		return zoneLayout{grid: grid}
	}
	maxSide, length := min(limits.MaxButtonColumns, maxRows, maxZoneSide), max(grid.Columns, grid.Rows)
	for side := maxSide; side*maxSide >= length; side-- {
		if length%side == 0 {
			return zoneLayout{grid, side}
		}
	}
	return zoneLayout{grid, maxSide}
}

// IsZoned reports whether m's board is divided into zones on a platform with the given limits.
func IsZoned(m match.Match, limits bots.Limits) bool {
	return newZoneLayout(m.View(engine.NoSeat), limits).isZoned()
}

func (z zoneLayout) isZoned() bool { return z.sideLength != 0 }

func (z zoneLayout) findZone(cell engine.Cell) engine.Area {
	column, row := z.grid.ToCoordinates(cell)
	left, top := column-column%z.sideLength, row-row%z.sideLength
	return engine.Area{Left: left, Top: top, Columns: min(z.sideLength, z.grid.Columns-left), Rows: min(z.sideLength, z.grid.Rows-top)}
}

// findVisibleZone returns the zone whose cells have buttons, or the zero Area. isForced is true if it contains every legal
// move.
func (z zoneLayout) findVisibleZone(p match.ProposalView) (zone engine.Area, isForced bool) {
	if !z.isZoned() || len(p.View.Moves) == 0 {
		return engine.Area{}, false
	}
	zone = z.findZone(p.View.Moves[0].To)
	if !slices.ContainsFunc(p.View.Moves, func(move engine.Move) bool { return !zone.Contains(z.grid.ToCoordinates(move.To)) }) {
		return zone, true
	} else if p.ZoomCell != nil {
		return z.findZone(*p.ZoomCell), false
	}
	return engine.Area{}, false
}

func (z zoneLayout) formatZoneName(zone engine.Area) string {
	return z.grid.FormatCellName(z.grid.CellAt(zone.Left, zone.Top)) + "–" + z.grid.FormatCellName(z.grid.CellAt(zone.Left+zone.Columns-1, zone.Top+zone.Rows-1))
}
