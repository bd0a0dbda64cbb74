package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// latchAchievements goes through the achievements in order until none is new.
// It looks only at those that a change has woken.
func (p *Player) latchAchievements() {
	for i := p.winning.next(p.sheet, 0); i >= 0; i = p.winning.next(p.sheet, i+1) {
		if a := p.rules.Achievements[i]; !p.sheet.Is(a.Won) && p.holds(a.When) {
			p.win(a)
		}
	}
}

func (p *Player) win(a *rules.Achievement) {
	p.sheet.Set(a.Won, decimal.One)
	base := len(p.stack)
	p.readAmounts(nil, a.Gain, decimal.One)
	for i, gain := range a.Gain {
		p.ledger.Earn(&gain.Of.Account, p.stack[base+i], p.capOf(gain.Of), ledger.Reward)
	}
	p.stack = p.stack[:base]
	p.say(a.Line)
}
