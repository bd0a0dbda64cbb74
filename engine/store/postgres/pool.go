package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/relational"
)

const (
	// patience is how long a statement may take before the database counts as gone.
	patience = 5 * time.Second
	// tries is how often a transaction is run that the database undid to let another through.
	tries = 5

	// begin has the database end a transaction whose server has frozen, so that its locks hold up nobody for long.
	begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '3s'; SELECT require_writable(%s)`

	uniqueViolation      = "23505"
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
)

var dialect = relational.Dialect{
	Heads: `states`,
	// A server without players renews its lease hourly.
	Running:  `(SELECT * FROM leases WHERE until > (SELECT max(renewed) FROM leases) - 3700000)`,
	Served:   `states`,
	Size:     `SELECT pg_database_size(current_database())`,
	Numbers:  `SELECT unnest(translate($1, '[]', '{}')::bigint[])`,
	MarkID:   `SELECT substr(int8send(mark), 3) FROM pruning`,
	Restamp:  `UPDATE side_rows SET stamp = DEFAULT WHERE key = $1`,
	Position: `strpos`,
	Feed: `(stamp, key, number) > ($1, $2, $3) AND stamp < (SELECT pg_snapshot_xmin(pg_current_snapshot())::text::bigint)
		ORDER BY stamp, key, number`,
	GuardNumbers: `SELECT guard_numbers($1)`,
}

// pool implements relational.Database.
type pool struct {
	connections *connections
	fence       *fence
	// pick says which of the pools this is.
	pick func(*pools) *pgxpool.Pool
}

// BeginTx is for a transaction that may take long, and that its caller ends.
func (p pool) BeginTx(ctx context.Context, options pgx.TxOptions) (pgx.Tx, error) {
	return p.pick(p.connections.present.Load()).BeginTx(ctx, options)
}

// commit runs work that ends in one, and runs it again if the database undid it to let another through.
// After any other error the outcome may be unknown.
func (p pool) commit(work func(*pgxpool.Pool) error) (err error) {
	for range tries {
		err = p.connections.commit(func(all *pools) error { return work(p.pick(all)) })
		if !hasCode(err, serializationFailure, deadlockDetected) {
			break
		}
	}
	return err
}

// bounded ends after patience, unless ctx has a deadline of its own. It is not
// cancelled with ctx, which would cost the connection and leave a commit's outcome unknown.
func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, set := ctx.Deadline()
	if soonest := time.Now().Add(patience); !set || deadline.Before(soonest) {
		deadline = soonest
	}
	return context.WithDeadline(context.WithoutCancel(ctx), deadline)
}

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, query string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, query string, args ...any) pgx.Row
}

func one(ctx context.Context, q querier, query string, args []any, columns ...any) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	return translate(q.QueryRow(ctx, query, storable(args)...).Scan(columns...))
}

func each(ctx context.Context, q querier, query string, args, columns []any, row func() error) error {
	rows, _ := q.Query(ctx, query, args...) // ForEachRow returns its error.
	_, err := pgx.ForEachRow(rows, columns, row)
	return err
}

func (p pool) One(ctx context.Context, query string, args []any, columns ...any) error {
	return p.connections.use(func(all *pools) error { return one(ctx, p.pick(all), query, args, columns...) })
}

func (p pool) Each(ctx context.Context, query string, args, columns []any, row func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := bounded(ctx)
	defer cancel()
	return p.connections.use(func(all *pools) error { return each(ctx, p.pick(all), query, args, columns, row) })
}

func (p pool) Transact(ctx context.Context, work func(relational.Tx) error) error {
	return p.commit(func(from *pgxpool.Pool) error {
		starting, cancel := bounded(ctx)
		defer cancel()
		begun, err := from.BeginTx(starting, pgx.TxOptions{BeginQuery: fmt.Sprintf(begin, p.fence.arguments())})
		if err != nil {
			return translate(err)
		}
		err = work(tx{ctx, begun, p.fence})
		ending, cancel := bounded(ctx)
		defer cancel()
		if err != nil {
			_ = begun.Rollback(ending) // If it fails the connection is closed, which does the same.
			return err
		}
		return begun.Commit(ending)
	})
}

func hasCode(err error, codes ...string) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, failure.Code)
}

func translate(err error) error {
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return record.ErrNotFound
	case hasCode(err, uniqueViolation):
		return record.ErrConflict
	case hasCode(err, restoredMeanwhile):
		return record.ErrSuperseded
	}
	return err
}

func storable(args []any) []any {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = relational.Text(text)
		}
	}
	return args
}

// tx implements relational.Tx.
type tx struct {
	ctx   context.Context
	tx    pgx.Tx
	fence *fence
}

func (t tx) Exec(query string, args ...any) (int64, error) {
	ctx, cancel := bounded(t.ctx)
	defer cancel()
	tag, err := t.tx.Exec(ctx, query, storable(args)...)
	return tag.RowsAffected(), translate(err)
}

func (t tx) Insert(key, query string, args ...any) (number int64, err error) {
	err = one(t.ctx, t.tx, query+` RETURNING `+key, args, &number)
	if errors.Is(err, record.ErrNotFound) {
		return 0, nil
	}
	return number, err
}

func (t tx) Write(commit record.Commit) error {
	stale, err := write(t.ctx, t.tx, t.fence, changesOf([]record.Commit{commit}), false)
	if len(stale) > 0 {
		return record.ErrConflict
	}
	return err
}

func (t tx) Hold(key record.Key) error { return hold(t, []int64{int64(key)}) }

func hold(t relational.Tx, keys []int64) error {
	_, err := t.Exec(`SELECT FROM states WHERE key = ANY ($1) ORDER BY key FOR NO KEY UPDATE`, keys)
	return err
}

func (t tx) HoldLeases() error {
	_, err := t.Exec(`LOCK TABLE leases IN EXCLUSIVE MODE`)
	return err
}
