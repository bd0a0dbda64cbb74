package core

import (
	"math"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// never is later than any moment.
const never Millis = math.MaxInt64

func (p *Player) startBuffs(buffs []*rules.Buff) {
	for _, b := range buffs {
		if b.Duration != nil {
			from := p.timeOn(b.RealClock)
			if b.Extends && p.sheet.Is(b.Active) {
				from = p.sheet.Of(b.Ends)
			}
			p.sheet.Set(b.Ends, from.Add(p.read(b.Duration)))
		}
		p.sheet.Set(b.Active, decimal.One)
	}
}

func (p *Player) stopBuff(b *rules.Buff) {
	p.sheet.Set(b.Active, decimal.Zero)
	p.sheet.Set(b.Ends, decimal.Zero)
}

func (p *Player) expireBuffs() {
	for _, b := range p.rules.Expiring {
		if p.sheet.Is(b.Active) && !p.sheet.Of(p.rules.Time).Less(p.sheet.Of(b.Ends)) {
			p.stopBuff(b)
		}
	}
}

// followRealClock starts and stops buffs as the real time that has been reached demands.
func (p *Player) followRealClock() {
	for _, b := range p.rules.RealBuffs {
		if b.Schedule != nil {
			active, _ := scheduled(b.Schedule, p.now)
			p.sheet.Set(b.Active, formula.Truth(active))
		} else if p.realEnd(b) <= p.now {
			p.stopBuff(b)
		}
	}
}

// nextRealChange is the real moment at which a buff next starts or stops by itself.
func (p *Player) nextRealChange() Millis {
	next := never
	for _, b := range p.rules.RealBuffs {
		if b.Schedule != nil {
			_, changes := scheduled(b.Schedule, p.now)
			next = min(next, changes)
		} else {
			next = min(next, max(p.realEnd(b), p.now))
		}
	}
	return next
}

func (p *Player) realEnd(b *rules.Buff) Millis {
	if !p.sheet.Is(b.Active) {
		return never
	}
	end, _ := p.sheet.Of(b.Ends).Shift(3).Ceil().Int64()
	return end
}

// scheduled says whether a schedule is active at a moment, and when it next starts or ends.
func scheduled(s *registry.Schedule, at Millis) (active bool, changes Millis) {
	var shift Millis
	if s.Every > 0 && at > s.From {
		shift = (at - s.From) / s.Every * s.Every
	}
	switch {
	case at < s.From:
		return false, s.From
	case at < s.Until+shift:
		return true, s.Until + shift
	case s.Every > 0:
		return false, s.From + shift + s.Every
	default:
		return false, never
	}
}
