package core_test

import (
	"iter"
	"maps"
	"slices"

	"github.com/cockroachdb/apd/v3"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file is the loop's arithmetic, and its reading of formulas.

type number = *apd.Decimal

var (
	exact     = &apd.Context{Precision: 60, MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent, Traps: apd.DefaultTraps, Rounding: apd.RoundHalfEven}
	zero, one = whole(0), whole(1)
)

func whole(n int64) number        { return apd.New(n, 0) }
func seconds(millis int64) number { return apd.New(millis, -3) }
func is(a number) bool            { return !a.IsZero() }
func less(a, b number) bool       { return a.Cmp(b) < 0 }

func truth(holds bool) number {
	if holds {
		return one
	}
	return zero
}

func unary(op func(z, a number) (apd.Condition, error)) func(a number) number {
	return func(a number) number {
		z := new(apd.Decimal)
		if _, err := op(z, a); err != nil {
			panic(core.ErrTooLong)
		}
		return z
	}
}

func binary(op func(z, a, b number) (apd.Condition, error)) func(a, b number) number {
	return func(a, b number) number {
		return unary(func(z, a number) (apd.Condition, error) { return op(z, a, b) })(a)
	}
}

var (
	add, sub, mul, div, pow = binary(exact.Add), binary(exact.Sub), binary(exact.Mul), binary(exact.Quo), binary(exact.Pow)
	sqrt, log10, abs        = unary(exact.Sqrt), unary(exact.Log10), unary(exact.Abs)
)

func floor(a number) number {
	var integer, fraction apd.Decimal
	if a.Modf(&integer, &fraction); less(&fraction, zero) {
		return sub(&integer, one)
	}
	return &integer
}

func ceil(a number) number { return sub(zero, floor(sub(zero, a))) }

func least(a, b number) number { return slices.MinFunc([]number{a, b}, number.Cmp) }
func most(a, b number) number  { return slices.MaxFunc([]number{a, b}, number.Cmp) }

// dropDust makes 0 of what would be 0 but for the 60th digit.
func dropDust(a number) number {
	if less(a, apd.New(1, -45)) {
		return zero
	}
	return a
}

func fromDecimal(d decimal.Decimal) number {
	n, _, err := apd.NewFromString(d.String())
	if err != nil {
		panic(core.ErrTooLong)
	}
	return n
}

func toInt(a number) int64 {
	n, _ := floor(a).Int64()
	return n
}

func inOrder(amounts map[int]number) iter.Seq2[int, number] {
	return func(yield func(int, number) bool) {
		for _, q := range slices.Sorted(maps.Keys(amounts)) {
			yield(q, amounts[q])
		}
	}
}

func (l *loop) each(kind registry.Kind) iter.Seq2[int, *registry.Entry] {
	return func(yield func(int, *registry.Entry) bool) {
		for i := range l.game.Entries {
			if e := &l.game.Entries[i]; e.Kind == kind && !yield(i, e) {
				return
			}
		}
	}
}

func (l *loop) holds(f *registry.Formula) bool { return f == nil || is(l.eval(f)) }

func (l *loop) eval(f *registry.Formula) number { return l.expr(f.Expr) }

func (l *loop) expr(e *formula.Expr) number {
	arg := func(i int) number { return l.expr(e.Args[i]) }
	switch e.Op {
	case formula.Number:
		return fromDecimal(e.Value)
	case formula.Read:
		return l.read(e.Reading)
	case formula.And:
		return truth(is(arg(0)) && is(arg(1)))
	case formula.Or:
		return truth(is(arg(0)) || is(arg(1)))
	case formula.If:
		if is(arg(0)) {
			return arg(1)
		}
		return arg(2)
	default:
	}
	if op, ok := unaries[e.Op]; ok {
		return op(arg(0))
	}
	return binaries[e.Op](arg(0), arg(1))
}

var unaries = map[formula.Op]func(a number) number{
	formula.Floor: floor, formula.Ceil: ceil, formula.Abs: abs, formula.Sqrt: sqrt, formula.Log10: log10,
	formula.Neg: func(a number) number { return sub(zero, a) },
	formula.Not: func(a number) number { return truth(!is(a)) },
	// The random games round nothing below 0.
	formula.Round: func(a number) number { return floor(add(a, apd.New(5, -1))) },
}

var binaries = map[formula.Op]func(a, b number) number{
	formula.Add: add, formula.Sub: sub, formula.Mul: mul, formula.Div: div, formula.Pow: pow, formula.Min: least, formula.Max: most,
	formula.Mod:          func(a, b number) number { return sub(a, mul(b, floor(div(a, b)))) },
	formula.Equal:        func(a, b number) number { return truth(a.Cmp(b) == 0) },
	formula.NotEqual:     func(a, b number) number { return truth(a.Cmp(b) != 0) },
	formula.Less:         func(a, b number) number { return truth(less(a, b)) },
	formula.LessEqual:    func(a, b number) number { return truth(!less(b, a)) },
	formula.Greater:      func(a, b number) number { return truth(less(b, a)) },
	formula.GreaterEqual: func(a, b number) number { return truth(!less(a, b)) },
}

func (l *loop) read(r formula.Reading) number {
	switch r.Measure {
	case formula.Bought:
		return l.bought[r.Index]
	case formula.Earned:
		return l.earned[r.Index]
	case formula.Lifetime:
		return l.lifetime[r.Index]
	case formula.Rate:
		return l.rate(r.Index)
	case formula.Times:
		return l.times[r.Index]
	case formula.Since:
		return l.since(r.Index)
	case formula.Time:
		return seconds(l.clock)
	case formula.Absent:
		return truth(l.absent)
	case formula.Price:
		e := &l.game.Entries[r.Index]
		return l.prices(r.Index, e, l.bought[r.Index])[e.Cost[e.PriceIn(r.Detail)].Of.Index]
	case formula.Cap:
		return l.cap(r.Index)
	case formula.Worn:
		return l.strength(r.Index)
	case formula.Foe:
		return l.stat(r.Detail)
	case formula.Day, formula.Week, formula.Month:
		return whole(l.periodAt(registry.PeriodRead(r.Measure), l.dated))
	case formula.Away:
		return l.away
	default:
	}
	if e := &l.game.Entries[r.Index]; e.Kind == registry.Value && e.Refresh == 0 {
		return l.value(r.Index)
	}
	return l.amount[r.Index]
}

func (l *loop) timeFor(e *registry.Entry) number {
	if e.RealClock {
		return seconds(l.now)
	}
	return seconds(l.clock)
}

func (l *loop) since(i int) number { return sub(l.timeFor(&l.game.Entries[i]), l.last[i]) }

func (l *loop) value(i int) number {
	e := &l.game.Entries[i]
	result := l.eval(e.Formula)
	if of := result; len(e.Steps) > 0 {
		result = zero
		for _, step := range e.Steps {
			if !less(of, fromDecimal(step.From)) {
				result = fromDecimal(step.Result)
			}
		}
	}
	return l.modified(i, registry.Output, result)
}

func (l *loop) rate(q int) number {
	rate := zero
	for i, e := range l.each(registry.Generator) {
		for _, product := range e.Produces {
			if product.Of.Index == q && is(l.strength(i)) {
				rate = add(rate, l.amounts(i, registry.Output, []registry.Amount{product}, l.strength(i))[q])
			}
		}
	}
	return rate
}

// cap is nil for a quantity that has none.
func (l *loop) cap(q int) number {
	if l.game.Entries[q].Cap == nil {
		return nil
	}
	return most(l.modified(q, registry.Cap, l.eval(l.game.Entries[q].Cap)), zero)
}

func (l *loop) strength(i int) number {
	if l.game.Entries[i].Form == registry.Item {
		return truth(is(l.worn[i]) && is(l.amount[i]))
	}
	if l.off[i] {
		return zero
	}
	return l.amount[i]
}

func (l *loop) amounts(owner int, field registry.Aspect, list []registry.Amount, scale number) map[int]number {
	amounts := map[int]number{}
	for _, amount := range list {
		base := l.eval(amount.Formula)
		if amount.Max != nil {
			base = floor(l.eval(amount.Max))
		}
		amounts[amount.Of.Index] = mul(most(l.modified(owner, field, base), zero), scale)
		if l.game.Entries[amount.Of.Index].Form == registry.Item {
			amounts[amount.Of.Index] = floor(amounts[amount.Of.Index])
		}
	}
	return amounts
}

func (l *loop) modified(target int, field registry.Aspect, base number) number {
	factor, power := one, one
	for owner := range l.game.Entries {
		for _, effect := range l.game.Entries[owner].Effects {
			for _, on := range effect.On {
				if n := l.strength(owner); on.Entry.Index == target && on.Aspect == field && is(n) {
					if effect.Add != nil {
						base = add(base, mul(n, l.eval(effect.Add)))
					}
					if effect.Mul != nil {
						factor = mul(factor, pow(l.eval(effect.Mul), n))
					}
					if effect.Pow != nil {
						power = mul(power, pow(l.eval(effect.Pow), n))
					}
				}
			}
		}
	}
	if power == one || !is(mul(base, factor)) {
		return mul(base, factor)
	}
	return pow(mul(base, factor), power)
}
