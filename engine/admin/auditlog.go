package admin

import (
	"context"
	"fmt"
	"time"

	"example.com/tickless/engine/record"
)

// ThePlayer stands in the audit log for a player who acted on their own account.
const ThePlayer = "the player"

// The actions in the audit log that a restore of a backup goes by.
const (
	LoggedGrant     = "grant"
	LoggedErase     = "erase"
	LoggedBan       = "ban"
	LoggedUnban     = "unban"
	LoggedAddKey    = "add key"
	LoggedRemoveKey = "remove key"

	LoggedTakeBack = "take back"
	LoggedHideName = "hide name"
	LoggedShowName = "show name"
	LoggedReserve  = "reserve name"
	LoggedRelease  = "release name"

	// The detail of each of these is a guild's code and a quoted text.
	LoggedRenameGuild = "rename-guild"
	LoggedCensorGuild = "censor-guild"

	// The detail of each of these starts with the time of its plan.
	LoggedPlan        = "plan push"
	LoggedCancelPlan  = "cancel push"
	LoggedPlannedPush = "planned push"
	LoggedFailedPush  = "failed push"
)

func (o *Operator) auditLine(by, action string, player record.PlayerID, detail string) *record.AuditLine {
	return &record.AuditLine{At: o.config.Clock().UnixMilli(), By: by, Action: action, Player: player, Detail: detail}
}

// Record adds a line to the audit log.
func (o *Operator) Record(ctx context.Context, by, action string, player record.PlayerID, detail string) error {
	if err := o.store.AddAuditLine(ctx, *o.auditLine(by, action, player, detail)); err != nil {
		return fmt.Errorf("record the %s: %w", action, err)
	}
	return nil
}

// Deed is a line of the audit log, as the deeds command shows it.
type Deed struct {
	Number int64           `json:"number"`
	At     time.Time       `json:"at"`
	By     string          `json:"by"`
	Action string          `json:"action"`
	Player record.PlayerID `json:"player,string,omitzero"`
	Detail string          `json:"detail,omitempty"`
}

// Deeds lists the lines numbered below before, newest first: about one player, or for 0 all.
func (o *Operator) Deeds(ctx context.Context, player record.PlayerID, before int64, limit int) (deeds []Deed, err error) {
	stored, err := o.store.AuditLog(ctx, player, before, limit)
	for _, d := range stored {
		deeds = append(deeds, Deed{d.Number, timeOf(d.At), d.By, d.Action, d.Player, d.Detail})
	}
	return deeds, err
}
