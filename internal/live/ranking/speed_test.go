package ranking_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/rules/board"
)

const mine = `package mine
id: "mine", name: "Mine"
resources: ore: {}
generators: miner: {start: 1, produces: ore: 1}
actions: {dig: {gain: ore: 3, perSecond: 1e9}, spend: cost: ore: 1}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type site struct {
	path    string
	game    *core.Game
	store   *sqlite.Store
	host    *host.Host
	ranking *ranking.Ranking
}

func open(b *testing.B, boards string) *site {
	compiled := compile.Text(mine + boards)
	s := &site{path: filepath.Join(b.TempDir(), "game.db"), game: core.NewGame(must(compiled.Game, compiled.Err()))}
	s.store = must(sqlite.Open(b.Context(), s.path))
	b.Cleanup(func() { _ = s.store.Close() })
	s.host = must(host.Open(b.Context(), compiled.Game, host.Config{Store: s.store, Limits: host.Limits{CommandRate: host.Unlimited}}))
	s.ranking = ranking.New(ranking.Config{Store: s.store, Contents: s.host.Contents(), Now: time.Now, Log: slog.Default()})
	return s
}

// medianRatio times the two in turns, so that a noisy machine slows both alike.
func medianRatio(b *testing.B, base, other func()) (ratio float64, baseTook, otherTook time.Duration) {
	timed := func(work func(), total *time.Duration) float64 {
		start := time.Now()
		work()
		*total += time.Since(start)
		return time.Since(start).Seconds()
	}
	var ratios []float64
	for b.Loop() {
		first := timed(base, &baseTook)
		ratios = append(ratios, (timed(other, &otherTook)+timed(other, &otherTook))/(first+timed(base, &baseTook)))
	}
	slices.Sort(ratios)
	turns := time.Duration(2 * len(ratios))
	return ratios[len(ratios)/2], baseTook / turns, otherTook / turns
}

// fill gives each of n named players a score of up to 1e1000, and returns some of them.
func (s *site) fill(b *testing.B, n int) (askers []*journal.Player) {
	db := must(sql.Open("sqlite", s.path))
	defer db.Close()
	tx := must(db.BeginTx(b.Context(), nil))
	named := must(tx.PrepareContext(b.Context(), `INSERT INTO accounts VALUES (?1, 0, 'Miner ' || ?1, 0, x'00')`))
	defer named.Close()
	scored := must(tx.PrepareContext(b.Context(), `INSERT INTO side_rows (key, topic, number, body) VALUES (?, 1, 0, ?)`))
	defer scored.Close()
	p := s.game.NewPlayer(core.Seed{}, time.Now().UnixMilli())
	for id := 1; id <= n; id++ {
		p.Set([]core.Assignment{{To: decimal.New(rand.Int64(), rand.Int64N(1000))}})
		var tally board.Tally
		tally.Read(p)
		must(named.Exec(id))
		must(scored.Exec(id, tally.TakeRow(p)))
		if id%(n/10_000) == 0 {
			askers = append(askers, &journal.Player{Player: p, ID: record.PlayerID(id), Tally: tally})
		}
	}
	must(0, tx.Commit())
	return askers
}

func heap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// BenchmarkQueries compares a million entries with ten thousand, up to the encoded answer. The target is 3x.
func BenchmarkQueries(b *testing.B) {
	const many, each = 1_000_000, 50
	const boards = `leaderboards: most: score: "ore"`
	small, large := open(b, boards), open(b, boards)
	askers := map[*site][]*journal.Player{small: small.fill(b, many/100), large: large.fill(b, many)}
	before, start := heap(), time.Now()
	must(0, large.ranking.Follow(b.Context()))
	took, held := time.Since(start), heap()-before
	must(0, small.ranking.Follow(b.Context()))
	for _, q := range []board.Query{{Top: 10}, {Top: 100}, {Around: 2}, {Around: 25}} {
		b.Run(fmt.Sprintf("top=%d,around=%d", q.Top, q.Around), func(b *testing.B) {
			q.Board = "most"
			ask := func(s *site) func() {
				return func() {
					for range each {
						ranks := must(s.ranking.Ask(askers[s][rand.IntN(len(askers[s]))], q))
						if len(ranks.Top) != q.Top || len(ranks.Around) <= q.Around || !bytes.Contains(wire.Marshal(ranks), []byte("Miner")) {
							b.Fatalf("got %+v", ranks)
						}
					}
				}
			}
			ratio, few, lots := medianRatio(b, ask(small), ask(large))
			b.ReportMetric(ratio, "x")
			b.ReportMetric(float64(few/each), "ns/query-10k")
			b.ReportMetric(float64(lots/each), "ns/query-1M")
			b.ReportMetric(took.Seconds(), "s-to-read-1M")
			b.ReportMetric(float64(held)/many, "B/entry")
		})
	}
}

const players, clicks = 256, 10

// clicker keeps one command in flight, and spends every new peak at once.
type clicker struct {
	session *host.Session
	left    int
	done    *sync.WaitGroup
}

func (*clicker) Look(*core.Player) []byte { return nil }

func (c *clicker) Send(reply host.Reply) {
	if reply.Code != "" {
		panic(errors.New(reply.Message))
	}
	c.next()
}

func (c *clicker) next() {
	if c.left == 0 {
		c.done.Done()
		return
	}
	c.left--
	c.session.Command("", record.ID(client.NewID(time.Now().UnixMilli())), core.Command{Target: [...]string{"spend", "dig"}[c.left%2]})
}

func (s *site) crowd(b *testing.B) (play func()) {
	var done sync.WaitGroup
	all := make([]*clicker, players)
	for i := range all {
		done.Add(1)
		all[i] = &clicker{done: &done}
		all[i].session = s.host.Connect(must(s.store.AddPlayer(b.Context(), account.Imported{}.Record(0), 0)), all[i])
	}
	done.Wait()
	return func() {
		done.Add(players)
		for _, c := range all {
			c.left = clicks
			c.next()
		}
		done.Wait()
		must(0, s.ranking.Follow(b.Context()))
	}
}

// BenchmarkCommands compares durable commands with boards and without. The target is 1.1x. It
// leaves out the network, whose cost would hide the difference. Over 30 s, it includes the rows' writing.
func BenchmarkCommands(b *testing.B) {
	plain, ranked := open(b, ""), open(b, `leaderboards: {
		most: score: "ore"
		week: {score: "lifetime(ore)", counts: "gain", period: "7d"}
		race: {score: "time", when: "lifetime(ore) >= 1e30", order: "lowest"}
	}`)
	ratio, without, with := medianRatio(b, plain.crowd(b), ranked.crowd(b))
	b.ReportMetric(ratio, "x")
	b.ReportMetric(float64(without/(players*clicks)), "ns/command-without")
	b.ReportMetric(float64(with/(players*clicks)), "ns/command-with")
}
