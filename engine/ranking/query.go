package ranking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tickless/engine/board"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// The limits of a query.
const (
	MaxTop    = 100
	MaxAround = 25
)

// The ways in which a query fails, besides those of the store.
var (
	ErrNoBoard = errors.New("the game has no such leaderboard")
	// ErrNotReady passes, once the scores have been read.
	ErrNotReady = errors.New("the leaderboard is being read")
)

// Query asks for the first Top of a board, and for Around on each side of the asker.
type Query struct {
	Board       string
	Top, Around int
	// Previous asks for the period before the latest.
	Previous bool
}

// Ask answers a player, who must be at the present. Their own score is taken from them, and not from the store.
func (r *Ranking) Ask(ctx context.Context, p *journal.Player, q Query) (*Ranks, error) {
	b := p.Game().Registry().Leaderboard(q.Board)
	if b == nil {
		return nil, ErrNoBoard
	}
	ranks := &Ranks{Board: b.ID}
	period, _ := b.PeriodAt(p.Now())
	if q.Previous {
		period--
	}
	if period >= 0 {
		ranks.From, ranks.Until = b.Span(period)
	}
	own := p.Tally.Mark(board.Slot{Key: b.Key, Period: period})
	top, around, ready := r.look(ranks, p.ID, &own, q)
	if !ready {
		return nil, ErrNotReady
	}
	entries := slices.Concat(top, around)
	players := make([]record.PlayerID, len(entries))
	for i, e := range entries {
		players[i] = e.player
	}
	known, err := r.config.Store.Names(ctx, players)
	if err != nil {
		return nil, fmt.Errorf("read the names: %w", err)
	}
	lines := make([]Rank, len(entries))
	for i, e := range entries {
		lines[i] = Rank{Rank: e.rank, Player: e.player.String(), Name: known[e.player], Score: signed(b, e.merit), You: e.player == p.ID}
	}
	ranks.Top, ranks.Around = lines[:len(top):len(top)], lines[len(top):]
	return ranks, nil
}

func (r *Ranking) look(ranks *Ranks, player record.PlayerID, own *board.Mark, q Query) (top, around []placed, ready bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	t := r.boards[own.Key]
	if t == nil || !t.ready {
		return nil, nil, false
	}
	view := cmp.Or(t.periods[own.Period], &table{}).seenBy(t.entry(player, own), own.Listed())
	ranks.Players = view.size()
	return view.slice(0, q.Top), view.around(q.Around), true
}

// signed turns a score into a merit, and back.
func signed(b *registry.Leaderboard, n decimal.Decimal) decimal.Decimal {
	if b.Lowest {
		return n.Neg()
	}
	return n
}
