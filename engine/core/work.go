package core

// This file counts what the engine does. No count is state: it depends on how time was split.

// effort is the work done since the player was loaded.
type effort struct {
	steps, deeds int64
	// planning is the work on forecasts and searches, in the same unit.
	planning int64

	// itemized, if it is not nil, gets the work by entry.
	itemized []int64
	// culprit is the entry that last made the engine stop.
	culprit int
	pause   func()
}

// Steps returns the number of ticks at which the engine has stopped since the player was loaded.
func (p *Player) Steps() int64 { return p.steps }

// Deeds returns the number of purchases, sales and actions, rehearsed ones too, worked out one at a time since then.
func (p *Player) Deeds() int64 { return p.deeds }

// Work returns all the work since then: steps, deeds, and forecasts at their like cost.
// It is the same on every machine. A unit takes about a fifth of a microsecond.
func (p *Player) Work() int64 { return p.effort.work() }

func (e *effort) work() int64 { return e.steps + e.deeds + e.planning }

// Itemize has the later work of passing time added up by the entry that caused it.
// The list is indexed as the registry's Entries are, and nil ends that.
func (p *Player) Itemize(byEntry []int64) { p.itemized = byEntry }

// countDeed follows each go of a purchase, a sale or an action.
func (p *Player) countDeed(entry int) {
	p.deeds++
	if p.deeds%deedsPerPause == 0 && p.pause != nil {
		p.pause()
	}
	p.culprit = entry
	if p.itemized != nil {
		p.itemized[entry]++
	}
}

// itemize charges all but the deeds since an earlier count to the culprit.
func (p *Player) itemize(before *effort) {
	if len(p.itemized) > 0 {
		p.itemized[p.culprit] += p.steps - before.steps + p.planning - before.planning
	}
}

// deedsPerPause is about a millisecond of work.
const deedsPerPause = 4096

// PauseWith has pause called now and then during work that no budget divides, such as a count
// that is worked out one by one. It may block, but nothing may touch the player until it returns.
func (p *Player) PauseWith(pause func()) { p.pause = pause }

// Owed returns the game time that has yet to pass before the player is at real time now.
func (p *Player) Owed(now Millis) Millis { return max(0, p.lastTickBy(max(now, p.now))-p.clock) }
