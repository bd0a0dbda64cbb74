package tables

import (
	"maps"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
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

// noteDebts returns the players who are newly owed. Only the keeper, or a server that takes over, pays them.
func (t *liveTable) noteDebts() (creditors []record.PlayerID) {
	var owed []table.Player
	if t.kept() || t.orphan {
		owed = t.state.Owed()
	}
	t.tables.set.Lock()
	defer t.tables.set.Unlock()
	maps.DeleteFunc(t.debts, func(player record.PlayerID, _ *debt) bool { return !slices.Contains(owed, table.Player(player)) })
	for _, who := range owed {
		if player := record.PlayerID(who); t.debts[player] == nil {
			t.debts[player] = &debt{}
			creditors = append(creditors, player)
		}
	}
	return creditors
}

// collect has each player take home what they are owed, whether or not they are in play.
func (t *liveTable) collect(players []record.PlayerID) {
	for _, player := range players {
		t.tables.Visit(player, t.pay, func(erased bool) { t.afterCollecting(player, erased) })
	}
}

func (t *liveTable) pay(loop *turns.Loop, p *journal.Player) error {
	ts := t.tables
	now := ts.Now()
	held, err := ts.set.Hold(loop, t.Key, now)
	if err != nil || held.Missing {
		return err
	}
	if held.state.Collect(p, now) {
		p.NotifyBesides(ts.Server())
	}
	return ts.Confirm(held.Log())
}

// afterCollecting plans the next try. If the last one settled the debt, that is no longer there.
func (t *liveTable) afterCollecting(player record.PlayerID, erased bool) {
	set := t.tables.set
	set.Lock()
	defer set.Unlock()
	d := t.debts[player]
	if d == nil {
		return
	}
	d.wait = min(max(2*d.wait, firstRetry), lastRetry)
	d.retryAt, d.erased = t.tables.Wall()+d.wait, erased
	if inMemory, _ := set.Find(t.Key); erased && inMemory == t {
		t.Call()
	}
}

// debtsWhere calls wanted under the lock.
func (t *liveTable) debtsWhere(wanted func(*debt) bool) (players []record.PlayerID) {
	t.tables.set.Lock()
	defer t.tables.set.Unlock()
	for player, d := range t.debts {
		if wanted(d) {
			players = append(players, player)
		}
	}
	slices.Sort(players)
	return players
}

func (ts *Tables) retryDebts(now record.Millis) {
	ts.set.Lock()
	indebted := ts.set.Where(func(t *liveTable) bool { return len(t.debts) > 0 })
	ts.set.Unlock()
	for _, t := range indebted {
		t.collect(t.debtsWhere(func(d *debt) bool {
			due := d.retryAt != 0 && d.retryAt <= now
			if due {
				d.retryAt = 0
			}
			return due
		}))
	}
}
