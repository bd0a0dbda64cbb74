package rules

import (
	"strconv"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// LongestQueue is the most jobs that a player can line up.
const LongestQueue = registry.MaxQueue

// Queue is a player's jobs. It is nil in a game without one.
//
// The first job is lowered to its action: that starts by itself, and is locked once it has done its count.
type Queue struct {
	Size *Expr
	Jobs [LongestQueue]Job
	// Over says that the first job has ended, and has yet to be taken out.
	Over sheet.Input
}

// Job is a place in the queue. It holds the Tag of an action or 0, and how often to do it.
type Job struct{ Tag, Count sheet.Input }

func (l *lowering) defineQueue() {
	if l.Registry.QueueSize == nil {
		return
	}
	size := op(formula.Min, op(formula.Floor, l.lower(l.Registry.QueueSize)), constant(LongestQueue))
	l.Queue = &Queue{Size: l.absorbed(size), Over: l.inputOf(".queue", FieldOver)}
	for i := range l.Queue.Jobs {
		id := ".queue" + strconv.Itoa(i)
		l.Queue.Jobs[i] = Job{l.inputOf(id, FieldTag), l.inputOf(id, FieldJobCount)}
	}
}

func (l *lowering) defineJob(a *Action) {
	until := a.Until.Expr()
	undone := op(formula.Or, op(formula.Not, until), op(formula.Less, op(formula.Add, a.Count.Expr(), a.Earlier.Expr()), until))
	a.check(Undone, undone)
	if a.Auto == nil {
		a.Auto = until
	} else {
		a.Auto = op(formula.Or, until, a.Auto)
	}
}

// GateOn returns the gate at which an idle action waits. A job waits only for its turn, and ends if it cannot start then.
func (a *Action) GateOn(s *sheet.Sheet) *Gate {
	if s.Is(a.Until) {
		return &a.Turn
	}
	return &a.Gate
}
