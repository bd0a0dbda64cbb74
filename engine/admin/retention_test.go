package admin_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"flag"
	"math/rand/v2"
	"net"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/proof/client"
)

func TestPrunedIDIsExpiredAndTheAuditStaysWhole(t *testing.T) {
	r := newRig(t, farm)
	c, old := r.connect(1), r.id()
	c.send(old, core.Act, "reap")
	r.wait(2 * day)
	recent := r.id()
	c.send(recent, core.Act, "reap")
	before := must(r.History(t.Context(), 1, 0, 10))
	r.sweep(day)
	equal(t, r.rows(), 1)
	equal(t, must(r.History(t.Context(), 1, 0, 10)), admin.History{Pruned: 2, Lines: before.Lines[2:], Totals: before.Totals})
	check(t, r.restart())
	c = r.connect(1)
	equal(t, c.send(old, core.Act, "reap").Code, host.Expired)
	equal(t, c.send(recent, core.Act, "reap").Replayed, true)
	c.has("grain", "172820")
	r.verified()
}

// deaf is a listener that nobody calls.
type deaf chan struct{}

func (d deaf) Accept() (net.Conn, error) {
	<-d
	return nil, net.ErrClosed
}

func (d deaf) Close() error {
	close(d)
	return nil
}

func (deaf) Addr() net.Addr { return &net.UnixAddr{} }

func TestServerPrunesByDefault(t *testing.T) {
	r := newRig(t, farm)
	r.connect(1).leave()
	synctest.Test(t, func(t *testing.T) {
		ahead := time.Until(r.now.Add(7*day - time.Hour))
		s := must(server.New(t.Context(), r.game, server.Config{Store: r.store, Clock: func() time.Time { return time.Now().Add(ahead) }}))
		go func() { _ = s.Serve(t.Context(), make(deaf)) }()
		time.Sleep(time.Hour)
		equal(t, r.rows(), 2)
		time.Sleep(10 * time.Hour)
		equal(t, r.rows(), 0)
	})
}

func TestLongAbsentPlayerLeavesNoEntriesAndCanBeRestored(t *testing.T) {
	r := newRig(t, farm+`offline: limit: "100s"`)
	r.connect(1).leave()
	for range 10 {
		r.wait(day)
		r.sweep(day / 2)
		equal(t, r.rows(), 0)
		r.verified()
	}
	r.connect(1).do(core.Act, "burn")
	must(r.restore(1, admin.Restore{At: r.now.Add(-5 * day)}))
	r.connect(1).has("grain", "100")
	r.verified()
}

func TestOldIDCannotFoldAwayRecentHistory(t *testing.T) {
	r := newRig(t, farm)
	c, old := r.connect(1), r.id()
	r.wait(day)
	c.do(core.Act, "reap")
	c.send(old, core.Act, "reap")
	r.wait(time.Hour)
	r.sweep(day)
	equal(t, len(must(r.History(t.Context(), 1, 0, 10)).Lines), 2)
}

func TestEntriesThatDoNotReplayAreKept(t *testing.T) {
	s := &rotten{Store: memory.New()}
	r := rigOn(t, s, farm, 2)
	r.connect(1).do(core.Act, "reap")
	r.connect(2).do(core.Act, "reap")
	s.entry = func(e *record.Entry) { e.Body = bytes.ReplaceAll(e.Body, []byte("reap"), []byte("reek")) }
	r.wait(2 * day)
	equal(t, r.sweep(day).Unfolded.Load(), 1)
	equal(t, r.rows(), 2)
	equal(t, must(r.History(t.Context(), 1, 0, 10)).Lines[1].Problem != "", true)
}

// lively has prices, draws and an automation, so that a slip in a replay shows.
const lively = farm + `
generators: barn: {cost: grain: {base: 10, growth: 1.5}, produces: grain: 0.3}
actions: forage: outcomes: [{weight: 1, gain: gems: 1}, {weight: 2, gain: grain: 7}]
automations: builder: {buy: "barn", every: "1m"}
`

func TestWhateverHappensTheJournalReplaysAndTheTotalsAddUp(t *testing.T) {
	versions := []string{lively, lively + `tick: "1s"`, lively + `migrations: [{name: "m", sets: gems: "gems * 2 + 0 / gems", inverse: scales: gems: 0.5}]`}
	for seed := range uint64(8) {
		r, random := newRig(t, lively), rand.New(rand.NewPCG(seed, 6))
		c := r.connect(1)
		for step := range 200 {
			skewed := record.ID(client.NewID(r.now.UnixMilli() + random.Int64N(3000_000) - 2800_000))
			switch n := random.IntN(20); n {
			case 0:
				c.leave()
				r.wait(time.Duration(random.IntN(30)) * time.Minute)
				c = r.connect(1)
			case 1:
				check(t, r.restart())
				r.wait(time.Duration(random.IntN(5)) * time.Second)
				c = r.connect(1)
			case 2:
				must(r.grant(1, strconv.Itoa(step), "gems", "3"))
			case 3:
				_, err := r.restore(1, admin.Restore{At: r.now.Add(-time.Duration(random.IntN(60)) * time.Minute)})
				if _, isRefusal := errors.AsType[*admin.Refusal](err); !isRefusal {
					check(t, err)
				}
			case 4:
				if step%3 == 0 {
					must(r.Push(t.Context(), "ann", game(versions[random.IntN(len(versions))])))
				}
			case 5, 6:
				// Sweeps are cut short at random.
				ctx, cancel := context.WithCancel(t.Context())
				retention := audit.Retention{Auditor: r.Auditor, Period: time.Hour, Log: r.logger(), Rest: func() {
					if random.IntN(4) == 0 {
						cancel()
					}
				}}
				_ = retention.Sweep(ctx, r.now)
				cancel()
				equal(t, retention.Unfolded.Load(), 0)
			case 7, 8, 9:
				r.wait(time.Duration(random.IntN(600_000)) * time.Millisecond)
			default:
				c.send(skewed, core.Act, []string{"reap", "forage", "forage", "burn"}[n%4])
			}
		}
		c.do(core.Act, "reap")
		r.verified()
		h := must(r.History(t.Context(), 1, 0, 0))
		equal(t, h.Pruned > 0, true)
		for _, held := range must(r.Show(t.Context(), 1)).Holdings[:2] {
			rest := held.Amount
			for _, total := range h.Totals {
				if total.Quantity == held.ID {
					rest = rest.Sub(total.By)
				}
			}
			equal(t, rest.Abs().Less(decimal.New(1, -20)), true)
		}
	}
}

// soak plays ten retention periods on SQLite, and returns the size of the database after each.
// Rest is called between the pieces of each sweep, where a server's commits get their turn.
func soak(t testing.TB, players, clicks int, rest func(*tab)) (sizes []int64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "soak.db")
	s := must(sqlite.Open(t.Context(), path))
	defer func() { check(t, s.Close()) }()
	outside := must(sql.Open("sqlite", path))
	defer outside.Close()
	r := rigOn(t, s, farm, players)
	tabs := make([]*tab, players)
	for i := range tabs {
		tabs[i] = r.connect(record.PlayerID(i + 1))
	}
	retention := audit.Retention{Auditor: r.Auditor, Period: 4 * day, Log: r.logger(), Rest: func() { rest(tabs[0]) }}
	for range 10 {
		for range 4 {
			for _, c := range tabs {
				c.replies = nil
				for range clicks {
					c.Command("", r.id(), core.Command{Op: core.Act, Target: "reap"})
				}
			}
			r.wait(day)
			check(t, retention.Sweep(t.Context(), r.now))
			check(t, r.Statistics(nil).AddUp(t.Context(), func() bool { return true }))
		}
		// Pages in the log count too, and free ones, so this is the most that the file has needed.
		var size int64
		check(t, outside.QueryRowContext(t.Context(), `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size))
		sizes = append(sizes, size)
	}
	r.verified()
	return sizes
}

func TestFileSizeLevelsOverTenRetentionPeriods(t *testing.T) {
	between := 0
	sizes := soak(t, 20, 60, func(c *tab) {
		c.do(core.Act, "reap")
		between++
	})
	// Without pruning, the last five periods would nearly double the file.
	if t.Log(sizes); sizes[9] > sizes[4]*21/20 || between < 4*36 {
		t.Errorf("the sizes were %v, with %d commands during sweeps", sizes, between)
	}
}

// BenchmarkSoak reports the longest that a commit could have waited: the longest piece of a sweep, with the commit after it.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		var longest time.Duration
		var since, day time.Time
		sizes := soak(b, 2000, 25, func(c *tab) {
			c.do(core.Act, "reap")
			if c.rig.now.Equal(day) {
				longest = max(longest, time.Since(since))
			}
			since, day = time.Now(), c.rig.now
		})
		b.Log(sizes)
		b.ReportMetric(float64(sizes[9])/float64(sizes[2]), "size-10/size-3")
		b.ReportMetric(longest.Seconds()*1000, "longest-piece-ms")
	}
}

var (
	players = flag.Int("players", 10_000, "the players in BenchmarkVerify")
	events  = flag.Int("events", 50, "the events of each: beginning, leaving, and commands in between")
)

// BenchmarkVerify replays players whose entries lie far apart, as those of a real crowd do.
func BenchmarkVerify(b *testing.B) {
	s := must(sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "verify.db")))
	defer func() { check(b, s.Close()) }()
	r := rigOn(b, s, farm, *players)
	for first := 0; first < *players; first += 2000 {
		var tabs []*tab
		for player := first; player < min(first+2000, *players); player++ {
			tabs = append(tabs, r.dial(record.PlayerID(player+1)))
		}
		for range *events - 2 {
			for _, c := range tabs {
				c.replies = c.replies[:0]
				c.Command("", r.id(), core.Command{Op: core.Act, Target: "reap"})
			}
			r.wait(300 * time.Millisecond)
		}
		for _, c := range tabs {
			c.Close()
		}
	}
	r.settle()
	r.host = nil
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for b.Loop() {
		r.verified()
	}
	b.ReportMetric(float64(b.N**events**players)/b.Elapsed().Seconds(), "events/s")
}
