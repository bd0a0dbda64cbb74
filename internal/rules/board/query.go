package board

import "example.com/tickless/engine/registry"

// The limits of a query.
const (
	MaxTop    = 100
	MaxAround = 25
)

// Query asks for the first Top of a board, and for Around on each side of the asker.
type Query struct {
	Board       string
	Top, Around int
	// Previous asks for the period before the latest.
	Previous bool
}

// Blank returns the answer to a query without its lines, and the slot that it is about.
func Blank(b *registry.Leaderboard, q Query, now Millis) (*Ranks, Slot) {
	ranks := &Ranks{Board: b.ID}
	period, _ := b.PeriodAt(now)
	if q.Previous {
		period--
	}
	if period >= 0 {
		ranks.From, ranks.Until = b.Span(period)
	}
	return ranks, Slot{b.Key, period}
}
