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

// keepHealth notes the server's gauges until ctx ends, and ends the play that crashes have cut off.
//
// A lease counts as ended only if it had by the time of the note before last. The database took that note,
// so a server that had only been waiting for the database has had time to renew its lease.
func (s *Server) keepHealth(ctx context.Context) {
	statistics := s.operator.Statistics(s.config.Log)
	var earlier host.Stats
	var swept, noted, notedBefore record.Millis
	for wait := time.Duration(0); clock.Sleep(ctx, wait); wait = stats.NoteEvery {
		present := s.host.Stats()
		if err := statistics.NoteServer(ctx, present.Server, s.gauges(earlier, present)); err != nil {
			s.warnOfChore(ctx, err)
			noted, notedBefore = 0, 0
			continue
		}
		if notedBefore != 0 {
			err := s.operator.EndCutOffPlay(journal.WithQueue(ctx, s.host.Queue), swept, notedBefore, clock.Pacer(ctx, 3))
			s.warnOfChore(ctx, err)
			if err == nil {
				swept = notedBefore
			}
		}
		earlier, noted, notedBefore = present, s.host.Now().UnixMilli(), noted
	}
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
