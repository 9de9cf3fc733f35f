package integration_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/feature/ai"
	"noughts/bots/llm"
	"noughts/bots/llm/llmtest"
	"noughts/engine/match"
)

const llmTimeout = 10 * time.Second

// withLLM configures a language model that is limited to maxDailyCalls.
func withLLM(maxDailyCalls int) harnessOption {
	return func(h *harness) {
		var err error
		h.llmServer, err = llmtest.Start(llmtest.Options{Network: h.network})
		require.NoError(h, err)
		httpTransport := bottest.NewTransport(h.network)
		h.Cleanup(httpTransport.CloseIdleConnections)
		h.Cleanup(h.llmServer.Close)
		h.config.llmClient = llm.New(llm.Options{
			BaseURL: h.llmServer.BaseURL, APIKey: llmtest.APIKey, Model: llmtest.Model, Timeout: llmTimeout, Transport: httpTransport,
			DescribeRules: ai.FormatRulesText,
			TryConsumeCall: func(ctx context.Context, user match.PlayerID) (bool, error) {
				return h.store().TryConsumeLLMCall(ctx, user, time.Now(), maxDailyCalls)
			},
		})
	}
}

func TestLLMPlaysAndFallsBackToCPU(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		playFirstLLMTurn := func(reply llmtest.Reply) bottest.Message {
			h.llmServer.QueueReplies(reply)
			m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "model", Clock: "1d"})
			h.press(ann, m, "a1", "Accept")
			h.sleep(llmTimeout + time.Second)
			require.Contains(h, h.reloadMessage(m).FormatGrid(), "O")
			return h.reloadMessage(m)
		}
		m := playFirstLLMTurn(llmtest.Reply{Text: "I play c2.", Delay: 4 * time.Second})
		assert.NotContains(h, m.Text, "built-in CPU")
		assert.Equal(h, "X../..O/...", m.FormatGrid())
		assert.Len(h, h.llmServer.Requests(), 1, "no other replica sends a request")
		assert.Contains(h, playFirstLLMTurn(llmtest.Reply{Text: "a1"}).Text, "The model gave no legal move, so the built-in CPU moved for O.")
		assert.Contains(h, playFirstLLMTurn(llmtest.Reply{Delay: time.Minute}).Text, "took too long")
		assert.Regexp(h, `WARN.*did not answer in time.*model\.reasoning_effort`, h.log.String())
		assert.Contains(h, playFirstLLMTurn(llmtest.Reply{Status: http.StatusInternalServerError}).Text, "is unavailable")
		assert.Contains(h, playFirstLLMTurn(llmtest.Reply{}).Text, "has had its calls for today")
		h.sendCommand(bob, bob.DM(), bottest.Command{Name: "play", Level: "model", Side: "second"})
		h.sleep(time.Second)
		assert.Len(h, h.llmServer.Requests(), 5, "Ann has left calls for Bob")
		assert.NotRegexp(h, fmt.Sprint(`\bAnn\b|ann_a|`, ann.ID), fmt.Sprint(h.llmServer.Requests()))
		assert.NotContains(h, h.log.String(), llmtest.APIKey)
	}, withLLM(8))
}

func TestClockPausesWhileWaitingForLLMAdvice(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.llmServer.QueueReplies(llmtest.Reply{Text: "c2", Delay: 9 * time.Second})
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Coach: "reviewing", Augmentor: "by-model", Clock: "15s"})
		assert.Contains(h, m.Text, "is thinking… Your clock waits.")
		h.press(ann, m, "a1", "a1")
		assert.Contains(h, h.reloadMessage(m).Text, "language model recommends middle right (a draw). Lies on 2 open lines.")
		assert.Len(h, h.llmServer.Requests(), 1)
		h.sleep(13 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		h.sleep(2 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "CPU wins on time")
	}, withLLM(100))
}

func TestLLMAdviceTimeoutIsCappedByClockPause(t *testing.T) {
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		h.llmServer.QueueReplies(llmtest.Reply{Text: "c2", Delay: 9 * time.Second})
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Coach: "reviewing", Augmentor: "by-model"})
		h.sleep(5 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "The model took too long, so this is the CPU's advice.")
		h.sleep(3 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
	}, withLLM(100), func(h *harness) { h.config.turnTimeout = 5 * time.Second })
}

func TestLLMIsQueriedOncePerPosition(t *testing.T) {
	runOnSampledTransports(t, []transport{discordGateway, discordEndpoint, telegramWebhook}, func(h *harness) {
		h.llmServer.QueueReplies(slices.Repeat([]llmtest.Reply{{Text: "a1 b1", Delay: 9 * time.Second}}, 20)...)
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "pairs", Level: "easy", Side: "second", Coach: "reviewing", Augmentor: "by-model", Clock: "1d"})
		for range 12 {
			h.sleep(time.Second)
			h.requireResponse(h.fakePlatform.Press(ann, h.reloadMessage(m), h.reloadMessage(m).Buttons[0][0].Data))
		}
		h.sleep(15 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "recommends")
		assert.Len(h, h.llmServer.Requests(), 1)
	}, withLLM(100))
}

func TestOtherReplicaQueriesLLMAfterCrash(t *testing.T) {
	forEachTransport(t, replicatedTransports, func(h *harness) {
		h.llmServer.QueueReplies(slices.Repeat([]llmtest.Reply{{Text: "c2", Delay: 9 * time.Second}}, 2)...)
		h.balancer.SetReplicas(h.replicas[0].url)
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Coach: "reviewing", Augmentor: "by-model", Clock: "1d"})
		h.press(ann, m, "a1")
		h.sleep(time.Second)
		h.replicas[0].stop(false)
		h.sleep(30 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "language model recommends middle right")
		assert.Len(h, h.llmServer.Requests(), 2)
	}, withLLM(100))
}

func TestLLMCommentFollowsResultAsPlainText(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.llmServer.QueueReplies(llmtest.Reply{Text: "**Well played** @everyone, see https://x.io <b>now</b>!", Delay: 8 * time.Second})
		final := h.playMoves(h.startGame(group), "a1", "a2", "b1", "b2", "c1")
		assert.Contains(h, final.Text, "Ann wins")
		assert.NotContains(h, final.Text, "🧠")
		final = h.waitForText(group, "🧠 Well played see now!")
		assert.Empty(h, final.Links)

		h.press(ann, final, "Review")
		assert.Contains(h, h.waitForText(group, llmtest.DefaultComment).Text, "Accuracy of X")
	}, withLLM(100))
}

func TestLLMOptionsAreRejectedWithoutLLM(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, webPage}, func(h *harness) {
		for _, command := range []bottest.Command{{Name: "play", Level: "model"}, {Name: "play", Augmentor: "by-model"}} {
			assert.Contains(h, h.sendCommandAndReadText(ann, ann.DM(), command), "has no language model")
		}
	})
}

func TestLLMCallsOfOneUserDoNotDelayAnother(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.llmServer.QueueReplies(slices.Repeat([]llmtest.Reply{{Delay: 9 * time.Second}}, 2)...)
		command := bottest.Command{Name: "play", Level: "model", Side: "second"}
		for range 10 {
			h.requireResponse(h.fakePlatform.SendCommand(ann, ann.DM(), command))
		}
		assert.Len(h, h.llmServer.Requests(), 2)
		h.requireResponse(h.fakePlatform.SendCommand(bob, bob.DM(), command))
		h.sleep(time.Second)
		assert.Equal(h, "X../.../...", h.findLatestMessage(bob.DM()).FormatGrid())
		assert.Len(h, h.llmServer.Requests(), 3)
	}, withLLM(100))
}
