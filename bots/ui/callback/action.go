// Package callback encodes and parses button data. The encodings are stored in sent messages and must not change.
package callback

import (
	"strconv"
	"strings"

	"noughts/bots"
	"noughts/engine/match"
)

// ActionKind identifies the operation that a button requests.
type ActionKind string

// The kinds of a match's buttons, followed by those of a stats message's.
const (
	ActionJoin               ActionKind = "join"
	ActionDecline            ActionKind = "decline"
	ActionWithdraw           ActionKind = "withdraw"
	ActionSeatCPU            ActionKind = "cpu"
	ActionPropose            ActionKind = "cell"
	ActionSelectStep         ActionKind = "step"
	ActionSelectPiece        ActionKind = "shape"
	ActionZoomIn             ActionKind = "zone"
	ActionZoomOut            ActionKind = "back"
	ActionAccept             ActionKind = "accept"
	ActionResign             ActionKind = "resign"
	ActionRestart            ActionKind = "restart"
	ActionShowImpulses       ActionKind = "impulses"
	ActionShowPieceTips      ActionKind = "tips"
	ActionOfferDraw          ActionKind = "draw"
	ActionOpenPrivateView    ActionKind = "look"
	ActionRematch            ActionKind = "again"
	ActionAllowAssistance    ActionKind = "allow"
	ActionForbidAssistance   ActionKind = "forbid"
	ActionSelectAdviser      ActionKind = "member"
	ActionSetDebateThreshold ActionKind = "threshold"
	ActionSetAnalysis        ActionKind = "analysis"
	ActionSetControlsPage    ActionKind = "more"
	// ActionOpenReview opens a menu that the pressing user owns.
	ActionOpenReview ActionKind = "review"
	// ActionShareReplay posts a finished game as an animation.
	ActionShareReplay ActionKind = "share"
	// ActionRelocateBoard is sent from the list of live games, not from the match's own message.
	ActionRelocateBoard ActionKind = "bring"

	ActionAskReset     ActionKind = "reset"
	ActionConfirmReset ActionKind = "confirm"
	ActionCancelReset  ActionKind = "keep"
)

// Action is the data of a button on a match or a stats message. It is untrusted: callers must check it against the
// pressing user and the store.
type Action struct {
	Kind    ActionKind
	MatchID match.ID
	// Turn is encoded only if the action depends on the position, so that a player can resign from a stale message.
	Turn int
	// Argument is the cell, step, piece, seat or setting value that the button selects.
	Argument uint8

	// Owner, Persona and Version identify the stats that a reset action applies to.
	Owner   match.PlayerID
	Persona match.PersonaID
	Version int
}

const (
	idBase = 36
	// maxDataSize is Telegram's limit on button data, in bytes.
	maxDataSize = 64
)

// Encode returns the button data for a, or "" if a.Kind is unknown.
func (a Action) Encode() bots.ButtonData {
	data := append(make([]byte, 0, maxDataSize), a.Kind...)
	switch a.Kind {
	case ActionPropose, ActionSelectStep, ActionSelectPiece, ActionZoomIn, ActionSeatCPU,
		ActionSelectAdviser, ActionSetDebateThreshold, ActionSetAnalysis, ActionSetControlsPage:
		data = appendFields(appendID(data, a.MatchID), a.Turn, int(a.Argument))
	case ActionAccept, ActionZoomOut:
		data = appendFields(appendID(data, a.MatchID), a.Turn)
	case ActionJoin, ActionDecline, ActionWithdraw, ActionResign, ActionRestart, ActionShowImpulses, ActionShowPieceTips, ActionOfferDraw,
		ActionOpenPrivateView, ActionRematch, ActionRelocateBoard, ActionAllowAssistance, ActionForbidAssistance, ActionOpenReview, ActionShareReplay:
		data = appendID(data, a.MatchID)
	case ActionAskReset, ActionConfirmReset, ActionCancelReset:
		if data = append(append(appendFields(data, a.Version), '.'), a.Owner...); a.Persona != 0 {
			data = appendFields(data, int(a.Persona))
		}
	default:
		return ""
	}
	return bots.ButtonData(data)
}

func appendID(data []byte, id match.ID) []byte {
	return strconv.AppendInt(append(data, '.'), int64(id), idBase)
}

func appendFields(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = strconv.AppendInt(append(data, '.'), int64(n), 10)
	}
	return data
}

// ParseAction accepts only data that Encode can return and that fits in maxDataSize.
func ParseAction(data bots.ButtonData) (Action, bool) {
	var fields [4]string
	copy(fields[:], strings.SplitN(string(data), ".", len(fields)))
	// A field that does not parse fails the round-trip comparison below.
	parseUint := func(field string, base, bits int) int64 {
		n, _ := strconv.ParseUint(field, base, bits)
		return int64(n)
	}
	action := Action{Kind: ActionKind(fields[0])}
	if action.Kind == ActionAskReset || action.Kind == ActionConfirmReset || action.Kind == ActionCancelReset {
		action.Version, action.Owner = int(parseUint(fields[1], 10, 31)), match.PlayerID(fields[2])
		action.Persona = match.PersonaID(parseUint(fields[3], 10, 31))
	} else {
		action.MatchID = match.ID(parseUint(fields[1], idBase, 63))
		action.Turn, action.Argument = int(parseUint(fields[2], 10, 31)), uint8(parseUint(fields[3], 10, 8))
	}
	return action, len(data) <= maxDataSize && (action.MatchID != 0 || action.Owner != "") && action.Encode() == data
}

// With returns a copy of a with the given kind and argument.
func (a Action) With(kind ActionKind, argument int) Action {
	a.Kind, a.Argument = kind, uint8(argument)
	return a
}
