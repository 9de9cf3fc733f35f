package callback

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots"
	"noughts/engine"
	"noughts/engine/match"
)

// SignedChallenge is the button data of a challenge from an inline query. The platform does not report when the result is
// posted, so the first press creates the match from this data.
type SignedChallenge struct {
	// Kind is ActionJoin or ActionWithdraw.
	Kind ActionKind
	ChallengeParams
	// Signature proves that Host issued the ChallengeParams.
	Signature string
}

// ChallengeParams are the signed settings of an inline challenge.
type ChallengeParams struct {
	Host     match.PlayerID
	IssuedAt time.Time
	Game     engine.GameID
	Clock    match.Clock
	Side     match.Side
}

// String returns a compact, unambiguous encoding of c. It is the input of the signature.
func (c ChallengeParams) String() string {
	sideNumber := strconv.Itoa(slices.Index(match.Sides, c.Side) + 1)
	return strings.Join([]string{strconv.FormatInt(c.IssuedAt.UnixMilli(), idBase), string(c.Game), string(c.Clock), sideNumber, string(c.Host)}, ".")
}

// SignedChallengePrefixes has the first byte of the data for each Kind.
var SignedChallengePrefixes = map[ActionKind]string{ActionJoin: "+", ActionWithdraw: "-"}

// Encode returns the button data for c.
func (c SignedChallenge) Encode() bots.ButtonData {
	return bots.ButtonData(SignedChallengePrefixes[c.Kind] + c.Signature + "." + c.String())
}

// ParseSignedChallenge accepts only data that Encode can return. It does not verify the signature.
func ParseSignedChallenge(data bots.ButtonData) (c SignedChallenge, ok bool) {
	for kind, prefix := range SignedChallengePrefixes {
		if rest, found := strings.CutPrefix(string(data), prefix); found {
			var fields [6]string
			copy(fields[:], strings.SplitN(rest, ".", len(fields)))
			// A field that does not parse fails the round-trip comparison below.
			millis, _ := strconv.ParseInt(fields[1], idBase, 64)
			c.Kind, c.Signature, c.IssuedAt = kind, fields[0], time.UnixMilli(millis)
			c.Game, c.Clock, c.Host = engine.GameID(fields[2]), match.Clock(fields[3]), match.PlayerID(fields[5])
			if sideNumber, _ := strconv.Atoi(fields[4]); 0 < sideNumber && sideNumber <= len(match.Sides) {
				c.Side = match.Sides[sideNumber-1]
			}
			return c, c.Encode() == data
		}
	}
	return c, false
}
