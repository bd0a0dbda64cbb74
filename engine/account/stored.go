package account

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// account is a record.Account with its body read. It holds hashes, and never a secret.
type account struct {
	// Name and Password are both set, or neither.
	Name     string          `cbor:"1,keyasint,omitempty"`
	NameKey  string          `cbor:"2,keyasint,omitempty"`
	Password string          `cbor:"3,keyasint,omitempty"`
	Codes    []record.Digest `cbor:"4,keyasint,omitempty"`
	Issuer   string          `cbor:"5,keyasint,omitempty"`
	Subject  string          `cbor:"6,keyasint,omitempty"`
	Sessions []*session      `cbor:"7,keyasint,omitempty"`
	// Private marks a name that was chosen elsewhere, for signing in and not for others to see.
	Private bool `cbor:"8,keyasint,omitempty"`
	SignIns debt `cbor:"9,keyasint,omitempty"`
	Proofs  debt `cbor:"10,keyasint,omitempty"`
	// Devices are in the order in which they were last seen.
	Devices []knownDevice `cbor:"11,keyasint,omitempty"`
	// Hidden holds digests of the names that an operator has hidden. While Name is one of them, others see the Alias, if there is one.
	Hidden []record.Digest `cbor:"12,keyasint,omitempty"`
	Alias  string          `cbor:"13,keyasint,omitempty"`

	player  record.PlayerID
	version int64
	banned  bool
	// These go with the change that is being made. One that publishes the name fails if another has its look.
	notify, publishes bool
	audit             *record.AuditLine
	ruling            *record.Ruling
}

// session is one device's way in.
type session struct {
	ID      string        `cbor:"1,keyasint"`
	Token   record.Handle `cbor:"2,keyasint"`
	Created record.Millis `cbor:"3,keyasint"`
	Used    record.Millis `cbor:"4,keyasint"`
	Device  string        `cbor:"5,keyasint,omitempty"`
	// Next is the hash of the token that a rotation made, with Salt, until that one is first used.
	Next *record.Handle `cbor:"6,keyasint,omitempty"`
	Salt string         `cbor:"7,keyasint,omitempty"`
}

func decode(stored record.Account, err error) (*account, error) {
	a := &account{player: stored.Player, version: stored.Version, banned: stored.Banned}
	if err == nil {
		err = cbor.Unmarshal(stored.Body, a)
	}
	if err != nil {
		return nil, fmt.Errorf("read an account: %w", err)
	}
	return a, nil
}

func (a *account) record() record.Account {
	body, err := cbor.Marshal(a)
	if err != nil {
		panic(err) // It holds only strings, numbers and bytes.
	}
	stored := record.Account{Player: a.player, Version: a.version, Banned: a.banned, Body: body, Handles: a.handles(), Searchable: a.searchable()}
	shown := a.shown()
	if shown == "" {
		return stored
	}
	stored.Look = lookHandle(shown)
	if a.publishes {
		stored.Handles = append(stored.Handles, stored.Look)
	}
	if !a.banned {
		stored.Name = shown
	}
	return stored
}

// nameIsPublic says that it is fit for leaderboards and tables. One with an @ may be an e-mail address.
func (a *account) nameIsPublic() bool {
	return a.Name != "" && !a.Private && !strings.Contains(a.Name, "@") && !names.IsLabel(a.Name)
}

func (a *account) handles() (handles []record.Handle) {
	if a.Name != "" {
		handles = append(handles, nameHandle(a.NameKey))
	}
	if a.Subject != "" {
		handles = append(handles, identityHandle(a.identity()))
	}
	for _, s := range a.Sessions {
		handles = append(handles, s.Token)
		if s.Next != nil {
			handles = append(handles, *s.Next)
		}
	}
	return handles
}

func (a *account) isGuest() bool { return a.Name == "" && a.Subject == "" }

func (a *account) identity() provider.Identity {
	return provider.Identity{Issuer: a.Issuer, Subject: a.Subject}
}

// Hash is what is stored of a token. It needs no salt or stretching, because a token is too random to guess.
func Hash(token string) record.TokenHash { return sha256.Sum256([]byte(token)) }

func tokenHandle(token string) record.Handle { return record.Handle(Hash(token)) }

// digest starts with a byte that no text has, so that no token can have the same.
func digest(parts ...string) record.Digest { return sha256.Sum256(fmt.Appendf(nil, "\xff%x", parts)) }

func nameHandle(key string) record.Handle { return digest("name", key) }

func lookHandle(shown string) record.Handle { return record.LookOf(digest("look", names.Look(shown))) }

func identityHandle(i provider.Identity) record.Handle {
	return digest("identity", i.Issuer, i.Subject)
}
