package admin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// Seat is a player's place at a table, as all who sit there see it. Its chips are not in their balance.
// Of a damaged table, only the code is known.
type Seat struct {
	Table string `json:"table"`
	Kind  string `json:"kind"`
	// Stake is the id of the resource that its chips are made of.
	Stake string `json:"stake"`
	table.SeatView
	// Own is what only the player sees, and only the player is given it.
	Own *table.OwnView `json:"own,omitzero"`
}

func (o *Operator) tablesOf(ctx context.Context, player record.PlayerID) (tables []record.TableID, err error) {
	rows, err := o.lobby(ctx)
	for _, row := range rows {
		listing, _ := journal.ReadListing(row.Body) // One that is damaged seats nobody.
		if slices.Contains(listing.Seated, player) {
			tables = append(tables, row.Key.Table())
		}
	}
	return tables, err
}

// Seats lists where a player sits, without what only they see.
func (o *Operator) Seats(ctx context.Context, player record.PlayerID) ([]Seat, error) {
	seats, err := o.seatsOf(ctx, player)
	if err == nil && len(seats) == 0 {
		err = o.checkExists(ctx, player)
	}
	return censor(nil).seats(seats), err
}

func (o *Operator) seatsOf(ctx context.Context, player record.PlayerID) (seats []Seat, err error) {
	tables, err := o.tablesOf(ctx, player)
	if err != nil {
		return nil, err
	}
	for _, id := range tables {
		t, err := o.Contents.LoadTable(ctx, id)
		if errors.Is(err, journal.ErrDamaged) {
			seats = append(seats, Seat{Table: id.String()})
			continue
		} else if err != nil {
			return nil, err
		}
		if i := slices.Index(t.Seated(), table.Player(player)); i >= 0 {
			seats = append(seats, Seat{id.String(), t.Rules().ID, t.Rules().Stake.ID, t.View(nil).Seats[i], t.Own(table.Player(player))})
		}
	}
	return seats, nil
}

// unseat has an erased player leave their tables, so that nobody waits for their moves.
func (o *Operator) unseat(ctx context.Context, player record.PlayerID) error {
	tables, err := o.tablesOf(ctx, player)
	for _, id := range tables {
		err = errors.Join(err, retry(ctx, func() error { return o.leave(ctx, id, player) }))
	}
	if err != nil {
		return fmt.Errorf("player %s is erased, but keeps a seat until they have missed its deadlines: %w", player, err)
	}
	return nil
}

func (o *Operator) leave(ctx context.Context, id record.TableID, player record.PlayerID) error {
	now, err := o.Now(ctx)
	if err != nil {
		return err
	}
	t, err := o.Contents.LoadTable(ctx, id)
	if errors.Is(err, journal.ErrDamaged) {
		return nil // Nobody plays there until it is closed.
	} else if err != nil {
		return err
	}
	// A table in an outage must not play on before a server has resumed or voided it.
	if timer, _ := t.Timer(); t.Lease.Until < now.At || timer.Due+lateTimer < now.At {
		return nil
	}
	leave := table.Command{Op: table.Leave, Amount: table.NoAmount}
	if !t.Do(table.Event{Kind: table.Commanded, At: now.At, Player: table.Player(player), Command: leave}) {
		return nil
	}
	return o.store.Amend(ctx, record.Amendment{Change: *t.TakeChange(t.Lease.Server)})
}

// lateTimer is how overdue a table's timer may be while its server is sound.
const lateTimer record.Millis = 2000
