//go:build unix

package torture

import (
	"context"
	"strings"
	"testing"

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/drill"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/proof/simulation"
)

func inPostgreSQL(t *testing.T) opener {
	cluster := pgtest.Start(t)
	return func(t *testing.T) store.Store {
		s, err := postgres.Open(t.Context(), cluster.Database(t))
		check(t, err)
		t.Cleanup(func() { check(t, s.Close()) })
		return s
	}
}

func TestSimulationOnPostgreSQL(t *testing.T) {
	slow(t)
	simulate(t, inPostgreSQL(t), alone(3), size[uint64](3, 100))
}

func TestTablesOnPostgreSQL(t *testing.T) {
	slow(t)
	simulate(t, inPostgreSQL(t), atTables(3), size[uint64](1, 20))
}

func TestVillageOnPostgreSQL(t *testing.T) {
	slow(t)
	simulate(t, inPostgreSQL(t), inVillage(3), size[uint64](1, 20))
}

func TestOperatorOnPostgreSQL(t *testing.T) {
	slow(t)
	cluster := pgtest.Start(t)
	simulateOperator(t, func() simulation.Site { return simulation.Site{URL: cluster.Database(t)} }, size[uint64](1, 40))
}

// addPostgreSQL gives a plan a database that restarts, and whose commits are cut in each way.
func addPostgreSQL(t *testing.T, plan *drill.Plan, restarts, cutsEach int) {
	cluster := pgtest.Start(t)
	proxy, err := drill.NewProxy(cluster.Address)
	check(t, err)
	t.Cleanup(func() { check(t, proxy.Close()) })

	plan.DB = strings.Replace(cluster.Database(t), cluster.Address, proxy.Address, 1)
	for range restarts {
		plan.Faults = append(plan.Faults, func(context.Context) error {
			cluster.Restart()
			return nil
		})
	}
	for range cutsEach {
		for _, how := range []drill.Cut{drill.LoseCommit, drill.LoseAnswer, drill.DelayCommit} {
			plan.Faults = append(plan.Faults, func(ctx context.Context) error { return proxy.Cut(ctx, how) })
		}
	}
	t.Logf("%d database restarts, %d cuts of each kind", restarts, cutsEach)
}

func TestKillsCutsAndRestartsOnPostgreSQL(t *testing.T) {
	slow(t)
	plan := newPlan(t, 3, size(6, 300))
	addPostgreSQL(t, &plan, size(1, 10), size(4, 200))
	if report := runDrill(t, plan); report.Unavailable == 0 {
		t.Error("no client was ever told unavailable, so the faults did not strike")
	}
}

func TestKillsAtTablesOnPostgreSQL(t *testing.T) {
	slow(t)
	plan := newTablePlan(t, 2, size(3, 60))
	addPostgreSQL(t, &plan, size(0, 5), size(1, 30))
	plan.Open = func(ctx context.Context) (drill.Database, error) { return postgres.Open(ctx, plan.DB) }
	runTableDrill(t, plan)
}
