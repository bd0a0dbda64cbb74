package change

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
)

// Stakes says why chips on the old game's tables could not come home whole under the new, if they could not.
// Undone are the migrations of the old game that the new one lacks, and added those that it brings.
func (p *Pairing) Stakes(undone, added []registry.Migration) error {
	for i := range p.Old.Tables {
		t := &p.Old.Tables[i]
		if harm := p.harm(t.Stake.Index, undone, added); harm != "" {
			return fmt.Errorf("players may have %s on the table %s, and %s; remove the table in one release, and change the resource in the next", t.Stake.ID, t.ID, harm)
		}
	}
	return nil
}

func (p *Pairing) harm(stake int, undone, added []registry.Migration) string {
	heir := p.Heirs[stake]
	if heir == None || p.New.Entries[heir].Kind != registry.Resource {
		return "the new content has no such resource"
	}
	for _, m := range undone {
		if m.Inverse != nil && adjusts(m.Inverse, stake) {
			return fmt.Sprintf("undoing the migration %q would miss those", m.Name)
		}
	}
	for _, m := range added {
		if adjusts(&m.Change, heir) {
			return fmt.Sprintf("the migration %q would miss those", m.Name)
		}
	}
	if problems := p.New.Unfitness(heir); len(problems) > 0 {
		return fmt.Sprintf("%v makes it unfit for a stake", problems[0].Path)
	}
	return ""
}

func adjusts(a *registry.Adjustment, entry int) bool {
	return slices.ContainsFunc(slices.Concat(a.Scales, a.Sets), func(amount registry.Amount) bool { return amount.Of.Index == entry })
}

// ClosedTables lists the old game's tables whose play the change ends: those that are gone, or have other rules.
func (p *Pairing) ClosedTables() []*registry.Table {
	var closed []*registry.Table
	for i := range p.Old.Tables {
		before := &p.Old.Tables[i]
		if after := p.New.Table(before.ID); after == nil || after.Rules != before.Rules {
			closed = append(closed, before)
		}
	}
	return closed
}
