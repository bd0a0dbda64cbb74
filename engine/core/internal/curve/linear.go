package curve

import (
	"math/bits"
	"slices"

	"example.com/tickless/engine/decimal"
)

// linear solves a System in which x(n+1) = A·x(n), for all time, by squaring A.
type linear struct {
	start vector
	// step is A, and split is A with its positive and negative parts kept apart.
	step, split powers
	// positive says that no variable can ever be below 0.
	positive bool

	lastTick    int64
	lastState   vector
	lastRange   [2]int64
	lastChanges vector
}

func (v *variable) overLinear(lo, hi int64) Interval {
	s, value := v.system, v.at(lo)
	if lo == hi {
		return point(value)
	}
	changes := s.changeBounds(lo, hi)
	bounds := Interval{Lo: value.Sub(changes[len(s.start)+v.index]), Hi: value.Add(changes[v.index])}
	if s.positive {
		bounds.Lo = decimal.Max(bounds.Lo, decimal.Zero)
	}
	return bounds
}

// buildMatrix builds the matrix. After the variables come C(n,0), C(n,1), … for the polynomials that drive them.
func (s *System) buildMatrix() {
	first, degree := len(s.variables), 0
	for _, v := range s.variables {
		degree = max(degree, len(v.next.rises()))
	}
	size := first + degree + 1
	step := newMatrix(size)
	s.start = make(vector, size)
	for i, v := range s.variables {
		s.start[i] = v.start
		if v.form == resting { // Its balance is exact, and powers of its true row would only add rounding.
			step[i][i] = decimal.One
			continue
		}
		for _, p := range v.next.parts() {
			step[i][indexOf(p)] = p.factor
		}
		for k := range degree + 1 {
			step[i][first+k] = v.next.poly().coefficient(k)
		}
	}
	s.start[first], step[first][first] = decimal.One, decimal.One
	for i := first + 1; i < size; i++ {
		step[i][i], step[i][i-1] = decimal.One, decimal.One
	}
	s.step, s.split, s.lastState = powers{step}, powers{step.split()}, s.start
	s.positive = !slices.ContainsFunc(step, vector.hasNegative) && !s.start.hasNegative()
}

func (s *System) state(n int64) vector {
	if s.start == nil {
		s.buildMatrix()
	}
	if n != s.lastTick {
		s.lastTick, s.lastState = n, s.start
		for k := 0; n>>k > 0; k++ {
			if n>>k&1 == 1 {
				s.lastState = s.step.squared(k).apply(s.lastState)
			}
		}
	}
	return s.lastState
}

// changeBounds bounds how far each variable can rise from tick lo to hi, followed by how far it can fall.
// The changes obey the system as the values do, so their rising and falling parts are summed apart.
func (s *System) changeBounds(lo, hi int64) vector {
	if s.lastRange == [2]int64{lo, hi} {
		return s.lastChanges
	}
	state := s.state(lo)
	changes := make(vector, 2*len(state))
	for i, next := range s.step[0].apply(state) {
		change := next.Sub(state[i])
		changes[i], changes[len(state)+i] = decimal.Max(change, decimal.Zero), decimal.Max(change.Neg(), decimal.Zero)
	}
	for k := range bits.Len64(uint64(hi - lo - 1)) {
		for i, more := range s.split.squared(k).apply(changes) {
			changes[i] = changes[i].Add(more)
		}
	}
	s.lastRange, s.lastChanges = [2]int64{lo, hi}, changes
	return changes
}

type (
	vector []decimal.Decimal
	matrix []vector
	// powers holds a matrix, its square, its fourth power, and so on.
	powers []matrix
)

func (v vector) hasNegative() bool {
	return slices.ContainsFunc(v, func(d decimal.Decimal) bool { return d.Sign() < 0 })
}

func newMatrix(size int) matrix {
	return slices.Collect(slices.Chunk(make(vector, size*size), size))
}

func (m matrix) apply(x vector) vector {
	y := make(vector, len(m))
	for i, row := range m {
		for j, element := range row {
			if !element.IsZero() {
				y[i] = y[i].Add(element.Mul(x[j]))
			}
		}
	}
	return y
}

// split doubles m so that it acts on the positive and negative parts of a vector without mixing them.
func (m matrix) split() matrix {
	size := len(m)
	split := newMatrix(2 * size)
	for i, row := range m {
		for j, element := range row {
			if element.Sign() >= 0 {
				split[i][j], split[size+i][size+j] = element, element
			} else {
				split[i][size+j], split[size+i][j] = element.Neg(), element.Neg()
			}
		}
	}
	return split
}

// squared returns the matrix to the power 2^k.
func (p *powers) squared(k int) matrix {
	for len(*p) <= k {
		m := (*p)[len(*p)-1]
		square := newMatrix(len(m))
		for i, row := range m {
			for via, element := range row {
				if !element.IsZero() {
					square[i].addScaled(m[via], element)
				}
			}
		}
		*p = append(*p, square)
	}
	return (*p)[k]
}

func (v vector) addScaled(other vector, factor decimal.Decimal) {
	for j, element := range other {
		if !element.IsZero() {
			v[j] = v[j].Add(element.Mul(factor))
		}
	}
}
