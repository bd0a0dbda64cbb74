package backup_test

import (
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/guild"
)

const withGuilds = `guilds: upgrades: hall: cost: {}`

// found stores a guild with a hall as a server would, for a player who has begun.
func (s *site) found(player record.PlayerID, name string) {
	p, now := must(s.Contents.Load(s.ctx, player)), must(s.Now(s.ctx))
	g := must(s.Contents.LoadGuild(s.ctx, must(admin.FindGuild("name:"+name))))
	check(s, g.Follow(s.ctx, now))
	for _, c := range []guild.Command{{Op: guild.Found, Text: name}, {Op: guild.Buy, Text: "hall"}} {
		must(g.Do(s.ctx, guild.Event{Command: c, Player: int64(player)}, nil, now))
	}
	p.Following.Guild = g.ID
	p.Note(p.Event(journal.Informed), now)
	must(s.store.Commit(s.ctx, []record.Commit{{*p.TakeChange(), *g.TakeChange(0)}}))
}

func TestAnErasedPlayerIsNotBackInTheirGuild(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := newSite(t, url, shop("gems")+withGuilds)
		s.importAll("ann", "bob")
		s.found(1, "Millers")
		s.found(2, "Bakers")
		file := s.backUp()
		check(t, s.Erase(s.ctx, admin.ThePlayer, 1))
		for range 2 {
			s.restore(file)
			left := must(s.Guilds(s.ctx))
			equal(t, []any{len(left), left[0].Name}, []any{1, "Bakers"})
		}
	})
}

func TestARestoreLeavesNoTwoGuildsWithOneName(t *testing.T) {
	s := newSite(t, "", shop("gems")+withGuilds)
	s.importAll("ann", "bob")
	s.found(1, "Millers")
	s.found(2, "Foul")
	file := s.backUp()
	millers, foul := must(admin.FindGuild("name:Millers")), must(admin.FindGuild("name:Foul"))
	check(t, s.DisbandGuild(s.ctx, "ann", millers))
	check(t, s.RenameGuild(s.ctx, "ann", foul, "Millers"))
	mentions(t, s.restore(file).Notes, "is called after its code")
	equal(t, []string{must(s.Guild(s.ctx, millers)).About.Name, must(s.Guild(s.ctx, foul)).About.Name}, []string{"Millers", "Guild " + foul.String()})
}

func TestAnImportedPlayerComesBackWithoutPerksOrOlderLetters(t *testing.T) {
	s := newSite(t, "", shop("gems")+withGuilds)
	must(s.MailAll(s.ctx, "bob", admin.Letter{Key: "old", Text: "Before their time."}))
	file := s.backUp()
	s.importAll("ann")
	s.found(1, "Millers")
	s.now = s.now.Add(time.Minute)
	s.grant(1, "a", "gems", "1")
	equal(t, s.holds(1, "hall"), "1")
	s.now = s.now.Add(48 * time.Hour)
	check(t, (&audit.Retention{Auditor: s.Auditor, Period: time.Hour}).Sweep(s.ctx, s.now))
	s.restore(file)
	equal(t, s.holds(1, "hall"), "0")
	equal(t, must(s.Show(s.ctx, 1)).Letters, nil)
}
