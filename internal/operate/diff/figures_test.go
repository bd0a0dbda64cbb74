package diff

import (
	"testing"

	"example.com/tickless/engine/decimal"
)

func TestNumber(t *testing.T) {
	for number, want := range map[string]string{
		"0": "0", "-0.25": "-0.25", "0.000012345678": "1.23457e-5", "999.9999": "1000", "-1234.5678": "-1,234.57",
		"123456789.6": "123,456,790", "9999999e3": "1e10", "1.5e400": "1.5e400",
	} {
		if got := Number(decimal.MustParse(number)); got != want {
			t.Errorf("%s is written %s, want %s", number, got, want)
		}
	}
}
