package decimal

import "testing"

const (
	largest  = "9.999999999999999999999999999999999e+9000000000000000"
	smallest = "1e-9000000000000000"
	fault    = "fault"
)

type operation func(a, b Decimal) (Decimal, bool)

func total(f func(a, b Decimal) Decimal) operation {
	return func(a, b Decimal) (Decimal, bool) { return f(a, b), true }
}

func unary(f func(Decimal) (Decimal, bool)) operation {
	return func(a, _ Decimal) (Decimal, bool) { return f(a) }
}

func totalUnary(f func(Decimal) Decimal) operation {
	return func(a, _ Decimal) (Decimal, bool) { return f(a), true }
}

var operations = map[string]operation{
	"+": total(Decimal.Add), "-": total(Decimal.Sub), "*": total(Decimal.Mul),
	"/": Decimal.Div, "//": Decimal.FloorDiv, "mod": Decimal.Mod, "^": Decimal.Pow,
	"min": total(Min), "max": total(Max),
	"sqrt": unary(Decimal.Sqrt), "ln": unary(Decimal.Ln), "log10": unary(Decimal.Log10),
	"cbrt": totalUnary(Decimal.Cbrt), "exp": totalUnary(Decimal.Exp),
	"floor": totalUnary(Decimal.Floor), "ceil": totalUnary(Decimal.Ceil), "round": totalUnary(Decimal.Round),
	"neg": totalUnary(Decimal.Neg), "abs": totalUnary(Decimal.Abs),
}

// An example is a, an operation, b (empty for a function of a alone) and the result.
type example [4]string

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		var b, want Decimal
		if e[2] != "" {
			b = MustParse(e[2])
		}
		if e[3] != fault {
			want = MustParse(e[3])
		}
		if got, ok := operations[e[1]](MustParse(e[0]), b); got != want || ok != (e[3] != fault) {
			t.Errorf("%s %s %s = %v, %v; want %s", e[0], e[1], e[2], got, ok, e[3])
		}
	}
}

func TestArithmeticRoundsHalfToEven(t *testing.T) {
	checkExamples(t, []example{
		{"0.1", "+", "0.2", "0.3"},
		{"0", "+", "0", "0"},
		{"-7", "+", "7", "0"},
		{"0", "neg", "", "0"},
		{"-4", "*", "0", "0"},
		{"2e33", "+", "0.5", "2e33"},
		{"2e33", "+", "1.5", "2000000000000000000000000000000002"},
		{"2e33", "+", "0.5000000000000000000000000000000001", "2000000000000000000000000000000001"},
		{"9999999999999999999999999999999999", "+", "0.5", "1e34"},
		{"1", "-", "5e-35", "1"},
		{"1", "-", "5.000000000000000000000000000000001e-35", "0.9999999999999999999999999999999999"},
		{"1", "-", "0.9999999999999999999999999999999999", "1e-34"},
		{"1", "/", "6", "0.1666666666666666666666666666666667"},
		{"5000000000000000000000000000000001", "/", "2", "2.5e33"},
		{"5000000000000000000000000000000003", "/", "2", "2500000000000000000000000000000002"},
		{"-2.5", "round", "", "-3"},
		{"0.5", "round", "", "1"},
		{"0.05", "round", "", "0"},
		{"-0.2", "ceil", "", "0"},
	})
}

func TestRangeSaturatesAndUnderflows(t *testing.T) {
	checkExamples(t, []example{
		{largest, "+", largest, largest},
		{largest, "+", "5e8999999999999966", largest},
		{"-" + largest, "-", largest, "-" + largest},
		{largest, "-", largest, "0"},
		{largest, "+", smallest, largest},
		{largest, "*", "-" + largest, "-" + largest},
		{largest, "*", smallest, "9.999999999999999999999999999999999"},
		{largest, "/", smallest, largest},
		{largest, "//", smallest, largest},
		{smallest, "/", largest, "0"},
		{"-" + smallest, "//", largest, "-1"},
		{smallest, "*", smallest, "0"},
		{smallest, "*", "0.99", "0"},
		{smallest, "+", "0", smallest},
		{"1.5e-9000000000000000", "-", smallest, "0"},
		{"1.5e-9000000000000000", "mod", smallest, "0"},
		{smallest, "ceil", "", "1"},
		{"10", "^", "9e15", "1e9000000000000000"},
		{"10", "^", "9000000000000001", largest},
		{"10", "^", "-9e15", smallest},
		{"10", "^", "-9000000000000001", "0"},
		{"-2", "^", "9000000000000000001", "-" + largest},
		{"0.5", "^", "9e18", "0"},
		{largest, "^", "9e18", largest},
		{largest, "^", largest, largest},
		{largest, "^", "-" + largest, "0"},
		{largest, "^", smallest, "1"},
		{smallest, "^", "1.5", "0"},
		{"-1", "^", largest, "1"},
		{"1e17", "exp", "", largest},
		{"-1e17", "exp", "", "0"},
		{largest, "exp", "", largest},
		{"-" + smallest, "exp", "", "1"},
		{largest, "log10", "", "9000000000000001"},
		{smallest, "sqrt", "", "1e-4500000000000000"},
	})
}

func TestFaultsComeWithZero(t *testing.T) {
	checkExamples(t, []example{
		{"1", "/", "0", fault}, {"0", "/", "0", fault}, {"1", "//", "0", fault}, {"1", "mod", "0", fault},
		{"0", "^", "-1", fault}, {"0", "^", "-0.5", fault}, {"-8", "^", "0.5", fault},
		{"-1e-9", "sqrt", "", fault},
		{"0", "ln", "", fault}, {"-1", "ln", "", fault}, {"0", "log10", "", fault}, {"-1", "log10", "", fault},
		{"0", "/", "3", "0"}, {"0", "//", "-3", "0"}, {"0", "mod", "-3", "0"},
		{"0", "^", "0", "1"}, {"0", "^", "0.5", "0"}, {"0", "sqrt", "", "0"}, {"0", "cbrt", "", "0"},
	})
}

func TestFloorDivAndModUseTheExactQuotient(t *testing.T) {
	checkExamples(t, []example{
		{"-7", "mod", "3", "2"}, {"7", "mod", "-3", "-2"}, {"-7", "mod", "-3", "-1"}, {"-6", "mod", "3", "0"},
		{"-7", "//", "3", "-3"},
		// 10 is 1 mod 9, and 10^6 is 1 mod 7.
		{"4e1000000000000000", "mod", "9", "4"},
		{"1e6000000000000001", "mod", "7", "3"},
		{"-1e-50", "mod", "1", "1"},
		// The rounded quotients are whole.
		{"8.999999999999999999999999999999999", "//", "3", "2"},
		{"2e34", "//", "3", "6666666666666666666666666666666666"},
		{"-1e40", "//", "3", "-3.333333333333333333333333333333334e39"},
	})
}

func TestShortResultsAreExact(t *testing.T) {
	checkExamples(t, []example{
		{"1.07", "^", "3", "1.225043"},
		{"2", "^", "112", "5192296858534827628530496329220096"},
		{"2", "^", "-3", "0.125"},
		{"-2", "^", "-3", "-0.125"},
		{"-0.1", "^", "-400", "1e400"},
		{"-1", "^", "1000000000000000000000000000000001", "-1"},
		{"1", "^", "0.3", "1"},
		{"1e400", "^", "1.5", "1e600"},
		{"343", "^", "0.3333333333333333333333333333333333", "7"},
		{"16", "^", "-0.25", "0.5"},
		{"1.44e402", "sqrt", "", "1.2e201"},
		{"-27e30", "cbrt", "", "-3e10"},
		{"1e-77", "log10", "", "-77"},
		{"1", "ln", "", "0"}, {"1", "log10", "", "0"}, {"0", "exp", "", "1"},
	})
}

func TestSnapReachesARelative1eMinus28(t *testing.T) {
	checkExamples(t, []example{
		// sqrt(25·(1 + 2δ)) is 5·(1 + δ).
		{"25.00000000000000000000000000499", "sqrt", "", "5"},
		{"25.00000000000000000000000000501", "sqrt", "", "5.000000000000000000000000000501"},
		{"24.99999999999999999999999999501", "sqrt", "", "5"},
		{"24.99999999999999999999999999499", "sqrt", "", "4.999999999999999999999999999499"},
		{"-0.99e-28", "exp", "", "1"},
		{"-1.01e-28", "exp", "", "0.999999999999999999999999999899"},
		// ln(1 + t) is a hair above t·(1 - t/2).
		{"1.0000000000000000000000000002", "ln", "", "2e-28"},
		// Whole powers never snap.
		{"1.00000000000000000000000000000001", "^", "2", "1.00000000000000000000000000000002"},
	})
}
