package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// Total adds up many curves, with no curve made in between. The zero Total is 0.
type Total struct {
	plain Curve
	parts []part
}

// Add adds c × factor. Many is about how many curves will be added, so that memory is allocated once.
func (s *Total) Add(c Curve, factor decimal.Decimal, many int) {
	s.plain = s.plain.Add(heap.curve(c.poly(), nil).Scale(factor))
	s.parts = slices.Grow(s.parts, many)
	for _, p := range c.parts() {
		if i := slices.IndexFunc(s.parts, func(q part) bool { return q.term == p.term }); i >= 0 {
			s.parts[i].factor = s.parts[i].factor.Add(p.factor.Mul(factor))
		} else {
			s.parts = append(s.parts, part{p.term, p.factor.Mul(factor)})
		}
	}
}

// Curve returns the total. The Total must not be used again.
func (s *Total) Curve() Curve {
	return heap.curve(s.plain.poly(), slices.DeleteFunc(s.parts, func(p part) bool { return p.factor.IsZero() }))
}
