package llm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"noughts/engine"
	"noughts/engine/match"
)

// RequestMove returns a complete legal turn: view.RemainingSteps moves, or fewer if one ends the game. view must be
// that of the seat to move. The call is counted for user.
func (c *Client) RequestMove(ctx context.Context, user match.PlayerID, game engine.GameID, view engine.View) ([]engine.Move, error) {
	if len(view.Moves) == 0 {
		return nil, fmt.Errorf("%w: the view has no legal move", ErrInvalidResponse)
	}
	answer, err := c.requestText(ctx, user, c.describePosition(game, view)+formatMoveTask(view))
	if err != nil {
		return nil, err
	}
	return resolveTurn(view, parseChosenMoves(answer, view.RemainingSteps))
}

func formatMoveTask(view engine.View) string {
	var legalMoves, notes []string
	for _, move := range view.Moves {
		legalMoves = append(legalMoves, view.Grid.FormatMove(move))
		if note := describeNotation(move); !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return fmt.Sprintf("You are %s, and it is your turn. %s\nYou may play: %s\nAnswer with the best %d of those, spelt as listed, and no other words.",
		describeSeat(view, view.Turn()), strings.Join(notes, " "), strings.Join(legalMoves, " "), view.RemainingSteps)
}

func describeNotation(move engine.Move) string {
	switch {
	case move.HasFrom:
		return "Two cells with a dash move your piece from the first to the second."
	case move.Piece.Size != 0:
		return "S, M or L before a cell places a small, medium or large piece there."
	case move.Piece.Mark != engine.EmptyMark:
		return "X or O before a cell places that mark there."
	}
	return "A cell places your mark there."
}

func resolveTurn(view engine.View, tokens []moveToken) ([]engine.Move, error) {
	var turn []engine.Move
	state := view.PublicState
	for _, token := range tokens {
		move, isLegal := token.findLegalMove(view)
		if !isLegal || slices.ContainsFunc(turn, func(earlier engine.Move) bool { return earlier.To == move.To }) {
			return nil, fmt.Errorf("%w: %s is not a legal move", ErrInvalidResponse, token.cells)
		}
		if turn = append(turn, move); len(turn) == view.RemainingSteps {
			return turn, nil
		}
		if state != nil {
			if state, _ = state.Play(move); state.Outcome().Over { // A legal move cannot fail.
				return turn, nil
			}
		}
	}
	return nil, fmt.Errorf("%w: no complete turn in the answer", ErrInvalidResponse)
}

// moveToken is a lowercase substring of an answer that matches movePattern.
type moveToken struct {
	// piece is the letter, if any, of a mark or a size.
	piece string
	// cells is "b2" or "a1-b2".
	cells string
}

var (
	movePattern = regexp.MustCompile(`\b(?:(small|medium|large|[xosml])(?: [xo])?(?: piece| mark)?(?: on| at| in| to)? ?)?` +
		`([a-z]\d\d?)(?:(?: ?(?:->|[-–—→]|to) ?)?([a-z]\d\d?))?\b`)
	// decisionPattern matches a phrase that introduces the model's own move, as opposed to one that it discusses.
	decisionPattern = regexp.MustCompile(`\bi(?:'ll| will|'d| would)? (?:play|choose|pick|take|place|put|move|go)\b|` +
		`\b(?:(?:my|best|final) (?:move|answer|choice)s? (?:is|are)\b|(?:move|answer|choice)s? ?:)`)
	// alternativesPattern matches an undecided answer, such as "b2 or c3".
	alternativesPattern = regexp.MustCompile(`^\S*\d,? or [^\n]*$`)
	// separatorsPattern matches what remains of a line that lists only moves, once they are removed.
	separatorsPattern = regexp.MustCompile(`^(?:and|[^\pL])*$`)

	markupStripper = strings.NewReplacer("*", "", "_", "", "`", "", `"`, "", "’", "'", "\u00a0", " ")
)

// parseChosenMoves returns the moves that answer selects, in order. It ignores legality, because a legal move elsewhere
// in answer might not be the intended one.
func parseChosenMoves(answer string, stepCount int) []moveToken {
	answer = strings.TrimSpace(markupStripper.Replace(strings.ToLower(answer)))
	if alternativesPattern.MatchString(answer) {
		return nil
	}
	var listedMoves []moveToken
	for _, line := range slices.Backward(strings.Split(answer, "\n")) {
		if separatorsPattern.MatchString(movePattern.ReplaceAllString(line, "")) {
			if listedMoves = append(findMoveTokens(line), listedMoves...); len(listedMoves) >= stepCount {
				return listedMoves
			}
		} else if decisions := decisionPattern.FindAllStringIndex(line, -1); decisions != nil {
			if decidedMoves := findMoveTokens(line[decisions[len(decisions)-1][1]:]); decidedMoves != nil {
				return decidedMoves
			}
		}
	}
	tokens := findMoveTokens(answer)
	if first := movePattern.FindStringIndex(answer); len(tokens) <= stepCount || first[0] == 0 {
		return tokens
	}
	return nil
}

func findMoveTokens(text string) (tokens []moveToken) {
	for _, groups := range movePattern.FindAllStringSubmatch(text, -1) {
		piece, from, to := groups[1], groups[2], groups[3]
		tokens = append(tokens, moveToken{piece[:min(len(piece), 1)], strings.TrimSuffix(from+"-"+to, "-")})
	}
	return tokens
}

// findLegalMove returns the move in view.Moves that t denotes. t.piece is ignored unless pieces can be chosen.
func (t moveToken) findLegalMove(view engine.View) (engine.Move, bool) {
	for _, move := range view.Moves {
		if notation := strings.ToLower(view.Grid.FormatMove(move)); notation == t.cells || notation == t.piece+t.cells {
			return move, true
		}
	}
	return engine.Move{}, false
}
