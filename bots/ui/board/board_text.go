package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
)

// maxFullyListedCells is the largest cell count for which the alt text lists every cell.
const maxFullyListedCells = 16

func formatColumnName(column int) string { return string(rune('a' + column)) }

// FormatCellName returns the name of cell: its position in words on a 3×3 grid, and its coordinates otherwise.
func FormatCellName(l i18n.Localizer, grid engine.Grid, cell engine.Cell) string {
	if grid == (engine.Grid{Columns: 3, Rows: 3}) {
		return l.Lookup("cell." + i18n.ToKeySuffix(cell))
	}
	return grid.FormatCellName(cell)
}

func (b *Board) formatCellName(cell engine.Cell) string {
	return FormatCellName(b.Localizer, b.View.Grid, cell)
}

func (b *Board) describeCell(cell engine.Cell) string {
	square := b.View.Squares[cell]
	parts := make([]string, 0, 4)
	appendIf := func(key i18n.Key, condition bool) {
		if condition {
			parts = append(parts, b.Lookup(key))
		}
	}
	if square.Mark != engine.EmptyMark {
		parts = append(parts, formatPieceName(b.Localizer, square.Piece))
	}
	appendIf("alt.vanishing", square.VanishesNext)
	appendIf("alt.selected", b.isSourceCell(cell))
	appendIf("alt.proposed", b.isProposed(cell))
	appendIf("alt.target", !b.isProposed(cell) && slices.Contains(b.Scene.TargetCells, cell))
	if square.Terrain != engine.TerrainPlain {
		parts = append(parts, b.Format("alt.terrain."+i18n.ToKeySuffix(square.Terrain), i18n.Args{"mark": b.FormatMark(max(square.Owner, engine.X))}).String())
	}
	appendIf("alt.free", len(parts) == 0)
	return strings.Join(parts, " ")
}

func (b *Board) formatAltText() string {
	sentences := []string{b.describeByCell()}
	if b.View.Grid.CellCount() > maxFullyListedCells {
		sentences = b.describeByMark()
	}
	// One move seldom completes more than two lines, and alt text has a length limit.
	for _, line := range b.View.Lines[:min(len(b.View.Lines), 2)] {
		args := i18n.Args{"from": i18n.NewPlainText(b.formatCellName(line[0])), "to": i18n.NewPlainText(b.formatCellName(line[len(line)-1]))}
		sentences = append(sentences, b.Format("alt.line", args).String())
	}
	return strings.Join(sentences, " ")
}

func (b *Board) describeByCell() string {
	grid := b.View.Grid
	rows := make([]string, grid.Rows)
	for row := range rows {
		cells := make([]string, grid.Columns)
		for column := range cells {
			cells[column] = b.describeCell(grid.CellAt(column, row))
		}
		rows[row] = strings.Join(cells, ", ")
	}
	return b.Format("alt.board", i18n.Args{"rows": i18n.NewPlainText(strings.Join(rows, "; "))}).String()
}

func (b *Board) describeByMark() []string {
	grid := b.View.Grid
	sentences := []string{b.Format("alt.size", i18n.Args{"columns": i18n.FormatNumber(grid.Columns), "rows": i18n.FormatNumber(grid.Rows)}).String()}
	appendCellList := func(heading string, predicate func(engine.Cell) bool) {
		var names []string
		for cell := range engine.Cell(grid.CellCount()) {
			if predicate(cell) {
				names = append(names, grid.FormatCellName(cell))
			}
		}
		if names != nil {
			sentences = append(sentences, heading+": "+strings.Join(names, " ")+".")
		}
	}
	for _, mark := range []engine.Mark{engine.X, engine.O, engine.Triangle} {
		appendCellList(b.LookupMark(mark), func(cell engine.Cell) bool { return b.View.Squares[cell].Mark == mark })
	}
	appendCellList(b.Lookup("alt.last_move"), func(cell engine.Cell) bool { return slices.Contains(b.Scene.LastMoveCells, cell) })
	appendCellList(b.Lookup("alt.proposal"), b.isProposed)
	return sentences
}

// FormatDiagram returns the board as monospaced text, for use when there is no picture.
func (b *Board) FormatDiagram() bots.Text {
	grid := b.View.Grid
	formatRow := func(heading string, formatLabel func(column int) string) bots.Text {
		labels := []string{fmt.Sprintf("%2s", heading)}
		for column := range grid.Columns {
			labels = append(labels, formatLabel(column))
		}
		return bots.Text{{Text: strings.Join(labels, " "), Style: bots.StyleCode}}
	}
	rows := []bots.Text{formatRow("#", formatColumnName)}
	for row := range grid.Rows {
		rows = append(rows, formatRow(strconv.Itoa(row+1), func(column int) string {
			if cell := grid.CellAt(column, row); !b.isProposed(cell) {
				return formatCellLabel(b.Localizer, b.View.Squares[cell])
			}
			return "+"
		}))
	}
	return i18n.JoinLines(rows...)
}

// FormatMoves describes proposed or played moves.
func FormatMoves(l i18n.Localizer, view engine.View, moves []engine.Move) bots.Text {
	names := make([]string, len(moves))
	for i, move := range moves {
		key, args := i18n.Key("move.place"), i18n.Args{"to": i18n.NewPlainText(FormatCellName(l, view.Grid, move.To))}
		if move.HasFrom {
			key, args["from"] = "move.from_to", i18n.NewPlainText(FormatCellName(l, view.Grid, move.From))
		} else if move.Piece != (engine.Piece{}) {
			key, args["piece"] = "move.piece", i18n.NewPlainText(formatPieceName(l, move.Piece))
		}
		names[i] = l.Format(key, args).String()
	}
	return i18n.NewPlainText(strings.Join(names, l.Lookup("list.and")))
}

// FormatPrompt describes the mover's proposal, or the input that is needed next.
func FormatPrompt(l i18n.Localizer, p match.ProposalView, isPickingZone bool) bots.Text {
	moves, isComplete := p.ListProposedMoves()
	switch active := p.Steps[p.ActiveIndex]; {
	case isComplete:
		return l.Format("prompt.complete", i18n.Args{"moves": FormatMoves(l, p.View, moves)})
	case len(moves) > 0:
		return l.Format("prompt.incomplete", i18n.Args{"moves": FormatMoves(l, p.View, moves)})
	case active.From != nil:
		return l.Format("prompt.to", i18n.Args{"from": i18n.NewPlainText(FormatCellName(l, p.View.Grid, *active.From))})
	case isPickingZone:
		return l.Format("prompt.zone", nil)
	case p.View.HasGravity:
		return l.Format("prompt.column", nil)
	case len(p.Steps) > 1:
		return l.Format("prompt.cells", i18n.Args{"count": i18n.FormatNumber(len(p.Steps))})
	}
	slideIndex := slices.IndexFunc(p.View.Moves, func(move engine.Move) bool { return move.HasFrom })
	_, canPlace := p.FindPieceForStep(match.Step{})
	switch {
	case slideIndex >= 0 && canPlace:
		return l.Format("prompt.cell_or_piece", nil)
	case slideIndex >= 0:
		return l.Format("prompt.from", nil)
	}
	return l.Format("prompt.cell", nil)
}

func formatPieceLabel(l i18n.Localizer, piece engine.Piece) string {
	return l.LookupMark(piece.Mark) + []string{"", "₁", "₂", "₃"}[piece.Size]
}

func formatPieceName(l i18n.Localizer, piece engine.Piece) string {
	if piece.Size == 0 {
		return l.LookupMark(piece.Mark)
	}
	return l.Format("size."+i18n.ToKeySuffix(piece.Size), i18n.Args{"mark": l.FormatMark(piece.Mark)}).String()
}

func formatSupplyLabel(l i18n.Localizer, supply engine.PieceSupply) string {
	if supply.Unlimited {
		return formatPieceLabel(l, supply.Piece)
	}
	return formatPieceLabel(l, supply.Piece) + " ×" + strconv.Itoa(supply.Count)
}

// countReserve returns the number of pieces in reserve. isLimited is false if reserve is empty or unlimited.
func countReserve(reserve []engine.PieceSupply) (size int, isLimited bool) {
	for _, supply := range reserve {
		size, isLimited = size+supply.Count, !supply.Unlimited
	}
	return size, isLimited
}

// FormatReserve lists each piece in reserve with its count.
func FormatReserve(l i18n.Localizer, reserve []engine.PieceSupply) bots.Text {
	labels := make([]string, len(reserve))
	for i, supply := range reserve {
		labels[i] = formatSupplyLabel(l, supply)
	}
	return i18n.NewPlainText(strings.Join(labels, " · "))
}

// FormatPieceTip returns the rule for piece in game.
func FormatPieceTip(l i18n.Localizer, game engine.GameID, piece engine.Piece) bots.Text {
	return l.Format("game."+i18n.Key(game)+".piece."+i18n.ToKeySuffix(piece.Size), i18n.Args{"piece": i18n.NewPlainText(formatPieceLabel(l, piece))})
}
