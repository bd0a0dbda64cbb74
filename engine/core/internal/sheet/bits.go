package sheet

import "math/bits"

// Bits is a set of small numbers.
type Bits []uint64

// NewBits returns an empty set with room for the numbers below size.
func NewBits(size int) Bits { return make(Bits, (size+63)/64) }

// Add puts i in the set.
func (b Bits) Add(i int) { b[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (b Bits) Remove(i int) { b[i>>6] &^= 1 << (i & 63) }

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b[i>>6]&(1<<(i&63)) != 0 }

// Next returns the least member that is at least from, or -1.
func (b Bits) Next(from int) int { return b.Between(from, 64*len(b), -1) }

// Between returns the least member from one number up to but not including another, or else none.
func (b Bits) Between(from, end, none int) int {
	for from < end {
		if word := b[from>>6] >> (from & 63); word != 0 {
			from += bits.TrailingZeros64(word)
			break
		}
		from = from | 63 + 1
	}
	if from >= end {
		return none
	}
	return from
}
