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

// one reads a single row into columns, or returns record.ErrNotFound.
func (r *reader) one(ctx context.Context, query string, args []any, columns ...any) error {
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

// list reads all rows. Columns says where in an item they go.
func list[T any](ctx context.Context, r *reader, query string, args []any, columns func(*T) []any) (items []T, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := r.prepared(ctx, r.scans, query) //nolint:sqlclosecheck // as above
	if err != nil {
		return nil, err
	}
	rows, err := s.QueryContext(context.WithoutCancel(ctx), args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	var item T
	for targets := columns(&item); rows.Next(); items = append(items, item) {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
	}
	return items, rows.Err()
}

// array scans a blob into an array's bytes. Checksums catch one of the wrong length.
type array []byte

// Scan implements sql.Scanner.
func (a array) Scan(value any) error {
	blob, _ := value.([]byte)
	clear(a)
	copy(a, blob)
	return nil
}

func into(bytes []byte) *array { return new(array(bytes)) }
