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
func (b Bits) Next(from int) int {
	mask := ^uint64(0) << (from & 63)
	for i := from >> 6; i < len(b); i++ {
		if word := b[i] & mask; word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
		mask = ^uint64(0)
	}
	return -1
}
