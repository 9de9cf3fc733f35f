package engine

// Trio is for three players on 6×6, where four in a row wins. When one leaves, their marks stay and the others play on.
var Trio = placementRules{grid: Grid{Columns: 6, Rows: 6}, lineLength: 4, seatCount: 3}.newGame("trio", "c3 d3 c4 d4 e2 b4 b2 c2 d5 e5")
