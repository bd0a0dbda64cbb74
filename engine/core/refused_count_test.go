package core_test

import (
	"testing"
	"time"
)

// The second unit is locked until the first sets the key high enough, at 50 s.
func TestAutomatedCountGoesThroughOnceWhatItSetsHasGrown(t *testing.T) {
	p := start(t, `resources: {key: start: 100, water: {}, mark: {}}
generators: well: {start: 1, produces: water: 1}
actions: turn: {requires: "key >= 50 && mark < 60", sets: key: "water", gain: mark: 50}
automations: turner: {act: "turn", count: 2}
achievements: opened: {when: "mark > 0", gain: mark: "time"}`)
	p.wait(time.Hour)
	p.expect("key", "50", "mark", "100 + 50")
}
