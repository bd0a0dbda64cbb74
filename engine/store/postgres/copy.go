package postgres

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"

	"example.com/tickless/engine/store/relational"
)

// Read calls use with the database as of one moment. Servers go on meanwhile.
func (s *Store) Read(ctx context.Context, use func(relational.Snapshot) error) error {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return use(snapshot{tx}) })
}

// Replace makes the database hold what another does, in one transaction. No server may be running.
// If it holds a game, keep is called with that first, and may refuse. Progress hears of each row.
func (s *Store) Replace(ctx context.Context, from relational.Snapshot, keep func(relational.Snapshot) error, progress func()) error {
	all := strings.Join(column(relational.All, func(t relational.Table) string { return t.Name }), ", ")
	err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		// Servers are looked for before the lock, which would stall them, and after it, when none can start.
		for _, step := range []string{`SELECT require_writable(` + s.fence.arguments() + `)`, `LOCK TABLE ` + all + `; SELECT pg_stat_clear_snapshot()`} {
			if _, err := tx.Exec(ctx, step); err != nil {
				return err
			}
			if err := refuseServers(ctx, tx); err != nil {
				return err
			}
		}
		var used bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM eras) OR EXISTS (SELECT FROM players)`).Scan(&used)
		if err == nil && used {
			err = keep(snapshot{tx})
		}
		if err == nil {
			_, err = tx.Exec(ctx, `TRUNCATE `+all)
		}
		if err == nil {
			err = relational.Copy(ctx, from, snapshot{tx}, progress)
		}
		if err == nil {
			_, err = tx.Exec(ctx, `ANALYZE `+all)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	return nil
}

func refuseServers(ctx context.Context, tx pgx.Tx) error {
	var running bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1)`,
		serverName).Scan(&running)
	if running {
		return ErrInUse
	}
	return err
}

// snapshot implements relational.Target.
type snapshot struct{ tx pgx.Tx }

func (snapshot) Dialect() relational.Dialect { return dialect }

func (s snapshot) Each(ctx context.Context, query string, args, columns []any, row func() error) error {
	return each(ctx, s.tx, query, args, columns, row)
}

func (s snapshot) Counter(ctx context.Context, t relational.Table) (last int64, err error) {
	err = s.tx.QueryRow(ctx, `SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)`, t.Name, t.Columns[0]).Scan(&last)
	return last, err
}

// SetCounter never lowers one, since that would outlast a rollback.
func (s snapshot) SetCounter(ctx context.Context, t relational.Table, last int64) error {
	present, err := s.Counter(ctx, t)
	if err == nil && last > present {
		_, err = s.tx.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, $2), $3)`, t.Name, t.Columns[0], last)
	}
	return err
}

func (s snapshot) Fill(ctx context.Context, t relational.Table, rows iter.Seq2[[]any, error]) error {
	next, stop := iter.Pull2(rows)
	defer stop()
	_, err := s.tx.CopyFrom(ctx, pgx.Identifier{t.Name}, t.Columns, pgx.CopyFromFunc(func() ([]any, error) {
		row, err, _ := next()
		return row, err
	}))
	return err
}
