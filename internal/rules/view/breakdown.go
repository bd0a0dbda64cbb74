package view

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

// breakdowns explains an entry's numbers, and then each value in view that they read.
func (r *reader) breakdowns(entry int) (all []Breakdown) {
	if rate := r.rate(entry); rate.Parts != nil || r.game.Entries[entry].Section() == (registry.EntrySection{Kind: registry.Resource}) {
		all = append(all, rate)
	}
	for _, number := range r.explainer.Numbers(entry) {
		if number.Part == explain.Rate || number.IsByChance() {
			continue
		}
		why, _ := r.explainer.Explain(r.p, number)
		if r.mayName(&why) {
			all = append(all, r.breakdown(&why))
		}
	}
	opened := []int{entry}
	for i := 0; i < len(all); i++ {
		for _, reading := range all[i].readings() {
			value, _ := r.game.Find(reading.ID)
			if reading.ID == "" || r.game.Entries[value].Kind != registry.Value || slices.Contains(opened, value) || !r.mayOpen() {
				continue
			}
			b := r.breakdown(new(r.explainValue(value)))
			b.Of = reading.ID
			all, opened = append(all, b), append(opened, value)
		}
	}
	return all
}

// mayName reports whether the player has been told of a number's quantity, if it has one.
func (r *reader) mayName(why *explain.Breakdown) bool {
	switch why.Part {
	case explain.Gain:
		return r.p.Shows(why.Of) || r.game.Entries[why.Of].Form == registry.Item && why.Each.Sign() > 0
	case explain.Production, explain.Take:
		return r.p.Shows(why.Of)
	default:
		return true
	}
}

func (b *Breakdown) readings() (all []Reading) {
	for _, factor := range b.Factors {
		all = append(all, factor.Reads...)
	}
	for _, part := range b.Parts {
		all = append(all, part.Reads...)
	}
	return all
}

func (r *reader) rate(entry int) Breakdown {
	flows, spilled, net := r.p.Flows(entry)
	b := Breakdown{Field: explain.Rate.String(), Total: net}
	for _, flow := range flows {
		part := Part{From: r.idOf(flow.Generator), Add: &flow.Rate}
		if flow.Why != "" {
			part.Full, part.Why, part.Of = &flow.Full, string(flow.Why), r.idOf(flow.Of)
		}
		b.Parts = append(b.Parts, part)
	}
	if !spilled.IsZero() {
		b.Parts = append(b.Parts, Part{From: r.game.Entries[entry].ID, Add: new(spilled.Neg()), Spilled: true})
	}
	return b
}

func (r *reader) breakdown(why *explain.Breakdown) Breakdown {
	b := Breakdown{Field: why.Part.String(), Base: why.Base.Value, Total: why.Each, Held: why.Held}
	if why.Part.Keyed() {
		b.Of = r.game.Entries[why.Of].ID
	}
	factors := r.baseFactors(why)
	if why.Growth != nil && !why.Rises.IsZero() {
		rise, _ := why.Growth.Value.Pow(why.Rises)
		b.Base = b.Base.Mul(rise)
		factors = append(factors, r.factor(rise, r.game.Reading(r.game.Entries[why.Entry].Kind.Counter(), why.Entry), why.Growth.Expr))
	}
	if why.Max == nil {
		b.Factors = gather(factors)
	} else {
		b.Base, b.BaseUpTo, b.TotalUpTo = *why.Drawn, why.Max.Drawn, &why.Max.Each
	}
	for i := range why.Effects {
		effect := &why.Effects[i]
		part := Part{From: r.idOf(effect.Owner), Add: optional(effect.Added, effect.Add != nil), Mul: optional(effect.Factor, effect.Mul != nil)}
		part.Pow = optional(effect.Exponent, effect.Pow != nil)
		if part.From != "" {
			part.Reads, _ = r.reads(effect.Formulas()...)
		}
		b.Parts = append(b.Parts, part)
	}
	return b
}

func (r *reader) baseFactors(why *explain.Breakdown) []Factor {
	if why.Lookup != nil {
		return []Factor{r.factor(why.Base.Value, why.Lookup.Expr)}
	}
	return r.factors(why.Base.Expr)
}

func (r *reader) factor(mul decimal.Decimal, formulas ...*formula.Expr) Factor {
	reads, hidden := r.reads(formulas...)
	return Factor{Mul: mul, Reads: reads, Hidden: hidden}
}

// factors takes a product apart, and with it each value out of view that is one.
func (r *reader) factors(e *formula.Expr) []Factor {
	switch {
	case e.Op == formula.Mul:
		return append(r.factors(e.Args[0]), r.factors(e.Args[1])...)
	case e.Op == formula.Div && !r.eval(e.Args[1]).IsZero():
		inverse, _ := decimal.One.Div(r.eval(e.Args[1]))
		return append(r.factors(e.Args[0]), r.factor(inverse, e.Args[1]))
	case r.hiddenValue(e) != nil && r.mayOpen():
		why := r.explainValue(e.Reading.Index)
		if why.Held != nil || slices.ContainsFunc(why.Effects, func(effect explain.Effect) bool { return effect.Add != nil || effect.Pow != nil }) {
			break
		}
		factors := r.baseFactors(&why)
		for i := range why.Effects {
			factors = append(factors, r.factor(why.Effects[i].Factor, r.strengthOf(why.Effects[i].Owner)))
		}
		return factors
	}
	return []Factor{r.factor(r.eval(e), e)}
}

// gather makes one factor of the constants, which comes first, and one of all that is wholly hidden. A constant alone needs none.
func gather(factors []Factor) (gathered []Factor) {
	constant, hidden := Factor{Mul: decimal.One}, Factor{Mul: decimal.One, Hidden: true}
	for _, factor := range factors {
		switch {
		case factor.Reads != nil:
			gathered = append(gathered, factor)
		case factor.Hidden:
			hidden.Mul = hidden.Mul.Mul(factor.Mul)
		default:
			constant.Mul = constant.Mul.Mul(factor.Mul)
		}
	}
	if hidden.Mul != decimal.One {
		gathered = append(gathered, hidden)
	}
	if gathered == nil {
		return nil
	}
	return slices.Insert(gathered, 0, constant)
}
