package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/proof/pgtest"
)

// releasedSite returns a database and its backup. The files in testdata were written by the last version with format 1, and by pg_dump. On each store, three players
// were imported, of whom the first registered as ann, tapped once and was granted 5 gems, and the key "old" was added.
// Then came the backup. After it ann tapped again and changed her password, the second was banned and erased, the third
// erased themselves, "new" took the place of "old", gems became cents at 100 to 1, and ann and a new guest were granted 300 and 700.
func releasedSite(t *testing.T, url string) (s *site, file string) {
	s, kind := bareSite(t, url), "sqlite"
	s.now = time.Date(2027, 1, 3, 0, 0, 0, 0, time.UTC)
	if url == "" {
		check(t, os.WriteFile(s.db, must(os.ReadFile("testdata/format-1.sqlite")), 0o600))
	} else {
		kind = "postgres"
		pgtest.Exec(t, url, string(must(os.ReadFile("testdata/format-1.sql"))))
	}
	file = filepath.Join(s.dir, "old backup")
	check(t, os.WriteFile(file, must(os.ReadFile("testdata/format-1-"+kind+".backup")), 0o600))
	return s, file
}

// Format 1 gave an account that a restore had carried the next version of the backup's, which another backup may have too.
func TestAPasswordOutlastsARestoreOfFormat1AndThenOneOfToday(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s, file := releasedSite(t, url)
		const restored = `UPDATE accounts SET version = 1 WHERE player = 1; INSERT INTO deeds VALUES (13, 1798897390000, 'ann', 'restore-backup', 0, '');`
		if url == "" {
			edit(t, s.db, restored)
		} else {
			pgtest.Exec(t, url, restored)
		}
		s.restore(file)
		equal(t, []string{s.signsIn("ann", oldPassword), s.signsIn("ann", newPassword)}, []string{"", "1"})
	})
}

func TestDatabasesAndBackupsOfFormat1MigrateAndRestore(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s, file := releasedSite(t, url)
		token := func(n string) string { return "token-" + n + "-0123456789abcdefghijklmnop" }

		// On SQLite the database is still of format 1 when it is replaced.
		report := s.restore(file)
		identity := must(s.store.Identity(s.ctx))
		equal(t, report, backup.Report{
			Given: admin.Given{Grants: 2}, Accounts: 1, Newcomers: 1, KeyChanges: 2, Erasures: 1, Replaced: report.Replaced,
			Notes: []string{"player 2, whom an operator erased, is back"},
		})
		equal(t, []string{s.holds(1, "gems"), s.holds(1, "taps"), s.holds(3, "gems"), s.holds(4, "gems")}, []string{"8", "1", "gone", "7"})
		equal(t, []any{s.greets(token("1")), s.greets(token("2")), s.keyNames()}, []any{account.ErrUnauthorized, account.ErrBanned, []string{"new"}})
		equal(t, []any{s.signsIn("ann", oldPassword), s.signsIn("ann", newPassword), s.grant(1, "after", "cents", "300").Replayed}, []any{"", "1", true})

		s.restore(report.Replaced)
		equal(t, []string{s.holds(1, "cents"), s.holds(1, "taps"), s.holds(4, "cents"), must(s.store.Identity(s.ctx)).ID}, []string{"800", "2", "700", identity.ID})
	})
}
