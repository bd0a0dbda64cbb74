// Package orbit finds stretches of play that repeat: actions that share their
// supplies, hover at a threshold or keep restarting a buff. These have no closed
// form within a lap, but every lap is like the first.
//
// A lap is recorded by stepping. Most cells end it where they began. The rest
// drift, by the same amount in each lap for as long as no decision in the lap
// depends on them, and the proof of that says for how many laps.
package orbit

import (
	"slices"

	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// mostProofs is how many lengths of lap are tried in one recording.
const mostProofs = 24

// Recording follows a sheet from an anchor on, while its player is stepped.
type Recording struct {
	game   *rules.Game
	sheet  *sheet.Sheet
	anchor registry.Millis
	ticks  int64

	// start, low and high are by cell: its value at the anchor, and all that it has been since, in mid-tick too.
	start, low, high sheet.Values
	changed          []sheet.Cell
	// produced and consumed are by stock: the most in any one tick.
	produced, consumed []decimal.Decimal

	// Failed proofs teach which cells must come back to their start, and what the length must be a multiple of.
	tight    []sheet.Cell
	multiple int64
	proofs   int
	// brief is how long a stretch has proved to last, which can only be part of a longer lap.
	brief int64
	// worth is the fewest ticks that an orbit must cover.
	worth int64
}

// Record starts a recording of a sheet that stands at an anchor, for an orbit of at least so many ticks in all.
func Record(game *rules.Game, s *sheet.Sheet, anchor registry.Millis, worth int64) *Recording {
	r := &Recording{
		game: game, sheet: s, anchor: anchor, start: s.Values(), low: s.Values(), high: s.Values(), multiple: 1, worth: worth,
		produced: make([]decimal.Decimal, len(game.Flowing)), consumed: make([]decimal.Decimal, len(game.Flowing)),
	}
	s.Observer = r.observe
	return r
}

func (r *Recording) observe(c sheet.Cell, value decimal.Decimal) {
	if !r.moved(c) {
		r.changed = append(r.changed, c)
	}
	r.low.Put(c, decimal.Min(r.low.At(c), value))
	r.high.Put(c, decimal.Max(r.high.At(c), value))
}

func (r *Recording) moved(c sheet.Cell) bool { return r.low.At(c) != r.high.At(c) }

// drift is how far a cell stands from its start.
func (r *Recording) drift(c sheet.Cell) decimal.Decimal { return r.sheet.Get(c).Sub(r.start.At(c)) }

func (r *Recording) drifts(c sheet.Cell) bool { return r.sheet.Get(c) != r.start.At(c) }

// Hopeless reports whether no further tick can close a lap.
func (r *Recording) Hopeless() bool { return r.proofs >= mostProofs }

// Step notes a tick that has just run, and returns the orbit if it closes a lap that is sure to repeat.
// Goals are conditions that must stay false.
func (r *Recording) Step(tick *flow.Tick, goals []*rules.Expr) *Orbit {
	r.ticks++
	for i := range tick.Stocks {
		r.produced[i] = decimal.Max(r.produced[i], tick.Stocks[i].Earned)
		r.consumed[i] = decimal.Max(r.consumed[i], tick.Stocks[i].Consumed)
		if !r.game.Flowing[i].IsResource && !r.produced[i].IsZero() {
			r.proofs = mostProofs // Generators that make generators curve.
		}
	}
	if r.ticks <= r.brief || r.ticks%r.multiple != 0 || slices.ContainsFunc(r.tight, r.drifts) || !r.inPhase() {
		return nil
	}
	r.proofs++
	laps := r.prove(goals)
	if laps < fewestLaps || laps*r.ticks < r.worth {
		r.brief = laps * r.ticks
		return nil
	}
	o := &Orbit{game: r.game, Ticks: r.ticks, Laps: laps}
	for _, c := range slices.Sorted(slices.Values(r.changed)) {
		if c != r.game.Time.Cell() {
			o.moved, o.drift = append(o.moved, sheet.Moved{Cell: c, From: r.start.At(c)}), append(o.drift, r.drift(c))
		}
	}
	return o
}

// inPhase is the cheap first test of a lap: all that keeps time stands as it did at the anchor.
func (r *Recording) inPhase() bool {
	length := r.drift(r.game.Time.Cell())
	for _, c := range r.changed {
		stored := r.game.StoredAt(c)
		if stored == nil {
			continue
		}
		switch drift := r.drift(c); stored.Field {
		case rules.FieldDraws, rules.FieldLastReal, rules.FieldEndsReal:
			r.proofs = mostProofs
			return false
		case rules.FieldWon, rules.FieldLevel:
			if !r.game.ResetsByItself {
				r.proofs = mostProofs // It will never come back.
			}
			if !drift.IsZero() {
				return false
			}
		case rules.FieldRunning, rules.FieldActive, rules.FieldHeld:
			if !drift.IsZero() {
				return false
			}
		case rules.FieldLast, rules.FieldProgress:
			if !drift.IsZero() && drift != length {
				return false
			}
		default:
		}
	}
	return true
}
