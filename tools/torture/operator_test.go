package torture

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/books"
	"example.com/tickless/internal/proof/simulation"
)

var bankGames = sync.OnceValue(func() (all []*registry.Game) {
	for _, version := range books.Versions {
		result := compile.Text(version.Source())
		if err := result.Err(); err != nil {
			panic(err)
		}
		all = append(all, result.Game)
	}
	return all
})

func operate(t *testing.T, site simulation.Site, seed uint64, report *simulation.Report) error {
	site.Folder = t.TempDir()
	defer os.RemoveAll(site.Folder) // A long run would fill the disk.
	config := simulation.Config{Seed: seed, Site: &site, Hosts: 1, Games: bankGames()}
	if site.URL != "" {
		config.Hosts = 2
	}
	if *onlySeed != 0 {
		config.Trace = os.Stdout
	}
	return simulation.Run(t.Context(), config, report)
}

func simulateOperator(t *testing.T, newSite func() simulation.Site, seeds uint64) {
	first := uint64(1)
	if *onlySeed != 0 {
		first, seeds = *onlySeed, 1
	}
	var report simulation.Report
	for seed := first; seed < first+seeds; seed++ {
		if err := operate(t, newSite(), seed, &report); err != nil {
			t.Fatalf("%v\nreplay: go test ./tools/torture -run '^%s$' -seed %d", err, t.Name(), seed)
		}
	}
	t.Logf("%d seeds: %v", seeds, report.Faults)
	if report.Faults["restore"] == 0 || report.Faults["push"] == 0 {
		t.Error("the operator has done too little")
	}
}

func TestOperatorOnSQLite(t *testing.T) {
	t.Parallel()
	simulateOperator(t, func() simulation.Site { return simulation.Site{} }, size[uint64](8, 400))
}

type restorer = func(ctx context.Context, order backup.Restore, path string, sound func(backup.Restore) error) error

func tamper(ctx context.Context, path, statements string) error {
	if _, err := os.Stat(path); err != nil {
		return nil // The disk has been lost.
	}
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(context.WithoutCancel(ctx), statements)
	return errors.Join(err, db.Close())
}

// overlooking is a restore that does not see some of the database that it replaces. The backup is attached as b.
func overlooking(statements string) restorer {
	return func(ctx context.Context, order backup.Restore, path string, sound func(backup.Restore) error) error {
		if !order.AsItWas && order.CarryFrom == nil {
			later := filepath.Join(filepath.Dir(path), "later.db")
			data, err := os.ReadFile(path)
			err = errors.Join(err, os.WriteFile(later, data, 0o600), tamper(ctx, later, fmt.Sprintf(`ATTACH '%s' AS b; %s`, order.Backup, statements)))
			// It is never killed, which would be another fault.
			order.CarryFrom, order.Progress = []string{later}, nil
			if err := errors.Join(err, os.Remove(path)); err != nil {
				return err
			}
		}
		return sound(order)
	}
}

// swapFirst puts the backup in place, and only then merges what came later.
func swapFirst(_ context.Context, order backup.Restore, path string, sound func(backup.Restore) error) error {
	if order.AsItWas || order.CarryFrom != nil {
		return sound(order)
	}
	replaced, progress := path+".old", order.Progress
	data, err := os.ReadFile(path)
	order.AsItWas, order.Progress = true, nil
	if err := errors.Join(err, os.WriteFile(replaced, data, 0o600), sound(order)); err != nil {
		return err
	}
	order.AsItWas, order.CarryFrom, order.Progress = false, []string{replaced}, progress
	return sound(order)
}

// reusingNumbers goes on from the highest number that is left.
func reusingNumbers(ctx context.Context, order backup.Restore, path string, sound func(backup.Restore) error) error {
	return errors.Join(sound(order), tamper(ctx, path, `DELETE FROM sqlite_sequence WHERE name = 'players'`))
}

// forgetful shows the registries to all but the code that remembers renames.
type forgetful struct{ store.Store }

func (s forgetful) Registry(ctx context.Context, hash record.Digest) ([]byte, error) {
	if strings.Contains(string(debug.Stack()), "journal.(*Contents).trace") {
		return nil, record.ErrNotFound
	}
	return s.Store.Registry(ctx, hash)
}

func TestPlantedBugsOfOperatingAreCaught(t *testing.T) {
	t.Parallel()
	const newer = ` WHERE player NOT IN (SELECT player FROM b.players);`
	for name, bug := range map[string]struct {
		site   simulation.Site
		broken []error
	}{
		"swap before the merge": {simulation.Site{Restore: swapFirst}, []error{books.ErrWealth, books.ErrGone, books.ErrRevoked, books.ErrBan}},
		"newer players dropped": {simulation.Site{Restore: overlooking(`DELETE FROM main.accounts` + newer + `DELETE FROM main.grants` + newer)}, []error{books.ErrGone}},
		"grants found by the clock": {simulation.Site{Restore: overlooking(`DELETE FROM main.grants WHERE key = (SELECT key FROM main.grants
			WHERE key NOT IN (SELECT key FROM b.grants) ORDER BY revision LIMIT 1)`)}, []error{books.ErrWealth}},
		"ban lost with an erasure": {simulation.Site{Restore: overlooking(`UPDATE main.erasures SET banned = 0`)}, []error{books.ErrBan}},
		"own erasure undone":       {simulation.Site{Restore: overlooking(`DELETE FROM main.erasures WHERE own`)}, []error{books.ErrErased}},
		"old passwords revived":    {simulation.Site{Restore: overlooking(`UPDATE main.accounts SET version = min(version, 1)`)}, []error{books.ErrRevoked}},
		"numbers given again":      {simulation.Site{Restore: reusingNumbers}, []error{books.ErrNumber}},
		"renames forgotten":        {simulation.Site{Plant: func(s store.Store) store.Store { return forgetful{s} }}, []error{books.ErrWealth}},
	} {
		t.Run(name, func(t *testing.T) {
			const seeds = 40
			caught := 0
			for seed := uint64(1); seed <= seeds && (*long || caught == 0); seed++ {
				finding := operate(t, bug.site, seed, &simulation.Report{})
				for _, promise := range bug.broken {
					if errors.Is(finding, promise) {
						check(t, operate(t, simulation.Site{}, seed, &simulation.Report{}))
						caught++
						break
					}
				}
			}
			if caught == 0 {
				t.Fatalf("in %d seeds nobody found that %v", seeds, errors.Join(bug.broken...))
			}
			t.Logf("caught by %d seeds", caught)
		})
	}
}
