package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/tickless/engine/audit"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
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
	// Kept lists what was granted since, and has been given again. Unplaced lists what could not be, and why.
	Kept     []string `json:"kept"`
	Unplaced []string `json:"unplaced"`
}

// Restore makes an earlier state the player's next revision, with the grants
// that they have had since. It also mends a damaged save, from the journal.
func (o *Operator) Restore(ctx context.Context, by string, player record.PlayerID, to Restore) (result Restored, err error) {
	if (to.Revision == 0) == to.At.IsZero() || to.Revision < 0 {
		return result, refuse(BadRequest, "name either a revision or a time to go back to")
	}
	if err := checkNote(to.Note); err != nil {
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
		head := audit.Head{Player: player, Revision: p.Revision, Last: p.Last}
		if len(p.Pending) > 0 {
			head.Revision, head.Last = p.Pending[0].Revision-1, p.Pending[0].Previous
		}
		if past == nil {
			if past, err = o.findPast(ctx, head, to, now.At); err != nil {
				return err
			}
		}
		// Each attempt reads only what is new, so that a busy player cannot keep it from landing.
		if err := o.Events(ctx, head, past.upTo, func(e *journal.Event) error { return past.carry(ctx, e) }); err != nil {
			return err
		}
		earlier, err := past.under(p.Game())
		if err != nil {
			return err
		}
		p.Tally.TakeBack(p.Player, earlier.Now())
		p.Replace(p.Restore(earlier))
		event := p.Event(journal.Restored)
		event.By, event.Note, event.To, event.Save = by, to.Note, past.From, p.Save()
		p.Note(event, now)
		result, result.Revision = past.Restored, p.Revision
		deed := o.deed(by, "restore", player, strings.TrimSpace(fmt.Sprintf("to revision %d %s", past.From, to.Note)))
		return o.amend(ctx, p, record.Amendment{Deed: deed}, moved)
	})
	return result, err
}

func (o *Operator) fetchOrRebuild(ctx context.Context, player record.PlayerID, moved journal.Totals) (p *journal.Player, now journal.Moment, damaged bool, err error) {
	if now, err = o.Now(ctx); err != nil {
		return nil, now, false, err
	}
	p, err = o.Contents.Load(ctx, player)
	if damaged = errors.Is(err, journal.ErrDamaged); damaged {
		p, err = o.rebuild(ctx, player, now)
	}
	if err != nil {
		return nil, now, damaged, err
	}
	if p.Player == nil {
		return nil, now, false, refuse(Refused, "player %s has not played yet", player)
	}
	p.Listen(moved.Hear)
	return p, now, damaged, catchUp(ctx, p, now)
}

// rebuild replays a player whose stored state is of no use.
func (o *Operator) rebuild(ctx context.Context, player record.PlayerID, now journal.Moment) (*journal.Player, error) {
	stored, err := o.store.Load(ctx, player)
	if err != nil {
		return nil, err
	}
	newest := record.FirstID(now.At + record.MaxLead + 1)
	head := audit.Head{Player: player, Revision: stored.Revision, Last: stored.Last}
	replay, err := o.Follow(ctx, head, func(r *audit.Replay) func(*journal.Event) error {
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
	if replay.State == nil || replay.Revision != stored.Revision {
		return nil, fmt.Errorf("%w, and the journal cannot rebuild it", journal.ErrDamaged)
	}
	p := o.Contents.Blank(player, stored)
	p.Era, p.Passed = replay.Era, replay.Passed
	p.Replace(replay.State)
	p.UsedUpTo(newest)
	return p, nil
}

// past is an earlier state, as it is carried through the grants and content changes since.
type past struct {
	Restored
	state    *core.Player
	upTo     int64
	contents *journal.Contents
}

func (o *Operator) findPast(ctx context.Context, head audit.Head, to Restore, now record.Millis) (*past, error) {
	at := to.At.UnixMilli()
	if to.Revision > head.Revision || to.Revision == 0 && at > now {
		return nil, refuse(Refused, "that lies ahead: the player is at revision %d, and the time is %s", head.Revision, stamp(now))
	}
	start, err := o.Resume(ctx, head.Player)
	if err != nil {
		return nil, err
	}
	target := audit.Head{Player: head.Player, Revision: start.Revision}
	err = o.Events(ctx, head, start.Revision, func(e *journal.Event) error {
		if e.Revision == to.Revision || to.Revision == 0 && e.At <= at {
			target.Revision, target.Last = e.Revision, e.ID
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	replay, err := o.Follow(ctx, target, audit.Plainly(ctx))
	switch {
	case err != nil:
		return nil, err
	case replay.State == nil:
		return nil, refuse(Refused, "the journal cannot be replayed to that moment: it is before the player began, or before an upgrade of the engine's arithmetic")
	case to.Revision != 0 && replay.Revision != to.Revision, to.Revision == 0 && replay.State.Now() > at:
		return nil, refuse(Refused, "that has been pruned: the earliest that is kept is revision %d, at %s", replay.Revision, stamp(replay.State.Now()))
	}
	// With a revision, this only lets a warp pass.
	if err := journal.Advance(ctx, replay.State, max(at, replay.State.Now())); err != nil {
		return nil, err
	}
	return &past{Restored: Restored{From: replay.Revision}, state: replay.State, upTo: replay.Revision, contents: o.Contents}, nil
}

// carry repeats a grant or a content change, in its order, so that a rescaled currency rescales its grants.
func (p *past) carry(ctx context.Context, e *journal.Event) error {
	if e.Transfers() {
		return refuse(Refused, "that would make or lose chips: at revision %d they moved between the player and table %s; "+
			"go back no further than the last such move, which the history shows", e.Revision, e.AtTable.Table)
	}
	p.upTo = e.Revision
	if e.Kind != journal.Granted && e.Kind != journal.Switched {
		return nil
	}
	game, err := p.contents.Game(ctx, e.Era)
	if err != nil {
		return err
	}
	if state, err := p.under(game); err == nil {
		p.state = state
	} else if e.Kind == journal.Granted {
		return err // Without a grant to place it can wait for later content, as a stranded player does.
	}
	for _, gift := range e.Gifts {
		told := fmt.Sprintf("%s=%v of revision %d", gift.ID, gift.Amount, e.Revision)
		if err := journal.Give(p.state, []journal.Gift{gift}); err != nil {
			p.Unplaced = append(p.Unplaced, told+": "+err.Error())
		} else {
			p.Kept = append(p.Kept, told)
		}
	}
	return nil
}

func (p *past) under(game *core.Game) (*core.Player, error) {
	if p.state.Game() == game {
		return p.state, nil
	}
	state, err := p.state.Migrate(game)
	if err != nil {
		return nil, refuse(Refused, "the earlier state cannot be brought to the present content: %v", err)
	}
	return state, nil
}

func stamp(at record.Millis) string { return timeOf(at).Format(time.RFC3339Nano) }
