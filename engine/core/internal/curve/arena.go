package curve

import (
	"example.com/tickless/engine/core/internal/arena"
	"example.com/tickless/engine/decimal"
)

// Arena is memory for the curves of one forecast. A curve made from another goes in the same Arena. A nil Arena is the heap.
type Arena struct {
	motions      arena.Arena[motion]
	coefficients arena.Arena[decimal.Decimal]
	// binomials caches C(tick, 1), C(tick, 2), …, which every curve that is read at that tick needs.
	binomials []decimal.Decimal
	tick      int64
}

// heap is the nil Arena.
var heap *Arena

// Detached returns a copy of c whose descendants go on the heap, and not in its Arena.
func (c Curve) Detached() Curve { return heap.curve(c.poly(), c.parts()) }

// Reset frees every curve in the arena. None may be used again.
func (r *Arena) Reset() {
	r.motions.Reset()
	r.coefficients.Reset()
}

// Line is start + slope × n.
func (r *Arena) Line(start, slope decimal.Decimal) Curve {
	rises := r.numbers(1)
	rises[0] = slope
	return r.curve(poly{start, rises}.trimmed(), nil)
}

// gain is how far the rises of a polynomial take it by tick n.
func (r *Arena) gain(rises []decimal.Decimal, n int64) decimal.Decimal {
	if r == nil {
		return poly{rises: rises}.at(n)
	}
	if r.tick != n || len(r.binomials) < len(rises) {
		r.tick, r.binomials = n, appendBinomials(r.binomials[:0], n, len(rises))
	}
	return gainOf(rises, r.binomials)
}

func (r *Arena) numbers(n int) []decimal.Decimal {
	if r == nil {
		return make([]decimal.Decimal, n)
	}
	return r.coefficients.Take(n)
}

func (r *Arena) curve(p poly, parts []part) Curve {
	var m *motion
	switch {
	case len(p.rises)+len(parts) == 0:
		return Const(p.start)
	case r == nil:
		m = new(motion)
	default:
		m = &r.motions.Take(1)[0]
	}
	m.rises, m.parts, m.arena = p.rises, parts, r
	return Curve{p.start, m}
}
