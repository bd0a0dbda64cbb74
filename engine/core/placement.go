package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// placement fills the cells of a game, each from the first record that claims it.
type placement struct {
	game    *rules.Game
	renamed Renamed
	rename  func(string) string
	values  sheet.Values
	placed  []bool
	// lead is how far the real clock is ahead of the game's, in seconds.
	lead decimal.Decimal
}

func newPlacement(g *rules.Game, renamed Renamed, rename func(string) string, lead Millis) *placement {
	return &placement{g, renamed, rename, g.Layout.Zeros(), make([]bool, g.Layout.Size()), rules.Seconds(lead)}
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
	if !exists {
		r = pl.onOtherClock(r)
		cell, exists = pl.game.CellFor(rules.Key{ID: id, Field: r.Field})
	}
	if !exists || pl.placed[cell] {
		return false
	}
	pl.values.Put(cell, r.value)
	pl.placed[cell] = true
	return true
}

// onOtherClock moves an action's last use, or a buff's end, to the other clock, as far from the present as it was.
// Any other record stays as it is.
func (pl *placement) onOtherClock(r record) record {
	moved := r
	switch r.Field {
	case rules.FieldLast:
		moved.Field, moved.value = rules.FieldLastReal, r.value.Add(pl.lead)
	case rules.FieldLastReal:
		moved.Field, moved.value = rules.FieldLast, r.value.Sub(pl.lead)
	case rules.FieldEnds:
		moved.Field, moved.value = rules.FieldEndsReal, r.value.Add(pl.lead)
	case rules.FieldEndsReal:
		moved.Field, moved.value = rules.FieldEnds, decimal.Max(r.value.Sub(pl.lead), decimal.Zero)
	default:
	}
	if r.value.IsZero() && (r.Field == rules.FieldEnds || r.Field == rules.FieldEndsReal) {
		moved.value = decimal.Zero // The buff is not active.
	}
	return moved
}
