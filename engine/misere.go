package engine

// Misere is tic-tac-toe in which whoever completes a line loses.
var Misere = placementRules{grid: grid3x3, lineLength: 3, seatCount: 2, lineLoses: true}.newGame("misere", "a1 b2 b1 c3 c2 a3 a2 b3")
