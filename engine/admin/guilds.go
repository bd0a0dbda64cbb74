package admin

import (
	"context"
	"fmt"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// Guilds lists those that exist.
func (o *Operator) Guilds(ctx context.Context) (all []guild.GuildListing, err error) {
	rows, err := o.store.Listings(ctx, record.Directory, record.Guilds.First(), record.Guilds.Last())
	all = make([]guild.GuildListing, 0, len(rows))
	for _, row := range rows {
		if l := new(journal.GuildListing); unpack.Open(row.Body, l.Fields) && l.Name != "" {
			l.Code = record.GuildID(row.Key.ID(record.Guilds)).String()
			all = append(all, l.GuildListing)
		}
	}
	return all, err
}

// FindGuild resolves a guild's code, or "name:" and its name.
func FindGuild(typed string) (record.GuildID, error) {
	if text, named := strings.CutPrefix(typed, "name:"); named {
		if name, unfit := names.Parse(text); unfit == nil {
			return guilds.IDOf(name), nil
		}
	} else if id := record.ParseTableID(typed); id != 0 {
		return record.GuildID(id), nil
	}
	return 0, refuse(BadRequest, "%.80q is not a guild: give its code, or name: and its name", typed)
}

func (o *Operator) fetchGuild(ctx context.Context, id record.GuildID, load func() (*journal.Guild, error)) (*journal.Guild, journal.Moment, error) {
	now, err := o.Now(ctx)
	if err != nil {
		return nil, now, err
	}
	var g *journal.Guild
	if load == nil {
		g, err = o.Contents.LoadGuild(ctx, id)
	} else {
		g, err = load()
	}
	if err != nil {
		return nil, now, ifMissing(id.Key(), err)
	} else if !g.Exists() {
		return nil, now, refuse(NotFound, "there is no guild %s; one that was renamed still goes by its code, or by the name that it was founded with", id)
	}
	return g, now, g.Follow(ctx, now)
}

// Guild shows one as its leader sees it.
func (o *Operator) Guild(ctx context.Context, id record.GuildID) (*guild.GuildView, error) {
	g, now, err := o.fetchGuild(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	view := g.Show(registry.Leader, now.At)
	for i, member := range g.Members {
		stored, _ := o.store.Account(ctx, record.PlayerID(member.Player)) // Without a name, they are known by their number.
		view.Members[i].Name = stored.Name
	}
	return withoutInvitation(view), nil
}

// withoutInvitation keeps a key that may only read from letting anyone into a closed guild.
func withoutInvitation(view *guild.GuildView) *guild.GuildView {
	view.Invitation = ""
	return view
}

// guildOf returns nil for a player who has none, or whose guild is damaged.
func (o *Operator) guildOf(ctx context.Context, p *journal.Player, now journal.Moment) (*guild.GuildView, error) {
	if p.Following.Guild == 0 {
		return nil, nil
	}
	g, _, err := o.fetchGuild(ctx, p.Following.Guild, nil)
	if IsRefusal(err) || audit.IsFinding(err) || err == nil && g.Member(int64(p.ID)) == nil {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return withoutInvitation(g.Show(g.Member(int64(p.ID)).Role, now.At)), nil
}

// DisbandGuild removes all its members, whose perks end as for any removal. What it owns is gone, and its name is free.
func (o *Operator) DisbandGuild(ctx context.Context, by string, id record.GuildID) error {
	return o.changeGuild(ctx, id, guild.Event{Command: guild.Command{Op: guild.Disband}}, o.auditLine(by, "disband-guild", 0, id.String()), nil)
}

// MendGuild rebuilds a damaged one from its journal.
func (o *Operator) MendGuild(ctx context.Context, by string, id record.GuildID) error {
	rebuild := func() (*journal.Guild, error) { return o.RebuildGuild(ctx, id.Key()) }
	return o.changeGuild(ctx, id, guild.Event{Command: guild.Command{Op: guild.Update}}, o.auditLine(by, "mend-guild", 0, id.String()), rebuild)
}

// Expel takes an erased player out of their guild. If that fails, the guild does it when a member next looks.
func (o *Operator) Expel(ctx context.Context, id record.GuildID, player record.PlayerID) error {
	if id == 0 {
		return nil
	}
	err := o.changeGuild(ctx, id, guild.Event{Command: guild.Command{Op: guild.Expel}, Player: int64(player)}, nil, nil)
	if err != nil && !IsRefusal(err) && !audit.IsFinding(err) {
		return fmt.Errorf("player %s is erased, but stays in guild %s until a member next looks at it: %w", player, id, err)
	}
	return nil
}

func (o *Operator) changeGuild(ctx context.Context, id record.GuildID, e guild.Event, line *record.AuditLine, load func() (*journal.Guild, error)) error {
	return retry(ctx, func() error {
		g, now, err := o.fetchGuild(ctx, id, load)
		if err != nil {
			return err
		}
		outcome, err := g.Do(ctx, e, nil, now)
		if err != nil || outcome.Refusal != core.Accepted {
			return err
		}
		if err := o.store.Amend(ctx, record.Amendment{Change: *g.TakeChange(0), Audit: line}); err != nil {
			return fmt.Errorf("store the change to guild %s: %w", id, err)
		}
		o.config.Changed(nil)
		return nil
	})
}
