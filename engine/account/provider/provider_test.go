package provider_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/account/provider/providertest"
)

var now = time.UnixMilli(1893456000000)

func TestOnlyTheProvidersOwnTokensPass(t *testing.T) {
	mock := providertest.New(t)
	p := mock.Open()
	good := mock.Token("u1", now, jwt.MapClaims{"aud": []string{"shop", mock.Config.Audience}})
	if who, err := p.Verify(t.Context(), good, now); err != nil || who != (provider.Identity{Issuer: mock.Config.Issuer, Subject: "u1"}) {
		t.Fatalf("got %v, %v", who, err)
	}
	with := func(claim string, value any) string { return mock.Token("u1", now, jwt.MapClaims{claim: value}) }
	claims := jwt.MapClaims{"iss": mock.Config.Issuer, "aud": mock.Config.Audience, "sub": "u1", "exp": now.Unix() + 60}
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
		_, _ = p.Verify(t.Context(), stranger, now)
	}
	if fetches := mock.Fetches.Load(); fetches != 2 {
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

func TestHalfAConfigurationIsRefused(t *testing.T) {
	keys := providertest.New(t).Config.Keys
	for _, config := range []provider.Config{
		{Issuer: "i", Keys: keys}, {Audience: "a", Keys: keys}, {Issuer: "i", Audience: "a"},
		{Issuer: "i", Audience: "a", Keys: strings.Replace(keys, "http", "ftp", 1)},
	} {
		if _, err := provider.Open(t.Context(), config); err == nil {
			t.Errorf("%+v passed", config)
		}
	}
}
