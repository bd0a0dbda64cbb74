package backup_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/importer"
	"example.com/tickless/internal/operate/stats"
)

func TestRestoredBackupUndoesNoRevocationOrGrant(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gems"))
		ann, stolen := s.member("ann")
		bob, banned := s.guest()
		eve, _ := s.member("eve")
		leaked := must(s.AddKey(s.ctx, "ann", "shop", admin.GrantsOnly))
		s.grant(ann, "before", "gems", "1")
		s.act(ann, "tap", 1)
		monday := s.backUp()
		cat, catsToken := s.guest()
		dan, _ := s.member("dan")
		passerBy, _ := s.guest()
		s.act(ann, "tap", 1)
		tuesday := s.backUp()

		// The clock goes back, so nothing that follows is later by it.
		s.now = s.now.Add(-time.Hour)
		renewed := s.changePassword(stolen)
		check(t, errors.Join(s.Ban(s.ctx, "ann", bob, "spam"), s.RemoveKey(s.ctx, "ann", "shop"), s.Erase(s.ctx, admin.ThePlayer, eve)))
		key := must(s.AddKey(s.ctx, "ann", "shop", admin.GrantsOnly))
		s.grant(ann, "after", "gems", "10")
		s.grant(cat, "newcomer", "gems", "500")
		s.act(cat, "tap", 1)

		first := s.restore(monday)
		first.Replaced = ""
		equal(t, first, backup.Report{Given: admin.Given{Grants: 2}, Accounts: 2, Newcomers: 2, KeyChanges: 2, Erasures: 1})
		for _, step := range []struct{ file, taps, passerBy string }{{monday, "1", "gone"}, {tuesday, "2", "0"}, {monday, "1", "gone"}} {
			s.restore(step.file)
			equal(t, []string{s.holds(ann, "gems"), s.holds(ann, "taps"), s.holds(cat, "gems"), s.holds(cat, "taps"), s.holds(eve, "gems"), s.holds(passerBy, "gems")},
				[]string{"11", step.taps, "500", "0", "gone", step.passerBy})
			equal(t, []error{s.greets(stolen), s.greets(renewed), s.greets(banned), s.greets(catsToken)}, []error{account.ErrUnauthorized, nil, account.ErrBanned, nil})
			equal(t, []string{s.signsIn("ann", oldPassword), s.signsIn("ann", newPassword), s.signsIn("dan", oldPassword)}, []string{"", ann.String(), dan.String()})
			_, err := s.Identify(s.ctx, leaked)
			equal(t, []any{err, must(s.Identify(s.ctx, key)).Name, s.grant(ann, "after", "gems", "10").Replayed}, []any{account.ErrUnauthorized, "shop", true})
			next, _ := s.guest()
			equal(t, next > passerBy, true)
		}
		equal(t, len(must(s.Deeds(s.ctx, bob, 1<<62, 9))), 1)

		s.restoreAs(backup.Restore{Backup: monday, AsItWas: true})
		equal(t, []string{s.holds(ann, "gems"), s.holds(cat, "gems"), s.signsIn("eve", oldPassword)}, []string{"1", "gone", eve.String()})
	})
}

func TestAPlayerWhomAnOperatorErasedComesBackWithNothingThatWasRevoked(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	ann, stolen := s.member("ann")
	bob, bobsToken := s.member("bob")
	s.member("cat")
	file := s.backUp()
	s.changePassword(stolen)
	s.grant(ann, "order", "gems", "7")
	check(t, errors.Join(s.Ban(s.ctx, "ann", bob, "abuse"), s.Erase(s.ctx, "ann", ann), s.Erase(s.ctx, "ann", bob), s.Erase(s.ctx, "ann", 3)))
	heir, _ := s.member("Cat")

	notes := s.restore(file).Notes
	mentions(t, notes, "player 1, whom an operator erased, is back without the passwords and tokens that had been replaced")
	mentions(t, notes, "player 3 has lost a name, an identity or a token, which player 4 has had since")
	equal(t, []error{s.greets(stolen), s.greets(bobsToken)}, []error{account.ErrUnauthorized, account.ErrBanned})
	equal(t, []string{s.signsIn("ann", oldPassword), s.holds(ann, "gems"), s.signsIn("cat", oldPassword)}, []string{"", "7", heir.String()})
	check(t, s.Unban(s.ctx, "ann", bob))
	equal(t, s.signsIn("bob", oldPassword), bob.String())
	recovery := account.Recovery{Name: "ann", Code: must(s.NewRecoveryCode(s.ctx, "ann", ann)), NewPassword: "a third password"}
	equal(t, must(s.accounts().Recover(s.ctx, recovery, "")).Player, ann.String())
}

func TestAPlayerWhoErasedThemselvesLeavesNoByteInARestoredDatabase(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	eve, _ := s.member("evelyn-unique")
	s.grant(eve, "order-unique", "gems", "1")
	file := s.backUp()
	check(t, s.Erase(s.ctx, admin.ThePlayer, eve))
	s.restore(file)
	s.close()
	equal(t, bytes.Contains(must(os.ReadFile(s.db)), []byte("-unique")), false)
}

func TestGrantsComeThroughRenamesAndMigrations(t *testing.T) {
	const renamed = `renames: gems: "cents"` + "\n"
	for name, c := range map[string]struct {
		later []string
		// A grant of 300 under the last of the later versions is worth so much in the backup.
		id, worth string
	}{
		"a scale with no inverse":        {[]string{shop("gems") + `migrations: [{name: "m", scales: gems: 100}]`}, "gems", "3"},
		"a scale written as sets":        {[]string{shop("gems") + `migrations: [{name: "m", sets: gems: "gems * 10 + taps"}]`}, "gems", "30"},
		"a sum that is added":            {[]string{shop("gems") + `migrations: [{name: "m", sets: gems: "gems + 50"}]`}, "gems", "300"},
		"a wipe":                         {[]string{shop("gems") + `migrations: [{name: "m", sets: gems: 0}]`}, "gems", "300"},
		"a limit":                        {[]string{shop("gems") + `migrations: [{name: "m", sets: gems: "min(gems, 5)"}]`}, "gems", "300"},
		"a rename that is not listed":    {[]string{shop("cents") + renamed, shop("cents")}, "cents", "300"},
		"a rename, and then a migration": {[]string{shop("cents") + renamed, shop("cents") + `migrations: [{name: "m", scales: cents: 100}]`}, "cents", "3"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "", shop("gems"))
			player, _ := s.guest()
			early := s.backUp()
			for _, cue := range c.later {
				s.push(cue)
			}
			late := s.backUp()
			s.grant(player, "order", c.id, "300")
			for range 2 {
				equal(t, s.restore(early).Notes, nil)
				equal(t, s.holds(player, "gems"), c.worth)
				equal(t, s.grant(player, "order", c.id, "300").Replayed, true)
			}
			s.restore(late)
			equal(t, s.holds(player, c.id), "300")
		})
	}
}

func TestAGrantThatDoesNotFitIsOwedUntilItDoes(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	player, _ := s.guest()
	file := s.backUp()
	s.push(shop("gems") + "resources: tickets: granted: true")
	s.grant(player, "order", "tickets", "4")
	for range 2 {
		mentions(t, s.restore(file).Notes, "player 1 is owed the grant tickets=4 [order] until content serves in which it fits: version 1 has no tickets")
		equal(t, s.grant(player, "order", "tickets", "4").Replayed, true)
	}
	// The content that comes is not the one that was lost.
	s.push(shop("gems") + "resources: {tickets: granted: true, ore: {}}")
	ctx, cancel := context.WithTimeout(s.ctx, time.Minute)
	defer cancel()
	for range 2 {
		s.KeepGivingOwed(ctx, slog.New(slog.DiscardHandler))
		equal(t, []any{s.holds(player, "tickets"), ctx.Err()}, []any{"4", nil})
	}
}

func TestNoDrawRepeatsAfterARestore(t *testing.T) {
	s := newSite(t, "", shop("gems")+`resources: trail: {}
actions: toss: {perSecond: 1e6, outcomes: [{weight: 1, gain: trail: "trail"}, {weight: 1, gain: trail: "trail + 1"}]}`)
	player, _ := s.guest()
	s.grant(player, "begins", "gems", "1")
	toss := func() string {
		s.act(player, "toss", 60)
		return s.holds(player, "trail")
	}
	file := s.backUp()
	seen := map[string]bool{toss(): true}
	for range 2 {
		s.restore(file)
		seen[toss()] = true
	}
	s.now = s.now.Add(time.Minute)
	for range 2 {
		must(s.Restore(s.ctx, "ann", player, admin.Restore{Revision: 3}))
		seen[toss()] = true
	}
	equal(t, len(seen), 5)
}

func (s *site) importAll(ids ...string) int64 {
	s.Helper()
	var records strings.Builder
	for _, id := range ids {
		fmt.Fprintf(&records, `{"id": %q, "amounts": {"gems": 40}}`+"\n", id)
	}
	run := importer.Import{Store: s.store, Contents: s.Contents, Now: must(s.Now(s.ctx)), By: "ann"}
	return must(run.Run(s.ctx, strings.NewReader(records.String()))).Added
}

func TestImportedPlayersComeBackAsTheyWereImportedOrCanBeImportedAgain(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	file := s.backUp()
	s.importAll("pruned", "paying", "plain", "erased")
	s.grant(1, "a", "gems", "1")
	s.now = s.now.Add(48 * time.Hour)
	s.grant(1, "b", "gems", "2")
	s.grant(2, "c", "gems", "5")
	s.act(2, "tap", 1)
	check(t, (&audit.Retention{Auditor: s.Auditor, Period: time.Hour}).Sweep(s.ctx, s.now))
	check(t, s.Erase(s.ctx, admin.ThePlayer, 4))
	for range 2 {
		equal(t, s.restore(file).Notes, nil)
		equal(t, []string{s.holds(1, "gems"), s.holds(2, "gems"), s.holds(2, "taps"), s.holds(3, "gems")}, []string{"43", "45", "0", "gone"})
		equal(t, s.importAll("pruned", "paying", "plain", "erased"), 1)
	}
}

// After a disk is lost, the backups and the database have each seen what the other has not.
func TestWhatCameLaterIsCarriedFromNamedFilesAndAcrossAFork(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	ann, annsToken := s.member("ann")
	bob, bobsToken := s.member("bob")
	must(s.AddKey(s.ctx, "ann", "leaked", admin.Everything))
	monday := s.backUp()
	s.grant(ann, "tuesday", "gems", "1")
	check(t, errors.Join(s.Ban(s.ctx, "ann", bob, "spam"), s.RemoveKey(s.ctx, "ann", "leaked")))
	for range 3 {
		s.signsIn("ann", oldPassword)
	}
	tuesday := s.backUp()

	s.lose()
	s.restore(monday)
	s.changePassword(annsToken)
	s.signsIn("bob", oldPassword)
	s.grant(ann, "wednesday", "gems", "10")
	must(s.AddKey(s.ctx, "ann", "new", admin.Everything))
	wednesday := s.backUp()
	for _, order := range []backup.Restore{{Backup: tuesday}, {Backup: monday, CarryFrom: []string{tuesday, wednesday}}, {Backup: wednesday, CarryFrom: []string{monday, tuesday}}} {
		if order.CarryFrom != nil {
			s.lose()
		}
		s.restoreAs(order)
		equal(t, []any{s.holds(ann, "gems"), s.signsIn("ann", oldPassword), s.greets(bobsToken), s.keyNames()}, []any{"11", "", account.ErrBanned, []string{"new"}})
	}
}

func TestRefusedAndDryRunsChangeNothing(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	player, _ := s.guest()
	own := s.backUp()
	s.grant(player, "order", "gems", "1")
	otherGame := newSite(t, "", strings.Replace(shop("gems"), `"shop"`, `"other"`, 1)).backUp()
	twin := bareSite(t, "")
	twin.now = twin.now.Add(time.Hour)
	twin.open()
	twin.push(shop("gems"))
	staging, empty, text := twin.backUp(), s.newPath(), s.newPath()
	check(t, errors.Join(os.WriteFile(empty, nil, 0o600), os.WriteFile(text, bytes.Repeat([]byte("notes\n"), 200), 0o600)))

	dry := backup.Restore{Backup: own, DryRun: true, Clock: s.clock}
	equal(t, must(dry.ToFile(s.ctx, s.db)), backup.Report{Given: admin.Given{Grants: 1}})
	dry.DryRun = false
	if _, err := dry.ToFile(s.ctx, s.db); !errors.Is(err, sqlite.ErrInUse) {
		t.Errorf("got %v", err)
	}
	s.close()
	before := must(os.ReadFile(s.db))
	for why, order := range map[string]backup.Restore{
		`it holds "other"`:    {Backup: otherGame, AsItWas: true},
		"of another database": {Backup: staging},
		"not a copy":          {Backup: own, CarryFrom: []string{staging}},
		"backup is empty":     {Backup: empty},
		"cannot be read":      {Backup: text, Salvage: true},
		"no such file":        {Backup: own, CarryFrom: []string{s.newPath()}},
	} {
		_, err := s.try(order)
		if why == "no such file" && errors.Is(err, os.ErrNotExist) {
			continue
		}
		mentions(t, []string{fmt.Sprint(err)}, why)
	}
	equal(t, bytes.Equal(must(os.ReadFile(s.db)), before), true)
	for _, entry := range must(os.ReadDir(s.dir)) {
		equal(t, strings.Contains(entry.Name(), "replaced") || entry.IsDir(), false)
	}

	// A database that was started by mistake has nothing to lose.
	twin.guest()
	mentions(t, twin.restore(own).Notes, "is not the database that the backup was made of")
	equal(t, must(twin.store.Identity(s.ctx)).Generation, 1)
	equal(t, twin.holds(player, "gems"), "0")
}

func TestTheReplacedDatabaseIsKeptWithItsLastCommitsAndUndoesTheRestore(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	player, _ := s.guest()
	s.grant(player, "before", "gems", "1")
	file := s.backUp()
	s.grant(player, "after", "gems", "10")
	s.act(player, "tap", 3)
	// This is what a crash leaves: the last commits are only in the log.
	crashed := bareSite(t, "")
	crashed.now = s.now
	for _, ending := range []string{"", "-wal"} {
		check(t, os.WriteFile(crashed.db+ending, must(os.ReadFile(s.db+ending)), 0o600))
	}
	before := must(os.ReadFile(file))
	replaced := crashed.restore(file).Replaced
	equal(t, []any{crashed.holds(player, "gems"), crashed.holds(player, "taps"), bytes.Equal(must(os.ReadFile(file)), before)}, []any{"11", "0", true})
	crashed.restore(replaced)
	equal(t, []string{crashed.holds(player, "gems"), crashed.holds(player, "taps")}, []string{"11", "3"})
}

func TestAnOldBackupIsRestoredWithoutPayingForAClockThatMayBeWrong(t *testing.T) {
	s := newSite(t, "", shop("gems")+"generators: mill: {start: 1, produces: taps: 1}")
	player, _ := s.guest()
	s.grant(player, "before", "gems", "1")
	file, then := s.backUp(), s.now
	s.grant(player, "after", "gems", "10")
	s.now = s.now.AddDate(1, 0, 0)
	mentions(t, s.restore(file).Notes, "repair-clock")
	s.now = then
	equal(t, []string{s.holds(player, "gems"), s.holds(player, "taps")}, []string{"11", "0"})
}

func TestScheduleRotatesOnlyItsOwnBackups(t *testing.T) {
	s, wrong := newSite(t, "", shop("gems")), newSite(t, "", shop("gems"))
	schedule := backup.Schedule{Of: s.store, Folder: s.newPath(), Every: time.Hour, Keep: 2, Clock: s.clock}
	var made []string
	for _, wait := range []time.Duration{0, 59 * time.Minute, time.Minute, 1000 * time.Hour, -1000 * time.Hour} {
		s.now = s.now.Add(wait)
		if path := must(schedule.MakeIfDue(s.ctx)); path != "" {
			made = append(made, path)
		}
		if wait == 0 {
			check(t, os.Link(made[0], made[0]+".keep"))
		}
	}
	equal(t, len(made), 4)
	schedule.Of, schedule.Keep = wrong.store, 1
	must(schedule.MakeIfDue(s.ctx))
	var kept []bool
	for _, path := range append(made, made[0]+".keep") {
		_, err := os.Stat(path)
		kept = append(kept, err == nil)
	}
	equal(t, kept, []bool{false, false, true, true, true})
	s.restore(made[3])
}

func TestARestoreKeepsTheTimeOfTheLastBackup(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gems"))
		last := func() time.Time { return must(s.Statistics(nil).Health(s.ctx, stats.Period{})).LastBackup }
		served := must(s.store.News(s.ctx, record.NoNotices)).Seen
		file := s.backUp()
		s.pass(time.Hour)
		check(t, stats.NoteBackup(s.ctx, s.store, s.now))
		newest := last()
		s.restore(file)
		equal(t, last(), newest)
		s.restoreAs(backup.Restore{Backup: file, AsItWas: true})
		equal(t, last().UnixMilli(), served)
	})
}
