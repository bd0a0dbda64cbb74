package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Switch returns the same player under other content, from p.Now() on. Renames
// carry state over in both directions, new entries get their start, and what
// the content does not know lies dormant until some content does.
//
// It runs no migration: see Migrate.
func (p *Player) Switch(to *Game) *Player {
	q := p.carry(to, nil)
	q.keepItemsWhole()
	q.settle()
	return q
}

// Renamed gives the new id of entries whose old one the two games' own renames may not tell.
// It goes before those, and before an id that the new game has given to another entry.
type Renamed = map[string]string

func (p *Player) carry(to *Game, renamed Renamed) *Player {
	next := to.rules
	// The clock never runs back, so a longer tick takes it ahead, where it waits for due to catch up.
	clock := p.clock + (next.Registry.Tick-p.clock%next.Registry.Tick)%next.Registry.Tick
	p = p.paidUpTo(clock)
	rename := renamer(p.rules, next)
	present := newPlacement(next, renamed, rename)
	asleep, asLeft := splitDormant(p.dormant)
	dormant := append(present.place(recordsOf(p.rules, p.sheet.Values())), present.place(asleep)...)
	values, placed := present.values, present.placed
	known := map[string]bool{}
	for _, stored := range next.Stored {
		known[stored.ID] = known[stored.ID] || placed[stored.Cell]
	}

	at := p.clocks
	at.clock = clock
	q := to.player(p.seed, at, values)
	q.dormant, q.ledger.Listener = dormant, p.ledger.Listener
	if p.absence != nil {
		left := newPlacement(next, renamed, rename)
		for _, r := range append(left.place(recordsOf(p.rules, p.absence.left.Values())), left.place(asLeft)...) {
			if !r.Field.IsBooked() {
				r.Field |= rules.AsLeft
				q.dormant = append(q.dormant, r)
			}
		}
		left.place(asleep) // What slept when the player left has not changed since.
		q.continueAbsence(p.absence.absenceClocks, left.values)
	}
	var fresh []*rules.Entry
	for _, e := range next.Entries {
		switch {
		case !known[e.ID]:
			fresh = append(fresh, e)
		case e.Choice.Exists():
			q.sheet.Set(e.Choice, e.OnStep(q.sheet.Of(e.Choice)))
		case e.Switch.Exists() && !placed[e.Switch.Cell()]: // A resource has become a generator.
			q.sheet.Set(e.Switch, decimal.One)
		}
	}
	q.countItems()
	q.introduce(fresh)
	q.mendEquipment()
	q.mendQueue()
	q.mendFight()
	return q
}

// splitDormant sets apart the numbers that are as an absent player left them.
func splitDormant(dormant []record) (asleep, asLeft []record) {
	for _, r := range dormant {
		if r.Field&rules.AsLeft == 0 {
			asleep = append(asleep, r)
		} else {
			r.Field &^= rules.AsLeft
			asLeft = append(asLeft, r)
		}
	}
	return asleep, asLeft
}

// paidUpTo returns the player with the whole ticks up to a clock run in advance, and booked.
func (p *Player) paidUpTo(clock Millis) *Player {
	clock -= clock % p.rules.Registry.Tick
	if clock == p.clock && !p.ledger.KeepsBooks {
		return p
	}
	ahead := p.Clone()
	ahead.Listen(p.ledger.Listener)
	ahead.derivePresent(clock)
	ahead.anchorHere()
	return ahead
}

func recordsOf(g *rules.Game, values sheet.Values) []record {
	records := make([]record, len(g.Stored))
	for i, stored := range g.Stored {
		records[i] = record{stored.Key, values.At(stored.Cell)}
	}
	return records
}

// renamer gives the id under which the next content knows an entry.
func renamer(from, to *rules.Game) func(string) string {
	names := map[string]string{}
	for _, r := range from.Registry.Renames {
		if to.ByID[r.From] != nil && from.ByID[r.From] == nil && !to.Registry.HasRemoved(r.To.ID) {
			names[r.To.ID] = r.From
		}
	}
	for _, r := range to.Registry.Renames {
		names[r.From] = r.To.ID
	}
	return func(id string) string {
		if renamed, ok := names[id]; ok && to.ByID[id] == nil {
			return renamed
		}
		return id
	}
}

// placement fills the cells of a game, each from the first record that claims it.
type placement struct {
	game    *rules.Game
	renamed Renamed
	rename  func(string) string
	values  sheet.Values
	placed  []bool
}

func newPlacement(g *rules.Game, renamed Renamed, rename func(string) string) *placement {
	return &placement{g, renamed, rename, g.Layout.Zeros(), make([]bool, g.Layout.Size())}
}

// place returns the records for which no cell is left.
func (pl *placement) place(records []record) (dormant []record) {
	var others []record
	for _, r := range records {
		owner, part := registry.OwnerOf(r.ID)
		if id, known := pl.renamed[owner]; !known || !pl.put(id+part, r) {
			others = append(others, r)
		}
	}
	for _, r := range others {
		owner, part := registry.OwnerOf(r.ID)
		if !pl.put(pl.rename(owner)+part, r) && (!r.Field.IsBooked() || !r.value.IsZero()) {
			dormant = append(dormant, r)
		}
	}
	return dormant
}

func (pl *placement) put(id string, r record) bool {
	cell, exists := pl.game.CellFor(rules.Key{ID: id, Field: r.Field})
	if !exists || pl.placed[cell] {
		return false
	}
	pl.values.Put(cell, r.value)
	pl.placed[cell] = true
	return true
}
