package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// watcher is one player's side of a rules.Watch. It finds the entries, called sleepers, that a change may concern.
type watcher struct {
	*rules.Watch
	positions []ladderPosition
}

// ladderPosition is where a cell was last seen on its ladder.
type ladderPosition struct {
	value decimal.Decimal
	// passed is how many rungs lie below value.
	passed int
}

// next takes the first sleeper that is awake from a place on, or else from the start. It is -1 when all sleep.
func (w *watcher) next(s *sheet.Sheet, from int) int {
	first := w.climb(s)
	if first < 0 {
		return -1
	}
	alarm := s.Alarms.Next(w.Sleepers + from)
	if alarm < 0 || alarm >= w.End {
		alarm = first
	}
	s.Alarms.Remove(alarm)
	return alarm - w.Sleepers
}

// climb follows the ladders whose cells have changed, and returns the first sleeper's alarm that is raised, or -1.
func (w *watcher) climb(s *sheet.Sheet) int {
	for alarm := w.First; ; alarm++ {
		alarm = s.Alarms.Next(alarm)
		switch {
		case alarm < 0 || alarm >= w.End:
			return -1
		case alarm >= w.Sleepers:
			return alarm
		case w.positions == nil:
			w.positions = make([]ladderPosition, len(w.Ladders))
		}
		s.Alarms.Remove(alarm)
		w.follow(s, w.Ladders[alarm-w.First], &w.positions[alarm-w.First])
	}
}

// follow wakes the sleepers with a rung from the last value seen to the present one, both included.
func (w *watcher) follow(s *sheet.Sheet, ladder *rules.Ladder, at *ladderPosition) {
	value, rungs := s.Get(ladder.Cell), ladder.Rungs
	if s.TakeFault().At != nil {
		w.wake(s, rungs) // Whether the rules would read it is for each condition to say.
	}
	from, top := at.passed, decimal.Max(value, at.value)
	for at.passed > 0 && !rungs[at.passed-1].At.Less(value) {
		at.passed--
	}
	for at.passed < len(rungs) && rungs[at.passed].At.Less(value) {
		at.passed++
	}
	to := max(from, at.passed)
	for to < len(rungs) && rungs[to].At == top && value != at.value {
		to++
	}
	w.wake(s, rungs[min(from, at.passed):to])
	at.value = value
}

func (w *watcher) wake(s *sheet.Sheet, rungs []rules.Rung) {
	for i := range rungs {
		s.Alarms.Add(w.Sleepers + rungs[i].Sleeper)
	}
}

// ahead returns the rungs of a ladder that its cell has not passed.
func (w *watcher) ahead(s *sheet.Sheet, ladder int) []rules.Rung {
	w.climb(s)
	return w.Ladders[ladder].Rungs[w.positions[ladder].passed:]
}
