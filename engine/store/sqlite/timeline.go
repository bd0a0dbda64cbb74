package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// AddServer implements host.Store. As the first write after a crash, it also
// syncs what recovery found in the log, before a replayed answer relies on it.
func (s *Store) AddServer(ctx context.Context, now record.Millis, admin string) (record.ServerID, error) {
	var server int64
	err := s.writer.transact(ctx, func(ctx context.Context) (err error) {
		if err := s.writer.exec(ctx, `DELETE FROM leases WHERE server NOT IN (SELECT server FROM playing)`); err != nil {
			return err
		}
		server, err = s.writer.insert(ctx, `INSERT INTO leases (renewed, until, admin) VALUES (?1, ?1, ?2)`, now, admin)
		return err
	})
	return record.ServerID(server), err
}

// Renew implements host.Store.
func (s *Store) Renew(ctx context.Context, lease record.Lease) error {
	return s.writer.write(ctx, `INSERT INTO leases (server, renewed, until) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET renewed = ?2, until = ?3`, int64(lease.Server), lease.Renewed, lease.Until)
}

// newestLease is the only one whose server may be running, since a lock keeps others out.
const newestLease = ` FROM leases WHERE server = (SELECT max(server) FROM leases) `

// Servers implements admin.Store.
func (s *Store) Servers(ctx context.Context) ([]record.ServerInfo, error) {
	return list(ctx, s.reader, `SELECT server, renewed, until, admin`+newestLease, nil,
		func(i *record.ServerInfo) []any { return []any{&i.Server, &i.Renewed, &i.Until, &i.Admin} })
}

// AddEra implements host.Store.
func (s *Store) AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error {
	w := s.writer
	return w.transact(ctx, func(ctx context.Context) error {
		if err := w.exec(ctx, `INSERT OR REPLACE INTO registries VALUES (?, ?)`, era.Hash[:], registry); err != nil {
			return err
		}
		if era.Rewinds {
			if err := w.execAll(ctx, era.Since,
				`UPDATE leases SET renewed = min(renewed, ?1), until = min(until, ?1)`,
				`UPDATE pruning SET mark = min(mark, ?)`); err != nil {
				return err
			}
		}
		return w.exec(ctx, `INSERT INTO eras VALUES (?, ?, max(?, coalesce((SELECT until`+newestLease+`AND server != ?), 0)), ?, ?)`,
			int64(era.Number), era.Hash[:], era.Since, int64(caller), era.By, era.Rewinds)
	})
}

// Eras implements journal.Store.
func (s *Store) Eras(ctx context.Context, after int) ([]record.Era, error) {
	return list(ctx, s.reader, `SELECT number, hash, since, operator, rewinds FROM eras WHERE number > ? ORDER BY number`, []any{after},
		func(e *record.Era) []any { return []any{&e.Number, into(e.Hash[:]), &e.Since, &e.By, &e.Rewinds} })
}

// Registry implements journal.Store.
func (s *Store) Registry(ctx context.Context, hash record.Digest) (registry []byte, err error) {
	err = s.reader.one(ctx, `SELECT registry FROM registries WHERE hash = ?`, []any{hash[:]}, &registry)
	return registry, err
}

// News implements host.Store.
func (s *Store) News(ctx context.Context, after int64) (news record.News, err error) {
	err = s.reader.one(ctx, `SELECT mark, coalesce((SELECT max(number) FROM notices), 0),
		max(coalesce((SELECT renewed`+newestLease+`), 0), coalesce((SELECT since FROM eras ORDER BY number DESC LIMIT 1), 0))
		FROM pruning`, nil, &news.Mark, &news.Notice, &news.Seen)
	if err != nil || news.Notice <= after {
		return news, err
	}
	news.Players, err = list(ctx, s.reader, `SELECT player FROM notices WHERE number > ? AND number <= ? ORDER BY number`,
		[]any{after, news.Notice}, func(p *record.PlayerID) []any { return []any{p} })
	return news, err
}
