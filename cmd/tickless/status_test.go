//go:build unix

package main

import (
	"net/http"
	"path/filepath"
	"testing"
)

func TestStatusBeginsWithTheServerThatStartedLast(t *testing.T) {
	onEachStore(t, func(m *machine) {
		m.start()
		m.check(m.server.Stop())
		m.start()
		address, secret := m.says(`http://\S+`, "status"), m.says(`^\w{26}$`, "key", "add", "ann")
		status, _ := m.http(http.MethodGet, address+"/v1/status", secret, "")
		m.equal(status, http.StatusOK)
	})
}

func TestARestoredBackupReportsNoServerAsCrashed(t *testing.T) {
	onEachStore(t, func(m *machine) {
		m.start()
		m.comesToSay(`"silent": false`, "stats", "health", "--json")
		backup := filepath.Join(m.dir, "monday.db")
		m.says("Backed up", "backup", backup)
		m.check(m.server.Stop())
		m.says("Restored", "restore-backup", backup)
		m.says(`"servers": \[\]`, "stats", "health", "--json")
	})
}
