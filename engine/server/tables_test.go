package server_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/server"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/rules/table"
)

// parlour serves a shipped game's tables on the real clock, with hardly a pause before the first round.
type parlour struct {
	*site
	log      bytes.Buffer
	operator *admin.Operator
}

func newParlour(t *testing.T, folder string) *parlour {
	t.Helper()
	compiled := compile.Folder("../../content/" + folder)
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	rules := &compiled.Game.Tables[0]
	rules.Seats.Min, rules.Pause, rules.Rounds = 3, 1, 1
	if problems := compiled.Game.Link(); len(problems) > 0 {
		t.Fatal(problems)
	}
	p := &parlour{}
	p.site = newSiteOf(t, compiled.Game, server.Limits{}, func(c *server.Config) {
		c.Clock, c.Seeds = nil, rand.NewChaCha8([32]byte{7})
		c.Log = slog.New(slog.NewTextHandler(&p.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	p.operator = admin.New(admin.Config{Store: p.store})
	return p
}

// sitter keeps every byte that it is sent.
type sitter struct {
	*parlour
	conn     client.Conn
	token    string
	id       record.PlayerID
	received strings.Builder
	table    table.TableView
	own      *table.OwnView
}

func (p *parlour) sitter(id record.PlayerID) *sitter {
	p.Helper()
	s := &sitter{parlour: p, token: p.token(), id: id}
	s.hello()
	return s
}

func (s *sitter) hello() {
	s.Helper()
	s.conn = s.dial()
	s.say(`{"type":"hello","watch":true,"token":"` + s.token + `"}`)
}

var amounts = json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, amount *decimal.Decimal) (err error) {
	*amount, err = decimal.Parse(strings.Trim(string(text), `"`))
	return err
}))

type answer struct{ Type, Code, Table string }

// read takes one message, and returns it if it answers a request.
func (s *sitter) read() *answer {
	s.Helper()
	_, data, err := s.conn.Read(s.ctx)
	s.check(err)
	s.received.Write(data)
	if bytes.HasPrefix(data, []byte(`{"type":"update"`)) {
		return nil
	}
	if !bytes.HasPrefix(data, []byte(`{"type":"table",`)) {
		var a answer
		s.check(json.Unmarshal(data, &a, json.MatchCaseInsensitiveNames(true)))
		return &a
	}
	var shown struct {
		Table table.TableView `json:"table"`
		Own   *table.OwnView  `json:"own"`
	}
	s.check(json.Unmarshal(data, &shown, amounts))
	s.table, s.own = shown.Table, shown.Own
	return nil
}

func (s *sitter) say(text string) (a *answer) {
	s.Helper()
	for s.check(s.conn.Send(s.ctx, text)); a == nil; {
		a = s.read()
	}
	return a
}

func (s *sitter) command(fields string, args ...any) *answer {
	s.Helper()
	return s.say(fmt.Sprintf(`{"type":"command","id":"%s",%s}`, client.NewID(time.Now().UnixMilli()), fmt.Sprintf(fields, args...)))
}

func (s *sitter) move(move, more string) string {
	s.Helper()
	return s.command(`"op":"move","table":%q,"turn":%d,"target":%q%s`, s.table.Code, s.table.Turn, move, more).Code
}

func (s *sitter) until(condition func() bool) {
	s.Helper()
	for !condition() {
		s.read()
	}
}

// pry asks for all that a player can, and returns everything that they have been sent.
func (s *sitter) pry(code string) string {
	s.Helper()
	s.say(`{"type":"lobby"}`)
	s.say(`{"type":"sync"}`)
	s.say(`{"type":"detail","targets":["holdem","hole","hand","auction","offer","best"],"explain":true}`)
	s.command(`"op":"move","table":%q,"turn":0,"target":"raise","value":1`, code)
	s.command(`"op":"join","table":%q,"value":1e15`, code)
	request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, "http://"+s.address+"/v1/account/export", nil)
	s.check(err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	defer response.Body.Close()
	s.equal(response.StatusCode, http.StatusOK)
	_, err = io.Copy(&s.received, response.Body)
	s.check(err)
	return s.received.String()
}

// operatorSees returns the log, and all that an operator is told of the table and its players.
func (p *parlour) operatorSees(code string, players []*sitter) string {
	p.Helper()
	history, err := p.operator.Table(p.ctx, code, 1000)
	p.check(err)
	told, err := json.Marshal(history)
	p.check(err)
	all := bytes.NewBuffer(append(told, p.log.Bytes()...))
	for _, s := range players {
		p.check(p.operator.Export(p.ctx, "test", s.id, all))
	}
	return all.String()
}

func (p *parlour) seat(kind string, buyIn int, players []*sitter) (code string) {
	p.Helper()
	code = players[0].command(`"op":"open","target":%q,"value":%d`, kind, buyIn).Table
	for _, s := range players[1:] {
		p.equal(s.command(`"op":"join","table":%q,"value":%d`, strings.ToLower(code), buyIn).Type, "ack")
	}
	for _, s := range players {
		s.until(func() bool { return s.table.Status == "playing" })
	}
	return code
}

// hides checks that a secret is in what its owner received, which shows that the search works, and nowhere else.
func (p *parlour) hides(code string, everyone []*sitter, secrets map[*sitter][]string) {
	p.Helper()
	operator := p.operatorSees(code, everyone)
	for _, s := range everyone {
		received := s.pry(code)
		for owner, own := range secrets {
			for _, secret := range own {
				if strings.Contains(received, secret) != (s == owner) || strings.Contains(operator, secret) {
					p.Fatalf("player %s's %s is wrong for player %s or the operator, in\n%s\n%s", owner.id, secret, s.id, received, operator)
				}
			}
		}
	}
}

func TestNoClientReceivesAHiddenCard(t *testing.T) {
	p := newParlour(t, "holdem")
	everyone := []*sitter{p.sitter(1), p.sitter(2), p.sitter(3), p.sitter(4)}
	players := everyone[:3]
	code := p.seat("holdem", 100, players)
	secrets := map[*sitter][]string{}
	for _, s := range players {
		for _, card := range s.own.Shown.Cards["hole"] {
			secrets[s] = append(secrets[s], `"`+card+`"`)
		}
		p.equal(len(secrets[s]), 2)
	}
	players[1].table = table.TableView{}
	players[1].hello()
	players[1].until(func() bool { return players[1].table.Code == code })
	p.equal(players[1].own.Seat, 2)

	// The button folds, the small blind calls, and the two check to the river.
	moves := []string{"fold", "call", "check", "check", "check", "check", "check", "check", "check"}
	for i, move := range moves {
		s := players[2-i%2]
		if i == 0 {
			s = players[0]
		} else if i == len(moves)-1 {
			p.hides(code, everyone, secrets)
		}
		s.until(func() bool { return len(s.own.Moves) > 0 })
		p.equal(s.move(move, ""), "")
	}
	players[0].until(func() bool { return players[0].own == nil })
	for _, card := range slices.Concat(secrets[players[1]], secrets[players[2]]) {
		p.equal(strings.Contains(players[0].received.String(), card), true)
		p.equal(strings.Contains(everyone[3].pry(code), card), false)
	}
	p.hides(code, everyone, map[*sitter][]string{players[0]: secrets[players[0]]})
}

func TestAHiddenOrBannedPlayersNameLeavesTheTable(t *testing.T) {
	p := newParlour(t, "holdem")
	players := []*sitter{p.sitter(1), p.sitter(2), p.sitter(3)}
	accounts := account.New(account.Config{Store: p.store})
	caller, err := accounts.Identify(p.ctx, players[2].token)
	p.check(err)
	_, err = accounts.Register(p.ctx, caller, account.Credentials{Name: "Rude", Password: "correct horse"}, "")
	p.check(err)
	p.seat("holdem", 100, players)
	p.equal(players[0].table.Seats[2].Name, "Rude")
	p.check(p.operator.HideName(p.ctx, "test", 3, "Polite"))
	players[0].until(func() bool { return players[0].table.Seats[2].Name == "Polite" })
	p.check(p.operator.Ban(p.ctx, "test", 3, "that name"))
	players[0].until(func() bool { return players[0].table.Seats[2].Name != "Polite" })
	p.equal(players[0].move("call", ""), "")
	p.equal(players[0].table.Seats[2].Name, "")
}

func TestNoClientReceivesAHiddenBid(t *testing.T) {
	p := newParlour(t, "lanternfair")
	everyone := []*sitter{p.sitter(1), p.sitter(2), p.sitter(3), p.sitter(4)}
	for _, s := range everyone {
		tickets, err := admin.ParseAmount("400")
		p.check(err)
		_, err = p.operator.Grant(p.ctx, "test", s.id, admin.Grant{Key: s.id.String(), Amounts: map[string]admin.Amount{"tickets": tickets}})
		p.check(err)
	}
	players := everyone[:3]
	code := p.seat("auction", 400, players)
	p.equal(players[0].move("bid", `,"value":173`), "")
	p.equal(players[1].move("bid", `,"value":291`), "")
	secrets := map[*sitter][]string{players[0]: {`"173"`}, players[1]: {`"291"`}}
	p.hides(code, everyone, secrets)
	p.equal(strings.Contains(p.operatorSees(code, everyone), "bid 173"), false)

	// The winning bid is the price, and the other stays a secret for good.
	p.equal(players[2].move("pass", ""), "")
	players[2].until(func() bool { return players[2].own == nil })
	p.equal(strings.Contains(players[2].received.String(), `"291"`), true)
	delete(secrets, players[1])
	p.hides(code, everyone, secrets)
}

func TestTableCommandsAreReadStrictly(t *testing.T) {
	s := newParlour(t, "holdem").sitter(1)
	for fields, want := range map[string]string{
		`"op":"open","target":"holdem","table":"0123456789"`:        "bad_request",
		`"op":"open","target":"holdem","value":"40.5"`:              "bad_request",
		`"op":"open","target":"holdem","value":-1`:                  "bad_request",
		`"op":"open","target":"holdem","value":1e19`:                "bad_request",
		`"op":"open","target":"holdem","value":39`:                  "out_of_range",
		`"op":"open","target":"bridge"`:                             "unknown_target",
		`"op":"move","table":"0123456789","target":"fold"`:          "bad_request",
		`"op":"move","table":"0123456789","target":"fold","turn":1`: "no_table",
		`"op":"join"`:                                                "bad_request",
		`"op":"join","table":"my table"`:                             "no_table",
		`"op":"leave","table":"0123456789","private":true`:           "bad_request",
		`"op":"open","target":"holdem","value":"4e1","private":true`: "",
	} {
		if got := s.command("%s", fields).Code; got != want {
			t.Errorf("%s gives %q, want %q", fields, got, want)
		}
	}
}
