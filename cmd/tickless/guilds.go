package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
)

type listGuildsCommand struct{ format }

// Run lists the guilds.
func (c *listGuildsCommand) Run(ctx context.Context, d *desk) error {
	all, err := d.Guilds(ctx)
	return c.print(all, err, func() error {
		rows := [][]any{{"code", "members", "size", "name"}}
		for _, g := range all {
			rows = append(rows, []any{g.Code, g.Members, g.Size, g.Name})
		}
		return table(rows)
	})
}

// namedGuild is the guild that a command is about.
type namedGuild struct {
	Guild string `arg:"" help:"The guild's code, or name:NAME."`

	id record.GuildID
}

// AfterApply is called by kong before Run.
func (g *namedGuild) AfterApply() (err error) {
	g.id, err = admin.FindGuild(g.Guild)
	return err
}

type showGuildCommand struct {
	namedGuild
	format
}

// Run shows a guild.
func (c *showGuildCommand) Run(ctx context.Context, d *desk) error {
	g, err := d.Guild(ctx, c.id)
	return c.print(g, err, func() error {
		say("Guild %s, %q, with %d of %d members. Its notice: %q", g.About.Code, g.About.Name, g.About.Members, g.About.Size, g.Notice)
		var rows [][]any
		for _, m := range g.Members {
			rows = append(rows, []any{m.Role, m.Player, m.Name})
		}
		for _, h := range slices.Concat(g.Resources, g.Upgrades) {
			rows = append(rows, []any{h.ID, h.Amount})
		}
		for _, goal := range g.Goals {
			rows = append(rows, []any{goal.ID, fmt.Sprintf("%v of %v", goal.Total, goal.Target)})
		}
		return table(rows)
	})
}

type renameGuildCommand struct {
	namedGuild
	Name string `arg:"" optional:"" help:"Without one, it is called after its code."`
}

// Run hides or changes a guild's name.
func (c *renameGuildCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.RenameGuild(ctx, d.by, c.id, c.Name), "Guild %s has been renamed.", c.id)
}

type censorGuildCommand struct {
	namedGuild
	Text string `env:"-" help:"A notice to put in its place."`
}

// Run empties or replaces a notice.
func (c *censorGuildCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.CensorGuild(ctx, d.by, c.id, c.Text), "The old notice is gone.")
}

type disbandGuildCommand struct {
	namedGuild
	Yes bool `required:"" env:"-" help:"Confirm it: only a backup can bring it back."`
}

// Run disbands a guild.
func (c *disbandGuildCommand) Run(ctx context.Context, d *desk) error {
	if !c.Yes {
		return errors.New("confirm it with --yes")
	}
	return sayUnless(d.DisbandGuild(ctx, d.by, c.id), "Guild %s is disbanded.", c.id)
}

type mendGuildCommand struct{ namedGuild }

// Run mends a guild.
func (c *mendGuildCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.MendGuild(ctx, d.by, c.id), "Guild %s has been rebuilt from its journal.", c.id)
}
