package lint

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// reach finds what a player can get to. It starts with nothing, and wakes
// whatever may follow from what is awake. What stays asleep is out of reach for certain.
type reach struct {
	*bounds
	// held says that an entry's id may read other than it does at first, and done that it can be bought, used or won.
	held, done []bool
	// asleep holds what each value reads until it wakes.
	asleep map[int]formula.Range
	// watchers holds the entries to look at again when one wakes.
	watchers  [][]int
	automated []bool
	queue     []int
	queued    []bool
	// work counts the readings made.
	work int
}

// workPerReading bounds the analysis, so that its time is linear in the size of any game.
const workPerReading = 50

// findReach is nil if the game is too tangled to tell.
func findReach(b *bounds) *reach {
	n := len(b.Entries)
	r := &reach{
		bounds: b, held: make([]bool, n), done: make([]bool, n), asleep: map[int]formula.Range{},
		watchers: make([][]int, n), automated: make([]bool, n), queued: make([]bool, n),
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
	on := func(other int) { r.watchers[other], count = append(r.watchers[other], entry), count+1 }
	for _, f := range []*registry.Formula{e.Formula, e.Requires, e.When, e.Max, e.Auto} {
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
	return count + len(e.Produces)
}

func (r *reach) enqueue(entry int) {
	if !r.queued[entry] {
		r.queue, r.queued[entry] = append(r.queue, entry), true
	}
}

func (r *reach) wake(marks []bool, entry int) {
	if !marks[entry] {
		marks[entry] = true
		r.enqueue(entry)
		for _, watcher := range r.watchers[entry] {
			r.enqueue(watcher)
		}
	}
}

// now is the range of a formula, given what is awake.
func (r *reach) now(e *formula.Expr) formula.Range { return e.Range(r.readNow) }

func (r *reach) readNow(reading formula.Reading) formula.Range {
	r.work++
	switch reading.Measure {
	case formula.Own, formula.Earned, formula.Lifetime, formula.Rate:
		if !r.held[reading.Index] {
			return r.initial(reading.Index)
		}
	case formula.Bought, formula.Times:
		if !r.done[reading.Index] {
			return formula.Range{}
		}
	default:
	}
	return r.read(reading)
}

func (r *reach) initial(entry int) formula.Range {
	e := &r.Entries[entry]
	s, known := r.asleep[entry]
	if !known && e.Kind == registry.Value {
		s = lookUp(e, r.now(e.Formula.Expr))
		if e.Refresh != 0 {
			s = s.Join(formula.Range{}) // as a new player's starts are read
		}
		r.asleep[entry] = s
	}
	return s
}

func (r *reach) visit(entry int) {
	e := &r.Entries[entry]
	if r.heldFromTheStart(e) || r.prized[entry] || e.Kind == registry.Value && !r.held[entry] && r.stirs(entry) {
		r.wake(r.held, entry)
	}
	if !r.done[entry] && r.obstacle(entry) == nil {
		r.wake(r.done, entry)
		r.deliver(entry)
	}
	if e.Kind == registry.Generator && r.held[entry] && r.starved(entry) == nil {
		for _, product := range e.Produces {
			r.receive(entry, product)
		}
	}
}

func (r *reach) heldFromTheStart(e *registry.Entry) bool {
	return e.Granted || e.Kind == registry.Setting || e.Kind == registry.Automation || e.Schedule != nil || e.Start != nil && r.of(e.Start).High.Sign() > 0
}

// stirs reports whether anything that a value is made of is awake.
func (r *reach) stirs(value int) bool {
	stirs := slices.ContainsFunc(r.effects[r.Target(value, registry.Output)], func(e registry.OwnedEffect) bool {
		r.work++
		return r.held[e.Owner]
	})
	r.Entries[value].Formula.Readings(func(node *formula.Expr) {
		r.work++
		stirs = stirs || r.held[node.Reading.Index]
	})
	return stirs
}

// deliver wakes all that comes of buying, using or winning an entry.
func (r *reach) deliver(entry int) {
	e := &r.Entries[entry]
	r.wake(r.held, entry)
	for gain := range e.Gains() {
		r.receive(entry, gain)
	}
	for _, amount := range e.Sets {
		if r.of(amount.Formula).High.Sign() > 0 {
			r.wake(r.held, amount.Of.Index)
		}
	}
	for _, price := range e.Cost {
		if e.Refund != nil {
			r.wake(r.held, price.Of.Index)
		}
	}
	e.Started(func(buff registry.Ref) { r.wake(r.held, buff.Index) })
	for _, target := range []registry.Ref{e.Buy, e.Act} {
		if !target.IsZero() {
			r.wake(r.automated, target.Index)
		}
	}
}

func (r *reach) receive(from int, amount registry.Amount) {
	if r.work++; !r.held[amount.Of.Index] && r.affected(r.of(amount.Formula), from, registry.Output).High.Sign() > 0 {
		r.wake(r.held, amount.Of.Index)
	}
}

// obstacle is what stands in the way, put in words only if it proves to be final.
type obstacle func() registry.Problem

func (r *reach) because(entry int, field, text string) obstacle {
	return func() registry.Problem {
		path := r.Entries[entry].Path()
		if field != "" {
			path = path.To(field)
		}
		return registry.Problem{Path: path, Message: text}
	}
}

// obstacle says why an entry cannot be bought, used or won, if it cannot.
func (r *reach) obstacle(entry int) obstacle {
	switch e := &r.Entries[entry]; {
	case e.Kind == registry.Automation && e.StartsOff && e.NotManual:
		return r.because(entry, "manual", "it starts switched off, and the player cannot switch it on")
	case e.When != nil:
		return r.never(e.Path, "when", e.When)
	case e.Kind != registry.Action && !e.ForSale:
		return r.because(entry, "", "it has no cost, so it is not for sale; `cost: {}` makes it free")
	case e.NotManual && !r.automated[entry] && (e.Auto == nil || !r.now(e.Auto.Expr).MayHold()):
		return r.because(entry, "manual", "the player is not allowed to, and nothing does it for them")
	case e.Max != nil && r.now(e.Max.Expr).High.Less(decimal.One):
		return r.because(entry, "max", "its max never reaches 1")
	default:
		if locked := r.never(e.Path, "requires", e.Requires); locked != nil {
			return locked
		}
		return r.unaffordable(entry)
	}
}

func (r *reach) never(path func() registry.Path, field string, condition *registry.Formula) obstacle {
	if condition == nil || r.now(condition.Expr).MayHold() {
		return nil
	}
	return func() registry.Problem {
		part := condition.Expr
		for part.Op == formula.And {
			if r.now(part.Args[0]).MayHold() {
				part = part.Args[1]
			} else {
				part = part.Args[0]
			}
		}
		text := fmt.Sprintf("%.80s never holds", condition.Text[part.Start:part.End])
		said := false
		(&registry.Formula{Expr: part}).Readings(func(node *formula.Expr) {
			if limit := r.limit(node.Reading); !said && limit != "" {
				text, said = text+", since "+limit, true
			}
		})
		return registry.Problem{Path: path().To(field), Start: part.Start, End: part.End, Message: text}
	}
}

// limit says how far a reading can go, unless that is without end.
func (r *reach) limit(reading formula.Reading) string {
	switch s := r.readNow(reading); {
	case s.Low == s.High:
		return fmt.Sprintf("%v is always %v", reading, s.High)
	case bounded(s.High):
		return fmt.Sprintf("%v is at most %v", reading, s.High)
	default:
		return ""
	}
}

func (r *reach) unaffordable(entry int) obstacle {
	e := &r.Entries[entry]
	for _, price := range e.Cost {
		least := price.Round.Apply(r.affected(r.of(price.Base), entry, registry.Cost).Low)
		if balance := (formula.Reading{Name: price.Of.ID, Index: price.Of.Index}); r.readNow(balance).High.Less(least) {
			return func() registry.Problem {
				return registry.Problem{Path: e.Path().To("cost", price.Of.ID), Message: fmt.Sprintf("it costs at least %v %s, and %s", least, price.Of.ID, r.limit(balance))}
			}
		}
	}
	return nil
}

// unseatable says why no player can sit down at a table, if none can.
func (r *reach) unseatable(t *registry.Table) obstacle {
	if r.held[t.Stake.Index] {
		return r.never(t.Path, "requires", t.Requires)
	}
	return func() registry.Problem {
		return registry.Problem{Path: t.Path().To("stake"), Message: t.Stake.ID + " is always 0"}
	}
}

// starved says which input a generator can never get, if any.
func (r *reach) starved(entry int) obstacle {
	e := &r.Entries[entry]
	for _, input := range e.Consumes {
		if r.work++; !r.held[input.Of.Index] && r.affected(r.of(input.Formula), entry, registry.Consumes).Low.Sign() > 0 {
			return func() registry.Problem {
				return registry.Problem{Path: e.Path().To("consumes", input.Of.ID), Message: fmt.Sprintf("it needs %s, which is always 0", input.Of.ID)}
			}
		}
	}
	return nil
}

var nevers = map[registry.Kind]string{
	registry.Generator: "can never be bought", registry.Upgrade: "can never be bought", registry.Action: "can never be used",
	registry.Automation: "never fires", registry.Achievement: "can never be won",
}

// verdict says what is out of reach about an entry, and why. With nothing to say, it gives no obstacle.
func (r *reach) verdict(entry int) (string, obstacle) {
	switch e := &r.Entries[entry]; {
	case e.Kind == registry.Resource && !r.held[entry]:
		return "can never be produced", r.because(entry, "", "it starts at 0, and nothing within reach produces or gains it; if a server grants it, write granted: true")
	case e.Kind == registry.Buff && !r.held[entry]:
		return "is never active", r.because(entry, "", "it has no schedule, and no action within reach starts it")
	case e.Kind == registry.Generator && r.held[entry] && (r.done[entry] || !e.ForSale):
		return "can never run", r.starved(entry)
	case nevers[e.Kind] == "" || r.done[entry] || e.Granted && !e.ForSale:
		return "", nil
	default:
		return nevers[e.Kind], r.obstacle(entry)
	}
}
