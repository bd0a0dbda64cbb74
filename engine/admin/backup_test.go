package admin_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
)

func openFile(t *testing.T, path string) *sqlite.Store {
	t.Helper()
	s := must(sqlite.Open(t.Context(), path))
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func TestRestoredBackupUndoesNoRevocationOrGrant(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	file := openFile(t, filepath.Join(dir, "game.db"))
	r := rigOn(t, file, farm, 4)
	leaked, stolen := must(r.AddKey(ctx, "ann", "shop", admin.GrantsOnly)), must(r.NewToken(ctx, "ann", 1))
	must(r.grant(1, "before", "gems", "1"))
	check(t, file.Backup(ctx, filepath.Join(dir, "backup.db")))

	r.wait(time.Minute)
	check(t, r.RemoveKey(ctx, "ann", "shop"))
	renewed := must(r.AddKey(ctx, "ann", "shop", admin.GrantsOnly))
	check(t, r.SignOut(ctx, "ann", 1))
	check(t, r.Ban(ctx, "ann", 2, "spam"))
	check(t, r.Erase(ctx, admin.ThePlayer, 3))
	check(t, r.Erase(ctx, "ann", 4))
	must(r.grant(1, "after", "gems", "10"))
	r.change(farm + doubled)
	must(r.grant(1, "in other units", "gems", "100"))

	copied := openFile(t, filepath.Join(dir, "backup.db"))
	restored := admin.New(admin.Config{Store: copied, Clock: r.clock})
	// Another database has players and keys of the same numbers and names.
	stranger := newRig(t, yielding("7"))
	check(t, stranger.Ban(ctx, "bob", 1, "spam"))
	equal(t, must(restored.Salvage(ctx, "ann", stranger.Operator)), admin.Salvaged{})

	got := must(restored.Salvage(ctx, "ann", r.Operator))
	left := strings.Join(got.Left, "\n")
	got.Left = nil
	equal(t, got, admin.Salvaged{Accounts: 2, KeyChanges: 2, Erasures: 1, Grants: 1})
	equal(t, []bool{strings.Contains(left, "gems=100 [in other units]"), strings.Contains(left, "player 4, whom ann erased")}, []bool{true, true})
	equal(t, second(restored.Identify(ctx, leaked)), account.ErrUnauthorized)
	equal(t, must(restored.Identify(ctx, renewed)).Name, "shop")
	equal(t, second(account.New(account.Config{Store: copied}).Identify(ctx, stolen)), account.ErrUnauthorized)
	equal(t, []bool{must(restored.Account(ctx, 2)).Banned, must(restored.Account(ctx, 4)).Banned}, []bool{true, false})
	fails(t, second(restored.Show(ctx, 3)), "not found")
	equal(t, must(restored.Show(ctx, 1)).Holdings[1].Amount.String(), "11")
	r.Operator = restored
	equal(t, must(r.grant(1, "after", "gems", "10")).Replayed, true)
	must(restored.VerifyAll(ctx, func(_ record.PlayerID, finding error) { check(t, finding) }))
}
