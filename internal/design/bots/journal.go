package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Never is the time of what did not happen.
const Never core.Millis = -1

// Reachable are the kinds of entry that a player can reach.
const Reachable = registry.AnyKind &^ (1<<registry.Value | 1<<registry.Setting)

// waitsKept is how many of the longest waits a journal holds.
const waitsKept = 10

// Journal is how a run went. Its times are real time since the start, and its
// entries are places in the registry's Entries.
type Journal struct {
	Game *registry.Game
	Persona
	// Length is how long the run lasted.
	Length core.Millis
	// Arrived says that it ended because its Until held or, with UntilFaulted, faulted.
	Arrived, UntilFaulted bool
	// Faults is what ended it, if any did.
	Faults []core.Fault
	// Player is the state that it ended in.
	Player *core.Player

	Entries []Record
	// Purchases include resets.
	Purchases []Purchase
	// Waits are the longest, the longest first.
	Waits   []Wait
	Samples []Sample
	// Quantities are the entries whose Amounts a Sample holds.
	Quantities []int
	// Skills are the values whose Levels a Sample holds.
	Skills []int
	// Goal is nil unless the outing had one.
	Goal *Goal
	// Absences is empty unless the outing asked for them.
	Absences []Absence

	// lastPurchase is in time at the game, and lastPurchaseAt in real time.
	lastPurchase, lastPurchaseAt core.Millis
}

// Goal is how the bot fared with the goal that it was set.
type Goal struct {
	Text    string
	Reached core.Millis
}

// Record is what became of one entry.
type Record struct {
	// Reached is when it was first held, bought, completed, active, at work or won.
	Reached core.Millis
	// Unlocked is when it was first on offer to the bot, at whatever price.
	Unlocked core.Millis
	// Bought counts purchases over all runs or, for a resetting action, resets.
	Bought decimal.Decimal
	// Final is what its id read at the end or, for an action, its `times`.
	Final decimal.Decimal
	// Worked is how long a timed action ran, as far as the bot saw.
	Worked core.Millis
	// Worn says that an item was worn at the end.
	Worn bool
	// Affordable says that the bot could have bought it at some time.
	Affordable bool
	// Payback is the fewest seconds in which it would ever have earned its price back,
	// or decimal.Largest. It counts only if the entry was Appraised.
	Payback decimal.Decimal
	// Appraised says that the payback bot weighed it, and that income to spend is all that it bears on.
	Appraised bool
}

// Purchase is a purchase or a reset.
type Purchase struct {
	At    core.Millis
	Entry int
	Count decimal.Decimal
	// Automatic ones are an automation's, and are noted up to a minute late, or more in an absence.
	Automatic bool
}

// Wait is a stretch without a purchase, a reset, an answer, a new level, a first win or new gear.
type Wait struct {
	From, To core.Millis
	// Length leaves out absences.
	Length core.Millis
	// EndedBy is what was bought at last, or -1 if the run ended first.
	EndedBy int
}

// Sample is the state at one time.
type Sample struct {
	At              core.Millis
	Amounts, Levels []decimal.Decimal
	Flows           []Flow
}

// Flow is how much of a quantity a generator or action brings in a second, before caps.
type Flow struct {
	Source, Of int
	Rate       decimal.Decimal
}

func newJournal(game *registry.Game, persona Persona) *Journal {
	blank := Record{Reached: Never, Unlocked: Never, Payback: unlimited}
	return &Journal{Game: game, Persona: persona, Entries: slices.Repeat([]Record{blank}, len(game.Entries))}
}

// Poor reports whether an entry was within the bot's means, but would never have
// earned its price back in as long as the run lasted.
func (j *Journal) Poor(entry int) bool {
	r := j.Entries[entry]
	return r.Appraised && r.Affordable && seconds(j.Length).Less(r.Payback)
}

func (j *Journal) reach(entry int, at core.Millis) {
	if r := &j.Entries[entry]; r.Reached == Never {
		r.Reached = at
	}
}

func (j *Journal) offered(entry int, affordable bool, at core.Millis) {
	r := &j.Entries[entry]
	r.Affordable = r.Affordable || affordable
	if r.Unlocked == Never {
		r.Unlocked = at
	}
}

func (j *Journal) appraised(entry int, effort, gain number) {
	r := &j.Entries[entry]
	r.Appraised = true
	if gain.Sign() > 0 {
		r.Payback = decimal.Min(r.Payback, ratio(effort, gain))
	}
}

func (j *Journal) purchase(p Purchase, played core.Millis) {
	j.reach(p.Entry, p.At)
	j.Entries[p.Entry].Bought = j.Entries[p.Entry].Bought.Add(p.Count)
	if last := len(j.Purchases) - 1; last >= 0 && j.Purchases[last] == (Purchase{p.At, p.Entry, j.Purchases[last].Count, p.Automatic}) {
		j.Purchases[last].Count = j.Purchases[last].Count.Add(p.Count)
	} else {
		j.Purchases = append(j.Purchases, p)
	}
	j.endWait(p.Entry, p.At, played)
}

func (j *Journal) reset(action int, count number, at, played core.Millis) {
	j.purchase(Purchase{At: at, Entry: action, Count: count}, played)
}

func (j *Journal) endWait(entry int, at, played core.Millis) {
	wait := Wait{j.lastPurchaseAt, at, played - j.lastPurchase, entry}
	j.lastPurchase, j.lastPurchaseAt = played, at
	place := len(j.Waits)
	for place > 0 && j.Waits[place-1].Length < wait.Length {
		place--
	}
	if wait.Length > 0 && place < waitsKept {
		j.Waits = slices.Insert(j.Waits, place, wait)
		j.Waits = j.Waits[:min(len(j.Waits), waitsKept)]
	}
}

func (j *Journal) close(b *bot) {
	j.Length, j.Quantities, j.Player = b.elapsed(), b.quantities, b.player
	j.Skills, j.Absences = b.skills, b.awaitAbsences()
	j.endWait(none, j.Length, b.played)
	for i, e := range b.entries {
		r := &j.Entries[i]
		r.Final, r.Worn = b.player.Own(i), e.Slot != "" && b.isWorn(i)
		if e.Kind == registry.Action {
			r.Final = b.eval(b.facts[i].count)
		}
		r.Appraised = r.Appraised && !b.hasHiddenWorth(i) && b.bearsOnMoney(i, map[int]bool{})
	}
}
