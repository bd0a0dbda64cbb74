package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Verdict sums up a verification.
type Verdict struct {
	Players int64 `json:"players"`
	Tables  int64 `json:"tables"`
	// Events were replayed, on top of the checkpoints.
	Events int64 `json:"events"`
	// Skipped players have not played since the engine's arithmetic changed, so only their checksum was checked.
	Skipped int64 `json:"skipped"`
	Failed  int64 `json:"failed"`
}

// Verify replays a player or a table, and checks that this gives their stored state byte for byte.
func (a *Auditor) Verify(ctx context.Context, player record.PlayerID) (v Verdict, err error) {
	defer Contain(&err)
	if id := player.Table(); id != 0 {
		return a.verifyTable(ctx, id)
	}
	v.Players = 1
	stored, err := a.load(ctx, player)
	if err != nil || stored.Player == nil {
		return v, err
	}
	r, err := a.Follow(ctx, Head{player, stored.Revision, stored.Last}, func(r *Replay) func(*journal.Event) error {
		v.Events = stored.Revision - r.Revision
		return Plainly(ctx)(r)
	})
	switch {
	case err != nil:
		return v, err
	case r.Revision > stored.Revision:
		return v, fmt.Errorf("%w: its checkpoint is ahead of the stored state", ErrMismatch)
	case r.State == nil:
		v.Skipped = 1
		return v, nil
	}
	// The turn that stored the state may have gone on past its last event.
	if err := errors.Join(journal.Advance(ctx, r.State, stored.Now()), journal.Advance(ctx, stored.Player, stored.Now())); err != nil {
		return v, err
	}
	if !bytes.Equal(r.State.Save(), stored.Save()) {
		return v, fmt.Errorf("%w: it gives another state than the one stored at revision %d", ErrMismatch, stored.Revision)
	}
	return v, nil
}

func (a *Auditor) load(ctx context.Context, player record.PlayerID) (*journal.Player, error) {
	if a.next != nil {
		return a.Contents.Read(ctx, player, a.next.Player)
	}
	return a.Contents.Load(ctx, player)
}

// VerifyAll verifies every player and table. Done hears of each, one at a time, with what is wrong, if anything.
func (a *Auditor) VerifyAll(ctx context.Context, done func(player record.PlayerID, finding error)) (all Verdict, err error) {
	var mu sync.Mutex
	err = a.eachShelved(ctx, func(ctx context.Context, a *Auditor, player record.PlayerID) error {
		v, err := a.Verify(ctx, player)
		if errors.Is(err, record.ErrNotFound) {
			return nil // erased meanwhile
		} else if err != nil && !IsFinding(err) {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		all.Players, all.Tables = all.Players+v.Players, all.Tables+v.Tables
		all.Events, all.Skipped = all.Events+v.Events, all.Skipped+v.Skipped
		if err != nil {
			all.Failed++
		}
		done(player, err)
		return nil
	})
	return all, err
}
