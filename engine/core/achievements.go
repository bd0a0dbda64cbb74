package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// rung is where a player was last seen on a ladder.
type rung struct {
	value decimal.Decimal
	// passed is how many rungs lie below value.
	passed int
}

// latchAchievements goes through the achievements in order until none is new.
// It looks only at those that a change has woken.
func (p *Player) latchAchievements() {
	alarms, first := p.sheet.Alarms, len(p.rules.Ladders)
	for next := first; p.climbLadders(); next++ {
		if next = alarms.Next(next); next < 0 {
			next = alarms.Next(first)
		}
		alarms.Remove(next)
		if a := p.rules.Achievements[next-first]; !p.sheet.Is(a.Won) && p.holds(a.When) {
			p.win(a)
		}
	}
}

func (p *Player) win(a *rules.Achievement) {
	p.sheet.Set(a.Won, decimal.One)
	base := len(p.stack)
	p.readAmounts(a.Gain, decimal.One)
	p.deliver(a.Gain, base, ledger.Reward)
	p.stack = p.stack[:base]
}

// climbLadders follows the ladders whose cells changed, and reports whether any achievement is awake.
func (p *Player) climbLadders() bool {
	for i := 0; ; i++ {
		if i = p.sheet.Alarms.Next(i); i < 0 || i >= len(p.rules.Ladders) {
			return i >= 0
		}
		p.sheet.Alarms.Remove(i)
		p.climb(p.rules.Ladders[i], &p.rungs[i])
	}
}

// climb wakes the achievements with a rung from the last value seen to the present one, both included.
func (p *Player) climb(ladder *rules.Ladder, at *rung) {
	value, rungs := p.sheet.Get(ladder.Cell), ladder.Rungs
	if fault := p.sheet.TakeFault(); fault.At != nil {
		// Whether the rules would read it is for each condition to say.
		p.wake(rungs)
	} else if value == at.value {
		return
	}
	from, top := at.passed, decimal.Max(value, at.value)
	for at.passed > 0 && !rungs[at.passed-1].At.Less(value) {
		at.passed--
	}
	for at.passed < len(rungs) && rungs[at.passed].At.Less(value) {
		at.passed++
	}
	to := max(from, at.passed)
	for to < len(rungs) && rungs[to].At == top {
		to++
	}
	p.wake(rungs[min(from, at.passed):to])
	at.value = value
}

func (p *Player) wake(rungs []rules.Rung) {
	for i := range rungs {
		p.sheet.Alarms.Add(p.rules.AlarmOf(rungs[i].Achievement))
	}
}
