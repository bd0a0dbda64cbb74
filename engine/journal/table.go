package journal

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// Table is a loaded table. The server of its Lease is its keeper, which runs its timers.
type Table struct {
	*table.Table
	Log
	ID record.TableID
	// Era names the content whose rules it runs on.
	Era int

	// listed is its stored row in the lobby, and size is the length of its last state.
	listed []byte
	size   int
}

// OpenTable makes a table with no seats. The rules are those of the era.
func (c *Contents) OpenTable(id record.TableID, era int, opened *table.Table) *Table {
	t := &Table{Table: opened, Log: Log{Head: record.Head{Key: id.Key()}, contents: c}, ID: id, Era: era}
	t.Snapshot(opened.At())
	return t
}

// Snapshot journals the whole state, from which a replay can start.
func (t *Table) Snapshot(now record.Millis) {
	t.add(t.nextID(now), t.AppendState(appendTableHeader(nil, snapshot)))
}

// LoadTable returns record.ErrNotFound for a table that was never opened, or has been removed.
func (c *Contents) LoadTable(ctx context.Context, id record.TableID) (*Table, error) {
	stored, err := c.store.Load(ctx, id.Key())
	if err != nil {
		return nil, fmt.Errorf("load table %s: %w", id, err)
	}
	t, err := c.ReadTable(ctx, id, stored.Revision, stored.State)
	if err == nil {
		t.Stored(stored)
	}
	return t, err
}

// Stored makes the table's next change follow what the store holds.
func (t *Table) Stored(stored record.Stored) {
	t.Log, t.listed = t.contents.log(stored), t.Listing().encode()
}

// AppendState writes what ReadTable reads. It holds the seed, and every hidden card.
func (t *Table) AppendState(b []byte) []byte {
	start := len(b)
	b = t.Append(appendText(binary.AppendVarint(b, int64(t.Era)), t.Rules().ID))
	return binary.LittleEndian.AppendUint32(b, tableSum(t.ID, t.Revision, b[start:]))
}

// tableSum negates the id, so that no table's checksum is that of a player.
func tableSum(id record.TableID, revision int64, state []byte) uint32 {
	return Checksum(0, -int64(id), revision, state)
}

// ReadTable decodes a table's state at a revision.
func (c *Contents) ReadTable(ctx context.Context, id record.TableID, revision int64, state []byte) (*Table, error) {
	damaged := func(why any) error { return fmt.Errorf("%w: table %s: %v", ErrDamaged, id, why) }
	end := len(state) - crcSize
	if end < 0 || binary.LittleEndian.Uint32(state[end:]) != tableSum(id, revision, state[:end]) {
		return nil, damaged("its checksum is wrong")
	}
	r := read(state[:end])
	t := &Table{Log: Log{Head: record.Head{Key: id.Key(), Revision: revision}, contents: c}, ID: id, Era: int(r.Int())}
	game, err := c.Game(ctx, t.Era)
	if err != nil {
		return nil, err
	}
	rules := game.Registry().Table(r.text())
	if rules == nil {
		return nil, damaged("its content has no such table")
	}
	t.Table, err = table.Load(rules, r.Rest)
	if err != nil {
		return nil, damaged(err)
	}
	return t, nil
}

// Do plays an event, and journals it if it was possible.
func (t *Table) Do(e table.Event) bool {
	done := t.Table.Do(e)
	if done {
		t.note(&e)
	}
	return done
}

// Play applies a player's command, and journals it if it was accepted. The caller journals the player's side.
func (t *Table) Play(p *Player, c table.Command, now record.Millis) (core.Transfer, core.Refusal) {
	if sits := c.Op == table.Open || c.Op == table.Join; sits && !t.Closed() && !t.suits(p) {
		return core.Transfer{}, core.Locked // A player whose migration faulted has other rules for the stake.
	}
	transfer, refusal := t.Table.Play(table.Player(p.ID), p.Player, c, now)
	if refusal == core.Accepted {
		t.note(&table.Event{Kind: table.Commanded, At: now, Player: table.Player(p.ID), Command: c})
	}
	return transfer, refusal
}

// suits reports whether the player's content has the table's rules. They may be one era apart, if the command arrived just before a change.
func (t *Table) suits(p *Player) bool {
	theirs := p.Game().Registry().Table(t.Rules().ID)
	return theirs == t.Rules() || theirs != nil && p.Era == p.Passed && theirs.Rules == t.Rules().Rules
}

// Collect gives the player what they are owed, if anything, and journals both sides.
func (t *Table) Collect(p *Player, now Moment) bool {
	transfer, collected := t.Table.Collect(table.Player(p.ID), p.Player, now.At)
	if collected {
		t.note(&table.Event{Kind: table.Collected, At: now.At, Player: table.Player(p.ID)})
		event := p.Event(Collected)
		event.AtTable = &AtTable{Table: t.ID, Transfer: transfer}
		p.Note(event, now)
	}
	return collected
}

// Follow puts the table under the newest content, or closes it if that has other rules for it.
func (t *Table) Follow(ctx context.Context, now Moment) error {
	if t.Era >= len(now.Eras) || t.Closed() {
		return nil
	}
	game, err := t.contents.Game(ctx, len(now.Eras))
	if err != nil {
		return err
	}
	rules := game.Registry().Table(t.Rules().ID)
	if rules == nil || rules.Rules != t.Rules().Rules {
		t.Do(table.Event{Kind: table.Closed, At: now.At})
		return nil
	}
	t.Era = len(now.Eras)
	t.Table, err = table.Load(rules, t.Append(nil))
	return err
}

// note dates a timer's entry by when it was due, so that each try to store it has the same id.
func (t *Table) note(e *table.Event) {
	at := e.At
	if e.Kind == table.Fired {
		at = e.Timer.Due
	}
	t.add(t.nextID(at), appendTableEvent(make([]byte, 0, 48), e))
}

// TakeChange returns what must be committed, or nil. The server becomes the table's keeper.
func (t *Table) TakeChange(server record.ServerID) *record.Change {
	if len(t.Pending) == 0 {
		return nil
	}
	if t.Finished() {
		server = 0
	}
	if listing := t.Listing().encode(); !bytes.Equal(listing, t.listed) {
		t.listed = listing
		t.Put(record.SideRow{Topic: record.Lobby, Body: listing})
	}
	state := t.AppendState(make([]byte, 0, t.size+32))
	t.Lease, t.size = record.Lease{Server: server}, len(state)
	return t.takeChange(nil, state)
}
