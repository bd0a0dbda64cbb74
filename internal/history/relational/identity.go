package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// NumbersPerMillisecond is more players than can be made in that time. So a database that may
// have gone back in time gives no number twice if it goes on from the clock's reading times this.
const NumbersPerMillisecond = 100

// nextVersion has the generation in its upper half, so that a change to an
// account that is made after a restore ranks above all that were made before it.
const nextVersion = `1 + (SELECT CASE WHEN version > (generation << 32) THEN version ELSE generation << 32 END FROM identity)`

// Identity implements admin.Store.
func (s *Store) Identity(ctx context.Context) (identity record.Identity, err error) {
	err = s.db.One(ctx, `SELECT id, generation FROM identity`, nil, &identity.ID, &identity.Generation)
	return identity, err
}

// MovedTo names the database that the game has moved to from this one, if it has.
func (s *Store) MovedTo(ctx context.Context) (name string, err error) {
	err = s.db.One(ctx, `SELECT moved_to FROM identity`, nil, &name)
	return name, err
}

// MarkMoved keeps servers and commands from opening the database again.
func (s *Store) MarkMoved(ctx context.Context, to string) error {
	return s.write(ctx, `UPDATE identity SET moved_to = $1`, to)
}

func (s *Store) guardNumbers(w *script) {
	if s.dialect.GuardNumbers != "" {
		w.exec(s.dialect.GuardNumbers, NumbersPerMillisecond)
	}
}
