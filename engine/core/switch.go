package core

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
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

// carried marks the cells that the last content had too. The others are new, or have lain dormant.
type carried []bool

func (c carried) has(in sheet.Input) bool { return c[in.Cell()] }

func (p *Player) carry(to *Game, renamed Renamed) *Player {
	next := to.rules
	// The clock never runs back, so a longer tick takes it ahead, where it waits for due to catch up.
	clock := p.clock + (next.Registry.Tick-p.clock%next.Registry.Tick)%next.Registry.Tick
	p = p.paidUpTo(clock)
	rename := renamer(p.rules, next)
	present := newPlacement(next, renamed, rename, p.now-clock)
	asleep, asLeft := splitDormant(p.dormant)
	dormant := present.place(recordsOf(p.rules, p.sheet.Values()))
	carried := carried(slices.Clone(present.placed))
	dormant = append(dormant, present.place(asleep)...)
	values, placed := present.values, present.placed
	known := map[string]bool{}
	for _, stored := range next.Stored {
		known[stored.ID] = known[stored.ID] || placed[stored.Cell]
	}

	at := p.clocks
	at.clock = clock
	q := to.player(p.seed, at, values)
	q.dormant, q.ledger.Listener = dormant, p.ledger.Listener
	var left *placement
	if p.absence != nil {
		left = newPlacement(next, renamed, rename, p.absence.since-p.absence.leftAt)
		for _, r := range append(left.place(recordsOf(p.rules, p.absence.left.Values())), left.place(asLeft)...) {
			if !r.Field.IsBooked() {
				r.Field |= rules.AsLeft
				q.dormant = append(q.dormant, r)
			}
		}
		left.place(asleep) // What slept when the player left has not changed since.
		q.resumeAbsence(p.absence.absenceClocks, left.values)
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
	q.mendOnce(carried)
	q.countItems()
	q.introduce(fresh)
	q.mendEquipment(carried)
	q.mendGroups(carried)
	q.mendQueue()
	if foe := p.foeID(); p.rules.Fight != nil {
		q.mendFight(cmp.Or(renamed[foe], rename(foe)))
	} else {
		q.mendFight(q.foeID()) // The whole fight has lain dormant.
	}
	q.readNewHeld(q.sheet, carried)
	q.mendBuffs(carried)
	if left != nil {
		q.mendAbsence(left.placed)
	}
	q.followRealClock()
	return q
}

// readNewHeld gives a first result to the held values that have none on a sheet.
func (p *Player) readNewHeld(s *sheet.Sheet, old carried) {
	for _, held := range p.rules.Held {
		if !old.has(held.Value) {
			s.Set(held.Value, s.Eval(held.Fresh))
			s.TakeFault() // It is reported when the game settles.
		}
	}
}

// mendOnce counts each action's last use against a `once` that is new. On the game's clock, it was as long ago as `since` says.
func (p *Player) mendOnce(old carried) {
	for _, e := range p.rules.Entries {
		a := e.Action
		if a == nil || !a.DoneOn.Exists() || old.has(a.DoneOn) || !old.has(a.Last) || !p.sheet.Is(a.Count) {
			continue
		}
		used := wholeMillis(p.sheet.Of(a.Last))
		if !a.RealClock {
			used += p.now - p.clock
		}
		day := decimal.FromInt(p.rules.Registry.Calendar.DayAt(max(used, 0)) + rules.DayBias)
		p.sheet.Set(a.DoneOn, decimal.Max(day, p.sheet.Of(a.DoneOn)))
	}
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
