package main

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/tickless/internal/proof/client"
)

func TestDiskFillsMidBatch(t *testing.T) {
	m := newMachine(t)
	m.start()
	p := m.newPlayer()
	m.equal(p.ask(command("act", "mine")).Type, "ack")
	var room unix.Rlimit
	m.check(unix.Prlimit(m.server.Process.Pid, unix.RLIMIT_FSIZE, nil, &room))
	log, err := os.Stat(filepath.Join(m.dir, "game.db-wal"))
	m.check(err)
	// A commit writes two pages at least, and this leaves room for one and a half.
	full := unix.Rlimit{Cur: uint64(log.Size()) + 6000, Max: room.Max}
	m.check(unix.Prlimit(m.server.Process.Pid, unix.RLIMIT_FSIZE, &full, nil))

	clicks := []string{command("act", "mine"), command("act", "mine")}
	for _, click := range clicks {
		answer := p.ask(click)
		m.equal([]any{answer.Code, answer.Retryable}, []any{"unavailable", true})
	}
	m.equal(p.ore(p.state()), 1.0)
	_, err = client.NewGuest(m.ctx, m.server.Address)
	m.equal(err != nil, true)
	answers := func(path string, want int) bool {
		status, _ := m.http("GET", "http://"+m.server.Address+path, "", "")
		return status == want
	}
	// There is room for the lease's one page, but not for long.
	for !answers("/readyz", http.StatusServiceUnavailable) {
		time.Sleep(10 * time.Millisecond)
	}
	m.equal(answers("/healthz", http.StatusOK), true)

	m.check(unix.Prlimit(m.server.Process.Pid, unix.RLIMIT_FSIZE, &room, nil))
	for _, click := range clicks {
		answer := p.ask(click)
		m.equal([]any{answer.Type, answer.Replayed}, []any{"ack", false})
	}
	m.equal(answers("/readyz", http.StatusOK), true)
	m.server.Kill()
	m.start()
	p.connect()
	m.equal(p.ore(p.welcome), 3.0)
}
