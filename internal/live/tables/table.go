package tables

import (
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/table"
)

const (
	// clockSlack is how far ahead of this server's clock a table may honestly be.
	clockSlack = 10_000
	// A timer that is later than longOverdue shows an outage, whatever the lease says. On another server's table, overdueElsewhere does.
	longOverdue, overdueElsewhere = 10_000, 2000
)

// liveTable is a table in memory. The server that last changed it is its keeper, and runs its timers.
type liveTable struct {
	turns.Shared
	tables *Tables

	// The lock of the set guards these.

	// unseen are players who must be shown the table even if it has not changed.
	unseen []record.PlayerID
	debts  map[record.PlayerID]*debt

	// The turn that holds the table has the rest. While none does, status may be used under the lock.

	status status
	// state is nil while it is not loaded.
	state *journal.Table
	// eras counts those that it has been brought past.
	eras int
	// lapsed is how much of the lease's lapses the table has been resumed after. It becomes lapsing once the commit is stored.
	lapsed, lapsing record.Millis
	// orphan says that its keeper has stopped.
	orphan bool
	// fired says that this turn has fired its timer.
	fired bool
	views views
	names map[table.Player]string
}

// status is what the last turn left for Beat and Review to go by.
type status struct {
	eras   int
	lapsed record.Millis
	// kept says that this server is the keeper.
	kept bool
	// watched says that a player here was last shown a seat at it, and so must be told if that ends.
	watched bool
}

// Log implements turns.Thing.
func (t *liveTable) Log() *journal.Log {
	if t.state == nil {
		return nil
	}
	return &t.state.Log
}

// Forget implements turns.Thing.
func (t *liveTable) Forget() { t.state, t.fired, t.views.pending = nil, false, nil }

// Advance implements turns.Thing. It takes the table past any outage, and under the newest content.
func (t *liveTable) Advance(now journal.Moment) (err error) {
	// This comes first, since the load may hang through an outage that began after now.
	t.lapsing, t.eras = t.tables.Lapsed(), len(now.Eras)
	// Only the store knows whether a keeper has renewed its lease since.
	if t.state == nil || t.keeperStopped(now) {
		t.state, err = t.tables.Contents.LoadTable(t.tables.Context, t.Key.Table())
		if err != nil {
			return err
		}
		t.orphan = t.keeperStopped(now)
	}
	switch {
	case t.Broken:
		t.state.Do(table.Event{Kind: table.Closed, At: now.At})
	case t.orphan:
		t.resume(now, now.At-t.state.Lease.Until)
	case t.kept() && t.lapsing > t.lapsed:
		t.resume(now, t.lapsing-t.lapsed)
	case !t.kept() && (t.lapsing > t.lapsed || t.overdue(now) > overdueElsewhere):
		// The keeper may be back from an outage, and not have resumed the table yet. After a change here it never would.
		t.resume(now, 0)
	case t.overdue(now) > longOverdue:
		t.resume(now, 0)
	case t.state.At() > now.At+clockSlack:
		t.resume(now, 0) // The clock has been set back, and the deadline would be far off.
	}
	return t.state.Follow(t.tables.Context, now)
}

// resume also goes by the timer, since a lease that was renewed after an outage no longer tells of it.
func (t *liveTable) resume(now journal.Moment, outage record.Millis) {
	t.state.Do(table.Event{Kind: table.Resumed, At: now.At, Outage: max(outage, t.overdue(now))})
}

// overdue is how long the table has gone without a keeper, at least.
func (t *liveTable) overdue(now journal.Moment) record.Millis {
	if timer, set := t.state.Timer(); set {
		return max(0, now.At-timer.Due)
	}
	return 0
}

func (t *liveTable) kept() bool { return t.state.Lease.Server == t.tables.Server() }

func (t *liveTable) keeperStopped(now journal.Moment) bool {
	return !t.kept() && t.state.Lease.Until < now.At
}

// Act implements turns.Thing. If another server has become the keeper, the commit fails, so a timer fires only once.
func (t *liveTable) Act(now journal.Moment) {
	if timer, set := t.state.Timer(); set && timer.Due <= now.At && t.kept() {
		t.fired = t.state.Do(table.Event{Kind: table.Fired, At: now.At, Timer: timer})
	}
	// The chips of an erased player can go nowhere, so they go with the rest of what they had.
	for _, player := range t.debtsWhere(func(d *debt) bool { return d.erased }) {
		t.state.Do(table.Event{Kind: table.Collected, At: now.At, Player: table.Player(player)})
	}
}

// TakeChange implements turns.Thing.
func (t *liveTable) TakeChange() *record.Change {
	t.prepareViews()
	change := t.state.TakeChange(t.tables.Server())
	if change != nil {
		t.orphan, t.views.relisted = false, len(change.SideRows) > 0
	}
	return change
}

// Publish implements turns.Thing.
func (t *liveTable) Publish() turns.Plan {
	t.lapsed = t.lapsing
	t.status = status{eras: t.eras, lapsed: t.lapsed, kept: t.kept(), watched: t.views.watched}
	t.sendViews()
	t.collect(t.noteDebts())
	plan := turns.Plan{Follow: !t.kept() || t.views.partial, Finished: t.state.Finished()}
	if timer, set := t.state.Timer(); set && t.kept() {
		// A timer that is due already follows a command at once. After another timer it waits for Beat, so that the table rests.
		plan.Due, plan.AtOnce = timer.Due, timer.Due <= t.state.At() && !t.fired
	}
	t.fired = false
	return plan
}
