package formula

import "example.com/tickless/engine/decimal"

// Fixed evaluates a formula that reads nothing. It reports false if the
// formula needs a reading, or faults.
func (e *Expr) Fixed() (decimal.Decimal, bool) {
	var source noSource
	value := e.Eval(&source)
	return value, !source.asked
}

type noSource struct{ asked bool }

func (s *noSource) Read(*Reading) decimal.Decimal {
	s.asked = true
	return decimal.Zero
}

func (s *noSource) Fault(*Expr) { s.asked = true }
