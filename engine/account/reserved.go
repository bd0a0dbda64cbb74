package account

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// Reservation keeps players and guilds from taking a name, or any that passes for it. Whoever has it already keeps it.
type Reservation struct {
	Name string `json:"name"`
	// Anywhere also keeps them from every name that has it inside.
	Anywhere bool      `json:"anywhere,omitzero"`
	By       string    `json:"by,omitempty"`
	Since    time.Time `json:"since,omitzero"`
}

// Ruling is the reservation as it is stored.
func (r Reservation) Ruling() record.Ruling {
	body, err := json.Marshal(r)
	if err != nil {
		panic(err) // Its name has been parsed, and its time is the present.
	}
	return record.Ruling{Kind: record.Reservation, Subject: names.Outline(r.Name), Body: body}
}

// ReadReservation decodes one. If it is damaged, its subject still stands for the name.
func ReadReservation(stored record.Ruling) (r Reservation) {
	if json.Unmarshal(stored.Body, &r) != nil {
		return Reservation{Name: stored.Subject}
	}
	return r
}

// Rulings is the part of a store that lists what operators have decided.
type Rulings interface {
	// Rulings lists those of a kind, by their subjects.
	Rulings(ctx context.Context, kind record.RulingKind) ([]record.Ruling, error)
}

// IsReserved reports whether an operator has kept a name from players.
func IsReserved(ctx context.Context, store Rulings, shown string) (bool, error) {
	all, err := store.Rulings(ctx, record.Reservation)
	if err != nil {
		return false, fmt.Errorf("read the reserved names: %w", err)
	}
	for _, outline := range names.Outlines(shown) {
		for _, r := range all {
			if outline == r.Subject || strings.Contains(outline, r.Subject) && ReadReservation(r).Anywhere {
				return true, nil
			}
		}
	}
	return false, nil
}

// checkFree refuses a name that an operator has kept from all players, or from this one.
func (a *Accounts) checkFree(ctx context.Context, acc *account, name names.Name) error {
	reserved, err := IsReserved(ctx, a.config.Store, name.Shown)
	if err == nil && (acc.mayNotShow(name.Shown) || reserved && name.Key != acc.NameKey) {
		return errNameReserved
	}
	return err
}
