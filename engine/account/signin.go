package account

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/live/names"
	"example.com/tickless/internal/live/password"
)

// SignIn starts a session. Its answer to a wrong password is the same, and as slow, whether or not the name exists.
func (a *Accounts) SignIn(ctx context.Context, c Credentials, device string) (in Admission, err error) {
	if byName := c.Name != "" || c.Password != ""; byName == (c.JWT != "") {
		return in, &Refusal{BadRequest, "Give a name and a password, or a JWT."}
	} else if !byName {
		return a.signInByProvider(ctx, c, device)
	}
	defer a.pauseIfWrong(ctx, time.Now(), &err)
	handle := typedHandle(c.Name)
	found, err := a.at(ctx, handle)
	if err != nil {
		return in, err
	}
	check, rehash := a.passwordCheck(ctx, signingIn, c.Password, errWrongSignIn), a.hashOnce(ctx, c.Password)
	if found.knows(c.DeviceKey) {
		check = a.passwordCheck(ctx, proving, c.Password, errWrongSignIn)
		err = check(found)
	} else {
		err = a.checkStranger(handle, found, check)
	}
	if err != nil {
		return in, err
	}
	return a.enter(ctx, found.player, device, c.DeviceKey, func(acc *account) (err error) {
		err = check(acc)
		if err == nil && a.config.Hasher.Outdated(acc.Password) {
			acc.Password, err = rehash()
		}
		return err
	})
}

// checkStranger also counts the try by name, so that one which no account has is refused alike.
func (a *Accounts) checkStranger(name record.Handle, found *account, check func(*account) error) error {
	if !a.signIns.take(name, a.now()) {
		return errTooManyTries
	}
	err := check(found)
	// Only an account has a count of its own, so to name that one would tell that it exists.
	if errors.Is(err, errWrongSignIn) || errors.Is(err, errTooManyTries) {
		return errWrongSignIn
	}
	a.signIns.giveBack(name, a.now())
	return err
}

// typedHandle leads nowhere for a name that nobody can have.
func typedHandle(typed string) record.Handle {
	name, _ := names.Parse(typed)
	return nameHandle(name.Key)
}

// enter starts a session if allow, which may change the account, has nothing against it.
func (a *Accounts) enter(ctx context.Context, player record.PlayerID, device, deviceKey string, allow func(*account) error) (in Admission, err error) {
	err = a.update(ctx, player, func(acc *account) error {
		if err := allow(acc); err != nil {
			return err
		}
		if acc.banned {
			return ErrBanned
		}
		in = acc.admission(acc.open(device, a.now()), nil)
		return acc.remember(deviceKey, acc.newestSession())
	})
	return in, signedOutIfGone(err)
}

func (a *Accounts) pauseIfWrong(ctx context.Context, began time.Time, err *error) {
	if refusal, ok := errors.AsType[*Refusal](*err); ok && refusal.Code == WrongCredentials {
		clock.Sleep(ctx, a.config.Pause-time.Since(began))
	}
}

// passwordCheck returns a test for an account, which hashes again only if its password has changed since it passed.
func (a *Accounts) passwordCheck(ctx context.Context, debtOf purpose, typed string, wrong error) func(*account) error {
	var passed string
	return func(acc *account) error {
		if passed != "" && passed == acc.Password {
			return nil
		}
		matches, err := a.tryPassword(ctx, acc, debtOf, typed)
		if err != nil || !matches {
			return cmp.Or(err, wrong)
		}
		passed = acc.Password
		return nil
	}
}

// hashOnce puts the work off until the request has proved itself.
func (a *Accounts) hashOnce(ctx context.Context, chosen string) func() (string, error) {
	return sync.OnceValues(func() (string, error) { return a.config.Hasher.Hash(ctx, chosen) })
}

// proofCheck returns a test of whether the caller owns an account, beyond holding one of its tokens.
func (a *Accounts) proofCheck(ctx context.Context, proof Proof) func(*account) error {
	byPassword := a.passwordCheck(ctx, proving, proof.Password, errWrongPassword)
	return func(acc *account) error {
		switch {
		case acc.isGuest():
			return nil
		case proof.Password != "" && acc.Password != "":
			return byPassword(acc)
		case proof.JWT == "" && acc.Password != "":
			return &Refusal{WrongCredentials, "This needs the account's password."}
		case proof.JWT == "":
			return &Refusal{WrongCredentials, "This needs a JWT from the account's identity provider."}
		}
		identity, err := a.verify(ctx, proof.JWT)
		if err == nil && identity != acc.identity() {
			return errWrongIdentity
		}
		return err
	}
}

// Prove returns nil if the caller may do what cannot be undone.
func (a *Accounts) Prove(ctx context.Context, caller Caller, proof Proof) error {
	acc, err := a.of(ctx, caller.Player)
	if err != nil {
		return signedOutIfGone(err)
	}
	return a.proofCheck(ctx, proof)(acc)
}

// Register gives the caller a name, a password and recovery codes. Their token stays, and
// a repeat gives new codes, so that nothing is lost with an answer. A repeat also makes an imported name public.
func (a *Accounts) Register(ctx context.Context, caller Caller, c Credentials, device string) (in Admission, err error) {
	name, err := names.Parse(c.Name)
	if err == nil {
		err = password.Check(c.Password, name.Shown)
	}
	if err != nil {
		return in, refuse(BadRequest, err)
	}
	check, hash := a.proofCheck(ctx, Proof{Password: c.Password, JWT: c.JWT}), a.hashOnce(ctx, c.Password)
	err = a.as(ctx, caller, func(acc *account, s *session) (err error) {
		if acc.Name != "" && acc.NameKey != name.Key {
			return errHasName
		}
		if err := check(acc); err != nil {
			return err
		}
		acc.publishes = acc.Private || acc.Name == ""
		if acc.publishes && names.IsLabel(name.Shown) {
			return errNameIsLabel
		}
		if acc.publishes {
			if err := a.checkFree(ctx, acc, name); err != nil {
				return err
			}
		}
		acc.Private, acc.notify = false, acc.publishes
		if acc.Name == "" {
			acc.Name, acc.NameKey = name.Shown, name.Key
			acc.Password, err = hash()
		}
		s.Used, s.Device = a.now(), label(device)
		in = acc.admission("", acc.renewCodes())
		return cmp.Or(err, acc.remember(c.DeviceKey, s))
	})
	if errors.Is(err, record.ErrTaken) {
		err = errNameTaken
	}
	return in, err
}

// ChangePassword ends every session and starts one. It replaces the recovery codes too,
// since whoever knew the old password could have made some.
func (a *Accounts) ChangePassword(ctx context.Context, caller Caller, c PasswordChange, device string) (in Admission, err error) {
	check, set := a.proofCheck(ctx, Proof{Password: c.Password, JWT: c.JWT}), a.passwordSetter(ctx, c.NewPassword)
	err = a.as(ctx, caller, func(acc *account, _ *session) error {
		if acc.Name == "" {
			return errNoPassword
		}
		if err := check(acc); err != nil {
			return err
		}
		err := set(acc)
		in = acc.admission(acc.open(device, a.now()), acc.renewCodes())
		return cmp.Or(err, acc.remember(c.DeviceKey, acc.newestSession()))
	})
	return in, err
}

// passwordSetter returns the edit that replaces a password, and ends every session.
func (a *Accounts) passwordSetter(ctx context.Context, chosen string) func(*account) error {
	hash := a.hashOnce(ctx, chosen)
	return func(acc *account) (err error) {
		if err := password.Check(chosen, acc.Name); err != nil {
			return refuse(BadRequest, err)
		}
		acc.endAll()
		acc.Password, err = hash()
		return err
	}
}
