package lint

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// bounds finds the range of each reading, supposing that every entry can be had.
type bounds struct {
	*registry.Game
	effects map[registry.Target][]registry.OwnedEffect
	// received marks the quantities that something produces, gains or refunds, and set those that an action sets.
	received, set []bool
	// prized marks those that a table may give.
	prized    []bool
	known     map[formula.Reading]formula.Range
	modifiers map[registry.Target][2]formula.Range
}

func newBounds(game *registry.Game) *bounds {
	b := &bounds{
		Game: game, effects: game.EffectsByTarget(), received: make([]bool, len(game.Entries)), set: make([]bool, len(game.Entries)),
		known: map[formula.Reading]formula.Range{}, modifiers: map[registry.Target][2]formula.Range{},
	}
	for i := range game.Entries {
		e := &game.Entries[i]
		for _, product := range e.Produces {
			b.received[product.Of.Index] = true
		}
		for gain := range e.Gains() {
			b.received[gain.Of.Index] = true
		}
		for _, price := range e.Cost {
			b.received[price.Of.Index] = b.received[price.Of.Index] || e.Refund != nil
		}
		for _, amount := range e.Sets {
			b.set[amount.Of.Index] = true
		}
	}
	b.prized = make([]bool, len(game.Entries))
	for i := range game.Tables {
		b.received[game.Tables[i].Stake.Index] = true // It can be won from others, if anyone can come by it.
		for _, prize := range game.Tables[i].Prizes() {
			b.received[prize.Of.Index], b.prized[prize.Of.Index] = true, true
		}
	}
	return b
}

// bounded is false for an end that stands for "no limit", or that was worked out from one.
func bounded(end decimal.Decimal) bool { return end.Magnitude() < 1e12 }

func (b *bounds) of(f *registry.Formula) formula.Range { return f.Expr.Range(b.read) }

func (b *bounds) read(r formula.Reading) formula.Range {
	if r.Measure != formula.Own && r.Measure != formula.Bought {
		return r.Measure.Range()
	}
	r.Name = ""
	s, ok := b.known[r]
	if !ok {
		// What depends on its own bound, as a cap may, has none.
		if b.known[r] = formula.NotNegative; b.Entries[r.Index].Kind == registry.Value {
			b.known[r] = formula.Anything
		}
		s = b.work(r)
		b.known[r] = s
	}
	return s
}

func (b *bounds) work(r formula.Reading) formula.Range {
	switch e := &b.Entries[r.Index]; {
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
	case e.Kind == registry.Action && e.Duration == nil:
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
		return start.Join(formula.Range{High: b.affected(b.of(e.Cap), index, registry.Cap).High})
	case e.ForSale:
		return formula.Add.Range(start, b.read(formula.Reading{Measure: formula.Bought, Index: index}))
	default:
		return start
	}
}

// lookUp is the range of a value before effects, given that of its formula.
func lookUp(e *registry.Entry, x formula.Range) formula.Range {
	s := formula.Exactly(e.Result(x.Low)).Join(formula.Exactly(e.Result(x.High)))
	for _, step := range e.Steps {
		if x.Low.Less(step.From) && step.From.Less(x.High) {
			s = s.Join(formula.Exactly(step.Result))
		}
	}
	return s
}

// affected is (base + Σ n·add) * Π mul^n.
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
	return formula.Mul.Range(formula.Add.Range(base, m[0]), m[1])
}

func (b *bounds) modifier(effects []registry.OwnedEffect) [2]formula.Range {
	added, factor := formula.Range{}, formula.Exactly(decimal.One)
	for _, effect := range effects {
		n := b.read(formula.Reading{Index: effect.Owner})
		if effect.Add != nil {
			added = formula.Add.Range(added, formula.Mul.Range(n, b.of(effect.Add)))
		}
		if effect.Mul != nil {
			factor = formula.Mul.Range(factor, formula.Pow.Range(b.of(effect.Mul), n))
		}
	}
	return [2]formula.Range{added, factor}
}
