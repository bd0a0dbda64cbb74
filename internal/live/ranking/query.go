package ranking

import (
	"cmp"
	"errors"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/board"
)

// The ways in which a query fails.
var (
	ErrNoBoard = errors.New("the game has no such leaderboard")
	// ErrNotReady passes, once the scores have been read.
	ErrNotReady = errors.New("the leaderboard is being read")
)

// Ask answers a player, who must be at the present. Their own score is taken from them, and not from the store.
func (r *Ranking) Ask(p *journal.Player, q board.Query) (*board.Ranks, error) {
	b := p.Tally.Board(p.Player, q.Board)
	if b == nil {
		return nil, ErrNoBoard
	}
	ranks, slot := board.Blank(b, q, p.Now())
	own, period := p.Tally.Mark(slot), slot.Period
	r.mu.RLock()
	defer r.mu.RUnlock()
	t := r.boards[b.Key]
	if t == nil || !t.ready {
		return nil, ErrNotReady
	}
	if t.settlement.period == period {
		ranks.Settling = t.settlement.waiting
	}
	view := cmp.Or(t.periods[period], &table{}).seenBy(t.entry(p.ID, &own), own.Listed())
	ranks.Players, ranks.Top, ranks.Around = view.size(), r.lines(b, view.slice(0, q.Top), p.ID), r.lines(b, view.around(q.Around), p.ID)
	return ranks, nil
}

func (r *Ranking) lines(b *registry.Leaderboard, entries []placed, asker record.PlayerID) []board.Rank {
	lines := make([]board.Rank, len(entries))
	for i, e := range entries {
		lines[i] = board.Rank{Rank: e.rank, Player: e.player.String(), Name: r.names[e.player], Score: signed(b, e.merit), You: e.player == asker}
	}
	return lines
}

// signed turns a score into a merit, and back.
func signed(b *registry.Leaderboard, n decimal.Decimal) decimal.Decimal {
	if b.Lowest {
		return n.Neg()
	}
	return n
}
