package chaos

import (
	"context"
	"slices"
	"sync"
	"time"

	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const (
	// pressRetryInterval is how long a player waits for a response or a redraw before pressing again.
	pressRetryInterval = 700 * time.Millisecond
	// commandTimeout is how long a player waits before treating a command as lost.
	commandTimeout = 5 * time.Second
	// stallTimeout is how long a match may make no progress before its players stop. Successive faults can postpone an idle
	// player's timeout for minutes, and the audit counts a loss that no player was there to see as unfair.
	stallTimeout = 5 * time.Minute
)

func (c *recordingClient) requestMatch() {
	command := c.sim.NewPlayCommand()
	if c.opponent == profile.OpponentInvitee {
		command = bottest.Command{Name: "invite"}
	}
	command.Coach = string(c.hostCoach)
	c.sendCommand(c.host(), command)
}

func (c *recordingClient) sendCommand(p *player, command bottest.Command) {
	c.injector.redeliverRandomly(p.platform, p.platform.SendCommand(p.user, p.room, command))
}

func (c *recordingClient) runPlayers(ctx context.Context) {
	var group sync.WaitGroup
	for _, p := range c.players {
		group.Go(func() { c.runPlayer(ctx, p) })
	}
	group.Wait()
}

func (c *recordingClient) runPlayer(ctx context.Context, p *player) {
	var turn *observedTurn
	var turnButtons []bottest.Button
	// acceptPresses holds the presses since the latest press of the cell. It is nil until the first one in a turn.
	var acceptPresses []*bottest.Exchange
	var joinSentAt time.Time
	for previous, progressedAt := (clientProgress{0, harness.ProgressNotPosted}), time.Now(); ctx.Err() == nil; {
		current, boards, changed := c.findLatestBoards(p)
		isMover, retryDelay := c.findMover(current) == p, pressRetryInterval
		if current.compare(previous) > 0 {
			if previous, progressedAt, acceptPresses = current, time.Now(), nil; isMover {
				turn, turnButtons = c.recordTurn(p, current), c.chooseButtons(p, boards)
				if current.progress == c.deletionProgress {
					c.deleteBoards(turn, boards)
					continue
				}
			}
		}
		switch isEnded := current.progress == harness.ProgressEnded; {
		case current != previous && time.Since(progressedAt) <= stallTimeout:
			// The latest board has been deleted.
		case previous.progress == harness.ProgressNotPosted:
			if c.opponent == profile.OpponentInvitee && p != c.host() && time.Since(joinSentAt) > commandTimeout/2 && c.trySendJoin(p) {
				joinSentAt = time.Now()
			}
		case time.Since(progressedAt) > stallTimeout, isEnded && (!c.hasRematch || current.matchIndex > 0):
			return
		case isEnded:
			rematchButton, _ := harness.FindActionButton(boards[0], callback.ActionRematch)
			c.pressOnBoards(p, boards, rematchButton)
		case !isMover || turn.isIdle:
		case time.Now().Before(turn.plannedPressAt):
			retryDelay = time.Until(turn.plannedPressAt)
		default:
			time.Sleep(c.thinkTime)
			c.recordPress(turn)
			// A second press of the cell would clear the proposal, so it is repeated only if the bot has none.
			if len(turnButtons) > 1 && (acceptPresses == nil || slices.ContainsFunc(acceptPresses, isProposalMissing)) {
				c.pressOnBoards(p, boards, turnButtons[0])
				acceptPresses = []*bottest.Exchange{}
				continue
			}
			acceptPresses = append(acceptPresses, c.pressOnBoards(p, boards, turnButtons[len(turnButtons)-1])...)
		}
		select {
		case <-changed:
		case <-time.After(retryDelay):
		}
	}
}

// trySendJoin returns false if the host has not received an invitation code yet.
func (c *recordingClient) trySendJoin(invitee *player) bool {
	_, boards, _ := c.findLatestBoards(c.host())
	if len(boards) == 0 || harness.ParseInvitationCode(boards[0]) == "" {
		return false
	}
	c.sendCommand(invitee, bottest.Command{Name: "join", Code: harness.ParseInvitationCode(boards[0])})
	return true
}

// chooseButtons returns the buttons for p's turn. A host with a reviewing coach first opens a private view, if there is none.
func (c *recordingClient) chooseButtons(p *player, boards []bottest.Message) []bottest.Button {
	c.mu.Lock()
	buttons := c.sim.ChooseButtons(boards[0])
	c.mu.Unlock()
	if p != c.host() {
		return buttons
	} else if c.hostCoach == match.AugmentationDelegated {
		return buttons[len(buttons)-1:]
	}
	if viewButton, found := harness.FindActionButton(boards[0], callback.ActionOpenPrivateView); found && !slices.ContainsFunc(boards, isPrivateView) {
		c.pressOnBoards(p, boards, viewButton)
	}
	return buttons
}

// pressOnBoards presses button on the latest private view in boards or, if there is none, on every board.
func (c *recordingClient) pressOnBoards(p *player, boards []bottest.Message, button bottest.Button) (exchanges []*bottest.Exchange) {
	if privateViews := slices.DeleteFunc(slices.Clone(boards), func(m bottest.Message) bool { return !isPrivateView(m) }); len(privateViews) > 0 {
		boards = privateViews[len(privateViews)-1:]
	}
	for _, m := range boards {
		exchange := p.platform.Press(p.user, m, button.Data)
		c.injector.redeliverRandomly(p.platform, exchange)
		c.logPress(p, m, button, exchange)
		exchange.WaitForResponse(pressRetryInterval)
		exchanges = append(exchanges, exchange)
	}
	return exchanges
}

func isProposalMissing(press *bottest.Exchange) bool {
	response, _ := press.WaitForResponse(0)
	return slices.Contains(listNoProposalTexts(), response.Note)
}

var listNoProposalTexts = sync.OnceValue(func() (texts []string) {
	for _, language := range languages {
		note, _ := i18n.NewLocalizer(language).FormatError(match.ErrNoProposal)
		texts = append(texts, note.Text.String())
	}
	return texts
})
