package forecast

import (
	"example.com/tickless/engine/core/internal/arena"
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
)

// Arena is the memory of one forecast, which the next uses again. The zero Arena is ready.
type Arena struct {
	forecast Forecast
	planner  planner
	guess    guess
	streams  arena.Arena[stream]
	drives   arena.Arena[drive]
	curves   curve.Arena
}

// draft clears the arena for a new draft.
func (r *Arena) draft(game *rules.Game, s *sheet.Sheet, player Player) *planner {
	r.forecast.clear()
	r.streams.Reset()
	r.drives.Reset()
	r.curves.Reset()
	p := &r.planner
	atEnd, midTick, beats := p.atEnd.cleared(), p.midTick.cleared(), p.beats.cleared()
	*p = planner{
		Forecast: &r.forecast, guess: &r.guess, game: game, sheet: s, player: player, arena: r,
		streams: p.streams[:0], flowing: zeroed(p.flowing, len(game.Flowing)), gaps: zeroed(p.gaps, len(game.Converters)), waiting: p.waiting[:0], drives: p.drives[:0],
	}
	p.Forecast.planner = p
	p.time = r.curves.Line(s.Of(game.Time), game.TickSeconds)
	p.atEnd, p.midTick = lens{p: p, first: 1, every: 1, known: atEnd}, lens{p: p, mid: true, first: 1, every: 1, known: midTick}
	p.beats.known = beats
	return p
}

func (f *Forecast) clear() {
	*f = Forecast{planner: f.planner, event: farthest, window: firstWindow, guards: f.guards[:0], accounts: f.accounts[:0], counters: f.counters[:0], moved: f.moved[:0]}
}

// zeroed returns n zero values, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }
