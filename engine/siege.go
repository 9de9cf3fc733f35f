package engine

// Siege is played on 4×4 with exclusive (x, o), locked (#) and sticky (:) cells. Each player places three pieces, then
// moves one to any of its 8 neighbors.
var Siege = movementRules{layout: []string{
	"x...",
	".#:.",
	".:#.",
	"...o",
}}.newGame("siege", "b1 c1 c2 d3 a3 b4")
