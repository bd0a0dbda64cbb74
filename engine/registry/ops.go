package registry

import "slices"

// Op is what a command does.
type Op uint8

// The operations.
const (
	Act Op = iota
	Buy
	Sell
	Toggle
	Choose
	// Queue lines a timed action up, and Unqueue takes it out of the line.
	Queue
	Unqueue
)

type operation struct {
	name  string
	kinds KindSet
	// suits says which entries of those kinds take it. It is nil if all do.
	suits func(*Entry) bool
}

var operations = []operation{
	Act:     {"act", Of(Action) | Items, func(e *Entry) bool { return e.Form != Item || !e.Use.IsZero() }},
	Buy:     {"buy", Buyable, func(e *Entry) bool { return e.ForSale }},
	Sell:    {"sell", Of(Generator) | Items, func(e *Entry) bool { return e.Refund != nil || len(e.Sells) > 0 }},
	Toggle:  {"toggle", Of(Generator, Action, Automation) | Items, canToggle},
	Choose:  {"choose", Of(Setting), nil},
	Queue:   {"queue", Of(Action), canQueue},
	Unqueue: {"unqueue", Of(Action), canQueue},
}

// canToggle holds for what has a switch, what runs, and what can be worn.
func canToggle(e *Entry) bool {
	return e.Kind == Generator || e.Kind == Automation || e.IsTimed() || e.Slot != ""
}

func canQueue(e *Entry) bool { return e.IsTimed() && !e.RealClock }

// Ops lists every operation.
func Ops() (all []Op) {
	for op := range operations {
		all = append(all, Op(op))
	}
	return all
}

// ParseOp is the inverse of Op.String.
func ParseOp(name string) (Op, bool) {
	i := slices.IndexFunc(operations, func(o operation) bool { return o.name == name })
	return Op(max(i, 0)), i >= 0
}

// String returns the name that tests and the wire use.
func (op Op) String() string { return operations[op].name }

// Kinds returns the kinds of entry that the operation can suit.
func (op Op) Kinds() KindSet { return operations[op].kinds }

// Accepts reports whether a player may send an operation for the entry. To queue it, the game must also have a queue.
func (e *Entry) Accepts(op Op) bool {
	if e.NotManual || int(op) >= len(operations) {
		return false
	}
	o := &operations[op]
	return o.kinds.Holds(e) && (o.suits == nil || o.suits(e))
}

// IsOffered reports whether a player may buy the entry, or it is an action that they may do.
func (e *Entry) IsOffered() bool { return e.Accepts(Buy) || e.Kind == Action && e.Accepts(Act) }
