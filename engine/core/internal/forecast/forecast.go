// Package forecast says where time takes a player from an anchor, and how far
// that can be trusted.
//
// It supposes that the decisions of the next tick keep coming out the same way:
// which converters starve, which stores are full, which actions repeat, which
// conditions hold. Then every number follows a curve. Each supposition becomes a
// guard, and the first tick at which a guard cannot be shown to hold is an event,
// which the core runs in full. A needless event costs time and nothing else.
//
// A forecast depends on the anchor alone, never on how far ahead anyone looks.
package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/core/internal/trace"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

const (
	// The search looks ahead in windows, each this many times as long as all before it.
	firstWindow, windowGrowth = 256, 16
	// triesPerWindow bounds the work on one guard, after which the search settles for an early event.
	triesPerWindow = 1024
	// farthest is a tick that no game reaches, and that no sum of ticks overflows from.
	farthest = 1 << 50
)

// Forecast is the future of one anchor. Ticks are counted from there.
type Forecast struct {
	// event is the first event known, and cleared how far no earlier one can be.
	event, cleared int64
	// window is how far the first search looks.
	window int64
	guards []guard
	cost   int64
	// cause is the entry that the event is put down to, and blamed the one whose guards are being made.
	cause, blamed int
	flowsThrough  bool
	repeats       Repeats

	// planner is the draft that it came from.
	planner  *planner
	time     curve.Curve
	accounts []account
	counters []counter
	moved    []sheet.Moved
	shown    int64
}

type guard struct {
	curve.Guard
	// ahead is 1 for a guard on the state from which a tick starts, and 0 for one on the tick itself.
	ahead int64
	entry int
}

type account struct {
	*stream
	purchased curve.Curve
}

// counter is a moving input other than a quantity.
type counter struct {
	sheet.Input
	// It has a curve or else, if no formula can read it, at.
	curve curve.Curve
	at    func(n int64) decimal.Decimal
}

// Moved returns the cells that the forecast moves, in order.
func (f *Forecast) Moved() []sheet.Moved { return f.moved }

// Cost is the work spent on the forecast so far, as about so many sums and products.
func (f *Forecast) Cost() int64 { return f.cost }

// Repeated counts the completions and purchases that it has followed up to a tick.
func (f *Forecast) Repeated(tick int64) (repeats int64) {
	for _, d := range f.planner.drives {
		n, _ := d.ends.At(tick).Int64()
		repeats = min(repeats+min(n, farthest), farthest)
	}
	return repeats
}

// Cause returns the entry that brings the event about.
func (f *Forecast) Cause() int { return f.cause }

// Repeats is what came of following repeating actions and automations.
type Repeats uint8

// What can come of it.
const (
	NoRepeats Repeats = iota
	Followed
	GivenUp
)

// Repeats says what came of them in this forecast.
func (f *Forecast) Repeats() Repeats { return f.repeats }

// Event returns the first event, if it comes by the given tick.
func (f *Forecast) Event(by int64) (tick int64, found bool) {
	for f.cleared < min(by, f.event-1) {
		end := max(f.window, f.cleared*windowGrowth)
		for again := true; again; {
			again = f.search(end)
		}
		f.cleared = end
	}
	return f.event, f.event <= by
}

// search tries each guard up to the tick end, and reports whether that must be done again.
// Bounds on lumps suppose that counts never fall, which holds only before the event. So a
// guard that was shown to hold past what proves to be the event has not been shown to hold.
func (f *Forecast) search(end int64) (again bool) {
	lumpy := false
	for i := range f.guards {
		g, tries := &f.guards[i], int64(triesPerWindow)
		failure := g.Search(f.cleared+1-g.ahead, min(end, f.event-1)-g.ahead, &tries) + g.ahead
		if tries < triesPerWindow {
			f.cost += (triesPerWindow - tries) * g.Curve.Weight()
		}
		if failure < f.event {
			f.event, f.cause, again = failure, g.entry, again || lumpy
		}
		lumpy = lumpy || g.Curve.Lumpy()
	}
	return again
}

// FlowsThroughEvent reports whether ShowFlow holds for the event's own tick too, as it does where nothing limits a flow.
func (f *Forecast) FlowsThroughEvent() bool { return f.flowsThrough }

// ShowFlow writes the quantities as they stand at a tick before the event.
func (f *Forecast) ShowFlow(tick int64, l *ledger.Ledger) {
	for i := range f.accounts {
		a := &f.accounts[i]
		var purchased decimal.Decimal
		if !a.purchased.IsZero() {
			purchased = a.purchased.At(tick).Sub(a.purchased.At(f.shown))
		}
		// A curve that touches 0 can miss it in the last digit.
		l.Flow(&a.Account, atLeastZero(a.balance.At(tick)), atLeastZero(a.earned.At(tick)), purchased)
	}
	f.shown = tick
}

// ShowCounters writes the rest of the state.
func (f *Forecast) ShowCounters(tick int64, s *sheet.Sheet) {
	for _, c := range f.counters {
		if c.at != nil {
			s.Set(c.Input, c.at(tick))
		} else {
			s.Set(c.Input, c.curve.At(tick))
		}
	}
}

// Report tells an observer of all that the cells have been up to a tick, which the sheet shows.
func (f *Forecast) Report(tick int64, s *sheet.Sheet, to sheet.Observer) {
	for _, moved := range f.moved {
		if value := s.Get(moved.Cell); value != moved.From {
			to.Observe(moved.Cell, moved.From, value)
		}
	}
	// All else rises only, and so has been between its ends.
	for i := range f.accounts {
		if a := &f.accounts[i]; tick > 0 && (a.balance.Turns() || slices.ContainsFunc(a.lumps, lump.isCost)) {
			a.report(f.planner.reading(a.stream, false, true).Bounds(0, tick), to)
		}
	}
	for _, d := range f.planner.drives {
		if d.action != nil && d.action.Duration != nil && tick > 0 {
			running, was := d.action.Running.Cell(), d.running.At(0)
			to.Observe(running, was, decimal.Zero)
			to.Observe(running, was, decimal.One)
		}
	}
}

func (a *account) report(bounds curve.Interval, to sheet.Observer) {
	if bounds.Wild {
		bounds = curve.Interval{Hi: decimal.Largest}
	}
	to.Observe(a.Balance(), a.start, atLeastZero(bounds.Lo))
	to.Observe(a.Balance(), a.start, bounds.Hi)
}

// Tracer returns one for an onlooker, whose curves hold up to the event. The sheet shows any tick before that.
func (f *Forecast) Tracer(game *rules.Game, s *sheet.Sheet) trace.Tracer {
	inputs := map[sheet.Cell]curve.Curve{game.Time.Cell(): f.time.Detached()}
	for i := range f.accounts {
		a := &f.accounts[i]
		inputs[a.Balance()], inputs[a.Earned()] = a.balance.Detached(), a.earned.Detached()
	}
	for _, c := range f.counters {
		inputs[c.Cell()] = c.curve.Detached()
	}
	return trace.New(game.Layout, s, game.Drifting, inputs)
}

func atLeastZero(d decimal.Decimal) decimal.Decimal { return decimal.Max(d, decimal.Zero) }

// stopAt makes a tick an event.
func (f *Forecast) stopAt(tick int64) {
	if tick = max(tick, 1); tick < f.event {
		f.event, f.cause = tick, f.blamed
	}
}

// recentGuards is how far back a new guard looks for one that it can join.
const recentGuards = 8

func (f *Forecast) guard(g guard) {
	if value, still := g.Curve.Still(); still {
		if value.Sign() < 0 || g.Strict && value.IsZero() {
			f.stopAt(g.First + g.ahead)
		}
		return
	}
	for i := max(len(f.guards)-recentGuards, 0); i < len(f.guards); i++ {
		if other := &f.guards[i]; other.ahead == g.ahead && other.Absorb(&g.Guard) {
			if other.Curve == g.Curve {
				other.entry = f.blamed
			}
			return
		}
	}
	g.entry = f.blamed
	f.guards = append(f.guards, g)
}

// solveGuards leaves only the guards that need a search. Those on draws go last, so that no more is tallied than need be.
func (f *Forecast) solveGuards() {
	kept, random := f.guards[:0], false
	for i := range f.guards {
		g := &f.guards[i]
		f.cost += guardCost
		if failure, solved := g.Solve(); solved {
			f.blamed = g.entry
			f.stopAt(failure + g.ahead)
		} else {
			kept, random = append(kept, *g), random || g.Curve.Random()
		}
	}
	f.guards = kept
	if random {
		slices.SortStableFunc(kept, func(a, b guard) int { return formula.Truth(a.Curve.Random()).Cmp(formula.Truth(b.Curve.Random())) })
	}
}
