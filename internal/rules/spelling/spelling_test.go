package spelling_test

import (
	"testing"

	"example.com/tickless/internal/rules/spelling"
)

func TestNearest(t *testing.T) {
	known := []string{"oven", "flour", "perSecond", "on"}
	for word, want := range map[string]string{
		"ovn": "oven", "flower": "flour", "FLOUR": "flour", "per_second": "perSecond", "fluor": "flour", "dragon": "", "x": "", "": "",
	} {
		if got, _ := spelling.Nearest(word, known); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
