package main

import "context"

type leaderboardCommand struct {
	format
	Board    string `arg:"" optional:"" help:"Its id. Without one, the boards are listed."`
	Previous bool   `env:"-" help:"Show the period before the latest."`
}

// Run shows the top of a leaderboard.
func (c *leaderboardCommand) Run(ctx context.Context, d *desk) error {
	if c.Board == "" {
		return c.list(ctx, d)
	}
	ranks, err := d.Leaderboard(ctx, c.Board, c.Previous)
	return c.print(ranks, err, func() error {
		say("The first %d of %d:", len(ranks.Top), ranks.Players)
		rows := [][]any{{"rank", "who", "score", "name"}}
		for _, r := range ranks.Top {
			rows = append(rows, []any{r.Rank, r.Player, r.Score, r.Name})
		}
		return table(rows)
	})
}

func (c *leaderboardCommand) list(ctx context.Context, d *desk) error {
	boards, err := d.Leaderboards(ctx)
	return c.print(boards, err, func() error {
		rows := [][]any{{"id", "name"}}
		for _, b := range boards {
			rows = append(rows, []any{b.ID, b.Name})
		}
		return table(rows)
	})
}
