package change

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// guilds finds what guilds would lose.
func (f *finder) guilds() {
	before, after := f.Old.Guilds, f.New.Guilds
	if before == nil {
		return
	}
	if after == nil {
		f.add(Removed, "guilds", nil, "guilds are removed, with their members and all that they own")
		return
	}
	economy := PairRenaming(before.Economy, after.Economy, f.remembered)
	for _, loss := range economy.Losses() {
		f.add(loss.Sort, loss.Key, registry.Path{"guilds"}.To(loss.Path...), "for guilds, %s", loss.Text)
	}
	for _, d := range after.Donations {
		if f.unit(d.From) != economy.unit(d.To) && economy.Origins[d.To.Index] != None {
			f.add(Rescaled, d.To.ID+".units", registry.Path{"migrations"},
				"%s and the guilds' %s, which members turn it into one for one, are not rescaled alike; give both the same factor in `scales`", d.From.ID, d.To.ID)
		}
	}
	for i := range before.Goals {
		f.goal(&before.Goals[i], after.Goal(before.Goals[i].ID))
	}
}

// unit returns what one of an entry of the new game was under the old.
func (p *Pairing) unit(entry registry.Ref) decimal.Decimal {
	if p.Origins[entry.Index] == None {
		return decimal.One
	}
	unit, _ := p.Rescale(decimal.One, entry.Index)
	return unit
}

func (f *finder) goal(before, after *registry.Goal) {
	switch {
	case after == nil:
		f.add(Removed, before.ID, registry.Path{"guilds"}, "the goal %s is removed, with what has been given to it in this period", before.ID)
	case before.Period.From != after.Period.From || before.Period.Every != after.Period.Every || before.Period.Period != after.Period.Period || f.followsChangedCalendar(after.Period):
		f.add(ScoresCleared, after.ID+".scores", after.Path(), "the goal %s may start afresh, since its periods change", after.ID)
	case f.unit(after.From) != decimal.One:
		f.add(Rescaled, after.ID+".units", after.Path(), "%s is rescaled, and the goal %s keeps its target and its gifts in the old units until its period ends", after.From.ID, after.ID)
	}
}
