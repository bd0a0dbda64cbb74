package series

import "example.com/tickless/engine/decimal"

// wholes, inverses and binomials are k, 1/k and C(j, k).
var wholes, inverses, binomials = func() (wholes, inverses Terms, binomials [Order + 1]Terms) {
	for j := range binomials {
		wholes[j] = decimal.FromInt(int64(j))
		inverses[j], _ = decimal.One.Div(wholes[j])
		for k, ways := 0, int64(1); k <= j; k++ {
			binomials[k][j] = decimal.FromInt(ways)
			ways = ways * int64(j-k) / int64(k+1)
		}
	}
	return wholes, inverses, binomials
}()

// Pass works out every series up to a power.
//
// A sum over ticks is not an integral: each of its terms depends a little on all the higher ones.
// A pass takes that correction from the pass before, so each gains about as many digits as Radius has.
func (t *Tape) Pass(order int) {
	for k := 1; k <= order; k++ {
		for _, s := range t.lines {
			s.Terms[k] = s.term(k)
		}
	}
	for _, s := range t.lines {
		switch t.Cost += int64(2 * order); s.op {
		case sum:
		case accumulated, settled:
			s.correct(order)
			t.Cost += int64(8 * order)
		default:
			t.Cost += int64(order * order / 2)
		}
	}
}

// digitsOf is how many digits a term needs. Each counts for a tenth of the one before, or less.
func digitsOf(k int) int { return 31 - k }

func (s *Series) term(k int) decimal.Decimal {
	switch s.op {
	case sum:
		total := decimal.Zero
		for i := range s.parts {
			total = total.Add(s.parts[i].Terms[k].Mul(s.parts[i].By))
		}
		return total
	case product:
		return convolve(s.a.Terms[:k+1], s.b.Terms[:k+1], k)
	case quotient:
		return s.a.Terms[k].Sub(convolve(s.b.Terms[1:k+1], s.Terms[:k], k)).Mul(s.scale)
	case logarithm:
		s.helper[k] = s.a.Terms[k].Mul(wholes[k]).Sub(convolve(s.helper[1:k], s.a.Terms[1:k], k)).Mul(s.scale)
		return s.helper[k].Mul(inverses[k])
	case exponential:
		s.helper[k] = s.a.Terms[k].Mul(wholes[k])
		return convolve(s.helper[1:k+1], s.Terms[:k], k).Mul(inverses[k])
	case accumulated:
		return s.a.Terms[k-1].Sub(s.helper[k]).Mul(inverses[k])
	default:
		return s.a.Terms[k].Sub(s.helper[k]).Mul(s.scale)
	}
}

// convolve adds up the products of a, forwards, and b, backwards, for the term k.
func convolve(a, b []decimal.Decimal, _ int) decimal.Decimal {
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
		least, higher := s.Terms[k].Magnitude()-int64(digitsOf(k))-2, decimal.Zero
		for j := k + 1; j <= order; j++ {
			if ways := binomials[below][j]; s.Terms[k].IsZero() || s.Terms[j].Magnitude()+ways.Magnitude() >= least {
				higher = higher.Add(s.Terms[j].Mul(ways))
			}
		}
		s.helper[k] = higher
		s.Terms[k] = s.term(k)
	}
}
