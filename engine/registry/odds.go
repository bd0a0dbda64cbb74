package registry

import "slices"

// HasOdds reports whether an action has outcomes or rolls.
func (e *Entry) HasOdds() bool { return len(e.Outcomes)+len(e.Rolls) > 0 }

// OddsShownBy lists the actions whose odds an action with `showOdds` shows: itself, or else the random ones that react to it.
// In a linked game there is exactly one.
func (g *Game) OddsShownBy(action int) (random []int) {
	if g.Entries[action].HasOdds() {
		return []int{action}
	}
	follows := func(c Cause) bool { return c.Event == Completion && c.Entry == action }
	for i := range g.Entries {
		act := g.Entries[i].Act
		if slices.ContainsFunc(g.Entries[i].After, follows) && !act.IsZero() && g.Entries[act.Index].HasOdds() && !slices.Contains(random, act.Index) {
			random = append(random, act.Index)
		}
	}
	return random
}

// checkOdds waits until all else is sound, since a mistake may be what keeps a reaction from its action.
func (l *linker) checkOdds() {
	if len(l.Problems) > 0 {
		return
	}
	for i := range l.Entries {
		e := &l.Entries[i]
		if !e.ShowsOdds {
			continue
		}
		switch random := l.OddsShownBy(i); {
		case len(random) == 0:
			l.Report(e.Path().To("showOdds"), "there are no odds to show: neither this action nor one that reacts to it has outcomes or rolls")
		case len(random) > 1:
			l.Report(e.Path().To("showOdds"), "this can show the odds of only one action, but both %s and %s react to it; make them one, whose weights are formulas",
				l.Entries[random[0]].ID, l.Entries[random[1]].ID)
		}
	}
}
