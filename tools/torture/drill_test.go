//go:build unix

package torture

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/drill"
	"example.com/tickless/internal/proof/witness"
)

func newPlan(t *testing.T, servers, kills int) drill.Plan {
	t.Helper()
	t.Parallel()
	plan := drill.Plan{Dir: t.TempDir(), Games: games(), Servers: servers, Players: 8, Kills: kills}
	var err error
	plan.Binary, err = client.Build(t.Context(), plan.Dir)
	check(t, err)
	plan.DB = filepath.Join(plan.Dir, "game.db")
	return plan
}

func runDrill(t *testing.T, plan drill.Plan) drill.Report {
	t.Helper()
	report, err := drill.Run(t.Context(), plan)
	t.Logf("%+v", report)
	check(t, err)
	return report
}

func TestKillsOnSQLite(t *testing.T) { runDrill(t, newPlan(t, 1, size(15, 1000))) }

// newTablePlan has tables that hardly wait, so that kills strike in play.
func newTablePlan(t *testing.T, servers, kills int) drill.Plan {
	t.Helper()
	plan := newPlan(t, servers, kills)
	pace := cardroom.Pace{Pause: 100 * time.Millisecond, Deadline: 500 * time.Millisecond, Idle: time.Second}
	// Each start of a server picks a version, and most leave the tables open.
	versions := cardGames(pace, cardroom.Versions)
	plan.Games, plan.Players = slices.Concat(versions, versions[:2], versions[:2]), 16
	return plan
}

func runTableDrill(t *testing.T, plan drill.Plan) {
	t.Helper()
	if report := runDrill(t, plan); report.Tables.Hands == 0 || plan.Servers > 1 && report.Spanning == 0 {
		t.Error("no hand was played, or none across servers")
	}
}

func TestKillsAtTablesOnSQLite(t *testing.T) {
	slow(t)
	plan := newTablePlan(t, 1, size(5, 200))
	plan.Open = func(ctx context.Context) (drill.Database, error) { return sqlite.Open(ctx, plan.DB) }
	runTableDrill(t, plan)
}

func TestDrillCatchesADiskThatLosesWrites(t *testing.T) {
	plan, kills := newPlan(t, 1, 6), 0
	plan.Sabotage = func() {
		// The first kills are spared, so that the guests themselves are well before the log's end.
		if log, err := os.Stat(plan.DB + "-wal"); err == nil && kills > 2 {
			_ = os.Truncate(plan.DB+"-wal", log.Size()-64<<10) // If it fails, so does the test.
		}
		kills++
	}
	if _, err := drill.Run(t.Context(), plan); !errors.Is(err, witness.ErrNotOnce) || !errors.Is(err, witness.ErrNotLinear) {
		t.Errorf("got %v, want findings of both the audit and porcupine", err)
	}
}
