package engine

// Morris is played on 3×3. Each player places three pieces, then moves one a step along any of the 8 lines. X may not
// open in the center, which would force a win.
var Morris = morrisRules.newGame("morris", "a1 b2 c3 b1 b3 a3 a1-a2")

var morrisRules = movementRules{layout: []string{"...", "...", "..."}, movesAlongLines: true, forbiddenOpenings: []Cell{4}}
