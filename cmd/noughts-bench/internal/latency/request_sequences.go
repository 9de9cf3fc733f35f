package latency

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/feature/ai"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// animationTimeout exceeds the bot's time limit for rendering a result animation.
const animationTimeout = 5 * time.Second

// matchFixture is a prefix of a self-play game. A sequence plays its last turn through the bot.
type matchFixture struct {
	gameID engine.GameID
	turns  [][]engine.Move
}

// buildSequences returns the sequences of the selected suites. Every transport runs the same ones, so that latencies
// are comparable. animationSequences are separate because a bot under load skips result animations.
func (c FeatureLatencyCommand) buildSequences(ctx context.Context, seed uint64) (sequences, animationSequences []requestSequence, err error) {
	if c.includesSuite("menus") {
		sequences = append(sequences, browseAsNewUser, browseAsBusiestUser, browseAsGroupAdmin, inviteAndJoin)
	}
	if !c.includesSuite("games") && !c.includesSuite("coach") && !c.includesSuite("endings") {
		return sequences, nil, nil
	}
	for _, game := range c.SelectGames() {
		rng := rand.New(rand.NewPCG(seed, 0))
		typical, typicalErr := dataset.PlayGame(game, dataset.NewCPUPolicy(ctx, game, cpu.Medium, rng))
		stalled, stalledErr := dataset.PlayGame(game, dataset.NewStallingPolicy(ctx, game, rng))
		if err := errors.Join(typicalErr, stalledErr); err != nil {
			return nil, nil, err
		}
		for _, turnCount := range []int{1, (len(typical.Turns) + 1) / 2} {
			fixture := matchFixture{game.ID, typical.Turns[:turnCount]}
			if c.includesSuite("games") {
				for _, level := range cpu.Levels {
					sequences = append(sequences, func(client *timingClient) { fixture.playTurn(client, level) })
				}
			}
			if c.includesSuite("coach") {
				sequences = append(sequences, fixture.requestAdvice)
			}
		}
		if c.includesSuite("endings") {
			sequences = append(sequences, matchFixture{game.ID, typical.Turns}.finishAndReview, matchFixture{game.ID, stalled.Turns}.finishAndReview)
			animationSequences = append(animationSequences, matchFixture{game.ID, typical.Turns}.finishWithAnimation)
		}
	}
	return sequences, animationSequences, nil
}

func (f matchFixture) playTurn(c *timingClient, level cpu.Level) {
	action := f.setUpMatch(c, bottest.Command{Level: string(level)})
	c.pressAction("press a cell", action, callback.ActionPropose, isComplete)
	c.pressAction("CPU's reply, "+string(level), action, callback.ActionAccept, isComplete)
}

func (f matchFixture) requestAdvice(c *timingClient) {
	action := f.setUpMatch(c, bottest.Command{Level: string(cpu.Easy), Coach: string(match.AugmentationDebating)})
	coachAction := callback.Action{MatchID: action.MatchID, Turn: action.Turn}
	c.pressAction("advice", coachAction, callback.ActionSetDebateThreshold, isComplete)
	c.pressAction("debate", action, callback.ActionPropose, isComplete)
	coachAction.Argument = 1 // Enables the analysis.
	c.pressAction("analysis", coachAction, callback.ActionSetAnalysis, isComplete)
}

func (f matchFixture) finishAndReview(c *timingClient) {
	action := f.setUpMatch(c, bottest.Command{Level: string(cpu.Easy)})
	c.pressAction("press a cell", action, callback.ActionPropose, isComplete)
	c.pressAction("last move", action, callback.ActionAccept, func(m bottest.Message) bool { return harness.ParseProgress(m) == harness.ProgressEnded })
	boardMessage := c.lastMessage
	c.pressAction("Replay GIF", action, callback.ActionShareReplay, func(m bottest.Message) bool { return m.ID != boardMessage.ID && m.Animated })
	c.lastMessage = boardMessage
	c.pressAction("review", action, callback.ActionOpenReview, isCompleteMenu)
	route := ai.NewReviewRoute(action.MatchID)
	route.IntArg = len(f.turns) / 2
	c.openRoute("review, a turn", route)
	route.Page = callback.PageReplay
	c.openRoute("replay, a turn", route)
}

func (f matchFixture) finishWithAnimation(c *timingClient) {
	const operation = "result GIF"
	action := f.setUpMatch(c, bottest.Command{Level: string(cpu.Easy)})
	if c.pressAction("", action, callback.ActionPropose, isComplete); c.err != nil {
		return
	}
	c.timeout = animationTimeout
	if c.pressAction(operation, action, callback.ActionAccept, func(m bottest.Message) bool { return m.Animated }); errors.Is(c.err, errResultTimeout) {
		c.report.addFailure(c.newSampleLabels(operation), "the static picture was not replaced.")
		c.err = nil
	}
}

func (c *timingClient) pressAction(operation string, action callback.Action, kind callback.ActionKind, predicate func(bottest.Message) bool) {
	action.Kind = kind
	c.pressButton(operation, string(action.Encode()), predicate)
}

// startMatch uses a one-day clock, whose ticks are too rare to add to the CPU time of other requests.
func (c *timingClient) startMatch(operation string, command bottest.Command) (stored store.StoredMatch) {
	command.Name, command.Clock = "play", "1d"
	if c.sendCommand(operation, command); c.err == nil {
		stored, c.err = c.db.Load(c.ctx, harness.ParseMatchID(c.lastMessage))
	}
	return stored
}

// setUpMatch starts a match, and stores a copy of it for the same message in which the user has proposed
// the last turn of f except for its final cell. It returns the action for that cell.
func (f matchFixture) setUpMatch(c *timingClient, command bottest.Command) callback.Action {
	operation := "start a game"
	if c.inputLabel, command.Game = string(f.gameID), string(f.gameID); command.Coach != "" {
		operation = "start a game with advice"
	}
	original := c.startMatch(operation, command)
	m, lastTurn := original.Match, f.turns[len(f.turns)-1]
	for _, moves := range f.turns[:len(f.turns)-1] {
		if c.err == nil {
			m, c.err = m.PlayCPUTurn(cpu.Choice{Moves: moves}, time.Now())
		}
	}
	if c.inputLabel = fmt.Sprintf("%s, turn %d", f.gameID, len(f.turns)); c.err != nil {
		return callback.Action{}
	}
	m.Players, m.Host, m.AdviceState = slices.Clone(m.Players), m.Mover(), nil
	m.Players[0], m.Players[m.Host-engine.First] = m.Player(m.Host), m.Players[0]
	finalCell := lastTurn[len(lastTurn)-1].To
	m.Proposal = match.Proposal{ActiveIndex: len(lastTurn) - 1, ZoomCell: &finalCell}
	for _, move := range lastTurn {
		step := match.Step{To: &move.To, Piece: move.Piece}
		if move.HasFrom {
			step.From = &move.From
		}
		m.Proposal.Steps = append(m.Proposal.Steps, step)
	}
	m.Proposal.Steps[m.Proposal.ActiveIndex].To = nil
	message := delivery.Message{Platform: original.Primary.Platform, Chat: original.Primary.Chat, Private: original.Primary.Private}
	copied := store.StoredMatch{ID: original.ID + 1, Match: m.ResetClock(time.Now()), Primary: message}
	c.requestMu.Lock()
	defer c.requestMu.Unlock()
	c.err = c.db.Create(c.ctx, &copied, fmt.Sprint("copy:", copied.ID))
	return callback.Action{MatchID: copied.ID, Turn: m.TurnCount(), Argument: uint8(finalCell)}
}

// busiestUser has the most matches and is in the largest community. The web page identifies its admin by this name.
var busiestUser = bottest.User{ID: 42, Name: "admin", Handle: "regular"}

func browseAsNewUser(c *timingClient) {
	c.inputLabel = "a new player"
	for _, name := range []bots.CommandName{"help", "rules"} {
		c.measureUntilResponse("/"+string(name), func() *bottest.Exchange {
			return c.chat.SendCommand(c.user, c.room, bottest.Command{Name: string(name)})
		})
	}
	c.sendCommands("games", "home")
	c.openRoute("menu: a list", callback.Route{Page: callback.PageFieldValues, Field: callback.FieldGame})
	c.openRoute("menu: a choice", callback.Route{Page: callback.PageSetField, Field: callback.FieldGame, StringArg: string(i18n.ListGameIDs()[1])})
	for _, page := range []callback.Page{callback.PagePersonas, callback.PageSettings, callback.PageBlockedPlayers, callback.PagePrivacy} {
		c.openRoute("menu: "+string(page), callback.Route{Page: page})
	}
	browseRecords(c)
}

func browseAsBusiestUser(c *timingClient) {
	c.inputLabel, c.user, c.room = "the busiest player", busiestUser, busiestUser.DM()
	c.sendCommands("home")
	c.openRoute("history, last page", callback.Route{Page: callback.PageHistory, PageIndex: math.MaxInt16})
	browseRecords(c)
}

func browseRecords(c *timingClient) {
	c.openRoute("menu: player", callback.Route{Page: callback.PagePlayerStats})
	c.sendCommands("stats", "history", "leaderboard", "privacy")
	response := c.measureUntilResponse("export", func() *bottest.Exchange {
		return c.chat.Press(c.user, c.lastMessage, c.encodeRoute(callback.Route{Page: callback.PageExportData}))
	})
	if c.err == nil && response.File == nil {
		c.report.addFailure(c.newSampleLabels("export"), response.Note)
	}
}

func browseAsGroupAdmin(c *timingClient) {
	c.inputLabel, c.user, c.room = "the largest community", busiestUser, c.groupRoom()
	c.chat.SetMembership(c.user, c.room, bottest.Membership{IsAdmin: true})
	c.sendCommands("leaderboard", "settings")
	for _, page := range []callback.Page{callback.PageCommunity, callback.PageChannels, callback.PageRoles} {
		c.openRoute("menu: community", callback.Route{Page: page})
	}
}

func inviteAndJoin(c *timingClient) {
	c.inputLabel = "a new player"
	c.sendCommand("/invite", bottest.Command{Name: "invite", Clock: "1d"})
	code := harness.ParseInvitationCode(c.lastMessage)
	if c.err == nil && code == "" {
		c.err = errors.New("the invitation has no code")
	}
	c.user = bottest.User{ID: c.user.ID + 1, Name: "Guest of " + c.user.Name}
	c.room = c.user.DM()
	c.sendCommand("/join", bottest.Command{Name: "join", Code: code})
}

func (c *timingClient) sendCommands(names ...bots.CommandName) {
	for _, name := range names {
		c.sendCommand("/"+string(name), bottest.Command{Name: string(name)})
	}
}

func (c *timingClient) openRoute(operation string, route callback.Route) {
	c.pressButton(operation, c.encodeRoute(route), isCompleteMenu)
}

// encodeRoute returns the data of a button for route on the menu in c.lastMessage.
func (c *timingClient) encodeRoute(route callback.Route) string {
	return string(route.Encode(parseMenuOwner(c.lastMessage)))
}

// parseMenuOwner returns "" if m is not a menu.
func parseMenuOwner(m bottest.Message) string {
	for _, row := range m.Buttons {
		if _, owner, isValid := callback.ParseRoute(bots.ButtonData(row[0].Data)); isValid {
			return owner
		}
	}
	return ""
}

func isCompleteMenu(m bottest.Message) bool { return parseMenuOwner(m) != "" && isComplete(m) }
