package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Earliest returns the oldest state that is kept of a player, which is their checkpoint or else follows their first event.
func (a *Auditor) Earliest(ctx context.Context, player record.PlayerID) (state *core.Player, era int, revision int64, err error) {
	head, err := a.Head(ctx, player.Key())
	if err != nil {
		return nil, 0, 0, err
	}
	r, err := a.Resume(ctx, player)
	if err == nil && r.Revision == 0 {
		enough := errors.New("one event is enough")
		err = a.Events(ctx, head, 0, func(e *journal.Event) error { return cmp.Or(r.Play(ctx, e), enough) })
		if errors.Is(err, enough) {
			err = nil
		}
	}
	if err != nil {
		return nil, 0, 0, err
	}
	if r.current() == nil {
		return nil, 0, 0, fmt.Errorf("%w: no state is kept", ErrMismatch)
	}
	return r.current(), r.Era, r.Revision, nil
}

// StartOver makes a player's stored state their checkpoint, for one whose journal is past mending. Their totals begin again.
func (a *Auditor) StartOver(ctx context.Context, p *journal.Player) error {
	r := &Replay{State: p.Player, Revision: p.Revision, Era: p.Era, Passed: p.Passed, Following: p.Following, player: p.ID}
	body, err := r.checkpoint()
	if err != nil {
		return err
	}
	return a.Store.Fold(ctx, []record.Checkpoint{{Key: p.Key, Revision: p.Revision, Body: body}})
}
