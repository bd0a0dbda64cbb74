package stepping

import (
	"maps"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// mostPhases bounds the analyses of one game. Past it, the briefest buffs are taken to end together.
const mostPhases = 6

// estimate cuts an absence into phases where buffs end, and counts each without the buffs that are over.
func estimate(game *registry.Game, s scenario) Estimate {
	e, a := Estimate{Absence: s.absence}, newAnalysis(game, s)
	spans, causes := a.buffSpans(), costliestFirst(a.causes())
	if len(causes) == 0 || len(spans) == 0 {
		e.Causes, e.Steps = causes, countSteps(causes, s.absence, game.Tick)
		return e
	}
	ends := append(slices.Compact(slices.Sorted(maps.Values(spans))), s.absence)
	var start registry.Millis
	for _, end := range ends[max(0, len(ends)-mostPhases):] {
		s.absence, s.ended = end, map[int]bool{}
		for buff, span := range spans {
			s.ended[buff] = span <= start
		}
		causes = costliestFirst(newAnalysis(game, s).causes())
		steps := countSteps(causes, end, game.Tick)
		e.Steps += steps - share(steps, start, end)
		for _, cause := range causes {
			if end < e.Absence {
				cause.Message += " while a buff lasts, up to " + Duration(end)
			}
			e.Causes = append(e.Causes, cause)
		}
		start = end
	}
	e.Causes = costliestFirst(e.Causes)
	return e
}

// share is amount * part / all, without an overflow on the way.
func share(amount, part, all int64) int64 {
	exact, _ := decimal.FromInt(amount).Mul(decimal.FromInt(part)).Div(decimal.FromInt(all))
	result, _ := exact.Int64()
	return result
}

// buffSpans says for how long in all each buff is active, of those that do not last the whole absence.
func (a *analysis) buffSpans() map[int]registry.Millis {
	restarts := map[int]int64{}
	for _, r := range a.repetitions {
		count := func(buff registry.Ref) {
			restarts[buff.Index] = min(restarts[buff.Index]+a.absence/r.period, a.absence)
		}
		if action := &a.Entries[r.action]; a.forcedOnly {
			(&registry.Entry{Starts: action.Starts}).Started(count) // an outcome only may be drawn
		} else {
			action.Started(count)
		}
	}
	spans := map[int]registry.Millis{}
	for i := range a.Entries {
		if a.Entries[i].Kind != registry.Buff {
			continue
		}
		if length, runs := a.buffRuns(i, restarts[i]); length > 0 && runs <= (a.absence-1)/length {
			spans[i] = length * runs
		}
	}
	return spans
}

// buffRuns is how long a buff lasts, or 0 if that has no bound, and how often it runs in an absence.
func (a *analysis) buffRuns(buff int, restarts int64) (length registry.Millis, runs int64) {
	switch e := &a.Entries[buff]; {
	case e.Schedule != nil && e.Schedule.Every != 0:
		return e.Schedule.Until - e.Schedule.From, 1 + a.absence/e.Schedule.Every
	case e.Schedule != nil:
		return e.Schedule.Until - e.Schedule.From, 1
	case e.Duration == nil, e.Extends && !a.forcedOnly: // a player may pile it up
		return 0, 0
	default:
		return max(a.cycle(buff), a.Tick), 1 + restarts
	}
}
