package llm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/llm"
	"noughts/bots/llm/llmtest"
	"noughts/engine"
	"noughts/engine/match"
)

func (f *fixture) requestComment() (string, error) {
	result := llm.Result{Ending: match.ByLine, Winner: engine.First, DecisiveSeat: engine.Second, DecisiveMove: engine.Move{To: 3}}
	return llm.New(f.options).RequestComment(f.Context(), "ann", "classic", f.buildView(engine.Classic, "a1 a2 b1 b2 c1"), result)
}

func TestCommentPromptContainsOnlyPositionAndResult(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		comment, err := f.requestComment()
		require.NoError(f, err)
		assert.Equal(f, llmtest.DefaultComment, comment)
		assert.Equal(f, `The rules of a board game: Those of classic.

The board, where a1 is top left:
   a b c
 1 X X X
 2 O O .
 3 . . .
X: a1 b1 c1
O: a2 b2

The game is over, and X won with a line. A line runs from a1 to c1. It was decided when O played a2.
Answer with one friendly sentence for the players about this game, in plain text of at most 20 words.
`, f.lastPrompt())
	})
}

func TestCommentIsSanitizedToOneShortLine(t *testing.T) {
	const unusable = ""
	runWithFixture(t, func(f *fixture) {
		for answer, expected := range map[string]string{
			"So close...but X's a1–c1 won 3:2, at 87.5%! 🎉":                         "So close...but X's a1–c1 won 3:2, at 87.5%! 🎉",
			"<think>Be kind.</think>\n\n“**Good** `game`!”\nAnything else?":         "Good game!",
			"Here is a line:\n```text\nGood game!\n```":                             "Good game!",
			"Good\x00\x1b\u202e\u200b\tgame\u2028<b>all</b>\r":                      "Good game all",
			"Good [game](https://a.example/x) at https://a.example":                 "Good game at",
			"Good www.a.example a\u200b.\u200bexample a.**example** 192.0.2.1 game": "Good game",
			"Good @everyone <@123> /start (/play) tg://x mailto:a game":             "Good game",
			strings.Repeat("é", 160):                                                strings.Repeat("é", 160),
			strings.Repeat("é", 161):                                                strings.Repeat("é", 159) + "…",
			strings.Repeat("lovely ", 50):                                           strings.Repeat("lovely ", 21) + "lovely…",
			"https://a.example":                                                     unusable,
			"<think>Good game":                                                      unusable,
		} {
			f.QueueReplies(reply{Text: answer})
			comment, err := f.requestComment()
			assert.Equal(f, expected, comment, "%q", answer)
			if expected == unusable {
				require.ErrorIs(f, err, llm.ErrInvalidResponse)
			}
		}
	})
}
