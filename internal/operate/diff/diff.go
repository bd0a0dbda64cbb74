// Package diff says, in a designer's words, how one version of a game differs from another.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/change"
)

// Diff is the difference between two games.
type Diff struct {
	Pairing *change.Pairing
	// Obstacle is why a server would not move players to the new game.
	Obstacle error

	losses []change.Loss
	// Each of these is a section of the report.
	added, removed, renamed, closed []string
	changed                         []Row
}

// Section has either lines or rows.
type Section struct {
	Title string `json:"title"`
	// Harmful marks the one that lists the losses which the new game does not declare.
	Harmful bool     `json:"harmful,omitzero"`
	Lines   []string `json:"lines,omitempty"`
	Rows    []Row    `json:"rows,omitempty"`
}

// Row is one thing that was and is. An empty side means that it was not, or is no longer, there.
type Row struct {
	Subject string `json:"subject"`
	What    string `json:"what"`
	Before  string `json:"before"`
	After   string `json:"after"`
	Remark  string `json:"remark,omitempty"`
}

// Sections returns those that have something to say.
func (r *Diff) Sections() []Section {
	harmful, intended := r.lossLines()
	return slices.DeleteFunc([]Section{
		{Title: "Players would lose something", Harmful: true, Lines: harmful},
		{Title: "Intended losses", Lines: intended},
		{Title: "Tables in play would close, and a round that is on would be refunded", Lines: r.closed},
		{Title: "Added", Lines: r.added},
		{Title: "Removed", Lines: r.removed},
		{Title: "Renamed", Lines: r.renamed},
		{Title: "Changed", Rows: r.changed},
		{Title: "Look and languages, which leave the rules as they are", Lines: compareLooks(r.Pairing.Old, r.Pairing.New)},
	}, func(s Section) bool { return len(s.Lines)+len(s.Rows) == 0 })
}

// Of compares two linked games.
func Of(pairing *change.Pairing) *Diff {
	before, after := pairing.Old, pairing.New
	r := &Diff{Pairing: pairing, Obstacle: core.CanFollow(before, after)}
	r.losses = r.Pairing.Losses()
	old, now := describer{before, r.presentID}, describer{after, func(entry int) string { return after.Entries[entry].WrittenID() }}
	r.compare("game", old.game(), now.game())
	r.compareFights(old, now)
	for i, origin := range r.Pairing.Origins {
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
	for i, heir := range r.Pairing.Heirs {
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

// GoingBack counts removed entries among the intended losses, as a server does for a registry that has served before.
func (r *Diff) GoingBack() {
	for i := range r.losses {
		if loss := &r.losses[i]; loss.Sort == change.Removed && !loss.Intended {
			loss.Intended, loss.Why = true, "it lies dormant until some content has it again"
		}
	}
}

// presentID is what an old entry is called now, so that a rename does not change each formula that reads it.
func (r *Diff) presentID(entry int) string {
	if e := &r.Pairing.Old.Entries[entry]; e.Form == registry.Use {
		entry = e.Parent.Index
	}
	if heir := r.Pairing.Heirs[entry]; heir != change.None {
		return r.Pairing.New.Entries[heir].ID
	}
	return r.Pairing.Old.Entries[entry].ID
}

func (r *Diff) compare(subject string, before, after []fact) {
	lineUp(before, after)
	was := map[string]fact{}
	for _, f := range before {
		was[f.title()] = f
	}
	for _, f := range after {
		if old := was[f.title()]; old.meaning != f.meaning {
			r.changed = append(r.changed, Row{subject, f.title(), old.text, f.text, Remark(old.number, f.number)})
		}
		delete(was, f.title())
	}
	for _, f := range before {
		if _, gone := was[f.title()]; gone {
			r.changed = append(r.changed, Row{Subject: subject, What: f.title(), Before: f.text})
		}
	}
}

// mostSteps is how many changes to a table are listed singly.
const mostSteps = 6

// foldTable puts one row in place of many about the steps of an entry's table.
func foldTable(rows []Row, before, after *registry.Entry) []Row {
	others := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return strings.HasPrefix(r.What, tableStep) })
	if len(rows)-len(others) <= mostSteps {
		return rows
	}
	same := 0
	for same < min(len(before.Steps), len(after.Steps)) && before.Steps[same] == after.Steps[same] {
		same++
	}
	return append(others, Row{after.ID, "table", outline(before.Steps, same), outline(after.Steps, same), fmt.Sprint("from step ", same+1)})
}

// outline gives the first and the last of a table's steps from some place on.
func outline(steps []registry.Step, from int) string {
	var ends []string
	for i := from; i < len(steps); i += max(1, len(steps)-1-from) {
		ends = append(ends, Number(steps[i].Result)+" at "+Number(steps[i].From))
	}
	return strings.Join(ends, " … ")
}

// compareOrder reports the first entry of each section that has overtaken another.
func (r *Diff) compareOrder() {
	latest, said := map[registry.EntrySection]int{}, map[registry.EntrySection]bool{}
	for i, origin := range r.Pairing.Origins {
		e := &r.Pairing.New.Entries[i]
		section := e.Section()
		if origin == change.None || r.Pairing.Old.Entries[origin].Section() != section || !r.Pairing.New.IsDeclared(e) {
			continue
		}
		if origin < latest[section] && !said[section] {
			other := r.presentID(latest[section])
			said[section] = true
			r.changed = append(r.changed, Row{Subject: section.Name(), What: "order", Before: e.ID + " before " + other, After: other + " before " + e.ID})
		}
		latest[section] = max(latest[section], origin)
	}
}

// Harmful reports whether players would lose something that the new game does not declare, or could not follow it.
func (r *Diff) Harmful() bool {
	return r.Obstacle != nil || slices.ContainsFunc(r.losses, func(loss change.Loss) bool { return !loss.Intended })
}

// successors guesses the new id of each removed entry: that of an added one with its kind and name.
func (r *Diff) successors() map[string]string {
	added, guesses := map[[2]string]string{}, map[string]string{}
	for i, e := range r.Pairing.New.Entries {
		if r.Pairing.Origins[i] == change.None {
			added[[2]string{e.Section().String(), e.Name}] = e.ID
		}
	}
	for _, e := range r.Pairing.Old.Entries {
		guesses[e.ID] = added[[2]string{e.Section().String(), e.Name}]
	}
	return guesses
}

// lossLines spells out the losses, each harmful one with its way out.
func (r *Diff) lossLines() (harmful, intended []string) {
	if r.Obstacle != nil {
		harmful = append(harmful, r.Obstacle.Error())
	}
	successors := r.successors()
	for _, loss := range r.losses {
		declared := slices.ContainsFunc(r.Pairing.New.Losses, func(l registry.IntendedLoss) bool { return l.What == loss.Key })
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
