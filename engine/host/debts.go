package host

import (
	"maps"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// A collection that did not settle a debt is tried again after firstRetry, and then ever later up to lastRetry.
const firstRetry, lastRetry record.Millis = 500, 60_000

// debt is what a table owes one player. It stays in the escrow until a commit of the two of them settles it.
type debt struct {
	// retryAt is 0 while a collection is under way.
	retryAt, wait record.Millis
	erased        bool
}

// noteDebts returns the players who are newly owed. It needs the floor's mu, and the dealer held.
func (d *dealer) noteDebts() (creditors []record.PlayerID) {
	owed := d.creditors()
	maps.DeleteFunc(d.debts, func(player record.PlayerID, _ *debt) bool { return !slices.Contains(owed, table.Player(player)) })
	for _, who := range owed {
		if player := record.PlayerID(who); d.debts[player] == nil {
			d.debts[player] = &debt{}
			creditors = append(creditors, player)
		}
	}
	return creditors
}

// collect has each player's owner fetch what they are owed, whether or not they are in play.
func (h *Host) collect(d *dealer, players []record.PlayerID) {
	for _, player := range players {
		// This may run on the goroutine that commits, which must not wait for a renewal.
		r := &request{kind: askCollect, when: h.timeline.leased(), atTable: &tableCommand{id: d.id}}
		r.done = func() { h.floor.collected(d, player, r.reply.Code) }
		h.mu.Lock()
		o := h.owner(player)
		o.mu.Lock()
		o.enqueue(r)
		o.mayIdle()
		o.mu.Unlock()
		h.mu.Unlock()
	}
}

// collected follows a try. If that settled the debt, it is no longer there.
func (f *floor) collected(d *dealer, player record.PlayerID, failure Code) {
	f.mu.Lock()
	defer f.mu.Unlock()
	debt := d.debts[player]
	if debt == nil {
		return
	}
	debt.wait = min(max(2*debt.wait, firstRetry), lastRetry)
	debt.retryAt = f.host.timeline.wall() + debt.wait
	if debt.erased = failure == Unauthorized; debt.erased && f.dealers[d.id] == d {
		f.call(d)
	}
}

// erased lists those whose chips can go nowhere, and so go with the rest of what they had.
func (f *floor) erased(d *dealer) (players []record.PlayerID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return d.debtsOf(func(debt *debt) bool { return debt.erased })
}

// debtsOf needs the floor's mu.
func (d *dealer) debtsOf(wanted func(*debt) bool) (players []record.PlayerID) {
	for player, debt := range d.debts {
		if wanted(debt) {
			players = append(players, player)
		}
	}
	slices.Sort(players)
	return players
}

func (h *Host) retryDebts(now record.Millis) {
	f := &h.floor
	f.mu.Lock()
	dealers := f.inOrder(func(d *dealer) bool { return len(d.debts) > 0 })
	f.mu.Unlock()
	for _, d := range dealers {
		f.mu.Lock()
		due := d.debtsOf(func(debt *debt) bool { return debt.retryAt != 0 && debt.retryAt <= now })
		for _, player := range due {
			d.debts[player].retryAt = 0
		}
		f.mu.Unlock()
		h.collect(d, due)
	}
}
