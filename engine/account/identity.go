package account

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/record"
)

// verify gives the identity as its account spells it, if it has one.
func (a *Accounts) verify(ctx context.Context, jwt string) (provider.Identity, error) {
	if a.config.Provider == nil {
		return provider.Identity{}, errNoProvider
	}
	identity, err := a.config.Provider.Verify(ctx, jwt, a.config.Clock())
	if errors.Is(err, provider.ErrUnreachable) {
		return identity, err
	} else if err != nil {
		return identity, refuse(WrongCredentials, fmt.Errorf("the JWT was refused: %w", err))
	}
	spellings := a.config.Provider.Spellings(identity)
	for _, spelling := range spellings {
		if found, err := a.at(ctx, identityHandle(spelling)); err != nil || found.player != 0 {
			return spelling, err
		}
	}
	return spellings[0], nil
}

// signInByProvider makes a player for an identity that is new.
func (a *Accounts) signInByProvider(ctx context.Context, c Credentials, device string) (Admission, error) {
	identity, err := a.verify(ctx, c.JWT)
	if err != nil {
		return Admission{}, err
	}
	found, err := a.at(ctx, identityHandle(identity))
	if err == nil && found.player == 0 {
		found.Issuer, found.Subject = identity.Issuer, identity.Subject
		found.player, err = a.config.Store.AddPlayer(ctx, found.record(), a.now())
	}
	if errors.Is(err, record.ErrTaken) { // Another device was first.
		found, err = a.at(ctx, identityHandle(identity))
	}
	if err != nil {
		return Admission{}, err
	}
	return a.enter(ctx, found.player, device, c.DeviceKey, func(acc *account) error {
		if acc.identity() != identity {
			return errWrongIdentity
		}
		return nil
	})
}

// Link lets the identity in the proof's JWT sign in to the caller's account. Their token stays.
func (a *Accounts) Link(ctx context.Context, caller Caller, proof Proof, device string) (in Admission, err error) {
	identity, err := a.verify(ctx, proof.JWT)
	if err != nil {
		return in, err
	}
	check := a.proofCheck(ctx, Proof{Password: proof.Password})
	err = a.as(ctx, caller, func(acc *account, s *session) (err error) {
		if acc.Subject == "" {
			err = check(acc)
		} else if acc.identity() != identity {
			return errHasIdentity
		}
		acc.Issuer, acc.Subject = identity.Issuer, identity.Subject
		s.Used, s.Device, in = a.now(), label(device), acc.admission("", nil)
		return err
	})
	if errors.Is(err, record.ErrTaken) {
		err = errIdentityTaken
	}
	return in, err
}

// Unlink leaves the password as the way in, and ends the other sessions.
func (a *Accounts) Unlink(ctx context.Context, caller Caller, proof Proof) (in Admission, err error) {
	check := a.proofCheck(ctx, proof)
	err = a.as(ctx, caller, func(acc *account, own *session) error {
		if acc.Name == "" {
			return errNoPassword
		}
		err := check(acc)
		acc.endAllBut(own)
		acc.Issuer, acc.Subject, in = "", "", acc.admission("", nil)
		return err
	})
	return in, err
}
