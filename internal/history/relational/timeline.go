package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// AddServer implements host.Store. As the first write after a crash, it also makes SQLite
// sync what recovery found in the log, before a replayed answer relies on it.
func (s *Store) AddServer(ctx context.Context, now record.Millis, admin string) (server record.ServerID, err error) {
	err = s.transact(ctx, func(w *script) {
		server = record.ServerID(w.insert("server", `INSERT INTO leases (renewed, until, admin) VALUES ($1, $1, $2)`, now, admin))
	})
	return server, err
}

// Renew implements host.Store.
func (s *Store) Renew(ctx context.Context, lease record.Lease) error {
	return s.write(ctx, `INSERT INTO leases (server, renewed, until) VALUES ($1, $2, $3)
		ON CONFLICT (server) DO UPDATE SET renewed = $2, until = $3`, lease.Server, lease.Renewed, lease.Until)
}

// Leases implements journal.Store.
func (s *Store) Leases(ctx context.Context, servers []record.ServerID) ([]record.Lease, error) {
	return list(ctx, s.db, `SELECT server, renewed, until FROM leases WHERE server IN (`+s.dialect.Numbers+`) ORDER BY server`,
		numbers(servers), func(l *record.Lease) []any { return []any{&l.Server, &l.Renewed, &l.Until} })
}

// Servers implements admin.Store.
func (s *Store) Servers(ctx context.Context) ([]record.ServerInfo, error) {
	return list(ctx, s.db, `SELECT server, renewed, until, admin FROM `+s.dialect.Running+` AS running ORDER BY server`, nil,
		func(i *record.ServerInfo) []any { return []any{&i.Server, &i.Renewed, &i.Until, &i.Admin} })
}

// AddEra implements host.Store.
func (s *Store) AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error {
	return s.transact(ctx, func(w *script) { s.addEra(w, era, registry, caller) })
}

func (s *Store) addEra(w *script, era record.Era, registry []byte, caller record.ServerID) {
	// A renewal is either counted below, or waits and then finds the era.
	w.err = w.tx.HoldLeases()
	w.exec(`INSERT INTO registries VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET registry = $2`, era.Hash[:], registry)
	if era.Rewinds {
		w.execAll(era.Since, `UPDATE leases SET renewed = $1 WHERE renewed > $1`,
			`UPDATE leases SET until = $1 WHERE until > $1`, `UPDATE pruning SET mark = $1 WHERE mark > $1`)
	}
	w.exec(`INSERT INTO eras VALUES ($1, $2,
		coalesce((SELECT max(until) FROM leases WHERE until > $3 AND server != $4
			AND (renewed > $3 OR server IN (SELECT server FROM `+s.dialect.Running+` AS running))), $3), $5, $6)`,
		era.Number, era.Hash[:], era.Since, caller, era.By, era.Rewinds)
}

// Eras implements journal.Store.
func (s *Store) Eras(ctx context.Context, after int) ([]record.Era, error) {
	return list(ctx, s.db, `SELECT number, hash, since, operator, rewinds FROM eras WHERE number > $1 ORDER BY number`, []any{after},
		func(e *record.Era) []any { return []any{&e.Number, into(e.Hash[:]), &e.Since, &e.By, &e.Rewinds} })
}

// Registry implements journal.Store.
func (s *Store) Registry(ctx context.Context, hash record.Digest) (registry []byte, err error) {
	err = s.db.One(ctx, `SELECT registry FROM registries WHERE hash = $1`, []any{hash[:]}, &registry)
	return registry, err
}

// News implements host.Store.
func (s *Store) News(ctx context.Context, after int64) (news record.News, err error) {
	var began record.Millis
	err = s.db.One(ctx, `SELECT mark, coalesce((SELECT max(number) FROM notices), 0),
		coalesce((SELECT max(renewed) FROM `+s.dialect.Running+` AS running), 0), coalesce((SELECT since FROM eras ORDER BY number DESC LIMIT 1), 0)
		FROM pruning`, nil, &news.Mark, &news.Notice, &news.Seen, &began)
	news.Seen = max(news.Seen, began)
	if err != nil || news.Notice <= after {
		return news, err
	}
	news.Changed, err = list(ctx, s.db, `SELECT key FROM notices WHERE number > $1 AND number <= $2 ORDER BY number`,
		[]any{after, news.Notice}, alone[record.Key])
	return news, err
}
