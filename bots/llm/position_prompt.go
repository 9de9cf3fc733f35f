package llm

import (
	"fmt"
	"slices"
	"strings"

	"noughts/engine"
)

var (
	markSymbols  = [...]string{engine.EmptyMark: ".", engine.X: "X", engine.O: "O", engine.Triangle: "△"}
	sizePrefixes = [...]string{engine.Small: "small ", engine.Medium: "medium ", engine.Large: "large "}
	seatOrdinals = [...]string{engine.First: "first", engine.Second: "second", engine.Third: "third"}
)

// describePosition returns the rules of game and the contents of view. Pieces are both drawn and listed, because models
// miscount the columns of a large diagram.
func (c *Client) describePosition(game engine.GameID, view engine.View) string {
	lines := []string{"The rules of a board game: " + c.options.DescribeRules(game), "", "The board, where a1 is top left:"}
	return strings.Join(slices.Concat(lines, formatDiagram(view), describeSquares(view), describeRegions(view), describeReserves(view)), "\n") + "\n\n"
}

func formatDiagram(view engine.View) []string {
	lines := []string{"  "}
	for column := range view.Grid.Columns {
		lines[0] += " " + view.Grid.FormatCellName(view.Grid.CellAt(column, 0))[:1]
	}
	for row := range view.Grid.Rows {
		line := []string{fmt.Sprintf("%2d", row+1)}
		for column := range view.Grid.Columns {
			line = append(line, markSymbols[view.Squares[view.Grid.CellAt(column, row)].Mark])
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}

// describeSquares returns one line per distinct non-zero Square, listing the cells that have it.
func describeSquares(view engine.View) (lines []string) {
	var distinctSquares []engine.Square
	for cell, square := range view.Squares {
		if square == (engine.Square{}) {
			continue
		}
		if !slices.Contains(distinctSquares, square) {
			distinctSquares, lines = append(distinctSquares, square), append(lines, describeSquare(square)+":")
		}
		lines[slices.Index(distinctSquares, square)] += " " + view.Grid.FormatCellName(engine.Cell(cell))
	}
	return lines
}

func describeSquare(square engine.Square) string {
	description := "empty"
	if square.Mark != engine.EmptyMark {
		description = describePiece(square.Piece)
	}
	if square.VanishesNext {
		description += ", next to vanish"
	}
	for i, mark := range slices.Backward(square.CoveredMarks[:]) {
		if mark != engine.EmptyMark {
			description += ", over a " + describePiece(engine.Piece{Mark: mark, Size: engine.Small + engine.Size(i)})
		}
	}
	switch square.Terrain {
	case engine.TerrainExclusive:
		description += ", exclusive to " + markSymbols[square.Owner]
	case engine.TerrainLocked:
		description += ", locked"
	case engine.TerrainSticky:
		description += ", sticky"
	case engine.TerrainHidden:
		description = "cloaked, so perhaps taken"
	}
	return description
}

func describePiece(piece engine.Piece) string {
	return sizePrefixes[piece.Size] + markSymbols[piece.Mark]
}

func describeRegions(view engine.View) (lines []string) {
	for _, region := range view.Regions {
		state := "full"
		if region.Winner != engine.EmptyMark {
			state = "won by " + markSymbols[region.Winner]
		}
		if region.Closed {
			first, last := view.Grid.CellAt(region.Left, region.Top), view.Grid.CellAt(region.Left+region.Columns-1, region.Top+region.Rows-1)
			lines = append(lines, fmt.Sprintf("The small board from %s to %s is %s.", view.Grid.FormatCellName(first), view.Grid.FormatCellName(last), state))
		}
	}
	return lines
}

func describeReserves(view engine.View) (lines []string) {
	for i, reserve := range view.Reserves {
		var supplies []string
		for _, supply := range reserve {
			if supply.Count > 0 && !supply.Unlimited {
				supplies = append(supplies, fmt.Sprintf("%d %s", supply.Count, describePiece(supply.Piece)))
			}
		}
		if supplies != nil {
			lines = append(lines, fmt.Sprintf("Still to place for %s: %s.", describeSeat(view, engine.First+engine.Seat(i)), strings.Join(supplies, ", ")))
		}
	}
	return lines
}

// describeSeat names seat by its mark, or by its ordinal if it can also place other marks.
func describeSeat(view engine.View, seat engine.Seat) string {
	if slices.ContainsFunc(view.Reserve(seat), func(supply engine.PieceSupply) bool { return supply.Piece.Mark != seat.Mark() }) {
		return "the " + seatOrdinals[seat] + " player"
	}
	return markSymbols[seat.Mark()]
}
