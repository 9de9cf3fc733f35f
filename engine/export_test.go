package engine

// MorrisWithCenterOpening is Morris without the forbidden opening.
var MorrisWithCenterOpening = movementRules{layout: morrisRules.layout, movesAlongLines: true}.newGame("morris", "")
