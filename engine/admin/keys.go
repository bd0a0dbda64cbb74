package admin

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
)

// Scope is what a key allows.
type Scope string

// The scopes.
const (
	Everything Scope = "admin"
	// Support reads, and changes one player, table or guild at a time. It erases nobody.
	Support     Scope = "support"
	ReadOnly    Scope = "read"
	GrantsOnly  Scope = "grants"
	MetricsOnly Scope = "metrics"
	// AnyKey is what a call needs that every key may make.
	AnyKey Scope = ""
)

// Scopes lists those that a key can have.
func Scopes() []Scope { return []Scope{Everything, Support, ReadOnly, GrantsOnly, MetricsOnly} }

// covered holds the scopes that another includes.
var covered = map[Scope][]Scope{Support: {ReadOnly, GrantsOnly, MetricsOnly}, ReadOnly: {MetricsOnly}}

// Key is a named secret for the admin interface. Only the secret's hash is stored.
type Key struct {
	Name    string    `json:"name"`
	Scope   Scope     `json:"scope"`
	Created time.Time `json:"created"`
}

// Allows says whether the key may do what needs a scope.
func (k Key) Allows(scope Scope) bool {
	return k.Scope == Everything || scope == AnyKey || scope == k.Scope || slices.Contains(covered[k.Scope], scope)
}

// keyName has no colon, so that a key cannot pass for a user of the command line.
// Its length is checked apart, because a counted repeat of these classes takes 5 ms of every start.
var keyName = regexp.MustCompile(`^[\pL\pN._@-]+$`)

// AddKey returns the only copy of a new key's secret.
func (o *Operator) AddKey(ctx context.Context, by, name string, scope Scope) (string, error) {
	if !keyName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return "", refuse(BadRequest, "a key's name is up to 64 letters, digits, dots, dashes, underscores or @, and %.80q is not", name)
	}
	secret := rand.Text()
	err := o.store.AddKey(ctx, record.AdminKey{Name: name, Scope: string(scope), Hash: account.Hash(secret), Created: o.config.Clock().UnixMilli()})
	if errors.Is(err, record.ErrConflict) {
		return "", refuse(Refused, "there is a key named %s already; remove it first", name)
	} else if err != nil {
		return "", err
	}
	if err := o.Record(ctx, by, LoggedAddKey, 0, name+" ("+string(scope)+")"); err != nil {
		return "", err
	}
	return secret, nil
}

// RemoveKey takes effect with the next request, on every server.
func (o *Operator) RemoveKey(ctx context.Context, by, name string) error {
	if err := o.store.RemoveKey(ctx, name); errors.Is(err, record.ErrNotFound) {
		return refuse(NotFound, "there is no key named %.80q", name)
	} else if err != nil {
		return err
	}
	return o.Record(ctx, by, LoggedRemoveKey, 0, name)
}

// Keys lists them by name.
func (o *Operator) Keys(ctx context.Context) (keys []Key, err error) {
	stored, err := o.store.Keys(ctx)
	for _, key := range stored {
		keys = append(keys, keyOf(key))
	}
	return keys, err
}

func keyOf(key record.AdminKey) Key {
	return Key{Name: key.Name, Scope: Scope(key.Scope), Created: timeOf(key.Created)}
}

// Identify returns the key that a secret belongs to, or account.ErrUnauthorized.
func (o *Operator) Identify(ctx context.Context, secret string) (Key, error) {
	stored, err := o.store.Keys(ctx)
	if err != nil {
		return Key{}, err
	}
	hash := account.Hash(secret)
	for _, key := range stored {
		if subtle.ConstantTimeCompare(hash[:], key.Hash[:]) == 1 {
			return keyOf(key), nil
		}
	}
	return Key{}, account.ErrUnauthorized
}
