package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// startBuffs starts each of the buffs n times.
func (p *Player) startBuffs(buffs []*rules.Buff, n decimal.Decimal) {
	for _, b := range buffs {
		if b.Duration != nil {
			from, length := p.timeOn(b.RealClock), p.read(b.Duration)
			if b.RealClock && p.depth > 0 && b.Ended.Exist() {
				length = decimal.Max(length, p.rules.TickSeconds) // Else its end could start it again, while no time passes.
			}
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
			p.noteCause(&b.Ended)
			p.culprit = b.Entry
		}
	}
	p.react(0, nil)
}

// mendBuffs follows a change of content. An active buff that has gained a duration has all of it ahead, unless an earlier end still is.
func (p *Player) mendBuffs(old carried) {
	for _, e := range p.rules.Entries {
		if b := e.Buff; b != nil && b.Duration != nil && p.sheet.Is(b.Active) && (!p.sheet.Is(b.Ends) || old.has(b.Active) && !old.has(b.Ends)) {
			if now := p.timeOn(b.RealClock); !now.Less(p.sheet.Of(b.Ends)) {
				p.sheet.Set(b.Ends, now.Add(p.peek(b.Duration)))
			}
		}
	}
}
