package admin_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/proof/client"
)

var newFixtures = flag.Bool("new-fixtures", false, "write the fixtures of the newest formats; never for one that has been released")

// fixtureEnd is when the story in every database fixture ends.
var fixtureEnd = time.Date(2030, 1, 3, 0, 0, 10, 0, time.UTC)

func fixtureID() (id record.ID) {
	id = record.ID(client.NewID(fixtureEnd.UnixMilli()))
	copy(id[6:], "\x70\x00\x80 a click")
	return id
}

func fixture(kind string, format int) string {
	return filepath.Join("testdata", fmt.Sprintf("format-%d.%s", format, kind))
}

// writeDatabase leaves a checkpoint, a pruned grant, a migration, a restore, a receipt, and a player in play.
func writeDatabase(t *testing.T, to string) {
	s := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "new.db")))
	r := rigOn(t, s, farm, 3)
	must(r.grant(1, "order 1", "gems", "15"))
	must(r.grant(2, "order 2", "gems", "1e400"))
	r.wait(2 * day)
	r.sweep(day)
	r.change(yielding("2") + doubled)
	c := r.connect(1)
	good := c.do(core.Buy, "hat")
	c.do(core.Act, "burn")
	must(r.restore(1, admin.Restore{Revision: good.Revision}))
	r.wait(10 * time.Second)
	c.send(fixtureID(), core.Act, "reap")
	_ = os.Remove(to) // the backup says so if it is still there
	check(t, errors.Join(s.Backup(t.Context(), to), s.Close()))
}

func TestDatabaseOfEveryFormatStillServes(t *testing.T) {
	newest := len(must(filepath.Glob("../store/sqlite/migrations/*.sql")))
	if *newFixtures {
		writeDatabase(t, fixture("sqlite", newest))
	}
	for format := 1; format <= max(newest, 1); format++ {
		path := filepath.Join(t.TempDir(), "old.db")
		check(t, os.WriteFile(path, must(os.ReadFile(fixture("sqlite", format))), 0o600))
		s := must(sqlite.Open(t.Context(), path))
		r := &rig{TB: t, store: s, now: fixtureEnd}
		r.Operator = admin.New(admin.Config{Store: s, Clock: r.clock})
		r.game = must(r.Registry(t.Context(), 0))
		r.verified()
		check(t, r.restart())
		c := r.connect(1)
		equal(t, c.send(fixtureID(), core.Act, "reap").Replayed, true)
		equal(t, c.send(record.FirstID(fixtureEnd.Add(-2*day).UnixMilli()), core.Act, "reap").Code, host.Expired)
		equal(t, must(r.grant(1, "order 1", "gems", "15")).Replayed, true)
		c.has("grain", "172830", "gems", "20", "hat", "1")
		r.connect(2).has("grain", "172820", "gems", "2e+400")
		r.connect(3).has("grain", "0")
		r.verified()
		check(t, s.Close())
	}
}

func TestRegistryOfEveryFormatStillServes(t *testing.T) {
	if *newFixtures {
		check(t, os.WriteFile(fixture("json", registry.Version), game(lively+doubled).Encode(), 0o600))
	}
	for format := 1; format <= registry.Version; format++ {
		r := newRig(t, farm)
		must(r.grant(1, "a", "gems", "4"))
		check(t, r.host.SetContent(t.Context(), must(registry.Decode(must(os.ReadFile(fixture("json", format)))))))
		r.wait(time.Minute)
		r.connect(1).has("gems", "8", "barn", "1", "grain", "50")
	}
}
