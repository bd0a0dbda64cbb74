package server

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/net/wire"
)

func (s *Server) ranks(query ranking.Query) host.Ranker {
	return func(p *journal.Player) host.Reply {
		switch ranks, err := s.ranking.Ask(p, query); {
		case errors.Is(err, ranking.ErrNoBoard):
			return host.Malformed(fmt.Sprintf("board: the game has no leaderboard %.40q", query.Board))
		case err != nil:
			return host.Reply{Code: host.Unavailable, Message: "The leaderboard is being read. Ask again in a moment."}
		default:
			return host.Reply{Kind: host.State, View: wire.Marshal(ranks)}
		}
	}
}
