// Package metrics shows a server's work to Prometheus.
package metrics

import (
	"maps"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/history/audit"
)

// largest keeps a total inside what Prometheus can store.
var largest = decimal.New(1, 308)

// Metrics implements host.Observer.
type Metrics struct {
	registry               *prometheus.Registry
	answers                map[host.Code]prometheus.Counter
	replayed               prometheus.Counter
	commit, batch, catchUp prometheus.Histogram
	flows                  *flows
	turnedAway             *prometheus.CounterVec
}

// New registers nothing globally.
func New() *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry(), answers: map[host.Code]prometheus.Counter{}, flows: &flows{totals: journal.Totals{}}}
	m.registry.MustRegister(m.flows, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	commands := promauto.With(m.registry).NewCounterVec(
		prometheus.CounterOpts{Name: "tickless_commands_total", Help: "Answers to commands, by result."}, []string{"result"})
	m.answers[""], m.replayed = commands.WithLabelValues("accepted"), commands.WithLabelValues("replayed")
	for _, code := range host.Codes() {
		m.answers[code] = commands.WithLabelValues(string(code))
	}
	m.turnedAway = promauto.With(m.registry).NewCounterVec(
		prometheus.CounterOpts{Name: "tickless_turned_away_total", Help: "Connections and requests that met a limit."}, []string{"limit"})
	histogram := func(name, help string, first, factor float64, count int) prometheus.Histogram {
		return promauto.With(m.registry).NewHistogram(
			prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(first, factor, count)})
	}
	m.commit = histogram("tickless_commit_seconds", "The time that a transaction took.", 0.000125, 2, 17)
	m.batch = histogram("tickless_batch_size", "The players' commits in a transaction.", 1, 2, 13)
	m.catchUp = histogram("tickless_catch_up_seconds", "The time that a returning player took to reach the present.", 0.0001, 4, 11)
	return m
}

// Watch adds the counts that a host and its retention keep themselves. Call it once.
func (m *Metrics) Watch(h *host.Host, retention *audit.Retention) {
	with := promauto.With(m.registry)
	counter := func(name, help string, read func(host.Stats) int64) {
		with.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read(h.Stats())) })
	}
	counter("tickless_faults_total", "Faults in formulas.", func(s host.Stats) int64 { return s.Faults })
	counter("tickless_overruns_total", "Catch-ups that took over about ten seconds of work.", func(s host.Stats) int64 { return s.Overruns })
	counter("tickless_store_failures_total", "Errors of the database.", func(s host.Stats) int64 { return s.Failures })
	counter("tickless_panics_total", "Bugs that were contained.", func(s host.Stats) int64 { return s.Panics })
	counter("tickless_lockouts_total", "Times that a damaged save kept a player out.", func(s host.Stats) int64 { return s.Lockouts })
	counter("tickless_stranded_total", "Migrations that faulted for a player.", func(s host.Stats) int64 { return s.Stranded })
	counter("tickless_unpruned_total", "Times that a player's old entries were kept, since they do not replay.",
		func(host.Stats) int64 { return retention.Unfolded.Load() })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickless_players_loaded", Help: "Players in memory."},
		func() float64 { return float64(h.Stats().Loaded) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickless_tables_loaded", Help: "Shared tables in memory."},
		func() float64 { return float64(h.Stats().Tables) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickless_clock_doubt_seconds", Help: "How far the wall clock has leapt beyond belief."},
		func() float64 { return h.Stats().ClockDoubt.Seconds() })
}

// WatchConnections adds a server's count of WebSockets. Call it once.
func (m *Metrics) WatchConnections(count func() (open, most int)) {
	with := promauto.With(m.registry)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickless_connections", Help: "WebSockets that are open."},
		func() float64 { open, _ := count(); return float64(open) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickless_connections_limit", Help: "The most WebSockets that may be open."},
		func() float64 { _, most := count(); return float64(most) })
}

// WatchLeaderboards adds how far they are behind. Call it once.
func (m *Metrics) WatchLeaderboards(lag func() time.Duration) {
	promauto.With(m.registry).NewGaugeFunc(
		prometheus.GaugeOpts{Name: "tickless_leaderboard_lag_seconds", Help: "The longest that a score has been overdue."},
		func() float64 { return lag().Seconds() })
}

// WatchPrizes adds how many scores they wait for. Call it once.
func (m *Metrics) WatchPrizes(settling func() int) {
	promauto.With(m.registry).NewGaugeFunc(
		prometheus.GaugeOpts{Name: "tickless_settling_players", Help: "Players whose scores must be brought up to date before a period's prizes are given."},
		func() float64 { return float64(settling()) })
}

// WatchDisk adds the room that is left on the disk of a database. Call it once.
func (m *Metrics) WatchDisk(freeBytes func() (float64, error)) {
	promauto.With(m.registry).NewGaugeFunc(
		prometheus.GaugeOpts{Name: "tickless_disk_free_bytes", Help: "What the server may still write on the database's disk, or NaN if that is unknown."},
		func() float64 {
			free, err := freeBytes()
			if err != nil {
				return math.NaN()
			}
			return free
		})
}

// TurnedAway counts one more that met a limit.
func (m *Metrics) TurnedAway(limit string) { m.turnedAway.WithLabelValues(limit).Inc() }

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Answered implements host.Observer.
func (m *Metrics) Answered(code host.Code, replayed bool) {
	if replayed {
		m.replayed.Inc()
	} else {
		m.answers[code].Inc()
	}
}

// Committed implements host.Observer.
func (m *Metrics) Committed(commits int, took time.Duration) {
	m.commit.Observe(took.Seconds())
	m.batch.Observe(float64(commits))
}

// CaughtUp implements host.Observer.
func (m *Metrics) CaughtUp(took time.Duration) { m.catchUp.Observe(took.Seconds()) }

// Moved implements host.Observer.
func (m *Metrics) Moved(moved journal.Totals) {
	m.flows.mu.Lock()
	defer m.flows.mu.Unlock()
	for flow, by := range moved {
		m.flows.totals.Add(flow, by)
	}
}

// flows sums in decimals, and makes floats only when it is scraped.
type flows struct {
	mu     sync.Mutex
	totals journal.Totals
}

var (
	sources = prometheus.NewDesc("tickless_source_total", "What players gained, by quantity and cause.", []string{"quantity", "cause"}, nil)
	sinks   = prometheus.NewDesc("tickless_sink_total", "What players spent or lost, by quantity and cause.", []string{"quantity", "cause"}, nil)
)

// Describe implements prometheus.Collector.
func (*flows) Describe(to chan<- *prometheus.Desc) {
	to <- sources
	to <- sinks
}

// Collect implements prometheus.Collector.
func (f *flows) Collect(to chan<- prometheus.Metric) {
	f.mu.Lock()
	totals := maps.Clone(f.totals)
	f.mu.Unlock()
	for flow, total := range totals {
		description := sources
		if flow.Sink {
			description = sinks
		}
		value, _ := strconv.ParseFloat(decimal.Min(total.Abs(), largest).String(), 64) // it is a number, and in range
		to <- prometheus.MustNewConstMetric(description, prometheus.CounterValue, value, flow.Quantity, flow.Cause)
	}
}
