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

// changesOf sorts by player, so that all servers lock rows in the same order.
func changesOf(batch []record.Commit) []*record.Change {
	changes := make([]*record.Change, 0, len(batch))
	for _, commit := range batch {
		for i := range commit {
			changes = append(changes, &commit[i])
		}
	}
	slices.SortFunc(changes, func(a, b *record.Change) int { return cmp.Compare(a.Player, b.Player) })
	return changes
}

// independent says that no two changes are to one player.
func independent(sorted []*record.Change) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Player == sorted[i-1].Player {
			return false
		}
	}
	return true
}

// commitAtOnce passes over stale players, if each commit is one change. Else,
// and if an id is taken, it stores nothing and returns record.ErrConflict.
func (s *Store) commitAtOnce(ctx context.Context, batch []record.Commit, changes []*record.Change) (conflicts []int, err error) {
	var stale []int64
	err = s.commits.commit(func(from *pgxpool.Pool) (err error) {
		stale, err = write(ctx, from, &s.fence, changes, len(changes) > len(batch))
		return err
	})
	for i, commit := range batch {
		if slices.Contains(stale, int64(commit[0].Player)) {
			conflicts = append(conflicts, i)
		}
	}
	return conflicts, err
}

func (s *Store) commitEach(ctx context.Context, batch []record.Commit, changes []*record.Change) (conflicts []int, err error) {
	err = s.commits.Transact(ctx, func(tx relational.Tx) (err error) {
		if err = hold(tx, column(changes, func(c *record.Change) int64 { return int64(c.Player) })); err == nil {
			conflicts, err = relational.WriteEach(tx, batch)
		}
		return err
	})
	return conflicts, err
}

// write returns the players who are not at their Base. Scan waits for the end
// of the exchange, so outside a transaction it returns nil only after the commit.
func write(ctx context.Context, q querier, f *fence, changes []*record.Change, whole bool) (stale []int64, err error) {
	var players, revisions []int64
	var ids, previous, bodies [][]byte
	for _, c := range changes {
		for i := range c.Entries {
			e := &c.Entries[i]
			players, revisions = append(players, int64(c.Player)), append(revisions, e.Revision)
			ids, previous, bodies = append(ids, e.ID[:]), append(previous, e.Previous[:]), append(bodies, e.Body)
		}
	}
	err = one(ctx, q, `SELECT commit_changes($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)`, []any{
		column(changes, func(c *record.Change) int64 { return int64(c.Player) }),
		column(changes, func(c *record.Change) int64 { return c.Base }),
		column(changes, func(c *record.Change) int64 { return c.Newest().Revision }),
		column(changes, func(c *record.Change) int64 { return int64(c.Server) }),
		column(changes, func(c *record.Change) []byte { return c.Newest().ID[:] }),
		column(changes, func(c *record.Change) []byte { return c.State }),
		sparse(changes, func(c *record.Change) ([]byte, bool) { return c.Save, c.Save != nil }),
		sparse(changes, func(c *record.Change) ([]byte, bool) { return c.Scores, c.Scores != nil }),
		sparse(changes, func(c *record.Change) (*int64, bool) { return new(c.Newest().ID.Time()), c.Notify }),
		sparse(changes, func(c *record.Change) ([]byte, bool) { return c.Listing, c.Listing != nil }),
		players, revisions, ids, previous, bodies, whole, f.incarnation, f.newestEra.Load(), f.allowFsyncOff,
	}, &stale)
	return stale, err
}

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

// PostScores implements ranking.Store. Its locks keep a commit from landing between the check and the write.
func (s *Store) PostScores(ctx context.Context, postings []record.Posting) error {
	return s.pool.Transact(ctx, func(tx relational.Tx) error {
		_, err := tx.Exec(`INSERT INTO scores (player, body)
			SELECT player, body FROM unnest($1::bigint[], $2::bigint[], $3::bytea[]) AS posted(player, revision, body)
			JOIN players USING (player, revision) ORDER BY player FOR NO KEY UPDATE OF players
			ON CONFLICT (player) DO UPDATE SET body = excluded.body, stamp = excluded.stamp`,
			column(postings, func(p record.Posting) int64 { return int64(p.Player) }),
			column(postings, func(p record.Posting) int64 { return p.Revision }),
			column(postings, func(p record.Posting) []byte { return p.Body }))
		return err
	})
}
