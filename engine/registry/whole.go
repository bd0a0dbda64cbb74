package registry

import (
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/formula"
)

// wholeness proves that numbers are whole. What is being proved may be assumed, since nothing
// is a fraction unless something made it one. So may what is not linked, which has its own problem.
type wholeness struct {
	*Game
	effects map[Target][]OwnedEffect
	// inputs holds, for each quantity, the ways in which it changes.
	inputs map[int][]func() *Problem
	// whole holds what is known or assumed of entries.
	whole map[int]bool
}

func newWholeness(g *Game) *wholeness {
	w := &wholeness{Game: g, effects: g.EffectsByTarget(), inputs: map[int][]func() *Problem{}, whole: map[int]bool{}}
	for i := range g.Entries {
		w.listFlows(&g.Entries[i])
		w.listAmounts(i)
		w.listPrices(i)
	}
	for i := range g.Tables {
		for path, prize := range g.Tables[i].Prizes() {
			w.input(prize.Of, func() *Problem { return unproven(path, prize.Formula, tableReadings{}) })
		}
	}
	return w
}

func (w *wholeness) input(of Ref, check func() *Problem) {
	w.inputs[of.Index] = append(w.inputs[of.Index], check)
}

func (w *wholeness) listFlows(e *Entry) {
	list := func(field string, flows []Amount, instead string) {
		for _, flow := range flows {
			w.input(flow.Of, func() *Problem {
				return &Problem{Path: e.Path().To(field, flow.Of.ID), Message: "a generator " + field + " it in fractions; let a repeating action " + instead + " whole amounts instead"}
			})
		}
	}
	list("produces", e.Produces, "gain")
	list("consumes", e.Consumes, "cost")
}

func (w *wholeness) listAmounts(entry int) {
	e := &w.Entries[entry]
	list := func(at Path, field string, amounts []Amount) {
		for _, amount := range amounts {
			if amount.Max == nil { // A range draws a whole number.
				w.input(amount.Of, func() *Problem { return w.formula(e.Path().To(at...).To(field, amount.Of.ID), amount.Formula) })
			}
		}
	}
	list(nil, "sells", e.Sells)
	for at, result := range e.Results() {
		list(at, "sets", result.Sets)
		list(at, "takes", result.Takes)
		list(at, "gain", result.Gain)
		for _, gain := range result.Gain {
			w.input(gain.Of, func() *Problem { return w.affecting(entry, Output) })
		}
	}
}

func (w *wholeness) listPrices(entry int) {
	e := &w.Entries[entry]
	for _, price := range e.Cost {
		w.input(price.Of, func() *Problem { return w.formula(e.Path().To("refund"), e.Refund) })
		w.input(price.Of, func() *Problem {
			if price.Round != RoundNone || w.formula(nil, price.Base) == nil && w.formula(nil, price.Growth) == nil && w.affecting(entry, Cost) == nil {
				return nil
			}
			return &Problem{Path: e.Path().To("cost", price.Of.ID), Message: `this price may be a fraction; write it as {base: …, round: "up"}`}
		})
	}
}

// fractions lists each way in which a quantity may come to be a fraction.
func (w *wholeness) fractions(quantity int) []*Problem {
	e := &w.Entries[quantity]
	w.whole[quantity] = true
	found := []*Problem{w.formula(e.Path().To("start"), e.Start)}
	for _, check := range w.inputs[quantity] {
		found = append(found, check())
	}
	return slices.DeleteFunc(found, func(p *Problem) bool { return p == nil })
}

// formula says where a formula may be a fraction. It is nil if it cannot.
func (w *wholeness) formula(path Path, f *Formula) *Problem { return unproven(path, f, w) }

// affecting finds an effect that may make a fraction of a whole number.
func (w *wholeness) affecting(entry int, aspect Aspect) *Problem {
	for _, effect := range w.effects[w.Target(entry, aspect)] {
		owner := &w.Entries[effect.Owner]
		path := owner.Path().To("effects").At(effect.Place)
		if !w.entry(effect.Owner) || w.formula(nil, effect.Add) != nil || w.formula(nil, effect.Mul) != nil || effect.Pow != nil {
			return &Problem{Path: path, Message: fmt.Sprintf(
				"this effect may make a fraction of what %s gains; put the effect on a value, and gain floor(…) of that", w.Entries[entry].ID)}
		}
	}
	return nil
}

func (w *wholeness) rangeOf(r formula.Reading) formula.Range {
	if r.Measure == formula.Own && (r.Index == unresolved || !Of(Value, Setting).Has(w.Entries[r.Index].Kind)) {
		return formula.NotNegative
	}
	return r.Measure.Range()
}

func (w *wholeness) isWhole(r formula.Reading) bool {
	switch r.Measure {
	case formula.Own, formula.Earned, formula.Lifetime:
		return r.Index == unresolved || w.entry(r.Index)
	default:
		return r.Measure.IsWhole()
	}
}

// entry reports whether what an id reads is whole.
func (w *wholeness) entry(index int) bool {
	if _, known := w.whole[index]; !known {
		w.whole[index] = true
		w.whole[index] = w.prove(index)
	}
	return w.whole[index]
}

func (w *wholeness) prove(index int) bool {
	switch e := &w.Entries[index]; e.Kind {
	case Resource, Generator:
		return e.Form == Item || (!e.Granted || w.StakedAt(index) != nil) && len(w.fractions(index)) == 0 && w.formula(nil, e.Cap) == nil && w.affecting(index, Cap) == nil
	case Value:
		fractionalStep := slices.ContainsFunc(e.Steps, func(s Step) bool { return !s.Result.IsWhole() })
		return !fractionalStep && (len(e.Steps) > 0 || w.formula(nil, e.Formula) == nil) && w.affecting(index, Output) == nil
	default:
		return e.Kind != Setting
	}
}

// readings says what is known of all that a formula reads.
type readings interface {
	isWhole(r formula.Reading) bool
	rangeOf(r formula.Reading) formula.Range
}

// tableReadings may be any number.
type tableReadings struct{}

func (tableReadings) isWhole(formula.Reading) bool          { return false }
func (tableReadings) rangeOf(formula.Reading) formula.Range { return formula.Anything }

// unproven finds a part of a formula that may make it a fraction.
func unproven(path Path, f *Formula, known readings) *Problem {
	if f == nil || f.Expr == nil {
		return nil
	}
	number, fixed := f.Expr.Fixed()
	switch {
	case fixed && number.IsWhole():
		return nil
	case fixed:
		return &Problem{Path: path, Message: fmt.Sprintf("this is %v; make it a whole number", number)}
	}
	part := f.Expr.Fraction(known.isWhole, known.rangeOf)
	if part == nil {
		return nil
	}
	return &Problem{Path: path, Start: part.Start, End: part.End, Message: fmt.Sprintf(
		"%.60s may be a fraction; put floor(…) around the formula", f.Text[part.Start:part.End])}
}
