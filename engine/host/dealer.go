package host

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// clockSlack is how far ahead of this server's clock a table may honestly be.
const clockSlack = 10_000

// longOverdue is how late a timer may fire. Past it the table has had an outage, whatever the lease says.
const longOverdue = 10_000

// dealer is to a table what an owner is to a player. One holder at a time has it, from
// before a change until that is stored: an owner for a command, or else its own turn.
type dealer struct {
	host *Host
	id   record.TableID

	// The floor's mu guards these.

	held bool
	// waiting are the turns that get it next, in order.
	waiting []func()
	// called says that a turn of its own is waiting or running, and again that one more must follow.
	called, again bool
	// stale says that the stored table may be ahead of the one in memory.
	stale bool
	// unseen are players who must be shown the table even if it has not changed.
	unseen []record.PlayerID
	agenda agenda
	debts  map[record.PlayerID]*debt

	// The holder has the rest.

	// table is nil when it must be read from the store, or is missing there.
	table   *journal.Table
	missing bool
	// eras counts those that it has been brought past.
	eras int
	// lapsed is how much of the lease's lapses the table has been resumed after, and lapsing will be once the commit is stored.
	lapsed, lapsing record.Millis
	// orphan says that its keeper has stopped.
	orphan bool
	// fired says that the holder has fired its timer.
	fired bool
	// broken has the table closed, after a panic in a turn of its own.
	broken    bool
	conflicts int
	showing   showing
}

// attend brings the table to the present: into memory, past an outage, and under the newest content.
// It leaves d.table nil if there is no such table.
func (d *dealer) attend(now journal.Moment) (err error) {
	h := d.host
	// This comes first, since the load may hang through an outage that now knows nothing of.
	d.lapsing, d.eras = h.timeline.lapsed.Load(), len(now.Eras)
	// Only the store knows whether a keeper has renewed its lease since.
	if h.floor.takeStale(d) || d.table != nil && !d.keeps() && d.table.Keeper.Until < now.At {
		d.forget()
	}
	if d.table == nil {
		d.table, err = h.contents.LoadTable(h.ctx, d.id)
		if d.missing = errors.Is(err, record.ErrNotFound); d.missing {
			return nil
		} else if err != nil {
			return err
		}
		d.orphan = !d.keeps() && d.table.Keeper.Until < now.At
	}
	switch t := d.table; {
	case d.broken:
		t.Do(table.Event{Kind: table.Closed, At: now.At})
	case d.orphan:
		d.resume(now, now.At-t.Keeper.Until)
	case d.keeps() && d.lapsing > d.lapsed:
		d.resume(now, d.lapsing-d.lapsed)
	case !d.keeps() && (d.lapsing > d.lapsed || d.overdue(now) > leaseAhead):
		// The keeper may be back from an outage, and not have resumed the table yet. After a change here it never would.
		d.resume(now, 0)
	case d.overdue(now) > longOverdue:
		d.resume(now, 0)
	case t.At() > now.At+clockSlack:
		d.resume(now, 0) // The clock has been set back, and the deadline would be far off.
	}
	return d.table.Follow(h.ctx, now)
}

// resume also goes by the timer, since a lease that was renewed after an outage no longer tells of it.
func (d *dealer) resume(now journal.Moment, outage record.Millis) {
	d.table.Do(table.Event{Kind: table.Resumed, At: now.At, Outage: max(outage, d.overdue(now))})
}

// overdue is how long the table has gone without a keeper, at least.
func (d *dealer) overdue(now journal.Moment) record.Millis {
	if timer, set := d.table.Timer(); set {
		return max(0, now.At-timer.Due)
	}
	return 0
}

// keeps says that this server runs the table's timers. The fence sees to it that no other's fire.
func (d *dealer) keeps() bool { return d.table.Keeper.Server == d.host.timeline.server }

func (d *dealer) forget() { d.table, d.missing, d.showing.shows = nil, false, nil }

// confirm returns record.ErrConflict if another server has changed the table. A change has the fence for that.
func (d *dealer) confirm() error {
	if d.table == nil || len(d.table.Pending) > 0 {
		return nil
	}
	stored, err := d.host.config.Store.Revisions(d.host.ctx, []record.PlayerID{d.id.Key()})
	if err != nil {
		return fmt.Errorf("read a table's revision: %w", err)
	}
	if stored[d.id.Key()] != d.table.Revision {
		return record.ErrConflict
	}
	return nil
}

// takeChange ends the holder's work, and adds to a commit what must be stored of the table.
func (d *dealer) takeChange(commit record.Commit) record.Commit {
	if d.table == nil {
		return commit
	}
	d.prepareShows()
	if change := d.table.TakeChange(d.host.timeline.server); change != nil {
		d.orphan, d.showing.relisted = false, change.Listing != nil
		return append(commit, *change)
	}
	return commit
}

// release follows the holder's commit, or its failure. Only now does anyone see the table.
func (d *dealer) release(stored bool) {
	if !stored {
		d.forget()
	} else if d.table != nil {
		d.lapsed, d.broken = d.lapsing, false
		d.publish()
	}
	d.host.floor.release(d)
}

// turn does what no command brings about: timers, recovery, and showing the table to those who have come.
func (d *dealer) turn() {
	commit, err := d.work()
	if err == nil && len(commit) > 0 {
		d.host.committer.add(d, commit)
		return
	}
	if err != nil && !errors.Is(err, record.ErrConflict) && !errors.Is(err, errPanic) {
		d.host.reports.tableFailed(d.id, err)
	}
	d.landed(err)
}

func (d *dealer) work() (commit record.Commit, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			d.host.reports.panicked(d.id.Key(), cause)
			d.broken, err = true, errPanic
		}
	}()
	now := d.host.timeline.now()
	if err := d.attend(now); err != nil || d.table == nil {
		return nil, err
	}
	if timer, set := d.table.Timer(); set && timer.Due <= now.At && d.keeps() {
		d.fired = d.table.Do(table.Event{Kind: table.Fired, At: now.At, Timer: timer})
	}
	for _, player := range d.host.floor.erased(d) {
		d.table.Do(table.Event{Kind: table.Collected, At: now.At, Player: table.Player(player)})
	}
	if err := d.confirm(); err != nil {
		return nil, err
	}
	return d.takeChange(nil), nil
}

// landed takes the outcome of the turn's commit. After an error, Beat calls another.
func (d *dealer) landed(err error) {
	if errors.Is(err, record.ErrConflict) && d.conflicts < maxConflicts {
		d.conflicts++
		d.forget()
		d.host.config.Go(d.turn)
		return
	}
	d.conflicts = 0
	d.host.floor.endTurn(d)
	d.release(err == nil)
	d.host.busy.Done()
}

// agenda is what a dealer's last holder left for Beat and Tick to go by.
type agenda struct {
	revision int64
	era      int
	lapsed   record.Millis
	// due is when a turn must be called, or 0.
	due record.Millis
	// shared says that other servers are likely to change the table.
	kept, shared bool
	// watched says that a player here was last shown a seat at it, and so must be told if that ends.
	watched bool
}

func (d *dealer) plan() agenda {
	t := d.table
	a := agenda{revision: t.Revision, era: d.eras, lapsed: d.lapsed, kept: d.keeps(), shared: !d.keeps() || d.showing.partial}
	a.watched = d.showing.watched
	if timer, set := t.Timer(); set && a.kept {
		a.due = timer.Due
	}
	return a
}

// creditors lists those whom this server should bring what they are owed.
func (d *dealer) creditors() []table.Player {
	if !d.keeps() && !d.orphan {
		return nil
	}
	return d.table.Owed()
}
