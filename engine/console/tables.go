package console

import "example.com/tickless/engine/admin"

var tableRoutes = []route{
	handle("GET /v1/tables", admin.ReadOnly, func(c *call) ([]admin.OpenTable, error) { return c.Tables(c.ctx) }),
	handle("GET /v1/tables/{code}", admin.ReadOnly, func(c *call) (admin.TableHistory, error) {
		return c.Table(c.ctx, c.r.PathValue("code"), pageSize)
	}),
	handle("GET /v1/players/{player}/seats", admin.ReadOnly, func(c *call) ([]admin.Seat, error) { return c.Seats(c.ctx, c.player) }),
	handle("DELETE /v1/tables/{code}", admin.Support, func(c *call) (done, error) {
		return done{}, c.CloseTable(c.ctx, c.by, c.r.PathValue("code"))
	}),
}
