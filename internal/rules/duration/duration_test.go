package duration_test

import (
	"math/rand/v2"
	"testing"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/duration"
)

func TestEachForm(t *testing.T) {
	for length, want := range map[int64][4]string{
		250:        {"250ms", "0.25s", "0.25s", "0.25s"},
		2500:       {"2500ms", "2.5s", "2.5s", "2.5s"},
		59_999:     {"59999ms", "59.999s", "59s", "59s"},
		65_000:     {"65s", "1m5s", "1m 05s", "1m 05s"},
		7_500_000:  {"125m", "2h5m", "2h 05m", "2h 05m 00s"},
		90_000_000: {"25h", "1d1h", "1d 01h", "1d 01h 00m 00s"},
	} {
		if got := [4]string{duration.Format(length), duration.Mixed(length), duration.Rough(length), duration.ToSecond(length)}; got != want {
			t.Errorf("%d ms is %q, want %q", length, got, want)
		}
	}
	if got := duration.Rough(0); got != "0s" {
		t.Errorf("no time is %q", got)
	}
}

func TestTheExactFormsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		length := r.Int64N(2 << r.IntN(40))
		for _, text := range []string{duration.Format(length), duration.Mixed(length)} {
			if got, err := compile.Duration(text); got != length || err != nil {
				t.Fatalf("%d ms is written %s, which reads as %d: %v", length, text, got, err)
			}
		}
	}
}
