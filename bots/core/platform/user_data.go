package platform

import "noughts/bots"

// EvictUser passes an erased user to each adapter that is a bots.UserDataCache.
func (r *Registry) EvictUser(user bots.UserID) {
	for _, runtime := range r.Runtimes {
		if cache, isCache := runtime.Platform.(bots.UserDataCache); isCache {
			cache.EvictUser(user)
		}
	}
}
