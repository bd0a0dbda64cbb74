package core_test

import "testing"

func TestOrbitEndsBeforeARepeatRunsOutOfFunds(t *testing.T) {
	p := start(t, `resources: {coal: start: 1e5, heat: {}}
buffs: warm: duration: "1s"
actions: burn: {duration: "2s", auto: true, repeat: true, cost: coal: 8, gain: heat: 1, starts: ["warm"]}`)
	p.away(day)
	p.expect("heat", "12500", "coal", "0", "burn", "0")
	if p.Steps() > 10_000 {
		t.Errorf("it took %d steps, and so found no orbit", p.Steps())
	}
}
