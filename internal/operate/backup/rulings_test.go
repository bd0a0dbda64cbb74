package backup_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/rules/guild"
)

func (s *site) seen(player record.PlayerID) string { return must(s.store.Account(s.ctx, player)).Name }

func (s *site) reserved() (all []string) {
	for _, r := range must(s.Reserved(s.ctx)) {
		all = append(all, r.Name)
	}
	return all
}

func (s *site) pass(d time.Duration) {
	s.now = s.now.Add(d)
	check(s, s.DoWhatIsDue(s.ctx, slog.New(slog.DiscardHandler)))
}

func TestModerationOutlastsARestore(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gems"))
		rude, _ := s.member("Rude")
		erased, erasedToken := s.member("Ruder")
		lasting, lastingToken := s.member("Cy")
		end := s.now.Add(time.Hour)
		check(t, errors.Join(s.Reserve(s.ctx, "ann", "Old", false), s.BanUntil(s.ctx, "ann", lasting, "spam", end)))
		file := s.backUp()
		s.pass(time.Second)
		check(t, errors.Join(
			s.HideName(s.ctx, "ann", rude, "Polite"), s.Release(s.ctx, "ann", "Old"), s.Reserve(s.ctx, "ann", "New", false), s.Ban(s.ctx, "ann", lasting, "spam"),
			s.HideName(s.ctx, "ann", erased, ""), s.BanUntil(s.ctx, "ann", erased, "spam", end), s.Erase(s.ctx, "ann", erased)))
		s.pass(2 * time.Hour)
		for range 2 {
			s.restore(file)
			s.pass(time.Second)
			equal(t, []any{s.seen(rude), s.signsIn("Rude", oldPassword), s.seen(erased), s.reserved()}, []any{"Polite", "1", "", []string{"New"}})
			equal(t, []any{s.greets(erasedToken), s.greets(lastingToken), len(must(s.Search(s.ctx, "poli", 0, 9)))}, []any{nil, account.ErrBanned, 1})
		}
	})
}

func TestAGuildsNewNameAndNoticeOutlastARestore(t *testing.T) {
	s := newSite(t, "", shop("gems")+`guilds: resources: chest: from: "gems"`)
	leader, _ := s.guest()
	id, now := must(admin.FindGuild("name:Foul")), must(s.Now(s.ctx))
	g := must(s.Contents.LoadGuild(s.ctx, id))
	check(t, g.Follow(s.ctx, now))
	for _, op := range []guild.Op{guild.Found, guild.Post} {
		must(g.Do(s.ctx, guild.Event{Command: guild.Command{Op: op, Text: "Foul"}, Player: int64(leader)}, nil, now))
	}
	check(t, s.store.Amend(s.ctx, record.Amendment{Change: *g.TakeChange(0)}))
	file := s.backUp()
	s.pass(time.Second)
	check(t, errors.Join(s.RenameGuild(s.ctx, "ann", id, "Typo"), s.RenameGuild(s.ctx, "ann", id, `The "Fair"`), s.CensorGuild(s.ctx, "ann", id, "")))
	for range 2 {
		s.restore(file)
		view := must(s.Guild(s.ctx, id))
		equal(t, []string{view.About.Name, view.Notice}, []string{`The "Fair"`, ""})
	}
}

// The account that signed in after the first restore has the higher version, but only the other has the audit line.
func TestAHiddenNameIsCarriedAcrossAFork(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	rude, _ := s.member("Rude")
	monday := s.backUp()
	check(t, s.HideName(s.ctx, "ann", rude, ""))
	tuesday := s.backUp()
	s.lose()
	s.restore(monday)
	s.signsIn("Rude", oldPassword)
	wednesday := s.backUp()
	for _, order := range []backup.Restore{{Backup: tuesday}, {Backup: wednesday, CarryFrom: []string{tuesday}}} {
		s.restoreAs(order)
		equal(t, s.seen(rude), "")
		s.lose()
	}
}

func TestATakeBackOutlastsARestoreAndHappensOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gems"))
		player, _ := s.guest()
		takeBack := func(key string) bool { return must(s.TakeBack(s.ctx, "shop", admin.TakeBack{Key: key})).Replayed }
		s.grant(player, "kept", "gems", "1000")
		s.grant(player, "long ago", "gems", "100")
		takeBack("long ago")
		s.grant(player, "before", "gems", "10")
		file := s.backUp()
		s.push(shop("cents") + `renames: gems: "cents", migrations: [{name: "cents", scales: cents: 100}]`)
		s.grant(player, "after", "cents", "100")
		equal(t, []any{takeBack("before"), takeBack("after"), s.holds(player, "cents")}, []any{false, false, "100000"})
		for range 2 {
			s.restore(file)
			equal(t, []any{takeBack("long ago"), takeBack("before"), takeBack("after"), s.holds(player, "gems")}, []any{true, true, true, "1000"})
		}
	})
}

func TestATakeBackWaitsForAGrantThatIsOwed(t *testing.T) {
	hats := func(most string) string { return shop("gems") + "upgrades: hat: {granted: true, max: " + most + "}" }
	s := newSite(t, "", hats("1"))
	player, _ := s.guest()
	s.grant(player, "kept", "hat", "1")
	file := s.backUp()
	s.push(hats("2"))
	s.grant(player, "refunded", "hat", "1")
	must(s.TakeBack(s.ctx, "shop", admin.TakeBack{Key: "refunded"}))
	mentions(t, s.restore(file).Notes, "awaits the take-back")
	equal(t, s.holds(player, "hat"), "1")
	s.push(hats("2"))
	given, _, err := s.GiveOwed(s.ctx)
	equal(t, []any{given, err, s.holds(player, "hat")}, []any{admin.Given{Grants: 1, TakeBacks: 1}, nil, "1"})
}

func TestARestoreKeepsThePushesThatLieAheadAndRepeatsNone(t *testing.T) {
	s := newSite(t, "", shop("gems"))
	plan := func(extra string, in time.Duration) time.Time {
		return must(s.PlanPush(s.ctx, "ann", game(shop("gems")+"resources: "+extra+": {}"), s.now.Add(in), false)).At
	}
	plan("harmful", time.Hour)
	file := s.backUp()
	s.pass(2 * time.Hour)
	ahead := must(s.PlanPush(s.ctx, "ann", game(shop("gems")), s.now.Add(time.Hour), false))
	s.restore(file)
	s.pass(time.Second)
	equal(t, []any{must(s.Plans(s.ctx)), len(must(s.Versions(s.ctx)))}, []any{[]admin.Plan{ahead}, 1})

	s.lose()
	mentions(t, s.restore(file).Notes, "will not happen")
	s.pass(time.Second)
	equal(t, len(must(s.Versions(s.ctx))), 1)
}

func TestNamesOfFormat1BecomeSearchable(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s, _ := releasedSite(t, url)
		s.open()
		ctx, stop := context.WithCancel(s.ctx)
		var upkeep sync.WaitGroup
		defer upkeep.Wait()
		defer stop()
		accounts := s.accounts()
		upkeep.Go(func() { accounts.Keep(ctx, slog.New(slog.DiscardHandler)) })
		for end := time.Now().Add(time.Minute); len(must(s.store.WithoutLook(s.ctx, 0, 9))) > 0 && time.Now().Before(end); {
			time.Sleep(10 * time.Millisecond)
		}
		equal(t, []int{len(must(s.Search(s.ctx, "N", 0, 9))), len(must(s.store.WithoutLook(s.ctx, 0, 9)))}, []int{1, 0})
	})
}

// BenchmarkSearch looks among a million names of 6 to 17 characters.
func BenchmarkSearch(b *testing.B) {
	const fill = `INSERT INTO players (player, created) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000) SELECT i, 0 FROM n;
		INSERT INTO accounts SELECT player, 0, '', FALSE, %s FROM players;
		INSERT INTO names SELECT player, substr(%s, 1, CAST(6 + player %% 12 AS integer)) FROM players;`
	for _, kind := range []string{"SQLite", "PostgreSQL"} {
		b.Run(kind, func(b *testing.B) {
			var s *site
			if kind == "SQLite" {
				s = newSite(b, "", shop("gems"))
				s.close()
				edit(b, s.db, fmt.Sprintf(fill, `unhex('a0')`, `lower(hex(randomblob(9)))`))
				s.open()
			} else {
				s = newSite(b, pgtest.Start(b).Database(b), shop("gems"))
				pgtest.Exec(b, s.db, fmt.Sprintf(fill, `'\xa0'`, `md5(player::text)`)+`ANALYZE`)
			}
			for name, part := range map[string]string{"common": "ab", "rare": "abcde", "missing": "abcxyz"} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						must(s.Search(s.ctx, part, 0, 100))
					}
				})
			}
		})
	}
}
