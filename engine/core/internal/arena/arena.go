// Package arena lets work that comes in rounds reuse the memory of the round before.
package arena

// Arena hands out slices from memory that is about as large as the last round needed. The zero Arena is ready.
type Arena[T any] struct {
	all []T
	// used is how many values this round has taken from all. wanted also counts those that did not fit.
	used, wanted int
}

// Take returns n zero values.
func (a *Arena[T]) Take(n int) []T {
	a.wanted += n
	if n > len(a.all)-a.used {
		return make([]T, n)
	}
	a.used += n
	return a.all[a.used-n : a.used : a.used]
}

// Reset starts a round. Nothing that was taken before may be used again.
func (a *Arena[T]) Reset() {
	// Shrinking too keeps one very large round from holding memory for as long as the player is loaded.
	if a.wanted > len(a.all) || a.wanted < len(a.all)/4 {
		a.all = make([]T, a.wanted)
	} else {
		clear(a.all[:a.used])
	}
	a.used, a.wanted = 0, 0
}
