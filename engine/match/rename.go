package match

import (
	"strings"

	"noughts/engine"
)

// Rename updates the stored references to an account.
type Rename struct {
	// Account has the account's current name and handle. It has only an ID if those are not stored.
	Account Person
	// Handle, unless empty, is a handle that meant Account when a reference without an ID was stored.
	Handle string
}

// Apply returns person with the account's ID and current names, if person refers to its default persona. A nickname
// is kept. So is a person with only an ID, which is all that an erased account leaves.
func (r Rename) Apply(person Person) Person {
	if !person.Is(Person{ID: r.Account.ID, Handle: r.Handle}) || person.Persona != 0 || person == (Person{ID: person.ID}) {
		return person
	}
	if person.ID = r.Account.ID; r.Account.Name == "" {
		return person
	}
	hasSameHandle := strings.EqualFold(person.Handle, r.Account.Handle)
	// Someone who was named by handle is shown by it while they have it.
	if isShownByHandle := hasSameHandle && person.Name == "@"+person.Handle; !isShownByHandle && !person.HasNickname {
		person.Name = r.Account.Name
	}
	if !hasSameHandle {
		person.Handle = r.Account.Handle
	}
	return person
}

// WithRename returns m with rename applied to each seat.
func (m Match) WithRename(rename Rename) Match {
	hasSeat := m.FindSeat(Person{ID: rename.Account.ID}) != engine.NoSeat
	for seat := range m.Seats {
		// An account that has a seat must not also get the one that is reserved for its handle.
		if m.Player(seat).ID != "" || !hasSeat {
			m = m.withPlayer(seat, func(p *Player) { p.Person = rename.Apply(p.Person) })
		}
	}
	return m
}
