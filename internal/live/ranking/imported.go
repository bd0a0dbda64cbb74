package ranking

import (
	"context"
	"fmt"

	"example.com/tickless/engine/record"
)

// enlistImported makes the imported players due who have no row yet.
// An import writes none, since it may be undone until its last record has passed.
func (r *Ranking) enlistImported(ctx context.Context, now record.Millis) error {
	if len(r.boards) == 0 {
		r.enlisted = record.Arrival{} // The agenda has been cleared.
	}
	for more := len(r.boards) > 0; more; {
		arrivals, err := r.config.Store.Arrivals(ctx, r.enlisted, page)
		if err != nil {
			return fmt.Errorf("read the imported players: %w", err)
		}
		for _, arrival := range arrivals {
			if arrival.Unscored {
				r.agenda.set(arrival.Player, now)
			}
			r.enlisted = arrival
		}
		more = len(arrivals) == page
	}
	return nil
}
