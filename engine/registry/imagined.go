package registry

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Imagined is a made-up player, on whom a tool can try formulas without playing. It works out
// values, caps and first prices, with the effects on them, and asks its state for all else.
type Imagined struct {
	state func(*formula.Reading) decimal.Decimal

	game    *Game
	effects map[Target][]OwnedEffect
	known   map[formula.Reading]decimal.Decimal
	faulted bool
}

// Imagine returns a made-up player of a linked game.
func (g *Game) Imagine(state func(*formula.Reading) decimal.Decimal) *Imagined {
	return &Imagined{state: state, game: g, effects: g.EffectsByTarget(), known: map[formula.Reading]decimal.Decimal{}}
}

// Eval evaluates a formula. False is a fault in the formula itself, and not in something that it reads.
func (p *Imagined) Eval(e *formula.Expr) (decimal.Decimal, bool) {
	p.faulted = false
	value := e.Eval(p)
	return value, !p.faulted
}

// Fault is part of formula.Source.
func (p *Imagined) Fault(*formula.Expr) { p.faulted = true }

// Read is part of formula.Source.
func (p *Imagined) Read(r *formula.Reading) decimal.Decimal {
	if r.Measure == formula.Worn || r.Measure == formula.Foe && r.Detail == "" {
		return decimal.Min(p.state(r), decimal.One)
	}
	if r.Measure != formula.Cap && r.Measure != formula.Price && (r.Measure != formula.Own || p.game.Entries[r.Index].Kind != Value) {
		return p.state(r)
	}
	if _, known := p.known[*r]; !known {
		faulted := p.faulted
		p.known[*r] = p.workOut(r)
		p.faulted = faulted
	}
	return p.known[*r]
}

func (p *Imagined) workOut(r *formula.Reading) decimal.Decimal {
	switch e := &p.game.Entries[r.Index]; r.Measure {
	case formula.Cap:
		return p.affected(e.Cap.Expr.Eval(p), r.Index, Cap)
	case formula.Price:
		return p.affected(e.Cost[e.PriceIn(r.Detail)].Base.Expr.Eval(p), r.Index, Cost)
	default:
		return p.affected(e.Result(e.Formula.Expr.Eval(p)), r.Index, Output)
	}
}

func (p *Imagined) affected(sum decimal.Decimal, entry int, aspect Aspect) decimal.Decimal {
	factor, exponent := decimal.One, decimal.One
	for _, effect := range p.effects[p.game.Target(entry, aspect)] {
		n := p.Read(&formula.Reading{Measure: p.game.Entries[effect.Owner].Strength(), Index: effect.Owner})
		if effect.Add != nil {
			sum = sum.Add(n.Mul(effect.Add.Expr.Eval(p)))
		}
		if effect.Mul != nil {
			power, _ := effect.Mul.Expr.Eval(p).Pow(n)
			factor = factor.Mul(power)
		}
		if effect.Pow != nil {
			power, _ := effect.Pow.Expr.Eval(p).Pow(n)
			exponent = exponent.Mul(power)
		}
	}
	result, _ := sum.Mul(factor).Pow(exponent)
	return result
}
