package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/tickless/internal/design/compile"
)

func (m *machine) writeGame(name, cue string) (path, encoded string) {
	m.Helper()
	result := compile.Text(`package game` + "\n" + `id: "g", name: "G", actions: prestige: resets: "run"` + "\n" + cue)
	m.check(result.Err())
	path = filepath.Join(m.dir, name)
	m.check(os.WriteFile(path, result.Game.Encode(), 0o600))
	return path, string(result.Game.Encode())
}

func TestLossesMustBeDeclaredOrAccepted(t *testing.T) { onEachStore(t, (*machine).guardsContent) }

func (m *machine) guardsContent() {
	const lasting = `resources: {ore: {}, gems: layer: "forever"}` + "\n"
	own, _ := m.writeGame("own.json", lasting)
	exposed, body := m.writeGame("exposed.json", `resources: {ore: {}, gems: {}}`)
	faulty, _ := m.writeGame("faulty.json", lasting+`migrations: [{name: "flip", sets: ore: "1 / ore", inverse: sets: ore: 0}]`)
	m.flags = append(m.flags, "--registry", own)
	m.start()
	m.newPlayer()

	m.refuses("A push would be refused", "content", "try", exposed)
	m.refuses("gems moves inward", "content", "push", exposed)
	m.says("Version 2", "content", "push", exposed, "--accept-losses")
	m.check(m.server.Process.Signal(syscall.SIGHUP))
	_, err := m.server.Await("has since been replaced")
	m.check(err)

	m.says("No player is stranded", "content", "stranded")
	m.says("Version 3", "content", "push", faulty)
	m.says(`1 +2 +the migration "flip"`, "content", "stranded")
	m.refuses("--accept-losses", "content", "revert", "2")
	m.says("Version 4", "content", "revert", "1")

	address, secret := m.says(`http://\S+`, "status"), m.says(`\S{20,}`, "key", "add", "ann")
	status, answer := m.http(http.MethodPost, address+"/v1/content", secret, body)
	m.equal([]any{status, strings.Contains(answer, `"code":"losses"`)}, []any{http.StatusUnprocessableEntity, true})
	status, _ = m.http(http.MethodPost, address+"/v1/content?acceptLosses=true", secret, body)
	m.equal(status, http.StatusOK)
	_, metrics := m.http(http.MethodGet, address+"/metrics", secret, "")
	m.equal(strings.Contains(metrics, "tickless_leaderboard_lag_seconds"), true)
}
