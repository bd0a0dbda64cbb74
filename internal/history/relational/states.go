package relational

import (
	"context"
	"time"

	"example.com/tickless/engine/record"
)

// AddState takes a key, and adds a thing at revision 0.
const AddState = `INSERT INTO states (key) VALUES ($1)`

// visible leaves out the players of an import that has not finished.
const visible = ` coalesce(import, 0) NOT IN (SELECT import FROM imports) `

const selectStored = `SELECT heads.key, heads.revision, last, state, save, side_rows.body, server, coalesce(renewed, 0), coalesce(until, 0)`

// fromStored takes record.Scores as $1.
func (s *Store) fromStored() string {
	return ` FROM ` + s.dialect.Heads + ` AS heads LEFT JOIN saves USING (key) LEFT JOIN leases USING (server) LEFT JOIN players ON player = heads.key
		LEFT JOIN side_rows ON side_rows.key = heads.key AND topic = $1 AND number = 0 `
}

func storedColumns(t *record.Stored) []any {
	return []any{&t.Key, &t.Revision, into(t.Last[:]), &t.State, &t.Save, &t.Scores, &t.Lease.Server, &t.Lease.Renewed, &t.Lease.Until}
}

// Load implements journal.Store.
func (s *Store) Load(ctx context.Context, key record.Key) (stored record.Stored, err error) {
	err = s.db.One(ctx, selectStored+s.fromStored()+`WHERE heads.key = $2 AND`+visible, []any{record.Scores, key}, storedColumns(&stored)...)
	return stored, err
}

// Kept implements audit.Store.
func (s *Store) Kept(ctx context.Context, from, through record.Key) ([]record.Kept, error) {
	return list(ctx, s.db, selectStored+`, heads.key, coalesce(checkpoints.revision, 0), checkpoints.body`+s.fromStored()+
		`LEFT JOIN checkpoints ON checkpoints.key = heads.key WHERE heads.key BETWEEN $2 AND $3 AND`+visible+`ORDER BY heads.key`,
		[]any{record.Scores, from, through}, func(k *record.Kept) []any {
			return append(storedColumns(&k.Stored), &k.Checkpoint.Key, &k.Checkpoint.Revision, &k.Checkpoint.Body)
		})
}

// Revisions implements host.Store.
func (s *Store) Revisions(ctx context.Context, keys []record.Key) (map[record.Key]int64, error) {
	var key record.Key
	var revision int64
	revisions := make(map[record.Key]int64, len(keys))
	among, args := s.dialect.Numbers, numbers(keys)
	if len(keys) == 1 {
		among, args = `$1`, []any{keys[0]} // Each sync asks this, and a list would be planned anew every time.
	}
	err := s.db.Each(ctx, `SELECT key, revision FROM `+s.dialect.Heads+` AS heads WHERE key IN (`+among+`)`,
		args, []any{&key, &revision}, func() error {
			revisions[key] = revision
			return nil
		})
	return revisions, err
}

// Receipt implements host.Store.
func (s *Store) Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error) {
	e, mark := record.Entry{ID: id}, record.Millis(0)
	err := s.db.One(ctx, `SELECT mark, coalesce(revision, 0), previous, body
		FROM pruning LEFT JOIN journal ON id = $1 AND key = $2`, []any{id[:], key},
		&mark, &e.Revision, into(e.Previous[:]), &e.Body)
	switch {
	case err != nil:
		return record.Entry{}, err
	case id.Time() < mark:
		return record.Entry{}, record.ErrExpired
	case e.Revision == 0:
		return record.Entry{}, record.ErrNotFound
	}
	return e, nil
}

// List implements audit.Store.
func (s *Store) List(ctx context.Context, from, through record.Key, limit int) ([]record.Key, error) {
	return list(ctx, s.db, `SELECT key FROM states WHERE key BETWEEN $1 AND $2
		AND coalesce((SELECT import FROM players WHERE player = key), 0) NOT IN (SELECT import FROM imports) ORDER BY key LIMIT $3`,
		[]any{from, through, limit}, alone[record.Key])
}

// CountPlayers implements audit.Store.
func (s *Store) CountPlayers(ctx context.Context) (n int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute) // Unlike any other read, it visits a whole table.
	defer cancel()
	err = s.db.One(ctx, `SELECT count(*) FROM players WHERE`+visible, nil, &n)
	return n, err
}

// Listings implements host.Store. Adding 0 to the topic keeps the database from reading its whole feed.
func (s *Store) Listings(ctx context.Context, topic record.Topic, from, through record.Key) ([]record.Listing, error) {
	return list(ctx, s.db, `SELECT key, number, body, revision, server, coalesce(renewed, 0), coalesce(until, 0)
		FROM side_rows JOIN `+s.dialect.Heads+` AS heads USING (key) LEFT JOIN leases USING (server)
		WHERE side_rows.key BETWEEN $2 AND $3 AND topic + 0 = $1 AND body IS NOT NULL ORDER BY key, number`, []any{topic, from, through},
		func(l *record.Listing) []any {
			return []any{&l.Key, &l.Number, &l.Body, &l.Revision, &l.Lease.Server, &l.Lease.Renewed, &l.Lease.Until}
		})
}

// Feed implements ranking.Store.
func (s *Store) Feed(ctx context.Context, topic record.Topic, after record.Cursor, limit int) ([]record.FeedRow, error) {
	return list(ctx, s.db, `SELECT stamp, key, number, coalesce(name, ''), CASE WHEN banned THEN NULL ELSE side_rows.body END
		FROM side_rows LEFT JOIN accounts ON player = key WHERE topic = $4 AND `+s.dialect.Feed+` LIMIT $5`,
		[]any{after.Stamp, after.Key, after.Number, topic, limit},
		func(r *record.FeedRow) []any { return []any{&r.Stamp, &r.Key, &r.Number, &r.Name, &r.Body} })
}

// Remove implements audit.Store.
func (s *Store) Remove(ctx context.Context, head record.Head) error {
	return s.transact(ctx, func(w *script) {
		w.hold(head.Key)
		removed := w.exec(`DELETE FROM states WHERE key = (SELECT key FROM `+s.dialect.Heads+` AS heads WHERE key = $1 AND revision = $2 AND server = 0)
			AND NOT EXISTS (SELECT 1 FROM side_rows WHERE key = $1)`, head.Key, head.Revision)
		if removed > 0 {
			s.removeState(w, head.Key)
		}
	})
}

// removeState leaves only a thing's entries and side rows.
func (s *Store) removeState(w *script, key record.Key) {
	w.execAll(key, `DELETE FROM states WHERE key = $1`, `DELETE FROM saves WHERE key = $1`, `DELETE FROM checkpoints WHERE key = $1`)
	w.execAll(key, s.dialect.Remove...)
}

// SideRows implements journal.Store.
func (s *Store) SideRows(ctx context.Context, key record.Key, topic record.Topic, from, through int64) ([]record.SideRow, error) {
	return list(ctx, s.db, `SELECT topic, number, body FROM side_rows
		WHERE key = $1 AND topic = $2 AND number BETWEEN $3 AND $4 AND body IS NOT NULL ORDER BY number`, []any{key, topic, from, through},
		func(r *record.SideRow) []any { return []any{&r.Topic, &r.Number, &r.Body} })
}
