package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
)

// TheClock stands in the audit log for a server that lifted a ban at its end.
const TheClock = "the clock"

// DoWhatIsDue lifts the bans that have ended and makes the pushes that are due, the oldest first.
// Any number of servers may call it, and each thing happens once.
func (o *Operator) DoWhatIsDue(ctx context.Context, log *slog.Logger) error {
	due, err := o.store.DueRulings(ctx, o.config.Clock().UnixMilli())
	if err != nil {
		return fmt.Errorf("read what is due: %w", err)
	}
	var pushFailure error
	for _, ruling := range due {
		switch {
		case ruling.Kind == record.BanEnd:
			err = errors.Join(err, o.accounts.EndBan(ctx, o.auditLine(TheClock, LoggedUnban, ruling.Player, "")))
		case ruling.Kind == record.PlannedPush && pushFailure == nil: // A later push must not overtake one that will be tried again.
			pushFailure = retry(ctx, func() error { return o.pushPlanned(ctx, ruling.Subject, log) })
		}
	}
	return errors.Join(err, pushFailure)
}

// KeepDoingWhatIsDue calls DoWhatIsDue each second, until ctx ends. It logs only the first of a run of failures.
// It also moves stranded players on after a change of content, on the side, since there may be many.
func (o *Operator) KeepDoingWhatIsDue(ctx context.Context, log *slog.Logger) {
	var side sync.WaitGroup
	defer side.Wait()
	side.Go(func() { o.keepMovingStrandedOn(ctx, log) })
	for failing := false; ctx.Err() == nil; clock.Sleep(ctx, time.Second) {
		err := o.DoWhatIsDue(ctx, log)
		if err != nil && !failing && ctx.Err() == nil {
			log.Warn("the ends of bans and planned pushes are held up, and will be tried again", "error", err)
		}
		failing = err != nil
	}
}
