package record

import (
	"strings"

	"noughts/engine/cpu"
)

// ParseTallyLevel splits TallyKey.Level. cpuLevel is empty for a tally against people.
func ParseTallyLevel(level cpu.Level) (cpuLevel cpu.Level, isAugmented bool) {
	name, isAugmented := strings.CutPrefix(string(level), augmentedPrefix)
	return cpu.Level(name), isAugmented
}
