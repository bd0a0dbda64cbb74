package torture

import (
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/simulation"
)

var simulatedPace = cardroom.Pace{Pause: 500 * time.Millisecond, Deadline: 4 * time.Second, Idle: 15 * time.Second}

// cardGames compiles the card room's first versions, with pairs of text replaced.
func cardGames(pace cardroom.Pace, versions int, edits ...string) (all []*registry.Game) {
	for version := range versions {
		source, err := cardroom.Source(os.DirFS("../../content/holdem"), version, pace)
		if err != nil {
			panic(err)
		}
		result := compile.Text(strings.NewReplacer(edits...).Replace(source))
		if err := result.Err(); err != nil {
			panic(err)
		}
		all = append(all, result.Game)
	}
	return all
}

var simulatedCardGames = sync.OnceValue(func() []*registry.Game { return cardGames(simulatedPace, cardroom.Versions) })

func atTables(hosts int) simulation.Config {
	return simulation.Config{Hosts: hosts, Games: simulatedCardGames(), Tables: true}
}

// simulateTables wants half of the long form's 100,000 hands.
func simulateTables(t *testing.T, hosts int, longSeeds uint64) {
	t.Parallel()
	report := simulate(t, func(*testing.T) store.Store { return inMemory(hosts) }, atTables(hosts), size(10, longSeeds))
	if want := size(200, 50_000); *onlySeed == 0 && report.Tables.Hands < want {
		t.Errorf("%d hands were played, want %d", report.Tables.Hands, want)
	}
	if *onlySeed == 0 && min(report.Tables.Mucked, report.Tables.SatOut) < 10 {
		t.Errorf("too few hands were mucked or sat out: %+v", report.Tables)
	}
}

func TestTablesOnOneHost(t *testing.T)    { simulateTables(t, 1, 750) }
func TestTablesOnThreeHosts(t *testing.T) { simulateTables(t, 3, 750) }
func TestTablesOnSQLite(t *testing.T)     { simulate(t, inSQLite, atTables(1), size[uint64](1, 20)) }
