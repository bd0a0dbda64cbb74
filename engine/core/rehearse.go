package core

import "example.com/tickless/engine/decimal"

// Rehearse carries out a command, calls look (if it is accepted and look is not
// nil), and takes it back. It draws no outcome and does not settle. Look may
// call Eval and whatever else only reads.
func (p *Player) Rehearse(c Command, look func()) Result {
	p.begin(attempt{byPlayer: true, rehearsing: true})
	result := p.attemptCommand(&c)
	if result.Refusal == Accepted && !p.faulted && look != nil {
		look()
	}
	return p.end(result)
}

// Suppose calls look as if the player had been given one more of a generator or
// upgrade, or as if an action had completed. Nothing is checked, paid or drawn.
func (p *Player) Suppose(entry int, look func()) {
	p.begin(attempt{byPlayer: true, rehearsing: true})
	if e := p.rules.Entries[entry]; e.Buyable != nil {
		(*buying)(e.Buyable).grant(p, decimal.One)
	} else {
		p.complete(e.Action, p.readCompletion(e.Action, decimal.One), decimal.One)
		p.react(0, nil)
	}
	look()
	p.end(Result{})
}

// Check says how one purchase or action of an entry would be answered, faults aside.
func (p *Player) Check(entry int) Refusal {
	e := p.rules.Entries[entry]
	if !e.IsOffered() {
		return NotAllowed
	}
	for _, check := range e.Deal.Checks {
		if p.peek(check.Holds).IsZero() {
			return refusalOf[check.Kind]
		}
	}
	return Accepted
}
