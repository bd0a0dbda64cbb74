package postgres

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"example.com/tickless/engine/record"
)

// restoredMeanwhile is the code with which require_same fails.
const restoredMeanwhile = "TL001"

// fence is the database as a program knows it. Every write names it, and is refused if a restore has come in between.
type fence struct {
	incarnation string
	// newestEra is when the newest era that has been read began, or 0.
	newestEra atomic.Int64
	// allowFsyncOff is the operator's word that the host makes commits durable by its own means.
	allowFsyncOff bool
}

// arguments are those of require_writable, for a statement that cannot have parameters.
func (f *fence) arguments() string {
	return fmt.Sprintf(`'%s', %d, %t`, strings.ReplaceAll(f.incarnation, "'", ""), f.newestEra.Load(), f.allowFsyncOff)
}

// Eras implements journal.Store.
func (s *Store) Eras(ctx context.Context, after int) ([]record.Era, error) {
	eras, err := s.Store.Eras(ctx, after)
	if err == nil && len(eras) > 0 {
		s.fence.newestEra.Store(eras[len(eras)-1].Since)
	}
	return eras, err
}

// Confirm returns record.ErrSuperseded if writes would.
func (s *Store) Confirm(ctx context.Context) error {
	return s.pool.One(ctx, `SELECT require_same($1, $2)`, []any{s.fence.incarnation, s.fence.newestEra.Load()}, nil)
}
