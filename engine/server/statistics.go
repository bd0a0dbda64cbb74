package server

import (
	"context"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/operate/stats"
)

// addUpEvery is how long reports wait. The more there are at once, the less each costs.
const addUpEvery = 10 * time.Second

// keepStatistics adds up reports until ctx ends, and rests for as long as it works.
func (s *Server) keepStatistics(ctx context.Context) {
	statistics := s.operator.Statistics(s.config.Log)
	for wait := time.Duration(0); clock.Sleep(ctx, wait); wait = addUpEvery {
		rest := clock.Pacer(ctx, 1)
		s.warnOfChore(ctx, statistics.AddUp(ctx, func() bool {
			rest()
			return ctx.Err() == nil
		}))
	}
}

// keepHealth has a checkup now and then, until ctx ends.
func (s *Server) keepHealth(ctx context.Context) {
	c := checkups{Server: s}
	for wait := time.Duration(0); clock.Sleep(ctx, wait); wait = stats.NoteEvery {
		s.warnOfChore(ctx, c.next(ctx))
	}
}

// checkups note the server's gauges, and end the play that crashes have cut off.
type checkups struct {
	*Server
	earlier host.Stats
	// noted has the times of the last two notes, or 0 for those before one that the database refused.
	noted [2]record.Millis
	// swept is the time before which all leases that had ended have been dealt with.
	swept record.Millis
}

// next takes a lease for ended only if it had by the note before last. The database has taken writes since,
// so a server that had only been waiting for the database has had time to renew its own.
func (c *checkups) next(ctx context.Context) error {
	present := c.host.Stats()
	if err := c.operator.Statistics(c.config.Log).NoteServer(ctx, present.Server, c.gauges(c.earlier, present)); err != nil {
		clear(c.noted[:])
		return err
	}
	now := c.host.Now()
	// The clock may have gone back since the note before last.
	before := min(c.noted[0], now.Add(-2*stats.NoteEvery).UnixMilli())
	c.earlier, c.noted = present, [2]record.Millis{c.noted[1], now.UnixMilli()}
	if before == 0 {
		return nil
	}
	if err := c.operator.EndCutOffPlay(journal.WithQueue(ctx, c.host.Queue), c.swept, before, clock.Pacer(ctx, 3)); err != nil {
		return err
	}
	c.swept = before
	return nil
}

// noteShutdown must not hold up a server whose database is gone.
func (s *Server) noteShutdown(ctx context.Context) {
	if s.host.Ready() && !s.config.Uncounted {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		s.warnOfChore(ctx, s.operator.Statistics(s.config.Log).NoteShutdown(ctx, s.host.Stats().Server))
	}
}

func (s *Server) warnOfChore(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.config.Log.Warn("the statistics are behind, and catch up later", "error", err)
	}
}

func (s *Server) gauges(earlier, present host.Stats) stats.Gauges {
	connections, _ := s.Connections()
	gauges := stats.Gauges{
		Connections: int64(connections), FreeBytes: -1,
		CommitMicros:         (present.Writing - earlier.Writing).Microseconds() / max(present.Transactions-earlier.Transactions, 1),
		LeaderboardLagMillis: s.LeaderboardLag().Milliseconds(), ClockDoubtMillis: present.ClockDoubt.Milliseconds(),
		StoreFailures: present.Failures, Panics: present.Panics, Lockouts: present.Lockouts, Overruns: present.Overruns,
		Unpruned: s.retention.Unfolded.Load(),
	}
	if s.config.FreeBytes != nil {
		if free, err := s.config.FreeBytes(); err == nil {
			gauges.FreeBytes = int64(free)
		}
	}
	return gauges
}
