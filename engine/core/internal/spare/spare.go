// Package spare lets work that comes in rounds use the memory of the round before.
package spare

// Block hands out slices from memory that is about as large as the last round needed. The zero Block is ready.
type Block[T any] struct {
	all []T
	// used is how much of all this round has had, and wanted how much it has asked for.
	used, wanted int
}

// Take returns n zero values.
func (b *Block[T]) Take(n int) []T {
	if b.wanted += n; n > len(b.all)-b.used {
		return make([]T, n)
	}
	b.used += n
	return b.all[b.used-n : b.used : b.used]
}

// Reset starts a round. Nothing that was taken before may be used again.
func (b *Block[T]) Reset() {
	// One round that was far larger than the rest must not stay with a player.
	if b.wanted > len(b.all) || b.wanted < len(b.all)/4 {
		b.all = make([]T, b.wanted)
	} else {
		clear(b.all[:b.used])
	}
	b.used, b.wanted = 0, 0
}
