package curve

import (
	"example.com/tickless/engine/core/internal/spare"
	"example.com/tickless/engine/decimal"
)

// Room is memory for the curves of one forecast. What is made from a curve goes
// in the same Room. A nil Room is the heap.
type Room struct {
	motions      spare.Block[motion]
	coefficients spare.Block[decimal.Decimal]
	// binomials holds the first of those of a tick, which all the curves that are read there need.
	binomials []decimal.Decimal
	tick      int64
}

// heap is the nil Room.
var heap *Room

// Detached returns c, such that what is made from it takes none of its Room.
func (c Curve) Detached() Curve { return heap.curve(c.poly(), c.parts()) }

// Reset ends the life of every curve in the room.
func (r *Room) Reset() {
	r.motions.Reset()
	r.coefficients.Reset()
}

// Line is start + slope × n.
func (r *Room) Line(start, slope decimal.Decimal) Curve {
	rises := r.numbers(1)
	rises[0] = slope
	return r.curve(poly{start, rises}.trimmed(), nil)
}

// gain is how far the rises of a polynomial take it by tick n.
func (r *Room) gain(rises []decimal.Decimal, n int64) decimal.Decimal {
	if r == nil {
		return poly{rises: rises}.at(n)
	}
	if r.tick != n || len(r.binomials) < len(rises) {
		r.tick, r.binomials = n, appendBinomials(r.binomials[:0], n, len(rises))
	}
	return gainOf(rises, r.binomials)
}

func (r *Room) numbers(n int) []decimal.Decimal {
	if r == nil {
		return make([]decimal.Decimal, n)
	}
	return r.coefficients.Take(n)
}

func (r *Room) curve(p poly, parts []part) Curve {
	var m *motion
	switch {
	case len(p.rises)+len(parts) == 0:
		return Const(p.start)
	case r == nil:
		m = new(motion)
	default:
		m = &r.motions.Take(1)[0]
	}
	m.rises, m.parts, m.room = p.rises, parts, r
	return Curve{p.start, m}
}
