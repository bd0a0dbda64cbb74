package account

import (
	"bytes"
	"slices"

	"example.com/tickless/engine/record"
)

// What the restore of a backup does to stored accounts.

const (
	fingerprintSize = 8
	// noPassword is the hash of none, so that only a recovery code leads back in.
	noPassword = "revoked"
)

// Reread returns a stored account with its Handles, or says that it is damaged.
func Reread(stored record.Account) (record.Account, error) {
	return rewrite(stored, func(*account) {})
}

func rewrite(stored record.Account, edit func(*account)) (record.Account, error) {
	acc, err := decode(stored, nil)
	if err != nil {
		return stored, err
	}
	acc.Sessions = slices.DeleteFunc(acc.Sessions, func(s *session) bool { return s == nil })
	edit(acc)
	return acc.record(), nil
}

// IsGuest says that a stored account has no name and no identity. A damaged one may have had either.
func IsGuest(stored record.Account) bool {
	acc, err := decode(stored, nil)
	return err == nil && acc.isGuest()
}

// Without takes away the name, identity or token that has a handle, since that now leads to another player.
func Without(stored record.Account, handle record.Handle) (record.Account, error) {
	return rewrite(stored, func(acc *account) {
		if acc.Name != "" && nameHandle(acc.NameKey) == handle {
			acc.Name, acc.NameKey, acc.Password, acc.Codes, acc.Private, acc.Alias = "", "", "", nil, false, ""
		}
		if identityHandle(acc.identity()) == handle {
			acc.Issuer, acc.Subject = "", ""
		}
		acc.end(func(s *session) bool { return s.Token == handle || s.awaits(handle) })
	})
}

func (a *account) fingerprint(credential string) []byte {
	sum := digest("fingerprint", a.player.String(), credential)
	return sum[:fingerprintSize]
}

// sift keeps each way into the account whose fingerprint passes.
func (a *account) sift(passes func(fingerprint []byte) bool) {
	fails := func(credential record.Digest) bool { return !passes(a.fingerprint(string(credential[:]))) }
	if a.Password != "" && !passes(a.fingerprint(a.Password)) {
		a.Password = noPassword
	}
	if a.Subject != "" && fails(identityHandle(a.identity())) {
		a.Issuer, a.Subject = "", ""
	}
	a.Codes = slices.DeleteFunc(a.Codes, fails)
	a.end(func(s *session) bool {
		if s.Next != nil && !fails(*s.Next) && fails(s.Token) {
			s.Token, s.Next, s.Salt = *s.Next, nil, ""
		}
		if s.Next != nil && fails(*s.Next) {
			s.Next, s.Salt = nil, ""
		}
		return fails(s.Token)
	})
}

// Fingerprints is a record.Erasure's Credentials. They recognise the ways
// into an account, and are of no use for getting in. A damaged account has nil.
func Fingerprints(stored record.Account) []byte {
	all := make([]byte, fingerprintSize) // An account with no way in is not one of which nothing is known.
	_, err := rewrite(stored, func(acc *account) {
		acc.sift(func(fingerprint []byte) bool {
			all = append(all, fingerprint...)
			return true
		})
	})
	if err != nil {
		return nil
	}
	return all
}

// Narrow takes from an earlier account every way in that is not among the fingerprints of a later one.
func Narrow(earlier record.Account, fingerprints []byte) (record.Account, error) {
	return rewrite(earlier, func(acc *account) {
		acc.sift(func(fingerprint []byte) bool { return bytes.Contains(fingerprints, fingerprint) })
	})
}
