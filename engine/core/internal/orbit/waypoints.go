package orbit

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// mostWaypoints keeps a save small, and still leaves little of a long lap to be played.
const mostWaypoints = 7

// waypoint is the state at a reset within a lap. Every lap passes through it, drift aside.
type waypoint struct {
	clock registry.Millis
	// values holds the cells that had changed since the mark, in order.
	values []sheet.Moved
}

// route holds a waypoint at every so many resets. Its waypoints are never changed, so copies share them.
type route struct {
	waypoints []waypoint
	// resets counts the resets since the mark. A waypoint is taken at every 2^doublings of them.
	resets, doublings int64
}

// passReset counts a reset after a mark, and takes a waypoint if one is due. That includes
// the progress of running actions, which is not otherwise recorded.
func (r *Recording) passReset(m *mark, s *sheet.Sheet, clock registry.Millis) {
	m.resets++
	if m.resets%(1<<m.doublings) != 0 {
		return
	}
	r.flush()
	w := waypoint{clock: clock}
	for _, stored := range r.game.Stored {
		if m.find(stored.Cell) != nil || r.recent.places[stored.Cell] < 0 && !s.Get(stored.Cell).IsZero() {
			w.values = append(w.values, s.Moving(stored.Cell))
		}
	}
	m.waypoints = append(slices.Clone(m.waypoints), w)
	if len(m.waypoints) > mostWaypoints {
		var everyOther []waypoint
		for i := 1; i < len(m.waypoints); i += 2 {
			everyOther = append(everyOther, m.waypoints[i])
		}
		m.waypoints = everyOther
		m.doublings++
	}
}

func (w *waypoint) find(c sheet.Cell) (place int, found bool) {
	return slices.BinarySearchFunc(w.values, c, func(v sheet.Moved, c sheet.Cell) int { return int(v.Cell - c) })
}

// subtractFromWaypoints is spans.subtract for waypoints.
func subtractFromWaypoints(waypoints []waypoint, by []sheet.Moved) []waypoint {
	waypoints = slices.Clone(waypoints)
	for i := range waypoints {
		w := &waypoints[i]
		w.values = slices.Clone(w.values)
		for _, taken := range by {
			if place, found := w.find(taken.Cell); found {
				w.values[place].From = w.values[place].From.Sub(taken.From)
			}
		}
	}
	return waypoints
}

// A stop is a clock at which the state is taken from the orbit: a waypoint in some lap, or a lap's end.

// StopBy returns the last stop that is no later than a clock.
func (o *Orbit) StopBy(clock registry.Millis) registry.Millis {
	lap := o.Ended(clock)
	stop := o.End(lap)
	for _, w := range o.waypoints {
		if at := w.clock + (lap+1)*o.length(); lap < o.laps && at <= clock {
			stop = at
		}
	}
	return stop
}

// StopAfter returns the first stop after a clock within the orbit.
func (o *Orbit) StopAfter(clock registry.Millis) registry.Millis {
	lap := o.Ended(clock) + 1
	for _, w := range o.waypoints {
		if at := w.clock + lap*o.length(); at > clock {
			return at
		}
	}
	return o.End(lap)
}

// played returns the lap that a stop lies in or ends, and what each cell was there in the lap that was played.
func (o *Orbit) played(stop registry.Millis) (lap int64, value func(sheet.Cell) decimal.Decimal) {
	lap = o.Ended(stop)
	i := slices.IndexFunc(o.waypoints, func(w waypoint) bool { return w.clock+(lap+1)*o.length() == stop })
	if i < 0 {
		return lap, o.end.At
	}
	return lap + 1, func(c sheet.Cell) decimal.Decimal {
		if place, found := o.waypoints[i].find(c); found {
			return o.waypoints[i].values[place].From
		}
		return o.spanOf(c).start
	}
}
