package provider_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/internal/proof/providertest"
)

var now = time.UnixMilli(1893456000000)

func TestOnlyTheProvidersOwnTokensPass(t *testing.T) {
	mock := providertest.New(t)
	p := mock.Open()
	good := mock.Token("u1", now, jwt.MapClaims{"aud": []string{"shop", providertest.Audience}})
	if who, err := p.Verify(t.Context(), good, now); err != nil || who != (provider.Identity{Issuer: providertest.Issuer, Subject: "u1"}) {
		t.Fatalf("got %v, %v", who, err)
	}
	with := func(claim string, value any) string { return mock.Token("u1", now, jwt.MapClaims{claim: value}) }
	claims := jwt.MapClaims{"iss": providertest.Issuer, "aud": providertest.Audience, "sub": "u1", "exp": now.Unix() + 60}
	unsigned, _ := jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType)
	shared, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte("secret"))
	altered := strings.Split(good, ".")
	altered[1] = strings.Split(mock.Token("u2", now), ".")[1]
	for token, why := range map[string]string{
		with("iss", "https://other.example.com"): "issuer", with("iss", nil): "iss", with("aud", "shop"): "audience", with("aud", nil): "aud",
		with("exp", now.Unix()-61): "expired", with("exp", nil): "exp", with("nbf", now.Unix()+61): "not valid yet", with("sub", nil): "subject",
		unsigned: "method none", shared: "method HS256", strings.Join(altered, "."): "signature", "": "malformed",
		providertest.New(t).Token("u1", now): "provider's keys",
	} {
		if _, err := p.Verify(t.Context(), token, now); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func TestKeysRotate(t *testing.T) {
	mock := providertest.New(t)
	p, old := mock.Open(), mock.Token("u1", now)
	mock.Rotate()
	if _, err := p.Verify(t.Context(), mock.Token("u1", now), now); err != nil {
		t.Errorf("the new key: %v", err)
	}
	if _, err := p.Verify(t.Context(), old, now); err == nil {
		t.Error("the withdrawn key passed")
	}
}

func TestUnknownKeysDoNotFloodTheProvider(t *testing.T) {
	mock, stranger := providertest.New(t), providertest.New(t).Token("u1", now)
	mock.Config.Pause = time.Hour
	p := mock.Open()
	for range 50 {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		_, _ = p.Verify(ctx, stranger, now)
		cancel()
	}
	if fetches := mock.Fetches.Load(); fetches > 2 {
		t.Errorf("%d fetches", fetches)
	}
}

func TestAProviderThatIsDown(t *testing.T) {
	mock := providertest.New(t)
	mock.Down.Store(true)
	p, token := mock.Open(), mock.Token("u1", now)
	if _, err := p.Verify(t.Context(), token, now); !errors.Is(err, provider.ErrUnreachable) {
		t.Errorf("without keys: %v", err)
	}
	for _, down := range []bool{false, true} {
		mock.Down.Store(down)
		if _, err := p.Verify(t.Context(), token, now); err != nil {
			t.Errorf("down %v: %v", down, err)
		}
	}
}

func TestACrowdDuringARotationAllPass(t *testing.T) {
	mock := providertest.New(t)
	mock.Config.Pause = 200 * time.Millisecond
	p := mock.Open()
	for range 3 {
		mock.Rotate()
		token := mock.Token("u1", now)
		var crowd sync.WaitGroup
		for range 50 {
			crowd.Go(func() {
				if _, err := p.Verify(t.Context(), token, now); err != nil {
					t.Error(err)
				}
			})
		}
		crowd.Wait()
	}
	if fetches := mock.Fetches.Load(); fetches > 7 {
		t.Errorf("%d fetches", fetches)
	}
}

func TestNoOutageReadsAsABadToken(t *testing.T) {
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
	}
	for outage, answer := range map[string]http.HandlerFunc{
		"not found": http.NotFound, "a page": says("<html>Back soon"), "nothing": says(""), "no keys": says(`{"keys":[]}`),
		"an error": says(`{"error":"busy"}`), "half an answer": says(`{"keys":[{"kty":`),
		"a broken connection": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		mock := providertest.New(t)
		p, old := mock.Open(), mock.Token("u1", now)
		mock.Rotate()
		mock.Answer.Store(&answer)
		if _, err := p.Verify(t.Context(), mock.Token("u1", now), now); !errors.Is(err, provider.ErrUnreachable) {
			t.Errorf("%s, with the new key: %v", outage, err)
		}
		if _, err := p.Verify(t.Context(), old, now); err != nil {
			t.Errorf("%s, with the last known key: %v", outage, err)
		}
	}
}

func TestEachIssuerHasItsOwnKeys(t *testing.T) {
	first, second := providertest.New(t), providertest.New(t)
	first.Config.Issuers = []string{"first", "second"}
	first.Config.Audiences = []string{"web", "phone"}
	first.Config.Keys = slices.Concat(first.Config.Keys, second.Config.Keys)
	p := first.Open()
	for _, try := range []struct {
		signer           *providertest.Mock
		issuer, audience string
		passes           bool
	}{
		{first, "first", "web", true}, {first, "first", "phone", true}, {second, "second", "web", true},
		{first, "second", "web", false}, {second, "first", "web", false}, {first, "first", "shop", false},
	} {
		who, err := p.Verify(t.Context(), try.signer.Token("u1", now, jwt.MapClaims{"iss": try.issuer, "aud": try.audience}), now)
		if (err == nil) != try.passes || try.passes && who.Issuer != try.issuer {
			t.Errorf("%s for %s: got %v, %v", try.issuer, try.audience, who, err)
		}
	}
}

func TestHalfAConfigurationIsRefused(t *testing.T) {
	keys, one := providertest.New(t).Config.Keys, []string{"a"}
	for _, config := range []provider.Config{
		{Issuers: one, Keys: keys}, {Audiences: one, Keys: keys}, {Issuers: one, Audiences: one},
		{Issuers: one, Audiences: []string{"a", ""}, Keys: keys}, {Issuers: []string{"a", "a"}, Audiences: one, Keys: keys},
		{Issuers: one, Audiences: one, Keys: slices.Repeat(keys, 2)},
		{Issuers: one, Audiences: one, Keys: []string{strings.Replace(keys[0], "http", "ftp", 1)}},
	} {
		if _, err := provider.Open(t.Context(), config); err == nil {
			t.Errorf("%+v passed", config)
		}
	}
}
