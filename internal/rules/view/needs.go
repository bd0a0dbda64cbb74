package view

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file says what a locked entry waits for.

// comparison is how one is written, and what it becomes when it is denied or its sides are swapped.
type comparison struct {
	text            string
	denied, swapped formula.Op
}

var comparisons = map[formula.Op]comparison{
	formula.Equal:        {"==", formula.NotEqual, formula.Equal},
	formula.NotEqual:     {"!=", formula.Equal, formula.NotEqual},
	formula.Less:         {"<", formula.GreaterEqual, formula.Greater},
	formula.LessEqual:    {"<=", formula.Greater, formula.GreaterEqual},
	formula.Greater:      {">", formula.LessEqual, formula.Less},
	formula.GreaterEqual: {">=", formula.Less, formula.LessEqual},
}

// needs lists what must change for a condition to have a truth. It is empty if it has.
func (r *reader) needs(e *formula.Expr, truth bool) []Need {
	if r.eval(e).IsZero() != truth {
		return nil
	}
	switch value := r.hiddenValue(e); {
	case e.Op == formula.Not:
		return r.needs(e.Args[0], !truth)
	case e.Op == formula.And || e.Op == formula.Or:
		return join(r.needs(e.Args[0], truth), r.needs(e.Args[1], truth), (e.Op == formula.And) == truth)
	case value != nil && r.isPlain(e.Reading.Index) && r.mayOpen():
		return r.needs(value.Formula.Expr, truth)
	case !e.Op.Compares():
		e = &formula.Expr{Op: formula.NotEqual, Args: []*formula.Expr{e, formula.Constant(decimal.Zero)}}
	}
	op := e.Op
	if !truth {
		op = comparisons[op].denied
	}
	return []Need{r.compare(op, e.Args[0], e.Args[1])}
}

// join gives the needs of both conditions, or of either.
func join(first, second []Need, both bool) []Need {
	if !both {
		ways := func(needs []Need) [][]Need {
			if len(needs) == 1 && needs[0].AnyOf != nil {
				return needs[0].AnyOf
			}
			return [][]Need{needs}
		}
		return []Need{{AnyOf: slices.Concat(ways(first), ways(second))}}
	}
	if slices.ContainsFunc(first, Need.isHidden) {
		second = slices.DeleteFunc(second, Need.isHidden)
	}
	return append(first, second...)
}

func (n Need) isHidden() bool { return n.AnyOf == nil && n.Reads == nil }

func (r *reader) compare(op formula.Op, subject, target *formula.Expr) Need {
	if !r.isShown(subject) {
		op, subject, target = comparisons[op].swapped, target, subject
	}
	if _, hidden := r.reads(target); r.isShown(subject) && !hidden {
		return Need{Reads: []Reading{r.reading(subject)}, Op: comparisons[op].text, Target: new(r.eval(target))}
	}
	reads, _ := r.reads(subject, target)
	return Need{Reads: reads}
}

// isPlain reports whether a value is just its formula.
func (r *reader) isPlain(value int) bool {
	e := &r.game.Entries[value]
	return e.Kind == registry.Value && len(e.Steps) == 0 && e.Refresh == 0 && r.p.Own(value) == r.eval(e.Formula.Expr)
}
