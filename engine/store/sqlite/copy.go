package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"strings"

	"example.com/tickless/internal/history/relational"
)

// Read calls use with the database as of one moment.
func (s *Store) Read(ctx context.Context, use func(relational.Snapshot) error) error {
	tx, err := s.reader.scans.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it wrote nothing
	return use(snapshot{tx})
}

// Create makes a backup, with checksums, of another kind of database.
func Create(ctx context.Context, path string, from relational.Snapshot) error {
	return publish(path, func(draft string, _ Workshop) error {
		if err := convert(ctx, draft, scratchOptions, migrationFiles(), newestFormat(migrationFiles())); err != nil {
			return err
		}
		err := withTransaction(ctx, draft, func(tx *sql.Tx) error { return relational.Copy(ctx, from, snapshot{tx}, func() {}) })
		if err != nil {
			return err
		}
		return seal(ctx, draft)
	})
}

// scratchOptions are for a file that one connection writes, and that is thrown away if that fails.
const scratchOptions = "_pragma=journal_mode(memory)&_pragma=synchronous(off)"

func withTransaction(ctx context.Context, scratch string, work func(*sql.Tx) error) error {
	return withDatabase(scratch, scratchOptions, func(db *sql.DB) error {
		tx, err := db.BeginTx(context.WithoutCancel(ctx), nil)
		if err != nil {
			return err
		}
		if err := work(tx); err != nil {
			return errors.Join(err, tx.Rollback())
		}
		return tx.Commit()
	})
}

// snapshot implements relational.Target.
type snapshot struct{ tx *sql.Tx }

func (snapshot) Dialect() relational.Dialect { return dialect }

func (s snapshot) Each(ctx context.Context, query string, args, columns []any, row func() error) error {
	return scan(columns, row)(s.tx.QueryContext(ctx, query, args...)) //nolint:rowserrcheck // scan does
}

func (s snapshot) Counter(ctx context.Context, t relational.Table) (last int64, err error) {
	err = s.tx.QueryRowContext(ctx, `SELECT max(coalesce((SELECT seq FROM sqlite_sequence WHERE name = $1), 0),
		coalesce(max(`+t.Columns[0]+`), 0)) FROM `+t.Name, t.Name).Scan(&last)
	return last, err
}

func (s snapshot) SetCounter(ctx context.Context, t relational.Table, last int64) error {
	_, err := s.tx.ExecContext(ctx, `DELETE FROM sqlite_sequence WHERE name = $1; INSERT INTO sqlite_sequence VALUES ($1, $2)`, t.Name, last)
	return err
}

func (s snapshot) Fill(ctx context.Context, t relational.Table, rows iter.Seq2[[]any, error]) error {
	if _, err := s.tx.ExecContext(ctx, `DELETE FROM `+t.Name); err != nil {
		return err
	}
	query := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (?%s)`, t.Name, strings.Join(t.Columns, ", "), strings.Repeat(", ?", len(t.Columns)-1))
	if t.Name == "states" {
		query = `INSERT INTO states VALUES ($1, $2, $3, $4); INSERT INTO playing SELECT $1, $5, $2, $3, $4 WHERE $5 != 0`
	}
	insert, err := s.tx.PrepareContext(ctx, query) //nolint:sqlclosecheck // it is closed below
	if err != nil {
		return err
	}
	defer insert.Close()
	for row, err := range rows {
		if err == nil {
			_, err = insert.ExecContext(ctx, row...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
