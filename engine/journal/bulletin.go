package journal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/unpack"
)

// A bulletin changes many players with one write. It is a side row of a shared thing, with a moment that
// no server has shown yet. Each player who follows that thing meets it there, however late they return.

// LeaseAhead is how far a server's lease runs ahead of its clock, and so how long a bulletin waits.
const LeaseAhead record.Millis = 2000

// Bulletin is what a shared thing announces.
type Bulletin struct {
	// Number is the revision of the thing that announced it.
	Number int64
	Since  record.Millis
	// Era names the content that served then.
	Era int
	// A guild's has its news, and a Mailing only for the reward of a goal.
	Mailing *Mailing
	Guild   *guild.News
}

func (b *Bulletin) fields(c *unpack.Codec) {
	c.Ints(&b.Number, &b.Since)
	unpack.Int(c, &b.Era)
	unpack.Optional(c, &b.Mailing, (*Mailing).fields)
	unpack.Optional(c, &b.Guild, (*guild.News).Fields)
}

// Row returns the bulletin as it is stored.
func (b *Bulletin) Row() record.SideRow {
	return record.SideRow{Topic: record.Bulletins, Number: b.Number, Body: unpack.Seal(nil, b.fields)}
}

// Horizon is the first moment that no running server can have shown, if none renews its lease meanwhile.
func (c *Contents) Horizon(ctx context.Context, now Moment) (record.Millis, error) {
	news, err := c.store.News(ctx, record.NoNotices)
	if err != nil {
		return 0, fmt.Errorf("read the leases: %w", err)
	}
	return max(now.Wall, news.Seen) + LeaseAhead, nil
}

// announce has the next change store a bulletin, under the newest revision.
func (l *Log) announce(b *Bulletin) {
	b.Number = l.Revision
	l.Put(b.Row())
	l.notify, l.begins = true, cmp.Or(l.begins, b.Since)
}

// ReadBulletins returns a thing's bulletins after the one with that number. It also counts those that are damaged, and left out.
func (c *Contents) ReadBulletins(ctx context.Context, key record.Key, after int64) (all []*Bulletin, damaged int, err error) {
	rows, err := c.store.SideRows(ctx, key, record.Bulletins, after+1, math.MaxInt64)
	if err != nil {
		return nil, 0, fmt.Errorf("read the bulletins of %s: %w", key.Describe(), err)
	}
	for _, row := range rows {
		if b := new(Bulletin); unpack.Open(row.Body, b.fields) && b.Number == row.Number {
			all = append(all, b)
		}
	}
	return all, len(rows) - len(all), nil
}

// bulletins keeps those that players have needed of late, so that a command asks the store for none.
type bulletins struct {
	// byKey holds a *series for each thing.
	byKey sync.Map
	// notice is the last that has been read. The refreshing lock guards it.
	notice int64
}

// series is the newest bulletins of one thing.
type series struct {
	// notices counts those that have named the thing.
	notices atomic.Int64
	known   atomic.Pointer[knownBulletins]
}

// knownBulletins never changes. It lists all after a number that were stored when so many notices had been read.
type knownBulletins struct {
	after, notices int64
	list           []*Bulletin
}

func (c *Contents) followNotices(ctx context.Context) error {
	news, err := c.store.News(ctx, c.bulletins.notice)
	if err != nil {
		return fmt.Errorf("read the notices: %w", err)
	}
	if c.bulletins.notice == record.NoNotices {
		c.bulletins.byKey.Clear()
	}
	for _, key := range news.Changed {
		c.Noticed(key)
	}
	c.bulletins.notice = news.Notice
	return nil
}

// Noticed has a thing's bulletins read again when they are next needed.
func (c *Contents) Noticed(key record.Key) {
	if s, found := c.bulletins.byKey.Load(key); found {
		s.(*series).notices.Add(1)
	}
}

// bulletinsAfter includes all that were stored before the last Refresh. A damaged one must not lock players out, so only verify tells of it.
func (c *Contents) bulletinsAfter(ctx context.Context, key record.Key, after int64) ([]*Bulletin, error) {
	found, exists := c.bulletins.byKey.Load(key)
	if !exists {
		found, _ = c.bulletins.byKey.LoadOrStore(key, new(series))
	}
	s := found.(*series)
	notices, known := s.notices.Load(), s.known.Load()
	if known == nil || after < known.after {
		known = &knownBulletins{after: after, notices: -1}
	}
	if known.notices < notices {
		last := known.after
		if n := len(known.list); n > 0 {
			last = known.list[n-1].Number
		}
		added, _, err := c.ReadBulletins(ctx, key, last)
		if err != nil {
			return nil, err
		}
		known = &knownBulletins{known.after, notices, slices.Concat(known.list, added)}
		s.known.Store(known)
	}
	return known.list[sort.Search(len(known.list), func(i int) bool { return known.list[i].Number > after }):], nil
}

// momentOf is when a bulletin counts. One that was dated by a wrong clock counts from when that was set right.
func momentOf(b *Bulletin, eras []record.Era) record.Millis {
	since := b.Since
	for _, era := range eras[min(b.Era, len(eras)):] {
		if era.Rewinds {
			since = min(since, era.Since)
		}
	}
	return since
}
