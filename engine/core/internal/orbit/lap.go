// Package orbit finds stretches of play that repeat: actions that share their
// supplies or hover at a threshold, a buff that is cast again and again, a run from
// one reset to the next. These have no closed form within a lap, but every lap is like the first.
//
// A lap is recorded as it is played, by steps and by jumps. Most cells end it where
// they began. The rest drift, by the same amount in each lap for as long as no
// decision in the lap depends on them, and the proof of that says for how many laps.
package orbit

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// span is a cell's value at first, and its least and greatest since, counting values in mid-tick.
type span struct {
	cell             sheet.Cell
	start, low, high decimal.Decimal
}

// spans holds one for each cell that has changed.
type spans struct {
	list []span
	// places gives, for each cell, 1 more than its place in list, or 0 if it has none.
	places []int32
}

func newSpans(game *rules.Game) spans { return spans{places: make([]int32, game.Layout.Size())} }

func (s *spans) find(c sheet.Cell) *span {
	if place := s.places[c]; place > 0 {
		return &s.list[place-1]
	}
	return nil
}

func (s *spans) add(next span) {
	s.list = append(s.list, next)
	s.places[next.cell] = int32(len(s.list))
}

// extend takes in the spans of the stretch that follows.
func (s *spans) extend(later *spans) {
	for _, next := range later.list {
		if known := s.find(next.cell); known != nil {
			known.low, known.high = decimal.Min(known.low, next.low), decimal.Max(known.high, next.high)
		} else {
			s.add(next)
		}
	}
}

func (s *spans) clear() {
	for i := range s.list {
		s.places[s.list[i].cell] = 0
	}
	s.list = s.list[:0]
}

// sort gives the list an order that does not depend on when it was looked at.
func (s *spans) sort() {
	slices.SortFunc(s.list, func(a, b span) int { return cmp.Compare(a.cell, b.cell) })
	for i := range s.list {
		s.places[s.list[i].cell] = int32(i + 1)
	}
}

// lap is a stretch of play that has ended, and may repeat.
type lap struct {
	game *rules.Game
	spans
	// end holds the inputs at the lap's end. clock is when it ended, and ticks how long it took.
	end          sheet.Values
	clock, ticks int64
}

func (l *lap) length() int64 { return l.ticks * l.game.Registry.Tick }

// spanOf returns a cell's span in the lap. It also covers cells that only rise, which are recorded only at the lap's ends.
func (l *lap) spanOf(c sheet.Cell) span {
	end := l.end.At(c)
	if c == l.game.Time.Cell() {
		start := rules.Seconds(l.clock - l.length())
		return span{c, start, start, rules.Seconds(l.clock)}
	}
	if s := l.find(c); s != nil {
		return span{c, s.start, decimal.Min(s.low, end), decimal.Max(s.high, end)}
	}
	return span{c, end, end, end}
}

func (l *lap) moved(c sheet.Cell) bool {
	s := l.spanOf(c)
	return s.low != s.high
}

// drift is how far a cell ends from its start.
func (l *lap) drift(c sheet.Cell) decimal.Decimal {
	if c == l.game.Time.Cell() {
		return rules.Seconds(l.length())
	}
	return l.end.At(c).Sub(l.spanOf(c).start)
}

func (l *lap) drifts(c sheet.Cell) bool { return !l.drift(c).IsZero() }

// subtract takes amounts from the spans of cells that no formula reads.
func (s *spans) subtract(by []sheet.Moved) {
	for _, taken := range by {
		if known := s.find(taken.Cell); known != nil {
			known.start, known.low, known.high = known.start.Sub(taken.From), known.low.Sub(taken.From), known.high.Sub(taken.From)
		}
	}
}

func (s *spans) clone() spans { return spans{slices.Clone(s.list), slices.Clone(s.places)} }
