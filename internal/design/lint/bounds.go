package lint

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// bounds finds the span of each reading, supposing that every entry can be had.
type bounds struct {
	*registry.Game
	effects map[registry.Target][]registry.OwnedEffect
	// received marks the quantities that something produces, gains or refunds, and set those that an action sets.
	received, set []bool
	// prized marks those that a table may give.
	prized    []bool
	known     map[formula.Reading]span
	modifiers map[registry.Target][2]span
}

func newBounds(game *registry.Game) *bounds {
	b := &bounds{
		Game: game, effects: game.EffectsByTarget(), received: make([]bool, len(game.Entries)), set: make([]bool, len(game.Entries)),
		known: map[formula.Reading]span{}, modifiers: map[registry.Target][2]span{},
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

func (b *bounds) of(f *registry.Formula) span { return spanOf(f.Expr, b.read) }

func (b *bounds) read(r formula.Reading) span {
	switch {
	case r.Measure == formula.Absent:
		return truth(true, true)
	case r.Measure != formula.Own && r.Measure != formula.Bought:
		return notNegative
	}
	r.Name = ""
	s, ok := b.known[r]
	if !ok {
		// What depends on its own bound, as a cap may, has none.
		if b.known[r] = notNegative; b.Entries[r.Index].Kind == registry.Value {
			b.known[r] = anything
		}
		s = b.work(r)
		b.known[r] = s
	}
	return s
}

func (b *bounds) work(r formula.Reading) span {
	switch e := &b.Entries[r.Index]; {
	case e.Granted && r.Measure == formula.Own:
		return notNegative // A grant heeds no cap or max.
	case r.Measure == formula.Bought, e.Kind == registry.Upgrade:
		return b.upTo(e.Max, decimal.Largest)
	case e.Kind == registry.Setting:
		return span{e.Min.Expr.Value, e.Max.Expr.Value}
	case e.Kind == registry.Value:
		return b.affected(lookUp(e, b.of(e.Formula)), r.Index, registry.Output)
	case registry.Quantities.Has(e.Kind):
		return b.quantity(r.Index)
	case e.Kind == registry.Action && e.Duration == nil:
		return span{}
	default:
		return eitherWay
	}
}

func (b *bounds) upTo(f *registry.Formula, otherwise decimal.Decimal) span {
	if f == nil {
		return span{high: otherwise}
	}
	return span{high: decimal.Max(b.of(f).high, decimal.Zero)}
}

func (b *bounds) quantity(index int) span {
	e := &b.Entries[index]
	start := b.upTo(e.Start, decimal.Zero)
	switch {
	case b.set[index], b.received[index] && e.Cap == nil:
		return notNegative
	case b.received[index]:
		return start.join(span{high: b.affected(b.of(e.Cap), index, registry.Cap).high})
	case e.ForSale:
		return operate(formula.Add, start, b.read(formula.Reading{Measure: formula.Bought, Index: index}))
	default:
		return start
	}
}

// lookUp is the span of a value before effects, given that of its formula.
func lookUp(e *registry.Entry, x span) span {
	s := exactly(e.Result(x.low)).join(exactly(e.Result(x.high)))
	for _, step := range e.Steps {
		if x.low.Less(step.From) && step.From.Less(x.high) {
			s = s.join(exactly(step.Result))
		}
	}
	return s
}

// affected is (base + Σ n·add) * Π mul^n.
func (b *bounds) affected(base span, entry int, field registry.Field) span {
	target := b.Target(entry, field)
	if len(b.effects[target]) == 0 {
		return base
	}
	m, ok := b.modifiers[target]
	if !ok {
		m = b.modifier(b.effects[target])
		b.modifiers[target] = m
	}
	return operate(formula.Mul, operate(formula.Add, base, m[0]), m[1])
}

func (b *bounds) modifier(effects []registry.OwnedEffect) [2]span {
	added, factor := span{}, exactly(decimal.One)
	for _, effect := range effects {
		n := b.read(formula.Reading{Index: effect.Owner})
		if effect.Add != nil {
			added = operate(formula.Add, added, operate(formula.Mul, n, b.of(effect.Add)))
		}
		if effect.Mul != nil {
			factor = operate(formula.Mul, factor, operate(formula.Pow, b.of(effect.Mul), n))
		}
	}
	return [2]span{added, factor}
}
