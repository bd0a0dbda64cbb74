package core

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
)

// harmTo says why chips staked under one content could not come home whole under the next, if they could not.
func harmTo(stake registry.Ref, from, to *registry.Game) string {
	heir, found := heirOf(stake.ID, from, to)
	if !found || to.Entries[heir].Kind != registry.Resource {
		return "the new content has no such resource"
	}
	for _, m := range onlyIn(from, to) {
		if m.Inverse != nil && adjusts(m.Inverse, stake.Index) {
			return fmt.Sprintf("undoing the migration %q would miss those", m.Name)
		}
	}
	for _, m := range onlyIn(to, from) {
		if adjusts(&m.Change, heir) {
			return fmt.Sprintf("the migration %q would miss those", m.Name)
		}
	}
	if problems := to.Unfitness(heir); len(problems) > 0 {
		return fmt.Sprintf("%v makes it unfit for a stake", problems[0].Path)
	}
	return ""
}

// heirOf finds a stake as a Transfer will, which knows only the new content's renames. A merger into another entry is no heir.
func heirOf(id string, from, to *registry.Game) (int, bool) {
	for _, rename := range to.Renames {
		if _, merges := from.Find(rename.To.ID); rename.From == id && !merges {
			return rename.To.Index, true
		}
	}
	return to.Find(id)
}

func adjusts(a *registry.Adjustment, entry int) bool {
	return slices.ContainsFunc(slices.Concat(a.Scales, a.Sets), func(amount registry.Amount) bool { return amount.Of.Index == entry })
}
