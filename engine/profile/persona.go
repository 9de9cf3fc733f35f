package profile

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"noughts/engine/match"
)

// Persona is a player name with its own statistics.
type Persona struct {
	ID   match.PersonaID `json:"id,omitempty"`
	Name string          `json:"name,omitempty"`
	// Universe is zero for a persona that is usable everywhere.
	Universe Universe `json:"universe,omitzero"`
}

// Universe is the community in which a persona was created.
type Universe struct {
	ID   match.CommunityID `json:"id"`
	Name string            `json:"name,omitempty"`
}

// IsUsableIn reports whether p may be used in communityID, which is empty outside any community.
func (p Persona) IsUsableIn(communityID match.CommunityID) bool {
	return communityID == "" || p.Universe.ID == "" || p.Universe.ID == communityID
}

// FindCurrentPersona returns the most recently used persona that is usable in communityID.
func (p Profile) FindCurrentPersona(communityID match.CommunityID) Persona {
	if i := slices.IndexFunc(p.Personas, func(persona Persona) bool { return persona.IsUsableIn(communityID) }); i >= 0 {
		return p.Personas[i]
	}
	return Persona{}
}

// BuildPerson returns p.Account with its settings and its current persona in communityID.
func (p Profile) BuildPerson(communityID match.CommunityID) match.Person {
	return p.BuildPersonAs(p.FindCurrentPersona(communityID), communityID)
}

// BuildPersonAs is like BuildPerson, but for persona.
func (p Profile) BuildPersonAs(persona Persona, communityID match.CommunityID) match.Person {
	person := persona.ToPerson(p.Account)
	person.CommunityID, person.AutoAccept, person.Theme, person.Language = communityID, p.Settings.AutoAccept, p.Settings.Theme, p.Settings.Language
	person.NoPictures = p.Settings.NoPictures
	return person
}

// The limits on named personas per account, and on characters per name.
const (
	MaxPersonas          = 10
	MaxPersonaNameLength = 24
)

// The user errors of persona operations.
const (
	ErrTooManyPersonas match.UserError = "too_many_personas"
	ErrNameTaken       match.UserError = "name_taken"
	ErrNoSuchPersona   match.UserError = "no_such_persona"
)

// ToPerson returns account under this persona.
func (p Persona) ToPerson(account match.Person) match.Person {
	if p.ID == 0 {
		return account
	}
	return match.Person{ID: account.ID, Name: p.Name, Persona: p.ID, Universe: p.Universe.Name}
}

// ListNamedPersonas returns the personas that the owner has created.
func (p Profile) ListNamedPersonas() []Persona {
	return slices.DeleteFunc(slices.Clone(p.Personas), func(persona Persona) bool { return persona.ID <= 0 })
}

// listPersonas returns p.Personas, plus the default persona and Anonymous if they are missing.
func (p Profile) listPersonas() []Persona {
	personas := slices.Clone(p.Personas)
	for _, builtIn := range []Persona{{}, {ID: match.AnonymousPersona}} {
		if !slices.Contains(personas, builtIn) {
			personas = append(personas, builtIn)
		}
	}
	return personas
}

// ListUsablePersonas returns the personas that are usable in communityID, most recently used first.
func (p Profile) ListUsablePersonas(communityID match.CommunityID) []Persona {
	return slices.DeleteFunc(p.listPersonas(), func(persona Persona) bool { return !persona.IsUsableIn(communityID) })
}

// FindPersona returns the persona with id, or ErrNoSuchPersona.
func (p Profile) FindPersona(id match.PersonaID) (Persona, error) {
	for _, persona := range p.listPersonas() {
		if persona.ID == id {
			return persona, nil
		}
	}
	return Persona{}, ErrNoSuchPersona
}

// SelectPersona makes persona id the current one wherever it is usable.
func (p *Profile) SelectPersona(id match.PersonaID) error {
	persona, err := p.FindPersona(id)
	if err == nil {
		p.RemovePersona(id)
		p.Personas = slices.Insert(p.Personas, 0, persona)
	}
	return err
}

// AddPersona creates and selects a persona. The default persona's name is taken in the zero Universe.
func (p *Profile) AddPersona(name string, universe Universe) error {
	switch {
	case slices.ContainsFunc(p.listPersonas(), func(other Persona) bool {
		return other.Universe.ID == universe.ID && IsSameName(other.ToPerson(p.Account).Name, name)
	}):
		return ErrNameTaken
	case len(p.ListNamedPersonas()) >= MaxPersonas:
		return ErrTooManyPersonas
	}
	p.LastPersonaID++
	p.Personas = append([]Persona{{ID: p.LastPersonaID, Name: name, Universe: universe}}, p.Personas...)
	return nil
}

// RemovePersona removes persona id from p.Personas.
func (p *Profile) RemovePersona(id match.PersonaID) {
	p.Personas = slices.DeleteFunc(slices.Clone(p.Personas), func(persona Persona) bool { return persona.ID == id })
}

// IsSameName compares a and b, ignoring case, white space and invisible characters.
func IsSameName(a, b string) bool { return normalizeName(a) == normalizeName(b) }

func normalizeName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}
