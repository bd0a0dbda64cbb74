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
	// Agreed, Drawn and Differed count the players with play from before the engine's arithmetic changed.
	// That part has passed its checksums and has no gap, but today's rules can only estimate it.
	Agreed   int64 `json:"earlierAgreed"`
	Drawn    int64 `json:"earlierDrawn"`
	Differed int64 `json:"earlierDiffered"`
	// Skipped could not be replayed at all, so only their checksum was checked.
	Skipped int64 `json:"skipped"`
	Failed  int64 `json:"failed"`
}

func (v *Verdict) add(other Verdict) {
	v.Players, v.Tables, v.Events = v.Players+other.Players, v.Tables+other.Tables, v.Events+other.Events
	v.Agreed, v.Drawn, v.Differed = v.Agreed+other.Agreed, v.Drawn+other.Drawn, v.Differed+other.Differed
	v.Skipped += other.Skipped
}

func (v *Verdict) count(comparison Comparison) {
	switch comparison {
	case Agreed:
		v.Agreed++
	case Drawn:
		v.Drawn++
	case Differed:
		v.Differed++
	default:
	}
}

// Verify replays a player or a table, and checks that this gives their stored state byte for byte.
func (a *Auditor) Verify(ctx context.Context, player record.PlayerID) (v Verdict, err error) {
	defer Contain(&err)
	if id := player.Table(); id != 0 {
		return a.verifyTable(ctx, id)
	}
	v.Players = 1
	if a.Also != nil {
		if err := a.Also(ctx, player); err != nil {
			return v, err
		}
	}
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
	case r.current() == nil:
		v.Skipped = 1
		return v, nil
	}
	if err := r.Conclude(ctx, stored); err != nil {
		return v, err
	}
	v.count(r.Compared)
	if !r.Estimating() && !bytes.Equal(r.State.Save(), stored.Save()) {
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
		all.add(v)
		if err != nil {
			all.Failed++
		}
		done(player, err)
		return nil
	})
	return all, err
}
