package engine

// Pairs is played on 12×12, where six or more in a row wins. The first turn places one mark, and every later turn two.
var Pairs = placementRules{grid: Grid{Columns: 12, Rows: 12}, lineLength: 6, seatCount: 2, twoMovesPerTurn: true}.newGame("pairs",
	"f6 g6 f7 g7 e5 h6 e7 h8 g5 d7 i6 d4 i9")
