package console

import (
	"cmp"
	"errors"
	"net/http"
	"time"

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
	handle("GET /v1/content/diff", admin.ReadOnly, (*call).diff),
	handle("POST /v1/content/diff", admin.Everything, (*call).diff),
	handleJSON("POST /v1/content/reverts", admin.Everything, (*call).revert),
	handle("GET /v1/content/plans", admin.ReadOnly, func(c *call) ([]admin.Plan, error) { return c.Plans(c.ctx) }),
	handle("POST /v1/content/plans", admin.Everything, (*call).plan),
	handle("DELETE /v1/content/plans/{at}", admin.Everything, (*call).cancel),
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

var (
	errNoVersion = errors.New("give the number of a version in the list")
	errNoTime    = errors.New("give a time such as 2030-01-31T12:00:00Z")
)

type revert struct {
	Version      int  `json:"version"`
	AcceptLosses bool `json:"acceptLosses,omitzero"`
}

func (c *call) revert(r revert) (admin.Version, error) {
	if r.Version == 0 {
		return admin.Version{}, malformed("version", errNoVersion)
	}
	return c.Revert(c.ctx, c.by, r.Version, r.AcceptLosses)
}

func parseTime(name, text string) (time.Time, error) {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return at, malformed(name, errNoTime)
	}
	return at, nil
}

func (c *call) plan() (admin.Plan, error) {
	game, badGame := c.game()
	at, badTime := parseTime("at", c.query("at"))
	accept, badFlag := c.flag("acceptLosses")
	if err := cmp.Or(badGame, badTime, badFlag); err != nil {
		return admin.Plan{}, err
	}
	return c.PlanPush(c.ctx, c.by, game, at, accept)
}

func (c *call) cancel() (done, error) {
	at, err := parseTime("at", c.r.PathValue("at"))
	if err != nil {
		return done{}, err
	}
	return done{}, c.CancelPush(c.ctx, c.by, at)
}

// candidate is the registry of the version ?to=, that of the push planned for ?plan=, or else the body.
func (c *call) candidate() (*registry.Game, error) {
	version, err := c.number("to")
	switch {
	case err != nil:
		return nil, err
	case version != 0:
		return c.Registry(c.ctx, int(min(version, 1<<30)))
	case c.query("plan") == "" && c.r.Method == http.MethodPost:
		return c.game()
	case c.query("plan") == "":
		return nil, malformed("to", errNoVersion)
	}
	at, err := parseTime("plan", c.query("plan"))
	if err != nil {
		return nil, err
	}
	return c.PlannedRegistry(c.ctx, at)
}

func (c *call) diff() (admin.Diff, error) {
	game, badGame := c.candidate()
	from, badFrom := c.number("from")
	if err := cmp.Or(badGame, badFrom); err != nil {
		return admin.Diff{}, err
	}
	return c.Diff(c.ctx, int(min(from, 1<<30)), game)
}

func (c *call) try() (admin.Trial, error) {
	game, err := c.candidate()
	if err != nil {
		return admin.Trial{}, err
	}
	return c.Try(c.ctx, game, func(record.PlayerID, []admin.Lost) {})
}
