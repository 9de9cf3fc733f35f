package callback_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
)

func TestSignedChallengeEncodingRoundTrips(t *testing.T) {
	minimal := callback.ChallengeParams{Host: "telegram:7", IssuedAt: time.UnixMilli(36), Game: "four"}
	full := minimal
	full.Clock, full.Side = match.FiveMinutes, match.FirstSide
	for data, challenge := range map[bots.ButtonData]callback.SignedChallenge{
		"+sig.10.four.5m.1.telegram:7": {Kind: callback.ActionJoin, ChallengeParams: full, Signature: "sig"},
		"-sig.10.four..0.telegram:7":   {Kind: callback.ActionWithdraw, ChallengeParams: minimal, Signature: "sig"},
	} {
		assert.Equal(t, data, challenge.Encode())
		parsed, ok := callback.ParseSignedChallenge(data)
		assert.True(t, ok, data)
		assert.Equal(t, challenge, parsed)
	}
}

func TestParseSignedChallengeRejectsMalformedData(t *testing.T) {
	for _, data := range []bots.ButtonData{"", "+", "sig.10.four.5m.1.telegram:7", "+sig.010.four.5m.1.telegram:7", "+sig.10.four.5m.9.telegram:7"} {
		_, ok := callback.ParseSignedChallenge(data)
		assert.False(t, ok, data)
	}
}
