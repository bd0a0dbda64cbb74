package formula_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// recorder reads every name as 3, and notes what was asked of it.
type recorder struct {
	read   []string
	faults int
}

func (r *recorder) Read(reading *formula.Reading) decimal.Decimal {
	r.read = append(r.read, reading.String())
	return decimal.FromInt(3)
}

func (r *recorder) Fault(*formula.Expr) { r.faults++ }

func evaluate(t *testing.T, text string) (decimal.Decimal, recorder) {
	t.Helper()
	expr, err := formula.Parse(text)
	if err != nil {
		t.Fatalf("%.60q: %v", text, err)
	}
	var source recorder
	value := expr.Eval(&source)
	return value, source
}

func TestEvaluation(t *testing.T) {
	for text, want := range map[string]string{
		"0.1 + 0.2": "0.3", "1e400 / 1E+399": "10", ".5 + 007": "7.5",
		"250ms": "0.25", "1.5h": "5400", "1h30m": "5400", "7d / 1e1s": "60480",
		"-2^2": "-4", "2^-1": "0.5", "2^3^2": "512", "(-2)^2": "4", "--2": "2", "2 * -3": "-6",
		"1 + 2 * 3": "7", "10 - 4 - 3": "3", "8 / 4 / 2": "1", "1-1": "0",
		"1 || 0 && 0": "1", "1 < 2 == 1": "1", "!0 + 1": "2", "!5": "0", "2 && 3": "1",
		"1 <= 1": "1", "1 < 1": "0", "1 >= 2": "0", "2 > 1": "1", "1 != 1": "0",
		"true": "1", "false || !true": "0", "if(0.1, 4, 5)": "4",
		"min(3, 1, 2)": "1", "max(3, 1, 7)": "7", "min(4)": "4",
		"floor(-1.5)": "-2", "ceil(1.1)": "2", "round(-2.5)": "-3", "abs(-3)": "3",
		"mod(-1, 3)": "2", "mod(1, -3)": "-2", "sqrt(16) + cbrt(-27)": "1", "exp(0) + ln(1) + log10(1e300)": "301",
		"größe * earned ( x_1 )\r\n\t+ time\u00a0": "12",
	} {
		if got, source := evaluate(t, text); got != decimal.MustParse(want) || source.faults > 0 {
			t.Errorf("%q = %v with %d faults, want %s", text, got, source.faults, want)
		}
	}
}

func TestOnlyWhatIsNeededIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"a || b": "a", "!a && b": "a", "a && b": "a b", "if(a, b, c)": "a b", "if(!a, b, c)": "a c",
		"bought(a) + rate(b) + since(c) + absent + away": "bought(a) rate(b) since(c) absent away",
	} {
		if _, source := evaluate(t, text); strings.Join(source.read, " ") != want {
			t.Errorf("%q read %v, want %s", text, source.read, want)
		}
	}
}

func TestAFaultGivesZero(t *testing.T) {
	for _, text := range []string{"1 / 0", "sqrt(-1)", "ln(0)", "log10(-1)", "mod(1, 0)", "(-8)^0.5"} {
		if got, source := evaluate(t, "7 + "+text); got != decimal.FromInt(7) || source.faults != 1 {
			t.Errorf("7 + %s = %v with %d faults", text, got, source.faults)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ text, at, says string }{
		{" ", "", "empty"},
		{"a >= 5 &&", "&&", "ends too soon"},
		{"(a + 1", "1", `expected ")"`},
		{"a + 1)", ")", "expected an operator"},
		{"a = 1", "=", "write =="},
		{"a and b", "and", "write &&"},
		{"a ** 2", "**", "write ^"},
		{"2gold", "2gold", "neither a number"},
		{"1.2.3", "1.2.3", "neither a number"},
		{"1h30", "1h30", "nor a duration"},
		{"1,000", ",", "expected an operator"},
		{"1e99999999999999999", "1e99999999999999999", ""},
		{"flor(a)", "flor", `did you mean "floor"`},
		{"floor + 1", "floor", "is a function"},
		{"if(a, b)", "if", "takes 3 arguments, not 2"},
		{"min()", ")", "expected a number"},
		{"earned(a + b)", "earned", "takes one id"},
		{"time()", "time", "without parentheses"},
		{"a + \xff", "\xff", "expected a number"},
	} {
		_, err := formula.Parse(c.text)
		mistake, ok := errors.AsType[*formula.Error](err)
		if !ok || c.text[mistake.Start:mistake.End] != c.at || !strings.Contains(mistake.Message, c.says) {
			t.Errorf("%q: got %#v, want %q at %q", c.text, err, c.says, c.at)
		}
	}
}

func TestSpans(t *testing.T) {
	const text = " (a + 1) * earned(b) "
	expr, _ := formula.Parse(text)
	var parts []string
	expr.Walk(func(e *formula.Expr) { parts = append(parts, text[e.Start:e.End]) })
	if got, want := strings.Join(parts, "|"), "(a + 1) * earned(b)|a + 1|a|1|earned(b)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	if got, _ := evaluate(t, strings.Repeat("someAchievement1234 + ", 5000)+"0"); got != decimal.FromInt(15000) {
		t.Errorf("a sum of 5000 terms gave %v", got)
	}
	for _, c := range []struct{ text, says string }{
		{strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000), "nests"},
		{strings.Repeat("-", 100_000) + "1", "nests"},
		{strings.Repeat("2^", 100_000) + "1", "nests"},
		{strings.Repeat("1+", 100_000) + "1", "deep"},
		{"min(" + strings.Repeat("1,", 100_000) + "1)", "deep"},
		{strings.Repeat(" ", formula.MaxLength) + "1", "limit"},
	} {
		if _, err := formula.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.10q…: got %v, want %q", c.text, err, c.says)
		}
	}
}

func TestReservedWordsAreNeverNames(t *testing.T) {
	for _, word := range formula.ReservedWords() {
		if expr, err := formula.Parse(word); err == nil && expr.Reading.Name != "" || !formula.Reserved(word) {
			t.Errorf("%s is taken for an id", word)
		}
	}
	if formula.Reserved("") || formula.Reserved("h") || formula.Reserved("Time") {
		t.Error("too much is reserved")
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"if(a > 1h30m, -2^-b, min(1e400, .5))", "!(earned(x) || true) && mod(time, 0)", "1 +", "é("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expr, err := formula.Parse(text)
		if mistake, ok := errors.AsType[*formula.Error](err); ok {
			_ = text[mistake.Start:mistake.End]
			return
		}
		want := expr.Eval(&recorder{})
		expr.Walk(func(e *formula.Expr) { _ = text[e.Start:e.End] })
		if again, err := formula.Parse(text[expr.Start:expr.End]); err != nil || again.Eval(&recorder{}) != want {
			t.Errorf("the span of %q is another formula: %v", text, err)
		}
	})
}
