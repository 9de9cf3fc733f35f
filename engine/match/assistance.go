package match

import (
	"context"
	"slices"
	"strings"
	"time"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// Assistance is the augmentation that a person plays with. It is zero for an unassisted player.
type Assistance struct {
	Augmentation Augmentation `json:"augmentation"`
	Augmentor    Augmentor    `json:"augmentor"`
	// DebateThreshold is the minimum chance, in percent, of a move whose score is shown.
	DebateThreshold int `json:"threshold,omitempty"`
}

// Augmentation is a mode of assistance.
type Augmentation string

// The augmentations.
const (
	AugmentationNone      Augmentation = "alone"
	AugmentationReviewing Augmentation = "reviewing"
	AugmentationDelegated Augmentation = "delegated"
	AugmentationDebating  Augmentation = "debating"
)

// Augmentations lists every Augmentation.
var Augmentations = []Augmentation{AugmentationNone, AugmentationReviewing, AugmentationDelegated, AugmentationDebating}

// DebateThresholds are the allowed values of Assistance.DebateThreshold. In a solved game, only wins exceed 50.
var DebateThresholds = []int{0, 25, 50, 75}

// ShowsAdvice reports whether the assistance needs a view that only its player can see.
func (a Assistance) ShowsAdvice() bool {
	return a.Augmentation == AugmentationReviewing || a.Augmentation == AugmentationDebating
}

// LevelLLM is the pseudo-level of the operator's language model. cpu.Perfect scores its moves and is its fallback.
const LevelLLM cpu.Level = "model"

func toBuiltInLevel(level cpu.Level) cpu.Level {
	if level == LevelLLM {
		return cpu.Perfect
	}
	return level
}

// Advisers lists the possible members of an Augmentor, in canonical order.
var Advisers = []cpu.Level{LevelLLM, cpu.Perfect, cpu.Hard, cpu.Medium, cpu.Easy}

// Augmentor is one adviser or a team of them, encoded as levels joined by "+".
type Augmentor string

// NewAugmentor returns the canonical Augmentor for members, regardless of their order.
func NewAugmentor(members ...cpu.Level) Augmentor {
	var names []string
	for _, adviser := range Advisers {
		if slices.Contains(members, adviser) {
			names = append(names, string(adviser))
		}
	}
	return Augmentor(strings.Join(names, "+"))
}

// Members returns the advisers in canonical order. It is empty only for the zero Augmentor.
func (a Augmentor) Members() []cpu.Level {
	names := strings.Split(string(a), "+")
	return slices.DeleteFunc(slices.Clone(Advisers), func(adviser cpu.Level) bool { return !slices.Contains(names, string(adviser)) })
}

// RestrictTo returns the augmentor with only the members that are in levels.
func (a Augmentor) RestrictTo(levels []cpu.Level) Augmentor {
	return NewAugmentor(slices.DeleteFunc(a.Members(), func(member cpu.Level) bool { return !slices.Contains(levels, member) })...)
}

// AssistanceControls is the state of a player's assistance UI.
type AssistanceControls struct {
	// MemberIndex selects the member of the augmentor whose advice is shown.
	MemberIndex int `json:"member,omitempty"`
	// AnalysisEnabled requests a heatmap for each proposal.
	AnalysisEnabled bool `json:"analysis,omitempty"`
	// PageIndex selects the visible page of controls, if they do not fit on one.
	PageIndex int `json:"page,omitempty"`
}

// IsAssisted reports whether p is a person with assistance.
func (p Player) IsAssisted() bool { return p.Assistance != Assistance{} }

// Adviser returns the selected member of the augmentor. p must be assisted.
func (p Player) Adviser() cpu.Level { return p.Assistance.Augmentor.Members()[p.Controls.MemberIndex] }

// AutoAccepts reports whether p has AutoAccept, and neither debates nor analyzes a proposal first.
func (p Player) AutoAccepts() bool {
	return p.AutoAccept && p.Assistance.Augmentation != AugmentationDebating && !p.Controls.AnalysisEnabled
}

// IsAugmented reports whether any player is assisted. Such a match is unrated, and is tallied separately.
func (m Match) IsAugmented() bool { return m.findSeatFunc(Player.IsAssisted) != engine.NoSeat }

// updateControls calls apply on person's Player, who must be assisted. It is allowed at any time during play.
func (m Match) updateControls(person Person, apply func(*Player) (isValid bool)) (Match, error) {
	seat, err := m.RequireActiveSeat(person)
	if err != nil {
		return m, err
	}
	player := m.Player(seat)
	if !player.IsAssisted() || !apply(&player) {
		return m, ErrNotAssisted
	}
	return m.withPlayer(seat, func(p *Player) { *p = player }), nil
}

// SelectAdviser selects the member of person's augmentor at memberIndex.
func (m Match) SelectAdviser(person Person, memberIndex int) (Match, error) {
	return m.updateControls(person, func(p *Player) bool {
		p.Controls.MemberIndex = memberIndex
		return memberIndex < len(p.Assistance.Augmentor.Members())
	})
}

// SetDebateThreshold sets person's threshold, which must be in DebateThresholds.
func (m Match) SetDebateThreshold(person Person, threshold int) (Match, error) {
	return m.updateControls(person, func(p *Player) bool {
		p.Assistance.DebateThreshold = threshold
		return p.Assistance.ShowsAdvice() && slices.Contains(DebateThresholds, threshold)
	})
}

// SetAnalysisEnabled enables or disables the analysis of person's proposals.
func (m Match) SetAnalysisEnabled(person Person, enabled bool) (Match, error) {
	return m.updateControls(person, func(p *Player) bool {
		p.Controls.AnalysisEnabled = enabled
		return p.Assistance.ShowsAdvice()
	})
}

// SetControlsPage selects the visible page of person's controls.
func (m Match) SetControlsPage(person Person, pageIndex int) (Match, error) {
	return m.updateControls(person, func(p *Player) bool {
		p.Controls.PageIndex = pageIndex
		return true
	})
}

// maxDelegatedTimeouts is how many consecutive turns an augmentor plays for a player whose clock expires.
const maxDelegatedTimeouts = 3

// delegateTurn stops the mover's clock, and lets their augmentor complete the turn.
func (m Match) delegateTurn(now time.Time) Match {
	m.TurnDelegated, m.Deadline = true, now
	return m
}

// MoverLevel returns the level that plays the current turn. The match must satisfy AwaitsCPU.
func (m Match) MoverLevel() cpu.Level {
	player := m.Player(m.Mover())
	if m.TurnDelegated {
		return player.Adviser()
	}
	return player.Level
}

// ChooseDelegatedTurn returns a turn that keeps the mover's partial proposal. The built-in CPU chooses the rest.
func (m Match) ChooseDelegatedTurn(ctx context.Context, seed uint64) cpu.Choice {
	p := m.BuildProposalView(m.Mover())
	request := coach.Request{Game: m.Game, View: p.View, Level: toBuiltInLevel(m.MoverLevel()), Seed: seed}
	return cpu.Choice{Moves: coach.CompleteTurn(ctx, request, func(step int, move engine.Move) bool { return p.Steps[step].canCompleteTo(move) })}
}

// canCompleteTo is like matchesMove, except that an empty step also matches a move with HasFrom.
func (s Step) canCompleteTo(move engine.Move) bool { return s == Step{} || s.matchesMove(move) }

// SplitProposal returns the moves that the mover has fully chosen, and their view of the remaining choices.
func (m Match) SplitProposal() (chosen []engine.Move, view engine.View) {
	p := m.BuildProposalView(m.Mover())
	if chosen, _ = p.ListProposedMoves(); len(chosen) == 0 {
		p.View.Moves = slices.DeleteFunc(slices.Clone(p.View.Moves), func(move engine.Move) bool { return !p.Steps[p.ActiveIndex].canCompleteTo(move) })
		return nil, p.View
	}
	return chosen, p.ComputeViewAfter(chosen)
}

// WithFallbackReason records why the language model did not play the current turn. An empty reason means it did.
func (m Match) WithFallbackReason(reason FallbackReason) Match {
	return m.withPlayer(m.Mover(), func(p *Player) { p.FallbackReason = reason })
}
