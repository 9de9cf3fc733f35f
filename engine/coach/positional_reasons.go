package coach

import (
	"slices"

	"noughts/engine"
)

// The detectors in this file use only the visible marks.

// findFullestLines returns, of the lines through b.targets that are open to one of marks in view, those with the
// highest mark count, and that count.
func (b reasonBuilder) findFullestLines(view engine.View, marks ...engine.Mark) (fullest [][]engine.Cell, maxCount int) {
	for _, line := range listLines(view) {
		for _, mark := range marks {
			count, isOpen := countMarksInLine(view, line, mark)
			if !isOpen || count == 0 || count < maxCount || !hasCommonCell(line, b.targets) {
				continue
			}
			if count > maxCount {
				fullest, maxCount = nil, count
			}
			fullest = append(fullest, line)
		}
	}
	return fullest, maxCount
}

// findOwnLines returns the mover's fullest lines through b.targets after the turn.
func (b reasonBuilder) findOwnLines() (lines [][]engine.Cell, markCount int) {
	return b.findFullestLines(b.after, b.seat.Mark())
}

// findBlockedLines returns the opponents' fullest lines that the turn blocks.
func (b reasonBuilder) findBlockedLines() (lines [][]engine.Cell, markCount int) {
	var opponentMarks []engine.Mark
	for _, seat := range b.before.TurnOrder[1:] {
		opponentMarks = append(opponentMarks, seat.Mark())
	}
	return b.findFullestLines(b.before, opponentMarks...)
}

// detectLineCompletion reports a line that the turn completes, or else an opponent's line whose last gap it fills.
func (b reasonBuilder) detectLineCompletion(completesKind, blocksKind ReasonKind) Reason {
	if lines, markCount := b.findOwnLines(); markCount == b.before.LineLength {
		return b.newLineReason(completesKind, lines[0])
	}
	if lines, markCount := b.findBlockedLines(); markCount == b.before.LineLength-1 {
		return b.newLineReason(blocksKind, lines[0])
	}
	return Reason{}
}

func (b reasonBuilder) detectVisibleLine() Reason {
	return b.detectLineCompletion(ReasonMayWin, ReasonBlocksLine)
}

func (b reasonBuilder) detectSmallBoardLine() Reason {
	if b.before.Regions == nil {
		return Reason{}
	}
	return b.detectLineCompletion(ReasonWinsBoard, ReasonBlocksBoard)
}

// detectPositionalReason prefers ReasonExtendsLines to ReasonBlocksOpenLines if the own lines have more marks.
func (b reasonBuilder) detectPositionalReason() Reason {
	ownLines, ownCount := b.findOwnLines()
	blockedLines, opponentCount := b.findBlockedLines()
	switch extension := b.detectLineExtension(); {
	case extension.Kind != "" && ownCount > opponentCount:
		return extension
	case blockedLines != nil && (opponentCount > 1 || len(blockedLines) >= len(ownLines)):
		return b.removeEmptyCells(b.newLineReason(ReasonBlocksOpenLines, dedupeOverlappingLines(b.before, blockedLines)...))
	case extension.Kind != "":
		return extension
	case ownLines != nil:
		lines := b.newLineReason(ReasonOpensLines, dedupeOverlappingLines(b.before, ownLines)...).Lines
		return Reason{Kind: ReasonOpensLines, Lines: lines, SmallBoardNumber: findSmallBoardNumber(b.before, b.targets[0])}
	}
	return Reason{}
}

func (b reasonBuilder) detectLineExtension() Reason {
	if ownLines, markCount := b.findOwnLines(); markCount > 1 && b.benefitsFromLines() {
		return b.removeEmptyCells(b.newLineReason(ReasonExtendsLines, dedupeOverlappingLines(b.before, ownLines)...))
	}
	return Reason{}
}

// benefitsFromLines is false if a line loses, or if the players share their marks.
func (b reasonBuilder) benefitsFromLines() bool {
	return !b.before.LineLoses && !slices.ContainsFunc(b.before.Reserve(b.seat), func(s engine.PieceSupply) bool { return s.Piece.Mark != b.seat.Mark() })
}

func (b reasonBuilder) removeEmptyCells(r Reason) Reason {
	r.Cells = slices.DeleteFunc(r.Cells, func(cell engine.Cell) bool { return b.after.Squares[cell].Mark == engine.EmptyMark })
	return r
}

// dedupeOverlappingLines keeps the first of lines that overlap in the same direction, which players see as one line.
func dedupeOverlappingLines(view engine.View, lines [][]engine.Cell) (distinct [][]engine.Cell) {
	for _, line := range lines {
		if !slices.ContainsFunc(distinct, func(other []engine.Cell) bool {
			return newLine(view, other).Direction == newLine(view, line).Direction && hasCommonCell(other, line)
		}) {
			distinct = append(distinct, line)
		}
	}
	return distinct
}
