package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"io/fs"
	"os"
	"sync"

	modernc "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"example.com/tickless/engine/record"
)

// writer is the one connection that writes. It calls the driver directly,
// since database/sql would add about as much as a short statement costs.
type writer struct {
	path string
	// file is the one that path named when it was opened.
	file fs.FileInfo

	mu sync.Mutex
	// written says that a transaction has been stored.
	written    bool
	conn       driver.Conn
	statements map[string]statement
	args       []driver.NamedValue
	// entries holds the columns of journal rows that wait for a statement.
	entries []any
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
}

func openWriter(ctx context.Context, path, options string) (*writer, error) {
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	connector, err := modernc.NewConnector(address(path, options))
	if err != nil {
		return nil, err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{path: path, file: file, conn: conn, statements: map[string]statement{}}
	return w, w.confirm()
}

// confirm notices a file that has been removed or replaced in spite of the locks. What is written to it would be lost.
func (w *writer) confirm() error {
	now, err := os.Stat(w.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, w.file) {
		return record.ErrSuperseded
	}
	return nil
}

func (w *writer) close() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.conn == nil {
		return nil
	}
	for _, s := range w.statements {
		err = errors.Join(err, s.Close())
	}
	err = errors.Join(err, w.conn.Close())
	w.conn = nil
	return err
}

// transact stores all that work writes, or nothing. Once begun it cannot be cancelled.
func (w *writer) transact(ctx context.Context, work func(context.Context) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.conn == nil {
		return errors.New("the database is closed")
	}
	ctx = context.WithoutCancel(ctx)
	err := w.confirm()
	if err == nil {
		err = w.exec(ctx, `BEGIN IMMEDIATE`)
	}
	if err == nil && !w.written {
		err = w.exec(ctx, breakSeal)
	}
	if err == nil {
		err = work(ctx)
	}
	if err == nil {
		err = w.exec(ctx, `COMMIT`)
	}
	if err != nil {
		_ = w.exec(ctx, `ROLLBACK`) // fails when a full disk has ended the transaction already
	}
	w.written = w.written || err == nil
	return err
}

// run executes one statement. A taken key is record.ErrConflict.
func (w *writer) run(ctx context.Context, query string, args ...any) (driver.Result, error) {
	s, err := w.prepared(query)
	if err != nil {
		return nil, err
	}
	w.args = w.args[:0]
	for i, arg := range args {
		w.args = append(w.args, driver.NamedValue{Ordinal: i + 1, Value: arg})
	}
	result, err := s.ExecContext(ctx, w.args)
	if failure, ok := errors.AsType[*modernc.Error](err); ok && failure.Code() == codes.SQLITE_CONSTRAINT_PRIMARYKEY {
		return nil, record.ErrConflict
	}
	return result, err
}

func (w *writer) prepared(query string) (statement, error) {
	if s, ok := w.statements[query]; ok {
		return s, nil
	}
	prepared, err := w.conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	s, ok := prepared.(statement)
	if !ok {
		return nil, errors.New("the driver's statements take no context")
	}
	w.statements[query] = s
	return s, nil
}

func (w *writer) exec(ctx context.Context, query string, args ...any) error {
	_, err := w.run(ctx, query, args...)
	return err
}

// fenced runs a statement that must find its row, and returns record.ErrConflict if it does not.
func (w *writer) fenced(ctx context.Context, query string, args ...any) error {
	rows, err := w.changes(ctx, query, args...)
	if err == nil && rows == 0 {
		return record.ErrConflict
	}
	return err
}

// changes returns the number of rows that a statement changed.
func (w *writer) changes(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := w.run(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
