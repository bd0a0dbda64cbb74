// Package review says, in a designer's words, how one version of a game differs from another.
package review

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/change"
	"example.com/tickless/engine/registry"
)

// Review is the difference between two games.
type Review struct {
	pairing *change.Pairing
	losses  []change.Loss
	// Each of these is a section of the report.
	added, removed, renamed []string
	changed, pacing         []row
	pacingTitle             string
}

// row is one thing that was and is. An empty side means that it was not, or is no longer, there.
type row struct{ subject, what, before, after, remark string }

// Of compares two linked games.
func Of(before, after *registry.Game) *Review {
	r := &Review{pairing: change.Pair(before, after)}
	r.losses = r.pairing.Losses()
	old, now := describer{before, r.presentID}, describer{after, func(entry int) string { return after.Entries[entry].ID }}
	r.compare("game", old.game(), now.game())
	for i, origin := range r.pairing.Origins {
		e := &after.Entries[i]
		if origin == change.None {
			r.added = append(r.added, now.summary(e))
			continue
		}
		if was := before.Entries[origin].ID; was != e.ID {
			r.renamed = append(r.renamed, fmt.Sprintf("%v %s is now %s", e.Kind, was, e.ID))
		}
		r.compare(e.ID, old.entry(&before.Entries[origin]), now.entry(e))
	}
	for i, heir := range r.pairing.Heirs {
		if e := &before.Entries[i]; heir == change.None {
			r.removed = append(r.removed, fmt.Sprintf("%v %s", e.Kind, e.ID))
		}
	}
	r.compareOrder()
	return r
}

// presentID is what an old entry is called now, so that a rename does not change each formula that reads it.
func (r *Review) presentID(entry int) string {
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

// compareOrder reports the first entry of each section that has overtaken another.
func (r *Review) compareOrder() {
	latest, said := map[registry.Kind]int{}, map[registry.Kind]bool{}
	for i, origin := range r.pairing.Origins {
		e := &r.pairing.New.Entries[i]
		if origin == change.None || r.pairing.Old.Entries[origin].Kind != e.Kind {
			continue
		}
		if origin < latest[e.Kind] && !said[e.Kind] {
			other := r.presentID(latest[e.Kind])
			said[e.Kind], r.changed = true, append(r.changed, row{subject: e.Kind.Section(), what: "order", before: e.ID + " before " + other, after: other + " before " + e.ID})
		}
		latest[e.Kind] = max(latest[e.Kind], origin)
	}
}

// Harmful reports whether players would lose something that the new game does not declare.
func (r *Review) Harmful() bool {
	return slices.ContainsFunc(r.losses, func(loss change.Loss) bool { return !loss.Intended })
}

// lossLines spells out the losses, each harmful one with its way out.
func (r *Review) lossLines() (harmful, intended []string) {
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
			advice = fmt.Sprintf(`If it has a new id, add renames: %s: "newId". %s`, loss.Key, advice)
		}
		harmful = append(harmful, loss.Text+". "+advice)
	}
	return harmful, intended
}
