package console

import (
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

var contentRoutes = []route{
	handle("GET /v1/status", admin.ReadOnly, func(c *call) (admin.Status, error) { return c.Status(c.ctx) }),
	handle("GET /v1/content", admin.ReadOnly, func(c *call) ([]admin.Version, error) { return c.Versions(c.ctx) }),
	handle("GET /v1/content/entries", admin.ReadOnly, (*call).entries),
	handle("GET /v1/content/stranded", admin.ReadOnly, func(c *call) ([]admin.Stranding, error) { return c.Stranded(c.ctx) }),
	handle("POST /v1/content", admin.Everything, (*call).push),
	handle("POST /v1/content/try", admin.Everything, (*call).try),
}

// entry is what a person needs to tell what an id stands for.
type entry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind"`
}

func (c *call) entries() ([]entry, error) {
	game, err := c.Registry(c.ctx, 0)
	if err != nil {
		return nil, err
	}
	all := make([]entry, len(game.Entries))
	for i := range all {
		e := &game.Entries[i]
		all[i] = entry{e.ID, e.Name, e.Kind.String()}
	}
	return all, nil
}

func (c *call) game() (*registry.Game, error) {
	data, err := c.body(registry.MaxSize)
	if err != nil {
		return nil, err
	}
	game, err := registry.Decode(data)
	if err != nil {
		return nil, malformed("the body", err)
	}
	return game, nil
}

func (c *call) push() (admin.Version, error) {
	game, err := c.game()
	if err != nil {
		return admin.Version{}, err
	}
	accept, err := c.flag("acceptLosses")
	if err != nil {
		return admin.Version{}, err
	}
	if accept {
		return c.Change(c.ctx, c.by, game, journal.AnyLoss)
	}
	return c.Push(c.ctx, c.by, game)
}

func (c *call) try() (admin.Trial, error) {
	game, err := c.game()
	if err != nil {
		return admin.Trial{}, err
	}
	return c.Try(c.ctx, game, func(record.PlayerID, []admin.Lost) {})
}
