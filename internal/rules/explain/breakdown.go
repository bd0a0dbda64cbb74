package explain

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// State is a player, as far as an explanation reads one.
type State interface {
	// Eval evaluates a formula that is linked against the registry. False is a fault.
	Eval(*formula.Expr) (decimal.Decimal, bool)
	// SwitchedOn reports whether a generator is switched on.
	SwitchedOn(entry int) bool
}

// Term is one of the designer's formulas, and what it comes to now.
type Term struct {
	Path registry.Path
	Text string
	// Expr is nil for the result of a table.
	Expr  *formula.Expr
	Value decimal.Decimal
	// Faulted says that an operation in it gave 0 for want of a result.
	Faulted bool
}

// Effect is what one effect does to a number.
type Effect struct {
	// Owner is a place in the registry's Entries, and Path is where the effect is written.
	Owner int
	Path  registry.Path
	// Strength is how many times it counts. It is never 0.
	Strength decimal.Decimal
	// Add, Mul and Pow are nil where the effect has none.
	Add, Mul, Pow *Term
	// Added is Strength × Add, or 0. Factor is Mul ^ Strength and Exponent is Pow ^ Strength, or 1.
	Added, Factor, Exponent decimal.Decimal
}

// Formulas returns those of its Add, Mul and Pow.
func (e *Effect) Formulas() (formulas []*formula.Expr) {
	for _, term := range []*Term{e.Add, e.Mul, e.Pow} {
		if term != nil {
			formulas = append(formulas, term.Expr)
		}
	}
	return formulas
}

// Breakdown is how a number comes about:
//
//	Each  = ((Base × Growth^Rises + Σ Added) × Π Factor) ^ Π Exponent, then bounded and rounded
//	Total = Each × Units
//
// A Rate is instead the sum of its Sources. The core adds long lists in another
// order, so its own figure may differ in the last digits.
type Breakdown struct {
	Number
	// Base of a table is the result of the row that Lookup falls in. That of a question says whether it waits for an answer.
	Base   Term
	Lookup *Term
	// Growth is nil unless a price rises.
	Growth *Term
	Rises  decimal.Decimal
	// Effects are those in force, in the order of their owners.
	Effects []Effect
	// Raw is the number before its lower bound and its rounding.
	Raw, Each decimal.Decimal
	// Units are the generators at work for a Production or Consumption, and otherwise 1.
	Units, Total decimal.Decimal
	// Sources are the Productions of the generators at work.
	Sources []Breakdown
	// Held is what formulas read of a value with a `refresh`, until it next becomes Total.
	Held *decimal.Decimal
	// Max is nil unless the amount is a range. The breakdown is then that of the least draw, and Max that of the greatest.
	// In each, Drawn is the whole number that stands in for Base.
	Max   *Breakdown
	Drawn *decimal.Decimal
	// PerPoint says that the amount is gained for each point of damage. The breakdown is that of one point.
	PerPoint bool
}

// Mean is the Total, or for a range the middle of its two ends.
func (b *Breakdown) Mean() decimal.Decimal {
	if b.Max == nil {
		return b.Total
	}
	return b.Total.Add(b.Max.Total).Mul(decimal.New(5, -1))
}

// Explain breaks down a number. It is false if Numbers does not list that one.
func (x *Explainer) Explain(state State, n Number) (Breakdown, bool) {
	if !x.explicable[n] {
		return Breakdown{}, false
	}
	if n.Part == Rate {
		return reading{x, state}.rate(n), true
	}
	return reading{x, state}.number(n), true
}

// Idle lists the effects on a number that are not in force, because their owners read 0.
func (x *Explainer) Idle(state State, n Number) []registry.OwnedEffect {
	r := reading{x, state}
	return slices.DeleteFunc(slices.Clone(x.effectsOn(n)), func(e registry.OwnedEffect) bool { return !r.strength(e.Owner).IsZero() })
}

var fields = [...]registry.Aspect{Cap: registry.Cap, Price: registry.Cost, Consumption: registry.Consumes, Duration: registry.Duration}

func (x *Explainer) effectsOn(n Number) []registry.OwnedEffect {
	if n.Part == Rate || n.Part == Take || n.Part == Sale {
		return nil
	}
	return x.effects[x.game.Target(n.Entry, fields[n.Part])]
}

// reading is an Explainer at work on one player.
type reading struct {
	*Explainer
	state State
}

func (r reading) rate(n Number) Breakdown {
	b := Breakdown{Number: n, Units: decimal.One}
	for _, source := range r.producers[n.Entry] {
		if !r.strength(source.Entry).IsZero() {
			production := r.number(source)
			b.Sources = append(b.Sources, production)
			b.Total = b.Total.Add(production.Total)
		}
	}
	b.Raw, b.Each = b.Total, b.Total
	return b
}

func (r reading) number(n Number) Breakdown {
	e := &r.game.Entries[n.Entry]
	b := Breakdown{Number: n, Units: decimal.One}
	least, rounding := decimal.Zero, registry.RoundNone
	switch n.Part {
	case Value:
		r.value(&b, e)
		least = decimal.Largest.Neg()
	case Cap:
		b.Base, rounding = *r.term(e.Cap), r.roundingOf(n.Entry)
	case Duration:
		b.Base = *r.term(e.Duration)
		if e.Kind == registry.Action {
			least = decimal.New(1, -3)
		}
	case Price:
		rounding = r.price(&b, e)
	default:
		r.amount(&b, e)
		rounding = r.roundingOf(n.Of)
	}
	for end := &b; end != nil; end = end.Max {
		r.affect(end)
		end.Each = rounding.Apply(decimal.Max(end.Raw, least))
		end.Total = end.Each.Mul(end.Units)
	}
	return b
}

// roundingOf keeps the amounts of an item whole.
func (r reading) roundingOf(quantity int) registry.Rounding {
	if r.game.Entries[quantity].Form == registry.Item {
		return registry.RoundDown
	}
	return registry.RoundNone
}

func (r reading) amount(b *Breakdown, e *registry.Entry) {
	amounts := b.amounts(e)
	amount := amounts[slices.IndexFunc(amounts, func(a registry.Amount) bool { return a.Of.Index == b.Of })]
	b.Base, b.PerPoint = *r.term(amount.Formula), amount.PerPoint
	if b.Part == Production || b.Part == Consumption {
		b.Units = r.strength(b.Entry)
	}
	if amount.Max != nil {
		b.Max = &Breakdown{Number: b.Number, Base: *r.term(amount.Max), Units: b.Units}
		b.Max.Drawn = new(b.Max.Base.Value.Floor())
		b.Drawn = new(decimal.Min(b.Base.Value.Ceil(), *b.Max.Drawn))
	}
}

func (r reading) value(b *Breakdown, e *registry.Entry) {
	b.Base = *r.term(e.Formula)
	if len(e.Steps) > 0 {
		b.Lookup = new(b.Base)
		b.Base = Term{Path: e.Path().To("steps")}
		if row := registry.Row(e.Steps, b.Lookup.Value); row >= 0 {
			b.Base = Term{Path: b.Base.Path.At(row), Value: e.Steps[row].Result}
		}
		b.Base.Text = b.Base.Value.String()
	}
	if e.Form == registry.Question {
		b.Lookup, b.Base = new(b.Base), Term{Path: b.Base.Path, Value: r.read(formula.Own, b.Entry)}
	}
	if e.Refresh != 0 {
		b.Held = new(r.read(formula.Own, b.Entry))
	}
}

func (r reading) price(b *Breakdown, e *registry.Entry) registry.Rounding {
	price := e.Cost[slices.IndexFunc(e.Cost, func(p registry.Price) bool { return p.Of.Index == b.Of })]
	b.Base, b.Growth = *r.term(price.Base), r.term(price.Growth)
	if b.Growth != nil {
		b.Rises, _ = r.read(e.Kind.Counter(), b.Entry).FloorDiv(decimal.FromInt(price.Every))
	}
	if price.Round == registry.RoundNone && r.game.Entries[b.Of].Form == registry.Item {
		return registry.RoundUp
	}
	return price.Round
}

// affect applies the growth and the effects to the base.
func (r reading) affect(b *Breakdown) {
	base, added, factor, exponent := b.Base.Value, decimal.Zero, decimal.One, decimal.One
	if b.Growth != nil {
		base = base.Mul(b.Growth.power(b.Rises))
	} else if b.Drawn != nil {
		base = *b.Drawn
	}
	var firstPower *Term
	for _, owned := range r.effectsOn(b.Number) {
		if strength := r.strength(owned.Owner); !strength.IsZero() {
			effect := r.effect(owned, strength)
			b.Effects = append(b.Effects, effect)
			added, factor, exponent = added.Add(effect.Added), factor.Mul(effect.Factor), exponent.Mul(effect.Exponent)
			firstPower = cmp.Or(firstPower, effect.Pow)
		}
	}
	b.Raw = base.Add(added).Mul(factor)
	if exponent != decimal.One {
		raised, ok := b.Raw.Pow(exponent)
		b.Raw, firstPower.Faulted = raised, firstPower.Faulted || !ok
	}
}

func (r reading) effect(owned registry.OwnedEffect, strength decimal.Decimal) Effect {
	effect := Effect{
		Owner: owned.Owner, Path: r.game.Entries[owned.Owner].Path().To("effects").At(owned.Place),
		Strength: strength, Add: r.term(owned.Add), Mul: r.term(owned.Mul), Pow: r.term(owned.Pow), Factor: decimal.One, Exponent: decimal.One,
	}
	if effect.Add != nil {
		effect.Added = strength.Mul(effect.Add.Value)
	}
	if effect.Mul != nil {
		effect.Factor = effect.Mul.power(strength)
	}
	if effect.Pow != nil {
		effect.Exponent = effect.Pow.power(strength)
	}
	return effect
}

func (t *Term) power(n decimal.Decimal) decimal.Decimal {
	power, ok := t.Value.Pow(n)
	t.Faulted = t.Faulted || !ok
	return power
}

func (r reading) term(f *registry.Formula) *Term {
	if f == nil {
		return nil
	}
	value, ok := r.state.Eval(f.Expr)
	return &Term{Path: r.paths[f], Text: f.Text, Expr: f.Expr, Value: value, Faulted: !ok}
}

// strength is how many times an entry's effects and production count.
func (r reading) strength(entry int) decimal.Decimal {
	n := r.read(r.game.Entries[entry].Strength(), entry)
	if !n.IsZero() && r.game.Entries[entry].Kind == registry.Generator && !r.state.SwitchedOn(entry) {
		return decimal.Zero
	}
	return n
}

func (r reading) read(measure formula.Measure, entry int) decimal.Decimal {
	value, _ := r.state.Eval(r.game.Reading(measure, entry))
	return value
}
