package llm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"noughts/engine"
	"noughts/engine/match"
)

// MaxCommentLength is the maximum length of a comment, in runes.
const MaxCommentLength = 160

// Result is how a game ended.
type Result struct {
	match.Result
	// DecisiveSeat, if set, played DecisiveMove, the move that won or lost the game.
	DecisiveSeat engine.Seat
	DecisiveMove engine.Move
}

var endingDescriptions = map[match.Ending]string{
	match.ByLine:        " with a line",
	match.ByLosingLine:  ", as the opponent completed a losing line",
	match.ByBlockade:    ", as the opponent had no move",
	match.ByTimeout:     " on time",
	match.ByResignation: " by resignation",
	match.ByLeaving:     ", as the opponent left",
	match.Forfeited:     ", as the last person left",
	match.Drawn:         ": it was a draw",
	match.ByRepetition:  ": it was a draw by repetition",
	match.ByAgreement:   ": the players agreed to a draw",
	match.ByMoveLimit:   ": it went on too long, and was a draw",
}

// RequestComment returns one friendly line of plain text about the final position in view, which must be fully
// revealed. The text is the model's, so the caller must display it as untrusted input.
func (c *Client) RequestComment(ctx context.Context, user match.PlayerID, game engine.GameID, view engine.View, result Result) (string, error) {
	answer, err := c.requestText(ctx, user, c.describePosition(game, view)+result.describeEnding(view)+
		"\nAnswer with one friendly sentence for the players about this game, in plain text of at most 20 words.")
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(answer) {
		// A line that ends with a colon only introduces the next.
		if line = sanitizeLine(line); strings.ContainsFunc(line, unicode.IsLetter) && !strings.HasSuffix(line, ":") {
			return truncateComment(line), nil
		}
	}
	return "", fmt.Errorf("%w: no line of the answer contains a letter", ErrInvalidResponse)
}

func (r Result) describeEnding(view engine.View) string {
	winner := "nobody"
	if r.Winner != engine.NoSeat {
		winner = describeSeat(view, r.Winner)
	}
	sentences := []string{fmt.Sprintf("The game is over, and %s won%s.", winner, endingDescriptions[r.Ending])}
	for _, line := range view.Lines {
		sentences = append(sentences, fmt.Sprintf("A line runs from %s to %s.", view.Grid.FormatCellName(line[0]), view.Grid.FormatCellName(line[len(line)-1])))
	}
	if r.DecisiveSeat != engine.NoSeat {
		sentences = append(sentences, fmt.Sprintf("It was decided when %s played %s.", describeSeat(view, r.DecisiveSeat), view.Grid.FormatMove(r.DecisiveMove)))
	}
	return strings.Join(sentences, " ")
}

var (
	// markupPattern matches a code fence, a tag, or the URL of a Markdown link.
	markupPattern = regexp.MustCompile("^\\s*```\\w*\\s*$|</?\\w[^<>]*>|\\]\\([^)]*\\)")
	// linkLikePattern matches a word that a chat client might turn into a link, a mention or a command.
	linkLikePattern = regexp.MustCompile(`[.。．｡]\pL\pL|\d\.\d+\.\d|\pL:\S|@|^\PL*/`)
)

func sanitizeLine(line string) string {
	line = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r), strings.ContainsRune("*_`~|<>[]#\\\"“”\ufffd", r):
			return -1
		}
		return r
	}, markupPattern.ReplaceAllString(line, ""))
	return strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		return linkLikePattern.MatchString(ellipsisReplacer.Replace(word))
	}), " ")
}

// ellipsisReplacer prevents "close...but" from matching linkLikePattern.
var ellipsisReplacer = strings.NewReplacer("...", "…")

// truncateComment limits line to MaxCommentLength, at a word boundary if there is one.
func truncateComment(line string) string {
	runes := []rune(line)
	if len(runes) <= MaxCommentLength {
		return line
	}
	wholeWords, _, _ := strings.CutLast(string(runes[:MaxCommentLength-1]), " ")
	return wholeWords + "…"
}
