package admin

import (
	"context"
	"errors"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/guilds"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/rules/board"
)

// Board names one of the game's leaderboards.
type Board struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Timed says that its scores are seconds, and Periodic that it starts anew.
	Timed    bool `json:"timed,omitzero"`
	Periodic bool `json:"periodic,omitzero"`
	// OfGuilds says that it ranks guilds. Its lines then have a guild's code for a player.
	OfGuilds bool `json:"ofGuilds,omitzero"`
}

// Leaderboards lists those of the newest version.
func (o *Operator) Leaderboards(ctx context.Context) ([]Board, error) {
	game, err := o.Registry(ctx, 0)
	if err != nil {
		return nil, err
	}
	return boardsOf(game), nil
}

func boardsOf(game *registry.Game) (boards []Board) {
	all := game.Leaderboards
	if game.Guilds != nil {
		all = slices.Concat(all, game.Guilds.Economy.Leaderboards)
	}
	for i, b := range all {
		boards = append(boards, Board{ID: b.ID, Name: b.Name, Timed: b.Timed, Periodic: b.Period != nil, OfGuilds: i >= len(game.Leaderboards)})
	}
	return boards
}

// Leaderboard returns the top of a board as players see it, in its latest period or the one before.
// Without a server's Config.Ranking, the first call reads every player's scores.
func (o *Operator) Leaderboard(ctx context.Context, id string, previous bool) (*board.Ranks, error) {
	game, err := o.Registry(ctx, 0)
	if err != nil {
		return nil, err
	}
	query := board.Query{Board: id, Top: board.MaxTop, Previous: previous}
	switch {
	case game.Guilds != nil && game.Guilds.Economy.Leaderboard(id) != nil:
		return guilds.Top(ctx, o.store, game.Guilds.Economy.Leaderboard(id), query, o.config.Clock().UnixMilli())
	case game.Leaderboard(id) == nil:
		return nil, refuse(NotFound, "the game has no leaderboard %.80q", id)
	}
	ranks, err := o.config.Ranking.Top(ctx, game.Leaderboard(id), query)
	if errors.Is(err, ranking.ErrNoBoard) {
		return nil, refuse(Refused, "the version that has that leaderboard is about to take over; ask again in a moment")
	}
	return ranks, err
}
