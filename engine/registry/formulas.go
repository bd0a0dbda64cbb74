package registry

import (
	"iter"
	"strconv"
)

// Formulas walks every formula of the game, with its path.
func (g *Game) Formulas() iter.Seq2[Path, *Formula] {
	return func(yield func(Path, *Formula) bool) { (&walk{yield: copyingPaths(yield)}).game(g) }
}

// BareFormulas is Formulas for a caller that needs no paths, and is faster.
func (g *Game) BareFormulas() iter.Seq[*Formula] {
	return func(yield func(*Formula) bool) {
		(&walk{yield: func(_ Path, f *Formula) bool { return yield(f) }}).game(g)
	}
}

// Formulas walks the entry's own formulas, with their paths.
func (e *Entry) Formulas() iter.Seq2[Path, *Formula] {
	return func(yield func(Path, *Formula) bool) { (&walk{yield: copyingPaths(yield)}).entry(e) }
}

func copyingPaths(yield func(Path, *Formula) bool) func(Path, *Formula) bool {
	return func(path Path, f *Formula) bool { return yield(path.To(), f) }
}

// walk builds every path in one buffer, so what it yields lasts only until the next.
type walk struct {
	yield   func(Path, *Formula) bool
	stopped bool
	buffer  [6]string
}

func (w *walk) game(g *Game) {
	w.field(Path{"offline"}, "credit", g.OfflineCredit)
	for i := 0; i < len(g.Entries) && !w.stopped; i++ {
		w.entry(&g.Entries[i])
	}
}

func (w *walk) field(path Path, name string, f *Formula) {
	if f != nil && !w.stopped {
		w.stopped = !w.yield(append(path, name), f)
	}
}

func (w *walk) entry(e *Entry) {
	declared := append(Path(w.buffer[:0]), e.Kind.Section(), e.ID)
	for part := range e.Parts {
		path := declared
		if part.Within != nil {
			path = append(path, part.Within.Name, strconv.Itoa(part.Place))
		}
		switch value := part.Value.(type) {
		case **Formula:
			w.formula(path, part.Name, e, *value)
		case *[]Amount:
			w.amounts(path, part.Name, *value)
		case *[]Price:
			w.prices(path, *value)
		case *[]Effect:
			w.effects(path, *value)
		}
	}
}

// formula knows the three ways in which a value's is written.
func (w *walk) formula(path Path, name string, e *Entry, f *Formula) {
	switch {
	case f != e.Formula:
	case len(e.Steps) > 0:
		name = "of"
	case e.Refresh == 0 && e.Visible == nil:
		path, name = path[:1], e.ID
	}
	w.field(path, name, f)
}

func (w *walk) effects(path Path, effects []Effect) {
	for i, effect := range effects {
		w.field(append(path, "effects", strconv.Itoa(i)), "add", effect.Add)
		w.field(append(path, "effects", strconv.Itoa(i)), "mul", effect.Mul)
	}
}

func (w *walk) amounts(path Path, name string, amounts []Amount) {
	for _, amount := range amounts {
		w.field(append(path, name), amount.Of.ID, amount.Formula)
	}
}

func (w *walk) prices(path Path, prices []Price) {
	for _, price := range prices {
		if price.Growth == nil && price.Every == 1 && price.Round == RoundNone {
			w.field(append(path, "cost"), price.Of.ID, price.Base)
			continue
		}
		w.field(append(path, "cost", price.Of.ID), "base", price.Base)
		w.field(append(path, "cost", price.Of.ID), "growth", price.Growth)
	}
}

// Gains walks what the entry may deliver: its `gain`, and that of each outcome.
func (e *Entry) Gains() iter.Seq[Amount] {
	return func(yield func(Amount) bool) {
		for _, outcome := range append([]Outcome{{Gain: e.Gain}}, e.Outcomes...) {
			for _, gain := range outcome.Gain {
				if !yield(gain) {
					return
				}
			}
		}
	}
}
