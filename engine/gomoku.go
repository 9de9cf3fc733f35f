package engine

// Gomoku is played on 15×15, where five or more in a row wins.
var Gomoku = placementRules{grid: Grid{Columns: 15, Rows: 15}, lineLength: 5, seatCount: 2}.newGame("gomoku",
	"h8 i7 g7 i9 i8 j8 g8 f8 h7 k7 h10 h9 g9 g10 f10 j6 e11 l6 d12")
