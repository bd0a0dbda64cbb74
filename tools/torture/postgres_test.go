//go:build unix

package torture

import (
	"context"
	"strings"
	"testing"

	"example.com/tickless/engine/store"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/postgres/pgtest"
	"example.com/tickless/tools/torture/drill"
)

func TestSimulationOnPostgreSQL(t *testing.T) {
	cluster := pgtest.Start(t)
	open := func(t *testing.T) store.Store {
		s, err := postgres.Open(t.Context(), cluster.Database(t))
		check(t, err)
		t.Cleanup(func() { check(t, s.Close()) })
		return s
	}
	simulate(t, open, alone(3), size[uint64](3, 100))
}

func TestKillsCutsAndRestartsOnPostgreSQL(t *testing.T) {
	plan := newPlan(t, 3, size(6, 300))
	cluster := pgtest.Start(t)
	proxy, err := drill.NewProxy(cluster.Address)
	check(t, err)
	t.Cleanup(func() { check(t, proxy.Close()) })

	plan.DB = strings.Replace(cluster.Database(t), cluster.Address, proxy.Address, 1)
	restarts, cutsEach := size(1, 10), size(4, 200)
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
	if report := runDrill(t, plan); report.Unavailable == 0 {
		t.Error("no client was ever told unavailable, so the faults did not strike")
	}
	t.Logf("%d database restarts, %d cuts of each kind", restarts, cutsEach)
}
