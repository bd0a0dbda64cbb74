package admin

import (
	"context"
	"time"

	"example.com/tickless/engine/record"
)

// Status is a game at a glance.
type Status struct {
	Game    string  `json:"game"`
	Name    string  `json:"name"`
	Content Version `json:"content"`
	Players int64   `json:"players"`
	// Has says which of "leaderboards", "guilds" and "tables" the game has.
	Has map[string]bool `json:"has"`
	// Mark is the time below which command ids have expired.
	Mark time.Time `json:"mark,omitzero"`
	// Servers are the latest to have run, whether or not they still do.
	Servers []Server `json:"servers"`
}

// Server is a run of a server.
type Server struct {
	Seen  time.Time `json:"seen"`
	Admin string    `json:"admin,omitempty"`
}

// Status needs no trust in the clock.
func (o *Operator) Status(ctx context.Context) (s Status, err error) {
	eras, err := o.eras(ctx)
	if err != nil {
		return s, err
	}
	game, err := o.Registry(ctx, len(eras))
	if err != nil {
		return s, err
	}
	s.Game, s.Name, s.Content = game.ID, game.Name, versionOf(eras[len(eras)-1])
	s.Has = map[string]bool{"leaderboards": len(boardsOf(game)) > 0, "guilds": game.Guilds != nil, "tables": len(game.Tables) > 0}
	s.Players, err = o.store.CountPlayers(ctx)
	if err != nil {
		return s, err
	}
	news, err := o.store.News(ctx, record.NoNotices)
	if err != nil {
		return s, err
	}
	if news.Mark > 0 {
		s.Mark = timeOf(news.Mark)
	}
	servers, err := o.store.Servers(ctx)
	for _, server := range servers {
		s.Servers = append(s.Servers, Server{Seen: timeOf(server.Renewed), Admin: server.Admin})
	}
	return s, err
}
