package curve

import (
	"math"
	"math/bits"
	"slices"

	"example.com/tickless/engine/decimal"
)

// highestDegree is far above any chain that a game has, and keeps a bound cheap.
const highestDegree = 128

// poly is start + rises[0]·C(n,1) + rises[1]·C(n,2) + …. In this form a running
// total is a shift of the coefficients, and short numbers stay exact.
type poly struct {
	start decimal.Decimal
	rises []decimal.Decimal
}

// nextBinomial returns C(n, k), given C(n, k-1).
func nextBinomial(previous decimal.Decimal, n, k int64) decimal.Decimal {
	if k == 1 {
		return decimal.FromInt(n)
	}
	next, _ := previous.Mul(decimal.FromInt(n - k + 1)).Div(decimal.FromInt(k))
	return next
}

func binomial(n, k int64) decimal.Decimal {
	result := decimal.One
	for i := range k {
		result = nextBinomial(result, n, i+1)
	}
	return result
}

// appendBinomials appends C(n,1), C(n,2), … up to a count, or to the last that is not 0.
func appendBinomials(list []decimal.Decimal, n int64, count int) []decimal.Decimal {
	ways, small := decimal.One, uint64(1)
	for k := range min(int64(count), n) {
		// A binomial that fits a machine word is far cheaper to compute in one.
		if high, low := bits.Mul64(small, uint64(n-k)); high == 0 && low <= math.MaxInt64 {
			small = low / uint64(k+1)
			ways = decimal.FromInt(int64(small))
		} else {
			small, ways = math.MaxUint64, nextBinomial(ways, n, k+1)
		}
		list = append(list, ways)
	}
	return list
}

func gainOf(rises, binomials []decimal.Decimal) decimal.Decimal {
	gain := decimal.Zero
	for k := range min(len(rises), len(binomials)) {
		gain = gain.Add(rises[k].Mul(binomials[k]))
	}
	return gain
}

func (p poly) at(n int64) decimal.Decimal {
	var buffer [8]decimal.Decimal
	return p.start.Add(gainOf(p.rises, appendBinomials(buffer[:0], n, len(p.rises))))
}

func (p poly) coefficient(k int) decimal.Decimal {
	switch {
	case k == 0:
		return p.start
	case k <= len(p.rises):
		return p.rises[k-1]
	default:
		return decimal.Zero
	}
}

func (p poly) trimmed() poly {
	for len(p.rises) > 0 && p.rises[len(p.rises)-1].IsZero() {
		p.rises = p.rises[:len(p.rises)-1]
	}
	return p
}

func (p poly) merge(other poly, join func(a, b decimal.Decimal) decimal.Decimal, arena *Arena) poly {
	merged := poly{join(p.start, other.start), p.rises}
	if len(other.rises) == 0 {
		return merged
	}
	if len(p.rises) == 0 && join(decimal.Zero, decimal.One) == decimal.One {
		return poly{merged.start, other.rises} // Rises are never changed, so the sum can share them.
	}
	merged.rises = arena.numbers(max(len(p.rises), len(other.rises)))
	for k := range merged.rises {
		merged.rises[k] = join(p.coefficient(k+1), other.coefficient(k+1))
	}
	return merged.trimmed()
}

func (p poly) each(change func(decimal.Decimal) decimal.Decimal, arena *Arena) poly {
	changed := poly{change(p.start), arena.numbers(len(p.rises))}
	for k, rise := range p.rises {
		changed.rises[k] = change(rise)
	}
	return changed.trimmed()
}

// mul uses C(n,i)·C(n,j) = Σ C(k,i)·C(i,k-j)·C(n,k), which subtracts nothing.
func (p poly) mul(other poly) poly {
	product := make([]decimal.Decimal, len(p.rises)+len(other.rises)+1)
	for i := range len(p.rises) + 1 {
		for j := range len(other.rises) + 1 {
			both := p.coefficient(i).Mul(other.coefficient(j))
			ways := binomial(int64(max(i, j)), int64(min(i, j)))
			for k := max(i, j); k <= i+j; k++ {
				product[k] = product[k].Add(both.Mul(ways))
				ways, _ = ways.Mul(decimal.FromInt(int64((k + 1) * (i + j - k)))).Div(decimal.FromInt(int64((k + 1 - i) * (k + 1 - j))))
			}
		}
	}
	return poly{product[0], product[1:]}.trimmed()
}

// sum is the total over the ticks before n.
func (p poly) sum(arena *Arena) poly {
	if len(p.rises) == 0 && p.start.IsZero() {
		return p
	}
	rises := arena.numbers(len(p.rises) + 1)[:0]
	return poly{rises: append(append(rises, p.start), p.rises...)}
}

// change is p(n+1) - p(n).
func (p poly) change() poly {
	if len(p.rises) == 0 {
		return poly{}
	}
	return poly{p.rises[0], p.rises[1:]}
}

// delayed is p(n-1).
func (p poly) delayed() poly {
	delayed, above := poly{rises: slices.Clone(p.rises)}, decimal.Zero
	for k, rise := range slices.Backward(p.rises) {
		above = rise.Sub(above)
		delayed.rises[k] = above
	}
	delayed.start = p.start.Sub(above)
	return delayed
}

// from is p(lo+n).
func (p poly) from(lo int64) poly {
	moved := poly{p.at(lo), make([]decimal.Decimal, len(p.rises))}
	for k := range p.rises {
		p = p.change()
		moved.rises[k] = p.at(lo)
	}
	return moved
}

func (p poly) turns() bool {
	rises, falls := false, false
	for _, rise := range p.rises {
		rises, falls = rises || rise.Sign() > 0, falls || rise.Sign() < 0
	}
	return rises && falls
}

func (p poly) over(lo, hi int64) Interval {
	switch {
	case lo == hi || len(p.rises) == 0:
		return point(p.at(lo))
	case !p.turns():
		return between(p.at(lo), p.at(hi))
	}
	// Measured from lo, each term moves in one direction only, and farthest at hi.
	p = p.from(lo)
	bounds, ways := point(p.start), decimal.One
	for k, rise := range p.rises {
		ways = nextBinomial(ways, hi-lo, int64(k+1))
		bounds = bounds.add(between(decimal.Zero, rise.Mul(ways)))
	}
	return bounds
}
