package core

import (
	"iter"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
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
	// Sellable is how many of an item can be sold, and Charges how many uses are left of one that has been begun.
	Sellable, Charges decimal.Decimal

	Duration, Cooldown          Millis
	EndsAt, ReadyAt, RefilledAt Millis
	// StartsAt is when a scheduled buff that is not active will be.
	StartsAt Millis
}

// Amounts yields the resources, and the generators and upgrades that the player owns or has unlocked.
func (p *Player) Amounts() iter.Seq2[string, decimal.Decimal] {
	return func(yield func(string, decimal.Decimal) bool) {
		for _, e := range p.rules.Entries {
			if e.Kind != registry.Resource && e.Buyable == nil || !p.shows(e) {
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

// Shows reports whether an entry is in view.
func (p *Player) Shows(entry int) bool { return p.shows(p.rules.Entries[entry]) }

// WouldShow reports whether a quantity's `visible` would hold once it had gained an amount.
func (p *Player) WouldShow(gain Amount) bool {
	defer p.sheet.TakeFault()
	visible := p.rules.Entries[gain.Entry].Visible
	return visible != nil && visible.Expr.Holds(afterGain{readings{p}, gain})
}

type afterGain struct {
	readings
	gain Amount
}

func (a afterGain) Read(r *formula.Reading) decimal.Decimal {
	value := a.readings.Read(r)
	if r.Index == a.gain.Entry && (r.Measure == formula.Own || r.Measure == formula.Earned || r.Measure == formula.Lifetime) {
		return value.Add(a.gain.Amount)
	}
	return value
}

func (p *Player) shows(e *rules.Entry) bool { return !p.peek(e.Shown).IsZero() }

func (p *Player) locked(e *rules.Entry) bool { return e.Unlocked != nil && p.peek(e.Unlocked).IsZero() }

// TickAt is the real moment at which the present tick was reached, for a player in play.
func (p *Player) TickAt() Millis { return p.now - (p.due - p.clock) }

// Standing returns how an entry stands.
func (p *Player) Standing(entry int) Standing {
	e := p.rules.Entries[entry]
	if !p.shows(e) {
		return Standing{}
	}
	s := Standing{Shown: true, Own: p.Own(entry), Locked: p.locked(e), IsOn: p.SwitchedOn(entry)}
	if q := e.Quantity; q != nil {
		s.Curved, s.HasCap = q.Curved, e.Cap != nil
		if s.HasCap {
			s.Cap = p.peek(e.Readings[formula.Cap])
		}
	}
	switch {
	case e.Buyable != nil:
		s.Bought, s.HasMax = p.sheet.Of(e.Buyable.Count), e.Buyable.Limit != nil
		if s.HasMax {
			s.Max = p.peek(e.Buyable.Limit)
			s.AtMax = s.Max.Less(s.Bought.Add(decimal.One))
		}
	case e.Item != nil:
		p.describeItem(e, &s)
	case e.Action != nil:
		p.timeAction(e, &s)
	case e.Buff != nil && !s.Own.IsZero():
		s.EndsAt = p.endOf(e.Buff)
	case e.Buff != nil && e.Schedule != nil:
		if _, starts := e.Schedule.At(p.now); starts != never {
			s.StartsAt = starts
		}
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

// completesAt is the real moment at which an action completes that runs from now on.
func (p *Player) completesAt(a *rules.Action, duration decimal.Decimal) Millis {
	return p.momentOf(p.sheet.Of(p.rules.Time).Add(duration).Sub(p.sheet.Of(a.Progress)), false)
}

func (p *Player) timeAction(e *rules.Entry, s *Standing) {
	a := e.Action
	if e.Duration != nil {
		duration := p.peek(a.Duration)
		s.Duration = p.lasting(duration, true)
		if p.sheet.Is(a.Running) {
			s.EndsAt = p.completesAt(a, duration)
		}
	}
	if a.Cooldown != nil {
		cooldown := decimal.Max(p.peek(a.Cooldown), decimal.Zero)
		s.Cooldown = p.lasting(cooldown, true)
		if p.sheet.Is(a.Count) {
			s.ReadyAt = p.momentOf(p.sheet.Of(a.Last).Add(cooldown), a.RealClock)
		}
	}
	if p.sheet.Is(a.DoneOn) {
		if ready, length := p.readyAgainAt(a, e.Once); ready > s.ReadyAt {
			s.ReadyAt, s.Cooldown = ready, length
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
		_, ends := b.Schedule.At(p.now)
		return ends
	case b.Duration != nil:
		return p.momentOf(p.sheet.Of(b.Ends), b.RealClock)
	default:
		return 0
	}
}
