package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// absence is the time since a player left.
type absence struct {
	absenceClocks
	// left is the state that the player left. The credit is read on it.
	left *sheet.Sheet
}

type absenceClocks struct {
	// since is the real time of leaving, and leftAt the game clock then.
	since, leftAt Millis
	// base is the game time to which the credit is added.
	base Millis
}

// Absent reports whether an absence is under way.
func (p *Player) Absent() bool { return p.absence != nil }

// Leave starts an absence at p.Now(), unless one is under way.
func (p *Player) Leave() {
	if p.absence == nil {
		p.openBooks()
		p.resumeAbsence(absenceClocks{since: p.now, leftAt: p.clock, base: p.due}, p.sheet.Values())
		p.heard, p.hearsDraws = nil, false
	}
}

func (p *Player) resumeAbsence(at absenceClocks, values sheet.Values) {
	left := p.rules.Layout.New(values)
	left.Set(p.rules.Time, rules.Seconds(at.leftAt))
	left.Set(p.rules.RealTime, rules.Seconds(at.since))
	showDate(p.rules, left, at.since)
	left.Set(p.rules.Absent, decimal.Zero)
	p.absence, p.ledger.KeepsBooks = &absence{at, left}, true
	p.sheet.Set(p.rules.Absent, decimal.One)
}

// continueAbsence goes on with an absence from another state, whose credit applies from now on.
func (p *Player) continueAbsence(at absenceClocks, values sheet.Values) {
	p.resumeAbsence(at, values)
	p.creditFromNow()
}

func (p *Player) creditFromNow() { p.absence.base = p.due - p.credit(p.now) }

// mendAbsence follows a change of content. The credit reads what is new as if the player had left with its start.
func (p *Player) mendAbsence(old carried) {
	left := p.absence.left
	for _, e := range p.rules.Entries {
		for _, in := range []sheet.Input{e.Choice, e.Switch} {
			if in.Exists() && !old.has(in) {
				left.Set(in, p.sheet.Of(in))
			}
		}
	}
	read := []*rules.Expr{p.rules.Credit}
	for _, held := range p.rules.Held {
		if !old.has(held.Value) {
			read = append(read, held.Fresh)
		}
	}
	for _, q := range p.rules.Quantities {
		// The summary tells of a start as an update, unless it is moved here.
		given := p.sheet.Of(q.Line(ledger.LineUpdated))
		if given.Sign() > 0 && left.Get(q.Balance()).IsZero() && p.rules.Layout.Downstream(q.Balance()).TouchesAny(read...) {
			asLeft := ledger.On(left)
			asLeft.Put(&q.Account, given, ledger.Start)
			p.ledger.Book(&q.Account, ledger.LineUpdated, given.Neg())
		}
	}
	p.readNewHeld(left, old)
	p.creditFromNow()
}

// Return ends the absence at p.Now(), once Advance has arrived there, and tells of it.
func (p *Player) Return() Absence {
	if p.absence == nil {
		return Absence{}
	}
	var summary Absence
	p.withBooksUpToDate(func() {
		p.sheet.Set(p.rules.Absent, decimal.Zero)
		summary = p.summarize()
	})
	p.absence = nil
	p.sheet.Set(p.rules.Absent, decimal.Zero)
	p.forgetDormantBooks()
	if p.rules.ReadsAbsent || !p.followsLaps() {
		p.moveAnchor()
	}
	return summary
}

// credit is the game time that the absence has earned by a real moment.
func (p *Player) credit(moment Millis) Millis {
	left, away := p.absence.left, moment-p.absence.since
	left.Set(p.rules.Away, rules.Seconds(away))
	credit := wholeMillis(p.rules.Credit.Eval(left))
	if fault := left.TakeFault(); fault.At != nil {
		p.report(fault.At)
		if fault.Own {
			credit = away
		}
	}
	return max(0, min(credit, p.rules.Registry.OfflineLimit))
}
