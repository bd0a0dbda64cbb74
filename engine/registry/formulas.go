package registry

import (
	"iter"
	"slices"
	"strconv"
)

// Formulas walks every formula of the game, with the path at which the designer wrote it.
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
	return func(path Path, f *Formula) bool { return yield(AsWritten(path.To()), f) }
}

// walk builds every path in one buffer, so what it yields lasts only until the next.
type walk struct {
	yield   func(Path, *Formula) bool
	stopped bool
	buffer  [10]string
}

func (w *walk) game(g *Game) {
	w.field(Path{"offline"}, "credit", g.OfflineCredit)
	w.field(Path{"bag"}, "size", g.BagSize)
	w.field(Path{"queue"}, "size", g.QueueSize)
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
	declared := e.appendPath(w.buffer[:0])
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
		case **Bounds:
			w.bounds(append(path, part.Name), (*value).Min, (*value).Max)
		case **Line:
			w.line(path, *value)
		}
	}
}

// formula knows the ways in which a value's is written.
func (w *walk) formula(path Path, name string, e *Entry, f *Formula) {
	switch {
	case f != e.Formula:
	case e.Form == Question:
		name = "when"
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
		w.field(append(path, "effects", strconv.Itoa(i)), "pow", effect.Pow)
	}
}

func (w *walk) bounds(path Path, least, most *Formula) {
	if last := len(path) - 1; least != nil && most != nil && least.Text == most.Text { // One formula stands for both ends.
		w.field(path[:last], path[last], least)
		w.field(path[:last], path[last], most)
		return
	}
	w.field(path, "min", least)
	w.field(path, "max", most)
}

func (w *walk) line(path Path, line *Line) {
	for i := 0; line.Live != nil && i < len(line.Live.Numbers); i++ {
		w.field(path, "say", line.Live.Numbers[i])
	}
}

func (w *walk) amounts(path Path, name string, amounts []Amount) {
	for _, amount := range amounts {
		if amount.Max != nil {
			w.bounds(append(path, name, amount.Of.ID), amount.Formula, amount.Max)
		} else {
			w.field(append(path, name), amount.Of.ID, amount.Formula)
		}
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

// Results walks what the entry may do as it completes, with where that is written within
// it: first what it always does, as an outcome with no weight, then its outcomes and its rolls.
func (e *Entry) Results() iter.Seq2[Path, Outcome] {
	return func(yield func(Path, Outcome) bool) {
		going := yield(nil, Outcome{Gain: e.Gain, Takes: e.Takes, Sets: e.Sets, Starts: e.Starts, Say: e.Say})
		for i := 0; going && i < len(e.Outcomes); i++ {
			going = yield(Path{"outcomes"}.At(i), e.Outcomes[i])
		}
		for i := 0; going && i < len(e.Rolls); i++ {
			going = yield(Path{"rolls"}.At(i), e.Rolls[i])
		}
	}
}

// Gains walks what the entry may deliver: its `gain`, and that of each outcome and roll.
func (e *Entry) Gains() iter.Seq[Amount] {
	return func(yield func(Amount) bool) {
		for _, result := range e.Results() {
			for _, gain := range result.Gain {
				if !yield(gain) {
					return
				}
			}
		}
	}
}

// IsRandom reports whether the entry draws anything as it completes.
func (e *Entry) IsRandom() bool {
	isRange := func(a Amount) bool { return a.Max != nil }
	return len(e.Outcomes)+len(e.Rolls) > 0 || slices.ContainsFunc(e.Gain, isRange) || slices.ContainsFunc(e.Takes, isRange)
}
