package rules

import (
	"encoding/binary"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

var (
	zero = formula.Constant(decimal.Zero)
	one  = formula.Constant(decimal.One)
)

// lower rewrites a designer's formula to read cells. Nil stays nil.
func (l *lowering) lower(f *registry.Formula) *Expr { return l.lowerOr(f, nil) }

func (l *lowering) lowerOr(f *registry.Formula, absent *Expr) *Expr {
	if f == nil {
		return absent
	}
	return l.rewrite(f, f.Expr)
}

func (l *lowering) rewrite(f *registry.Formula, e *Expr) *Expr {
	switch e.Op {
	case formula.Number:
		return e
	case formula.Read:
		return l.read(&e.Reading)
	default:
		args := make([]*Expr, len(e.Args))
		for i, arg := range e.Args {
			args[i] = l.rewrite(f, arg)
		}
		return l.written(f, e.Start, e.End, e.Op, args...)
	}
}

// written is op for an operation whose fault is blamed on part of a designer's formula.
func (l *lowering) written(f *registry.Formula, start, end int, operation formula.Op, args ...*Expr) *Expr {
	e := op(operation, args...)
	if e.Op == operation && !slices.Contains(args, e) {
		e.Start, e.End = start, end
		l.Origins[e] = Origin{Path: l.paths[f], Text: f.Text}
	}
	return e
}

func (l *lowering) read(r *formula.Reading) *Expr {
	switch {
	case r.Measure == formula.Absent:
		l.ReadsAbsent = true
	case r.Measure == formula.Rate:
		return l.rate(r.Index)
	case r.Measure == formula.Lifetime:
		readings := &l.Entries[r.Index].Readings
		readings[r.Measure] = l.cached(readings[r.Measure])
	case r.Measure == formula.Cap:
		return l.cap(l.Entries[r.Index])
	case r.Measure == formula.Price:
		return l.price(l.Entries[r.Index], l.Entries[r.Index].PriceIn(r.Detail)).Next
	case r.Measure == formula.Foe:
		return l.stat(r.Detail)
	case r.Measure == formula.Own && l.Entries[r.Index].Kind == registry.Value:
		return l.value(r.Index)
	}
	return l.Reading(r)
}

// op builds a node, and works out at once whatever is constant.
func op(operation formula.Op, args ...*Expr) *Expr {
	e := &Expr{Op: operation, Args: args}
	switch {
	case operation == formula.If && args[0].Op == formula.Number:
		if args[0].Value.IsZero() {
			return args[2]
		}
		return args[1]
	case operation == formula.Add && is(args[0], zero), operation == formula.Mul && is(args[0], one):
		return args[1]
	case operation == formula.Add && is(args[1], zero), operation == formula.Mul && is(args[1], one):
		return args[0]
	case slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Op != formula.Number }):
		return e
	}
	var folding constants
	if value := e.Eval(&folding); !folding.faulted {
		return formula.Constant(value)
	}
	return e
}

func is(e, constant *Expr) bool { return e.Op == formula.Number && e.Value == constant.Value }

// constants is the Source of a formula that reads nothing.
type constants struct{ faulted bool }

func (*constants) Read(*formula.Reading) decimal.Decimal { panic("rules: a constant read a cell") }
func (c *constants) Fault(*Expr)                         { c.faulted = true }

// cached gives a formula a cell, so that it is evaluated only after a change. Equal
// formulas share one, unless they can fault: a fault must name the formula that was read.
func (l *lowering) cached(e *Expr) *Expr {
	if len(e.Args) == 0 {
		return e
	}
	key, shareable := l.appendKey(nil, e)
	if !shareable {
		return l.Layout.Derive(e).Expr()
	}
	if l.cells[string(key)] == nil {
		l.cells[string(key)] = l.Layout.Derive(e).Expr()
	}
	return l.cells[string(key)]
}

// appendKey appends what tells a formula from all others, and reports whether it cannot fault.
func (l *lowering) appendKey(key []byte, e *Expr) (_ []byte, sound bool) {
	key = binary.AppendUvarint(append(key, byte(e.Op)), uint64(len(e.Args)))
	switch e.Op {
	case formula.Number:
		return e.Value.AppendBytes(key), true
	case formula.Read:
		return binary.AppendUvarint(key, uint64(e.Reading.Index)), true
	default:
	}
	sound = l.isSound(e)
	for i := 0; i < len(e.Args) && sound; i++ {
		key, sound = l.appendKey(key, e.Args[i])
	}
	return key, sound
}

// absorbed is cached for a formula whose faults refuse no command.
func (l *lowering) absorbed(e *Expr) *Expr {
	if e.Op == formula.Number {
		return e
	}
	return l.Layout.Absorb(e).Expr()
}

// fanOut is how many terms share a cell in a long sum or product.
const fanOut = 8

// combine folds terms into a tree of cells, so that a change of one in 600 re-evaluates about 24.
func (l *lowering) combine(operation formula.Op, empty *Expr, terms []*Expr) *Expr {
	if len(terms) > fanOut {
		var groups []*Expr
		for group := range slices.Chunk(terms, fanOut) {
			groups = append(groups, l.cached(l.combine(operation, empty, group)))
		}
		return l.combine(operation, empty, groups)
	}
	if len(terms) == 0 {
		return empty
	}
	result := terms[0]
	for _, term := range terms[1:] {
		result = op(operation, result, term)
	}
	return result
}
