package core

import (
	"iter"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// Standing is how an entry stands for a player in play. Its moments are real time, and 0 when there is none.
type Standing struct {
	// Shown says that the player may be told of it. If not, the rest is left out.
	Shown bool
	// Own is what its id reads.
	Own, Bought            decimal.Decimal
	Locked, AtMax, IsOn    bool
	Curved, HasCap, HasMax bool
	Cap, Max               decimal.Decimal

	Duration, Cooldown          Millis
	EndsAt, ReadyAt, RefilledAt Millis
}

// Amounts yields the resources, and the generators and upgrades that the player owns or has unlocked.
func (p *Player) Amounts() iter.Seq2[string, decimal.Decimal] {
	return func(yield func(string, decimal.Decimal) bool) {
		for _, e := range p.rules.Entries {
			if e.Kind != registry.Resource && e.Item == nil || p.peek(e.Shown).IsZero() {
				continue
			}
			if amount := p.peek(e.Readings[formula.Own]); (!amount.IsZero() || !p.locked(e)) && !yield(e.ID, amount) {
				return
			}
		}
	}
}

// Own returns what an entry's id reads.
func (p *Player) Own(entry int) decimal.Decimal {
	return p.peek(p.rules.Entries[entry].Readings[formula.Own])
}

// SwitchedOn reports whether a generator or an automation is switched on.
func (p *Player) SwitchedOn(entry int) bool { return p.sheet.Is(p.rules.Entries[entry].Switch) }

func (p *Player) locked(e *rules.Entry) bool { return e.Unlocked != nil && p.peek(e.Unlocked).IsZero() }

// Changed yields each entry whose standing, price, gain or production may have
// changed since it was last yielded, and at first every entry. The caller reads
// all of these that it shows, since only what was read is watched further.
func (p *Player) Changed() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := p.sight.next(p.sheet, 0); i >= 0 && yield(i); i = p.sight.next(p.sheet, i+1) {
			continue
		}
	}
}

// TickAt is the real moment at which the present tick was reached, for a player in play.
func (p *Player) TickAt() Millis { return p.now - (p.due - p.clock) }

// Standing returns how an entry stands.
func (p *Player) Standing(entry int) Standing {
	e := p.rules.Entries[entry]
	if p.peek(e.Shown).IsZero() {
		return Standing{}
	}
	s := Standing{Shown: true, Own: p.Own(entry), Locked: p.locked(e), IsOn: p.SwitchedOn(entry)}
	if q := e.Quantity; q != nil {
		if s.Curved, s.HasCap = q.Curved, q.Cap != nil; s.HasCap {
			s.Cap = p.peek(q.Cap)
		}
	}
	switch {
	case e.Item != nil:
		if s.Bought, s.HasMax = p.sheet.Of(e.Item.Count), e.Item.Limit != nil; s.HasMax {
			s.Max = p.peek(e.Item.Limit)
			s.AtMax = s.Max.Less(s.Bought.Add(decimal.One))
		}
	case e.Action != nil:
		p.timeAction(e, &s)
	case e.Buff != nil && !s.Own.IsZero():
		s.EndsAt = p.endOf(e.Buff)
	}
	return s
}

// farOff bounds a length of time on show, so that a client's numbers can hold every moment.
const farOff = 1 << 50

// lasting is a length of game time in whole ticks, or of real time in milliseconds.
func (p *Player) lasting(seconds decimal.Decimal, realClock bool) Millis {
	step := p.rules.Registry.Tick
	if realClock {
		step = 1
	}
	length := max(-farOff, min(-wholeMillis(decimal.Min(seconds, decimal.FromInt(farOff)).Neg()), farOff))
	return length + (step-length%step)%step
}

// momentOf is the real moment at which a clock reaches a time.
func (p *Player) momentOf(seconds decimal.Decimal, realClock bool) Millis {
	if realClock {
		return p.lasting(seconds, true)
	}
	return p.TickAt() - p.clock + p.lasting(seconds, false)
}

func (p *Player) timeAction(e *rules.Entry, s *Standing) {
	a := e.Action
	if a.Duration != nil {
		duration := p.peek(a.Duration)
		if s.Duration = p.lasting(duration, true); p.sheet.Is(a.Running) {
			s.EndsAt = p.momentOf(p.sheet.Of(p.rules.Time).Add(duration).Sub(p.sheet.Of(a.Progress)), false)
		}
	}
	if a.Cooldown != nil {
		cooldown := decimal.Max(p.peek(a.Cooldown), decimal.Zero)
		if s.Cooldown = p.lasting(cooldown, true); p.sheet.Is(a.Count) {
			s.ReadyAt = p.momentOf(p.sheet.Of(a.Last).Add(cooldown), a.RealClock)
		}
	}
	if a.Allowance != nil && p.sheet.Is(a.Spent) {
		refill, _ := p.sheet.Of(a.Spent).Div(e.PerSecond)
		s.RefilledAt = p.momentOf(p.sheet.Of(a.SpentAt).Add(refill), false)
	}
}

func (p *Player) endOf(b *rules.Buff) Millis {
	switch {
	case b.Schedule != nil:
		_, ends := scheduled(b.Schedule, p.now)
		return ends
	case b.Duration != nil:
		return p.momentOf(p.sheet.Of(b.Ends), b.RealClock)
	default:
		return 0
	}
}

// Restless reports whether any number on show can change between events, other than in a straight line.
func (g *Game) Restless() bool { return g.rules.Sight.Restless }

// NextSight returns the real moment, up to a horizon, of the next event in play,
// or at which an entry comes into view, unlocks, or has its price reached by a curved quantity.
func (p *Player) NextSight(horizon Millis) Millis {
	p.goals = append(p.goals, p.rules.Sight.Conditions...)
	p.watchSightLadders()
	p.watchCurvedPrices()
	tick := p.rules.Registry.Tick
	event, found := p.freeRoom().Make(p.rules, p.sheet, onlooker{p}, false).Event((horizon - p.TickAt()) / tick)
	p.goals = p.goals[:0]
	if found {
		horizon = p.TickAt() + event*tick
	}
	return min(horizon, p.nextRealChange())
}

// watchSightLadders watches the rungs on either side of each moving cell.
func (p *Player) watchSightLadders() {
	for i, ladder := range p.sight.Ladders {
		if !p.rules.Drifting.Has(ladder.Cell) {
			continue
		}
		passed := len(ladder.Rungs) - len(p.sight.ahead(p.sheet, i))
		for _, rung := range ladder.Rungs[max(passed-1, 0):] {
			p.goals = append(p.goals, &rules.Expr{Op: formula.NotEqual, Args: rung.Test.Args})
			if p.sight.footholds[i].value.Less(rung.At) {
				break
			}
		}
	}
}

func (p *Player) watchCurvedPrices() {
	for _, e := range p.rules.Sight.CurvedPrices {
		if p.peek(e.Shown).IsZero() {
			continue
		}
		for _, check := range e.Deal.Checks {
			if check.Kind == rules.BelowMax && p.peek(check.Holds).IsZero() {
				break
			}
			if check.Kind == rules.Funds && check.Price.Of.Curved {
				p.goals = append(p.goals, check.Holds)
			}
		}
	}
}
