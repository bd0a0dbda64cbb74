package audit

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/tickless/engine/record"
)

// Verdict sums up a verification.
type Verdict struct {
	Players int64 `json:"players"`
	Tables  int64 `json:"tables"`
	Guilds  int64 `json:"guilds,omitzero"`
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
	v.Skipped, v.Guilds = v.Skipped+other.Skipped, v.Guilds+other.Guilds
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

// Verify replays a stored thing, and checks that this gives its stored state byte for byte.
func (a *Auditor) Verify(ctx context.Context, key record.Key) (Verdict, error) {
	kept, err := a.kept(ctx, key)
	if err != nil {
		return Verdict{}, err
	}
	return a.verify(ctx, kept)
}

func (a *Auditor) verify(ctx context.Context, kept record.Kept) (v Verdict, err error) {
	defer Contain(&err)
	r, v := a.replayerFor(kept.Key)
	if player := kept.Key.Player(); player != 0 && a.Also != nil {
		if err := a.Also(ctx, player); err != nil {
			return v, err
		}
	}
	from, err := a.replay(ctx, r, kept.Checkpoint, kept.Head)
	if err != nil {
		return v, err
	} else if from.Revision > kept.Revision {
		return v, fmt.Errorf("%w: its checkpoint is ahead of the stored state", ErrMismatch)
	}
	v.Events = kept.Revision - from.Revision
	err = r.compare(ctx, kept.Stored, &v)
	return v, err
}

// VerifyAll verifies every stored thing. Done hears of each, one at a time, with what is wrong, if anything.
func (a *Auditor) VerifyAll(ctx context.Context, done func(key record.Key, finding error)) (all Verdict, err error) {
	var mu sync.Mutex
	err = a.eachKept(ctx, func(ctx context.Context, a *Auditor, kept record.Kept) error {
		v, err := a.verify(ctx, kept)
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
		done(kept.Key, err)
		return nil
	})
	return all, err
}
