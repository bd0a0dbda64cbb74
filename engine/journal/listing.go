package journal

import (
	"encoding/binary"
	"fmt"

	"example.com/tickless/engine/record"
)

// Listing is what all servers know of a table without loading it.
type Listing struct {
	// Kind is the id of its rules, or empty once it is finished.
	Kind string
	// Offered says that it is public and has room.
	Offered bool
	Seated  []record.PlayerID
}

// Listing returns the table's.
func (t *Table) Listing() (l Listing) {
	if t.Finished() {
		return l
	}
	for _, player := range t.Seated() {
		l.Seated = append(l.Seated, record.PlayerID(player))
	}
	l.Kind, l.Offered = t.Rules().ID, !t.Private() && t.HasRoom()
	return l
}

func (l Listing) encode() []byte {
	if l.Kind == "" {
		return []byte{}
	}
	b := append(appendText(make([]byte, 0, 48), l.Kind), bit(l.Offered, 1))
	for _, player := range l.Seated {
		b = binary.AppendVarint(b, int64(player))
	}
	return b
}

// ReadListing decodes a row of the lobby.
func ReadListing(body []byte) (Listing, error) {
	r := read(body)
	l := Listing{Kind: r.text(), Offered: r.Byte() != 0}
	for len(r.Rest) > 0 {
		l.Seated = append(l.Seated, record.PlayerID(r.Int()))
	}
	if r.Failed() {
		return Listing{}, fmt.Errorf("%w: a listing cannot be read", ErrDamaged)
	}
	return l, nil
}
