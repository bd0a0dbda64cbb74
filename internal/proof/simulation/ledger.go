package simulation

import (
	"bytes"
	"context"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/rules/table"
)

// ledger lies under all faults. It reads each change as it is stored, and tells the referee.
type ledger struct {
	store.Store
	world    *world
	referee  *cardroom.Referee
	contents *journal.Contents
	// chips is what each table holds, and what each player has gained from tables.
	chips map[record.Key]int64
	// replicas follow the tables' entries one by one, since a commit stores only the last state.
	replicas map[record.TableID]*journal.Table
	removed  map[record.TableID]bool
}

func (l *ledger) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	conflicts, err := l.Store.Commit(ctx, batch)
	for i, commit := range batch {
		if err == nil && !slices.Contains(conflicts, i) {
			l.book(commit, false)
		}
	}
	return conflicts, err
}

func (l *ledger) Amend(ctx context.Context, a record.Amendment) error {
	err := l.Store.Amend(ctx, a)
	if err == nil {
		l.book(record.Commit{a.Change}, true)
	}
	return err
}

func (l *ledger) Erase(ctx context.Context, e record.Erasing) error {
	err := l.Store.Erase(ctx, e)
	if err == nil {
		l.referee.Erase(e.Player)
	}
	return err
}

func (l *ledger) Remove(ctx context.Context, head record.Head) error {
	l.removed[head.Key.Table()] = true
	return l.Store.Remove(ctx, head)
}

// book wants the changes of one commit to sum to zero. Only what is owed to an erased player may go nowhere.
func (l *ledger) book(commit record.Commit, byOperator bool) {
	var sum int64
	l.referee.Now = l.world.now.UnixMilli()
	for i := range commit {
		var chips, forfeit int64
		if c := &commit[i]; c.Key.Table() != 0 {
			chips, forfeit = l.readTable(c, byOperator)
		} else {
			chips = l.readPlayer(c.Key.Player())
		}
		sum += chips + forfeit - l.chips[commit[i].Key]
		l.chips[commit[i].Key] = chips
	}
	if sum != 0 {
		l.referee.Object(cardroom.ErrChips, "the commit of %s at revision %d sums to %d", commit[0].Key.Describe(), commit[0].Newest().Revision, sum)
	}
}

func (l *ledger) readPlayer(id record.PlayerID) (gained int64) {
	p, err := l.contents.Load(l.world.ctx, id)
	if err != nil {
		l.world.object(err)
		return l.chips[id.Key()]
	}
	return cardroom.ReadPurse(func(id string) int64 {
		entry, _ := p.Game().Registry().Find(id)
		amount, _ := p.Own(entry).Int64() // A fraction shows in the sum.
		return amount
	}).Gained()
}

func (l *ledger) readTable(c *record.Change, byOperator bool) (escrow, forfeit int64) {
	w, id := l.world, c.Key.Table()
	for _, entry := range c.Entries {
		e, err := journal.ReadTableEvent(entry)
		if err == nil && e.Snapshot != nil {
			l.replicas[id], err = l.contents.ReadTable(w.ctx, id, e.Revision-1, e.Snapshot)
		}
		w.object(err)
		if err != nil {
			return 0, 0
		}
		w.trace("table %s: revision %d is %+v", id, e.Revision, e.Event)
		t, before := l.replicas[id], l.replicas[id].Escrow()
		if e.Kind == table.Closed && !byOperator && !l.outdated(t) {
			l.referee.Object(cardroom.ErrOutage, "table %s was closed at revision %d, though its rules had not changed", id, e.Revision)
		}
		t.Table.Do(e.Event)
		if e.Kind == table.Collected && l.referee.Erased(record.PlayerID(e.Player)) {
			forfeit += before - t.Escrow()
		}
		l.referee.Store(id, &e, t.Table)
	}
	stored, err := l.contents.ReadTable(w.ctx, id, c.Newest().Revision, c.State)
	w.object(err)
	if err != nil {
		return 0, 0
	}
	if !bytes.Equal(stored.Append(nil), l.replicas[id].Append(nil)) {
		l.referee.Object(cardroom.ErrNotOnce, "table %s at revision %d is not what its entries make it", id, stored.Revision)
	}
	return stored.Escrow(), forfeit
}

// outdated says that content with other rules for a table has come since it was opened.
func (l *ledger) outdated(t *journal.Table) bool {
	eras, err := l.Eras(l.world.ctx, t.Era-1)
	l.world.object(err)
	version := func(era record.Era) int {
		return slices.IndexFunc(l.world.Games, func(game *registry.Game) bool { return game.Hash == era.Hash })
	}
	return slices.ContainsFunc(eras, func(era record.Era) bool { return !cardroom.Survives(t.Rules().ID, version(eras[0]), version(era)) })
}
