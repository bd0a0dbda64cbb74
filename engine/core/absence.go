package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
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

// Absence is what happened while a player was away, to the entries that are shown.
type Absence struct {
	// Away is real time, and Credited the game time that it earned.
	Away, Credited Millis
	// Gained is what quantities earned, whatever became of it.
	Gained, Bought, Completed []Change
	Won                       []string
}

// Change is how much more of something there was.
type Change struct {
	ID string
	By decimal.Decimal
}

// Absent reports whether an absence is under way.
func (p *Player) Absent() bool { return p.absence != nil }

// Leave starts an absence at p.Now(), unless one is under way.
func (p *Player) Leave() {
	if p.absence == nil {
		p.resumeAbsence(absenceClocks{since: p.now, leftAt: p.clock, base: p.due}, p.sheet.Values())
		p.presenceChanged()
	}
}

func (p *Player) resumeAbsence(at absenceClocks, values sheet.Values) {
	left := p.rules.Layout.New(values)
	left.Set(p.rules.Time, rules.Seconds(at.leftAt))
	left.Set(p.rules.RealTime, rules.Seconds(at.since))
	left.Set(p.rules.Absent, decimal.Zero)
	p.absence = &absence{at, left}
	p.sheet.Set(p.rules.Absent, decimal.One)
}

// continueAbsence is resumeAbsence under another credit, which counts from now on.
func (p *Player) continueAbsence(at absenceClocks, values sheet.Values) {
	p.resumeAbsence(at, values)
	p.absence.base = p.due - p.credit(p.now)
}

// Return ends the absence at p.Now(), once Advance has arrived there, and tells of it.
func (p *Player) Return() Absence {
	if p.absence == nil {
		return Absence{}
	}
	summary := p.summarize()
	p.absence = nil
	p.sheet.Set(p.rules.Absent, decimal.Zero)
	p.presenceChanged()
	return summary
}

// presenceChanged is an event only in a game that can tell.
func (p *Player) presenceChanged() {
	if p.rules.ReadsAbsent {
		p.moveAnchor()
	}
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

func (p *Player) summarize() Absence {
	left := p.absence.left
	summary := Absence{Away: p.now - p.absence.since, Credited: p.clock - p.absence.leftAt}
	// Both parts are compared on their own, so that a great past does not swallow the digits.
	note := func(list *[]Change, id string, present, earlier sheet.Cell) {
		by := p.sheet.Get(earlier).Sub(left.Get(earlier)).Sub(left.Get(present)).Add(p.sheet.Get(present))
		if by.Sign() > 0 {
			*list = append(*list, Change{id, by})
		}
	}
	for _, e := range p.rules.Entries {
		if p.peek(e.Shown).IsZero() {
			continue
		}
		if e.Quantity != nil {
			note(&summary.Gained, e.ID, e.Quantity.Earned(), e.Quantity.Earlier())
		}
		switch own := e.Readings[formula.Own]; {
		case e.Item != nil:
			note(&summary.Bought, e.ID, e.Deal.Count.Cell(), e.Deal.Earlier.Cell())
		case e.Action != nil:
			note(&summary.Completed, e.ID, e.Deal.Count.Cell(), e.Deal.Earlier.Cell())
		case e.Achievement != nil && own.Holds(p.sheet) && !own.Holds(left):
			summary.Won = append(summary.Won, e.ID)
		}
	}
	return summary
}
