package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

// PostOffice is the stored thing that sends letters to many players. Each of its revisions is one bulletin.
type PostOffice struct{ Log }

// LoadPostOffice returns an empty one until it has sent something.
func (c *Contents) LoadPostOffice(ctx context.Context) (*PostOffice, error) {
	stored, err := c.store.Load(ctx, record.PostOffice)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, fmt.Errorf("load the post office: %w", err)
	}
	stored.Key = record.PostOffice
	return &PostOffice{c.log(stored)}, nil
}

func receiptNumber(key record.Digest) int64 { return int64(binary.BigEndian.Uint64(key[:]) >> 1) }

// Find returns the bulletin that was sent under a key, or nil.
func (o *PostOffice) Find(ctx context.Context, key record.Digest) (*Bulletin, error) {
	store := o.contents.store
	rows, err := store.SideRows(ctx, o.Key, record.Receipts, receiptNumber(key), receiptNumber(key))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	number, _ := binary.Varint(rows[0].Body)
	rows, err = store.SideRows(ctx, o.Key, record.Bulletins, number, number)
	if err != nil {
		return nil, err
	}
	if b := new(Bulletin); len(rows) == 1 && unpack.Open(rows[0].Body, b.fields) {
		return b, nil
	}
	return nil, fmt.Errorf("%w: bulletin %d of the post office cannot be read", ErrDamaged, number)
}

// Send returns the change that announces a mailing, whose key must be new. The fence keeps it from being sent twice.
func (o *PostOffice) Send(b *Bulletin, wall record.Millis) *record.Change {
	key := b.Mailing.Key
	o.add(o.nextID(wall), key[:])
	o.announce(b)
	o.Put(record.SideRow{Topic: record.Receipts, Number: receiptNumber(key), Body: binary.AppendVarint(nil, b.Number)})
	return o.takeChange(nil, key[:])
}

// NextEraFrom is the first moment from now on at which new content may follow the eras. It comes after
// any letter with a condition that is on its way, since that is worded in the old ids and units.
func (c *Contents) NextEraFrom(ctx context.Context, eras []record.Era, now record.Millis) (record.Millis, error) {
	if len(eras) == 0 {
		return now, nil
	}
	from := max(now, eras[len(eras)-1].Since)
	number, err := c.LatestPost(ctx)
	for ; number > 0; number-- {
		rows, err := c.store.SideRows(ctx, record.PostOffice, record.Bulletins, number, number)
		if err != nil {
			return 0, fmt.Errorf("read the post office: %w", err)
		}
		b := new(Bulletin)
		if len(rows) == 0 || !unpack.Open(rows[0].Body, b.fields) || momentOf(b, eras) < from {
			break
		} else if b.Mailing.When != "" {
			return momentOf(b, eras) + 1, nil
		}
	}
	return from, err
}
