package postgres

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"example.com/tickless/engine/store/relational"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	formatTable = "tickless_format"
	// formatLock is above every oid, which the notices' lock is one of.
	formatLock = 0x5469636b6c657373 // "Tickless"
)

// migrate brings the database to the newest format, one starting server at a time. Each step is one transaction.
func (s *Store) migrate(ctx context.Context, create bool) (err error) {
	db := stdlib.OpenDB(*s.pool.Config().ConnConfig)
	defer func() { err = errors.Join(err, db.Close()) }()
	files, _ := fs.Sub(migrations, "migrations") // fails only for a malformed name
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName(formatTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		version, err := lockFormat(ctx, tx)
		newest := int64(len(provider.ListSources()))
		switch {
		case err != nil || version == newest:
			return err
		case version > newest:
			return relational.TooNew(version, newest)
		case version == 0 && !create:
			return ErrMissing
		}
		_, err = provider.Up(ctx)
		return err
	})
}

func lockFormat(ctx context.Context, tx pgx.Tx) (version int64, err error) {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(formatLock)); err != nil {
		return 0, err
	}
	var exists bool
	err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = $1 AND schemaname = current_schema())`, formatTable).Scan(&exists)
	if err == nil && exists {
		err = tx.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM `+formatTable).Scan(&version)
	}
	return version, err
}
