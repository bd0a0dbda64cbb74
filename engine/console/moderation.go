package console

import (
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/board"
)

var moderationRoutes = []route{
	handle("GET /v1/players", admin.ReadOnly, (*call).search),
	handleJSON("POST /v1/players/{player}/ban", admin.Support, func(c *call, b ban) (done, error) {
		return done{}, c.BanUntil(c.ctx, c.by, c.player, b.Reason, b.Until)
	}),
	handle("DELETE /v1/players/{player}/ban", admin.Support, func(c *call) (done, error) { return done{}, c.Unban(c.ctx, c.by, c.player) }),
	handleJSON("POST /v1/players/{player}/hidden-name", admin.Support, func(c *call, h hiding) (done, error) {
		return done{}, c.HideName(c.ctx, c.by, c.player, h.Alias)
	}),
	handle("DELETE /v1/players/{player}/hidden-name", admin.Support, func(c *call) (done, error) { return done{}, c.ShowName(c.ctx, c.by, c.player) }),
	handle("GET /v1/leaderboards", admin.ReadOnly, func(c *call) ([]admin.Board, error) { return c.Leaderboards(c.ctx) }),
	handle("GET /v1/leaderboards/{board}", admin.ReadOnly, (*call).leaderboard),
	handle("GET /v1/reserved-names", admin.ReadOnly, func(c *call) ([]account.Reservation, error) { return c.Reserved(c.ctx) }),
	handleJSON("POST /v1/reserved-names", admin.Support, func(c *call, r reserving) (done, error) {
		return done{}, c.Reserve(c.ctx, c.by, r.Name, r.Anywhere)
	}),
	// A name may be two dots, which no path can hold.
	handle("DELETE /v1/reserved-names", admin.Support, func(c *call) (done, error) { return done{}, c.Release(c.ctx, c.by, c.query("name")) }),
}

type ban struct {
	Reason string    `json:"reason"`
	Until  time.Time `json:"until,omitzero"`
}

type hiding struct {
	Alias string `json:"alias,omitempty"`
}

type reserving struct {
	Name     string `json:"name"`
	Anywhere bool   `json:"anywhere,omitzero"`
}

func (c *call) search() ([]account.Profile, error) {
	before, err := c.number("before")
	if err != nil {
		return nil, err
	}
	return c.Search(c.ctx, c.query("name"), record.PlayerID(before), pageSize)
}

func (c *call) leaderboard() (*board.Ranks, error) {
	previous, err := c.flag("previous")
	if err != nil {
		return nil, err
	}
	return c.Leaderboard(c.ctx, c.r.PathValue("board"), previous)
}
