package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// completion is an action's results, read and waiting to be carried out.
// It holds where its own part of each of the player's three stacks begins.
type completion struct {
	stack, results, causes int
	drew                   bool
}

// readResult is a result whose sets, takes and gains lie on the stack from base, in that order.
type readResult struct {
	*rules.Result
	base int
}

// readCompletion makes the draws of n completions in one go, and reads every amount. If the action draws, n is 1.
func (p *Player) readCompletion(a *rules.Action, n decimal.Decimal) completion {
	c := completion{len(p.stack), len(p.results), len(p.causes), a.AlwaysDraws}
	p.readResult(a, &a.Result, n)
	for _, chance := range a.Chances {
		if result := p.draw(a, chance); result != nil {
			p.readResult(a, result, decimal.One)
			c.drew = true
		}
	}
	return c
}

func (p *Player) readResult(a *rules.Action, r *rules.Result, n decimal.Decimal) {
	p.results = append(p.results, readResult{r, len(p.stack)})
	p.readAmounts(a, r.Sets, decimal.One)
	p.readAmounts(a, r.Takes, n)
	p.readAmounts(a, r.Gain, n)
}

// readAmounts pushes n times each amount onto the stack. The action is needed only for ranges.
func (p *Player) readAmounts(a *rules.Action, amounts []rules.Amount, n decimal.Decimal) {
	var drawn *rules.Range
	for i := range amounts {
		amount := &amounts[i]
		if amount.Range != nil && amount.Range != drawn {
			drawn = amount.Range
			p.sheet.Jot(p.rules.Drawn, p.drawFrom(a, drawn))
		}
		value := p.read(amount.Amount)
		if n != decimal.One {
			value = value.Mul(n)
		}
		p.stack = append(p.stack, value)
	}
}

// discard forgets a completion that has been read.
func (p *Player) discard(c completion) { p.stack, p.results = p.stack[:c.stack], p.results[:c.results] }

// complete carries out what has been read, in the order of the rules. The causes that it gives wait for react.
func (p *Player) complete(a *rules.Action, c completion, n decimal.Decimal) {
	results := p.results[c.results:]
	if a.Restarts() {
		p.resetAndClear(a)
	}
	wereActive := len(p.stack)
	for _, buff := range a.Heeded {
		p.stack = append(p.stack, p.sheet.Of(buff.Active))
	}
	told := (c.drew || p.tellsAll(a)) && p.startDrawing(a, results[1:])
	if !a.OnlyGains {
		p.setAndTake(a, results, told)
	}
	p.deliverResults(a, results, told)
	for _, buff := range a.Stops {
		p.stopBuff(buff)
	}
	for i := 0; !a.OnlyGains && i < len(results); i++ {
		p.startBuffs(results[i].Starts, n)
	}
	for _, other := range a.Cancels {
		p.interrupt(other)
	}
	p.count(a, n, c.drew)
	if a.Restarts() {
		p.refreshHeld(0)
	}
	for i := 0; !a.OnlyGains && i < len(results); i++ {
		p.say(results[i].Line)
	}
	p.noteCauses(a, p.stack[wereActive:])
	p.discard(c)
}

func (p *Player) setAndTake(a *rules.Action, results []readResult, told bool) {
	for _, r := range results {
		for i := range r.Sets {
			p.ledger.Put(&r.Sets[i].Of.Account, p.stack[r.base+i], ledger.Set)
		}
	}
	for place, r := range results {
		for i := range r.Takes {
			q := r.Takes[i].Of
			taken := decimal.Min(p.stack[r.base+len(r.Sets)+i], p.sheet.Get(q.Balance()))
			p.ledger.Take(&q.Account, taken, p.cause(ledger.Consumption))
			if told && (place > 0 || r.Takes[i].Range != nil || p.tellsAll(a)) {
				p.drawing.Taken = addTo(p.drawing.Taken, p.rules.Entries[q.Entry].ID, taken)
			}
		}
	}
}

// deliverResults pays out every gain. What was drawn is booked as such, and noted for whoever will be told.
func (p *Player) deliverResults(a *rules.Action, results []readResult, told bool) {
	cause := p.cause(ledger.Production)
	for place, r := range results {
		amounts := p.stack[r.base+len(r.Sets)+len(r.Takes):]
		for i := range r.Gain {
			gain := &r.Gain[i]
			kept := p.ledger.Earn(&gain.Of.Account, amounts[i], p.capOf(gain.Of), cause)
			drawn := place > 0 || gain.Range != nil
			if drawn {
				p.ledger.Book(&gain.Of.Account, ledger.LineDrawn, kept)
			}
			if told && (drawn || p.tellsAll(a)) {
				p.drawing.win(p.rules.Entries[gain.Of.Entry].ID, kept, amounts[i].Sub(kept))
			}
		}
	}
}

// count notes that an action has completed.
func (p *Player) count(a *rules.Action, n decimal.Decimal, drew bool) {
	if drew {
		p.sheet.Raise(a.Draws, decimal.One)
	}
	p.sheet.Raise(a.Count, n)
	p.sheet.Set(a.Last, p.timeOn(a.RealClock))
	if a.DoneOn.Exists() {
		p.sheet.Set(a.DoneOn, p.sheet.Of(p.rules.Calendar.FirstDay[registry.Day]))
	}
}

// noteCauses lists what a completion has done that can be reacted to. A buff counts only if it differs from wereActive.
func (p *Player) noteCauses(a *rules.Action, wereActive []decimal.Decimal) {
	for i, buff := range a.Heeded {
		if p.sheet.Of(buff.Active).Less(wereActive[i]) {
			p.noteCause(&buff.Ended)
		}
	}
	for i, buff := range a.Heeded {
		if wereActive[i].Less(p.sheet.Of(buff.Active)) {
			p.noteCause(&buff.Started)
		}
	}
	p.noteCause(&a.Completed)
}
