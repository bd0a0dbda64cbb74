package bots

import (
	"slices"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/catchup"
)

// Absence is the cost of the longest absence from one state of a run. The run itself goes on without it.
type Absence struct {
	// Stage is "early", "middle" or "late".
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
	measured  [len(stages)]Absence
	begun     int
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
	b.measuring.Wait()
	return slices.Clone(b.measured[:b.begun])
}
