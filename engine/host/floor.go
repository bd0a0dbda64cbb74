package host

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// BeatEvery is how often Beat must be called.
const BeatEvery = 100 * time.Millisecond

// retryTable is how long a dealer waits after its work could not be stored.
const retryTable = 500

// floor holds the dealers, and says who has each. A turn holds one at most, so none can wait for another.
type floor struct {
	host    *Host
	mu      sync.Mutex
	dealers map[record.TableID]*dealer
}

// dealer needs f.mu.
func (f *floor) dealer(id record.TableID) *dealer {
	d := f.dealers[id]
	if d == nil {
		d = &dealer{host: f.host, id: id, lapsed: f.host.timeline.lapsed.Load(), debts: map[record.PlayerID]*debt{}}
		d.showing.names = map[table.Player]string{}
		f.dealers[id] = d
	}
	return d
}

// take returns a table's dealer, held, or nil if another has it.
func (f *floor) take(id record.TableID) *dealer {
	f.mu.Lock()
	defer f.mu.Unlock()
	d := f.dealer(id)
	if d.held {
		return nil
	}
	d.held = true
	return d
}

// await gives an owner the dealer in its turn, and then starts it again.
func (f *floor) await(id record.TableID, o *owner) {
	f.mu.Lock()
	defer f.mu.Unlock()
	o.dealer = f.dealer(id)
	f.queue(o.dealer, o.takeTurn)
}

// queue needs f.mu.
func (f *floor) queue(d *dealer, turn func()) {
	if d.held {
		d.waiting = append(d.waiting, turn)
		return
	}
	d.held = true
	f.host.config.Go(turn)
}

// call has a dealer take a turn of its own. It needs f.mu.
func (f *floor) call(d *dealer) {
	if d.again = d.called; !d.called {
		d.called = true
		f.host.busy.Add(1)
		f.queue(d, d.turn)
	}
}

func (f *floor) endTurn(d *dealer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if d.called = false; d.again {
		f.call(d)
	}
}

// release passes the dealer on, or drops it if its table needs none.
// A timer that is due already follows a command at once. After another timer it waits for Beat, lest the table never rest.
func (f *floor) release(d *dealer) {
	f.mu.Lock()
	var creditors []record.PlayerID
	if d.table == nil {
		d.agenda.due = f.host.timeline.wall() + retryTable
	} else {
		d.agenda, d.unseen, d.showing.greeted = d.plan(), d.unseen[d.showing.greeted:], 0
		if creditors = d.noteDebts(); d.agenda.due != 0 && d.agenda.due <= d.table.At() && !d.fired {
			f.call(d)
		}
	}
	if d.held, d.fired = false, false; len(d.waiting) > 0 {
		next := d.waiting[0]
		d.waiting = d.waiting[1:]
		f.queue(d, next)
	} else if d.missing || d.table != nil && d.table.Finished() {
		delete(f.dealers, d.id)
	}
	f.mu.Unlock()
	f.host.collect(d, creditors)
}

func (f *floor) takeStale(d *dealer) (stale bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	stale, d.stale = d.stale, false
	return stale
}

func (f *floor) unseen(d *dealer) []record.PlayerID {
	f.mu.Lock()
	defer f.mu.Unlock()
	return d.unseen
}

// greet has a player who was just welcomed shown the tables at which they sit.
func (f *floor) greet(player record.PlayerID) {
	for _, id := range f.host.lobby.tablesOf(player) {
		f.mu.Lock()
		d := f.dealer(id)
		d.unseen = append(d.unseen, player)
		f.call(d)
		f.mu.Unlock()
	}
}

// reload has a table read again. It needs f.mu.
func (f *floor) reload(id record.TableID) {
	d := f.dealer(id)
	d.stale = true
	f.call(d)
}

// inOrder lists the dealers that are wanted. The map's order would keep a simulation from repeating. It needs f.mu.
func (f *floor) inOrder(wanted func(*dealer) bool) (dealers []*dealer) {
	for _, d := range f.dealers {
		if wanted(d) {
			dealers = append(dealers, d)
		}
	}
	slices.SortFunc(dealers, func(a, b *dealer) int { return cmp.Compare(a.id, b.id) })
	return dealers
}

func (f *floor) size() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.dealers)
}

// Beat fires the tables' timers, retries what failed there, and follows the tables that other servers change.
func (h *Host) Beat() {
	if h.floor.size() == 0 {
		return
	}
	now := h.timeline.leased()
	h.floor.callDue(now)
	h.retryDebts(now.Wall)
	if !h.Ready() {
		return // Tick finds out when the store is back.
	}
	if err := h.floor.follow(); err != nil {
		h.reports.failure(err)
	}
}

func (f *floor) callDue(now journal.Moment) {
	lapsed := f.host.timeline.lapsed.Load()
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, d := range f.inOrder(func(d *dealer) bool {
		a := &d.agenda
		return !d.held && (a.due != 0 && a.due <= now.At || a.kept && (a.lapsed < lapsed || a.era < len(now.Eras)))
	}) {
		d.agenda.lapsed, d.agenda.era = lapsed, len(now.Eras)
		f.call(d)
	}
}

func (f *floor) follow() error {
	f.mu.Lock()
	known := map[record.PlayerID]int64{}
	for id, d := range f.dealers {
		if d.agenda.shared && !d.held {
			known[id.Key()] = d.agenda.revision
		}
	}
	f.mu.Unlock()
	if len(known) == 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(known))
	stored, err := f.host.config.Store.Revisions(f.host.ctx, keys)
	if err != nil {
		return fmt.Errorf("read the tables' revisions: %w", err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, key := range keys {
		if d := f.dealers[key.Table()]; d != nil && d.behind(stored[key]) {
			f.reload(d.id)
		}
	}
	return nil
}

// behind says that a stored revision is not this server's doing. It needs the floor's mu.
func (d *dealer) behind(stored int64) bool { return !d.held && stored > d.agenda.revision }

// review takes over the tables whose keeper has stopped, loads those at which this
// server's players sit, and drops the dealers of other servers' tables that nobody here needs.
func (f *floor) review(listings []record.Listing, now record.Millis) {
	h := f.host
	needed := map[record.TableID]bool{}
	for _, l := range listings {
		id, here := l.Key.Table(), l.Keeper.Server == h.timeline.server
		orphan := !here && l.Keeper.Until < now
		if needed[id] = here || orphan || slices.ContainsFunc(h.lobby.seated(id), h.isConnected); !needed[id] {
			continue
		}
		f.mu.Lock()
		if d := f.dealers[id]; d == nil || d.behind(l.Revision) || orphan && !d.held {
			f.reload(id)
		}
		f.mu.Unlock()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, d := range f.inOrder(func(d *dealer) bool { return !d.held && !needed[d.id] }) {
		if _, listed := needed[d.id]; listed && !d.agenda.kept && !d.agenda.watched {
			delete(f.dealers, d.id)
		} else {
			f.reload(d.id) // It has been opened just now, or another server has taken it over, finished it or sent someone home.
		}
	}
}

func (h *Host) isConnected(player record.PlayerID) bool { return h.connected(player) != nil }
