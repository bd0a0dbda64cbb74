package rules

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Calendar holds the date. Its inputs follow the real clock, and are never saved.
type Calendar struct {
	// Number and FirstDay are those of the present day, week and month, by registry.Period.
	Number, FirstDay [registry.Month + 1]sheet.Input
	// IsRead says that the game depends on the date, so that each turn of the day is a change from outside.
	IsRead bool
	Turned [registry.Month + 1]Reactions
	// LastDay is saved, in a game that reacts to turns, so that none fires twice or is missed through a change of content.
	LastDay sheet.Input
}

// DayBias is added to a day that is stored, so that 0 can stand for none.
const DayBias = 10_000_000

func (l *lowering) declareCalendar() {
	c := &l.Calendar
	for period := registry.Day; period <= registry.Month; period++ {
		c.Number[period], c.FirstDay[period] = l.Layout.Input(), l.Layout.Input()
		l.signed[c.Number[period].Cell()] = true
	}
	c.IsRead = l.Registry.ReadsCalendar()
}

func (l *lowering) followTurns() {
	if c := &l.Calendar; !c.LastDay.Exists() {
		c.LastDay, c.IsRead = l.inputOf(".calendar", FieldDay), true
	}
}

// defineOnce adds the check that an action has not been done in the present period.
func (l *lowering) defineOnce(a *Action, period registry.Period) {
	l.Calendar.IsRead = true
	a.check(Rested, op(formula.Less, a.DoneOn.Expr(), l.Calendar.FirstDay[period].Expr()))
}
