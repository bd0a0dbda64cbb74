package bots_test

import (
	"testing"

	"example.com/tickless/internal/design/bots"
)

func TestAnAutomationThatActsBetweenLooksIsReached(t *testing.T) {
	o := pursue(t, `
resources: dust: {}
generators: draught: {start: 1, produces: dust: 1}
actions: {sweep: {manual: false, sets: dust: 0}, mop: {manual: false, sets: dust: 0}}
automations: {
	sweeper: {manual: false, act: "sweep", when: "dust >= 5", every: "100ms"}
	mopper: {manual: false, act: "mop", when: "dust >= 50", every: "100ms"}
}`, "", bots.Outing{Length: hour})
	if o.of("sweeper").Reached == bots.Never || o.of("mopper").Reached != bots.Never {
		t.Errorf("the sweeper was reached at %d, and the mopper, which never has work, at %d", o.of("sweeper").Reached, o.of("mopper").Reached)
	}
}
