package postgres

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/tickless/internal/history/relational"
)

// Read calls use with the database as of one moment. Servers go on meanwhile.
func (s *Store) Read(ctx context.Context, use func(relational.Snapshot) error) error {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return use(snapshot{tx}) })
}

// Name is the database as a message may show it.
func (s *Store) Name() string { return s.name }

// Replacement is a transaction that has the whole database to itself.
type Replacement struct {
	// Present is what the database holds, until Fill is called.
	Present    relational.Snapshot
	HoldsAGame bool

	tx pgx.Tx
}

var allTables = strings.Join(column(relational.All, func(t relational.Table) string { return t.Name }), ", ")

// Replace stores what work does with a Replacement, or nothing. It returns ErrInUse while a server
// runs. One that it cannot see, such as a frozen one, can never write again once Fill has been stored.
func (s *Store) Replace(ctx context.Context, work func(*Replacement) error) error {
	err := s.awaitQuiet(ctx)
	if err == nil {
		err = s.transactAtLength(ctx, func(tx pgx.Tx) error {
			// The transaction is idle for as long as the new database takes to build.
			_, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0;
				LOCK TABLE `+allTables+`; SELECT require_writable(`+s.fence.arguments()+`)`)
			r := &Replacement{Present: snapshot{tx}, tx: tx}
			if err == nil {
				err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM eras) OR EXISTS (SELECT FROM players)`).Scan(&r.HoldsAGame)
			}
			if err != nil {
				return translate(err)
			}
			return work(r)
		})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	return nil
}

func (s *Store) transactAtLength(ctx context.Context, work func(pgx.Tx) error) error {
	return s.connections.commit(func(p *pools) error {
		return pgx.BeginTxFunc(ctx, p.general, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, work)
	})
}

// Fill makes the database hold what another does, in a new generation. Progress hears of each row.
func (r *Replacement) Fill(ctx context.Context, from relational.Snapshot, progress func()) error {
	var replaced int64
	if err := r.tx.QueryRow(ctx, `SELECT generation FROM identity`).Scan(&replaced); err != nil {
		return err
	}
	if _, err := r.tx.Exec(ctx, `TRUNCATE `+allTables); err != nil {
		return err
	}
	if err := relational.Copy(ctx, from, snapshot{r.tx}, progress); err != nil {
		return err
	}
	_, err := r.tx.Exec(ctx, fmt.Sprintf(`UPDATE identity SET generation = greatest(generation, %d) + 1, moved_to = ''; ANALYZE %s`, replaced, allTables))
	return err
}

// quietAfter is how long the signs of a server outlast it.
const quietAfter = 3 * time.Second

// awaitQuiet looks for a lease, and for a connection on which a server has just asked for its news, as each does every second.
// A connection alone proves nothing, since a pooler's keeps the name of its last client.
func (s *Store) awaitQuiet(ctx context.Context) error {
	for end := time.Now().Add(quietAfter); ; time.Sleep(100 * time.Millisecond) {
		var running bool
		err := s.pool.One(ctx, `SELECT EXISTS (SELECT FROM leases WHERE until - $2 BETWEEN 0 AND 2500) OR EXISTS (SELECT FROM pg_stat_activity
			WHERE datname = current_database() AND application_name = $1 AND coalesce(state_change > now() - interval '2 seconds', true))`,
			[]any{serverName, s.Now().UnixMilli()}, &running)
		if err := cmp.Or(err, ctx.Err()); err != nil || !running {
			return err
		} else if time.Now().After(end) {
			return ErrInUse
		}
	}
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
