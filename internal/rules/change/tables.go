package change

import "example.com/tickless/engine/registry"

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
