package series

import "example.com/tickless/engine/decimal"

// wholes and inverses are k and 1/k. Binomials[k] holds C(j, k) for j from Order down.
var wholes, inverses, binomials = func() (wholes, inverses Terms, binomials [Order + 1]Terms) {
	for j := range binomials {
		wholes[j] = decimal.FromInt(int64(j))
		inverses[j], _ = decimal.One.Div(wholes[j])
		for k, ways := 0, int64(1); k <= j; k++ {
			binomials[k][Order-j] = decimal.FromInt(ways)
			ways = ways * int64(j-k) / int64(k+1)
		}
	}
	return wholes, inverses, binomials
}()

// roughFrom is the power from which terms are computed with under half of a number's digits. That is enough, because each term is at
// most a tenth of the one before. A pass that ends below it is only a first guess, and is rough throughout.
const roughFrom = 12

// Pass works out every series up to a power.
//
// A sum over ticks is not an integral: each of its terms depends a little on all the higher ones.
// A pass takes that correction from the pass before, so each gains about as many digits as the series' time scale has.
func (t *Tape) Pass(order int) {
	for k := 1; k <= order; k++ {
		for _, s := range t.lines {
			s.Terms[k] = s.term(k, k >= roughFrom || order <= roughFrom)
		}
	}
	for _, s := range t.lines {
		t.Cost += int64(2 * order)
		switch s.op {
		case sum:
		case accumulated, settled:
			s.correct(order)
			t.Cost += int64(8 * order)
		default:
			t.Cost += int64(order * order / 4)
		}
	}
}

func (s *Series) term(k int, rough bool) decimal.Decimal {
	switch s.op {
	case sum:
		total := decimal.Zero
		for i := range s.parts {
			total = total.Add(s.parts[i].Terms[k].Mul(s.parts[i].Factor))
		}
		return total
	case product:
		return convolve(s.a.Terms[:k+1], s.b.Terms[:k+1], rough)
	case quotient:
		return s.a.Terms[k].Sub(convolve(s.b.Terms[1:k+1], s.Terms[:k], rough)).Mul(s.scale)
	case logarithm:
		s.scratch[k] = s.a.Terms[k].Mul(wholes[k]).Sub(convolve(s.scratch[1:k], s.a.Terms[1:k], rough)).Mul(s.scale)
		return s.scratch[k].Mul(inverses[k])
	case exponential:
		s.scratch[k] = s.a.Terms[k].Mul(wholes[k])
		return convolve(s.scratch[1:k+1], s.Terms[:k], rough).Mul(inverses[k])
	case accumulated:
		return s.a.Terms[k-1].Sub(s.scratch[k]).Mul(inverses[k])
	default:
		return s.a.Terms[k].Sub(s.scratch[k]).Mul(s.scale)
	}
}

// convolve adds up the products of a, forwards, and b, backwards, roughly or in full.
func convolve(a, b []decimal.Decimal, rough bool) decimal.Decimal {
	if rough {
		return decimal.RoughConvolution(a, b)
	}
	total := decimal.Zero
	for i := range a {
		total = total.Add(a[i].Mul(b[len(b)-1-i]))
	}
	return total
}

// correct goes down from the highest term. The change of n^j over one tick has C(j, k) of n^k for each k below j.
func (s *Series) correct(order int) {
	for k := order; k > 0; k-- {
		below := k
		if s.op == accumulated {
			below--
		}
		exact := 0
		if k < roughFrom && order > roughFrom {
			exact = min(4, order-k) // Each further term is smaller by a factor of the time scale.
		}
		terms, ways := s.Terms[k+1:order+1], binomials[below][Order-order:Order-k]
		s.scratch[k] = convolve(terms[:exact], ways[len(ways)-exact:], false).Add(convolve(terms[exact:], ways[:len(ways)-exact], true))
		s.Terms[k] = s.term(k, false)
	}
}

// Radius is the time scale of the fastest series, going by the terms up to an order.
func (t *Tape) Radius(order int) LogTicks {
	radius := Endless
	for _, s := range t.lines {
		if s.op != sum && s.op != product {
			radius = min(radius, s.Reach(1, order, 0))
		}
	}
	return radius
}
