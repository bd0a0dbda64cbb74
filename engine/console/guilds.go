package console

import (
	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/rules/guild"
)

var guildRoutes = []route{
	handle("GET /v1/guilds", admin.ReadOnly, func(c *call) ([]guild.GuildListing, error) { return c.Guilds(c.ctx) }),
	handle("GET /v1/guilds/{guild}", admin.ReadOnly, func(c *call) (*guild.GuildView, error) { return c.Guild(c.ctx, c.guild) }),
	handle("DELETE /v1/guilds/{guild}", admin.Support, func(c *call) (done, error) { return done{}, c.DisbandGuild(c.ctx, c.by, c.guild) }),
	handle("DELETE /v1/guilds/{guild}/notice", admin.Support, func(c *call) (done, error) { return done{}, c.CensorGuild(c.ctx, c.by, c.guild, "") }),
	handleJSON("POST /v1/guilds/{guild}/notice", admin.Support, func(c *call, notice guildText) (done, error) {
		return done{}, c.CensorGuild(c.ctx, c.by, c.guild, notice.Text)
	}),
	handleJSON("POST /v1/guilds/{guild}/name", admin.Support, func(c *call, name guildText) (done, error) {
		return done{}, c.RenameGuild(c.ctx, c.by, c.guild, name.Text)
	}),
}

type guildText struct {
	Text string `json:"text,omitempty"`
}
