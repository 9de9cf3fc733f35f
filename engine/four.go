package engine

// Four is played 7 wide and 6 high. A piece drops to the lowest free cell of its column, and four in a row wins.
var Four = placementRules{grid: Grid{Columns: 7, Rows: 6}, lineLength: 4, seatCount: 2, hasGravity: true}.newGame("four",
	"b6 c6 c5 d6 e6 d5 d4 e5 f6 e4 e3")
