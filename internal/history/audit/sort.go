package audit

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/unpack"
)

const (
	bucketCount = 256
	// neighbours is how many keys in a row share a bucket, since their other rows share pages.
	neighbours = 64
	// spillAt is how many bytes of a bucket wait in memory.
	spillAt = 64 << 10
)

// sorter is an external sort of the whole journal by key. Following every chain
// in the store would seek once for each entry, and this reads it once, in order.
type sorter struct {
	// spill is a private temporary file, made when it is first needed.
	spill   *os.File
	spilled int64
	buckets [bucketCount]bucket
}

// bucket holds the entries of some keys: in extents of the spill file, and the rest in memory.
type bucket struct {
	keys    []record.Key
	extents []extent
	rest    []byte
}

type extent struct {
	offset int64
	size   int
}

func (s *sorter) bucketOf(key record.Key) *bucket {
	return &s.buckets[uint64(key)/neighbours%bucketCount]
}

func (s *sorter) fill(ctx context.Context, store Store) error {
	for at := (record.Position{}); ; {
		rows, err := store.Scan(ctx, at, record.ID{0: 0xff}, page)
		if err != nil || len(rows) == 0 {
			return err
		}
		for i := range rows {
			if err := s.add(&rows[i]); err != nil {
				return fmt.Errorf("sort the journal in the temporary folder: %w", err)
			}
		}
		at = rows[len(rows)-1].Position()
	}
}

func (s *sorter) add(row *record.Row) (err error) {
	b := s.bucketOf(row.Key)
	b.rest = binary.AppendVarint(binary.AppendVarint(b.rest, int64(row.Key)), row.Revision)
	b.rest = append(append(b.rest, row.ID[:]...), row.Previous[:]...)
	b.rest = append(binary.AppendUvarint(b.rest, uint64(len(row.Body))), row.Body...)
	if len(b.rest) < spillAt {
		return nil
	}
	if s.spill == nil {
		s.spill, err = os.CreateTemp("", "tickless-verify-*")
		if err != nil {
			return err
		}
		_ = os.Remove(s.spill.Name()) // The file holds seeds. Where the system allows this, not even a kill leaves it behind.
	}
	b.extents = append(b.extents, extent{s.spilled, len(b.rest)})
	_, err = s.spill.Write(b.rest)
	s.spilled, b.rest = s.spilled+int64(len(b.rest)), b.rest[:0]
	return err
}

func (s *sorter) close() error {
	if s.spill == nil {
		return nil
	}
	defer os.Remove(s.spill.Name())
	return s.spill.Close()
}

// entriesByKey holds the entries of some things, each in the order of their revisions.
type entriesByKey map[record.Key][]record.Entry

func (s *sorter) read(b *bucket) (entriesByKey, error) {
	entries := entriesByKey{}
	for _, e := range b.extents {
		data := make([]byte, e.size)
		if _, err := s.spill.ReadAt(data, e.offset); err != nil {
			return nil, err
		}
		entries.decode(data)
	}
	entries.decode(b.rest)
	for _, own := range entries {
		slices.SortFunc(own, func(a, b record.Entry) int { return cmp.Compare(a.Revision, b.Revision) })
	}
	return entries, nil
}

func (all entriesByKey) decode(data []byte) {
	for r := (unpack.Reader{Rest: data}); len(r.Rest) > 0; {
		key, e := record.Key(r.Int()), record.Entry{Revision: r.Int()}
		r.Fill(e.ID[:])
		r.Fill(e.Previous[:])
		e.Body = r.Sized()
		all[key] = append(all[key], e)
	}
}

// chain returns what Store.Chain would, or nil if any of that is missing here.
func (all entriesByKey) chain(head record.Head, limit int) []record.Entry {
	own := all[head.Key]
	newest, found := slices.BinarySearchFunc(own, head.Revision, func(e record.Entry, revision int64) int { return cmp.Compare(e.Revision, revision) })
	if !found || newest+1 < limit {
		return nil
	}
	chain := slices.Clone(own[newest+1-limit : newest+1])
	slices.Reverse(chain)
	for i := range chain {
		if chain[i].ID != head.Last {
			return nil
		}
		head.Last = chain[i].Previous
	}
	return chain
}

// eachKept visits every stored thing, with an auditor that has read its entries ahead.
func (a *Auditor) eachKept(ctx context.Context, visit func(context.Context, *Auditor, record.Kept) error) (err error) {
	s := new(sorter)
	defer func() { err = errors.Join(err, s.close()) }()
	for keys, err := range a.keyPages(ctx, record.LastKey) {
		if err != nil {
			return err
		}
		for _, key := range keys {
			s.bucketOf(key).keys = append(s.bucketOf(key).keys, key)
		}
	}
	if err := s.fill(ctx, a.Store); err != nil {
		return err
	}
	group, ctx := workers(ctx)
	for i := range s.buckets {
		group.Go(func() (err error) {
			local := *a
			local.readAhead, err = s.read(&s.buckets[i])
			// Neighbours are read in one query, since a query costs more than the replay of a short history.
			for keys := s.buckets[i].keys; len(keys) > 0 && err == nil; {
				end, _ := slices.BinarySearch(keys, keys[0]+neighbours)
				var all []record.Kept
				all, err = a.Store.Kept(ctx, keys[0], keys[end-1])
				for n := 0; n < len(all) && err == nil; n++ {
					err = cmp.Or(visit(ctx, &local, all[n]), ctx.Err())
				}
				keys = keys[end:]
			}
			return err
		})
	}
	return group.Wait()
}
