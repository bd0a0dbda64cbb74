package core

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// clocks is where a player stands in time.
type clocks struct {
	// now is the real time reached. It never falls, whatever the wall clock does.
	now Millis
	// due is the game time earned by now, and clock the whole ticks of it that have passed.
	due, clock Millis
	// anchor is the clock at the last event, accepted command or change of content.
	anchor Millis
	// stepping holds forecasts off, caution those that follow repeats, and seeking the search for an orbit.
	stepping, caution, seeking backoff
	// idle counts the ticks of an idle stretch whose spills are not booked yet.
	idle int64
}

// Now returns the real time that the player has reached.
func (p *Player) Now() Millis { return p.now }

// Clock returns the game time.
func (p *Player) Clock() Millis { return p.clock }

// Advance moves the player towards real time now, with about a budget of Work, and
// reports whether it has arrived. However the way is split, the result is the same.
func (p *Player) Advance(now Millis, budget int) (arrived bool) {
	now = max(now, p.now)
	for ; budget > 0 && !arrived; budget-- {
		change := p.nextRealChange()
		p.heading = min(now, change)
		if change < now && !p.rules.ReactsToRealTime && p.lastTickBy(now) <= p.clock {
			p.heading = now // With no tick between them, only the last of the changes counts.
		}
		if target := p.lastTickBy(p.heading); target > p.clock {
			budget = p.travel(target, budget)
			p.dateSightings()
			if len(p.rules.RealBuffs) > 0 || p.clock < target || p.reachedGoal() >= 0 {
				budget++
				continue // A tick may have started a buff that ends on the way.
			}
		}
		p.reach(p.heading)
		if change <= p.now {
			p.bookPassage()
			p.followRealClock()
			if len(p.causes) > 0 {
				p.settle()
			}
			p.moveAnchor()
			p.lookOut()
			p.dateSightings()
		}
		arrived = p.now == now
		if p.reachedGoal() >= 0 {
			break
		}
	}
	if !arrived {
		// Short of the next change, so that the next call finds it still ahead.
		p.reach(max(p.now, min(p.realTimeOf(p.clock), p.nextRealChange()-1)))
	}
	return arrived
}

func (p *Player) reach(now Millis) {
	p.due, p.now = p.dueAt(now), now
	p.showClocks()
	if now >= p.nextDay && !p.rules.Calendar.IsRead {
		p.nextDay = showDate(p.rules, p.sheet, now) // Only an onlooker reads it.
	}
}

// dueAt is the game time earned by a real moment from now on.
func (p *Player) dueAt(moment Millis) Millis {
	if p.absence == nil {
		return p.due + moment - p.now
	}
	return max(p.due, p.absence.base+p.credit(moment))
}

func (p *Player) lastTickBy(moment Millis) Millis {
	due := p.dueAt(moment)
	return due - due%p.rules.Registry.Tick
}

// realTimeOf is the first real moment, from now on, by which a game time had been earned.
func (p *Player) realTimeOf(clock Millis) Millis {
	return curve.FirstWhere(p.now, p.heading, func(moment Millis) bool { return p.dueAt(moment) >= clock })
}

// timeOn is the present, in seconds on the real clock or the game's.
func (p *Player) timeOn(realClock bool) decimal.Decimal {
	if realClock {
		return rules.Seconds(p.realTimeOf(p.clock))
	}
	return p.sheet.Of(p.rules.Time)
}

// addPlay makes game time due while real time stands still.
func (p *Player) addPlay(length Millis) {
	p.due += length
	if p.absence != nil {
		p.absence.base += length
	}
}

func (p *Player) setClock(clock Millis) {
	p.clock = clock
	p.sheet.Set(p.rules.Time, rules.Seconds(clock))
}

func (p *Player) showClocks() {
	p.setClock(p.clock)
	p.sheet.Set(p.rules.RealTime, rules.Seconds(p.now))
}

// wholeMillis rounds seconds down to a millisecond.
func wholeMillis(seconds decimal.Decimal) Millis {
	millis, _ := seconds.Shift(3).Floor().Int64()
	return millis
}
