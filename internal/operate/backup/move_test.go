package backup_test

import (
	"errors"
	"testing"

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/proof/pgtest"
)

func TestAMoveThatIsCutShortAfterMarkingTheFileIsRunAgain(t *testing.T) {
	t.Parallel()
	file := newSite(t, "", shop("gems"))
	player, _ := file.guest()
	file.grant(player, "order", "gems", "7")
	identity := must(file.store.Identity(file.ctx))
	file.close()
	shared := bareSite(t, pgtest.Start(t).Database(t))
	to, from := must(postgres.Prepare(file.ctx, shared.db)), must(sqlite.Hold(file.ctx, file.db))
	check(t, errors.Join(from.MarkMoved(file.ctx, to.Name()), from.Close()))
	_, err := sqlite.Open(file.ctx, file.db)
	equal(t, errors.Is(err, sqlite.ErrMoved), true)

	from = must(sqlite.Hold(file.ctx, file.db))
	check(t, errors.Join(backup.Move(file.ctx, from, to, func() {}), from.Close(), to.Close()))
	shared.now = file.now
	shared.open()
	equal(t, []any{shared.holds(player, "gems"), must(shared.store.Identity(file.ctx)).ID}, []any{"7", identity.ID})

	// The file also serves as a backup, for one who gives the move up.
	elsewhere := bareSite(t, "")
	elsewhere.now = file.now
	elsewhere.restore(file.db)
	equal(t, elsewhere.holds(player, "gems"), "7")
}
