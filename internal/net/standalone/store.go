package standalone

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"example.com/tickless/engine/record"
)

// store is a host.Store for the one player of a save. It keeps nothing in memory, so tabs share it as servers share a database.
type store struct {
	storage Storage
	// generation and content are those of the save that was opened.
	generation int64
	content    record.Digest
	// superseded makes every call fail, so that the host can no longer change the save.
	superseded atomic.Bool
}

// check fails for good once another tab has loaded a save, started over, or brought a new version of the game.
func (s *store) check(saved *save) error {
	if saved.Generation != s.generation || saved.content() != s.content {
		s.superseded.Store(true)
	}
	if s.superseded.Load() {
		return record.ErrSuperseded
	}
	return nil
}

func (s *store) read(names ...string) (*save, error) {
	saved, err := readSave(s.storage, names...)
	if errors.Is(err, errTooNew) {
		s.superseded.Store(true)
	}
	if err != nil {
		return new(save), err
	}
	return saved, s.check(saved)
}

func (s *store) update(change func(*save), names ...string) error {
	return updateSave(s.storage, func(saved *save) error {
		change(saved)
		return s.check(saved)
	}, names...)
}

func (s *store) Load(context.Context, record.Key) (record.Stored, error) {
	saved, err := s.read(playerRow)
	p := &saved.player
	newest := record.Head{Key: saved.Player.Key(), Revision: saved.Revision, Last: p.Last}
	return record.Stored{Head: newest, Save: p.Save, State: p.State, Lease: saved.lease(saved.Server)}, err
}

func (s *store) Commit(_ context.Context, batch []record.Commit) (conflicts []int, err error) {
	err = s.update(func(saved *save) {
		conflicts = nil
		for i, commit := range batch {
			// Without tables, a commit is one change to the player.
			if saved.conflicts(&commit[0]) {
				conflicts = append(conflicts, i)
			} else {
				saved.apply(&commit[0])
			}
		}
	}, playerRow)
	return conflicts, err
}

func (s *store) Receipt(_ context.Context, _ record.Key, id record.ID) (record.Entry, error) {
	saved, err := s.read(playerRow)
	switch entry := saved.receipt(id); {
	case err != nil:
		return record.Entry{}, err
	case id.Time() < saved.Mark:
		return record.Entry{}, record.ErrExpired
	case entry == nil:
		return record.Entry{}, record.ErrNotFound
	default:
		return *entry, nil
	}
}

func (s *store) Revisions(context.Context, []record.Key) (map[record.Key]int64, error) {
	saved, err := s.read()
	return map[record.Key]int64{saved.Player.Key(): saved.Revision}, err
}

func (s *store) News(_ context.Context, after int64) (record.News, error) {
	saved, err := s.read()
	news := record.News{Mark: saved.Mark, Seen: saved.seen(), Notice: saved.Notice}
	if saved.Notice > after {
		news.Changed = []record.Key{saved.Player.Key()}
	}
	return news, err
}

// Listings finds nothing. Side rows are for other players to read, so a save keeps none.
func (*store) Listings(context.Context, record.Topic, record.Key, record.Key) ([]record.Listing, error) {
	return nil, nil
}

// SideRows finds nothing either, so there are no letters.
func (*store) SideRows(context.Context, record.Key, record.Topic, int64, int64) ([]record.SideRow, error) {
	return nil, nil
}

func (*store) Shared() bool { return true }

func (s *store) AddServer(_ context.Context, now record.Millis, _ string) (server record.ServerID, err error) {
	err = s.update(func(saved *save) {
		saved.LastServer++
		server = saved.LastServer
		saved.setLease(record.Lease{Server: server, Renewed: now, Until: now})
	})
	return server, err
}

func (s *store) Renew(_ context.Context, lease record.Lease) error {
	return s.update(func(saved *save) { saved.setLease(lease) })
}

func (s *store) Leases(_ context.Context, servers []record.ServerID) ([]record.Lease, error) {
	saved, err := s.read()
	leases := slices.DeleteFunc(saved.Leases, func(lease record.Lease) bool { return !slices.Contains(servers, lease.Server) })
	slices.SortFunc(leases, func(a, b record.Lease) int { return cmp.Compare(a.Server, b.Server) })
	return leases, err
}

// AddEra has nothing to do, since the game's era is in the save before its host starts.
func (*store) AddEra(context.Context, record.Era, []byte, record.ServerID) error {
	return errors.ErrUnsupported
}

func (s *store) Eras(_ context.Context, after int) ([]record.Era, error) {
	saved, err := s.read()
	return saved.Eras[min(after, len(saved.Eras)):], err
}

func (s *store) Registry(_ context.Context, hash record.Digest) ([]byte, error) {
	rows, err := s.storage.Read(registryRow(hash))
	if err == nil && len(rows) == 0 {
		err = record.ErrNotFound
	}
	return rows[registryRow(hash)], err
}
