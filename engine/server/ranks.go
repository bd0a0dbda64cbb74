package server

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/ranking"
	"example.com/tickless/engine/server/wire"
)

// Ranking is what orders the leaderboards while the server runs.
func (s *Server) Ranking() *ranking.Ranking { return s.ranking }

func (s *Server) ranks(query ranking.Query) host.Ranker {
	return func(ctx context.Context, p *journal.Player) (host.Reply, error) {
		switch ranks, err := s.ranking.Ask(ctx, p, query); {
		case errors.Is(err, ranking.ErrNoBoard):
			return host.Malformed(fmt.Sprintf("board: the game has no leaderboard %.40q", query.Board)), nil
		case errors.Is(err, ranking.ErrNotReady):
			return host.Reply{Code: host.Unavailable, Message: "The leaderboard is being read. Ask again in a moment."}, nil
		case err != nil:
			return host.Reply{}, err
		default:
			return host.Reply{Kind: host.State, View: wire.Marshal(ranks)}, nil
		}
	}
}
