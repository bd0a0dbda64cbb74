package server_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/live/password"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/providertest"
)

// lobby is a site with an identity provider, and an operator who shares only its store.
type lobby struct {
	*site
	provider *providertest.Mock
	operator *admin.Operator
}

func newLobby(t *testing.T) *lobby {
	t.Helper()
	l := &lobby{provider: providertest.New(t)}
	l.site = newSite(t, server.Limits{GuestRate: host.Unlimited}, func(c *server.Config) {
		c.Accounts = account.Policy{Provider: l.provider.Open(), Hasher: password.NewHasher(password.Cost{KiB: 8, Passes: 1}, 0), Pause: 1}
	})
	l.operator = admin.New(admin.Config{Store: l.store, Clock: l.server.Host().Now})
	return l
}

// response holds whichever fields it had.
type response struct {
	account.Admission
	Code     string                `json:"code"`
	Message  string                `json:"message"`
	Sessions []account.SessionInfo `json:"sessions"`

	status int
	text   string
}

func (r response) outcome() string { return strings.TrimSpace(fmt.Sprint(r.status, " ", r.Code)) }

func (l *lobby) request(route, token, body string) (r response) {
	l.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(l.ctx, method, "http://"+l.address+path, strings.NewReader(body))
	l.check(err)
	if request.Close = true; token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	answer, err := http.DefaultClient.Do(request)
	l.check(err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	l.check(err)
	if r.status, r.text = answer.StatusCode, string(text); answer.Header.Get("Content-Type") == "application/json" {
		l.check(json.Unmarshal(text, &r))
	}
	return r
}

func (l *lobby) succeeds(route, token, body string) response {
	l.Helper()
	r := l.request(route, token, body)
	l.equal(cmp.Or(r.Message, r.outcome()), "200")
	return r
}

func passwordOf(name string) string { return "the word of " + name }

func credentials(name string) string {
	return fmt.Sprintf(`{"name":%q,"password":%q}`, name, passwordOf(name))
}

// member has an account, and has mined one ore.
type member struct {
	id                   record.PlayerID
	name, token, session string
	codes                []string
}

func (l *lobby) member(name string) member {
	l.Helper()
	m := member{name: name, token: l.token()}
	c := l.connect(m.token)
	l.equal(l.ask(c, l.mine()).Type, "ack")
	m.codes = l.succeeds("POST /v1/account", m.token, credentials(name)).RecoveryCodes
	m.session = l.succeeds("GET /v1/account", m.token, "").Sessions[0].ID
	var err error
	m.id, err = l.operator.Find(l.ctx, "name:"+name)
	l.check(err)
	return m
}

func (l *lobby) signIn(name string) string {
	l.Helper()
	return l.succeeds("POST /v1/sessions", "", credentials(name)).Token
}

func (l *lobby) expelled(c client.Conn, code string) {
	l.Helper()
	m := l.next(c)
	for m.Type == "update" {
		m = l.next(c)
	}
	l.equal([]any{m.Code, m.Retryable}, []any{code, false})
	l.closes(c, websocket.StatusPolicyViolation)
}

func TestAnotherDeviceFindsTheSameSave(t *testing.T) {
	l := newLobby(t)
	ann := l.member("ann")
	welcome := l.ask(l.dial(), client.Hello(l.signIn("ann")))
	l.equal([]string{welcome.Player, welcome.View.Amounts["ore"]}, []string{ann.id.String(), "1"})
}

func TestEveryWayOfEndingASessionClosesItsSockets(t *testing.T) {
	proof := `{"password":"` + passwordOf("ann") + `"`
	for name, way := range map[string]struct {
		code string
		// spares says that the session which acted goes on.
		spares bool
		end    func(l *lobby, ann member, actor string)
	}{
		"revoke":        {"unauthorized", true, func(l *lobby, ann member, actor string) { l.succeeds("DELETE /v1/sessions/"+ann.session, actor, "") }},
		"revoke others": {"unauthorized", true, func(l *lobby, _ member, actor string) { l.succeeds("DELETE /v1/sessions/others", actor, "") }},
		"sign out":      {"unauthorized", true, func(l *lobby, ann member, _ string) { l.succeeds("DELETE /v1/sessions/current", ann.token, "") }},
		"unlink":        {"unauthorized", true, func(l *lobby, _ member, actor string) { l.succeeds("POST /v1/account/unlink", actor, proof+"}") }},
		"rotate, then sign out": {"unauthorized", true, func(l *lobby, ann member, _ string) {
			l.succeeds("DELETE /v1/sessions/current", l.succeeds("POST /v1/sessions/rotate", ann.token, "").Token, "")
		}},
		"too many sessions": {"unauthorized", true, func(l *lobby, _ member, _ string) {
			for range account.MaxSessions - 1 {
				l.signIn("ann")
			}
		}},
		"change the password": {"unauthorized", false, func(l *lobby, _ member, actor string) {
			l.succeeds("POST /v1/account/password", actor, proof+`,"newPassword":"a new one"}`)
		}},
		"recover": {"unauthorized", false, func(l *lobby, ann member, _ string) {
			l.succeeds("POST /v1/recoveries", "", `{"name":"ann","code":"`+ann.codes[0]+`","newPassword":"a new one"}`)
		}},
		"erase oneself":        {"unauthorized", false, func(l *lobby, _ member, actor string) { l.succeeds("POST /v1/account/erase", actor, proof+"}") }},
		"erased elsewhere":     {"unauthorized", false, func(l *lobby, ann member, _ string) { l.learns(l.operator.Erase(l.ctx, "op", ann.id)) }},
		"signed out elsewhere": {"unauthorized", false, func(l *lobby, ann member, _ string) { l.learns(l.operator.SignOut(l.ctx, "op", ann.id)) }},
		"banned elsewhere":     {"banned", false, func(l *lobby, ann member, _ string) { l.learns(l.operator.Ban(l.ctx, "op", ann.id, "spam")) }},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLobby(t)
			ann, bystander, actor := l.member("ann"), l.connect(l.token()), l.signIn("ann")
			plain, watching, acting := l.connect(ann.token), l.dial(), l.connect(actor)
			l.ask(watching, `{"type":"hello","watch":true,"token":"`+ann.token+`"}`)
			way.end(l, ann, actor)
			// It has happened by now, so this gets the error and never an answer.
			_ = plain.Send(l.ctx, l.mine())
			l.expelled(plain, way.code)
			l.expelled(watching, way.code)
			if way.spares {
				l.equal(l.ask(acting, sync1).View.Amounts["ore"], "1")
			} else {
				l.expelled(acting, way.code)
			}
			l.equal([]string{l.ask(l.dial(), client.Hello(ann.token)).Code, l.ask(bystander, sync1).Type}, []string{way.code, "state"})
		})
	}
}

// learns stands in for the second within which a server reads its notices.
func (l *lobby) learns(err error) {
	l.Helper()
	l.check(err)
	l.server.Host().Listen()
}

// blindStore cannot read accounts while blind is set.
type blindStore struct {
	server.Store
	blind atomic.Bool
}

func (s *blindStore) Account(ctx context.Context, player record.PlayerID) (record.Account, error) {
	if s.blind.Load() {
		return record.Account{}, io.ErrUnexpectedEOF
	}
	return s.Store.Account(ctx, player)
}

func TestABanThatCannotBeReadAtOnceIsNotLost(t *testing.T) {
	store := &blindStore{}
	s := newSite(t, server.Limits{}, func(c *server.Config) { store.Store, c.Store = c.Store, store })
	l, c := &lobby{site: s}, s.connect(s.token())
	store.blind.Store(true)
	l.learns(admin.New(admin.Config{Store: s.store}).Ban(s.ctx, "op", 1, "spam"))
	store.blind.Store(false)
	l.expelled(c, "banned")
}

func TestRotationLeavesASocketOpen(t *testing.T) {
	l := newLobby(t)
	old := l.token()
	c := l.connect(old)
	l.connect(l.succeeds("POST /v1/sessions/rotate", old, "").Token)
	l.learns(l.operator.Unban(l.ctx, "op", 1))
	l.equal([]string{l.ask(c, sync1).Type, l.ask(l.dial(), client.Hello(old)).Code}, []string{"state", "unauthorized"})
}

func TestAPlayerExportsAndErasesTheirOwnData(t *testing.T) {
	l := newLobby(t)
	ann := l.member("ann")
	one, err := admin.ParseAmount("1")
	l.check(err)
	_, err = l.operator.Grant(l.ctx, "an operator", ann.id, admin.Grant{Key: "k", Note: "a note", Perishable: true, Amounts: map[string]admin.Amount{"ore": one}})
	l.check(err)
	export := l.succeeds("GET /v1/account/export", ann.token, "").text
	for _, wanted := range []string{`"name": "ann"`, `"act mine"`, `"amount": "2"`, `"granted"`, ann.session} {
		l.equal([]any{wanted, strings.Contains(export, wanted)}, []any{wanted, true})
	}
	for _, secret := range []string{seed, fmt.Sprintf("%x", seed[:8]), "YSBzZWNyZXQg", ann.token, ann.codes[0], "argon2", "an operator", "a note"} {
		l.equal([]any{secret, strings.Contains(export, secret)}, []any{secret, false})
	}
	for range 9 {
		l.succeeds("GET /v1/account/export", ann.token, "")
	}
	l.equal(l.request("GET /v1/account/export", ann.token, "").outcome(), "429 rate_limited")

	l.equal(l.request("POST /v1/account/erase", ann.token, "").outcome(), "403 wrong_credentials")
	l.succeeds("POST /v1/account/erase", ann.token, `{"password":"`+passwordOf("ann")+`"}`)
	l.succeeds("POST /v1/account/erase", l.token(), "")
	rows, err := l.store.Scan(l.ctx, record.Position{}, record.ID{0: 255}, 10)
	l.equal([]any{len(rows), err, l.request("POST /v1/sessions", "", credentials("ann")).outcome()}, []any{0, nil, "403 wrong_credentials"})
	l.equal(l.member("ann").id, record.PlayerID(3))
}

func TestBadBodiesSayWhyAndQuoteNoSecret(t *testing.T) {
	l := newLobby(t)
	l.member("ann")
	l.succeeds("POST /v1/sessions", "", "\ufeff "+credentials("ann")+"\r\n")
	for body, why := range map[string]string{
		"": "name and a password", `{"name":"ann","jwt":"x"}`: "or a JWT", `{"login":"ann"}`: `no field "login"`, `{"password":31415926}`: `"password" must be a string`,
		`[]`: "one JSON object", `{"password":"31415926"`: "one JSON object", `{"name":"a","name":"b"}`: "each field once", "{\"name\":\"\xff\"}": "UTF-8",
		`{"name":"` + strings.Repeat("a", 40_000) + `"}`: "32768 bytes", strings.Repeat("[", 30_000): "one JSON object",
	} {
		r := l.request("POST /v1/sessions", "", body)
		if r.outcome() != "400 bad_request" || !strings.Contains(r.Message, why) || strings.Contains(r.text, "31415926") {
			t.Errorf("%.40q: got %s, want %q", body, r.text, why)
		}
	}
}

func TestARefusalReachesAClientThatIsStillSending(t *testing.T) {
	l := newLobby(t)
	for path, why := range map[string]string{"/v1/sessions": "32768 bytes", "/v1/account": "401 Unauthorized", "/v1/nowhere": "404 Not Found"} {
		if got, err := client.PostSlowly(l.ctx, l.address, path, 100_000); err != nil || !strings.Contains(got, why) {
			t.Errorf("%s: got %q and %v, want %q", path, got, err, why)
		}
	}
}

func TestAProviderThatIsDownIsRetryable(t *testing.T) {
	l := newLobby(t)
	l.provider.Rotate()
	l.provider.Down.Store(true)
	body := `{"jwt":"` + l.provider.Token("u1", time.UnixMilli(l.now.Load())) + `"}`
	l.equal(l.request("POST /v1/sessions", "", body).outcome(), "503 unavailable")
	l.provider.Down.Store(false)
	l.connect(l.succeeds("POST /v1/sessions", "", body).Token)
}
