package journal

import (
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// snapshot is the kind of an entry that holds the state before it. A table's first is one.
const snapshot table.Kind = 0

// TableEvent is one revision of a table.
type TableEvent struct {
	table.Event
	Revision int64
	Version  int
	// Snapshot may be set instead of Event. It is for ReadTable, at the revision before.
	Snapshot []byte
}

func appendTableHeader(b []byte, kind table.Kind) []byte {
	return binary.AppendVarint(append(b, byte(kind)), table.Version)
}

func appendTableEvent(b []byte, e *table.Event) []byte {
	b = appendNumbers(appendTableHeader(b, e.Kind), e.At)
	switch e.Kind {
	case table.Commanded:
		return appendTableCommand(appendNumbers(b, e.Player), &e.Command)
	case table.Fired:
		return appendNumbers(b, e.Timer.Round, e.Timer.Revision, e.Timer.Due)
	case table.Resumed:
		return appendNumbers(b, e.Outage)
	case table.Collected:
		return appendNumbers(b, e.Player)
	default:
		return b
	}
}

// ReadTableEvent decodes an entry of a table.
func ReadTableEvent(entry record.Entry) (TableEvent, error) {
	r := read(entry.Body)
	e := TableEvent{Revision: entry.Revision}
	e.Kind, e.Version = table.Kind(r.Byte()), int(r.Int())
	if e.Kind == snapshot && len(r.Rest) > 0 {
		e.Snapshot = r.Rest
		return e, nil
	}
	e.At = r.Int()
	switch e.Kind {
	case table.Commanded:
		e.Player, e.Command = r.Int(), r.tableCommand()
	case table.Fired:
		e.Timer = table.Timer{Round: r.Int(), Revision: r.Int(), Due: r.Int()}
	case table.Resumed:
		e.Outage = r.Int()
	case table.Collected:
		e.Player = r.Int()
	case table.Closed:
	default:
		r.Require(false, "its kind is unknown")
	}
	if !r.Done() {
		return TableEvent{}, fmt.Errorf("%w: revision %d of the table's journal cannot be read", ErrDamaged, entry.Revision)
	}
	return e, nil
}

func appendTableCommand(b []byte, c *table.Command) []byte {
	return append(appendNumbers(appendText(appendText(b, c.Op.String()), c.Target), c.Turn, c.Amount), bit(c.Private, 1))
}

func (r *bodyReader) tableCommand() table.Command {
	op, known := table.ParseOp(r.text())
	r.Require(known, "its command is unknown")
	return table.Command{Op: op, Target: r.text(), Turn: r.Int(), Amount: r.Int(), Private: r.Byte() != 0}
}

// appendAtTable writes the player's side of a command or a collection.
func (e *Event) appendAtTable(b []byte) []byte {
	at := e.AtTable
	b = appendNumbers(b, int64(at.Table))
	if e.Kind == Tabled {
		b = appendText(appendTableCommand(b, &at.Command), e.Result.Refusal.String())
	}
	if at.Transfer.IsZero() {
		return b
	}
	b = appendNumbers(appendText(b, at.Transfer.Stake), at.Transfer.By, at.Transfer.Spent)
	for _, prize := range at.Transfer.Prizes {
		b = prize.By.AppendBytes(appendText(b, prize.ID))
	}
	return b
}

func (r *bodyReader) atTable(e *Event) {
	at := &AtTable{Table: record.TableID(r.Int())}
	e.AtTable = at
	if e.Kind == Tabled {
		at.Command, e.Result.Refusal = r.tableCommand(), r.refusal()
	}
	if len(r.Rest) > 0 {
		at.Transfer = core.Transfer{Stake: r.text(), By: r.Int(), Spent: r.Int()}
	}
	for len(r.Rest) > 0 {
		at.Transfer.Prizes = append(at.Transfer.Prizes, core.Change{ID: r.text(), By: r.Decimal()})
	}
}
