package backup

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/relational"
)

// Move copies a game from a file that sqlite.Hold has opened to a database that holds none. Progress hears of each row.
//
// The file is marked before the copy is committed, so at no moment can both be written. A move that is cut short is run again.
func Move(ctx context.Context, from *sqlite.Store, to *postgres.Store, progress func()) error {
	movedTo, err := from.MovedTo(ctx)
	if err != nil {
		return err
	} else if movedTo != "" && movedTo != to.Name() {
		return fmt.Errorf("%w to %s already", sqlite.ErrMoved, movedTo)
	}
	return to.Replace(ctx, func(replacing *postgres.Replacement) error {
		if replacing.HoldsAGame {
			return errors.New("this database holds a game already; give an empty one")
		}
		err := from.Read(ctx, func(snapshot relational.Snapshot) error { return replacing.Fill(ctx, snapshot, progress) })
		if err != nil {
			return err
		}
		return from.MarkMoved(ctx, to.Name())
	})
}
