package journal

import (
	"encoding/binary"
	"slices"

	"example.com/tickless/engine/record"
)

// Log is the journal of a loaded thing of any kind: where it ends, and what has yet to be committed.
type Log struct {
	record.Head
	// Lease is that of the server which runs the thing, as it was on loading. Its Server is 0 if none does.
	Lease   record.Lease
	Pending []record.Entry

	contents *Contents
	sideRows []record.SideRow
	// notify says that the next change concerns other servers.
	notify bool
	// begins is the moment of the first bulletin that is pending, or 0.
	begins record.Millis
}

func (c *Contents) log(stored record.Stored) Log {
	return Log{Head: stored.Head, Lease: stored.Lease, contents: c}
}

// add makes an entry the next revision.
func (l *Log) add(id record.ID, body []byte) {
	l.Revision++
	l.Pending = append(l.Pending, record.Entry{ID: id, Revision: l.Revision, Previous: l.Last, Body: body})
	l.Last = id
}

// nextID is the id of a next entry that no client has sent. It is a UUID of version 8, which no command may have.
func (l *Log) nextID(at record.Millis) (id record.ID) {
	binary.BigEndian.PutUint64(id[:], uint64(at)<<16|0x8000)
	binary.BigEndian.PutUint64(id[8:], 1<<63|uint64(l.Revision+1))
	return id
}

// Put has the next change write a side row, or remove it if its body is empty.
func (l *Log) Put(row record.SideRow) {
	l.sideRows = slices.DeleteFunc(l.sideRows, func(r record.SideRow) bool { return r.Topic == row.Topic && r.Number == row.Number })
	l.sideRows = append(l.sideRows, row)
}

// Committed returns the head of the journal without the pending entries.
func (l *Log) Committed() record.Head {
	if len(l.Pending) == 0 {
		return l.Head
	}
	return record.Head{Key: l.Key, Revision: l.Pending[0].Revision - 1, Last: l.Pending[0].Previous}
}

// takeChange returns all that is pending, with the state that it leads to.
func (l *Log) takeChange(save, state []byte) *record.Change {
	change := &record.Change{
		Key: l.Key, Base: l.Committed().Revision, Entries: l.Pending, Save: save, State: state,
		SideRows: l.sideRows, Server: l.Lease.Server, Notify: l.notify, Begins: l.begins,
	}
	l.Pending, l.sideRows, l.notify, l.begins = nil, nil, false, 0
	return change
}
