package simulation

import (
	"slices"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/proof/village"
	"example.com/tickless/internal/rules/guild"
)

// The first players have fixed parts. The others come and go between the two guilds.
const (
	// present leads the first guild, and absent is a member of it who never connects again. Rival leads the second.
	present = iota
	absent
	rival
)

var guildNames = [...]string{"Home", "Rivals"}

func guildID(name string) record.GuildID {
	parsed, _ := names.Parse(name) // The scene's names are sound.
	return guilds.IDOf(parsed)
}

func (s *socialScene) tell(t *tab, c guild.Command) {
	s.submit(t, c.Op, func(p *process) turns.Command { return p.guilds.Command(c) })
}

func (s *socialScene) foundGuilds() {
	s.tell(s.tabs[present], guild.Command{Op: guild.Found, Text: guildNames[0]})
	s.tell(s.tabs[rival], guild.Command{Op: guild.Found, Text: guildNames[1]})
	s.settle()
	s.tell(s.tabs[absent], guild.Command{Op: guild.Join, Guild: int64(guildID(guildNames[0]))})
	s.settle()
	s.tabs[absent].leave()
	s.tabs = slices.Delete(s.tabs, absent, absent+1)
	s.settle()
}

func (s *socialScene) playInGuild(t *tab) {
	other := int64(choose(s.world, s.players[rival+1:]...).id)
	ids := s.serving()
	commands := []guild.Command{
		{Op: guild.Donate, Text: ids.Chest, Number: 1 + s.random.Int64N(40)}, {Op: guild.Donate, Text: ids.Chest, Number: 20},
		{Op: guild.Donate, Text: "boss", Number: 1 + s.random.Int64N(3)}, {Op: guild.Buy, Text: ids.Drill},
	}
	if t.player == s.players[present] || t.player == s.players[rival] {
		commands = append(commands,
			guild.Command{Op: choose(s.world, guild.Accept, guild.Accept, guild.Remove), Number: other},
			guild.Command{Op: choose(s.world, guild.Open, guild.Close, guild.Renew, guild.Post)})
	} else {
		join := guild.Command{Op: guild.Join, Guild: int64(guildID(choose(s.world, guildNames[:]...)))}
		commands = append(commands, join, join, guild.Command{Op: guild.Leave})
	}
	s.tell(t, choose(s.world, commands...))
}

func (s *socialScene) lookAtGuild(t *tab) {
	if l := t.link; l != nil {
		l.up = append(l.up, func() {
			l.session.Ask(host.AskGuild, "", func(loop *turns.Loop, p *journal.Player) (host.Reply, error) {
				_, err := l.process.guilds.Look(loop, p, "")
				return host.Reply{Kind: host.State}, err
			})
		})
	}
}

func (s *socialScene) auditGuilds() {
	var held, chests, drills int64
	for _, p := range s.players {
		held += whole(s.holdings(p)["coins"])
	}
	for _, name := range guildNames {
		view, err := s.operator().Guild(s.ctx, guildID(name))
		if err != nil {
			s.object(err)
			return
		}
		chests, drills = chests+whole(view.Resources[0].Amount), drills+whole(view.Upgrades[0].Amount)
	}
	s.object(village.AuditCoins(int64(len(s.players)), held, int64(len(guildNames)), chests, drills))

	bulletins, _, err := journal.NewContents(s.Store).ReadBulletins(s.ctx, guildID(guildNames[0]).Key(), 0)
	s.object(err)
	var purchases []int64
	var latest record.Millis
	for _, b := range bulletins {
		latest = max(latest, b.Since)
		if levels := b.Guild.Levels; len(levels) > 0 && whole(levels[0].By) > int64(len(purchases)) {
			purchases = append(purchases, latest-s.began)
		}
	}
	for place, who := range []string{present: "present", absent: "absent"} {
		tenths := whole(s.holdings(s.players[place])["ore"].Shift(1))
		s.object(village.AuditOre(who, tenths, s.now.UnixMilli()-s.began, purchases))
	}
}
