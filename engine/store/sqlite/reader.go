package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	modernc "modernc.org/sqlite"

	"example.com/tickless/engine/record"
)

// reader is the pool of connections that read, with their prepared statements.
type reader struct {
	db *sql.DB
	// scans is a pool apart, so that a long read never makes a player wait.
	scans      *sql.DB
	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

func openReader(address string) (*reader, error) {
	connector, err := modernc.NewConnector(address)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	db.SetMaxOpenConns(readers)
	db.SetMaxIdleConns(readers)
	scans := sql.OpenDB(connector)
	scans.SetMaxIdleConns(readers)
	return &reader{db: db, scans: scans, statements: map[string]*sql.Stmt{}}, nil
}

func (r *reader) close() error { return errors.Join(r.db.Close(), r.scans.Close()) }

func (r *reader) prepared(ctx context.Context, pool *sql.DB, query string) (*sql.Stmt, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s, ok := r.statements[query]; ok {
		return s, nil
	}
	s, err := pool.PrepareContext(ctx, query) //nolint:sqlclosecheck // it is kept, and closed with its pool
	if err == nil {
		r.statements[query] = s
	}
	return s, err
}

// One implements relational.Database.
func (r *reader) One(ctx context.Context, query string, args []any, columns ...any) error {
	s, err := r.prepared(ctx, r.db, query) //nolint:sqlclosecheck // as above
	if err != nil {
		return err
	}
	// A read by key is over sooner than the goroutine that would watch the context has started.
	err = s.QueryRowContext(context.WithoutCancel(ctx), args...).Scan(columns...)
	if errors.Is(err, sql.ErrNoRows) {
		return record.ErrNotFound
	}
	return err
}

// Each implements relational.Reader.
func (r *reader) Each(ctx context.Context, query string, args, columns []any, row func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s, err := r.prepared(ctx, r.scans, query) //nolint:sqlclosecheck // as above
	if err != nil {
		return err
	}
	return scan(columns, row)(s.QueryContext(context.WithoutCancel(ctx), args...)) //nolint:rowserrcheck // scan does
}

// scan returns what reads the result of a query, as for Each.
func scan(columns []any, row func() error) func(*sql.Rows, error) error {
	return func(rows *sql.Rows, err error) error {
		if err != nil {
			return err
		}
		for err == nil && rows.Next() {
			err = rows.Scan(columns...)
			if err == nil {
				err = row()
			}
		}
		return errors.Join(err, rows.Err(), rows.Close())
	}
}
