package account

import (
	"context"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// What an operator can do. Each change is to the player of its audit line, and is stored with that line.

func (a *Accounts) intervene(ctx context.Context, line *record.AuditLine, edit func(*account) error) error {
	return a.update(ctx, line.Player, func(acc *account) error {
		acc.audit = line
		return edit(acc)
	})
}

// Named finds the player with a name, or returns record.ErrNotFound.
func (a *Accounts) Named(ctx context.Context, typed string) (record.PlayerID, error) {
	found, err := a.config.Store.AccountAt(ctx, typedHandle(typed))
	return found.Player, err
}

// IssueToken starts a session.
func (a *Accounts) IssueToken(ctx context.Context, line *record.AuditLine) (token string, err error) {
	err = a.intervene(ctx, line, func(acc *account) error {
		token = acc.open("A token from support", a.now())
		return nil
	})
	return token, err
}

// IssueCode replaces the recovery codes by one.
func (a *Accounts) IssueCode(ctx context.Context, line *record.AuditLine) (code string, err error) {
	err = a.intervene(ctx, line, func(acc *account) error {
		if acc.Name == "" {
			return errNoPassword
		}
		acc.Codes = nil
		code = acc.addCode()
		return nil
	})
	return code, err
}

// SignOut ends every session.
func (a *Accounts) SignOut(ctx context.Context, line *record.AuditLine) error {
	return a.intervene(ctx, line, func(acc *account) error {
		acc.endAll()
		return nil
	})
}

// Imported is an account from another system. Each part may be missing, but a Name goes with a PasswordHash.
type Imported struct {
	Token        string
	Name         names.Name
	PasswordHash string
	Identity     provider.Identity
	// Public says that other players saw the name there too.
	Public bool
}

// Record is the account as it is stored.
func (i Imported) Record(now record.Millis) record.Account {
	acc := account{Name: i.Name.Shown, NameKey: i.Name.Key, Password: i.PasswordHash, Issuer: i.Identity.Issuer, Subject: i.Identity.Subject}
	acc.Private = acc.Name != "" && !i.Public
	if i.Token != "" {
		acc.admit(i.Token, "An imported token", now)
	}
	return acc.record()
}
