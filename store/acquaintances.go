package store

import (
	"context"
	"fmt"

	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

const (
	// maxRecentGames is how many of a persona's latest games are searched for its opponents.
	maxRecentGames = 200
	// maxListedStandings is how many of a community's highest standings are searched for its members.
	maxListedStandings = 1000
)

// ListRecentOpponents returns the personas that any persona of account has lately played, with their current names,
// the latest first. It omits deleted personas and Anonymous.
func (s *Store) ListRecentOpponents(ctx context.Context, account match.PlayerID) ([]match.Person, error) {
	people, err := s.queryPeople(ctx, `SELECT p.id, p.name, p.universe, p.handle FROM (
			SELECT o.player, MAX(o.ended_at) AS ended_at FROM players own
			JOIN history h ON h.player = own.id AND h.number > own.games - ?
			JOIN history o ON o.match_id = h.match_id AND o.player <> h.player
			WHERE own.id = ? OR own.owner = ? GROUP BY o.player
		) t JOIN players p ON p.id = t.player ORDER BY t.ended_at DESC, p.id`, maxRecentGames, account, account)
	if err != nil {
		return nil, fmt.Errorf("list the opponents of %s: %w", account, err)
	}
	return people, nil
}

// ListRankedMembers returns the personas on the leaderboards of community, with their names there.
func (s *Store) ListRankedMembers(ctx context.Context, community match.CommunityID) ([]match.Person, error) {
	people, err := s.queryPeople(ctx, `SELECT DISTINCT p.id, m.name, p.universe, p.handle FROM (
			SELECT player FROM standings WHERE community = ? ORDER BY score DESC LIMIT ?
		) s JOIN members m ON m.player = s.player AND m.community = ? JOIN players p ON p.id = s.player`, community, maxListedStandings, community)
	if err != nil {
		return nil, fmt.Errorf("list the members of %s: %w", community, err)
	}
	return people, nil
}

func (s *Store) queryPeople(ctx context.Context, statement string, args ...any) (people []match.Person, err error) {
	var rows []schema.Player
	err = s.queryRows(ctx, &rows, statement, args...)
	for _, row := range rows {
		person := row.ID.ToPerson(row.Name, row.Universe)
		person.Handle = row.Handle
		people = append(people, person)
	}
	return people, err
}

// ListOpponentTalliesIn is like Stats.OpponentTallies of person, but has only the opponents whom person has lately
// played in community. It returns none if community is empty.
func (s *Store) ListOpponentTalliesIn(ctx context.Context, person match.Person, community match.CommunityID) ([]record.OpponentTally, error) {
	if community == "" {
		return nil, nil
	}
	var rows []opponentRow
	key := record.NewPlayerKey(person)
	// No name matches the pattern, because JSON escapes its quotes.
	if err := s.queryRows(ctx, &rows, `SELECT t.opponent, t.wins, t.losses, t.draws, p.name, p.universe FROM (
			SELECT DISTINCT o.player FROM (SELECT match_id FROM history WHERE player = ? ORDER BY number DESC LIMIT ?) h
			JOIN matches m ON m.id = h.match_id JOIN history o ON o.match_id = h.match_id WHERE m.state LIKE ?
		) met JOIN tallies t ON t.player = ? AND t.level = '' AND t.opponent = met.player JOIN players p ON p.id = met.player
		ORDER BY t.wins + t.losses + t.draws DESC, t.opponent LIMIT ?`,
		key, maxRecentGames, `%"from":"`+community+`"%`, key, record.SummaryLength); err != nil {
		return nil, fmt.Errorf("list the opponents of %s in %s: %w", person.ID, community, err)
	}
	return toOpponentTallies(rows), nil
}
