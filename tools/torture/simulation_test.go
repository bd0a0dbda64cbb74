// Package torture puts the engine under faults. The tests are short unless
// they are given -long. See docs/guarantees.md.
package torture

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/simulation"
	"example.com/tickless/internal/proof/witness"
)

var (
	long     = flag.Bool("long", false, "run the long form, with -timeout 0")
	onlySeed = flag.Uint64("seed", 0, "simulate only this seed, and print all that happens")
)

func size[T any](short, full T) T {
	if *long {
		return full
	}
	return short
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var games = sync.OnceValue(func() (all []*registry.Game) {
	for version := range witness.Versions {
		result := compile.Text(witness.Source(version))
		if err := result.Err(); err != nil {
			panic(err)
		}
		all = append(all, result.Game)
	}
	return all
})

// slow leaves a test to the thorough run and to the long form.
func slow(t *testing.T) {
	t.Helper()
	if !*long {
		effort.Slow(t)
	}
}

// opener returns an empty store, which lasts as long as the test.
type opener func(*testing.T) store.Store

// inMemory behaves as SQLite does for one host, and as PostgreSQL does for more.
func inMemory(hosts int) *memory.Store {
	s := memory.New()
	s.ManyServers = hosts > 1
	return s
}

func simulateInMemory(t *testing.T, hosts int, longSeeds uint64) {
	simulate(t, func(*testing.T) store.Store { return inMemory(hosts) }, alone(hosts), size(100, longSeeds))
}

func inSQLite(t *testing.T) store.Store {
	s, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "game.db"))
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func alone(hosts int) simulation.Config { return simulation.Config{Hosts: hosts, Games: games()} }

func simulate(t *testing.T, open opener, config simulation.Config, seeds uint64) (report simulation.Report) {
	first := uint64(1)
	if *onlySeed != 0 {
		first, seeds, config.Trace = *onlySeed, 1, os.Stdout
	}
	for config.Seed = first; config.Seed < first+seeds; config.Seed++ {
		var finding error
		// Each seed's store is closed with its own test, which only speaks up if that fails.
		t.Run(fmt.Sprint(config.Seed), func(t *testing.T) {
			config.Store = open(t)
			finding = simulation.Run(t.Context(), config, &report)
		})
		if finding != nil {
			t.Fatalf("%v\nreplay: go test ./tools/torture -run '^%s$' -seed %d", finding, t.Name(), config.Seed)
		}
	}
	t.Logf("%d seeds: %+v", seeds, report)
	return report
}

func TestSimulationOnOneHost(t *testing.T)    { simulateInMemory(t, 1, 2000) }
func TestSimulationOnThreeHosts(t *testing.T) { simulateInMemory(t, 3, 1000) }
func TestSimulationOnSQLite(t *testing.T)     { simulate(t, inSQLite, alone(1), size[uint64](5, 100)) }

func TestSeedReplaysExactly(t *testing.T) {
	trace := func(seed uint64) []byte {
		var trace bytes.Buffer
		config := alone(3)
		if seed >= 10 {
			config = inVillage(3)
		} else if seed >= 8 {
			config = atTables(3)
		}
		config.Seed, config.Store, config.Trace = seed, inMemory(3), &trace
		_ = simulation.Run(t.Context(), config, &simulation.Report{}) // other tests judge it
		return trace.Bytes()
	}
	var before []byte
	for seed := range uint64(20) {
		first := trace(seed)
		if !bytes.Equal(first, trace(seed)) || bytes.Equal(first, before) {
			t.Fatalf("seed %d does not decide its run", seed)
		}
		before = first
	}
}
