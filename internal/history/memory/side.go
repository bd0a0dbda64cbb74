package memory

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"example.com/tickless/engine/record"
)

type sideRow struct {
	record.SideRow
	stamp int64
}

// put writes a row at the end of its feed, or removes it.
func (s *Store) put(key record.Key, row record.SideRow) {
	rows := slices.DeleteFunc(s.sideRows[key], func(r sideRow) bool { return r.Topic == row.Topic && r.Number == row.Number })
	if len(row.Body) > 0 {
		row.Body = bytes.Clone(row.Body)
		s.stamped = append(s.stamped, key)
		rows = append(rows, sideRow{row, int64(len(s.stamped))})
	}
	s.sideRows[key] = rows
	if len(rows) == 0 {
		delete(s.sideRows, key)
	}
}

// restamp moves a thing's side rows to the end of their feeds.
func (s *Store) restamp(key record.Key) {
	for _, row := range slices.Clone(s.sideRows[key]) {
		s.put(key, row.SideRow)
	}
}

// SideRows implements journal.Store.
func (s *Store) SideRows(_ context.Context, key record.Key, topic record.Topic, from, through int64) (rows []record.SideRow, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, row := range s.sideRows[key] {
		if s.things[key] != nil && row.Topic == topic && from <= row.Number && row.Number <= through {
			rows = append(rows, row.SideRow)
		}
	}
	slices.SortFunc(rows, func(a, b record.SideRow) int { return cmp.Compare(a.Number, b.Number) })
	return rows, nil
}

// Listings implements host.Store.
func (s *Store) Listings(_ context.Context, topic record.Topic, from, through record.Key) (listings []record.Listing, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, rows := range s.sideRows {
		for _, row := range rows {
			if t := s.things[key]; t != nil && row.Topic == topic && from <= key && key <= through {
				listings = append(listings, record.Listing{Key: key, Number: row.Number, Body: row.Body, Revision: t.Revision, Lease: s.lease(t)})
			}
		}
	}
	slices.SortFunc(listings, func(a, b record.Listing) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Number, b.Number))
	})
	return listings, nil
}

// Feed implements ranking.Store.
func (s *Store) Feed(_ context.Context, topic record.Topic, after record.Cursor, limit int) (feed []record.FeedRow, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for stamp := after.Stamp + 1; stamp <= int64(len(s.stamped)) && len(feed) < limit; stamp++ {
		key := s.stamped[stamp-1]
		i := slices.IndexFunc(s.sideRows[key], func(r sideRow) bool { return r.stamp == stamp && r.Topic == topic })
		if i < 0 {
			continue
		}
		row := record.FeedRow{Cursor: record.Cursor{Stamp: stamp, Key: key, Number: s.sideRows[key][i].Number}}
		if t := s.things[key]; t != nil {
			row.Name = t.account.Name
			if !t.account.Banned {
				row.Body = s.sideRows[key][i].Body
			}
		}
		feed = append(feed, row)
	}
	return feed, nil
}

// Post implements ranking.Store.
func (s *Store) Post(_ context.Context, postings []record.Posting) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range postings {
		if t := s.things[p.Key]; t != nil && t.Revision == p.Revision {
			s.put(p.Key, p.SideRow)
		}
	}
	return nil
}
