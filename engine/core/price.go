package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

var (
	two = decimal.FromInt(2)
	// wholeFrom is the size from which every number is whole, so rounding does nothing.
	wholeFrom = decimal.New(1, 34)
)

// tariff is a price with its formulas read, for summing in closed form.
type tariff struct {
	// next is what one more costs, and all later ones too if growth is 1.
	next                   decimal.Decimal
	base, growth, add, mul decimal.Decimal
	every, owned           decimal.Decimal
	// left is how many there are before the price next rises, and present what
	// one of them costs before effects. They are worked out on first use.
	left, present decimal.Decimal
	// ahead is the last run of whole groups that was summed.
	ahead groups
}

// groups are so many runs of `every` units: last is growth^count, and sum their cost in units of the first.
type groups struct{ count, last, sum decimal.Decimal }

// tariff reads a price. While the units ahead have no closed sum it is false, and takes each to cost what the next does.
func (p *Player) tariff(d *rules.Deal, price *rules.Price) (tariff, bool) {
	t := tariff{next: p.read(price.Next), growth: decimal.One}
	if price.Growth == nil {
		return t, true
	}
	t.base, t.growth, t.add, t.mul = p.read(price.Base), p.read(price.Growth), p.read(price.Add), p.read(price.Mul)
	if price.Pow != nil && !t.raise(p.read(price.Pow)) {
		return tariff{next: t.next, growth: decimal.One}, t.growth == decimal.One
	}
	t.every, t.owned = price.Every, p.sheet.Of(d.Count).Floor()
	if t.growth == decimal.One || t.base.IsZero() || t.mul.IsZero() {
		return tariff{next: t.next, growth: decimal.One}, true
	}
	positive := t.next.Sign() > 0 && t.base.Sign() > 0 && t.mul.Sign() > 0 && t.growth.Sign() > 0
	closed := positive && !price.Rounded && t.add.Sign() >= 0
	if decimal.One.Less(t.growth) {
		closed = positive && (!price.Rounded || !t.next.Less(wholeFrom))
	}
	if !closed {
		return tariff{next: t.next, growth: decimal.One}, false
	}
	return t, true
}

// raise takes every price to a power, and reports whether they still rise by one factor.
func (t *tariff) raise(power decimal.Decimal) bool {
	if power == decimal.One {
		return true
	}
	base, hasBase := t.base.Mul(t.mul).Pow(power)
	growth, hasGrowth := t.growth.Pow(power)
	if !t.add.IsZero() || !hasBase || !hasGrowth || t.growth.Sign() <= 0 {
		return false
	}
	t.base, t.growth, t.mul = base, growth, decimal.One
	return true
}

// total is what the next n units cost.
func (t *tariff) total(n decimal.Decimal) decimal.Decimal {
	if t.growth == decimal.One || n == decimal.One {
		return t.next.Mul(n)
	}
	t.findRise()
	units := n
	if t.left.Less(n) {
		units = t.left.Add(t.growth.Mul(t.later(n.Sub(t.left))))
	}
	return decimal.Max(t.present.Mul(units).Add(t.add.Mul(n)).Mul(t.mul), decimal.Zero)
}

func (t *tariff) findRise() {
	if t.present.IsZero() {
		rises, _ := t.owned.FloorDiv(t.every)
		t.left, t.present = rises.Add(decimal.One).Mul(t.every).Sub(t.owned), t.next
		if t.mul != decimal.One || !t.add.IsZero() {
			t.present = t.base.Mul(t.power(rises))
		}
	}
}

// later is what n units cost from a rise on, in units of the first.
func (t *tariff) later(n decimal.Decimal) decimal.Decimal {
	if n.Less(t.every) {
		return n
	}
	count, _ := n.FloorDiv(t.every)
	rest, _ := n.Mod(t.every)
	if count != t.ahead.count {
		last := t.power(count)
		t.ahead = groups{count, last, t.every.Mul(t.series(count, last))}
	}
	return t.ahead.sum.Add(rest.Mul(t.ahead.last))
}

func (t *tariff) power(n decimal.Decimal) decimal.Decimal {
	power, _ := t.growth.Pow(n)
	return power
}

// series is 1 + growth + … + growth^(n-1), given last = growth^n.
func (t *tariff) series(n, last decimal.Decimal) decimal.Decimal {
	rate := t.growth.Sub(decimal.One)
	if rise := last.Sub(decimal.One); !rise.IsZero() && rise.Magnitude() > -4 {
		sum, _ := rise.Div(rate)
		return sum
	}
	// So near 1 the subtraction leaves too few digits, but the binomial series is short.
	sum, term := decimal.Zero, n
	for k := int64(1); sum.Add(term) != sum; k++ {
		sum = sum.Add(term)
		term, _ = term.Mul(n.Sub(decimal.FromInt(k))).Mul(rate).Div(decimal.FromInt(k + 1))
	}
	return sum
}

// most is the largest count up to want that a balance covers. It covers one.
func (t *tariff) most(balance, want decimal.Decimal) decimal.Decimal {
	switch {
	case t.next.IsZero(), want != endless && !balance.Less(t.total(want)):
		return want
	case t.growth == decimal.One:
		n, _ := balance.FloorDiv(t.next)
		return decimal.Min(n, want)
	}
	covered := func(n decimal.Decimal) bool { return !balance.Less(t.total(n)) }
	// A balance mostly runs out at a rise, and what lies before the next is cheap to sum.
	t.findRise()
	if decimal.One.Less(t.left) && !covered(t.left) {
		n, _ := balance.FloorDiv(t.next)
		return decimal.Min(decimal.Min(n, t.left.Sub(decimal.One)), want)
	}
	low, high := decimal.Max(t.left, decimal.One), decimal.Max(t.left.Add(decimal.One), two)
	for ; covered(high); low, high = high, high.Mul(high) {
		if wholeFrom.Less(high) {
			return want // The prices fall so fast that their sum never reaches the balance.
		}
	}
	return decimal.Min(lastWhere(low, high, covered), want)
}

// lastWhere finds the last whole number that passes, given that low does and high does not.
func lastWhere(low, high decimal.Decimal, passes func(decimal.Decimal) bool) decimal.Decimal {
	for {
		middle, _ := low.Add(high).FloorDiv(two)
		if digits := high.Magnitude() - low.Magnitude(); digits > 1 {
			middle = low.Shift(digits / 2)
		}
		if !low.Less(middle) || !middle.Less(high) {
			return low
		}
		if passes(middle) {
			low = middle
		} else {
			high = middle
		}
	}
}

func (p *Player) hasClosedSum(d *rules.Deal) bool {
	for _, price := range d.Cost {
		if price.AlwaysClosed {
			continue
		}
		if _, closed := p.tariff(d, price); !closed {
			return false
		}
	}
	return true
}

// affordable returns how many of want the player can pay for. An action may gain back some of what it pays.
func (p *Player) affordable(d *rules.Deal, want decimal.Decimal, gaining *rules.Action) decimal.Decimal {
	n := want
	for _, price := range d.Cost {
		t, _ := p.tariff(d, price)
		balance := p.sheet.Get(price.Of.Balance())
		if gaining != nil && d.Bulk.Returns(price.Of) {
			if p.capOf(price.Of).Less(balance) {
				return decimal.One // Above its cap, what comes back is lost.
			}
			returned := p.returned(gaining, price)
			t.next, balance = t.next.Sub(returned), balance.Sub(returned)
		}
		most := t.most(balance, n)
		if p.rehearsing && most.Less(n) && want != endless {
			p.fallShort(price, t.total(want))
		}
		n = most
	}
	return n
}

// returned is how much of a price an action gains back, and so has in hand for the next.
func (p *Player) returned(a *rules.Action, price *rules.Price) decimal.Decimal {
	return decimal.Min(p.read(price.Next), p.read(a.GainOf(price.Of)))
}

// bill pushes what the next n units cost onto the stack, one number for each price.
func (p *Player) bill(d *rules.Deal, n decimal.Decimal) {
	for _, price := range d.Cost {
		if n == decimal.One {
			p.stack = append(p.stack, p.read(price.Next))
			continue
		}
		t, _ := p.tariff(d, price)
		p.stack = append(p.stack, t.total(n))
	}
}

// pay takes the price of the next n units. All are read before any is paid.
func (p *Player) pay(d *rules.Deal, n decimal.Decimal, cause ledger.Cause) {
	base := len(p.stack)
	p.bill(d, n)
	p.settleBill(d, base, cause)
}

// settleBill takes the prices that lie on the stack from base.
func (p *Player) settleBill(d *rules.Deal, base int, cause ledger.Cause) {
	for i, price := range d.Cost {
		// A sum that fits is sure to, but for its last digit when another price set n.
		amount := decimal.Min(p.stack[base+i], p.sheet.Get(price.Of.Balance()))
		p.ledger.Take(&price.Of.Account, amount, cause)
		p.notePayment(i, amount)
	}
	p.stack = p.stack[:base]
}

// capOf is the most that a gain or a refund can lift a quantity to.
func (p *Player) capOf(q *rules.Quantity) decimal.Decimal {
	if q.Cap == nil {
		return decimal.Largest
	}
	return p.read(q.Cap)
}
