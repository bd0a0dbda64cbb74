package host_test

import (
	"testing"
	"time"

	"example.com/tickless/engine/host"
)

func TestATableThatWaitsForNobodyStillRests(t *testing.T) {
	r := newRig(t, `
id: "spin", name: "Spin"
resources: chips: start: 100
tables: duel: {stake: "chips", seats: 1, buyIn: 50, pause: 0, phases: spin: next: "end"}
`, host.Limits{})
	a := r.connect(1)
	a.play(r.id(), 0, opens)
	before := len(a.shown)
	r.pass(time.Second)
	equal(t, len(a.shown)-before, int(time.Second/host.BeatEvery))
}
