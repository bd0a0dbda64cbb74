package bots_test

import (
	"testing"

	"example.com/tickless/internal/design/bots"
)

func TestSwappingToolsBackAndForthIsNoIncome(t *testing.T) {
	o := pursue(t, `
resources: {gold: {}, held: {}, cap1: start: 1, cap2: start: 1}
values: style: "held"
generators: digger: {cost: gold: {base: 10, growth: 2}, produces: gold: 1}
actions: {
	dig: gain: gold: 1
	for n in [1, 2] {"wear\(n)": {cost: "cap\(n)": 1, sets: held: n, gain: {cap1: "held == 1", cap2: "held == 2"}}}
}`, "", bots.Outing{Length: hour})
	// Each is worth one try, and neither brings anything.
	if first, second := o.final("wear1"), o.final("wear2"); first != 1 || second != 1 {
		t.Errorf("the caps were put on %d and %d times, want once each", first, second)
	}
}
