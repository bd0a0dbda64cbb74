package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/relational"
)

// Commit implements host.Store. The usual batch is one statement, and so one round trip.
func (s *Store) Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error) {
	changes := changesOf(batch)
	plain := independent(changes)
	if plain {
		conflicts, err = s.commitAtOnce(ctx, batch, changes)
	}
	if !plain || errors.Is(err, record.ErrConflict) {
		conflicts, err = s.commitEach(ctx, batch, changes)
	}
	if err != nil {
		return nil, fmt.Errorf("commit: %w", err)
	}
	return conflicts, nil
}

// Shared implements host.Store.
func (*Store) Shared() bool { return true }

// changesOf sorts by key, so that all servers lock rows in the same order.
func changesOf(batch []record.Commit) []*record.Change {
	changes := make([]*record.Change, 0, len(batch))
	for _, commit := range batch {
		for i := range commit {
			changes = append(changes, &commit[i])
		}
	}
	slices.SortFunc(changes, func(a, b *record.Change) int { return cmp.Compare(a.Key, b.Key) })
	return changes
}

// independent says that no two changes are to one thing.
func independent(sorted []*record.Change) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Key == sorted[i-1].Key {
			return false
		}
	}
	return true
}

// commitAtOnce lists the stale changes, if each commit is one change. If a stale
// change is part of a larger commit, or an id is taken, it stores nothing and returns record.ErrConflict.
func (s *Store) commitAtOnce(ctx context.Context, batch []record.Commit, changes []*record.Change) (conflicts []int, err error) {
	var stale []int64
	err = s.commits.commit(func(from *pgxpool.Pool) (err error) {
		stale, err = write(ctx, from, &s.fence, changes, len(changes) > len(batch))
		return err
	})
	for i, commit := range batch {
		if slices.Contains(stale, int64(commit[0].Key)) {
			conflicts = append(conflicts, i)
		}
	}
	return conflicts, err
}

func (s *Store) commitEach(ctx context.Context, batch []record.Commit, changes []*record.Change) (conflicts []int, err error) {
	err = s.commits.Transact(ctx, func(tx relational.Tx) (err error) {
		err = hold(tx, column(changes, keyOf))
		if err == nil {
			conflicts, err = relational.WriteEach(tx, batch)
		}
		return err
	})
	return conflicts, err
}

// write returns the keys that are not at their Base. Scan waits for the end
// of the exchange, so outside a transaction it returns nil only after the commit.
func write(ctx context.Context, q querier, f *fence, changes []*record.Change, whole bool) (stale []int64, err error) {
	var added, keys, revisions, sideKeys, topics, numbers []int64
	var ids, previous, bodies, sideBodies [][]byte
	var begins *record.Millis
	for _, c := range changes {
		if c.Begins != 0 && (begins == nil || c.Begins < *begins) {
			begins = &c.Begins
		}
		if c.Adds() {
			added = append(added, keyOf(c))
		}
		for i := range c.Entries {
			e := &c.Entries[i]
			keys, revisions = append(keys, keyOf(c)), append(revisions, e.Revision)
			ids, previous, bodies = append(ids, e.ID[:]), append(previous, e.Previous[:]), append(bodies, e.Body)
		}
		for _, row := range c.SideRows {
			sideKeys, topics = append(sideKeys, keyOf(c)), append(topics, int64(row.Topic))
			numbers, sideBodies = append(numbers, row.Number), append(sideBodies, row.Body)
		}
	}
	err = one(ctx, q, `SELECT commit_changes($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)`, []any{
		column(changes, keyOf),
		column(changes, func(c *record.Change) int64 { return c.Base }),
		column(changes, func(c *record.Change) int64 { return c.Newest().Revision }),
		column(changes, func(c *record.Change) int64 { return int64(c.Server) }),
		column(changes, func(c *record.Change) []byte { return c.Newest().ID[:] }),
		column(changes, func(c *record.Change) []byte { return c.State }),
		sparse(changes, func(c *record.Change) ([]byte, bool) { return c.Save, c.Save != nil }),
		sparse(changes, func(c *record.Change) (*int64, bool) { return new(c.Newest().ID.Time()), c.Notify }),
		added, keys, revisions, ids, previous, bodies, sideKeys, topics, numbers, sideBodies,
		begins, whole, f.incarnation, f.newestEra.Load(), f.allowFsyncOff,
	}, &stale)
	return stale, err
}

func keyOf(c *record.Change) int64 { return int64(c.Key) }

func column[R, V any](rows []R, value func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

// sparse is a column that is NULL where a row has no value, and as a whole if none has.
func sparse[R, V any](rows []R, value func(R) (V, bool)) (values []V) {
	for i, row := range rows {
		if v, has := value(row); has {
			if values == nil {
				values = make([]V, len(rows))
			}
			values[i] = v
		}
	}
	return values
}

// Post implements ranking.Store. Its locks keep a commit from landing between the check and the write.
func (s *Store) Post(ctx context.Context, postings []record.Posting) error {
	return s.pool.Transact(ctx, func(tx relational.Tx) error {
		_, err := tx.Exec(`INSERT INTO side_rows (key, topic, number, body) SELECT key, topic, number, body
			FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bytea[]) AS posted(key, revision, topic, number, body)
			JOIN states USING (key, revision) ORDER BY key FOR NO KEY UPDATE OF states
			ON CONFLICT (key, topic, number) DO UPDATE SET body = excluded.body, stamp = excluded.stamp`,
			column(postings, func(p record.Posting) int64 { return int64(p.Key) }),
			column(postings, func(p record.Posting) int64 { return p.Revision }),
			column(postings, func(p record.Posting) int64 { return int64(p.Topic) }),
			column(postings, func(p record.Posting) int64 { return p.Number }),
			column(postings, func(p record.Posting) []byte { return p.Body }))
		return err
	})
}
