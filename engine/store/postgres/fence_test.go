package postgres

import (
	"errors"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/proof/pgtest"
)

func refusesWrites(t *testing.T, s *Store, player record.PlayerID) {
	t.Helper()
	_, ofCommit := s.Commit(t.Context(), []record.Commit{change(player, 0)})
	_, ofTransaction := s.AddServer(t.Context(), 0, "")
	for _, err := range []error{ofCommit, ofTransaction, s.Confirm(t.Context())} {
		if !errors.Is(err, record.ErrSuperseded) {
			t.Errorf("got %v", err)
		}
	}
}

func TestPgRestoreFencesServersAndGivesNoNumberTwice(t *testing.T) {
	cluster := pgtest.Start(t)
	url, dump := cluster.Database(t), filepath.Join(t.TempDir(), "dump")
	run := func(program string, args ...string) {
		t.Helper()
		if out, err := exec.CommandContext(t.Context(), cluster.Program(program), args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, out)
		}
	}
	s := serve(t, url)
	first := addPlayer(t, s)
	run("pg_dump", "--format=custom", "--file", dump, url)
	last := addPlayer(t, s)
	if first != 1 || last != 2 {
		t.Fatalf("the first players are %d and %d", first, last)
	}
	for _, target := range []string{cluster.Database(t), url} {
		run("pg_restore", "--clean", "--if-exists", "--dbname", target, dump)
		restored := serve(t, target)
		next := addPlayer(t, restored)
		if after := addPlayer(t, restored); next <= last || after != next+1 {
			t.Errorf("after %d came %d and %d", last, next, after)
		}
		last = next + 1
	}
	refusesWrites(t, s, first)
}

// A recovery to a point in time is a new start of the cluster, with rows and counters as they were.
func TestRecoveryToAnEarlierMomentGivesNoNumberTwiceAndFencesWhoKnewLaterContent(t *testing.T) {
	cluster := pgtest.Start(t)
	url := cluster.Database(t)
	idle, informed := serve(t, url), serve(t, url)
	first, lost := addPlayer(t, idle), addPlayer(t, idle)
	check(t, informed.AddEra(t.Context(), record.Era{Number: 1, Since: 5}, []byte{1}, 0))
	_, err := informed.Eras(t.Context(), 0)
	check(t, errors.Join(err, informed.Confirm(t.Context())))
	pgtest.Exec(t, url, `DELETE FROM eras; DELETE FROM accounts WHERE player = 2; DELETE FROM states WHERE key = 2; DELETE FROM players WHERE player = 2; SELECT setval('players_player_seq', 1)`)
	cluster.Restart()
	idle.connections.replace(idle.connections.present.Load())
	informed.connections.replace(informed.connections.present.Load())
	if next := addPlayer(t, idle); next <= lost {
		t.Errorf("the next player is %d", next)
	}
	refusesWrites(t, informed, first)
}
