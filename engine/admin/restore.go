package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/board"
)

// Restore names the moment to go back to: just after a revision, or a time.
type Restore struct {
	Revision int64     `json:"revision,omitzero"`
	At       time.Time `json:"at,omitzero"`
	Note     string    `json:"note,omitempty"`
}

// Restored is the answer to a restore.
type Restored struct {
	// Revision is the new one, and From the one that it goes back to.
	Revision int64 `json:"revision"`
	From     int64 `json:"from"`
	// Kept lists what was granted since, or moved to and from tables and guilds, and has been again. Unplaced lists the grants that could not be, and why.
	Kept     []string `json:"kept"`
	Unplaced []string `json:"unplaced"`
	// Estimated says that a damaged save was rebuilt with other random outcomes, since the engine's arithmetic has changed.
	Estimated bool `json:"estimated,omitzero"`
}

// Restore makes an earlier state the player's next revision, with the grants and the
// net transfers with tables and guilds that they have had since. It also mends a damaged save, from the journal.
func (o *Operator) Restore(ctx context.Context, by string, player record.PlayerID, to Restore) (result Restored, err error) {
	if (to.Revision == 0) == to.At.IsZero() || to.Revision < 0 {
		return result, refuse(BadRequest, "name either a revision or a time to go back to")
	}
	if err := checkText("note", to.Note); err != nil {
		return result, err
	}
	var past *past
	err = retry(ctx, func() error {
		moved := journal.Totals{}
		p, now, damaged, err := o.fetchOrRebuild(ctx, player, moved)
		if err != nil {
			return err
		}
		if len(p.Pending) > 0 && !damaged && past == nil {
			// With these stored, the journal holds all that has happened up to now.
			if err := o.amend(ctx, p, record.Amendment{}, moved); err != nil {
				return err
			}
			clear(moved)
		}
		head := p.Committed()
		if past == nil {
			past, err = o.findPast(ctx, head, to, now.At, damaged)
			if err != nil {
				return err
			}
		}
		// Each attempt reads only what is new, so that a busy player cannot keep it from landing.
		if err := o.Events(ctx, head, past.upTo, func(e *journal.Event) error { return past.carry(ctx, e) }); err != nil {
			return err
		}
		earlier, kept, err := past.present(ctx, p.Era)
		if err != nil {
			return err
		}
		seed, err := journal.DrawSeed(o.config.Seeds)
		if err != nil {
			return err
		}
		earlier.SetPerks(p.Perks())
		p.Tally.TakeBack(p.Player, board.Restore{To: past.From, ToAt: earlier.Now(), Rewound: past.rewound}, past.restores)
		p.Replace(p.Restore(earlier).Reseed(seed))
		event := p.Event(journal.Restored)
		event.By, event.Note, event.To, event.Save = by, to.Note, past.From, p.Save()
		p.Note(event, now)
		result = past.Restored
		result.Revision, result.Kept = p.Revision, kept
		line := o.auditLine(by, "restore", player, strings.TrimSpace(fmt.Sprintf("to revision %d %s", past.From, to.Note)))
		return o.amend(ctx, p, record.Amendment{Audit: line}, moved)
	})
	return result, err
}

func (o *Operator) fetchOrRebuild(ctx context.Context, player record.PlayerID, moved journal.Totals) (p *journal.Player, now journal.Moment, damaged bool, err error) {
	now, err = o.Now(ctx)
	if err != nil {
		return nil, now, false, err
	}
	p, err = o.Contents.Load(ctx, player)
	damaged = errors.Is(err, journal.ErrDamaged)
	if damaged {
		p, err = o.rebuild(ctx, player, now)
	}
	if err != nil {
		return nil, now, damaged, ifMissing(player.Key(), err)
	}
	if p.Player == nil {
		return nil, now, false, refuse(Refused, "player %s has not played yet", player)
	}
	p.Listen(moved.Hear)
	p.RecordActivity()
	if damaged {
		return p, now, true, catchUp(ctx, p, now) // Nothing is stored of a mended save until it is whole.
	}
	return p, now, false, p.CatchUp(ctx, now, keeping{straight{ctx}, o, now, moved})
}

// rebuild replays a player whose stored state is of no use.
func (o *Operator) rebuild(ctx context.Context, player record.PlayerID, now journal.Moment) (*journal.Player, error) {
	stored, err := o.store.Load(ctx, player.Key())
	if err != nil {
		return nil, err
	}
	newest := record.FirstID(now.At + record.MaxLead + 1)
	replay, err := o.Follow(ctx, stored.Head, func(r *audit.Replay) func(*journal.Event) error {
		return func(e *journal.Event) error {
			if e.ID.After(newest) {
				newest = e.ID
			}
			return r.Play(ctx, e)
		}
	})
	if err != nil {
		return nil, err
	}
	replay.AcceptEstimate()
	if replay.State == nil || replay.Revision != stored.Revision {
		return nil, audit.ErrCannotRebuild
	}
	p := o.Contents.Blank(player, stored)
	p.Era, p.Passed = replay.Era, replay.Passed
	p.Following = replay.Following
	p.Replace(replay.State)
	p.UsedUpTo(newest)
	return p, p.ScoreAsToday(ctx)
}
