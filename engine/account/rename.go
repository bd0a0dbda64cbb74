package account

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// Rename gives an account another name under the rules for a new one, and frees the old. Sessions and codes stay.
func (a *Accounts) Rename(ctx context.Context, caller Caller, c Credentials) (in Admission, err error) {
	name, err := names.Parse(c.Name)
	switch {
	case err != nil:
		return in, refuse(BadRequest, err)
	case names.IsLabel(name.Shown):
		return in, errNameIsLabel
	case typedHandle(c.Password) == nameHandle(name.Key):
		return in, errNameIsPassword
	}
	check := a.proofCheck(ctx, Proof{Password: c.Password, JWT: c.JWT})
	err = a.as(ctx, caller, func(acc *account, _ *session) error {
		if acc.Name == "" {
			return errNoPassword
		}
		if err := check(acc); err != nil {
			return err
		}
		if err := a.checkFree(ctx, acc, name); err != nil {
			return err
		}
		acc.Name, acc.NameKey, acc.Private, acc.Alias = name.Shown, name.Key, false, ""
		acc.publishes, acc.notify = true, true
		in = acc.admission("", nil)
		return nil
	})
	if errors.Is(err, record.ErrTaken) {
		err = errNameTaken
	}
	return in, err
}
