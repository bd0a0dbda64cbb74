package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// Fault is a division by zero, or a root, power or logarithm outside its domain.
type Fault struct {
	// Path names the formula, as in "generators.mine.produces.gold".
	Path string
	// Formula is its text, and Part the operation in it that faulted.
	Formula, Part string
	Count         int
}

// keptFaults bounds the distinct faults between two calls of TakeFaults.
const keptFaults = 16

// TakeFaults returns the faults since the last call.
func (p *Player) TakeFaults() []Fault {
	faults := p.faults
	p.faults = nil
	return faults
}

// read evaluates a formula for the rules, so a fault in it is reported.
func (p *Player) read(e *rules.Expr) decimal.Decimal {
	value := p.sheet.Eval(e)
	if p.sheet.Faulted() {
		p.hearFault()
	}
	return value
}

func (p *Player) holds(e *rules.Expr) bool { return !p.read(e).IsZero() }

// peek evaluates a formula for an onlooker, who causes no fault.
func (p *Player) peek(e *rules.Expr) decimal.Decimal {
	value := p.sheet.Eval(e)
	p.sheet.TakeFault()
	return value
}

func (p *Player) hearFault() {
	if fault := p.sheet.TakeFault(); fault.At != nil {
		p.faulted = p.faulted || fault.Own
		p.report(fault.At)
	}
}

func (p *Player) report(at *rules.Expr) {
	if p.rehearsing {
		return
	}
	origin := p.rules.Origins[at]
	part := origin.Text[at.Start:at.End]
	known := slices.IndexFunc(p.faults, func(f Fault) bool { return f.Path == origin.Path && f.Part == part })
	switch {
	case known >= 0:
		p.faults[known].Count++
	case len(p.faults) < keptFaults:
		p.faults = append(p.faults, Fault{Path: origin.Path, Formula: origin.Text, Part: part, Count: 1})
	}
}
