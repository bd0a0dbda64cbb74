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
	// recent holds the changes that flush has yet to add to the marks.
	recent spans
	// resets counts the ticks that had a reset.
	resets int64
	// Cost is about how many sums and products the last Close took.
	Cost int64
}

// The kinds of mark. A reset clears all rounding, so laps are best compared from one. The first reset finds a lap soonest.
// The other marks move on at doubling distances, in case play has not yet settled into its lap.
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
	// Failed proofs set which cells must return to their start, and what the lap's ticks must be a multiple of.
	mustReturn []sheet.Cell
	multiple   int64
	proofs     int64
	// tooShort is the ticks for which an earlier lap was proved to repeat, too few for an orbit. A true lap must be longer.
	tooShort int64
	// lastMismatch is the cell that last ruled a lap out, and so is looked at first.
	lastMismatch sheet.Cell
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

// prepare sets up recent. It leaves out the cells whose writes depend on which idle ticks happen to be run.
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

// Subtract adjusts the recording after these sums have been taken from the player's books.
func (r *Recording) Subtract(by []sheet.Moved) {
	r.flush()
	for _, m := range r.marks {
		if m != nil {
			m.subtract(by)
			m.waypoints = subtractFromWaypoints(m.waypoints, by)
		}
	}
}

// Mark restarts the search for a lap, from the end of a tick.
func (r *Recording) Mark(s *sheet.Sheet, clock registry.Millis) { r.setMark(anyTick, s, clock) }

// NoteReset is called after a tick in which the game has reset itself.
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

// mayClose is the cheap test for a lap: every timer, and every cell that must return, stands as it did at the mark.
func (r *Recording) mayClose(m *mark, s *sheet.Sheet, clock registry.Millis) bool {
	differs := func(c sheet.Cell) bool { return s.Get(c) != r.startOf(m, c, s) }
	outOfPhase := func(c sheet.Cell) bool { return differs(c) && !r.mayDrift(m, c, s, clock) }
	ticks := (clock - m.clock) / r.game.Registry.Tick
	if outOfPhase(m.lastMismatch) || slices.ContainsFunc(m.mustReturn, differs) || ticks <= m.tooShort || ticks%m.multiple != 0 {
		return false
	}
	r.flush()
	m.lastMismatch = 0
	for i := range m.list {
		c := m.list[i].cell
		if r.neverReturns(c) && differs(c) {
			m.proofs = mostProofs
			return true
		}
		if m.lastMismatch == 0 && outOfPhase(c) {
			m.lastMismatch = c
		}
	}
	return m.lastMismatch == 0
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
	switch field := r.game.StoredAt(c).Field; field {
	case rules.FieldWon, rules.FieldLevel, rules.FieldRunning, rules.FieldActive, rules.FieldHeld, rules.FieldHalt,
		rules.FieldLoadouts, rules.FieldDay, rules.FieldTag, rules.FieldUntil, rules.FieldJobCount, rules.FieldOver, rules.FieldKindsHeld:
		return false
	case rules.FieldTurn:
		said := r.game.Said.Cell()
		return s.Get(c).Sub(r.startOf(m, c, s)) == s.Get(said).Sub(r.startOf(m, said, s))
	case rules.FieldLast, rules.FieldProgress:
		return s.Get(c).Sub(r.startOf(m, c, s)) == rules.Seconds(clock-m.clock)
	default:
		return !field.IsSaid()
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
	p.mustReturn, p.multiple = m.mustReturn, m.multiple
	p.wholeGame()
	m.mustReturn, m.multiple = p.mustReturn, p.multiple
	// The lap that has been played is the first.
	o.laps = p.laps - 1
	if o.laps < fewestLaps || o.laps*o.ticks < shortestOrbit {
		m.tooShort = p.laps * o.ticks
		return nil
	}
	return o
}

// shortestOrbit is the fewest ticks that an orbit must cover. A shorter one may hide a longer lap.
const shortestOrbit = 1 << 16
