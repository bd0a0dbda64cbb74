//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/proof/client"
)

// TestMain lets the test binary stand in for the server, so that it is built with the same flags.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-test.") {
		main()
		return
	}
	goleak.VerifyTestMain(m)
}

// machine runs real servers, one after another, on one database.
type machine struct {
	*testing.T
	ctx    context.Context
	dir    string
	flags  []string
	server *client.Process
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	dir := t.TempDir()
	return &machine{T: t, ctx: ctx, dir: dir, flags: []string{"--db", filepath.Join(dir, "game.db"), "--command-rate", "0"}}
}

func (m *machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) equal(got, want any) {
	m.Helper()
	if !reflect.DeepEqual(got, want) {
		m.Fatalf("got %+v, want %+v", got, want)
	}
}

func (m *machine) start() {
	m.Helper()
	var err error
	m.server, err = client.Start(m.ctx, os.Args[0], m.flags...)
	m.check(err)
	m.Cleanup(m.server.Kill)
}

func (m *machine) refusesToStart(why string, flags ...string) {
	m.Helper()
	_, err := client.Start(m.ctx, os.Args[0], append(flags, m.flags...)...)
	if !strings.Contains(fmt.Sprint(err), why) || !strings.Contains(fmt.Sprint(err), "exit status") {
		m.Fatalf("got %v, want %q", err, why)
	}
}

type player struct {
	*machine
	token   string
	conn    client.Conn
	welcome client.Message
}

func (m *machine) newPlayer() *player {
	m.Helper()
	guest, err := client.NewGuest(m.ctx, m.server.Address)
	m.check(err)
	p := &player{machine: m, token: guest.Token}
	p.connect()
	m.equal(p.welcome.Player, guest.Player)
	return p
}

func (p *player) connect() {
	p.Helper()
	conn, welcome, err := client.Connect(p.ctx, p.server.Address, p.token)
	p.check(err)
	p.Cleanup(func() { _ = conn.CloseNow() })
	p.conn, p.welcome = conn, welcome
}

func (p *player) ask(text string) client.Message {
	p.Helper()
	answer, err := p.conn.Ask(p.ctx, text)
	p.check(err)
	return answer
}

func (p *player) state() client.Message { return p.ask(`{"type":"sync","id":"s"}`) }

func (p *player) ore(in client.Message) float64 {
	p.Helper()
	ore, err := strconv.ParseFloat(in.View.Amounts["ore"], 64)
	p.check(err)
	return ore
}

func command(op, target string) string {
	return client.Command(client.NewID(time.Now().UnixMilli()), op, target)
}

func TestMinerLoopSurvivesAKill(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.start()
	p := m.newPlayer()
	var script []string
	for range 40 {
		script = append(script, command("act", "mine"))
	}
	script = append(script, command("buy", "pickaxe"), command("buy", "miner"))
	var acks []client.Message
	for _, text := range script {
		acks = append(acks, p.ask(text))
		m.equal(acks[len(acks)-1].Type, "ack")
	}
	before, unanswered := p.state(), command("act", "mine")
	m.equal(p.ore(before) >= 40-25-10, true)
	m.check(p.conn.Send(m.ctx, unanswered))
	m.server.Kill()
	time.Sleep(2500 * time.Millisecond)

	m.start()
	p.connect()
	m.equal(p.welcome.Away.Credited > 0 && p.welcome.Away.Gained["ore"] != "", true)
	for i, text := range script {
		acks[i].Replayed = true
		m.equal(p.ask(text), acks[i])
	}
	m.equal(p.ask(unanswered).Type, "ack")
	after := p.state()
	m.equal([]string{after.View.Amounts["miner"], after.View.Amounts["pickaxe"]}, []string{"1", "1"})
	// One more click, and 2 ore a second, to within a tick.
	want := p.ore(before) + 1 + 2*float64(after.Now-before.Now)/1000
	if got := p.ore(after); got < want-0.21 || got > want+0.21 {
		t.Errorf("got %v ore, want %v", got, want)
	}
}

func TestSIGTERMDrainsAndExitsZero(t *testing.T) {
	m := newMachine(t)
	m.start()
	p := m.newPlayer()
	m.check(m.server.Stop())
	m.start()
	p.connect()
	// After a crash the lease would have counted some of this time as play.
	m.equal(p.welcome.Away.For > 0, true)
}

func TestSecondProcessIsRefused(t *testing.T) {
	m := newMachine(t)
	m.start()
	m.refusesToStart("another server is using this database")
	m.equal(m.newPlayer().ask(command("act", "mine")).Type, "ack")
	m.server.Kill()
	m.start()
}

// writeRegistry stores Miner Loop under an id, with a click that gives so much.
func (m *machine) writeRegistry(id, gain string) string {
	m.Helper()
	game, err := registry.Decode(minerloop.Registry)
	m.check(err)
	mine, _ := game.Find("mine")
	game.ID, game.Entries[mine].Gain[0].Formula = id, &registry.Formula{Text: gain}
	m.equal(len(game.Link()), 0)
	path := filepath.Join(m.dir, "registry.json")
	m.check(os.WriteFile(path, game.Encode(), 0o600))
	return path
}

func TestContentChangesOnSIGHUPAndOnRestart(t *testing.T) {
	m := newMachine(t)
	path := m.writeRegistry("mine", "1")
	m.flags = append(m.flags, "--registry", path)
	m.start()
	p := m.newPlayer()
	click := func(want float64) {
		t.Helper()
		p.ask(command("act", "mine"))
		m.equal(p.ore(p.state()), want)
	}
	hangUp := func(logged string) {
		t.Helper()
		m.check(m.server.Process.Signal(syscall.SIGHUP))
		_, err := m.server.Await(logged)
		m.check(err)
	}
	click(1)
	m.writeRegistry("mine", "10")
	hangUp("was loaded")
	click(11)
	m.check(os.Truncate(path, 100))
	hangUp("refused.*truncated")
	m.writeRegistry("other", "1000")
	hangUp("refused.*another game")
	click(21)

	m.server.Kill()
	m.refusesToStart("another game")
	m.writeRegistry("mine", "100")
	m.start()
	p.connect()
	click(121)
}

func TestWrongCallsNameTheirCause(t *testing.T) {
	m := newMachine(t)
	m.refusesToStart("only loopback", "--listen", "0.0.0.0:99999")
	m.refusesToStart("HOST:PORT", "--listen", "8080")
	m.refusesToStart("is a folder", "--registry", m.dir)
	t.Setenv("TICKLESS_REGISTRY", filepath.Join(m.dir, "missing.json"))
	m.refusesToStart("missing.json")
	files, err := os.ReadDir(m.dir)
	m.check(err)
	m.equal(len(files), 0)
}

func TestServerLinksNoCUE(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || strings.Contains(string(out), "cuelang.org") || !strings.Contains(string(out), "modernc.org/sqlite") {
		t.Errorf("got %v and\n%s", err, out)
	}
}
