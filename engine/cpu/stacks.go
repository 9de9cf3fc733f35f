package cpu

import (
	"slices"

	"noughts/engine"
)

// stacksPosition is engine.Stacks on bitboards. It detects a draw by repetition only at the root.
type stacksPosition struct {
	undoStack[stacksBoard]
	repetitionMoves []engine.Move
}

type stacksBoard struct {
	own, opponent sizeBitboards
	mover         engine.Seat
	result        engine.Outcome
}

// sizeBitboards has one bitboard per piece size. Index 0 is unused.
type sizeBitboards [engine.Large + 1]bitboard3x3

const piecesPerSize = 2

func newStacksPosition(view engine.View) evaluablePosition {
	p := &stacksPosition{}
	p.current.mover = view.Turn()
	for cell, square := range view.Squares {
		marksBySize := [engine.Large + 1]engine.Mark{engine.Small: square.CoveredMarks[0], engine.Medium: square.CoveredMarks[1]}
		marksBySize[square.Size] = square.Mark
		for size, mark := range marksBySize {
			if mark == view.Turn().Mark() {
				p.current.own[size] |= toBitboard3x3(cell)
			} else if mark != engine.EmptyMark {
				p.current.opponent[size] |= toBitboard3x3(cell)
			}
		}
	}
	for _, move := range view.Moves {
		if engine.MustPlay(view.PublicState, move).Outcome().Cause == engine.ByRepetition {
			p.repetitionMoves = append(p.repetitionMoves, move)
		}
	}
	return p
}

// placeableCells returns, per size, the cells that accept a piece of that size. Pieces one size smaller are uncovered
// in exactly those cells.
func (b *stacksBoard) placeableCells() (placeable sizeBitboards) {
	placeable[engine.Large] = fullBoard3x3 &^ (b.own[engine.Large] | b.opponent[engine.Large])
	placeable[engine.Medium] = placeable[engine.Large] &^ (b.own[engine.Medium] | b.opponent[engine.Medium])
	placeable[engine.Small] = placeable[engine.Medium] &^ (b.own[engine.Small] | b.opponent[engine.Small])
	return placeable
}

func (b *sizeBitboards) selectUncoveredPieces(placeable sizeBitboards) sizeBitboards {
	return sizeBitboards{0, b[engine.Small] & placeable[engine.Medium], b[engine.Medium] & placeable[engine.Large], b[engine.Large]}
}

func (b sizeBitboards) union() bitboard3x3 {
	return b[engine.Small] | b[engine.Medium] | b[engine.Large]
}

func (b *stacksBoard) topPieces() (own, opponent bitboard3x3) {
	placeable := b.placeableCells()
	return b.own.selectUncoveredPieces(placeable).union(), b.opponent.selectUncoveredPieces(placeable).union()
}

func (p *stacksPosition) turn() engine.Seat       { return p.current.mover }
func (p *stacksPosition) outcome() engine.Outcome { return p.current.result }
func (p *stacksPosition) mustBlock() bool         { return false }

func (p *stacksPosition) appendMoves(dst []engine.Move) []engine.Move {
	return p.current.appendMovesToCells(fullBoard3x3, dst)
}

// appendMovesToCells appends the moves to targets: placements before relocations, and large pieces before small.
func (b *stacksBoard) appendMovesToCells(targets bitboard3x3, dst []engine.Move) []engine.Move {
	placeable := b.placeableCells()
	for size := engine.Large; size >= engine.Small; size-- {
		if b.own[size].count() < piecesPerSize {
			for to := range (placeable[size] & targets).cells {
				dst = append(dst, engine.Move{To: engine.Cell(to), Piece: engine.Piece{Mark: b.mover.Mark(), Size: size}})
			}
		}
	}
	movable := b.own.selectUncoveredPieces(placeable)
	for size := engine.Large; size >= engine.Small; size-- {
		for from := range movable[size].cells {
			for to := range (placeable[size] & targets).cells {
				dst = append(dst, engine.Move{To: engine.Cell(to), HasFrom: true, From: engine.Cell(from)})
			}
		}
	}
	return dst
}

func (b *stacksBoard) play(move engine.Move) {
	size := move.Piece.Size
	if move.HasFrom {
		from := toBitboard3x3(int(move.From))
		size = engine.Large
		for b.own[size]&from == 0 {
			size--
		}
		b.own[size] &^= from
	}
	b.own[size] |= toBitboard3x3(int(move.To))
	if own, opponent := b.topPieces(); opponent.hasLine() {
		b.result = newWinOutcome(b.mover.Opponent())
	} else if own.hasLine() {
		b.result = newWinOutcome(b.mover)
	}
	b.own, b.opponent, b.mover = b.opponent, b.own, b.mover.Opponent()
}

func (p *stacksPosition) play(move engine.Move) {
	p.push()
	if p.current.play(move); len(p.history) == 1 && slices.Contains(p.repetitionMoves, move) {
		p.current.result.Over = true
	}
}

func (p *stacksPosition) canWin() bool {
	own, _ := p.current.topPieces()
	targets := own.findWinningCells() & p.current.placeableCells()[engine.Large]
	if targets == 0 {
		return false
	}
	var buffer [16]engine.Move
	for _, move := range p.current.appendMovesToCells(targets, buffer[:0]) {
		next := p.current
		if next.play(move); next.result.Winner == p.current.mover {
			return true
		}
	}
	return false
}

func (p *stacksPosition) hash() uint64 {
	key := uint64(p.current.mover)
	for size := engine.Small; size <= engine.Large; size++ {
		key = key<<18 | uint64(p.current.own[size])<<9 | uint64(p.current.opponent[size])
	}
	return mixHash(key)
}

// evaluate counts the lines through each top piece, weighted by size because a larger piece is harder to cover.
func (p *stacksPosition) evaluate() score {
	placeable, value := p.current.placeableCells(), 0
	own, opponent := p.current.own.selectUncoveredPieces(placeable), p.current.opponent.selectUncoveredPieces(placeable)
	for size := engine.Small; size <= engine.Large; size++ {
		value += int(size+1) * (own[size].countLinesThroughCells() - opponent[size].countLinesThroughCells())
	}
	return score(value)
}
