package inspect

import (
	"cmp"
	"slices"
	"time"

	"example.com/tickless/engine/registry"
)

// This file says when an entry happens by the calendar, and what it sets off.

// spansShown is enough to see how a schedule repeats.
const spansShown = 3

// date writes a moment as the clocks of the game's zone show it.
func (p *page) date(moment registry.Millis) string {
	return time.UnixMilli(p.Game.Calendar.Local(moment)).UTC().Format("Mon 2006-01-02 15:04")
}

// dates shows the next spans of a schedule, or when an action with `once` is ready again.
func (p *page) dates(entry int) {
	e, now := &p.Game.Entries[entry], p.player.Now()
	zone := cmp.Or(p.Game.Calendar.Zone, "UTC")
	if e.Once != registry.NoPeriod {
		calendar := &p.Game.Calendar
		turns := calendar.StartOf(e.Once.FirstDay(e.Once.Of(calendar.DayAt(now)) + 1))
		p.Row("  It can be done once a " + e.Once.String() + ". The next begins on " + p.date(turns) + " in " + zone + ".")
	}
	if e.Schedule == nil {
		return
	}
	p.Row("  It is now " + p.date(now) + " in " + zone + ".")
	first := e.Schedule.Latest(now)
	if _, until := e.Schedule.Span(first); until <= now && e.Schedule.Repeats() {
		first++
	}
	for number := first; number == first || e.Schedule.Repeats() && number < first+spansShown; number++ {
		from, until := e.Schedule.Span(number)
		p.Row("  Active from " + p.date(from) + " until " + p.date(until) + ".")
	}
}

// reactions names the automations that follow an action or a buff.
func (p *page) reactions(entry int) {
	for i := range p.Game.Entries {
		automation := &p.Game.Entries[i]
		follows := func(c registry.Cause) bool { return c.Event != registry.Turn && c.Entry == entry }
		if cause := slices.IndexFunc(automation.After, follows); cause >= 0 && automation.Form == registry.Plain {
			p.Row("  After " + automation.After[cause].Text + ", " + automation.ID + " tries " + cmp.Or(automation.Act.ID, automation.Buy.ID) + ".")
		}
	}
}
