// Package catchup measures the work that a server does when a player returns
// from the longest absence that earns anything. It plays that absence on the real core.
package catchup

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// WorkPerMillisecond turns counted work into a server's time. It is fixed, so that a
// game's figures are the same on every machine.
const WorkPerMillisecond = 1000

// UsualBudget is the work after which a measurement stops, unless it is asked to be sure of more.
const UsualBudget = 500 * WorkPerMillisecond

const (
	// slice is the same for every budget, since counts depend on how time is split.
	slice       = 10_000
	entriesKept = 10
)

// Cost is what one absence takes.
type Cost struct {
	// Away is real time, and Credited the game time that it earns.
	Away, Credited core.Millis
	// Counted is the work on the game time that was Played.
	Counted int64
	Played  core.Millis
	// Estimated says that the budget ran out first.
	Estimated bool
	// Work is that of the whole absence. An estimate supposes that the rest goes as the later half of what was counted.
	Work int64
	// Costliest holds the entries with the most of the counted work, the most first.
	// It is empty if the whole is too little to matter.
	Costliest []Share
	Faults    []core.Fault
}

// Share is the work that one entry caused.
type Share struct {
	// Entry is a place in the registry's Entries.
	Entry int
	Work  int64
}

// progress is how far an absence has come, and for how much work.
type progress struct {
	work   int64
	played core.Millis
}

// Measure sends a player away, and stops once the work is over the budget. It changes the player, so give it a copy.
func Measure(player *core.Player, budget int64) Cost {
	player.Return()
	player.Leave()
	var cost Cost
	cost.Away, cost.Credited = longestAbsence(player)
	player.TakeFaults() // The search tried absences that are not played.

	byEntry := make([]int64, len(player.Game().Registry().Entries))
	player.Itemize(byEntry)
	end, left := player.Now()+cost.Away, player.Clock()
	var half, done progress
	arrived := false
	for !arrived && done.work <= budget {
		if done.work <= budget/2 {
			half = done
		}
		before := player.Work()
		arrived = player.Advance(end, slice)
		work := player.Work() - before
		if !arrived {
			work = max(work, slice) // Following the real clock uses up a budget too.
		}
		done = progress{done.work + work, player.Clock() - left}
	}

	cost.Counted, cost.Played, cost.Work, cost.Estimated = done.work, done.played, done.work, !arrived
	if cost.Estimated {
		cost.Work = extrapolate(half, done, cost.Credited, player.Game().Registry().Tick)
	}
	if cost.Work >= WorkPerMillisecond {
		cost.Costliest = costliest(byEntry)
	}
	cost.Faults = player.TakeFaults()
	return cost
}

// longestAbsence returns the shortest time away that earns a player who has just left all that can be earned.
// It is rounded up to seconds or longer ticks, so that a tick that had begun does not make it an odd length.
func longestAbsence(player *core.Player) (away, credited core.Millis) {
	now, grain := player.Now(), max(player.Game().Registry().Tick, 1000)
	least, most := int64(0), registry.MaxDuration/grain+1
	credited = player.Owed(now + most*grain)
	for least < most {
		if middle := (least + most) / 2; player.Owed(now+middle*grain) < credited {
			least = middle + 1
		} else {
			most = middle
		}
	}
	return least * grain, credited
}

// extrapolate goes by the later half, because the start of an absence is often its busiest part.
func extrapolate(half, done progress, credited, tick core.Millis) int64 {
	const mostWork = 1e18
	pace, _ := decimal.FromInt(done.work - half.work).Div(decimal.FromInt(max(done.played-half.played, tick)))
	rest, _ := decimal.Min(pace.Mul(decimal.FromInt(credited-done.played)).Ceil(), decimal.FromInt(mostWork)).Int64()
	return done.work + rest
}

func costliest(byEntry []int64) []Share {
	var shares []Share
	for entry, work := range byEntry {
		if work >= core.PartsOfWork {
			shares = append(shares, Share{entry, work / core.PartsOfWork})
		}
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Work, a.Work) })
	return shares[:min(len(shares), entriesKept)]
}
