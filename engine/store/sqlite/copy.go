package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"example.com/tickless/engine/store/relational"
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

// Create makes a new file that holds what another database does.
func Create(ctx context.Context, path string, from relational.Snapshot) error {
	return publishNew(path, func(draft *os.File) (err error) {
		name, err := realFile(draft.Name())
		if err != nil {
			return err
		}
		if err := migrate(ctx, name, migrationFiles(), true); err != nil {
			return err
		}
		// A draft that fails is thrown away, so it needs no log.
		db, err := sql.Open("sqlite", address(name, "_pragma=journal_mode(off)"))
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		if err := relational.Copy(ctx, from, snapshot{tx}, func() {}); err != nil {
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
	if t.Name == "players" {
		query = `INSERT INTO players (player, created, import, revision, last, state) VALUES ($1, $2, $3, $4, $5, $6);
			INSERT INTO playing SELECT $1, $7, $4, $5, $6 WHERE $7 != 0`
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
