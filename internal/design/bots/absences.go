package bots

import (
	"slices"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/catchup"
)

// Absence is the cost of the longest absence from one state of a run. The run itself goes on without it.
type Absence struct {
	// Stage is "early", "middle", "late" or "fight".
	Stage string
	// At is when the player left.
	At core.Millis
	catchup.Cost
}

// stages say after which part of a run each absence begins.
var stages = [...]struct {
	name    string
	divisor core.Millis
}{{"early", 100}, {"middle", 2}, {"late", 1}}

// absences holds the measurements of absences, which run in the background while the bot plays on.
type absences struct {
	measured [len(stages)]Absence
	begun    int
	// fighter is the player as it last began a fight that repeats, and fight is that absence.
	fighter   *core.Player
	fight     Absence
	measuring sync.WaitGroup
}

// measureAbsences sends a copy of the player away for each stage that has come.
func (b *bot) measureAbsences() {
	for ; b.AbsenceBudget > 0 && b.begun < len(stages) && b.elapsed() >= b.Length/stages[b.begun].divisor; b.begun++ {
		absence, twin := &b.measured[b.begun], b.player.Clone()
		absence.Stage, absence.At = stages[b.begun].name, b.elapsed()
		b.measuring.Go(func() { absence.Cost = catchup.Measure(twin, b.AbsenceBudget) })
	}
}

// awaitAbsences returns the measurements once all have ended.
func (b *bot) awaitAbsences() []Absence {
	var fights []Absence
	if b.fighter != nil {
		b.fight.Cost = catchup.Measure(b.fighter, b.AbsenceBudget)
		fights = append(fights, b.fight)
	}
	b.measuring.Wait()
	return slices.Concat(b.measured[:b.begun], fights)
}

// endlessFood is more than any absence eats.
var endlessFood = decimal.New(1, 12)

// noteFight keeps a copy of a player who has begun a fight. The copy is given food without end,
// since a bot brings only what its job needs, and a person may bring enough for a month.
func (b *bot) noteFight(recipe int) {
	if b.AbsenceBudget == 0 || !b.entries[b.recipes[recipe].entry].Repeat {
		return
	}
	b.fighter, b.fight = b.player.Clone(), Absence{Stage: "fight", At: b.elapsed()}
	if food := b.terms[recipe].food; food != none {
		for _, part := range b.portion(food) {
			b.fighter.Set([]core.Assignment{{Entry: part.Entry, To: endlessFood}})
		}
	}
}
