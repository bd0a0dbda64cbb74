package server_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/internal/proof/client"
)

// door is a route or a type of message, with a request that is right for Ann.
type door struct {
	request string
	// ann is what she gets, and bob what another player does. If it is open, all get what she does.
	ann, bob string
	open     bool
	// whileBanned says that a ban does not shut it.
	whileBanned bool
}

const wrong = "403 wrong_credentials"

var doors = map[string]door{
	"GET /healthz":     {ann: "200", open: true},
	"GET /readyz":      {ann: "200", open: true},
	"OPTIONS /healthz": {ann: "200", open: true},
	"OPTIONS /readyz":  {ann: "200", open: true},
	"GET /v1/play":     {ann: "426", open: true},
	"POST /v1/guests":  {ann: "201", open: true},
	// A file is open to all who know its hash.
	"GET /v1/files/{name}": {ann: "404 not_found", open: true},
	// These are for the server's own pages, which the table's requests do not come from.
	"POST /v1/guests/remember": {ann: "403 bad_request", open: true},
	"POST /v1/guests/recall":   {ann: "403 bad_request", open: true},
	"POST /v1/sessions":        {request: `{"name":"ann"}`, ann: wrong, open: true},
	"POST /v1/recoveries":      {request: `{"name":"ann","newPassword":"a new one"}`, ann: wrong, open: true},

	"GET /v1/account":           {ann: "200", bob: "200", whileBanned: true},
	"GET /v1/account/export":    {ann: "200", bob: "200", whileBanned: true},
	"DELETE /v1/sessions/{id}":  {ann: "200", bob: "404 not_found", whileBanned: true},
	"POST /v1/sessions/rotate":  {ann: "200", bob: "200"},
	"POST /v1/account":          {request: `{"name":"ann","password":"PASSWORD"}`, ann: "200", bob: "409 not_allowed"},
	"POST /v1/account/name":     {request: `{"name":"Anna","password":"PASSWORD"}`, ann: "200", bob: wrong},
	"POST /v1/account/password": {request: `{"password":"PASSWORD","newPassword":"a new one"}`, ann: "200", bob: wrong},
	"POST /v1/account/codes":    {request: `{"password":"PASSWORD"}`, ann: "200", bob: wrong},
	"POST /v1/account/link":     {request: `{"password":"PASSWORD","jwt":"JWT"}`, ann: "200", bob: wrong},
	"POST /v1/account/unlink":   {request: `{"password":"PASSWORD"}`, ann: "200", bob: wrong},
	"POST /v1/account/erase":    {request: `{"password":"PASSWORD"}`, ann: "200", bob: wrong},

	"hello":   {ann: "welcome", bob: "welcome"},
	"command": {request: `{"type":"command","id":"UUID","op":"act","target":"mine"}`, ann: "ack", bob: "ack"},
	"sync":    {request: sync1, ann: "state", bob: "state"},
	"detail":  {request: `{"type":"detail","id":"1","targets":["miner"]}`, ann: "details", bob: "details"},
	"inbox":   {request: `{"type":"inbox"}`, ann: "letters", bob: "letters"},
	"guild":   {request: `{"type":"guild"}`, ann: "hall", bob: "hall"},
	// Miner Loop has no board, which only a player is told.
	"lobby": {request: `{"type":"lobby"}`, ann: "tables", bob: "tables"},
	"rank":  {request: `{"type":"rank","id":"1","board":"b"}`, ann: "bad_request", bob: "bad_request"},
}

func isRoute(name string) bool { return strings.Contains(name, "/") }

// knock returns the outcome, and the player that the answer names, if any.
func (l *lobby) knock(name, token string, ann member) (outcome, player string) {
	l.Helper()
	fill := strings.NewReplacer("{id}", ann.session, "PASSWORD", passwordOf("ann"), "UUID", l.id().String(),
		"JWT", l.provider.Token("u1", time.UnixMilli(l.now.Load())))
	request := fill.Replace(doors[name].request)
	if isRoute(name) {
		r := l.request(fill.Replace(name), token, request)
		if strings.Contains(r.text, ann.session) {
			return r.outcome(), ann.id.String()
		}
		return r.outcome(), r.Player
	}
	// The message does not wait for the answer to the hello. With no token, it comes without one.
	c := l.dial()
	defer func() { _ = c.CloseNow() }()
	if token != "" || name == "hello" {
		l.check(c.Send(l.ctx, client.Hello(token)))
	}
	if request != "" {
		_ = c.Send(l.ctx, request) // the server may have closed already
	}
	m := l.next(c)
	if player = m.Player; m.Type == "welcome" && request != "" {
		m = l.next(c)
	} else if m.Type == "error" {
		_, err := c.Next(l.ctx)
		l.equal(err != nil, true)
	}
	return strings.TrimPrefix(m.Type+" "+m.Code, "error "), player
}

// stored is all that is kept of a player, but for their coming and going.
func (l *lobby) stored(m member, door string) []any {
	l.Helper()
	standing, err := l.operator.Show(l.ctx, m.id)
	l.check(err)
	if door == "POST /v1/sessions" { // A wrong password is counted in the account's bytes.
		profile, err := l.operator.Account(l.ctx, m.id)
		l.check(err)
		return []any{profile, standing.Holdings}
	}
	acc, err := l.store.Account(l.ctx, m.id)
	l.check(err)
	return []any{acc, standing.Holdings}
}

func TestEveryRouteAndMessageWithEveryKindOfToken(t *testing.T) {
	for name, door := range doors {
		t.Run(name, func(t *testing.T) {
			l := newLobby(t)
			expired := l.member("ann").token
			l.now.Add(account.DefaultLifetime.Milliseconds())
			ann, bob := member{id: 1, token: l.signIn("ann")}, l.member("bob")
			ann.session = l.succeeds("GET /v1/account", ann.token, "").Sessions[0].ID
			revoked, replaced := l.signIn("ann"), l.signIn("ann")
			l.succeeds("DELETE /v1/sessions/current", revoked, "")
			l.succeeds("GET /v1/account", l.succeeds("POST /v1/sessions/rotate", replaced, "").Token, "")
			cat := l.member("cat")
			l.check(l.operator.Ban(l.ctx, "op", cat.id, "spam"))

			shut, banned := "unauthorized", "banned"
			if isRoute(name) {
				shut, banned = "401 unauthorized", "403 banned"
			}
			if door.whileBanned {
				banned = door.bob
			}
			before := l.stored(ann, name)
			for _, try := range []struct{ who, token, want string }{
				{"none", "", shut}, {"unknown", "AAAAAAAAAAAAAAAAAAAAAAAAAA", shut}, {"expired", expired, shut}, {"revoked", revoked, shut},
				{"rotated away", replaced, shut}, {"a session's id", ann.session, shut}, {"banned", cat.token, banned}, {"another player's", bob.token, door.bob},
			} {
				if door.open {
					try.want = door.ann
				}
				got, player := l.knock(name, try.token, ann)
				l.equal([]any{try.who, strings.TrimSpace(got), player == ann.id.String()}, []any{try.who, try.want, false})
				l.equal(l.stored(ann, name), before)
			}
			got, _ := l.knock(name, ann.token, ann)
			l.equal(strings.TrimSpace(got), door.ann)
		})
	}
}

// TestTheTableHasEveryDoor reads the routes from the source, and the messages from the server's hint for an unknown one.
func TestTheTableHasEveryDoor(t *testing.T) {
	l := newLobby(t)
	var found []string
	files, err := filepath.Glob("*.go")
	l.check(err)
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		l.check(err)
		for _, match := range regexp.MustCompile(`"([A-Z]+ /[^"]*)"`).FindAllSubmatch(source, -1) {
			found = append(found, string(match[1]))
		}
	}
	_, types, _ := strings.Cut(l.ask(l.dial(), `{"type":"?"}`).Message, " is not ")
	found = append(found, regexp.MustCompile(`, | or `).Split(types, -1)...)
	slices.Sort(found)
	l.equal(found, slices.Sorted(maps.Keys(doors)))
}
