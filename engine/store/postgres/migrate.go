package postgres

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"example.com/tickless/internal/history/relational"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	formatTable = "tickless_format"
	// formatLock is above every oid, which the notices' lock is one of.
	formatLock = 0x5469636b6c657373 // "Tickless"
)

// migrate brings the database to the newest format, one starting server at a time. Each step is one transaction.
func (s *Store) migrate(ctx context.Context, create, serving bool) (err error) {
	db := stdlib.OpenDB(*s.connections.config.ConnConfig.Copy())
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
		case version > 0 && !serving:
			err = refuseUnderOlderServers(ctx, tx)
		}
		if err == nil {
			_, err = provider.Up(ctx)
		}
		return err
	})
}

// refuseUnderOlderServers keeps a mere command from stopping the game, since they could not write in the new format.
func refuseUnderOlderServers(ctx context.Context, tx pgx.Tx) error {
	var running bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1)`, serverName).Scan(&running)
	if err == nil && running {
		return errors.New("this version has a newer database format; stop the older servers first, or use their version of this command")
	}
	return err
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
