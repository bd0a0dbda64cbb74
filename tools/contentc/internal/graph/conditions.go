package graph

import (
	"fmt"
	"strings"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/formula"
)

// relateCondition links to an entry all that one of its conditions reads, clause by clause.
func (g *Graph) relateCondition(to int, text string, clause *formula.Expr) {
	if clause.Op == formula.And {
		for _, part := range clause.Args {
			g.relateCondition(to, text, part)
		}
		return
	}
	condition := ""
	if bare := clause.Op == formula.Read || clause.Op == formula.Not && clause.Args[0].Op == formula.Read; !bare {
		condition = source.Printable(strings.Join(strings.Fields(text[clause.Start:clause.End]), " "))
	}
	walkPulls(clause, 1, func(reading formula.Reading, pull int) {
		if reading.Measure.NamesEntry() && reading.Index != to {
			g.edges = append(g.edges, edge{reading.Index, to, [...]relation{locks, decides, unlocks}[pull+1], condition})
		}
	})
}

// walkPulls visits each reading with its pull: 1 if more of it helps the condition to hold, -1 if it hinders, and 0 if it may do either.
func walkPulls(e *formula.Expr, pull int, visit func(formula.Reading, int)) {
	if e.Op == formula.Read {
		visit(e.Reading, pull)
	}
	for i, arg := range e.Args {
		walkPulls(arg, pull*pullOf(e, i), visit)
	}
}

// pullOf says how a node moves when one of its arguments rises. What is not fixed is taken to be positive.
func pullOf(e *formula.Expr, arg int) int {
	otherSign := func() int {
		if other, fixed := e.Args[1-arg].Fixed(); fixed {
			return other.Sign()
		}
		return 1
	}
	firstUp := 1 - 2*arg
	switch e.Op {
	case formula.Neg, formula.Not:
		return -1
	case formula.Sub, formula.Greater, formula.GreaterEqual:
		return firstUp
	case formula.Less, formula.LessEqual:
		return -firstUp
	case formula.Mul:
		return otherSign()
	case formula.Div:
		return firstUp * otherSign()
	case formula.Equal, formula.NotEqual:
		if otherSign() != 0 {
			return 0
		}
		return map[formula.Op]int{formula.Equal: -1, formula.NotEqual: 1}[e.Op]
	case formula.If:
		return min(arg, 1)
	case formula.Abs, formula.Mod, formula.Lookup, formula.Pow:
		return 0
	default:
		return 1
	}
}

// longestCondition is how many letters of a condition fit beside an arrow.
const longestCondition = 30

func (e edge) shortCondition() string {
	if short := fmt.Sprintf("%.*s", longestCondition, e.condition); short != e.condition {
		return short + "…"
	}
	return e.condition
}

// caption is an edge in words.
func (e edge) caption() string {
	if e.condition == "" {
		return styles[e.relation].word
	}
	return styles[e.relation].word + ": " + e.condition
}
