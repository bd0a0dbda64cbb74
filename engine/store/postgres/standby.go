package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"example.com/tickless/engine/record"
)

// A commit whose wait for the synchronous standby is cut short, by a deadline or a restart, is visible all
// the same, and a failover would undo it. So what an answer may rest on is read in a transaction that
// itself waits for the standby, which then has everything that the read could see.

// awaitStandby writes a few bytes of log, which takes no lock, so that the commit has something to wait for.
const awaitStandby = `SELECT pg_logical_emit_message(true, 'tickless', '') WHERE current_setting('synchronous_standby_names') <> ''`

// replicated is a pool whose One gives only what the synchronous standby has, if there is one.
type replicated struct{ pool }

func (r replicated) One(ctx context.Context, query string, args []any, columns ...any) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	var reading error
	err := r.connections.commit(func(p *pools) error {
		// A batch is one transaction, in one round trip.
		var batch pgx.Batch
		batch.Queue(query, storable(args)...)
		batch.Queue(awaitStandby)
		results := p.general.SendBatch(ctx, &batch)
		reading = results.QueryRow().Scan(columns...)
		return results.Close()
	})
	if err != nil {
		return translate(err)
	}
	return translate(reading)
}

// Receipt implements host.Store. That there is none needs no proof, since a commit follows.
func (s *Store) Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error) {
	if entry, err := s.Store.Receipt(ctx, key, id); err != nil {
		return entry, err
	}
	return s.replicated.Receipt(ctx, key, id)
}

// Grant implements admin.Store.
func (s *Store) Grant(ctx context.Context, key record.Digest) (record.Grant, error) {
	if grant, err := s.Store.Grant(ctx, key); errors.Is(err, record.ErrNotFound) {
		return grant, err
	}
	return s.replicated.Grant(ctx, key)
}

// Load implements journal.Store.
func (s *Store) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	return s.shown.Load(ctx, key)
}

// Account implements account.Store.
func (s *Store) Account(ctx context.Context, player record.PlayerID) (record.Account, error) {
	return s.shown.Account(ctx, player)
}

// AccountAt implements account.Store.
func (s *Store) AccountAt(ctx context.Context, handle record.Handle) (record.Account, error) {
	return s.shown.AccountAt(ctx, handle)
}
