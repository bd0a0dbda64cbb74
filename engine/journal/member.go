package journal

import (
	"cmp"
	"context"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// InGuild is the player's side of a command to a guild.
type InGuild struct {
	// Command has only the Brief of its text.
	Command   guild.Command
	Transfers []core.Transfer
}

func (g *InGuild) fields(c *unpack.Codec) {
	g.Command.Fields(c)
	unpack.List(c, &g.Transfers, func(t *core.Transfer, c *unpack.Codec) {
		unpack.Text(c, &t.Stake)
		c.Ints(&t.By, &t.Spent)
		t.Donation = true
	})
}

func (p *Player) meetGuildNews(ctx context.Context, b *Bulletin, now Moment) error {
	f, news, event := &p.Following, b.Guild, p.Event(Informed)
	levels, err := p.perksIn(ctx, b)
	if err != nil {
		return err
	}
	admitted, removed := slices.Contains(news.Admitted, int64(p.ID)), slices.Contains(news.Removed, int64(p.ID))
	f.GuildBulletin, f.Admitted = b.Number, f.Admitted || admitted
	if p.earns(news.Reached) {
		p.Deliver(&event, &b.Mailing.Letters[0])
	}
	if removed {
		p.LeaveGuild(&event)
	} else if f.Admitted {
		p.setPerks(&event, levels)
	}
	if admitted || removed || event.Letter != nil || event.Perks != nil {
		p.Note(event, now)
	}
	return nil
}

// earns reports whether a goal has been reached that rewards the player, and then remembers that.
func (p *Player) earns(reached *guild.Effort) bool {
	if reached == nil || !p.Following.Rewards.Earn(int64(p.ID), reached) {
		return false
	}
	p.Following.Rewards.Prune(p.Game().Registry().Guilds, reached.From)
	return true
}

// perksIn returns a bulletin's levels under the ids of the player's content.
func (p *Player) perksIn(ctx context.Context, b *Bulletin) ([]core.Change, error) {
	if b.Era == p.Era || len(b.Guild.Levels) == 0 {
		return b.Guild.Levels, nil
	}
	renamed, err := p.contents.Renamed(ctx, b.Era, p.Era)
	levels := slices.Clone(b.Guild.Levels)
	for i, level := range levels {
		levels[i].ID = cmp.Or(renamed[level.ID], level.ID)
	}
	return levels, err
}

func (p *Player) setPerks(event *Event, levels []core.Change) {
	if p.SetPerks(levels) {
		event.Perks = &levels
	}
}

// renewPerks follows a change of content, which may have woken a level that lay dormant while the guild or the membership changed.
func (p *Player) renewPerks(ctx context.Context, now Moment) error {
	var levels []core.Change
	if f := &p.Following; f.Admitted {
		last, err := p.contents.bulletinsAfter(ctx, f.Guild.Key(), f.GuildBulletin-1)
		if err != nil || len(last) == 0 || last[0].Number != f.GuildBulletin {
			return err
		}
		levels, err = p.perksIn(ctx, last[0])
		if err != nil {
			return err
		}
	}
	event := p.Event(Informed)
	p.setPerks(&event, levels)
	if event.Perks != nil {
		p.Note(event, now)
	}
	return nil
}

// LeaveGuild ends the player's perks, with the event that is journaled next.
func (p *Player) LeaveGuild(event *Event) {
	p.Following.Guild, p.Following.GuildBulletin, p.Following.Admitted = 0, 0, false
	p.setPerks(event, nil)
}

// CollectRewards gives a player who is about to leave those of the goals that were reached too late for them to hear of it.
func (p *Player) CollectRewards(ctx context.Context, now Moment) error {
	ahead, _, err := p.contents.ReadBulletins(ctx, p.Following.Guild.Key(), p.Following.GuildBulletin)
	for _, b := range ahead {
		if p.earns(b.Guild.Reached) {
			event := p.Event(Informed)
			p.Deliver(&event, &b.Mailing.Letters[0])
			p.Note(event, now)
		}
	}
	return err
}

// LeaveIfRemoved ends the membership of a player whose removal has yet to reach its moment, as if they had left by themselves.
func (p *Player) LeaveIfRemoved(ctx context.Context, now Moment) error {
	if p.Following.Guild == 0 {
		return nil
	}
	ahead, _, err := p.contents.ReadBulletins(ctx, p.Following.Guild.Key(), p.Following.GuildBulletin)
	if !slices.ContainsFunc(ahead, func(b *Bulletin) bool { return slices.Contains(b.Guild.Removed, int64(p.ID)) }) {
		return err
	}
	if err := p.CollectRewards(ctx, now); err != nil {
		return err
	}
	event := p.Event(Informed)
	p.LeaveGuild(&event)
	p.Note(event, now)
	return nil
}
