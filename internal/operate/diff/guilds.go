package diff

import (
	"fmt"

	"example.com/tickless/engine/registry"
)

// guilds tells all but their upgrades' effects, which are among the players' entries.
func (d describer) guilds() []fact {
	g, s := d.Guilds, factList{describer: d}
	if g == nil {
		return nil
	}
	// The formulas of a guild name its own entries, so they are compared as they are written.
	written := func(what string, f *registry.Formula) {
		if f != nil {
			s.text(what, f.Text)
		}
	}
	s.amounts("founding price in %s", g.Price)
	s.formula("requires", g.Requires)
	written("size", g.Size)
	s.text("spend", g.Spend.String())
	s.lapse("succession", g.Succession)
	for i := range g.Economy.Entries {
		e := &g.Economy.Entries[i]
		s.text(e.Kind.String()+" "+e.ID, e.Name)
		for path, f := range e.Formulas() {
			written(path[1:].String(), f)
		}
	}
	for _, donation := range g.Donations {
		s.text(donation.To.ID+" from", donation.From.ID)
	}
	for _, b := range g.Economy.Leaderboards {
		s.text("leaderboard "+b.ID, fmt.Sprintf("%s, %s %s, edition %d", b.Name, b.Counts, b.Score.Text, b.Edition))
	}
	for _, goal := range g.Goals {
		from, until := goal.Period.Span(0)
		s.text("goal "+goal.ID, fmt.Sprintf("%s, %s %s with parts from %d", goal.Name, goal.Target.Text, goal.From.ID, goal.Least))
		s.lapse(goal.ID+" period", until-from)
		s.amounts(goal.ID+" gives %s", goal.Gain)
	}
	return s.facts
}
