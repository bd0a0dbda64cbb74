package core_test

import (
	"maps"
	"testing"

	"example.com/tickless/engine/core"
)

func TestMilestonesAreReachedAtTheSameTickInAJump(t *testing.T) {
	listen := func(p *core.Player) map[string]core.Millis {
		reached := map[string]core.Millis{}
		p.ListenForMilestones(func(entry int, at core.Millis) { reached[p.Game().Registry().Entries[entry].ID] += at })
		return reached
	}
	eachKindOfGame(t, 12, func(t *trial) {
		defer endIfTooLong()
		jumper := t.player()
		for _, m := range t.script(t.game.Registry(), 12_000) {
			if m.pass == 0 {
				perform(jumper, m, advance)
				continue
			}
			stepper := jumper.Rewind(jumper.Now()) // A copy with no jump or lap under way.
			got, want := listen(jumper), listen(stepper)
			leaveFor(jumper, m.pass, (*core.Player).JumpEagerly)
			leaveFor(stepper, m.pass, (*core.Player).StepEveryTick)
			if !maps.Equal(got, want) {
				t.Fatalf("after %v they were reached at %v, want %v", m, got, want)
			}
		}
	})
}
