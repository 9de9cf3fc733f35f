package bots

import "strings"

const revisionSeparator = "#"

// WithRevision identifies one version of the command id, which its sender can edit.
func (id EventID) WithRevision(revision string) EventID {
	return id + revisionSeparator + EventID(revision)
}

// WithoutRevision returns the same ID for every version of a command.
func (id EventID) WithoutRevision() EventID {
	original, _, _ := strings.Cut(string(id), revisionSeparator)
	return EventID(original)
}
