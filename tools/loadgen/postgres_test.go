//go:build linux

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/proof/rig"
)

// The plain way to store a command: the state, a receipt and a line of the ledger, in a transaction of its own.
const (
	plainTables = `
CREATE TABLE plain_states (player bigint PRIMARY KEY, revision bigint NOT NULL, state bytea NOT NULL);
CREATE TABLE plain_receipts (player bigint, id uuid, answer bytea NOT NULL, PRIMARY KEY (player, id));
CREATE TABLE plain_ledger (player bigint, revision bigint, entry bytea NOT NULL, PRIMARY KEY (player, revision));
INSERT INTO plain_states SELECT n, 0, sha512('') FROM generate_series(0, 63) n`
	plainCommand = `BEGIN;
UPDATE plain_states SET revision = revision + 1, state = state WHERE player = :client_id RETURNING revision \gset
INSERT INTO plain_receipts VALUES (:client_id, gen_random_uuid(), 'accepted');
INSERT INTO plain_ledger VALUES (:client_id, :revision, 'act mine, for one ore');
COMMIT;
`
)

var stretch = flag.Duration("for", 5*time.Second, "the length of each measurement on PostgreSQL")

// site is a throw-away cluster with PostgreSQL's default settings, and a server to run on it.
type site struct {
	options
	cluster *pgtest.Cluster
}

func must[T any](b *testing.B) func(T, error) T {
	return func(value T, err error) T {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
}

func newSite(b *testing.B) *site {
	b.Helper()
	s := &site{options: options{InFlight: 1}, cluster: pgtest.Start(b)}
	s.rig = must[*rig.Rig](b)(rig.Open(b.Context(), rig.Flags{Dir: b.TempDir()}))
	if err := s.readGame(); err != nil {
		b.Fatal(err)
	}
	return s
}

// cpu is that of all the cluster's processes, also those that have ended.
func (s *site) cpu(b *testing.B) time.Duration {
	b.Helper()
	ticks := 0
	for _, proc := range must[procfs.Procs](b)(procfs.AllProcs()) {
		if stat, err := proc.Stat(); err == nil && (stat.PID == s.cluster.PID() || stat.PPID == s.cluster.PID()) {
			ticks += int(stat.UTime+stat.STime) + stat.CUTime + stat.CSTime
		}
	}
	return time.Duration(ticks) * 10 * time.Millisecond
}

// cost is what the database has spent.
type cost struct {
	cpu                   time.Duration
	log, journal, commits int64
}

func (s *site) cost(b *testing.B, url string) (c cost) {
	b.Helper()
	conn := must[*pgx.Conn](b)(pgx.Connect(b.Context(), url))
	defer conn.Close(b.Context())
	err := conn.QueryRow(b.Context(), `SELECT (pg_current_wal_lsn() - '0/0')::bigint, pg_total_relation_size('journal'),
		pg_snapshot_xmax(pg_current_snapshot())::text::bigint`).Scan(&c.log, &c.journal, &c.commits)
	c.cpu = must[time.Duration](b)(s.cpu(b), err)
	return c
}

func (s *site) serve(b *testing.B, url string) *client.Process {
	b.Helper()
	game := s.rig.Site(s.game)
	game.DB = url
	server := must[*client.Process](b)(game.Serve(b.Context()))
	b.Cleanup(server.Kill)
	return server
}

func micros(cpu time.Duration, n float64) float64 { return float64(cpu.Microseconds()) / n }

// play reports on players who are spread over servers, and returns their commands a second.
func (s *site) play(b *testing.B, url string, servers, players int) float64 {
	b.Helper()
	var addresses []string
	var running []*os.Process
	for range servers {
		server := s.serve(b, url)
		addresses, running = append(addresses, server.Address), append(running, server.Process)
	}
	c := must[*crowd.Crowd](b)(connectGuests(b.Context(), players, addresses...))
	defer c.Close()
	before := s.cost(b, url)
	r, each, err := rig.Play(b.Context(), c, s.load(), *stretch, running...)
	after, commands := s.cost(b, url), must[float64](b)(float64(len(r.Answers)), err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(r.Rate(), "commands/s")
	b.ReportMetric(r.Percentile(99).Seconds()*1000, "p99-ms")
	b.ReportMetric(commands/float64(after.commits-before.commits), "commands/commit")
	b.ReportMetric(micros(after.cpu-before.cpu, commands), "db-µs/command")
	b.ReportMetric(each.Server.Seconds()*1e6, "server-µs/command")
	b.ReportMetric(each.Client.Seconds()*1e6, "client-µs/command")
	b.ReportMetric(float64(after.log-before.log)/commands, "wal-B/command")
	b.ReportMetric(float64(after.journal-before.journal)/commands, "journal-B/command")
	return r.Rate()
}

func (s *site) pgbench(b *testing.B, url string) (rate float64) {
	b.Helper()
	pgtest.Exec(b, url, plainTables)
	command := exec.CommandContext(b.Context(), s.cluster.Program("pgbench"),
		"--no-vacuum", "--protocol=prepared", "--client=64", "--jobs=2", fmt.Sprint("--time=", max(1, int(stretch.Seconds()))), "--file=-", url)
	command.Stdin = strings.NewReader(plainCommand)
	before := s.cpu(b)
	output, err := command.CombinedOutput()
	found := regexp.MustCompile(`(?s)processed: (\d+).*tps = ([\d.]+)`).FindSubmatch(output)
	if err != nil || found == nil {
		b.Fatalf("%v: %s", err, output)
	}
	rate = must[float64](b)(strconv.ParseFloat(string(found[2]), 64))
	b.ReportMetric(rate, "pgbench/s")
	b.ReportMetric(micros(s.cpu(b)-before, must[float64](b)(strconv.ParseFloat(string(found[1]), 64))), "pgbench-db-µs")
	return rate
}

// The report of tools/peers holds these to their targets. Run it with -benchtime 1x.
func BenchmarkPostgresBesidePgbench(b *testing.B) {
	s := newSite(b)
	for _, players := range []int{64, 1000} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			url := s.cluster.Database(b)
			plain := s.pgbench(b, url)
			b.ReportMetric(s.play(b, url, 1, players)/plain, "x-pgbench")
		})
	}
}

// A command costs the database less the more share its commit, so this has a light load and a full one.
func BenchmarkPostgresServers(b *testing.B) {
	s := newSite(b)
	for _, s.Think = range []time.Duration{500 * time.Millisecond, 0} {
		for servers := 1; servers <= 3; servers++ {
			b.Run(fmt.Sprintf("think=%v/servers=%d", s.Think, servers), func(b *testing.B) { s.play(b, s.cluster.Database(b), servers, 1200) })
		}
	}
}

// A visit is a hello, a sync and a goodbye.
func BenchmarkPostgresVisits(b *testing.B) {
	const visits = 3000
	s := newSite(b)
	url := s.cluster.Database(b)
	server := s.serve(b, url)
	tokens := must[[]string](b)(rig.Guests(b.Context(), server.Address, visits, func(token string) string { return token }))
	before := s.cpu(b)
	conns := make([]client.Conn, visits)
	var arrivals errgroup.Group
	arrivals.SetLimit(32)
	for i := range conns {
		arrivals.Go(func() (err error) {
			conns[i], _, err = client.Connect(b.Context(), server.Address, tokens[i])
			return err
		})
	}
	err := arrivals.Wait()
	connected := must[time.Duration](b)(s.cpu(b), err)
	var syncs errgroup.Group
	for _, c := range conns {
		syncs.Go(func() error {
			_, err := c.Ask(b.Context(), `{"type":"sync","id":"s"}`)
			return err
		})
	}
	err = syncs.Wait()
	synced := must[time.Duration](b)(s.cpu(b), err)
	time.Sleep(*stretch)
	idled := s.cpu(b)
	disconnect(conns)
	err = server.Stop()
	left := must[time.Duration](b)(s.cpu(b), err)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(micros(connected-before+left-idled, visits), "db-µs/visit")
	b.ReportMetric(micros(synced-connected, visits), "db-µs/sync")
	b.ReportMetric(micros(idled-synced, stretch.Seconds()), "db-µs/idle-s")
}
