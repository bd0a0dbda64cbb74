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

// under is Path.To within the buffer.
func under(path Path, steps ...string) Path { return append(path, steps...) }

func (w *walk) field(path Path, name string, f *Formula) {
	if f != nil && !w.stopped {
		w.stopped = !w.yield(append(path, name), f)
	}
}

func (w *walk) entry(e *Entry) {
	path := append(Path(w.buffer[:0]), e.Kind.Section(), e.ID)
	switch {
	case len(e.Steps) > 0:
		w.field(path, "of", e.Formula)
	case e.Refresh != 0, e.Visible != nil:
		w.field(path, "formula", e.Formula)
	default:
		w.field(path[:1], e.ID, e.Formula)
	}
	w.field(path, "visible", e.Visible)
	w.field(path, "keep", e.Keep)
	w.field(path, "start", e.Start)
	w.field(path, "min", e.Min)
	w.field(path, "max", e.Max)
	w.field(path, "cap", e.Cap)
	w.prices(path, e.Cost)
	w.field(path, "requires", e.Requires)
	w.field(path, "refund", e.Refund)
	w.amounts(path, "produces", e.Produces)
	w.amounts(path, "consumes", e.Consumes)
	w.amounts(path, "gain", e.Gain)
	w.amounts(path, "sets", e.Sets)
	w.field(path, "warp", e.Warp)
	w.field(path, "cooldown", e.Cooldown)
	w.field(path, "duration", e.Duration)
	w.field(path, "auto", e.Auto)
	w.field(path, "when", e.When)
	for i, effect := range e.Effects {
		at := under(path, "effects", strconv.Itoa(i))
		w.field(at, "add", effect.Add)
		w.field(at, "mul", effect.Mul)
	}
	for i, outcome := range e.Outcomes {
		at := under(path, "outcomes", strconv.Itoa(i))
		w.field(at, "weight", outcome.Weight)
		w.amounts(at, "gain", outcome.Gain)
	}
}

func (w *walk) amounts(path Path, name string, amounts []Amount) {
	for _, amount := range amounts {
		w.field(append(path, name), amount.Of.ID, amount.Formula)
	}
}

func (w *walk) prices(path Path, prices []Price) {
	for _, price := range prices {
		at := under(path, "cost")
		if price.Growth == nil && price.Every == 1 && price.Round == RoundNone {
			w.field(at, price.Of.ID, price.Base)
			continue
		}
		at = append(at, price.Of.ID)
		w.field(at, "base", price.Base)
		w.field(at, "growth", price.Growth)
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
