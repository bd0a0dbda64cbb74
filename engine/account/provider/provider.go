// Package provider checks the JWTs of a studio's identity provider, and follows the rotation of its keys.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"
)

const (
	leeway   = time.Minute
	patience = 5 * time.Second
)

// algorithms has no shared-secret one, under which a public key would do as the secret.
var algorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

// ErrUnreachable means that a token could not be judged, for want of the provider's keys.
var ErrUnreachable = errors.New("the identity provider's keys cannot be fetched")

// Config names a provider. The first three have no default.
type Config struct {
	// Issuer and Audience must be in every token, and Keys is the address of the JWKS.
	Issuer, Audience, Keys string
	Log                    *slog.Logger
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
	keys   keyfunc.Keyfunc
	// failed is when a fetch last failed.
	failed atomic.Pointer[time.Time]
}

// Open fetches the keys, and keeps doing so until ctx ends. A provider that is down is logged, and tried again.
func Open(ctx context.Context, config Config) (*Provider, error) {
	if config.Issuer == "" || config.Audience == "" || config.Keys == "" {
		return nil, errors.New("an identity provider needs all of an issuer, an audience and the address of its keys")
	}
	if address, err := url.Parse(config.Keys); err != nil || !guarded(address) {
		return nil, errUnguarded
	}
	p := &Provider{config: config}
	fetched, err := keyfunc.NewDefaultOverrideCtx(ctx, []string{config.Keys}, keyfunc.Override{
		Client:      &http.Client{CheckRedirect: checkRedirect},
		HTTPTimeout: patience, RateLimitWaitMax: patience,
		RefreshInterval:         cmp.Or(config.Refresh, 5*time.Minute),
		RefreshUnknownKID:       rate.NewLimiter(rate.Every(cmp.Or(config.Pause, 3*time.Second)), 1),
		RefreshErrorHandlerFunc: func(string) func(context.Context, error) { return p.fetchFailed },
	})
	if err == nil {
		p.keys, err = keyfunc.New(keyfunc.Options{Storage: fetched.Storage(), UseWhitelist: []jwkset.USE{jwkset.UseSig, ""}})
	}
	return p, err
}

var errUnguarded = errors.New("the address of an identity provider's keys must start with https://, unless it is on this machine")

func guarded(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname()) // a name is no loopback address
	return address.Scheme == "https" && address.Host != "" || address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}

func checkRedirect(r *http.Request, before []*http.Request) error {
	if !guarded(r.URL) {
		return errUnguarded
	}
	if len(before) > 5 {
		return errors.New("too many redirects")
	}
	return nil
}

func (p *Provider) fetchFailed(_ context.Context, err error) {
	p.failed.Store(new(time.Now()))
	cmp.Or(p.config.Log, slog.Default()).Error(ErrUnreachable.Error(), "error", err)
}

// Verify returns whom a token names. An error other than ErrUnreachable says what is wrong with the token.
func (p *Provider) Verify(ctx context.Context, token string, now time.Time) (Identity, error) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, p.keys.KeyfuncCtx(ctx),
		jwt.WithValidMethods(algorithms), jwt.WithIssuer(p.config.Issuer), jwt.WithAudience(p.config.Audience),
		jwt.WithExpirationRequired(), jwt.WithLeeway(leeway), jwt.WithTimeFunc(func() time.Time { return now }))
	failed := p.failed.Load()
	switch unverifiable := errors.Is(err, jwt.ErrTokenUnverifiable); {
	case unverifiable && failed != nil && time.Since(*failed) < 2*patience:
		return Identity{}, ErrUnreachable
	case unverifiable:
		return Identity{}, errors.New("token is not signed with one of the provider's keys")
	case err != nil:
		return Identity{}, err
	}
	identity := Identity{Issuer: claims.Issuer, Subject: claims.Subject}
	return identity, identity.Check()
}

// Check says why an identity cannot be stored.
func (i Identity) Check() error {
	const longest = 512
	if i.Issuer == "" || i.Subject == "" || max(len(i.Issuer), len(i.Subject)) > longest {
		return fmt.Errorf("an identity needs an issuer and a subject, of up to %d bytes each", longest)
	}
	return nil
}
