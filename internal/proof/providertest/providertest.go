// Package providertest is a mock identity provider on loopback.
package providertest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"

	"example.com/tickless/engine/account/provider"
)

// The claims of a token that is not changed.
const (
	Issuer   = "https://id.example.com"
	Audience = "the-game"
)

// Mock publishes one key at a time.
type Mock struct {
	Config  provider.Config
	Down    atomic.Bool
	Fetches atomic.Int64
	// Answer, if it is set, is given in place of the keys.
	Answer atomic.Pointer[http.HandlerFunc]

	t    *testing.T
	keys *jwkset.MemoryJWKSet
	key  *ecdsa.PrivateKey
	kid  string
}

// New starts a provider that lasts as long as the test.
func New(t *testing.T) *Mock {
	m := &Mock{t: t, keys: jwkset.NewMemoryStorage()}
	m.Rotate()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.Fetches.Add(1)
		if answer := m.Answer.Load(); answer != nil {
			(*answer)(w, r)
			return
		}
		set, err := m.keys.JSONPublic(r.Context())
		if err != nil || m.Down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write(set)
	}))
	t.Cleanup(web.Close)
	m.Config = provider.Config{
		Issuers: []string{Issuer}, Audiences: []string{Audience}, Keys: []string{web.URL},
		Log: slog.New(slog.DiscardHandler), Pause: time.Millisecond,
	}
	return m
}

// Open returns a client of the mock.
func (m *Mock) Open() *provider.Provider {
	p, err := provider.Open(m.t.Context(), m.Config)
	m.check(err)
	return p
}

// Rotate withdraws the key, and publishes a new one.
func (m *Mock) Rotate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	m.check(err)
	m.key, m.kid = key, rand.Text()
	jwk, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{Metadata: jwkset.JWKMetadataOptions{KID: m.kid}})
	m.check(err)
	m.check(m.keys.KeyReplaceAll(m.t.Context(), []jwkset.JWK{jwk}))
}

// Token is good for an hour from now. Each of the changes replaces a claim, or with nil removes it.
func (m *Mock) Token(subject string, now time.Time, changes ...jwt.MapClaims) string {
	claims := jwt.MapClaims{"iss": Issuer, "aud": Audience, "sub": subject, "exp": now.Add(time.Hour).Unix()}
	for _, change := range changes {
		maps.Copy(claims, change)
	}
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token := jwt.NewWithClaims(jwt.SigningMethodES256, claims)
	token.Header["kid"] = m.kid
	signed, err := token.SignedString(m.key)
	m.check(err)
	return signed
}

func (m *Mock) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}
