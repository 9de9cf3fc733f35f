package engine

// Classic is tic-tac-toe: two players take turns to mark an empty cell of a
// 3×3 board. Three in a row wins, and a full board without one is a draw.
var Classic = classicRules.newGame("classic", "b2 b1 a1 c3 a3 c1 a2")

var classicRules = placementRules{grid: grid3x3, lineLength: 3, seatCount: 2}
