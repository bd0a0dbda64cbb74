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
//
// Its files share these words:
//
//   - A drive is an action or a purchase that repeats on a schedule, such as a repeating timed action or an automation.
//   - A lump is what one start or completion of a drive adds to a quantity, or takes from it.
//   - A leg is one input or output of a converter. It starves the converter when it has too little supply or room.
//   - A stream is one quantity with all its flows and lumps, from which its curve is solved.
//   - A lens turns a formula into a curve over the ticks at which somebody reads it.
//   - A draft is one attempt at a forecast. When it finds a supposition wrong, the next draft starts from the revised guess.
package forecast

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/sheet"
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
