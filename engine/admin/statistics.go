package admin

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/operate/stats"
)

// Statistics says how the game is doing. Without a log of its own, it uses the default.
func (o *Operator) Statistics(log *slog.Logger) *stats.Statistics {
	return &stats.Statistics{Store: o.store, Contents: o.Contents, Clock: o.config.Clock, Log: cmp.Or(log, slog.Default())}
}

// EndCutOffPlay stores the end of play for the players of servers that stopped without a word, as their next visit would.
// Until then they count as online, and their last amounts are in no report. It takes those whose
// leases ended before a moment, and looks for them only if some lease has ended since an earlier one.
func (o *Operator) EndCutOffPlay(ctx context.Context, since, before record.Millis, rest func()) error {
	players, err := o.store.CutOff(ctx, since, before)
	for i := 0; i < len(players) && err == nil; i++ {
		err = retry(ctx, func() error { return o.endCutOffPlay(ctx, players[i], before) })
		if errors.Is(err, record.ErrNotFound) || audit.IsFinding(err) {
			err = nil // They are erased, or for verify to name.
		}
		rest()
	}
	return err
}

func (o *Operator) endCutOffPlay(ctx context.Context, player record.PlayerID, before record.Millis) error {
	now, err := o.Now(ctx)
	if err != nil {
		return err
	}
	p, err := o.Contents.Load(ctx, player)
	if err != nil || p.Lease.Server == 0 {
		return err
	}
	leases, err := p.LeasesBesides(ctx, 0)
	if err != nil || leases.Last().Until >= before {
		return err
	}
	moved := journal.Totals{}
	p.Listen(moved.Hear)
	p.RecordActivity()
	if err := p.LeaveAt(ctx, now.EndOfPlay(leases.Last()), straight{ctx}); err != nil {
		return err
	}
	return o.amend(ctx, p, record.Amendment{}, moved)
}
