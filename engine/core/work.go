package core

// This file counts what the engine does. No count is saved, since each depends on how time was split.

// effort is the work done since the player was loaded.
type effort struct {
	steps, executions int64
	// cost is all the work, as about so many sums and products.
	cost int64

	// itemized, if it is not nil, gets that cost by entry.
	itemized []int64
	// culprit is the entry that last made the engine stop.
	culprit int
	pause   func()
	// pausedAt is the cost at its last call.
	pausedAt int64
}

const (
	// costPerWork is how many sums and products make a unit of Work.
	costPerWork = 64
	// executionCost is that of one purchase, sale or completion.
	executionCost = 32
)

// Steps returns the number of ticks at which the engine has stopped since the player was loaded.
func (p *Player) Steps() int64 { return p.steps }

// Executions returns the number of purchases, sales and actions, rehearsed ones too, worked out one at a time since then.
func (p *Player) Executions() int64 { return p.executions }

// Work returns all the work since then: steps, executions, forecasts and searches.
// It is the same on every machine. A unit takes about a microsecond.
func (p *Player) Work() int64 { return p.cost / costPerWork }

// PartsOfWork is how many parts make a unit of Work.
const PartsOfWork = costPerWork

// Itemize has the later work of passing time added up by the entry that caused it, in PartsOfWork.
// The list is indexed as the registry's Entries are, and nil ends that.
func (p *Player) Itemize(byEntry []int64) { p.itemized = byEntry }

// countExecution follows each batch of a purchase, a sale or an action.
func (p *Player) countExecution(entry int) {
	p.executions++
	p.cost += executionCost
	if p.pause != nil && p.cost-p.pausedAt >= costPerPause {
		p.pausedAt = p.cost
		p.pause()
	}
	p.culprit = entry
	if p.itemized != nil {
		p.itemized[entry] += executionCost
	}
}

// itemize charges all but the executions since earlier counts to the culprit.
func (p *Player) itemize(cost, executions int64) {
	if len(p.itemized) > 0 {
		p.itemized[p.culprit] += p.cost - cost - (p.executions-executions)*executionCost
	}
}

// costPerPause is about a millisecond of work.
const costPerPause = 1000 * costPerWork

// PauseWith has pause called now and then during work that no budget divides, such as a count
// that is worked out one by one. It may block, but nothing may touch the player until it returns.
func (p *Player) PauseWith(pause func()) { p.pause = pause }

// Owed returns the game time that has yet to pass before the player is at real time now.
func (p *Player) Owed(now Millis) Millis { return max(0, p.lastTickBy(max(now, p.now))-p.clock) }
