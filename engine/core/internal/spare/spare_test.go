package spare

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSlicesAreZeroAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var b Block[int]
	for range 200 {
		taken := make([][]int, random.IntN(12))
		for i := range taken {
			n := random.IntN(9)
			if taken[i] = b.Take(n); !slices.Equal(taken[i], make([]int, n)) || cap(taken[i]) != n {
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
		b.Reset()
	}
}

func TestLikeRoundsAllocateNothing(t *testing.T) {
	var b Block[int]
	if n := testing.AllocsPerRun(10, func() { b.Take(300); b.Take(5); b.Reset() }); n != 0 {
		t.Errorf("a round allocates %v times", n)
	}
}
