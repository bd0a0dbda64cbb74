package formula

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/tickless/engine/decimal"
)

// point gives the readings x and y, and notes the nodes that fault.
type point struct {
	values map[string]decimal.Decimal
	faults []*Expr
}

func (p *point) Read(r *Reading) decimal.Decimal { return p.values[r.Name] }
func (p *point) Fault(e *Expr)                   { p.faults = append(p.faults, e) }

func randomFormula(r *rand.Rand, depth int) string {
	if depth == 0 || r.IntN(5) == 0 {
		return []string{"x", "x", "y", "y", "0", "1", "2", "0.5", "-3"}[r.IntN(9)]
	}
	arg := func() string { return "(" + randomFormula(r, depth-1) + ")" }
	switch o := operations[r.IntN(len(operations))]; {
	case o.name == "" && r.IntN(7) == 0:
		return []string{"-", "!"}[r.IntN(2)] + arg()
	case o.name == "":
		return arg() + []string{"+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"}[r.IntN(13)] + arg()
	case o.arity == 1:
		return o.name + arg()
	case o.arity == 3:
		return fmt.Sprintf("%s(%s, %s, %s)", o.name, arg(), arg(), arg())
	default:
		return fmt.Sprintf("%s(%s, %s)", o.name, arg(), arg())
	}
}

// Here x is whole, and y goes in halves.
func TestTheAnalysesAgreeWithEvaluation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := randomFormula(r, 3)
		e, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		x0, y0 := r.Int64N(7)-4, r.Int64N(7)-4
		at := func(dx, dy int64) *point {
			return &point{values: map[string]decimal.Decimal{"x": decimal.FromInt(x0 + dx), "y": decimal.New(5*(y0+dy), -1)}}
		}
		read := func(reading Reading) Range { return Range{at(0, 0).Read(&reading), at(3, 3).Read(&reading)} }
		within, whole := e.Range(read), e.Fraction(func(reading Reading) bool { return reading.Name == "x" }, read) == nil
		for i := range int64(16) {
			p, lowest := at(i/4, i%4), at(0, 0)
			value, first := e.Eval(p), e.Eval(lowest)
			switch {
			case value.Less(within.Low) || within.High.Less(value):
				t.Fatalf("%s is %v at %v, outside %v", text, value, p.values, within)
			case whole && !value.IsWhole():
				t.Fatalf("%s is %v at %v, which is not whole", text, value, p.values)
			case e.NeverFalls() && len(lowest.faults) == 0 && value.Less(first):
				t.Fatalf("%s falls from %v to %v at %v", text, first, value, p.values)
			}
			for _, node := range p.faults {
				if !node.MayFault(func(arg *Expr) Range { return arg.Range(read) }) {
					t.Fatalf("%s faults at %v", text, p.values)
				}
			}
		}
	}
}

func TestTheAnalysesAreTight(t *testing.T) {
	read := func(Reading) Range { return Range{High: decimal.FromInt(4)} }
	for text, want := range map[string]string{
		"10 - 2*x": "2 10 whole", "x/2 + 1": "1 3 rises", "2^x": "1 16 whole", "2^-x": "0.0625 1", "floor(sqrt(x))": "0 2 whole rises",
		"x > 4": "0 0 whole", "if(x + 1, 3, 0.5)": "3 3", "abs(1 - x)": "0 3 whole", "min(x, 2)": "0 2 whole rises", "8 / (x + 1)": "1.6 8",
	} {
		e, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(e.Range(read).Low, e.Range(read).High)
		if e.Fraction(func(Reading) bool { return true }, read) == nil {
			got += " whole"
		}
		if e.NeverFalls() {
			got += " rises"
		}
		if got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}
