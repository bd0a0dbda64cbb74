package lint

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// reach finds what a player can get to. It starts with nothing, and marks
// whatever may follow from what is marked. What stays unmarked is out of reach for certain.
type reach struct {
	*bounds
	// held says that an entry's id may read other than it does at first, and done that it can be bought, used, worn or won.
	held, done []bool
	// atFirst holds what each value reads until it is marked as held.
	atFirst map[int]formula.Range
	// watchers holds the entries to look at again when one is marked.
	watchers [][]int
	// automated marks what the game does for the player, and stopped the buffs that an action ends.
	automated, stopped []bool
	queue              []int
	queued             []bool
	// work counts the readings made.
	work int
}

// workPerReading bounds the analysis, so that its time is linear in the size of any game.
const workPerReading = 50

// findReach is nil if the game is too tangled to tell.
func findReach(b *bounds) *reach {
	n := len(b.Entries)
	r := &reach{
		bounds: b, held: make([]bool, n), done: make([]bool, n), atFirst: map[int]formula.Range{},
		watchers: make([][]int, n), automated: make([]bool, n), stopped: make([]bool, n), queued: make([]bool, n),
	}
	size := n
	for i := range b.Entries {
		size += r.watch(i)
		r.enqueue(i)
	}
	for len(r.queue) > 0 {
		if r.work > workPerReading*size {
			return nil
		}
		next := r.queue[0]
		r.queue, r.queued[next] = r.queue[1:], false
		r.visit(next)
	}
	return r
}

// watch notes all that an entry depends on, and returns how much that is.
func (r *reach) watch(entry int) (count int) {
	e := &r.Entries[entry]
	on := func(other int) {
		r.watchers[other] = append(r.watchers[other], entry)
		count++
	}
	for _, cause := range e.After {
		if cause.Event != registry.Turn {
			on(cause.Entry)
		}
	}
	for _, f := range []*registry.Formula{e.Formula, e.Requires, e.When, e.Max, e.Auto, r.askedWhen(e)} {
		f.Readings(func(node *formula.Expr) { on(node.Reading.Index) })
	}
	for _, price := range e.Cost {
		on(price.Of.Index)
	}
	for _, input := range e.Consumes {
		on(input.Of.Index)
	}
	if e.Kind == registry.Value {
		for _, effect := range r.effects[r.Target(entry, registry.Output)] {
			on(effect.Owner)
		}
	}
	return count + len(e.Produces) + len(e.Sells) + len(e.Rolls) + len(e.Outcomes)
}

// askedWhen returns the `when` of an answer's question, and nil for any other entry.
func (r *reach) askedWhen(e *registry.Entry) *registry.Formula {
	if e.Form != registry.Answer {
		return nil
	}
	return r.Entries[e.Parent.Index].Formula
}

func (r *reach) enqueue(entry int) {
	if !r.queued[entry] {
		r.queue, r.queued[entry] = append(r.queue, entry), true
	}
}

func (r *reach) mark(marks []bool, entry int) {
	if !marks[entry] {
		marks[entry] = true
		r.enqueue(entry)
		for _, watcher := range r.watchers[entry] {
			r.enqueue(watcher)
		}
	}
}

// now is the range of a formula, given what is marked.
func (r *reach) now(e *formula.Expr) formula.Range { return e.Range(r.readNow) }

func (r *reach) readNow(reading formula.Reading) formula.Range {
	r.work++
	switch reading.Measure {
	case formula.Own, formula.Earned, formula.Lifetime, formula.Rate:
		if !r.held[reading.Index] {
			return r.initial(reading.Index)
		}
	case formula.Bought, formula.Times, formula.Worn:
		if !r.done[reading.Index] {
			return formula.Range{}
		}
	default:
	}
	return r.read(reading)
}

func (r *reach) initial(entry int) formula.Range {
	e := &r.Entries[entry]
	s, known := r.atFirst[entry]
	if !known && e.Kind == registry.Value {
		s = lookUp(e, r.now(e.Formula.Expr))
		if e.Refresh != 0 {
			s = s.Join(formula.Range{}) // as a new player's starts are read
		}
		r.atFirst[entry] = s
	}
	return s
}

func (r *reach) visit(entry int) {
	e := &r.Entries[entry]
	if r.heldFromTheStart(e) || r.awarded[entry] || e.Kind == registry.Value && !r.held[entry] && r.mayChange(entry) {
		r.mark(r.held, entry)
	}
	if !r.done[entry] && r.obstacle(entry) == nil {
		r.deliver(entry)
	}
	if e.Kind == registry.Generator && r.held[entry] && r.missingInput(entry) == nil {
		for _, product := range e.Produces {
			r.receive(entry, product)
		}
	}
	for i := 0; r.held[entry] && i < len(e.Sells); i++ {
		r.receive(entry, e.Sells[i])
	}
}

func (r *reach) heldFromTheStart(e *registry.Entry) bool {
	return e.Granted || e.Kind == registry.Setting || e.Kind == registry.Automation || e.Schedule != nil || e.Start != nil && r.of(e.Start).High.Sign() > 0
}

// mayChange reports whether anything that a value is made of is marked as held.
func (r *reach) mayChange(value int) bool {
	changes := slices.ContainsFunc(r.effects[r.Target(value, registry.Output)], func(e registry.OwnedEffect) bool {
		r.work++
		return r.held[e.Owner]
	})
	r.Entries[value].Formula.Readings(func(node *formula.Expr) {
		r.work++
		changes = changes || r.held[node.Reading.Index]
	})
	return changes
}

// deliver marks all that comes of buying, using or winning an entry.
func (r *reach) deliver(entry int) {
	e := &r.Entries[entry]
	r.mark(r.done, entry)
	r.mark(r.held, entry)
	for gain := range e.Gains() {
		r.receive(entry, gain)
	}
	for _, result := range e.Results() {
		for _, amount := range result.Sets {
			if r.of(amount.Formula).High.Sign() > 0 {
				r.mark(r.held, amount.Of.Index)
			}
		}
	}
	for _, buff := range e.Stops {
		r.mark(r.stopped, buff.Index)
	}
	for _, foe := range e.Foes {
		if !r.done[foe.Index] {
			r.deliver(foe.Index) // A dungeon heeds none of its foes' conditions.
		}
	}
	if e.Form == registry.Foe {
		for _, id := range []string{registry.Strike, registry.FoeStrike, registry.FoesBeaten} {
			part, _ := r.Find(id)
			r.mark(r.automated, part)
			r.mark(r.held, part)
		}
	}
	for _, price := range e.Cost {
		if e.Refund != nil {
			r.mark(r.held, price.Of.Index)
		}
	}
	e.Started(func(buff registry.Ref) { r.mark(r.held, buff.Index) })
	for _, target := range []registry.Ref{e.Buy, e.Act} {
		if !target.IsZero() {
			r.mark(r.automated, target.Index)
		}
	}
}

func (r *reach) receive(from int, amount registry.Amount) {
	r.work++
	if !r.held[amount.Of.Index] && r.whole(r.affected(r.amount(amount), from, registry.Output).High, amount.Of.Index).Sign() > 0 {
		r.mark(r.held, amount.Of.Index)
	}
}
