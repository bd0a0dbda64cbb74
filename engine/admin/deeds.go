package admin

import (
	"context"
	"fmt"
	"time"

	"example.com/tickless/engine/record"
)

// ThePlayer is who did a deed that a player asked for themselves.
const ThePlayer = "the player"

// The actions of the deeds that a restored backup goes by.
const (
	DeedGrant     = "grant"
	DeedErase     = "erase"
	DeedBan       = "ban"
	DeedUnban     = "unban"
	DeedAddKey    = "add key"
	DeedRemoveKey = "remove key"
)

func (o *Operator) deed(by, action string, player record.PlayerID, detail string) *record.Deed {
	return &record.Deed{At: o.config.Clock().UnixMilli(), By: by, Action: action, Player: player, Detail: detail}
}

// Record adds a line to the log of deeds.
func (o *Operator) Record(ctx context.Context, by, action string, player record.PlayerID, detail string) error {
	if err := o.store.AddDeed(ctx, *o.deed(by, action, player, detail)); err != nil {
		return fmt.Errorf("record the %s: %w", action, err)
	}
	return nil
}

// Deed is a line in the log of what operators did.
type Deed struct {
	Number int64           `json:"number"`
	At     time.Time       `json:"at"`
	By     string          `json:"by"`
	Action string          `json:"action"`
	Player record.PlayerID `json:"player,string,omitzero"`
	Detail string          `json:"detail,omitempty"`
}

// Deeds is that of the Store.
func (o *Operator) Deeds(ctx context.Context, player record.PlayerID, before int64, limit int) (deeds []Deed, err error) {
	stored, err := o.store.Deeds(ctx, player, before, limit)
	for _, d := range stored {
		deeds = append(deeds, Deed{d.Number, timeOf(d.At), d.By, d.Action, d.Player, d.Detail})
	}
	return deeds, err
}
