package admin

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
)

func (o *Operator) findByName(ctx context.Context, name string) (record.PlayerID, error) {
	player, err := o.accounts.Named(ctx, name)
	if errors.Is(err, record.ErrNotFound) {
		return 0, refuse(NotFound, "no player is named %.80q", name)
	}
	return player, err
}

// Account describes a player's account and sessions, without their secrets.
func (o *Operator) Account(ctx context.Context, player record.PlayerID) (account.Profile, error) {
	profile, err := o.accounts.Profile(ctx, account.Caller{Player: player})
	return profile, inOperatorsWords(player, err)
}

// NewToken lets a player in on another device, or for the first time after an import.
func (o *Operator) NewToken(ctx context.Context, by string, player record.PlayerID) (string, error) {
	token, err := o.accounts.IssueToken(ctx, o.auditLine(by, "token", player, ""))
	return token, inOperatorsWords(player, err)
}

// NewRecoveryCode lets a player set a new password. Their other codes stop working.
func (o *Operator) NewRecoveryCode(ctx context.Context, by string, player record.PlayerID) (string, error) {
	code, err := o.accounts.IssueCode(ctx, o.auditLine(by, "recovery code", player, ""))
	return code, inOperatorsWords(player, err)
}

// SignOut ends all of a player's sessions. A guest then needs a NewToken.
func (o *Operator) SignOut(ctx context.Context, by string, player record.PlayerID) error {
	return inOperatorsWords(player, o.accounts.SignOut(ctx, o.auditLine(by, "sign out", player, "")))
}

// Ban closes a player's connections, and keeps them out until Unban. The reason is for the audit log alone.
func (o *Operator) Ban(ctx context.Context, by string, player record.PlayerID, reason string) error {
	return o.BanUntil(ctx, by, player, reason, time.Time{})
}

// BanUntil is Ban with an end, at which a server lifts it, unless that is zero. It replaces any ban that they have.
func (o *Operator) BanUntil(ctx context.Context, by string, player record.PlayerID, reason string, end time.Time) error {
	if strings.TrimSpace(reason) == "" || len(reason) > 1000 || !utf8.ValidString(reason) {
		return refuse(BadRequest, "a ban needs a reason, of up to 1000 bytes of UTF-8")
	}
	if end.IsZero() {
		return inOperatorsWords(player, o.accounts.SetBanned(ctx, o.auditLine(by, LoggedBan, player, reason), true))
	}
	if err := checkAhead("until", end, o.config.Clock().UnixMilli()); err != nil {
		return err
	}
	line := o.auditLine(by, LoggedBan, player, reason+" (until "+stamp(end.UnixMilli())+")")
	return inOperatorsWords(player, o.accounts.BanUntil(ctx, line, end.UnixMilli()))
}

// Unban lets a player back in, with the sessions that they had.
func (o *Operator) Unban(ctx context.Context, by string, player record.PlayerID) error {
	return inOperatorsWords(player, o.accounts.SetBanned(ctx, o.auditLine(by, LoggedUnban, player, ""), false))
}

func inOperatorsWords(player record.PlayerID, err error) error {
	if refusal, ok := errors.AsType[*account.Refusal](err); ok {
		return refuse(Refused, "player %s: %s", player, refusal.Message)
	}
	return ifMissing(player.Key(), err)
}
