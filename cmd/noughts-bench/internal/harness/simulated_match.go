package harness

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
)

// SimulatedMatch is the client side of one match with random moves, in its own room: two users in a
// group, or one user against the CPU in a DM.
type SimulatedMatch struct {
	Chat    bottest.Chat
	Room    bottest.Room
	Players []bottest.User
	RNG     *rand.Rand
	// PeerUI is nil for noughts.
	PeerUI *PeerUI
	// InstantTurnCount is the number of initial turns, including Join, that have no think time.
	InstantTurnCount int
}

// NewSimulatedMatch returns a match whose users and moves depend only on matchIndex and c.Seed.
func (c Config) NewSimulatedMatch(chat bottest.Chat, matchIndex int64, isAgainstCPU bool) SimulatedMatch {
	players := NewUserPair(matchIndex)
	room := players[0].DM()
	room.Private = isAgainstCPU
	if isAgainstCPU {
		players = players[:1]
	}
	return SimulatedMatch{Chat: chat, Room: room, Players: players, RNG: rand.New(rand.NewPCG(c.Seed, uint64(matchIndex)))}
}

// NewUserPair returns two users whose IDs and names are unique to pairIndex.
func NewUserPair(pairIndex int64) (users []bottest.User) {
	for i, prefix := range []string{"Ann", "Bob"} {
		name := fmt.Sprint(prefix, pairIndex)
		users = append(users, bottest.User{ID: 1_000_000_000 + 2*pairIndex + int64(i), Name: name, Handle: name})
	}
	return users
}

// ToAccount returns the identity that the store has for a Discord or Telegram user.
func ToAccount(platform bots.PlatformName, user bottest.User) match.Person {
	return match.Person{ID: match.PlayerID(platform.NewUserID(strconv.FormatInt(user.ID, 10))), Name: user.Name}
}

// NewPlayCommand returns a /play command that challenges the second player, or the CPU at a random level.
func (s SimulatedMatch) NewPlayCommand() bottest.Command {
	if len(s.Players) == 1 {
		return bottest.Command{Name: "play", Level: []string{"easy", "medium", "hard", "perfect"}[s.RNG.IntN(4)]}
	}
	return bottest.Command{Name: "play", Target: &s.Players[1]}
}

// SendPlayCommand sends NewPlayCommand as the first player.
func (s SimulatedMatch) SendPlayCommand() *bottest.Exchange {
	return s.Chat.SendCommand(s.Players[0], s.Room, s.NewPlayCommand())
}

// AddJitter returns a random duration from 0.5 to 1.5 times d.
func (s SimulatedMatch) AddJitter(d time.Duration) time.Duration {
	return time.Duration((0.5 + s.RNG.Float64()) * float64(d))
}

// LatestMessage returns the latest message in s.Room without waiting, or the zero value if there is none.
func (s SimulatedMatch) LatestMessage() bottest.Message {
	if messages, _ := s.Chat.Transcript().ListMessages(s.Room); len(messages) > 0 {
		return messages[len(messages)-1]
	}
	return bottest.Message{}
}

// WaitForMessage returns the latest message in s.Room once it satisfies predicate, or an error after ResponseTimeout.
func (s SimulatedMatch) WaitForMessage(predicate func(bottest.Message) bool) (bottest.Message, error) {
	m, found := s.Chat.Transcript().WaitForMessage(s.Room, ResponseTimeout, predicate)
	if !found {
		return m, fmt.Errorf("match made no progress in %s, latest message %q", ResponseTimeout, m.Text)
	}
	return m, nil
}

// ParseProgress returns the progress that m shows, for noughts or for a peer.
func (s SimulatedMatch) ParseProgress(m bottest.Message) Progress {
	if s.PeerUI != nil {
		return s.PeerUI.parseProgress(m)
	}
	return ParseProgress(m)
}

// FindMover returns the user who must act next at progress. It returns false if that is the CPU or nobody.
func (s SimulatedMatch) FindMover(progress Progress) (bottest.User, bool) {
	seatIndex := int(progress+2) % 2
	if progress == ProgressNotPosted || progress == ProgressEnded || seatIndex >= len(s.Players) {
		return bottest.User{}, false
	}
	return s.Players[seatIndex], true
}

// parseMover returns the user who must act on m. There must be one.
func (s SimulatedMatch) parseMover(m bottest.Message) bottest.User {
	for _, player := range s.Players {
		if s.PeerUI != nil && s.PeerUI.TurnPrompt != "" && strings.Contains(m.Text, fmt.Sprint("@", player.ID, s.PeerUI.TurnPrompt)) {
			return player
		}
	}
	mover, _ := s.FindMover(s.ParseProgress(m))
	return mover
}

// ChooseButtons returns the buttons for the mover's whole turn on m: Join, or a random free cell
// followed by Accept if m has that button.
func (s SimulatedMatch) ChooseButtons(m bottest.Message) []bottest.Button {
	joinButton, canJoin := FindActionButton(m, callback.ActionJoin)
	freeCells := listFreeCells(m)
	if s.PeerUI != nil {
		joinButton, canJoin = m.FindButton(s.PeerUI.JoinLabel)
		freeCells = s.PeerUI.listFreeCells(m)
	}
	if canJoin {
		return []bottest.Button{joinButton}
	}
	buttons := []bottest.Button{freeCells[s.RNG.IntN(len(freeCells))]}
	if acceptButton, found := FindActionButton(m, callback.ActionAccept); found && s.PeerUI == nil {
		buttons = append(buttons, acceptButton)
	}
	return buttons
}

// Progress is the state of a classic match that a message shows: the number of marks on its board,
// or one of the constants.
type Progress int

// The states before and after play.
const (
	ProgressNotPosted Progress = -2
	ProgressChallenge Progress = -1
	ProgressEnded     Progress = 10
)

// ParseProgress returns the progress that m, a message from noughts, shows.
func ParseProgress(m bottest.Message) Progress {
	switch {
	case m.ID == "":
		return ProgressNotPosted
	case hasActionButton(m, callback.ActionWithdraw):
		return ProgressChallenge
	case len(m.Buttons) == 0, hasActionButton(m, callback.ActionRematch):
		return ProgressEnded
	}
	return Progress(len(m.ListGridButtons()) - len(listFreeCells(m)))
}

// FindActionButton finds a button by its data instead of its label, so it works in every language.
func FindActionButton(m bottest.Message, kind callback.ActionKind) (bottest.Button, bool) {
	for _, row := range m.Buttons {
		for _, button := range row {
			if prefix, _, _ := strings.Cut(button.Data, "."); prefix == string(kind) {
				return button, true
			}
		}
	}
	return bottest.Button{}, false
}

func hasActionButton(m bottest.Message, kind callback.ActionKind) bool {
	_, found := FindActionButton(m, kind)
	return found
}

// ParseMatchID returns the match that the buttons of m belong to, or zero if there is none.
func ParseMatchID(m bottest.Message) match.ID {
	if len(m.Buttons) == 0 {
		return 0
	}
	action, _ := callback.ParseAction(bots.ButtonData(m.Buttons[0][0].Data))
	return action.MatchID
}

// IsMarked reports whether cell shows an X or an O.
func IsMarked(cell bottest.Button) bool { return cell.Label == "X" || cell.Label == "O" }

func listFreeCells(m bottest.Message) []bottest.Button {
	return slices.DeleteFunc(m.ListGridButtons(), IsMarked)
}

// IsMatchMessage distinguishes a match from an error response, which on Telegram is also a message.
func IsMatchMessage(m bottest.Message) bool { return strings.Contains(m.Text, " · ") }

var joinCommandPattern = regexp.MustCompile(`/join (\w{8})\b`)

// ParseInvitationCode returns the code in m, or "" if m is not an invitation.
func ParseInvitationCode(m bottest.Message) string {
	if groups := joinCommandPattern.FindStringSubmatch(m.Text); groups != nil {
		return groups[1]
	}
	return ""
}

// PeerUI describes the messages of a third-party bot, in which a move is one press.
type PeerUI struct {
	JoinLabel  string
	MarkLabels []string
	IsEnded    func(bottest.Message) bool
	// TurnPrompt follows a mention of the mover. It is set only if the bot picks the first mover at random.
	TurnPrompt string
}

func (ui *PeerUI) parseProgress(m bottest.Message) Progress {
	switch _, canJoin := m.FindButton(ui.JoinLabel); {
	case len(m.Buttons) == 0:
		return ProgressNotPosted
	case canJoin:
		return ProgressChallenge
	case ui.IsEnded(m):
		return ProgressEnded
	case !strings.Contains(m.Text, ui.TurnPrompt):
		return ProgressChallenge
	}
	return Progress(len(m.ListGridButtons()) - len(ui.listFreeCells(m)))
}

func (ui *PeerUI) listFreeCells(m bottest.Message) []bottest.Button {
	return slices.DeleteFunc(m.ListGridButtons(), func(cell bottest.Button) bool { return slices.Contains(ui.MarkLabels, cell.Label) })
}
