package audit

import (
	"context"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// guildReplay is a guild as its journal makes it.
type guildReplay struct {
	state    *journal.Guild
	contents *journal.Contents
}

// RebuildGuild replays a guild whose stored state is of no use.
func (a *Auditor) RebuildGuild(ctx context.Context, key record.Key) (*journal.Guild, error) {
	head, err := a.Head(ctx, key)
	if err != nil {
		return nil, err
	}
	r := &guildReplay{contents: a.Contents}
	if _, err := a.follow(ctx, r, head); err != nil {
		return nil, err
	}
	r.state.Head = head
	return r.state, nil
}

func (r *guildReplay) resume(ctx context.Context, from record.Checkpoint) (err error) {
	r.state, err = r.contents.ReadGuild(ctx, record.Stored{Head: record.Head{Key: from.Key, Revision: from.Revision}, State: from.Body})
	return err
}

func (r *guildReplay) playEntry(ctx context.Context, entry record.Entry) error {
	e, err := journal.ReadGuildEvent(entry)
	if err != nil {
		return err
	}
	if err := r.state.Enter(ctx, e.Era); err != nil {
		return err
	}
	if refusal := r.state.Play(e.Event, nil).Refusal; refusal != core.Accepted {
		return fmt.Errorf("%w: revision %d would be refused with %s", ErrMismatch, entry.Revision, refusal)
	}
	r.state.Revision = entry.Revision
	return nil
}

func (r *guildReplay) checkpoint() ([]byte, error) { return r.state.State(), nil }

func (r *guildReplay) compare(ctx context.Context, row record.Stored, _ *Verdict) error {
	stored, err := r.contents.ReadGuild(ctx, row)
	if err != nil {
		return err
	}
	if !r.state.Equal(stored.Guild) {
		return fmt.Errorf("%w: it gives another guild than the one stored at revision %d", ErrMismatch, row.Revision)
	}
	_, damaged, err := r.contents.ReadBulletins(ctx, row.Key, 0)
	if damaged > 0 {
		return fmt.Errorf("%w: %d of its bulletins cannot be read", journal.ErrDamaged, damaged)
	}
	return err
}
