package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/server"
	"example.com/tickless/engine/server/edge"
)

// browser keeps the last cookie that it was given.
type browser struct {
	*site
	origin string
	cookie *http.Cookie
}

func (s *site) browser() *browser { return &browser{site: s, origin: "http://" + s.address} }

func (b *browser) post(path, token, body string) (r response) {
	b.Helper()
	request, err := http.NewRequestWithContext(b.ctx, http.MethodPost, "http://"+b.address+path, strings.NewReader(body))
	b.check(err)
	request.Close = true
	request.Header.Set("Origin", b.origin)
	request.Header.Set("Authorization", "Bearer "+token)
	if b.cookie != nil && b.cookie.MaxAge > 0 {
		request.AddCookie(b.cookie)
	}
	answer, err := http.DefaultClient.Do(request)
	b.check(err)
	defer answer.Body.Close()
	for _, cookie := range answer.Cookies() {
		b.cookie = cookie
	}
	b.check(json.UnmarshalRead(answer.Body, &r))
	r.status = answer.StatusCode
	return r
}

func (b *browser) remember(token string) {
	b.equal(b.post("/v1/guests/remember", token, "").status, 200)
}
func (b *browser) recall() string { return b.post("/v1/guests/recall", "", "").Token }

func TestTheCookieOnlyHandsAGuestsTokenToOurOwnPage(t *testing.T) {
	s := newSite(t, server.Limits{}, func(c *server.Config) {
		c.Edge, _ = edge.New(edge.Config{PublicOrigins: []string{"https://game.example"}, AllowedOrigins: []string{"*"}})
	})
	identity, err := s.store.Identity(s.ctx)
	s.check(err)
	for origin, name := range map[string]string{"http://" + s.address: "tickless-", "https://game.example": "__Host-tickless-"} {
		b, token := &browser{site: s, origin: origin}, s.token()
		s.equal(b.recall(), "")
		b.remember(token)
		c := b.cookie
		s.equal([]any{c.Name, c.HttpOnly, c.SameSite, c.Secure, c.Domain}, []any{name + identity.ID, true, http.SameSiteStrictMode, name != "tickless-", ""})
		s.equal([]string{b.recall(), b.post("/v1/account/erase", "", "").outcome()}, []string{token, "401 unauthorized"})
		for _, b.origin = range []string{"https://blog.game.example", "http://127.0.0.1:1", "null", ""} {
			s.equal([]any{b.recall(), b.post("/v1/guests/remember", s.token(), "").status, b.cookie}, []any{"", 403, c})
		}
	}
}

func TestTheCookieEndsWithItsGuest(t *testing.T) {
	l := newLobby(t)
	link := fmt.Sprintf(`{"jwt":%q}`, l.provider.Token("u1", time.UnixMilli(l.now.Load())))
	for path, body := range map[string]string{"/v1/account": credentials("ann"), "/v1/account/link": link, "/v1/account/erase": ""} {
		b, token := l.browser(), l.token()
		b.remember(token)
		// This copy never hears the answer.
		deaf := *b
		l.equal([]any{b.post(path, token, body).status, b.cookie.MaxAge, deaf.recall()}, []any{200, -1, ""})
	}

	b, kept, bob := l.browser(), l.token(), l.member("bob")
	b.remember(kept)
	b.remember(bob.token)
	l.equal(b.post("/v1/account", kept, credentials("bob")).outcome(), "409 taken")
	l.equal(b.post("/v1/account/erase", bob.token, fmt.Sprintf(`{"password":%q}`, passwordOf("bob"))).status, 200)
	l.equal(b.recall(), kept)
}
