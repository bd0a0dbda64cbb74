package orbit

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

const (
	// mostProofs is how many lengths of lap are tried from one mark.
	mostProofs = 24
	// fewestLaps is how many laps make an orbit.
	fewestLaps = 4
	// proofCost is about how many sums and products a proof takes for each entry.
	proofCost = 40
)

// Recording follows a player from a few marks on, and looks for a lap that starts at one of them.
// It is part of the anchor, so it must not depend on who looked when.
type Recording struct {
	game  *rules.Game
	marks [markKinds]*mark
	// recent is what the marks have yet to take in.
	recent spans
	// resets counts the ticks with one.
	resets int64
	// Cost is about how many sums and products the last Close took.
	Cost int64
}

// A reset leaves no trace of rounding, so a run is best compared from there. The first finds a lap
// soonest. The others move on at doubling distances, in case play has yet to settle into its lap.
const (
	firstReset = iota
	laterReset
	anyTick
	markKinds
)

// mark is a moment at which a lap may have begun.
type mark struct {
	spans
	route
	clock registry.Millis
	// Failed proofs teach which cells must come back to their start, and what the length must be a multiple of.
	tight    []sheet.Cell
	multiple int64
	proofs   int64
	// brief is how long a stretch has proved to last, which can only be part of a longer lap.
	brief int64
	// witness is the cell that last ruled a lap out, and so is looked at first.
	witness sheet.Cell
}

// NewRecording returns one with no mark.
func NewRecording(game *rules.Game) *Recording { return &Recording{game: game} }

// Marked reports whether there is a mark, and so anything to record.
func (r *Recording) Marked() bool { return r.marks != [markKinds]*mark{} }

// Observe notes a write.
func (r *Recording) Observe(c sheet.Cell, was, value decimal.Decimal) {
	switch place := r.recent.places[c]; {
	case place > 0:
		if s := &r.recent.list[place-1]; s.high.Less(value) {
			s.high = value
		} else if value.Less(s.low) {
			s.low = value
		}
	case place == 0:
		r.recent.add(span{c, was, decimal.Min(was, value), decimal.Max(was, value)})
	}
}

// prepare leaves out the cells that ticks write or not, depending on which idle ones are run.
func (r *Recording) prepare() {
	if r.recent.places != nil {
		return
	}
	r.recent = newSpans(r.game)
	r.recent.places[r.game.Time.Cell()], r.recent.places[r.game.RealTime.Cell()] = -1, -1
	for _, a := range r.game.Timed {
		r.recent.places[a.Progress.Cell()] = -1
	}
}

func (r *Recording) flush() {
	for _, m := range r.marks {
		if m != nil {
			m.extend(&r.recent)
			m.sort()
		}
	}
	r.recent.clear()
}

// Lower follows a player from whose books these sums have been taken.
func (r *Recording) Lower(by []sheet.Moved) {
	r.flush()
	for _, m := range r.marks {
		if m != nil {
			m.lower(by)
			m.waypoints = lowered(m.waypoints, by)
		}
	}
}

// Mark has the search start anew from the end of a tick.
func (r *Recording) Mark(s *sheet.Sheet, clock registry.Millis) { r.setMark(anyTick, s, clock) }

// NoteReset follows a tick in which the game has reset itself.
func (r *Recording) NoteReset(s *sheet.Sheet, clock registry.Millis) {
	r.resets++
	for _, m := range r.marks[:anyTick] {
		if m != nil {
			r.passReset(m, s, clock)
		}
	}
	switch {
	case r.resets == 1:
		r.setMark(firstReset, s, clock)
	case r.resets&(r.resets-1) == 0:
		r.setMark(laterReset, s, clock)
	}
}

func (r *Recording) setMark(kind int, s *sheet.Sheet, clock registry.Millis) {
	r.prepare()
	r.flush()
	m := &mark{spans: newSpans(r.game), clock: clock, multiple: 1}
	for _, a := range r.game.Timed {
		if progress := s.Of(a.Progress); s.Is(a.Running) {
			m.add(span{a.Progress.Cell(), progress, progress, progress})
		}
	}
	r.marks[kind] = m
}

// Close returns the orbit, if the tick that has just run ends a lap that is sure to repeat.
func (r *Recording) Close(s *sheet.Sheet, clock registry.Millis, reset bool) *Orbit {
	r.Cost = 0
	for kind, m := range r.marks {
		if m == nil || kind != anyTick && !reset || !r.mayClose(m, s, clock) {
			continue
		}
		if found := r.prove(m, s, clock); found != nil {
			return found
		}
		if m.proofs >= mostProofs {
			r.marks[kind] = nil
		}
	}
	return nil
}

// mayClose is the cheap test of a lap: all that keeps time, or has proved to matter, stands as it did at the mark.
func (r *Recording) mayClose(m *mark, s *sheet.Sheet, clock registry.Millis) bool {
	differs := func(c sheet.Cell) bool { return s.Get(c) != r.startOf(m, c, s) }
	outOfPhase := func(c sheet.Cell) bool { return differs(c) && !r.mayDrift(m, c, s, clock) }
	ticks := (clock - m.clock) / r.game.Registry.Tick
	if outOfPhase(m.witness) || slices.ContainsFunc(m.tight, differs) || ticks <= m.brief || ticks%m.multiple != 0 {
		return false
	}
	r.flush()
	m.witness = 0
	for i := range m.list {
		c := m.list[i].cell
		if r.neverReturns(c) && differs(c) {
			m.proofs = mostProofs
			return true
		}
		if m.witness == 0 && outOfPhase(c) {
			m.witness = c
		}
	}
	return m.witness == 0
}

func (r *Recording) startOf(m *mark, c sheet.Cell, s *sheet.Sheet) decimal.Decimal {
	if known := m.find(c); known != nil {
		return known.start
	}
	if known := r.recent.find(c); known != nil {
		return known.start
	}
	return s.Get(c)
}

// mayDrift reports whether a cell can stand where it does, away from its start, at the end of a lap.
func (r *Recording) mayDrift(m *mark, c sheet.Cell, s *sheet.Sheet, clock registry.Millis) bool {
	switch r.game.StoredAt(c).Field {
	case rules.FieldWon, rules.FieldLevel, rules.FieldRunning, rules.FieldActive, rules.FieldHeld, rules.FieldHalt:
		return false
	case rules.FieldLast, rules.FieldProgress:
		return s.Get(c).Sub(r.startOf(m, c, s)) == rules.Seconds(clock-m.clock)
	default:
		return true
	}
}

// neverReturns reports whether a change of a cell rules out every lap from before it.
func (r *Recording) neverReturns(c sheet.Cell) bool {
	switch r.game.StoredAt(c).Field {
	case rules.FieldDraws, rules.FieldLastReal, rules.FieldEndsReal:
		return true
	case rules.FieldWon, rules.FieldLevel:
		return !r.game.ResetsByItself
	default:
		return false
	}
}

func (r *Recording) prove(m *mark, s *sheet.Sheet, clock registry.Millis) *Orbit {
	if m.proofs >= mostProofs {
		return nil
	}
	m.proofs++
	r.Cost += proofCost * int64(len(r.game.Entries))
	o := &Orbit{lap: lap{r.game, m.spans, s.Values(), clock, (clock - m.clock) / r.game.Registry.Tick}, waypoints: m.waypoints}
	p := o.newProof(s, 0, mostTicks/o.ticks)
	p.tight, p.multiple = m.tight, m.multiple
	p.wholeGame()
	m.tight, m.multiple = p.tight, p.multiple
	// The lap that has been played is the first.
	if o.laps = p.laps - 1; o.laps < fewestLaps || o.laps*o.ticks < shortestOrbit {
		m.brief = p.laps * o.ticks
		return nil
	}
	return o
}

// shortestOrbit is the fewest ticks that an orbit must cover. A shorter one may hide a longer lap.
const shortestOrbit = 1 << 16
