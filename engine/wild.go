package engine

// Wild is tic-tac-toe in which each player places X or O as they like. Whoever completes a line of either wins.
var Wild = placementRules{grid: grid3x3, lineLength: 3, seatCount: 2, allowsAnyMark: true}.newGame("wild", "Ob2 Xa1 Xc2 Oc1 Oa3")
