package ranking

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// agenda says when each player's row is due. All servers learn it from the
// feed, so a player whom one has refreshed is soon not due for any.
type agenda struct {
	mu   sync.Mutex
	rows map[record.PlayerID]appointment
	// work holds the players who are due and need more than a slice.
	work map[record.PlayerID]*foresight
	// shuffle is odd, so that multiplying by it gives each player a place of their own.
	shuffle uint64
}

type appointment struct {
	due record.Millis
	// next is when to try: at first when it is due.
	next record.Millis
}

// set takes in a new row, which makes any work on the one before pointless.
func (a *agenda) set(player record.PlayerID, due record.Millis) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.work, player)
	if due == 0 {
		delete(a.rows, player)
	} else {
		a.rows[player] = appointment{due, due}
	}
}

func (a *agenda) clear() {
	a.mu.Lock()
	defer a.mu.Unlock()
	clear(a.rows)
	clear(a.work)
}

// pick gives players in an order of this server's own, so that servers which work at once mostly work on different ones.
func (a *agenda) pick(now record.Millis) (players []record.PlayerID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for player, row := range a.rows {
		if row.next > now || a.work[player] != nil {
			continue
		}
		players = append(players, player)
		if len(players) == round {
			break
		}
	}
	// The map's order would keep a simulation from repeating.
	slices.SortFunc(players, func(p, q record.PlayerID) int { return cmp.Compare(uint64(p)*a.shuffle, uint64(q)*a.shuffle) })
	return players
}

// claim says whether a player is still due, and puts them off until their new row comes.
func (a *agenda) claim(player record.PlayerID, now record.Millis) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	row, listed := a.rows[player]
	if !listed || row.next > now {
		return false
	}
	a.rows[player] = appointment{row.due, now + retry}
	return true
}

func (a *agenda) putOff(f *foresight) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.work[f.player] = f
}

// finish ends the work that was put off, and leaves time for its row to come.
func (a *agenda) finish(f *foresight, now record.Millis) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if row, listed := a.rows[f.player]; listed && a.work[f.player] == f {
		a.rows[f.player] = appointment{row.due, now + retry}
	}
	delete(a.work, f.player)
}

// costly lists the work that was put off, the cheapest first.
func (a *agenda) costly() []*foresight {
	a.mu.Lock()
	work := slices.Collect(maps.Values(a.work))
	a.mu.Unlock()
	slices.SortFunc(work, func(a, b *foresight) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.player, b.player))
	})
	return work
}

// overdue is the longest that any row has been due.
func (a *agenda) overdue(now record.Millis) (longest record.Millis) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, row := range a.rows {
		longest = max(longest, now-row.due)
	}
	return longest
}

// dueBy counts the rows that were due by a moment, and so may not hold what was scored up to it.
func (a *agenda) dueBy(moment record.Millis) (rows int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, row := range a.rows {
		rows += count(row.due <= moment)
	}
	return rows
}
