package audit

import (
	"context"
	"fmt"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// postReplay has no state to work out: the post office is its bulletins, one for each revision.
type postReplay struct{ contents *journal.Contents }

func (postReplay) resume(context.Context, record.Checkpoint) error { return nil }
func (postReplay) playEntry(context.Context, record.Entry) error   { return nil }
func (postReplay) checkpoint() ([]byte, error)                     { return noState, nil }

func (r postReplay) compare(ctx context.Context, stored record.Stored, _ *Verdict) error {
	sound, _, err := r.contents.ReadBulletins(ctx, stored.Key, 0)
	if lost := stored.Revision - int64(len(sound)); err == nil && lost > 0 {
		return fmt.Errorf("%w: %d of its bulletins cannot be read, so they reach nobody more", journal.ErrDamaged, lost)
	}
	return err
}
