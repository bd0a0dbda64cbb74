package journal

import (
	"context"
	"errors"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

// rewindSlack is how far past a clock's repair a player may honestly be, on a server that had yet to hear of it.
const rewindSlack = 10_000

// Moment is a point that players may be brought to.
type Moment struct {
	// At is the wall clock's time, unless a server's lease holds it back.
	At, Wall record.Millis
	// Eras is all content that had served by then.
	Eras []record.Era
}

// EndOfPlay is when play ended on a server that stopped without a word: the
// last moment that it can have shown.
func (now Moment) EndOfPlay(lease record.Lease) Moment {
	end := Moment{At: lease.Until, Wall: now.Wall}
	if now.At >= lease.Renewed {
		// The clock has not gone back, so nothing later than now was shown.
		end.At = min(end.At, now.At)
	}
	end.Eras = Begun(now.Eras, end.At)
	return end
}

// Guide takes a player through time.
type Guide interface {
	// Advance may stop short with an error, after which Reach can be called again.
	Advance(p *Player, to record.Millis) error
	// Stranded hears that a migration faulted, so that the player keeps their content.
	Stranded(p *Player, why error)
}

// AdoptArithmetic journals a Snapshot of a player who was saved under another core.Arithmetic. It comes before any other event.
func (p *Player) AdoptArithmetic(now Moment) {
	if p.arithmetic != core.Arithmetic {
		p.arithmetic, p.hasBase = core.Arithmetic, false
		event := p.Event(Snapshot)
		event.Save = p.Save()
		p.Note(event, now)
	}
}

// Reach advances the player to a moment, changing content wherever it changed, and meeting each bulletin on the way.
func (p *Player) Reach(ctx context.Context, to Moment, guide Guide) error {
	p.AdoptArithmetic(to)
	if p.Passed > len(to.Eras) && p.contents.repaired(len(to.Eras), p.Passed) {
		// The moment was read from a clock that has since been repaired, and they have met that repair already.
		to.At = min(to.At, p.Now())
	}
	for {
		bulletin, since, err := p.NextBulletin(ctx, to.Eras)
		if err != nil {
			return err
		}
		// Content goes first if the bulletin was written under it.
		newContent := p.Passed < len(to.Eras) && (to.Eras[p.Passed].Since <= since || since > to.At || p.Passed < bulletin.Era)
		if newContent {
			since = to.Eras[p.Passed].Since
		}
		err = guide.Advance(p, min(since, to.At))
		switch {
		case err != nil:
		case newContent:
			err = p.enter(ctx, to.Eras[p.Passed], to, guide)
		case since <= to.At:
			err = p.meet(ctx, bulletin, to)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (p *Player) enter(ctx context.Context, era record.Era, now Moment, guide Guide) error {
	if era.Rewinds && p.Now() > era.Since+rewindSlack {
		event := p.Event(Rewound)
		event.To = era.Since
		p.Replace(p.Player.Rewind(era.Since))
		p.Tally.Rewind(era.Since)
		p.Note(event, now)
	}
	p.recordEndOfEra()
	migrated, err := p.contents.Migrate(ctx, p.Player, p.Era, era.Number)
	fault, faulted := errors.AsType[Fault](err)
	if err != nil && !faulted {
		return err
	}
	kind, note := Stranded, ""
	p.Passed = era.Number
	if faulted {
		guide.Stranded(p, fault)
		note = fault.Error()
	} else {
		kind, p.Era = Switched, era.Number
	}
	if !faulted && migrated != p.Player {
		p.Replace(migrated)
	}
	if err := p.ScoreAsToday(ctx); err != nil {
		return err
	}
	event := p.Event(kind)
	event.Note = note
	p.Note(event, now)
	return p.renewPerks(ctx, now)
}

// LeaveAt ends the player's play at a moment.
func (p *Player) LeaveAt(ctx context.Context, end Moment, guide Guide) error {
	if err := p.Reach(ctx, end, guide); err != nil {
		return err
	}
	p.Leave()
	p.Lease, p.Others = record.Lease{}, nil
	p.Note(p.Event(Left), end)
	return nil
}

// CatchUp brings the player to the present. It starts no play, and ends only that of servers which have all stopped.
func (p *Player) CatchUp(ctx context.Context, now Moment, guide Guide) error {
	last := p.Lease
	if len(p.Others) > 0 {
		leases, err := p.LeasesBesides(ctx, 0)
		if err != nil {
			return err
		}
		last = leases.Last()
	}
	if p.Lease.Server != 0 && last.Until < now.At {
		if err := p.LeaveAt(ctx, now.EndOfPlay(last), guide); err != nil {
			return err
		}
	}
	return p.Reach(ctx, now, guide)
}
