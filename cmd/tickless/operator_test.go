//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
)

// try runs an operator's command, and returns all that it printed.
func (m *machine) try(args ...string) (string, error) {
	out, err := exec.CommandContext(m.ctx, os.Args[0], append(args, m.flags[:2]...)...).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (m *machine) says(pattern string, args ...string) string {
	m.Helper()
	out, err := m.try(args...)
	found := regexp.MustCompile(pattern).FindString(out)
	if err != nil || found == "" {
		m.Fatalf("%v: got %q and %v, want %q", args, out, err, pattern)
	}
	return found
}

func (m *machine) refuses(why string, args ...string) {
	m.Helper()
	if out, err := m.try(args...); err == nil || !strings.Contains(out, why) {
		m.Fatalf("%v: got %q and %v, want %q", args, out, err, why)
	}
}

func (m *machine) http(method, url, secret, body string) (int, string) {
	m.Helper()
	request, err := http.NewRequestWithContext(m.ctx, method, url, strings.NewReader(body))
	m.check(err)
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+secret)
	response, err := http.DefaultClient.Do(request)
	m.check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	m.check(err)
	return response.StatusCode, string(text)
}

func TestCommandsWorkWithAndWithoutAServer(t *testing.T) { onEachStore(t, (*machine).operates) }

func (m *machine) operates() {
	if isFile(m.flags[1]) {
		m.refuses("no such database", "show", "1")
	} else {
		m.refuses("holds no game", "show", "1")
	}
	m.start()
	players := filepath.Join(m.dir, "players.json")
	for round, id := range []string{"beside", "without"} {
		if round == 1 {
			m.server.Kill()
		}
		m.check(os.WriteFile(players, fmt.Appendf(nil, `[{"id": %q, "amounts": {"ore": 5}}]`, id), 0o400))
		m.says("Added 1 ", "import", players)
		m.says("Added 0 ", "import", players)
		m.check(os.Remove(players))
		name := "import:" + id
		m.says("Granted, at revision 2", "grant", name, "ore=7", "--key", id, "--note", "\x1b[2J")
		m.says("granted before", "grant", name, "ore=7", "--key", id)
		m.says("Kept ore=7", "restore", name, "--revision", "1")
		m.says(`ore +resource +12`, "show", name)
		m.says(`(?s)ore \+5 \(import\).*granted ore=7 by shell:.*\\x1b\[2J`, "history", name)
		m.says(`"amount": "12"`, "export", name)
		m.says("0 failed", "verify")
		next := m.writeRegistry("minerloop", strconv.Itoa(round+2))
		m.says("None of 1 ", "content", "try", next)
		m.says("Version", "content", "push", next)
		m.says("Backed up", "backup", filepath.Join(m.dir, id))
		m.refuses("--yes", "erase", name)
		m.says("erased", "erase", name, "--yes")
		m.refuses("there is no player", "show", name)
	}
	m.says("Version 4 ", "content", "revert", "1")
	m.says("(?s)import.*grant.*restore.*export.*content.*backup.*erase", "deeds")
	m.says("time is now", "repair-clock")
	m.says("clock repair", "content", "list")
}

func TestBackupUnderLoadRestoresToOneMoment(t *testing.T) { onEachStore(t, (*machine).backsUp) }

func (m *machine) backsUp() {
	m.start()
	p := m.newPlayer()
	var stop atomic.Bool
	var acked atomic.Int64
	var clicking sync.WaitGroup
	clicking.Go(func() {
		for !stop.Load() {
			if answer, err := p.conn.Ask(m.ctx, command("act", "mine")); err == nil {
				acked.Store(answer.Revision)
			}
		}
	})
	// The grant has to get in between the commands of a player who never pauses.
	m.says("Granted", "grant", "1", "pickaxe=1", "--key", "a")
	before, backup := acked.Load(), filepath.Join(m.dir, "backup.db")
	m.says("Backed up", "backup", backup)
	stop.Store(true)
	clicking.Wait()
	m.says("Granted", "grant", "1", "miner=1", "--key", "b")
	m.refuses("stop it first", "restore-backup", backup)
	m.server.Kill()

	m.says("(?s)replaced.*Restored.*: 1 grant,", "restore-backup", backup)
	m.says("granted before", "grant", "1", "miner=1", "--key", "b")
	m.says("miner +generator +1", "show", "1")
	m.says("(?s)replaced.*Restored", "restore-backup", backup, "--as-it-was")
	m.says("0 failed", "verify")
	m.start()
	p.connect()
	m.equal([]any{p.welcome.Revision >= before, p.welcome.View.Amounts["pickaxe"], p.welcome.View.Amounts["miner"]}, []any{true, "1", "0"})
	m.says("Granted", "grant", "1", "miner=1", "--key", "b")
}

func TestAdminInterfaceIsApartAndKeepsItsSecret(t *testing.T) {
	m, neighbour := newMachine(t), newMachine(t)
	m.start()
	neighbour.start()
	p := m.newPlayer()
	admin, secret := m.says(`http://127\.0\.0\.1:\d+`, "status"), m.says(`^\w{26}$`, "key", "add", "shop")
	const grant = `{"key":"order 1","amounts":{"ore":"30"}}`
	for url, want := range map[string]bool{admin: true, "http://" + m.server.Address: false, neighbour.says(`http://\S+`, "status"): false} {
		status, _ := m.http("POST", url+"/v1/players/1/grants", secret, grant)
		m.equal(status == http.StatusOK, want)
	}
	m.equal(p.ore(p.state()), 30.0)
	buy := command("buy", "pickaxe")
	for _, text := range []string{buy, buy, command("buy", "pickaxe"), command("act", "mine")} {
		p.ask(text)
	}
	_, metrics := m.http("GET", admin+"/metrics", secret, "")
	for _, want := range []string{
		`tickless_commands_total{result="accepted"} 2`, `tickless_commands_total{result="replayed"} 1`, `tickless_commands_total{result="at_max"} 1`,
		`tickless_source_total{cause="grant",quantity="ore"} 30`, `tickless_source_total{cause="action",quantity="ore"} 1`,
		`tickless_sink_total{cause="purchase",quantity="ore"} 25`, "tickless_commit_seconds_count 4", "tickless_batch_size_sum 4",
		"tickless_faults_total 0", "tickless_catch_up_seconds_count 0",
	} {
		if !strings.Contains(metrics, want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}
	status, _ := m.http("GET", admin+"/debug/pprof/heap", secret, "")
	m.equal(status, http.StatusOK)

	m.says("erased", "erase", "1", "--yes")
	last, err := p.conn.Next(m.ctx)
	m.equal([]any{last.Code, err}, []any{"unauthorized", nil})
	_, err = p.conn.Next(m.ctx)
	m.equal(websocket.CloseStatus(err), websocket.StatusPolicyViolation)

	m.check(m.server.Stop())
	log, err := m.server.Await(`(?s).*by=shop.*`)
	m.check(err)
	stored, err := os.ReadFile(m.flags[1])
	m.check(err)
	for _, hidden := range []string{secret, p.token} {
		m.equal(strings.Contains(log+string(stored), hidden), false)
	}
	m.refusesToStart("only loopback", "--admin-listen", "0.0.0.0:99999")
}
