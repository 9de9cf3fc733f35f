package outbox

import (
	"slices"
	"time"
)

// minuteLog holds the keys that were added within the last minuteWindow, oldest first.
type minuteLog[K comparable] []logEntry[K]

type logEntry[K comparable] struct {
	key     K
	addedAt time.Time
}

func (l *minuteLog[K]) add(key K, now time.Time) {
	l.removeExpired(now)
	*l = append(*l, logEntry[K]{key, now})
}

// count returns the number of entries with key, and of all entries.
func (l *minuteLog[K]) count(key K, now time.Time) (keyCount, totalCount int) {
	l.removeExpired(now)
	for _, entry := range *l {
		if entry.key == key {
			keyCount++
		}
	}
	return keyCount, len(*l)
}

// refresh is like add, but keeps one entry per key.
func (l *minuteLog[K]) refresh(key K, now time.Time) {
	*l = slices.DeleteFunc(*l, func(entry logEntry[K]) bool { return entry.key == key })
	l.add(key, now)
}

func (l *minuteLog[K]) removeExpired(now time.Time) {
	for len(*l) > 0 && now.Sub((*l)[0].addedAt) >= minuteWindow {
		*l = (*l)[1:]
	}
}
