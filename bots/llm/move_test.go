package llm_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/llm"
	"noughts/engine"
)

func TestRequestMoveReturnsWholeTurnsInEveryGame(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			runWithFixture(t, func(f *fixture) {
				client, rng, state := llm.New(f.options), rand.New(rand.NewPCG(1, 2)), game.InitialState
				for turnCount := 0; !state.Outcome().Over && turnCount < 200; turnCount++ {
					view := state.View(state.Turn())
					// On odd turns the fake server plays its default answer.
					var scriptedMoves []string
					if turnCount%2 == 0 {
						for _, i := range rng.Perm(len(view.Moves))[:min(view.RemainingSteps, len(view.Moves))] {
							scriptedMoves = append(scriptedMoves, view.Grid.FormatMove(view.Moves[i]))
						}
						f.QueueReplies(reply{Text: "I play " + strings.Join(scriptedMoves, " and ") + "."})
					}
					turn, err := client.RequestMove(f.Context(), "ann", game.ID, view)
					require.NoError(f, err, scriptedMoves)
					for i, move := range turn {
						if scriptedMoves != nil {
							assert.Equal(f, scriptedMoves[i], view.Grid.FormatMove(move))
						}
						state, err = state.Play(move)
						require.NoError(f, err)
					}
					assert.True(f, len(turn) == view.RemainingSteps || state.Outcome().Over)
				}
				final := engine.Reveal(state).View(engine.NoSeat)
				_, err := client.RequestComment(f.Context(), "ann", game.ID, final, llm.Result{DecisiveSeat: engine.Seat(game.SeatCount)})
				assert.NoError(f, err)
			})
		})
	}
}

func TestRequestMoveParsesFreeFormAnswers(t *testing.T) {
	const illegal = ""
	for _, c := range []struct {
		game    engine.Game
		moves   string
		answers map[string]string
	}{
		{engine.Classic, "a1", map[string]string{
			" B2\r\n": "b2", "**b2**": "b2", "```text\nb2\n```": "b2", "I play b2.": "b2", `{"move": "B2"}`: "b2", "O at b2": "b2", "Ob2": "b2",
			`\boxed{b2}`: "b2", "The centre, b2, is best.": "b2", "b2 - it stops c3": "b2", "b2\n\nThis answers a1 and stops c3.": "b2",
			"X has a1, so I’ll take b2 before X can play c3.":      "b2",
			"I could try c3.\nIf I play c1, I lose.\n**Move:** b2": "b2",
			"X holds a1 and wants c3. The best move is:\n\nb2":     "b2",
			"<think>\nc3\nI play c1\n</think>\n\nb2":               "b2",
			"I play c1, or not.</think>b2":                         "b2",
			"<think>I play b2":                                     illegal,
			"I play a1, aiming at c3":                              illegal,
			"Either b2 or c3":                                      illegal,
			"b2 or c3":                                             illegal,
			"a1":                                                   illegal, "d4": illegal, "b22": illegal, "b222": illegal, "a1-b2": illegal, "I resign": illegal, " ": illegal,
		}},
		{engine.Wild, "", map[string]string{"ob2": "Ob2", "I place an X on b2": "Xb2", "O b2": "Ob2", "b2": illegal}},
		{engine.Stacks, "Mb2 Sa1", map[string]string{"la1": "La1", "I put a large X on a1": "La1", "Mb2-c3": "b2-c3", "Sa1": illegal, "c3": illegal}},
		{engine.Morris, "a1 b1 c1 a3 b3 c3", map[string]string{
			"A1-B2": "a1-b2", "a1 → b2": "a1-b2", "a1 -> b2": "a1-b2", "I move from a1 to b2.": "a1-b2", "a1b2": "a1-b2", "b2": illegal, "a1-c2": illegal,
		}},
		{engine.Gomoku, "", map[string]string{"O15": "o15", "X at l10": "l10", "m1": "m1", "p1": illegal, "a16": illegal}},
		{engine.Pairs, "f6", map[string]string{
			"e5, g7": "e5 g7", "1. e5\n2. g7": "e5 g7", "I play e5 and g7, near f6.": "e5 g7", "e5": illegal, "e5 e5": illegal, "e5 f6": illegal,
		}},
		{engine.Pairs, "a1 a5 c5 b1 c1 e5 g5 d1 e1 i5 k5", map[string]string{"f1": "f1", "f1 a9": "f1", "a9 f1": "a9 f1", "a9": illegal}},
	} {
		runWithFixture(t, func(f *fixture) {
			for answer, expected := range c.answers {
				f.QueueReplies(reply{Text: answer})
				turn, err := f.requestMove(c.game, c.moves)
				assert.Equal(f, expected, turn, "%q", answer)
				if expected == illegal {
					require.ErrorIs(f, err, llm.ErrInvalidResponse, "%q", answer)
				}
			}
		})
	}
}

func TestRequestMoveJoinsMultipartContent(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.QueueReplies(reply{Body: `{"choices":[{"message":{"content":[{"type":"thinking"},{"type":"text","text":"b2"}]}}]}`})
		turn, err := f.requestMove(engine.Classic, "")
		require.NoError(f, err)
		assert.Equal(f, "b2", turn)
	})
}

func TestMovePromptContainsOnlyPosition(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		_, err := f.requestMove(engine.Classic, "b2 a1 c1")
		require.NoError(f, err)
		assert.JSONEq(f, `{"model": "fake-model-1", "stream": false, "messages": [{"role": "user", "content": "`+strings.ReplaceAll(`The rules of a board game: Those of classic.

The board, where a1 is top left:
   a b c
 1 O . X
 2 . X .
 3 . . .
O: a1
X: c1 b2

You are O, and it is your turn. A cell places your mark there.
You may play: b1 a2 c2 a3 b3 c3
Answer with the best 1 of those, spelt as listed, and no other words.`, "\n", `\n`)+`"}]}`, f.Requests()[0].Body)
	})
}

func TestPhantomPromptOmitsHiddenMarks(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		for _, moves := range []string{"b2 a1", "b2 c3"} {
			_, err := f.requestMove(engine.Phantom, moves)
			require.NoError(f, err)
		}
		assert.Equal(f, f.Requests()[0], f.Requests()[1])
	})
}

func TestMovePromptDescribesGameSpecificState(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		for id, expectedPhrases := range map[engine.GameID][]string{
			"wild":      {"You are the first player", "X or O before a cell"},
			"vanishing": {"X, next to vanish: b1"},
			"stacks":    {"large O, over a medium X: b2", "Still to place for O: 1 small O, 1 medium O, 1 large O.", "S, M or L", "with a dash"},
			"siege":     {", locked:", ", sticky:", ", exclusive to X:", ", exclusive to O:"},
			"phantom":   {"cloaked, so perhaps taken:"},
			"trio":      {"△:"},
			"ultimate":  {"The small board from d4 to f6 is won by"},
		} {
			game, _ := engine.FindGame(id)
			moves := game.ExampleMoves
			if f.buildView(game, moves).Turn() == engine.NoSeat {
				moves, _, _ = strings.CutLast(moves, " ")
			}
			_, err := f.requestMove(game, moves)
			require.NoError(f, err, id)
			for _, phrase := range expectedPhrases {
				assert.Contains(f, f.lastPrompt(), phrase)
			}
		}
	})
}

func TestRequestMoveWithoutLegalMovesMakesNoCall(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		_, err := llm.New(f.options).RequestMove(f.Context(), "ann", "phantom", engine.Phantom.InitialState.View(engine.Second))
		require.ErrorIs(f, err, llm.ErrInvalidResponse)
		assert.Zero(f, f.consumedCallCount.Load())
	})
}
