package journal

import (
	"context"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

// Advance advances the state, and keeps the scores on the way.
func (p *Player) Advance(to record.Millis, budget int) (arrived bool) {
	return p.Tally.Advance(p.Player, to, budget)
}

// TakeFaults returns the faults of the game's formulas and of the leaderboards'.
func (p *Player) TakeFaults() []core.Fault {
	return p.recordFaults(append(p.Player.TakeFaults(), p.Tally.TakeFaults()...))
}

// score reads the scores after an event. Only commands are too many to write the row for each.
func (p *Player) score(after Kind) {
	switch after {
	case Imported:
		return // An import may yet be undone, so its players are ranked once they play.
	case Advanced:
		p.Tally.Read(p.Player)
		p.Tally.Postpone(p.Now()) // The stored row may have been foreseen beyond this moment.
		return
	case Left, Parted, Switched, Stranded, Snapshot:
		p.Tally.Read(p.Player)
	default:
		p.Tally.ReadAfterChange(p.Player)
	}
	if !after.isCommand() {
		p.Tally.Hurry()
	}
}

// ScoreAsToday has a stranded player scored under the last content that they have met, like everyone else. Call it when Era or Passed has changed.
func (p *Player) ScoreAsToday(ctx context.Context) (err error) {
	p.Tally.Project = nil
	if p.Passed > p.Era {
		p.Tally.Project, err = p.contents.Projection(ctx, p.Era, p.Passed)
	}
	return err
}
