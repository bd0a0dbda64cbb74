// Package review says, in a designer's words, how one version of a game differs from another.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/tools/contentc/internal/inspect"
)

// Review is the difference between two games.
type Review struct {
	pairing *change.Pairing
	losses  []change.Loss
	// obstacle is why a server would not move players to the new game.
	obstacle error
	// Each of these is a section of the report.
	added, removed, renamed  []string
	closed                   []string
	changed, carried, pacing []row
	pacingTitle              string
}

// row is one thing that was and is. An empty side means that it was not, or is no longer, there.
type row struct{ subject, what, before, after, remark string }

// Of compares two linked games.
func Of(before, after *registry.Game) *Review {
	r := &Review{pairing: change.Pair(before, after), obstacle: core.CanFollow(before, after)}
	r.losses = r.pairing.Losses()
	old, now := describer{before, r.presentID}, describer{after, func(entry int) string { return after.Entries[entry].WrittenID() }}
	r.compare("game", old.game(), now.game())
	r.compareFights(old, now)
	for i, origin := range r.pairing.Origins {
		e := &after.Entries[i]
		if !after.IsDeclared(e) {
			continue
		}
		if origin == change.None {
			r.added = append(r.added, now.summary(e))
			continue
		}
		if was := before.Entries[origin].ID; was != e.ID {
			r.renamed = append(r.renamed, fmt.Sprintf("%v %s is now %s", e.Section(), was, e.ID))
		}
		first := len(r.changed)
		r.compare(e.ID, old.entry(&before.Entries[origin]), now.entry(e))
		r.changed = append(r.changed[:first], foldTable(r.changed[first:], &before.Entries[origin], e)...)
	}
	for i, heir := range r.pairing.Heirs {
		if e := &before.Entries[i]; heir == change.None && before.IsDeclared(e) {
			r.removed = append(r.removed, fmt.Sprintf("%v %s", e.Section(), e.ID))
		}
	}
	r.compareOrder()
	r.compareLeaderboards(old, now)
	r.compare("guilds", old.guilds(), now.guilds())
	r.compareTables(old, now)
	return r
}

// presentID is what an old entry is called now, so that a rename does not change each formula that reads it.
func (r *Review) presentID(entry int) string {
	if e := &r.pairing.Old.Entries[entry]; e.Form == registry.Use {
		entry = e.Parent.Index
	}
	if heir := r.pairing.Heirs[entry]; heir != change.None {
		return r.pairing.New.Entries[heir].ID
	}
	return r.pairing.Old.Entries[entry].ID
}

func (r *Review) compare(subject string, before, after []fact) {
	was := map[string]fact{}
	for _, f := range before {
		was[f.what] = f
	}
	for _, f := range after {
		if old := was[f.what]; old.meaning != f.meaning {
			r.changed = append(r.changed, row{subject, f.what, old.text, f.text, remark(old, f)})
		}
		delete(was, f.what)
	}
	for _, f := range before {
		if _, gone := was[f.what]; gone {
			r.changed = append(r.changed, row{subject: subject, what: f.what, before: f.text})
		}
	}
}

// mostSteps is how many changes to a table are listed singly.
const mostSteps = 6

// foldTable puts one row in place of many about the steps of an entry's table.
func foldTable(rows []row, before, after *registry.Entry) []row {
	others := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return strings.HasPrefix(r.what, tableStep) })
	if len(rows)-len(others) <= mostSteps {
		return rows
	}
	same := 0
	for same < min(len(before.Steps), len(after.Steps)) && before.Steps[same] == after.Steps[same] {
		same++
	}
	return append(others, row{after.ID, "table", outline(before.Steps, same), outline(after.Steps, same), fmt.Sprint("from step ", same+1)})
}

// outline gives the first and the last of a table's steps from some place on.
func outline(steps []registry.Step, from int) string {
	var ends []string
	for i := from; i < len(steps); i += max(1, len(steps)-1-from) {
		ends = append(ends, inspect.Number(steps[i].Result)+" at "+inspect.Number(steps[i].From))
	}
	return strings.Join(ends, " … ")
}

// compareOrder reports the first entry of each section that has overtaken another.
func (r *Review) compareOrder() {
	latest, said := map[registry.EntrySection]int{}, map[registry.EntrySection]bool{}
	for i, origin := range r.pairing.Origins {
		e := &r.pairing.New.Entries[i]
		section := e.Section()
		if origin == change.None || r.pairing.Old.Entries[origin].Section() != section || !r.pairing.New.IsDeclared(e) {
			continue
		}
		if origin < latest[section] && !said[section] {
			other := r.presentID(latest[section])
			said[section] = true
			r.changed = append(r.changed, row{subject: section.Name(), what: "order", before: e.ID + " before " + other, after: other + " before " + e.ID})
		}
		latest[section] = max(latest[section], origin)
	}
}

// Harmful reports whether players would lose something that the new game does not declare, or could not follow it.
func (r *Review) Harmful() bool {
	return r.obstacle != nil || slices.ContainsFunc(r.losses, func(loss change.Loss) bool { return !loss.Intended })
}

// successors guesses the new id of each removed entry: that of an added one with its kind and name.
func (r *Review) successors() map[string]string {
	added, guesses := map[[2]string]string{}, map[string]string{}
	for i, e := range r.pairing.New.Entries {
		if r.pairing.Origins[i] == change.None {
			added[[2]string{e.Section().String(), e.Name}] = e.ID
		}
	}
	for _, e := range r.pairing.Old.Entries {
		guesses[e.ID] = added[[2]string{e.Section().String(), e.Name}]
	}
	return guesses
}

// lossLines spells out the losses, each harmful one with its way out.
func (r *Review) lossLines() (harmful, intended []string) {
	if r.obstacle != nil {
		harmful = append(harmful, r.obstacle.Error())
	}
	successors := r.successors()
	for _, loss := range r.losses {
		declared := slices.ContainsFunc(r.pairing.New.Losses, func(l registry.IntendedLoss) bool { return l.What == loss.Key })
		advice := fmt.Sprintf(`If that is meant, add losses: %q: "the reason"`, loss.Key)
		switch {
		case loss.Intended:
			intended = append(intended, strings.TrimSuffix(loss.Text+": "+loss.Why, ": "))
			continue
		case loss.Sort == change.OtherGame:
			advice = "Keep the id, and change the name"
		case declared:
			advice = fmt.Sprintf("losses.%q was written for an earlier change; if this one is meant too, give it a new reason", loss.Key)
		case loss.Path == nil:
			advice = fmt.Sprintf(`If it has a new id, add renames: %s: %q. %s`, loss.Key, cmp.Or(successors[loss.Key], "newId"), advice)
		}
		harmful = append(harmful, loss.Text+". "+advice)
	}
	return harmful, intended
}
