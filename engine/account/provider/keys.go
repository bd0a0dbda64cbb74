package provider

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"example.com/tickless/internal/clock"
)

const (
	patience = 5 * time.Second
	// maxKeySet is in bytes. The largest that providers publish have some tens of KiB.
	maxKeySet = 1 << 20
)

// key has an empty algorithm if its provider names none.
type key struct {
	id, algorithm string
	public        any
}

// keySet holds the keys that one address last gave.
type keySet struct {
	// lifetime ends the fetches, none of which belongs to one request.
	lifetime context.Context
	address  string
	log      *slog.Logger
	keys     atomic.Pointer[[]key]

	turns   *rate.Limiter
	waiting singleflight.Group
	// fetching keeps a slow, older answer from replacing a newer one.
	fetching sync.Mutex
}

func openKeySet(ctx context.Context, address string, config Config) (*keySet, error) {
	if parsed, err := url.Parse(address); err != nil || !guarded(parsed) {
		return nil, errUnguarded
	}
	s := &keySet{
		lifetime: ctx, address: address, log: cmp.Or(config.Log, slog.Default()),
		turns: rate.NewLimiter(rate.Every(cmp.Or(config.Pause, 3*time.Second)), 1),
	}
	s.keys.Store(new([]key))
	_ = s.fetch() // It is logged, and tried again.
	go s.follow(cmp.Or(config.Refresh, 5*time.Minute))
	return s, nil
}

func (s *keySet) follow(every time.Duration) {
	for clock.Sleep(s.lifetime, every) {
		_ = s.fetch()
	}
}

// candidates are the keys with which a token may have been signed.
func (s *keySet) candidates(token *jwt.Token) (found jwt.VerificationKeySet) {
	id, _ := token.Header["kid"].(string)
	for _, k := range *s.keys.Load() {
		if (id == "" || id == k.id) && (k.algorithm == "" || k.algorithm == token.Method.Alg()) {
			found.Keys = append(found.Keys, k.public)
		}
	}
	return found
}

// refresh waits for a fetch that begins after this call. All who wait share it.
func (s *keySet) refresh(ctx context.Context) error {
	done := s.waiting.DoChan("", func() (any, error) {
		err := s.turns.Wait(s.lifetime)
		s.fetching.Lock()
		defer s.fetching.Unlock()
		s.waiting.Forget("") // Whoever comes from now on may have a key that this fetch is too early for.
		if err != nil {
			return nil, err
		}
		return nil, s.replaceKeys()
	})
	select {
	case result := <-done:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *keySet) fetch() error {
	s.fetching.Lock()
	defer s.fetching.Unlock()
	return s.replaceKeys()
}

// replaceKeys keeps the old keys unless the provider gives usable ones.
func (s *keySet) replaceKeys() error {
	keys, err := s.download()
	if err == nil {
		s.keys.Store(&keys)
	} else if s.lifetime.Err() == nil {
		s.log.Error(ErrUnreachable.Error(), "address", s.address, "error", err)
	}
	return err
}

func (s *keySet) download() ([]key, error) {
	request, err := http.NewRequestWithContext(s.lifetime, http.MethodGet, s.address, http.NoBody)
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := (&http.Client{CheckRedirect: checkRedirect, Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the answer is %s", response.Status)
	}
	document, err := io.ReadAll(io.LimitReader(response.Body, maxKeySet))
	if err != nil {
		return nil, err
	}
	return parseKeys(document)
}

var errNoKeys = errors.New("the answer is neither a JWKS with a signing key nor a map of certificates; give the jwks_uri of the provider's OpenID configuration")

// parseKeys reads a JWKS, or Firebase's map from key ids to certificates. A key that cannot be read costs only itself.
func parseKeys(document []byte) (keys []key, err error) {
	var members map[string]jsontext.Value
	if json.Unmarshal(document, &members) != nil {
		return nil, errNoKeys
	}
	var listed []jsontext.Value
	_ = json.Unmarshal(members["keys"], &listed) // a map of certificates has no such list
	for _, text := range listed {
		if k, usable := parseJWK(text); usable {
			keys = append(keys, k)
		}
	}
	for id, text := range members {
		if public, usable := parseCertificate(text); usable {
			keys = append(keys, key{id: id, public: public})
		}
	}
	if len(keys) == 0 {
		return nil, errNoKeys
	}
	return keys, nil
}

func parseJWK(text jsontext.Value) (_ key, usable bool) {
	var fields jwkset.JWKMarshal
	if json.Unmarshal(text, &fields) != nil || fields.USE != "" && fields.USE != jwkset.UseSig {
		return key{}, false
	}
	// Certificates and their thumbprints only repeat the key, and some of Auth0's are malformed.
	bare := jwkset.JWKMarshal{KTY: fields.KTY, CRV: fields.CRV, X: fields.X, Y: fields.Y, N: fields.N, E: fields.E}
	parsed, err := jwkset.NewJWKFromMarshal(bare, jwkset.JWKMarshalOptions{}, jwkset.JWKValidateOptions{SkipAll: true})
	return key{id: fields.KID, algorithm: string(fields.ALG), public: parsed.Key()}, err == nil
}

func parseCertificate(text jsontext.Value) (public any, usable bool) {
	var encoded string
	_ = json.Unmarshal(text, &encoded) // anything else holds no certificate
	block, _ := pem.Decode([]byte(encoded))
	if block == nil {
		return nil, false
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil, false
	}
	return certificate.PublicKey, true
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
