package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

// saveMutation loads, mutates and saves match id, with the field sizes of a press on Discord.
func saveMutation(b *testing.B, s *store.Store, id match.ID, mutate func(match.Match) (match.Match, error)) {
	stored, err := s.Load(b.Context(), id)
	require.NoError(b, err)
	stored.Match, err = mutate(stored.Match)
	require.NoError(b, err)
	stored.Primary.EditToken, stored.Primary.Revision = strings.Repeat("token", 40), delivery.Revision(time.Now().UnixNano())
	stored.MatchDueAt, stored.MatchOrMessageDueAt = time.Now().Add(time.Minute), time.Now().Add(time.Duration(stored.Match.TurnCount())*time.Second)
	require.NoError(b, s.Save(b.Context(), &stored, nil))
}

func BenchmarkLoadAndSave(b *testing.B) {
	s := openTestStore(b, storetest.NewDatabase(b, "sqlite"))
	id := createMatch(b, s, newStoredMatch(newStartedMatch(b, ann, bob))).ID
	for b.Loop() {
		saveMutation(b, s, id, func(m match.Match) (match.Match, error) { return m, nil })
	}
}

// BenchmarkRatedGame measures all store calls of one game except those for intermediate moves.
func BenchmarkRatedGame(b *testing.B) {
	s, ctx := openTestStore(b, storetest.NewDatabase(b, "sqlite")), b.Context()
	newPerson := func(number int) match.Person {
		return match.Person{ID: match.PlayerID(fmt.Sprint("discord:", 1<<60+number)), Name: "Ann", Handle: fmt.Sprint("ann", number), CommunityID: "discord:1"}
	}
	runAdmissionQueries := func(joiner, other match.Person) {
		for _, p := range []match.Person{joiner, other} {
			_, err := s.LoadProfile(ctx, p.ID)
			require.NoError(b, err)
		}
		_, err := s.LoadCommunity(ctx, joiner.CommunityID)
		require.NoError(b, err)
		_, err = s.CountLiveByPlayer(ctx, joiner.ID, match.PhasePlaying)
		require.NoError(b, err)
	}
	for game := 0; b.Loop(); game++ {
		host, guest := newPerson(game%499), newPerson(500+game%503)
		runAdmissionQueries(host, guest)
		_, err := s.TryConsumeMention(ctx, guest.Handle, time.Now(), 3, time.Minute)
		require.NoError(b, err)
		m, err := match.NewChallenge(classicSetup, host, guest, startTime, newRNG())
		require.NoError(b, err)
		id := createMatch(b, s, newStoredMatch(m)).ID
		runAdmissionQueries(guest, host)
		saveMutation(b, s, id, func(m match.Match) (match.Match, error) { return m.Join(guest, startTime, newRNG()) })
		saveMutation(b, s, id, func(m match.Match) (match.Match, error) { return playMoves(m, classicWinMoves), nil })
	}
}
