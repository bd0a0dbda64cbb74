package core

import (
	"example.com/tickless/engine/core/internal/forecast"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

const (
	// warmUp is how many ticks are stepped after a command. Clicks come close
	// together, and a few steps cost less than a forecast.
	warmUp = 8
	// mostStrikes limits the wait for the next forecast to 4,096 ticks.
	mostStrikes = 12
)

// moveAnchor makes the present the anchor.
func (p *Player) moveAnchor() {
	p.anchor, p.forecast = p.clock, nil
	p.patience, p.strikes = warmUp, 0
}

// travel moves the clock towards target, and returns what is left of the
// budget. It stops early when a buff's end on the real clock has changed.
func (p *Player) travel(target Millis, budget int) int {
	change := p.nextRealChange()
	for ; p.clock < target && budget > 0 && p.nextRealChange() == change; budget-- {
		if p.patience > 0 {
			p.patience--
			p.tick()
		} else {
			p.jump(target)
		}
	}
	return budget
}

// jump goes straight to target or, if an event comes first, through that event's tick.
func (p *Player) jump(target Millis) {
	if p.forecast == nil {
		// Odd strikes try without repeats, whose side conditions can be what cuts a jump short.
		p.forecast = forecast.Make(p.rules, p.sheet, onlooker{p}, p.strikes%2 == 0)
	}
	ticks := (target - p.anchor) / p.rules.Registry.Tick
	event, found := p.forecast.Event(ticks)
	if !found {
		p.show(ticks)
		return
	}
	p.show(event - 1)
	if event > p.forecast.Cost() {
		p.strikes = 0
	} else {
		p.strike()
	}
	p.tick()
}

// strike backs off after a forecast that stepping would have beaten.
func (p *Player) strike() {
	if p.strikes++; p.strikes > mostStrikes+1 {
		p.strikes = mostStrikes
	}
	p.patience = 1<<min(p.strikes, mostStrikes)/2 - 1
}

// show puts the state some ticks after the anchor on the sheet.
func (p *Player) show(ticks int64) {
	if clock := p.anchor + ticks*p.rules.Registry.Tick; clock != p.clock {
		p.forecast.Show(ticks, p.sheet, &p.ledger)
		p.setClock(clock)
	}
}

// derivePresent takes a player who stands at the anchor to a clock that was reached before.
func (p *Player) derivePresent(clock Millis) {
	for p.clock < clock {
		p.travel(clock, 1)
	}
	p.faults = nil
}

// anchorValues returns the sheet as it stood at the anchor.
func (p *Player) anchorValues() []decimal.Decimal {
	values := p.sheet.Values()
	for _, moved := range p.forecast.Moved() {
		values[moved.Cell] = moved.From
	}
	return values
}

// onlooker answers a forecast's questions, and changes nothing.
type onlooker struct{ *Player }

func (o onlooker) Flow() *forecast.Flow {
	o.flow.Compute(o.rules, o.sheet)
	o.hearFault()
	return &o.flow
}

func (o onlooker) Rungs(ladder int) []rules.Rung {
	o.climbLadders()
	return o.rules.Ladders[ladder].Rungs[o.rungs[ladder].passed:]
}

func (o onlooker) Rehearse(a *rules.Automation) forecast.Rehearsal {
	refusal := o.run(a, attempt{rehearsing: true})
	return forecast.Rehearsal{Accepted: refusal == Accepted, Faulted: refusal == Faulted, Short: o.short, ShortBy: o.shortBy}
}
