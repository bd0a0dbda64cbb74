package console

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/proof/client"
)

type site struct {
	*testing.T
	*Console
	log     bytes.Buffer
	secrets map[admin.Scope]string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSite(t *testing.T) *site {
	s, store := &site{T: t, secrets: map[admin.Scope]string{}}, memory.New()
	ok := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	s.Console = &Console{Operator: admin.New(admin.Config{Store: store}), Log: slog.New(slog.NewTextHandler(&s.log, nil)), Metrics: ok, Debug: ok}
	must(s.Operator.Push(t.Context(), "ann", must(registry.Decode(minerloop.Registry))))
	_, s.secrets["player"], _ = account.NewGuest(t.Context(), store, 0)
	for _, scope := range append(admin.Scopes(), "revoked") {
		s.secrets[scope] = must(s.Operator.AddKey(t.Context(), "ann", "key-"+string(scope), scope))
	}
	if err := s.Operator.RemoveKey(t.Context(), "ann", "key-revoked"); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *site) call(scope admin.Scope, route, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(strings.Replace(route, "{player}", "1", 1), " ")
	request, response := httptest.NewRequestWithContext(s.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
	if scope != "none" {
		request.Header.Set("Authorization", "Bearer "+s.secrets[scope])
	}
	s.Handler().ServeHTTP(response, request)
	return response
}

func TestABadBodyIsExplainedInPlainWords(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		`{"key":"k","amounts":{"ore":"1,000"}}`: `amounts.ore: \"1,000\" is not a number`,
		`{"key":7}`:                             "key: this field takes another type",
		`{"kee":"k"}`:                           "kee: unknown",
		`{"key":`:                               "one JSON object",
	} {
		if got := s.call(admin.Everything, "POST /v1/players/1/grants", body).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in %s", body, want, got)
		}
	}
}

func TestARefusalReachesACallerThatIsStillSending(t *testing.T) {
	s := newSite(t)
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	served := make(chan error)
	go func() { served <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	if got, err := client.PostSlowly(t.Context(), listener.Addr().String(), "/v1/content", 100_000); err != nil || !strings.Contains(got, "401 Unauthorized") {
		t.Errorf("got %q and %v", got, err)
	}
}

// mayCall is the manual's table of scopes.
func mayCall(scope admin.Scope, pattern string) bool {
	matches := func(expression string) bool { return regexp.MustCompile(expression).MatchString(pattern) }
	forAdmins := matches(`/debug/|/v1/keys|^(POST|DELETE) /v1/content|^POST /v1/letters|^DELETE /v1/players/{player}$`)
	return pattern == "GET /v1/key" || map[admin.Scope]bool{
		admin.Everything:  true,
		admin.Support:     !forAdmins,
		admin.ReadOnly:    !forAdmins && matches(`^GET|/v1/stats/`) && !matches(`/players/.*/export$`),
		admin.GrantsOnly:  matches(`^POST /v1/(players/{player}/(grants|letters)|take-backs)$`),
		admin.MetricsOnly: pattern == "GET /metrics",
	}[scope]
}

func TestEveryCallNeedsAKeyOfItsScope(t *testing.T) {
	s := newSite(t)
	patterns := []string{"GET /metrics", "GET /debug/pprof/heap"}
	for _, route := range routes {
		patterns = append(patterns, route.pattern)
	}
	for _, pattern := range patterns {
		for _, scope := range []admin.Scope{"none", "empty", "player", "revoked"} {
			if got := s.call(scope, pattern, "").Code; got != http.StatusUnauthorized {
				t.Errorf("%s with the key %q: got %d", pattern, scope, got)
			}
		}
		for _, scope := range admin.Scopes() {
			if got := s.call(scope, pattern, "").Code; (got != http.StatusForbidden) != mayCall(scope, pattern) || got >= http.StatusInternalServerError {
				t.Errorf("%s with the key %q: got %d", pattern, scope, got)
			}
		}
		if got := s.call("none", pattern+"?key="+s.secrets[admin.Everything], "").Code; got != http.StatusUnauthorized {
			t.Errorf("%s with a secret in the URL: got %d", pattern, got)
		}
	}
	for scope, secret := range s.secrets {
		if strings.Contains(s.log.String(), secret) {
			t.Errorf("the log holds the secret of %q", scope)
		}
	}
}

func TestCallsAnswerAndAreRecordedUnderTheirKey(t *testing.T) {
	s := newSite(t)
	const grant = "POST /v1/players/1/grants"
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"GET /", "", 200, "Tickless console"},
		{grant, `{"key":"a","amounts":{"ore":9007199254740993}}`, 200, `{"revision":3,"replayed":false}`},
		{grant, "\ufeff" + `{"key":"a","amounts":{"ore":"9007199254740993"}}`, 200, `{"revision":3,"replayed":true}`},
		{grant, `{"key":"a","amounts":{"ore":"9007199254740992"}}`, 409, "key_conflict"},
		{grant, `{"key":"b","amounts":{"pickaxe":2}}`, 422, "max"},
		{grant, `{"key":"b","amounts":{"ore":"1,5"}}`, 400, "not a number"},
		{grant, `{"key":"b","amounts":{"ore":null}}`, 400, "ore"},
		{grant, `{"key":"b","amonts":{}}`, 400, "amonts"},
		{grant, strings.Repeat(" ", maxBody+1), 400, "at most"},
		{"POST /v1/players/2/grants", `{"key":"b","amounts":{"ore":1}}`, 404, "not_found"},
		{"GET /v1/players/one", "", 400, "not a player"},
		{"GET /v1/players/1", "", 200, `"amount":"9007199254740993"`},
		{"POST /v1/players/1/restores", `{"revision":1}`, 200, `"kept":["ore=9007199254740993 of revision 3"]`},
		{"GET /v1/players/1/history?before=4", "", 200, `"kind":"granted"`},
		{"GET /v1/players/1/verify", "", 200, `"events":4`},
		{"GET /v1/players/1/deeds", "", 200, `"by":"key-admin","action":"restore","player":"1"`},
		{"POST /v1/content/try", string(minerloop.Registry), 200, `{"players":1,"losses":[],"undeclared":[]}`},
		{"POST /v1/content", string(minerloop.Registry[:100]), 400, "truncated"},
		{"POST /v1/content", string(minerloop.Registry), 200, `"number":1`},
	} {
		if got := s.call(admin.Everything, c.route, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.want) {
			t.Errorf("%s %.60s: got %d %.300s", c.route, c.body, got.Code, got.Body)
		}
	}
}

func TestAGrantGoesOnWhenItsCallerHasLeft(t *testing.T) {
	serving, stop := context.WithCancel(t.Context())
	request, leave := context.WithCancel(context.WithValue(serving, servingKey{}, serving))
	ctx, cancel := (&call{ctx: request}).outlast()
	defer cancel()
	leave()
	if ctx.Err() != nil {
		t.Error("it ended with the request")
	}
	stop()
	<-ctx.Done()
}
