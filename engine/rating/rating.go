// Package rating implements Glicko-2 as specified in Mark Glickman's "Example of the Glicko-2 system", with one
// rating period per game.
//
// The JSON names in this package are the stored format.
package rating

import (
	"math"
	"time"
)

// Rating is a player's strength at one game.
type Rating struct {
	Points     float64 `json:"points" gorm:"column:points"`
	Deviation  float64 `json:"deviation" gorm:"column:deviation"`
	Volatility float64 `json:"volatility" gorm:"column:volatility"`
}

// Initial is a new player's rating. Its Deviation is the maximum.
var Initial = Rating{Points: 1500, Deviation: 350, Volatility: 0.06}

const (
	// maxEstablishedDeviation is the deviation reached after about 12 games between equal players.
	maxEstablishedDeviation = 110
	// idlePeriod is the time without a game that increases the deviation as much as one rating period.
	idlePeriod = 24 * time.Hour
	// glicko2Scale is the number of rating points per internal Glicko-2 unit.
	glicko2Scale = 173.7178
	// tau limits how fast volatility changes.
	tau                  = 0.5
	convergenceTolerance = 1e-6
)

// IsProvisional reports whether the deviation is still too high for the rating to be reliable.
func (r Rating) IsProvisional() bool { return r.Deviation > maxEstablishedDeviation }

// Change is the effect of one game on a rating.
type Change struct {
	Before Rating `json:"before"`
	After  Rating `json:"after"`
}

// Result is a game against one opponent. Score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// ApplyIdleTime returns the rating after idleTime without a game.
func (r Rating) ApplyIdleTime(idleTime time.Duration) Rating {
	periods := float64(max(idleTime, 0)) / float64(idlePeriod)
	r.Deviation = min(math.Hypot(r.Deviation, glicko2Scale*r.Volatility*math.Sqrt(periods)), Initial.Deviation)
	return r
}

// ApplyResults returns the rating after one rating period with results, which must not be empty.
func (r Rating) ApplyResults(results ...Result) Rating {
	var information, scoreResidual float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/glicko2Scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Points-result.Opponent.Points)/glicko2Scale))
		information += square(weight) * expected * (1 - expected)
		scoreResidual += weight * (result.Score - expected)
	}
	volatility := r.computeVolatility(1/information, scoreResidual/information)
	variance := 1 / (1/(square(r.Deviation/glicko2Scale)+square(volatility)) + information)
	deviation := min(glicko2Scale*math.Sqrt(variance), Initial.Deviation)
	return Rating{Points: r.Points + glicko2Scale*variance*scoreResidual, Deviation: deviation, Volatility: volatility}
}

// computeVolatility implements the paper's step 5 with its variable names. It finds the root of f by the Illinois
// method.
func (r Rating) computeVolatility(v, delta float64) float64 {
	logVariance, totalVariance := math.Log(square(r.Volatility)), square(r.Deviation/glicko2Scale)+v
	f := func(x float64) float64 {
		return math.Exp(x)*(square(delta)-totalVariance-math.Exp(x))/(2*square(totalVariance+math.Exp(x))) - (x-logVariance)/square(tau)
	}
	a, b := logVariance, logVariance-tau
	if square(delta) > totalVariance {
		b = math.Log(square(delta) - totalVariance)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > convergenceTolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
