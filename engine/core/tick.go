package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// tick runs one tick in full. The engine does so at events, and where a game has no closed form.
func (p *Player) tick() {
	p.runTick()
	p.dropAnchor()
}

func (p *Player) runTick() {
	p.produce()
	p.setClock(p.clock + p.rules.Registry.Tick)
	for _, a := range p.rules.Timed {
		p.work(a)
	}
	p.expireBuffs()
	p.automate()
	p.refreshHeld(p.clock)
	p.latchAchievements()
	p.steps++
}

// settle ends an accepted command, and makes the present the anchor.
func (p *Player) settle() {
	p.refreshHeld(0)
	p.latchAchievements()
	p.moveAnchor()
}

func (p *Player) produce() {
	p.flow.Compute(p.rules, p.sheet)
	p.hearFault()
	for i, q := range p.rules.Flowing {
		if stock := &p.flow.Stocks[i]; stock.Level != stock.Start || !stock.Earned.IsZero() {
			p.ledger.Flow(&q.Account, stock.Level, p.sheet.Get(q.Earned()).Add(stock.Earned), decimal.Zero)
		}
	}
}

func (p *Player) automate() {
	if !slices.ContainsFunc(p.rules.Beats, func(every Millis) bool { return p.clock%every == 0 }) {
		return
	}
	for _, a := range p.rules.Automations {
		if p.sheet.Is(a.Switch) && p.clock%a.Every == 0 {
			p.run(a, attempt{})
		}
	}
}

// run has an automation try what it does.
func (p *Player) run(a *rules.Automation, as attempt) Refusal {
	p.begin(as)
	result := Result{Refusal: Locked}
	switch {
	case !p.holds(a.When):
	case a.Item != nil:
		result = p.repeat((*buying)(a.Item), a.Count)
	default:
		result = p.repeat((*acting)(a.Action), a.Count)
	}
	return p.end(result).Refusal
}

// refreshHeld reads anew the held values that are due at a clock. All are due at 0.
func (p *Player) refreshHeld(clock Millis) {
	for _, held := range p.rules.Held {
		if clock%held.Refresh == 0 {
			p.sheet.Set(held.Value, p.read(held.Fresh))
		}
	}
}
