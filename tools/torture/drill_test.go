//go:build unix

package torture

import (
	"path/filepath"
	"testing"

	"example.com/tickless/engine/server/client"
	"example.com/tickless/tools/torture/drill"
)

func newPlan(t *testing.T, servers, kills int) drill.Plan {
	t.Helper()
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
