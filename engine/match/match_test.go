package match_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

var (
	ann             = match.Person{ID: "ann", Name: "Ann", Handle: "ann"}
	bob             = match.Person{ID: "bob", Name: "Bob", Handle: "Bob"}
	eve             = match.Person{ID: "eve", Name: "Eve"}
	testTimeControl = match.TimeControl{TurnTimeout: time.Minute, CPUDelay: 600 * time.Millisecond}
	classicSetup    = match.Setup{Game: engine.Classic.ID, TimeControl: testTimeControl}
	startTime       = time.Unix(1_800_000_000, 0).UTC()
)

func newSeededRNG() *rand.Rand { return rand.New(rand.NewPCG(5, 6)) }

func TestImpulsesAreDrawnIndependently(t *testing.T) {
	const gameCount = 30_000
	rng := newSeededRNG()
	var edgeRate, bottomRightRate, bothImpulsesRate, bothPlayersRate float64
	for range gameCount {
		m := match.NewAgainstCPU(classicSetup, ann, cpu.Easy, startTime, rng)
		own, other := m.Player(engine.First).Impulses, m.Player(engine.Second).Impulses
		for frequency, occurred := range map[*float64]bool{
			&edgeRate: own.FavorsEdge, &bottomRightRate: own.FavorsBottomRight, &bothImpulsesRate: own.FavorsEdge && own.FavorsBottomRight, &bothPlayersRate: own.FavorsEdge && other.FavorsEdge,
		} {
			if occurred {
				*frequency += 1.0 / gameCount
			}
		}
	}
	assert.InDelta(t, 1.0/3, edgeRate, 0.01)
	assert.InDelta(t, 1.0/5, bottomRightRate, 0.01)
	assert.InDelta(t, 1.0/15, bothImpulsesRate, 0.01)
	assert.InDelta(t, 1.0/9, bothPlayersRate, 0.01)
}

func TestInvitationByHandleSeatsOnlyInvitee(t *testing.T) {
	_, err := match.NewChallenge(classicSetup, ann, match.Person{Handle: "ANN"}, startTime, newSeededRNG())
	require.ErrorIs(t, err, match.ErrSelfChallenge)

	m, err := match.NewChallenge(classicSetup, ann, match.Person{Handle: "bob"}, startTime, newSeededRNG())
	require.NoError(t, err)
	_, err = m.Join(eve, startTime, newSeededRNG())
	require.ErrorIs(t, err, match.ErrNotInvited)
	_, err = m.Join(bob, startTime.Add(5*time.Minute), newSeededRNG())
	require.ErrorIs(t, err, match.ErrChallengeOver)

	m, err = m.Join(bob, startTime, newSeededRNG())
	require.NoError(t, err)
	assert.Equal(t, engine.Second, m.FindSeat(bob))
	assert.Equal(t, engine.NoSeat, m.FindSeat(match.Person{ID: "eve", Handle: "bob"}), "another account with the same handle must have no seat")
}

func encodeMatch(t *testing.T, m match.Match) string {
	t.Helper()
	encoded, err := json.Marshal(m)
	require.NoError(t, err)
	return string(encoded)
}

// applyRandomAction applies a random action by actor, weighted toward valid presses.
func applyRandomAction(m match.Match, actor match.Person, now time.Time, rng *rand.Rand) (match.Match, error) {
	p := m.BuildProposalView(m.Mover())
	switch sample := rng.IntN(400); {
	case sample < 130 && len(p.View.Moves) > 0:
		move := p.View.Moves[rng.IntN(len(p.View.Moves))]
		if move.HasFrom && rng.IntN(2) == 0 {
			move.To = move.From
		}
		return m.PickCell(actor, m.TurnCount(), move.To)
	case sample < 160:
		return m.PickCell(actor, m.TurnCount()-rng.IntN(8)/7, engine.Cell(rng.IntN(p.View.Grid.CellCount()+1)))
	case sample < 300:
		return m.AcceptProposal(actor, m.TurnCount(), now)
	case sample < 320:
		return m.PickStep(actor, m.TurnCount(), rng.IntN(3))
	case sample < 340:
		return m.PickPiece(actor, m.TurnCount(), rng.IntN(4))
	case sample < 375:
		return m.Join(actor, now, rng)
	case sample < 382:
		return m.SeatCPU(actor, engine.Seat(rng.IntN(5)), now, rng)
	case sample < 384:
		return m.Decline(actor, now)
	case sample < 386:
		return m.Withdraw(actor, now)
	case sample < 390:
		return m.Resign(actor, now)
	case sample < 391:
		return m.LeaveChat(actor, now)
	case sample < 392:
		return m.Restart(actor, now)
	case sample < 396:
		return m.OfferOrAcceptDraw(actor)
	default:
		return m.OfferRematch(actor)
	}
}

// For any sequence of actions: no call modifies its receiver, a rejected action is a UserError and changes nothing, a
// match survives a JSON round trip, and a result is final.
func TestRandomActionsPreserveMatchInvariants(t *testing.T) {
	rng, seenEndings := newSeededRNG(), map[match.Ending]bool{}
	for iteration := range 20 * len(engine.Games) {
		now, setup := startTime, match.Setup{Game: engine.Games[iteration%len(engine.Games)].ID, TimeControl: testTimeControl, Side: match.RandomSide}
		m, err := match.NewChallenge(setup, ann, bob, now, rng)
		require.NoError(t, err)
		if iteration%2 == 0 {
			m = match.NewAgainstCPU(setup, ann, cpu.Easy, now, rng)
		}
		for actionsAfterEnd := 0; actionsAfterEnd < 5; {
			actor, before := []match.Person{ann, bob, eve}[rng.IntN(3)], encodeMatch(t, m)
			if m.AwaitsPerson() && rng.IntN(3) > 0 {
				actor = m.Player(m.Mover()).Person
			}
			next, err := applyRandomAction(m, actor, now, rng)
			if err != nil {
				userError, _ := errors.AsType[match.UserError](err)
				require.NotEmpty(t, userError, "%v in %s", err, before)
				require.Equal(t, before, encodeMatch(t, next))
			} else {
				require.True(t, m.Phase == match.PhaseChallenge || m.FindSeat(actor) != engine.NoSeat, "a non-player modified the match %s", before)
			}
			if next.AwaitsCPU() && rng.IntN(2) == 0 {
				next, err = next.PlayCPUTurn(cpu.ChooseTurn(t.Context(), cpu.Request{Game: m.Game, View: next.View(next.Mover()), Level: cpu.Easy, RNG: rng}), now)
				require.NoError(t, err)
			} else if rng.IntN(150) == 0 {
				now = now.Add(time.Hour)
				next = next.HandleDeadline(now)
			}
			require.Equal(t, before, encodeMatch(t, m))
			for seat := range m.Seats {
				if result := m.ComputeTally(seat); result.GameCount() > 0 {
					require.Equal(t, result, next.ComputeTally(seat))
				}
			}
			if !m.IsLive() {
				require.Equal(t, m.Result, next.Result)
				seenEndings[m.Result.Ending] = true
				actionsAfterEnd++
			}
			m = next
		}
		var stored match.Match
		require.NoError(t, json.Unmarshal([]byte(encodeMatch(t, m)), &stored))
		require.Equal(t, m, stored)
	}
	assert.GreaterOrEqual(t, len(seenEndings), 11, "random actions must reach all but the rarest endings")
}

func TestMatchEndsInDrawAtMaxMoves(t *testing.T) {
	rng := newSeededRNG()
	m := newStartedMatch(t, engine.Stacks)
	for m.IsLive() {
		state := m.View(engine.NoSeat).PublicState
		moves := slices.DeleteFunc(state.Moves(), func(move engine.Move) bool {
			next, _ := state.Play(move)
			// With two large pieces each, there is never a line.
			return !move.HasFrom && move.Piece.Size != engine.Large || next.Outcome().Over
		})
		m, _ = m.PlayCPUTurn(cpu.Choice{Moves: []engine.Move{moves[rng.IntN(len(moves))]}}, startTime)
	}
	assert.Equal(t, match.Result{Ending: match.ByMoveLimit}, m.Result)
	assert.Len(t, m.Moves, match.MaxMoves)
	assert.Less(t, len(encodeMatch(t, m)), 60_000, "the JSON must fit a MySQL TEXT column")
}
