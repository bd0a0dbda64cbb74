package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/rules/duration"
)

// This file holds the parts of the terminal's report that only some runs have: a goal, skills, work, fights and gear.

func (t terminal) goal() {
	switch {
	case t.Goal == nil:
	case t.Goal.Reached == bots.Never:
		t.row("The goal %s was not reached", plain(t.Goal.Text))
	default:
		t.row("The goal %s was reached at %s", plain(t.Goal.Text), duration.Rough(t.Goal.Reached))
	}
}

// isRoutine reports whether an entry is one of the hundreds that a game of items has: an item, or an action that deals in them or was planned.
func (t terminal) isRoutine(entry int) bool {
	e := &t.Game.Entries[entry]
	if e.Form != registry.Plain || e.Kind != registry.Action {
		return e.Form == registry.Item || e.Form == registry.Foe
	}
	isItem := func(ref registry.Ref) bool { return t.Game.Entries[ref.Index].Form == registry.Item }
	return t.Entries[entry].Worked > 0 || slices.ContainsFunc(e.Gain, func(a registry.Amount) bool { return isItem(a.Of) })
}

// skills shows the levels at a hundredth of the run, a tenth, half and all of it.
func (t terminal) skills() {
	if len(t.Skills) == 0 {
		return
	}
	var samples []bots.Sample
	heading := "\nSkills\n  level at"
	for _, divisor := range []registry.Millis{100, 10, 2, 1} {
		after := slices.IndexFunc(t.Samples, func(s bots.Sample) bool { return s.At >= t.Length/divisor })
		samples = append(samples, t.Samples[after])
		heading += "\t" + duration.Rough(t.Samples[after].At)
	}
	t.row("%s", heading)
	for place, skill := range t.Skills[:t.limit(len(t.Skills), rowsShown/2)] {
		line := "  " + idOf(t.Journal, skill)
		for _, s := range samples {
			line += "\t" + short(s.Levels[place])
		}
		t.row("%s", line)
	}
	t.more(len(t.Skills) - t.limit(len(t.Skills), rowsShown/2))
}

func (t terminal) work() {
	var actions []int
	for i, r := range t.Entries {
		if r.Worked > 0 {
			actions = append(actions, i)
		}
	}
	slices.SortStableFunc(actions, func(a, b int) int { return cmp.Compare(t.Entries[b].Worked, t.Entries[a].Worked) })
	var times []string
	for _, i := range actions {
		times = append(times, idOf(t.Journal, i)+" "+duration.Rough(t.Entries[i].Worked))
	}
	if len(times) > 0 {
		t.row("\nMost time spent on\n  %s", t.list(times, idsShown))
	}
}

func (t terminal) fights() {
	if t.Game.Fight == nil {
		return
	}
	var wins []string
	for i, e := range t.Game.Entries {
		if e.IsFight() && !t.Player.Completions(i).IsZero() {
			wins = append(wins, fmt.Sprintf("%s %s", e.ID, short(t.Player.Completions(i))))
		}
	}
	defeat, _ := t.Game.Find(registry.Defeat)
	t.row("\nFights\n  won\t%s\n  lost\t%s", cmp.Or(t.list(wins, 2*idsShown), "none"), short(t.Player.Completions(defeat)))
}

func (t terminal) worn() {
	var worn []string
	for i, r := range t.Entries {
		if r.Worn {
			worn = append(worn, idOf(t.Journal, i))
		}
	}
	if len(worn) > 0 {
		t.row("  worn\t%s", t.list(worn, 2*idsShown))
	}
}
