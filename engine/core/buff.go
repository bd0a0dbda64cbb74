package core

import (
	"math"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// never is later than any moment.
const never Millis = math.MaxInt64

// startBuffs starts each of the buffs n times.
func (p *Player) startBuffs(buffs []*rules.Buff, n decimal.Decimal) {
	for _, b := range buffs {
		if b.Duration != nil {
			from, length := p.timeOn(b.RealClock), p.read(b.Duration)
			if b.Extends {
				length = length.Mul(n)
			}
			if b.Extends && p.sheet.Is(b.Active) {
				from = p.sheet.Of(b.Ends)
			}
			p.sheet.Set(b.Ends, from.Add(length))
		}
		p.sheet.Set(b.Active, decimal.One)
		if p.ledger.KeepsBooks {
			p.sheet.Raise(b.Starts, n)
		}
	}
}

func (p *Player) stopBuff(b *rules.Buff) {
	p.sheet.Set(b.Active, decimal.Zero)
	p.sheet.Set(b.Ends, decimal.Zero)
}

func (p *Player) expireBuffs() {
	for i := p.awake(p.rules.Lasting, 0); i >= 0; i = p.awake(p.rules.Lasting, i+1) {
		if b := p.rules.Expiring[i]; !p.sheet.Is(b.Active) {
			p.sheet.Alarms.Remove(p.rules.Lasting.First + i)
		} else if !p.sheet.Of(p.rules.Time).Less(p.sheet.Of(b.Ends)) {
			p.stopBuff(b)
			p.culprit = b.Entry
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
