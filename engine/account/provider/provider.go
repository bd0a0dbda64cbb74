// Package provider checks the JWTs of a studio's identity providers, and follows the rotation of their keys.
package provider

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const leeway = time.Minute

// algorithms has no shared-secret one, under which a public key would do as the secret.
var algorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

// ErrUnreachable means that a token could not be judged, for want of the provider's keys.
var ErrUnreachable = errors.New("the identity provider's keys cannot be fetched")

var errForged = errors.New("token's signature is not by one of the provider's keys")

// Config names the providers. The first three have no default.
type Config struct {
	// Every token must have one of the Issuers and one of the Audiences.
	Issuers, Audiences []string
	// Keys has the address of each issuer's keys, or one address for them all.
	Keys []string
	Log  *slog.Logger
	// Refresh is how often the keys are fetched, and so how long a withdrawn one may still pass.
	Refresh time.Duration
	// Pause is the least time between the fetches that unknown keys cause.
	Pause time.Duration
}

// Identity is a person, as a provider knows them.
type Identity struct{ Issuer, Subject string }

// Provider is safe for concurrent use.
type Provider struct {
	config Config
	// keys are by issuer, so that one provider cannot sign for another.
	keys map[string]*keySet
}

// Open fetches the keys, and keeps doing so until ctx ends. A provider that is down is logged, and tried again.
func Open(ctx context.Context, config Config) (_ *Provider, err error) {
	for _, list := range [][]string{config.Issuers, config.Audiences, config.Keys} {
		if len(list) == 0 || slices.Contains(list, "") {
			return nil, errors.New("an identity provider needs all of an issuer, an audience and the address of its keys")
		}
	}
	if len(config.Keys) != 1 && len(config.Keys) != len(config.Issuers) {
		return nil, fmt.Errorf("there are %d addresses of keys for %d issuers; give one for all, or one for each in the same order", len(config.Keys), len(config.Issuers))
	}
	p := &Provider{config: config, keys: map[string]*keySet{}}
	byAddress := map[string]*keySet{}
	for i, issuer := range config.Issuers {
		if p.keys[issuer] != nil {
			return nil, fmt.Errorf("the issuer %q is given twice", issuer)
		}
		address := config.Keys[i%len(config.Keys)]
		if byAddress[address] == nil {
			byAddress[address], err = openKeySet(ctx, address, config)
		}
		if err != nil {
			return nil, err
		}
		p.keys[issuer] = byAddress[address]
	}
	return p, nil
}

// Verify returns whom a token names. An error other than ErrUnreachable says what is wrong with the token.
// A signature is called wrong only by keys that were fetched after the token came, so neither
// an outage nor a rotation makes a good token look bad.
func (p *Provider) Verify(ctx context.Context, token string, now time.Time) (Identity, error) {
	identity, err := p.verify(token, now)
	if errors.Is(err, errForged) {
		if p.keys[identity.Issuer].refresh(ctx) != nil {
			return Identity{}, ErrUnreachable
		}
		identity, err = p.verify(token, now)
	}
	if err != nil {
		return Identity{}, err
	}
	return identity, identity.Check()
}

// verify uses the keys at hand. With errForged, it still returns whom the token claims to name.
func (p *Provider) verify(token string, now time.Time) (Identity, error) {
	var claims jwt.RegisteredClaims
	var keys *keySet
	findKeys := func(t *jwt.Token) (any, error) {
		keys = p.keys[claims.Issuer]
		if keys == nil {
			return nil, jwt.ErrTokenInvalidIssuer
		}
		return keys.candidates(t), nil
	}
	_, err := jwt.ParseWithClaims(token, &claims, findKeys, jwt.WithValidMethods(algorithms), jwt.WithAudience(p.config.Audiences...),
		jwt.WithExpirationRequired(), jwt.WithLeeway(leeway), jwt.WithTimeFunc(func() time.Time { return now }))
	switch {
	case errors.Is(err, jwt.ErrTokenInvalidIssuer):
		err = fmt.Errorf("token's issuer %.100q is not one that this server accepts", claims.Issuer)
	case keys != nil && (errors.Is(err, jwt.ErrTokenUnverifiable) || errors.Is(err, jwt.ErrTokenSignatureInvalid)):
		err = errForged
	}
	return Identity{Issuer: claims.Issuer, Subject: claims.Subject}, err
}

// Spellings gives a verified identity under each accepted way to write its issuer, in the order of the Issuers.
// Google writes its own both with and without https://.
func (p *Provider) Spellings(i Identity) (all []Identity) {
	bare := func(issuer string) string { return strings.TrimSuffix(strings.TrimPrefix(issuer, "https://"), "/") }
	for _, issuer := range p.config.Issuers {
		if bare(issuer) == bare(i.Issuer) && p.keys[issuer] == p.keys[i.Issuer] {
			all = append(all, Identity{Issuer: issuer, Subject: i.Subject})
		}
	}
	return all
}

// Check says why an identity cannot be stored.
func (i Identity) Check() error {
	const longest = 512
	if i.Issuer == "" || i.Subject == "" || max(len(i.Issuer), len(i.Subject)) > longest {
		return fmt.Errorf("an identity needs an issuer and a subject, of up to %d bytes each", longest)
	}
	return nil
}
