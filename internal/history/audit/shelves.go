package audit

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"example.com/tickless/engine/record"
)

const (
	shelfCount = 256
	// neighbours is how many players in a row share a shelf, since their other rows share pages.
	neighbours = 64
	// spillAt is how many bytes of a shelf wait in memory.
	spillAt = 64 << 10

	// The parts of an entry on a shelf, which its body follows.
	playerAt, revisionAt, sizeAt, idAt, previousAt, bodyAt = 0, 8, 16, 20, 36, 52
)

// shelves is the whole journal, dealt out by player. Following every chain in
// the store would seek once for each entry, and this reads it once, in order.
type shelves struct {
	// spill is a private temporary file, made when it is first needed.
	spill   *os.File
	spilled int64
	shelf   [shelfCount]shelf
}

type shelf struct {
	players []record.PlayerID
	extents []extent
	rest    []byte
}

type extent struct {
	offset int64
	size   int
}

func (s *shelves) of(player record.PlayerID) *shelf {
	return &s.shelf[uint64(player)/neighbours%shelfCount]
}

func (s *shelves) fill(ctx context.Context, store Store) error {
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

func (s *shelves) add(row *record.Row) (err error) {
	shelf, order := s.of(row.Player), binary.LittleEndian
	b := order.AppendUint32(order.AppendUint64(order.AppendUint64(shelf.rest, uint64(row.Player)), uint64(row.Revision)), uint32(len(row.Body)))
	if shelf.rest = append(append(append(b, row.ID[:]...), row.Previous[:]...), row.Body...); len(shelf.rest) < spillAt {
		return nil
	}
	if s.spill == nil {
		if s.spill, err = os.CreateTemp("", "tickless-verify-*"); err != nil {
			return err
		}
		_ = os.Remove(s.spill.Name()) // Where an open file can go, not even a kill leaves seeds behind.
	}
	shelf.extents = append(shelf.extents, extent{s.spilled, len(shelf.rest)})
	_, err = s.spill.Write(shelf.rest)
	s.spilled, shelf.rest = s.spilled+int64(len(shelf.rest)), shelf.rest[:0]
	return err
}

func (s *shelves) close() error {
	if s.spill == nil {
		return nil
	}
	defer os.Remove(s.spill.Name())
	return s.spill.Close()
}

// held is the entries of some players, each in the order of their revisions.
type held map[record.PlayerID][]record.Entry

func (s *shelves) take(shelf *shelf) (held, error) {
	entries := held{}
	for _, e := range shelf.extents {
		data := make([]byte, e.size)
		if _, err := s.spill.ReadAt(data, e.offset); err != nil {
			return nil, err
		}
		entries.read(data)
	}
	entries.read(shelf.rest)
	for _, own := range entries {
		slices.SortFunc(own, func(a, b record.Entry) int { return cmp.Compare(a.Revision, b.Revision) })
	}
	return entries, nil
}

func (h held) read(data []byte) {
	for order := binary.LittleEndian; len(data) > 0; {
		player, end := record.PlayerID(order.Uint64(data[playerAt:])), bodyAt+order.Uint32(data[sizeAt:])
		h[player] = append(h[player], record.Entry{
			ID: record.ID(data[idAt:]), Previous: record.ID(data[previousAt:]), Revision: int64(order.Uint64(data[revisionAt:])), Body: data[bodyAt:end],
		})
		data = data[end:]
	}
}

// chain is that of the Store, or nil unless all of it is held.
func (h held) chain(head Head, limit int) []record.Entry {
	own := h[head.Player]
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

// eachShelved is EachPlayer, with the tables, for a visit that follows the whole chain, with the auditor that it is given.
func (a *Auditor) eachShelved(ctx context.Context, visit func(context.Context, *Auditor, record.PlayerID) error) (err error) {
	s := new(shelves)
	defer func() { err = errors.Join(err, s.close()) }()
	for players, err := range a.playerPages(ctx, math.MinInt64) {
		if err != nil {
			return err
		}
		for _, player := range players {
			s.of(player).players = append(s.of(player).players, player)
		}
	}
	if err := s.fill(ctx, a.Store); err != nil {
		return err
	}
	group, ctx := crew(ctx)
	for i := range s.shelf {
		group.Go(func() error {
			entries, err := s.take(&s.shelf[i])
			if err != nil {
				return err
			}
			local := &Auditor{Store: a.Store, Contents: a.Contents, Also: a.Also, held: entries}
			return local.visitShelf(ctx, s.shelf[i].players, visit)
		})
	}
	return group.Wait()
}

// visitShelf reads neighbours in one query, since a query costs more than the replay of a short history.
func (a *Auditor) visitShelf(ctx context.Context, players []record.PlayerID, visit func(context.Context, *Auditor, record.PlayerID) error) error {
	for len(players) > 0 {
		after, _ := slices.BinarySearch(players, players[0]+neighbours)
		all, err := a.Store.Kept(ctx, players[0], players[after-1])
		for i := 0; i < len(all) && err == nil; i++ {
			a.next = &all[i]
			err = cmp.Or(visit(ctx, a, a.next.Checkpoint.Player), ctx.Err())
		}
		if players = players[after:]; err != nil {
			return err
		}
	}
	return nil
}
