package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// AddServer implements host.Store. As the first write after a crash, it also
// syncs what recovery found in the log, before a replayed answer relies on it.
func (s *Store) AddServer(ctx context.Context) (record.ServerID, error) {
	var server int64
	err := s.writer.transact(ctx, func(ctx context.Context) (err error) {
		if err := s.writer.exec(ctx, `DELETE FROM leases WHERE server NOT IN (SELECT server FROM playing)`); err != nil {
			return err
		}
		server, err = s.writer.insert(ctx, `INSERT INTO leases (renewed, until) VALUES (0, 0)`)
		return err
	})
	return record.ServerID(server), err
}

// Renew implements host.Store.
func (s *Store) Renew(ctx context.Context, lease record.Lease) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		return s.writer.exec(ctx, `INSERT OR REPLACE INTO leases VALUES (?, ?, ?)`,
			int64(lease.Server), lease.Renewed, lease.Until)
	})
}

// AddEra implements host.Store.
func (s *Store) AddEra(ctx context.Context, era record.Era, registry []byte) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		if err := s.writer.exec(ctx, `INSERT OR REPLACE INTO registries VALUES (?, ?)`, era.Hash[:], registry); err != nil {
			return err
		}
		return s.writer.exec(ctx, `INSERT INTO eras VALUES (?, ?, ?)`, int64(era.Number), era.Hash[:], era.Since)
	})
}

// Eras implements host.Store.
func (s *Store) Eras(ctx context.Context) (eras []record.Era, err error) {
	var era record.Era
	err = s.reader.each(ctx, `SELECT number, hash, since FROM eras ORDER BY number`, nil,
		[]any{&era.Number, into(era.Hash[:]), &era.Since},
		func() error {
			eras = append(eras, era)
			return nil
		})
	return eras, err
}

// Registry implements host.Store.
func (s *Store) Registry(ctx context.Context, hash [32]byte) (registry []byte, err error) {
	err = s.reader.one(ctx, `SELECT registry FROM registries WHERE hash = ?`, []any{hash[:]}, &registry)
	return registry, err
}
