package lint

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// bounds finds the range of each reading, supposing that every entry can be had.
type bounds struct {
	*registry.Game
	effects map[registry.Target][]registry.OwnedEffect
	// received marks the quantities that something produces, gains or pays back, and set those that an action sets.
	received, set []bool
	// awarded marks those that a table or a letter may give.
	awarded   []bool
	known     map[formula.Reading]formula.Range
	modifiers map[registry.Target]modifier
}

// modifier bounds what all the effects on one target add, multiply by and raise to.
type modifier struct{ added, factor, exponent formula.Range }

func newBounds(game *registry.Game) *bounds {
	b := &bounds{
		Game: game, effects: game.EffectsByTarget(), received: make([]bool, len(game.Entries)), set: make([]bool, len(game.Entries)),
		known: map[formula.Reading]formula.Range{}, modifiers: map[registry.Target]modifier{},
	}
	for i := range game.Entries {
		e := &game.Entries[i]
		for _, amount := range slices.AppendSeq(slices.Concat(e.Produces, e.Sells), e.Gains()) {
			b.received[amount.Of.Index] = true
		}
		for _, price := range e.Cost {
			b.received[price.Of.Index] = b.received[price.Of.Index] || e.Refund != nil
		}
		for _, result := range e.Results() {
			for _, amount := range result.Sets {
				b.set[amount.Of.Index] = true
			}
		}
		b.set[i] = b.set[i] || e.Form == registry.FightPart
	}
	b.awarded = make([]bool, len(game.Entries))
	for reward := range game.Rewards {
		b.received[reward.Of.Index], b.awarded[reward.Of.Index] = true, true
	}
	for i := range game.Tables {
		b.received[game.Tables[i].Stake.Index] = true // It can be won from others, if anyone can come by it.
		for _, prize := range game.Tables[i].Prizes() {
			b.received[prize.Of.Index], b.awarded[prize.Of.Index] = true, true
		}
	}
	return b
}

// bounded is false for an end that stands for "no limit", or that was worked out from one.
func bounded(end decimal.Decimal) bool { return end.Magnitude() < 1e12 }

func (b *bounds) of(f *registry.Formula) formula.Range { return f.Expr.Range(b.read) }

// amount is the range of one of a list's amounts, before effects.
func (b *bounds) amount(a registry.Amount) formula.Range {
	s := b.of(a.Formula)
	switch {
	case a.PerPoint:
		return formula.Mul.Range(s, formula.NotNegative)
	case a.Max != nil:
		most := b.of(a.Max)
		return formula.Range{Low: decimal.Min(s.Low.Ceil(), most.Low.Floor()), High: most.High.Floor()}
	default:
		return s
	}
}

// whole rounds an amount of an item down, and leaves one of any other quantity as it is.
func (b *bounds) whole(amount decimal.Decimal, quantity int) decimal.Decimal {
	if b.Entries[quantity].Form == registry.Item {
		return amount.Floor()
	}
	return amount
}

// rounded is what is paid where a price works out at an amount.
func (b *bounds) rounded(amount decimal.Decimal, price registry.Price) decimal.Decimal {
	return b.whole(price.Round.Apply(amount).Neg(), price.Of.Index).Neg()
}

func (b *bounds) read(r formula.Reading) formula.Range {
	if r.Measure != formula.Own && r.Measure != formula.Bought && r.Measure != formula.Cap {
		return r.Measure.Range()
	}
	r.Name = ""
	s, ok := b.known[r]
	if !ok {
		// What depends on its own bound, as a cap may, has none.
		b.known[r] = formula.NotNegative
		if b.Entries[r.Index].Kind == registry.Value {
			b.known[r] = formula.Anything
		}
		s = b.work(r)
		b.known[r] = s
	}
	return s
}

func (b *bounds) work(r formula.Reading) formula.Range {
	switch e := &b.Entries[r.Index]; {
	case r.Measure == formula.Cap:
		return formula.Range{High: decimal.Max(b.affected(b.of(e.Cap), r.Index, registry.Cap).High, decimal.Zero)}
	case e.Granted && r.Measure == formula.Own:
		return formula.NotNegative // A grant heeds no cap or max.
	case r.Measure == formula.Bought, e.Kind == registry.Upgrade:
		return b.upTo(e.Max, decimal.Largest)
	case e.Kind == registry.Setting:
		return formula.Range{Low: e.Min.Expr.Value, High: e.Max.Expr.Value}
	case e.Kind == registry.Value:
		return b.affected(lookUp(e, b.of(e.Formula)), r.Index, registry.Output)
	case registry.Quantities.Has(e.Kind):
		return b.quantity(r.Index)
	case e.Kind == registry.Action && !e.IsTimed():
		return formula.Range{}
	default:
		return formula.ZeroToOne
	}
}

func (b *bounds) upTo(f *registry.Formula, otherwise decimal.Decimal) formula.Range {
	if f == nil {
		return formula.Range{High: otherwise}
	}
	return formula.Range{High: decimal.Max(b.of(f).High, decimal.Zero)}
}

func (b *bounds) quantity(index int) formula.Range {
	e := &b.Entries[index]
	start := b.upTo(e.Start, decimal.Zero)
	switch {
	case b.set[index], b.received[index] && e.Cap == nil:
		return formula.NotNegative
	case b.received[index]:
		return start.Join(b.read(formula.Reading{Measure: formula.Cap, Index: index}))
	case e.ForSale:
		return formula.Add.Range(start, b.read(formula.Reading{Measure: formula.Bought, Index: index}))
	default:
		return start
	}
}

// lookUp is the range of a value before effects, given that of its formula.
func lookUp(e *registry.Entry, x formula.Range) formula.Range {
	if e.Form == registry.Question {
		return formula.Range{High: formula.Truth(x.MayHold())}
	}
	s := formula.Exactly(e.Result(x.Low)).Join(formula.Exactly(e.Result(x.High)))
	for _, step := range e.Steps {
		if x.Low.Less(step.From) && step.From.Less(x.High) {
			s = s.Join(formula.Exactly(step.Result))
		}
	}
	return s
}

// affected is ((base + Σ n·add) * Π mul^n) ^ Π pow^n.
func (b *bounds) affected(base formula.Range, entry int, field registry.Aspect) formula.Range {
	target := b.Target(entry, field)
	if len(b.effects[target]) == 0 {
		return base
	}
	m, ok := b.modifiers[target]
	if !ok {
		m = b.modifier(b.effects[target])
		b.modifiers[target] = m
	}
	s := formula.Mul.Range(formula.Add.Range(base, m.added), m.factor)
	if m.exponent == formula.Exactly(decimal.One) {
		return s
	}
	return formula.Pow.Range(s, m.exponent)
}

func (b *bounds) modifier(effects []registry.OwnedEffect) modifier {
	m := modifier{factor: formula.Exactly(decimal.One), exponent: formula.Exactly(decimal.One)}
	for _, effect := range effects {
		n := b.read(formula.Reading{Measure: b.Entries[effect.Owner].Strength(), Index: effect.Owner})
		if effect.Add != nil {
			m.added = formula.Add.Range(m.added, formula.Mul.Range(n, b.of(effect.Add)))
		}
		if effect.Mul != nil {
			m.factor = formula.Mul.Range(m.factor, formula.Pow.Range(b.of(effect.Mul), n))
		}
		if effect.Pow != nil {
			m.exponent = formula.Mul.Range(m.exponent, formula.Pow.Range(b.of(effect.Pow), n))
		}
	}
	return m
}
