package simulation

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/store"
)

var errInjected = errors.New("injected failure")

// shakyStore is one process's way to the store.
type shakyStore struct {
	store.Store
	machine *machine
	process *process
}

func (s *shakyStore) unreachable() bool {
	return s.process.dead || !s.machine.calm && s.machine.now.Before(s.machine.cutUntil)
}

func (s *shakyStore) shakes() bool {
	return !s.machine.calm && s.machine.random.Float64() < s.machine.shakiness
}

func read[T any](s *shakyStore, call func() (T, error)) (nothing T, err error) {
	if s.unreachable() {
		return nothing, errInjected
	}
	if s.shakes() {
		s.machine.fault("failed read", s.machine)
		return nothing, errInjected
	}
	return call()
}

// write has all the outcomes of a real one. Its caller cannot tell the failures apart.
func (s *shakyStore) write(call func() error) error { return s.attempt(call, true) }

// writeLocked is for a write that holds a lock on the leases, so that no later one can overtake it.
func (s *shakyStore) writeLocked(call func() error) error { return s.attempt(call, false) }

func (s *shakyStore) attempt(call func() error, mayBeLate bool) error {
	m := s.machine
	switch {
	case s.unreachable():
		return errInjected
	case !s.shakes():
		return call()
	}
	switch n := m.random.IntN(7); {
	case n < 2:
		m.fault("failed write", m)
	case n < 4 || n < 6 && !mayBeLate:
		m.fault("unknown write", m)
		m.object(call())
	case n < 6:
		m.fault("late write", m)
		m.late = append(m.late, func() { m.object(call()) })
	default:
		m.object(call())
		s.process.dead = true
		m.crash()
	}
	return errInjected
}

// land lets a late write reach the store.
func (w *world) land() {
	if len(w.late) > 0 {
		w.trace("a late write lands")
		takeAny(w, &w.late)()
	}
}

// The host holds no lock in Commit, Load, Receipt, Leases, Listings and Revisions, so the world goes on during those.

func (s *shakyStore) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	var conflicts []int
	batch = Copy(batch)
	s.machine.meanwhile()
	err := s.write(func() (err error) {
		conflicts, err = s.Store.Commit(ctx, batch)
		for i, commit := range batch {
			for _, c := range commit {
				s.machine.trace("%s: commit of %s from %d to %d, in play on %d, conflict %v",
					s.machine, c.Key.Describe(), c.Base, c.Newest().Revision, c.Server, slices.Contains(conflicts, i))
			}
		}
		return err
	})
	s.machine.meanwhile()
	if err != nil {
		return nil, err
	}
	return conflicts, nil
}

// Copy returns a batch that can be kept after Commit has returned.
func Copy(batch []record.Commit) (copied []record.Commit) {
	for _, commit := range batch {
		commit = slices.Clone(commit)
		for i, c := range commit {
			commit[i].Entries, commit[i].State = slices.Clone(c.Entries), bytes.Clone(c.State)
		}
		copied = append(copied, commit)
	}
	return copied
}

func (s *shakyStore) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	defer s.machine.meanwhile()
	return read(s, func() (record.Stored, error) { return s.Store.Load(ctx, key) })
}

func (s *shakyStore) Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error) {
	defer s.machine.meanwhile()
	return read(s, func() (record.Entry, error) { return s.Store.Receipt(ctx, key, id) })
}

func (s *shakyStore) Revisions(ctx context.Context, keys []record.Key) (map[record.Key]int64, error) {
	if keys[0].Table() != 0 {
		defer s.machine.meanwhile()
	}
	return read(s, func() (map[record.Key]int64, error) { return s.Store.Revisions(ctx, keys) })
}

func (s *shakyStore) Listings(ctx context.Context, topic record.Topic, from, through record.Key) ([]record.Listing, error) {
	if s.machine.Tables && s.machine.process == s.process {
		defer s.machine.meanwhile()
	}
	return read(s, func() ([]record.Listing, error) { return s.Store.Listings(ctx, topic, from, through) })
}

func (s *shakyStore) News(ctx context.Context, after int64) (record.News, error) {
	news, err := read(s, func() (record.News, error) { return s.Store.News(ctx, after) })
	return news, s.renewing(err)
}

func (s *shakyStore) SideRows(ctx context.Context, key record.Key, topic record.Topic, from, through int64) ([]record.SideRow, error) {
	if key != record.PostOffice || s.machine.Site != nil {
		defer s.machine.meanwhile()
	}
	return read(s, func() ([]record.SideRow, error) { return s.Store.SideRows(ctx, key, topic, from, through) })
}

func (s *shakyStore) Eras(ctx context.Context, after int) ([]record.Era, error) {
	eras, err := read(s, func() ([]record.Era, error) { return s.Store.Eras(ctx, after) })
	return eras, s.renewing(err)
}

// renewing notes the failure of a step in a renewal. Time then waits, perhaps short of what another host or clock has shown.
func (s *shakyStore) renewing(err error) error {
	if err != nil && (s.machine.Hosts > 1 || s.machine.jumped) {
		s.process.held[s.machine.clock().UnixMilli()] = true
	}
	return err
}

func (s *shakyStore) Leases(ctx context.Context, servers []record.ServerID) ([]record.Lease, error) {
	defer s.machine.meanwhile()
	return read(s, func() ([]record.Lease, error) { return s.Store.Leases(ctx, servers) })
}

func (s *shakyStore) Registry(ctx context.Context, hash record.Digest) ([]byte, error) {
	return read(s, func() ([]byte, error) { return s.Store.Registry(ctx, hash) })
}

func (s *shakyStore) Renew(ctx context.Context, lease record.Lease) error {
	return s.renewing(s.writeLocked(func() error {
		s.machine.trace("%s: lease %+v", s.machine, lease)
		return s.Store.Renew(ctx, lease)
	}))
}

func (s *shakyStore) AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error {
	return s.writeLocked(func() error {
		s.machine.trace("%s: era %d from %d", s.machine, era.Number, era.Since)
		return s.Store.AddEra(ctx, era, registry, caller)
	})
}

func (s *shakyStore) Amend(ctx context.Context, a record.Amendment) error {
	return s.write(func() error { return s.Store.Amend(ctx, a) })
}

func (s *shakyStore) Erase(ctx context.Context, e record.Erasing) error {
	return s.write(func() error { return s.Store.Erase(ctx, e) })
}

func (s *shakyStore) Remove(ctx context.Context, head record.Head) error {
	return s.write(func() error { return s.Store.Remove(ctx, head) })
}

func (s *shakyStore) RaiseMark(ctx context.Context, mark record.Millis) error {
	return s.write(func() error { return s.Store.RaiseMark(ctx, mark) })
}

func (s *shakyStore) Fold(ctx context.Context, checkpoints []record.Checkpoint) error {
	return s.write(func() error { return s.Store.Fold(ctx, checkpoints) })
}

func (s *shakyStore) Prune(ctx context.Context, after, through record.Position) error {
	return s.write(func() error { return s.Store.Prune(ctx, after, through) })
}

func (s *shakyStore) ChangeAccount(ctx context.Context, change record.AccountChange) error {
	return s.write(func() error { return s.Store.ChangeAccount(ctx, change) })
}

// Nothing fences the writes below, so an operator's that is cut short is not late.

func (s *shakyStore) AddKey(ctx context.Context, key record.AdminKey) error {
	return s.writeLocked(func() error { return s.Store.AddKey(ctx, key) })
}

func (s *shakyStore) RemoveKey(ctx context.Context, name string) error {
	return s.writeLocked(func() error {
		if err := s.Store.RemoveKey(ctx, name); !errors.Is(err, record.ErrNotFound) {
			return err
		}
		return nil
	})
}

func (s *shakyStore) AddAuditLine(ctx context.Context, line record.AuditLine) error {
	return s.writeLocked(func() error { return s.Store.AddAuditLine(ctx, line) })
}
