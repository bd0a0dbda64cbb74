package arena

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSlicesAreZeroAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var a Arena[int]
	for range 200 {
		taken := make([][]int, random.IntN(12))
		for i := range taken {
			n := random.IntN(9)
			if taken[i] = a.Take(n); !slices.Equal(taken[i], make([]int, n)) || cap(taken[i]) != n {
				t.Fatalf("asked for %d, and got %v with room for %d", n, taken[i], cap(taken[i]))
			}
			for k := range taken[i] {
				taken[i][k] = i + 1
			}
		}
		for i, s := range taken {
			if slices.ContainsFunc(s, func(n int) bool { return n != i+1 }) {
				t.Fatalf("slice %d was overwritten: %v", i, s)
			}
		}
		a.Reset()
	}
}

func TestLikeRoundsAllocateNothing(t *testing.T) {
	var a Arena[int]
	if n := testing.AllocsPerRun(10, func() { a.Take(300); a.Take(5); a.Reset() }); n != 0 {
		t.Errorf("a round allocates %v times", n)
	}
}
