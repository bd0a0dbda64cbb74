package orbit

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// fewestLaps is how many laps make an orbit worth its recording.
const fewestLaps = 8

// Orbit is a lap of Ticks ticks that is run Laps times from an anchor.
type Orbit struct {
	Ticks, Laps int64

	game  *rules.Game
	moved []sheet.Moved
	drift []decimal.Decimal
}

// Moved returns the cells that change within a lap, in order, with their values at the anchor.
func (o *Orbit) Moved() []sheet.Moved { return o.moved }

func (o *Orbit) after(laps int64, i int) decimal.Decimal {
	return o.moved[i].From.Add(o.drift[i].Mul(decimal.FromInt(laps)))
}

// Confirms reports whether a sheet that has been stepped through a second lap stands
// where the orbit says. A cell that the lap overwrites drifts only in the first.
func (o *Orbit) Confirms(s *sheet.Sheet) bool {
	const digits = 26
	for i, moved := range o.moved {
		want := o.after(2, i)
		if off := s.Get(moved.Cell).Sub(want).Abs(); !off.IsZero() && (o.drift[i].IsZero() || want.Abs().Shift(-digits).Less(off)) {
			return false
		}
	}
	return true
}

// Show writes the state after some laps.
func (o *Orbit) Show(laps int64, s *sheet.Sheet, l *ledger.Ledger) {
	values := s.Values()
	for i, moved := range o.moved {
		values.Put(moved.Cell, o.after(laps, i))
		if stored := o.game.StoredAt(moved.Cell); stored != nil && stored.Input.Exists() {
			s.Set(stored.Input, values.At(moved.Cell))
		}
	}
	for _, q := range o.game.Quantities {
		l.Lap(&q.Account, values.At(q.Balance()), values.At(q.Earned()), values.At(q.Earlier()))
	}
}
