// Package dataset generates reproducible input for benchmarks: players, stored matches and self-play games.
package dataset

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

// MinCommunitySize is the lower bound on the number of players in a community.
const MinCommunitySize = 5

const (
	templatesPerGame = 20
	historyDuration  = 365 * 24 * time.Hour
)

// Population holds the players of a busy bot. A player with a lower index has more matches and a larger community.
type Population struct {
	RNG          *rand.Rand
	SeedDuration time.Duration
	// Players, CommunityRanges, MatchCounts and profiles are indexed by player.
	Players         []match.Person
	CommunityRanges []IndexRange
	MatchCounts     []int
	profiles        []profile.Profile
	// templates holds finished matches of each game, whose players are replaced to generate a match.
	templates map[engine.GameID][]match.Match
}

// IndexRange is the player indexes of one community's members.
type IndexRange struct{ Start, Size int }

// newPopulation puts a fifth of playerCount in the first community, and fewer in each later one.
func newPopulation(playerCount int, seed uint64) (*Population, error) {
	p := &Population{RNG: rand.New(rand.NewPCG(seed, 0)), MatchCounts: make([]int, playerCount), templates: map[engine.GameID][]match.Match{}}
	for rank := 1; len(p.Players) < playerCount; rank++ {
		community := IndexRange{len(p.Players), max(int(float64(playerCount)/5/math.Pow(float64(rank), 1.2)), MinCommunitySize)}
		if remaining := playerCount - community.Start; remaining < community.Size+MinCommunitySize {
			community.Size = remaining
		}
		for range community.Size {
			name := fmt.Sprint("player", len(p.Players))
			account := match.Person{ID: match.PlayerID(fmt.Sprint("discord:", p.RNG.Int64())), Name: name, Handle: name}
			p.profiles = append(p.profiles, profile.Profile{Account: account, Settings: profile.Settings{OnGlobalLeaderboard: p.RNG.IntN(3) == 0}})
			account.CommunityID = match.CommunityID(fmt.Sprint("discord:", rank))
			p.Players, p.CommunityRanges = append(p.Players, account), append(p.CommunityRanges, community)
		}
	}
	for _, game := range engine.Games {
		for range templatesPerGame {
			m := match.NewAgainstCPU(match.Setup{Game: game.ID}, p.Players[0], cpu.DefaultLevel, time.Time{}, p.RNG)
			for m.IsLive() {
				var err error
				moves := m.View(m.Mover()).Moves
				if m, err = m.PlayCPUTurn(cpu.Choice{Moves: []engine.Move{moves[p.RNG.IntN(len(moves))]}}, time.Time{}); err != nil {
					return nil, err
				}
			}
			p.templates[game.ID] = append(p.templates[game.ID], m)
		}
	}
	return p, nil
}

// SeedDatabase stores playerCount players and matchCount matches, spread over the last year, in an empty database.
// If busiest is non-nil, it replaces player 0, and its community replaces the largest one.
func SeedDatabase(ctx context.Context, databaseURL string, playerCount, matchCount int, seed uint64, busiest *match.Person) (*Population, error) {
	p, err := newPopulation(playerCount, seed)
	if err != nil {
		return nil, err
	}
	if busiest != nil {
		for i := range p.CommunityRanges[0].Size {
			p.Players[i].CommunityID = busiest.CommunityID
		}
		p.Players[0], p.profiles[0].Account = *busiest, *busiest
		p.profiles[0].Account.CommunityID = ""
	}
	start := time.Now()
	err = harness.WithStore(ctx, databaseURL, func(db *store.Store) error { return db.Seed(ctx, p.profiles, p.generateMatches(matchCount)) })
	if err == nil && strings.HasPrefix(databaseURL, "postgres") {
		// In production, autovacuum does this within about a minute.
		err = storetest.Exec(ctx, databaseURL, "VACUUM ANALYZE")
	}
	p.SeedDuration = time.Since(start)
	return p, err
}

func (p *Population) pickSkewedIndex(n int) int {
	return int(float64(n) * math.Pow(p.RNG.Float64(), 3))
}

// generateMatches starts with one rated classic match per player, so that one leaderboard has them all.
// Of the remaining matches, 30% are against the CPU and 40% are of other games.
func (p *Population) generateMatches(count int) iter.Seq[store.StoredMatch] {
	return func(yield func(store.StoredMatch) bool) {
		start := time.Now().Add(-historyDuration)
		for i := range count {
			hostIndex, game, isAgainstCPU := i, engine.Classic, false
			if i >= len(p.Players) {
				if hostIndex, isAgainstCPU = p.pickSkewedIndex(len(p.Players)), p.RNG.IntN(10) < 3; p.RNG.IntN(10) < 4 {
					game = engine.Games[1+p.pickSkewedIndex(len(engine.Games)-1)]
				}
			}
			id := match.ID(start.Add(historyDuration / time.Duration(count) * time.Duration(i)).UnixNano())
			message := delivery.Message{Platform: "discord", Chat: fmt.Sprint(p.RNG.Int64()), ID: fmt.Sprint(p.RNG.Int64())}
			if !yield(store.StoredMatch{ID: id, Match: p.generateMatch(game, hostIndex, isAgainstCPU), Primary: message}) {
				return
			}
		}
	}
}

// generateMatch pairs the host with the CPU, or with members of the host's community, mostly at nearby indexes.
func (p *Population) generateMatch(game engine.Game, hostIndex int, isAgainstCPU bool) match.Match {
	m, community := p.templates[game.ID][p.RNG.IntN(templatesPerGame)], p.CommunityRanges[hostIndex]
	m.Players = slices.Clone(m.Players)
	offset := p.pickSkewedIndex(min(community.Size-game.SeatCount+1, 2000))
	for i := range m.Players {
		playerIndex := community.Start + (hostIndex-community.Start+offset+i)%community.Size
		if i == 0 {
			playerIndex = hostIndex
		} else if isAgainstCPU {
			break
		}
		m.Players[i] = match.Player{Person: p.Players[playerIndex]}
		p.MatchCounts[playerIndex]++
	}
	return m
}
