package bots

// EphemeralSupport is a Platform whose support for ephemeral messages depends on its server.
type EphemeralSupport interface {
	// SupportsEphemeral is false if no Responder has PostEphemeral.
	SupportsEphemeral() bool
}
