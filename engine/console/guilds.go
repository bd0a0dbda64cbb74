package console

import (
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/guild"
)

var guildRoutes = []route{
	handle("GET /v1/guilds", admin.ReadOnly, func(c *call) ([]guild.GuildListing, error) { return c.Guilds(c.ctx) }),
	handle("GET /v1/guilds/{guild}", admin.ReadOnly, onGuild(func(c *call, id record.GuildID) (*guild.GuildView, error) {
		return c.Guild(c.ctx, id)
	})),
	handle("DELETE /v1/guilds/{guild}", admin.Support, onGuild(func(c *call, id record.GuildID) (done, error) {
		return done{}, c.DisbandGuild(c.ctx, c.by, id)
	})),
	handle("DELETE /v1/guilds/{guild}/notice", admin.Support, onGuild(func(c *call, id record.GuildID) (done, error) {
		return done{}, c.CensorGuild(c.ctx, c.by, id, "")
	})),
	handleJSON("POST /v1/guilds/{guild}/notice", admin.Support, func(c *call, notice guildText) (done, error) {
		return onGuild(func(c *call, id record.GuildID) (done, error) {
			return done{}, c.CensorGuild(c.ctx, c.by, id, notice.Text)
		})(c)
	}),
	handleJSON("POST /v1/guilds/{guild}/name", admin.Support, func(c *call, name guildText) (done, error) {
		return onGuild(func(c *call, id record.GuildID) (done, error) {
			return done{}, c.RenameGuild(c.ctx, c.by, id, name.Text)
		})(c)
	}),
}

type guildText struct {
	Text string `json:"text,omitempty"`
}

func onGuild[Result any](answer func(*call, record.GuildID) (Result, error)) func(*call) (Result, error) {
	return func(c *call) (result Result, err error) {
		id, err := admin.FindGuild(c.r.PathValue("guild"))
		if err != nil {
			return result, err
		}
		return answer(c, id)
	}
}
