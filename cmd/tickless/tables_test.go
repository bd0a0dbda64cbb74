//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/client"
)

// parlour has a table whose round takes a stake from each seat, and then lasts.
const parlour = `package parlour
id: "parlour", name: "Parlour"
resources: chips: start: 100
tables: wager: {
	stake: "chips", seats: 2, buyIn: 40, pause: "100ms"
	moves: pass: {}
	phases: only: {do: [{stake: "5", each: true}], turn: {moves: ["pass"], deadline: "1h", default: "pass"}, next: "end"}
}
`

// atTable sends a command, and returns the table in its ack.
func (p *player) atTable(fields string) string {
	p.Helper()
	p.check(p.conn.Send(p.ctx, fmt.Sprintf(`{"type":"command","id":"%s",%s}`, client.NewID(time.Now().UnixMilli()), fields)))
	for {
		_, data, err := p.conn.Read(p.ctx)
		p.check(err)
		var answer map[string]any
		if p.check(json.Unmarshal(data, &answer)); answer["type"] != "table" {
			p.equal([]any{answer["type"], answer["code"]}, []any{"ack", nil})
			return fmt.Sprint(answer["table"])
		}
	}
}

// comesToSay is says for what a server does in its own time.
func (m *machine) comesToSay(text string, args ...string) {
	m.Helper()
	m.eventually(func() error {
		if out, err := m.try(args...); !strings.Contains(strings.Join(strings.Fields(out), " "), text) {
			return fmt.Errorf("%v: got %q and %v, want %q", args, out, err, text) //nolint:errorlint // err may be nil
		}
		return nil
	})
}

func TestAnOperatorSeesAndClosesTables(t *testing.T) {
	m := newMachine(t)
	compiled, path := compile.Text(parlour), filepath.Join(m.dir, "parlour.json")
	m.check(compiled.Err())
	m.check(os.WriteFile(path, compiled.Game.Encode(), 0o600))
	m.flags = append(m.flags, "--registry", path)
	m.start()
	ann, bob := m.newPlayer(), m.newPlayer()
	play := func() (code string) {
		code = ann.atTable(`"op":"open","target":"wager","value":40,"private":true`)
		bob.atTable(`"op":"join","value":40,"table":"` + code + `"`)
		m.comesToSay("is playing, at round 1, with 80 chips in escrow. seat 1, player 1: stack 35", "table", "show", code)
		return code
	}
	code := play()
	m.says(code+` +wager +1 2`, "table", "list")
	m.says(`(?s)player 1: open.*player 2: join 40`, "table", "show", strings.ToLower(code))
	m.refuses("not a table's code", "table", "show", "nonsense")
	m.refuses("there is no table 0123456789", "table", "close", "0123456789")
	m.says("Kept chips=-40 of transfers", "restore", "1", "--revision", "1")

	admin, secret := m.says(`http://127\.0\.0\.1:\d+`, "status"), m.says(`^\w{26}$`, "key", "add", "ann")
	for path, want := range map[string]string{"/v1/tables": code, "/v1/tables/" + code: `"escrow":"80"`, "/metrics": "tickless_tables_loaded 1\n"} {
		if _, got := m.http(http.MethodGet, admin+path, secret, ""); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	m.says("is closed", "table", "close", code)
	m.comesToSay("chips resource 100", "show", "1")
	m.comesToSay("chips resource 100", "show", "2")
	status, _ := m.http(http.MethodDelete, admin+"/v1/tables/"+code, secret, "")
	m.equal(status, http.StatusUnprocessableEntity)

	// The outage is short enough for the round to go on, were it not for the restore.
	play()
	backup := filepath.Join(m.dir, "backup.db")
	m.says("Backed up", "backup", backup)
	m.server.Kill()
	m.says("Closed 1 table,", "restore-backup", backup)
	m.says("erased", "erase", "2", "--yes")
	m.start()
	m.comesToSay("chips resource 100", "show", "1")
	m.comesToSay("[]", "table", "list", "--json")
	m.says("and 2 tables: 0 failed", "verify")
}
