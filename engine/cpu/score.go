package cpu

import (
	"math"

	"noughts/engine"
)

// score is the value of a position for one player. Each additional ply moves a win or a loss one step toward drawScore,
// so the highest score is the fastest win or the slowest loss. Static evaluations lie in between.
type score int16

const (
	drawScore         score = 0
	maxHeuristicScore score = 20_000
	winScore          score = 30_000
	infiniteScore           = winScore + 1
)

// solvedResult is the winner under best play and the plies to the win. The zero value is a draw.
type solvedResult struct {
	winner engine.Seat
	plies  uint8
}

func (r solvedResult) scoreFor(seat engine.Seat) score {
	switch r.winner {
	case engine.NoSeat:
		return drawScore
	case seat:
		return winScore - score(r.plies)
	default:
		return score(r.plies) - winScore
	}
}

func (s score) isWin() bool      { return s > maxHeuristicScore }
func (s score) isLoss() bool     { return s < -maxHeuristicScore }
func (s score) isDecisive() bool { return s.isWin() || s.isLoss() }

// plies returns the distance to a win or a loss.
func (s score) plies() int { return int(winScore - max(s, -s)) }

// addPlies increases the distance of a win or a loss, and leaves other scores unchanged.
func (s score) addPlies(plies int) score {
	switch {
	case s.isWin():
		return s - score(plies)
	case s.isLoss():
		return s + score(plies)
	}
	return s
}

const (
	evenExpectedScore = 0.5
	// maxExpectedScore caps the chance from a static evaluation or from rollouts. Higher values are reserved for wins
	// that a search has found but not proven.
	maxExpectedScore = 0.96
)

// evalScale is the static evaluation at which the mover's chance is 0.75.
type evalScale float64

// These round figures were checked against self-play results. "noughts-bench calibrate" reports how well they fit.
const (
	stacksScale evalScale = 30
	fourScale   evalScale = 30
	gomokuScale evalScale = 170
	pairsScale  evalScale = 200
)

// toExpectedScore maps a static evaluation of 0 to evenExpectedScore, and one of s to about 0.75.
func (s evalScale) toExpectedScore(value score) float64 {
	// The shorter an unproven win, the fewer defenses the search can have pruned.
	uncertainty := (1 - maxExpectedScore) * (1 - 0.8/math.Sqrt(float64(value.plies())))
	switch {
	case value.isWin():
		return 1 - uncertainty
	case value.isLoss():
		return uncertainty
	}
	advantage := float64(value) / float64(s)
	return evenExpectedScore + (maxExpectedScore-evenExpectedScore)*math.Tanh(0.6*advantage)
}

func scaleRolloutWinRate(winRate float64) float64 {
	return 1 - maxExpectedScore + (2*maxExpectedScore-1)*winRate
}

// scalePhantomValue converts expectedValue to a chance. That value assumes an opponent who does not plan, so it is
// discounted more as freeCellCount, the opponent's room to plan, grows.
func scalePhantomValue(expectedValue float32, freeCellCount int) float64 {
	chance := math.Pow(max(float64(1+expectedValue)/2, 0), 1+float64(max(freeCellCount-2, 0))/4)
	// Rounding makes equivalent moves tie.
	return math.Round(1000*chance) / 1000
}
