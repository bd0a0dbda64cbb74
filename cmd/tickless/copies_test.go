//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

func TestARestoreThatIsKilledLeavesOneDatabaseOrTheOther(t *testing.T) {
	onEachStore(t, (*machine).survivesKilledRestores)
}

func (m *machine) survivesKilledRestores() {
	m.start()
	job, _ := m.importing(strings.NewReader(manyRecords(300)))
	m.check(job.Wait())
	backup := filepath.Join(m.dir, "backup.db")
	m.says("Backed up", "backup", backup)
	m.says("Granted", "grant", "300", "ore=500", "--key", "order")
	m.says("banned", "ban", "299", "--reason", "cheat")
	m.says("(?s)Nothing has changed.*: 1 grant, 0 take-backs, 0 letters to one player, 1 changed account,", "restore-backup", backup, "--dry-run")
	m.check(m.server.Stop())
	m.says(`"grants": 1`, "restore-backup", backup, "--json")

	kills := effort.Size[time.Duration](4, 10)
	started := time.Now()
	m.says("Restored", "restore-backup", backup)
	whole := time.Since(started)
	for n := range kills {
		restore := exec.CommandContext(m.ctx, os.Args[0], "restore-backup", backup, m.flags[0], m.flags[1])
		restore.Env = append(os.Environ(), "TMPDIR="+m.dir)
		m.check(restore.Start())
		time.Sleep(whole * (n + 2) / kills)
		_, _ = restore.Process.Kill(), restore.Wait() // It may have ended.
		m.says(`ore +resource +501\b`, "show", "300")
	}
	m.says("Restored", "restore-backup", backup)
	m.says(`"banned": true`, "account", "299", "--json")
	m.says("0 failed", "verify")
	left, err := filepath.Glob(filepath.Join(m.dir, "game.db.partial-*"))
	m.equal([]any{len(left), err}, []any{0, nil})
}

// freeze returns once all of a process has stopped. Its threads run on for a moment after the signal is sent.
func (m *machine) freeze(process *os.Process) {
	m.check(process.Signal(syscall.SIGSTOP))
	err := error(syscall.EINTR)
	for errors.Is(err, syscall.EINTR) {
		_, err = syscall.Wait4(process.Pid, nil, syscall.WUNTRACED, nil)
	}
	m.check(err)
}

func TestAFrozenServerNeverWritesAfterARestore(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	m := newMachine(t).on(pgtest.Start(t).Database(t))
	m.start()
	p := m.newPlayer()
	backup := filepath.Join(m.dir, "backup.db")
	m.says("Backed up", "backup", backup)
	m.says("Version 2", "content", "push", m.writeRegistry("minerloop", "7"))
	m.freeze(m.server.Process)
	m.check(p.conn.Send(m.ctx, command("act", "mine")))
	// It may have been frozen in a transaction, which the database soon ends.
	m.says("Restored", "restore-backup", backup)
	m.check(m.server.Process.Signal(syscall.SIGCONT))
	_, err := m.server.Await("has been restored or replaced since")
	m.check(err)
	for {
		answer, err := p.conn.Next(m.ctx)
		if err != nil {
			break
		}
		m.equal(answer.Type == "ack", false)
	}
	m.says("0 failed", "verify")
	m.start()
	p.connect()
	m.equal(p.ore(p.state()), 0.0)
}

func TestANewDatabaseIsAnnouncedAndAnEmptyFileRefused(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, isNew := range []bool{true, false} {
		m.start()
		m.check(m.server.Stop())
		m.equal(strings.Contains(m.server.Log(), "this is a new database"), isNew)
	}
	m.check(os.Truncate(m.flags[1], 0))
	m.refusesToStart("the file is empty")
}

func TestAServerMakesAndRotatesBackups(t *testing.T) {
	onEachStore(t, func(m *machine) {
		folder := filepath.Join(m.dir, "site", "backups")
		m.flags = append(m.flags, "--backup-dir", folder, "--backup-every", "1s", "--backup-keep", "2")
		m.start()
		m.newPlayer().ask(command("act", "mine"))
		var files []string
		m.eventually(func() (err error) {
			if files, err = filepath.Glob(filepath.Join(folder, "*.db")); len(files) != 2 || strings.Contains(files[0], "-000001-") {
				return errors.Join(err, fmt.Errorf("the backups are %v", files))
			}
			return nil
		})
		m.check(m.server.Stop())
		elsewhere := m.on(filepath.Join(m.dir, "elsewhere.db"))
		elsewhere.says("Restored", "restore-backup", files[1])
		elsewhere.says(`players +1`, "status")

		m.check(os.WriteFile(filepath.Join(m.dir, "site", "index.html"), nil, 0o600))
		m.refusesToStart("anyone could then download", "--page", filepath.Join(m.dir, "site"))
	})
}
