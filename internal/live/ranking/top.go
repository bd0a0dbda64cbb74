package ranking

import (
	"cmp"
	"context"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/board"
)

// Top answers an operator, who is on no board. It first takes in what has changed, and writes nothing.
func (r *Ranking) Top(ctx context.Context, b *registry.Leaderboard, q board.Query) (*board.Ranks, error) {
	r.following.Lock()
	now, err := r.read(ctx)
	r.following.Unlock()
	if err != nil {
		return nil, err
	}
	ranks, slot := board.Blank(b, q, now.At)
	r.mu.RLock()
	defer r.mu.RUnlock()
	t := r.boards[b.Key]
	if t == nil {
		return nil, ErrNoBoard
	}
	view := cmp.Or(t.periods[slot.Period], &table{}).seenBy(entry{}, false)
	ranks.Players, ranks.Top = view.size(), r.lines(b, view.slice(0, q.Top), 0)
	return ranks, nil
}
