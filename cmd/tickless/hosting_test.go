//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

func TestEveryCommandWorksBehindPgBouncer(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	cluster := pgtest.Start(t)
	bouncer := cluster.PgBouncer()
	newMachine(t).on(cluster.Via(cluster.Database(t), bouncer)).operates()
}

func TestAGameMovesToAHostWithFsyncOffOnlyByTheFlag(t *testing.T) {
	t.Parallel()
	cluster, file := pgtest.Start(t, "fsync=off"), newMachine(t)
	hosted := file.on(cluster.Via(cluster.Database(t), cluster.PgBouncer()))
	file.start()
	p := file.newPlayer()
	file.equal(p.ask(command("act", "mine")).Type, "ack")
	file.check(file.server.Stop())
	file.refuses("--allow-fsync-off", "move", "--to", hosted.flags[1])
	file.says(".", "move", "--to", hosted.flags[1], "--allow-fsync-off")
	hosted.refusesToStart("--allow-fsync-off")
	hosted.flags = append(hosted.flags, "--allow-fsync-off")
	hosted.start()
	p = p.at(hosted)
	hosted.equal([]any{p.ask(command("act", "mine")).Type, p.ore(p.state())}, []any{"ack", 2.0})
	hosted.says(".", "backup", filepath.Join(file.dir, "copy.db"), "--allow-fsync-off")
}

func TestNoCommandRepeatsAYesThatTheStandbyLacks(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	primary := pgtest.Start(t)
	standby, m := primary.Standby(), newMachine(t).on(primary.Database(t))
	m.start()
	m.newPlayer()
	m.check(m.server.Stop())
	grant, push := []string{"grant", "1", "ore=5", "--key", "k"}, []string{"content", "push", m.writeRegistry("minerloop", "7")}
	standby.Stop()
	for range 2 {
		m.refuses("synchronous standby", grant...)
		m.refuses("synchronous standby", push...)
	}
	m.says(`ore +resource +5`, "show", "1")
	standby.Resume()
	m.says(".", grant...)
	m.says("Version 2", push...)
	m.says(`ore +resource +5\b`, "show", "1")
}

func TestPlayResumesAfterASwitchover(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	old := pgtest.Start(t)
	next, url := old.Standby(), old.Database(t)
	var primary atomic.Pointer[pgtest.Cluster]
	primary.Store(old)
	var players []*player
	for _, addresses := range [][]string{{old.Address, next.Address}, {old.HAProxy(primary.Load, old, next)}} {
		m := newMachine(t).on(old.Via(url, addresses...))
		m.start()
		players = append(players, m.newPlayer())
		m.equal(players[len(players)-1].ask(command("act", "mine")).Type, "ack")
	}
	old.Stop()
	old.Follow(next)
	time.Sleep(2 * time.Second) // The servers find the old node again, which is now read-only.
	next.Promote()
	primary.Store(next)
	promoted := time.Now()
	for _, p := range players {
		click := command("act", "mine")
		p.eventually(func() error {
			if answer := p.ask(click); answer.Type != "ack" {
				return fmt.Errorf("got %s", answer.Code)
			}
			return nil
		})
		t.Logf("play resumed %v after the promotion", time.Since(promoted))
		p.equal(p.ore(p.state()), 2.0)
	}
}
