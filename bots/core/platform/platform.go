// Package platform pairs each adapter that this process serves with its outbox and metrics.
package platform

import (
	"noughts/bots"
	"noughts/bots/core/metrics"
	"noughts/bots/core/outbox"
)

// Runtime is a running adapter.
type Runtime struct {
	bots.Platform
	Outbox  *outbox.Outbox
	Metrics metrics.Platform
}

// Registry lists the runtimes. It must not change once events are handled.
type Registry struct{ Runtimes []*Runtime }

// Find returns the runtime called name, or nil if this process does not serve that platform.
func (r *Registry) Find(name bots.PlatformName) *Runtime {
	for _, runtime := range r.Runtimes {
		if runtime.Name() == name {
			return runtime
		}
	}
	return nil
}
