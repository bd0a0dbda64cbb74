package curve

import "example.com/tickless/engine/decimal"

// SumBefore returns the total of c over the ticks before n. It is exact where there is a closed sum.
// The rest is sampled, which is good to about five digits if that is smooth.
func (c Curve) SumBefore(n int64) decimal.Decimal {
	if value, still := c.Still(); still {
		return value.Mul(decimal.FromInt(n))
	}
	total := c.poly().sum(heap).at(n)
	var open []part
	for _, p := range c.parts() {
		if sum, closed := of(p.term).Sum(heap); closed {
			total = total.Add(sum.At(n).Mul(p.factor))
		} else {
			open = append(open, p)
		}
	}
	if len(open) == 0 {
		return total
	}
	rest, depth := heap.curve(poly{}, open), smoothHalvings
	if rest.Lumpy() {
		depth = lumpyHalvings
	}
	whole := rest.arc(0, n, rest.At(0), rest.At(n))
	return total.Add(rest.refine(whole, whole.sum.Abs().Shift(-sampledDigits), depth))
}

const (
	sampledDigits = 6
	// Lumpy curves get few halvings, because no number of them makes steps look like a parabola.
	smoothHalvings, lumpyHalvings = 24, 5
)

// arc is the parabola through a curve's values at both ends of a range and in its middle, with its sum from lo to before hi.
type arc struct {
	lo, hi                   int64
	first, middle, last, sum decimal.Decimal
}

func (c Curve) arc(lo, hi int64, first, last decimal.Decimal) arc {
	width := hi - lo
	if width < 2 {
		return arc{lo, hi, first, first, last, first.Mul(decimal.FromInt(width))}
	}
	middle, w, half := c.At(lo+width/2), decimal.FromInt(width), decimal.FromInt(width/2)
	slope, _ := last.Sub(first).Div(w)
	bulge, _ := middle.Sub(first).Sub(slope.Mul(half)).Div(half.Mul(w.Sub(half)))
	return arc{lo, hi, first, middle, last, first.Mul(w).Add(slope.Mul(binomial(width, 2))).Add(bulge.Mul(binomial(width+1, 3)))}
}

// refine halves an arc until that makes no difference.
func (c Curve) refine(whole arc, tolerance decimal.Decimal, depth int) decimal.Decimal {
	if whole.hi-whole.lo <= 2 || depth == 0 {
		return whole.sum
	}
	middle := whole.lo + (whole.hi-whole.lo)/2
	left, right := c.arc(whole.lo, middle, whole.first, whole.middle), c.arc(middle, whole.hi, whole.middle, whole.last)
	if both := left.sum.Add(right.sum); !tolerance.Less(both.Sub(whole.sum).Abs()) {
		return both
	}
	return c.refine(left, tolerance, depth-1).Add(c.refine(right, tolerance, depth-1))
}
