package stepping

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// scenario is what an analysis supposes.
type scenario struct {
	absence registry.Millis
	// forcedOnly leaves out the stops that only may come.
	forcedOnly bool
	// ended holds the buffs that are over.
	ended map[int]bool
}

type analysis struct {
	*registry.Game
	scenario
	paths     map[*registry.Formula]registry.Path
	effects   map[registry.Target][]registry.OwnedEffect
	producers map[int][]production
	// balances and earnings hold the quantities that flow.
	balances, earnings map[int]*feed
	// pulses holds the shortest time between two completions of an action, or that change a quantity.
	pulses map[int]registry.Millis
	// traded holds what automations buy and pay with.
	traded      map[int]bool
	repetitions []repetition

	motions     map[subject]motion
	throughputs map[*registry.Formula]motion
	idlers      []*idler
	held        map[int]heldValue
	// used holds the held values that rates, caps and repetitions read.
	used  []*feed
	loops loopFinder
}

type production struct {
	generator int
	registry.Amount
}

func newAnalysis(game *registry.Game, s scenario) *analysis {
	a := &analysis{
		Game: game, scenario: s, paths: map[*registry.Formula]registry.Path{}, effects: game.EffectsByTarget(),
		producers: map[int][]production{}, balances: map[int]*feed{}, earnings: map[int]*feed{}, traded: map[int]bool{},
	}
	for path, f := range game.Formulas() {
		a.paths[f] = path
	}
	a.findFlows()
	a.findRepetitions()
	return a
}

// causes can be called once.
func (a *analysis) causes() []Cause {
	trails := a.flowTrails()
	var causes []Cause
	for _, r := range a.repetitions {
		causes = append(causes, a.repetitionCauses(r)...)
		if e := &a.Entries[r.action]; e.Duration != nil {
			trails = append(trails, a.field(e.Duration, a.Target(r.action, registry.Duration)).stops())
		}
	}
	c := newCollector(&a.loops)
	for _, t := range trails {
		c.collect(t)
	}
	return slices.Concat(c.causes, causes, a.refreshCauses())
}

func (m motion) stops() *trail { return join(m.curves, m.cycles) }

func (a *analysis) forget() {
	a.motions, a.throughputs, a.held = map[subject]motion{}, map[*registry.Formula]motion{}, map[int]heldValue{}
}

func (a *analysis) findFlows() {
	for i := range a.Entries {
		for _, product := range a.Entries[i].Produces {
			q := product.Of.Index
			a.producers[q] = append(a.producers[q], production{i, product})
			a.balances[q], a.earnings[q] = &feed{}, &feed{}
		}
		for _, input := range a.Entries[i].Consumes {
			a.balances[input.Of.Index] = &feed{}
		}
		if item := a.Entries[i].Buy; !item.IsZero() {
			a.traded[item.Index] = true
			for _, price := range a.Entries[item.Index].Cost {
				a.traded[price.Of.Index] = true
			}
		}
	}
}

// flowTrails connects each flowing quantity to what feeds it, and returns the stops of rates and caps.
func (a *analysis) flowTrails() []*trail {
	var trails []*trail
	connect := func(m motion, to ...*feed) {
		for _, quantity := range to {
			quantity.from = append(quantity.from, m.flow)
			quantity.stairs = append(quantity.stairs, m.stairs)
		}
		trails, a.used = append(trails, m.stops()), append(a.used, m.holds)
	}
	for i := range a.Entries {
		e := &a.Entries[i]
		for _, product := range e.Produces {
			connect(a.throughput(i, product, registry.Output), a.balances[product.Of.Index], a.earnings[product.Of.Index])
		}
		for _, input := range e.Consumes {
			connect(a.throughput(i, input, registry.Consumes), a.balances[input.Of.Index])
		}
		if e.Cap != nil && a.earnings[i] != nil {
			connect(a.field(e.Cap, a.Target(i, registry.Cap)))
		}
	}
	return trails
}
