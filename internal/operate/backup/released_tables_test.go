package backup_test

import (
	"fmt"
	"log/slog"
	"os"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/table"
)

// The files format-1-tables were written by the last version with format 1: one as a backup, and one by pg_dump.
// Three players with 100 chips each scored 3, 5 and 4. The first two took 50 chips each to a duel, where each stakes 10
// and bids once, and the higher bid takes the pot. A sweep left checkpoints of all. Then the third opened a table and
// left it, the first bid 5 under the id wager(), and the server crashed.
const releasedTables = "testdata/format-1-tables"

var crashedAt = time.Date(2030, 1, 1, 0, 0, 6, 0, time.UTC)

func wager() record.ID {
	id := record.FirstID(crashedAt.UnixMilli())
	copy(id[6:], "\x70\x00\x80 a wager")
	return id
}

// server is a host whose tasks run on the test's goroutine.
type server struct {
	*host.Host
	site  *site
	tasks []func()
	last  host.Reply
}

func (s *site) serve() *server {
	h := &server{site: s}
	config := host.Config{Store: s.store, Clock: s.clock, Go: func(task func()) { h.tasks = append(h.tasks, task) }}
	h.Host = must(host.Open(s.ctx, must(s.Registry(s.ctx, 0)), config))
	h.Tick()
	h.settle()
	return h
}

func (h *server) settle() {
	for i := 0; i < len(h.tasks); i++ {
		h.tasks[i]()
	}
	h.tasks = nil
}

func (*server) Look(*core.Player) []byte { return nil }

func (h *server) Send(reply host.Reply) {
	if reply.To == host.AskCommand {
		h.last = reply
	}
}

// play must be accepted. A zero id stands for a new one.
func (h *server) play(player record.PlayerID, id record.ID, at record.TableID, command table.Command) host.Reply {
	h.site.Helper()
	if id == (record.ID{}) {
		id = record.ID(client.NewID(h.site.now.UnixMilli()))
	}
	h.Connect(player, h).Play("", id, at, command)
	h.settle()
	equal(h.site, []any{h.last.Kind, h.last.Code}, []any{host.Accepted, host.Code("")})
	return h.last
}

func (s *site) chips() []string {
	return []string{s.holds(1, "chips"), s.holds(2, "chips"), s.holds(3, "chips")}
}

func (s *site) board() (lines []string) {
	boards := ranking.New(ranking.Config{Store: s.store, Contents: s.Contents, Now: s.clock, Log: slog.Default()})
	check(s, boards.Follow(s.ctx))
	onlooker := &journal.Player{Player: must(s.Contents.Game(s.ctx, 1)).NewPlayer(core.Seed{}, s.now.UnixMilli())}
	for _, rank := range must(boards.Ask(onlooker, board.Query{Board: "most", Top: 10})).Top {
		lines = append(lines, fmt.Sprintf("%s=%v", rank.Player, rank.Score))
	}
	return lines
}

func (s *site) verifies(players, tables int64) {
	s.Helper()
	verdict := must(s.VerifyAll(s.ctx, func(_ record.Key, finding error) { check(s, finding) }))
	equal(s, []int64{verdict.Players, verdict.Tables, verdict.Skipped}, []int64{players, tables, 0})
}

func TestARoundOfFormat1GoesOnAfterTheMigration(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := bareSite(t, url)
		s.now = crashedAt.Add(5 * time.Second)
		if url == "" {
			check(t, os.WriteFile(s.db, must(os.ReadFile(releasedTables+".sqlite")), 0o600))
		} else {
			pgtest.Exec(t, url, string(must(os.ReadFile(releasedTables+".sql"))))
		}
		s.open()
		s.verifies(3, 2)
		equal(t, []any{s.chips(), s.board()}, []any{[]string{"50", "50", "100"}, []string{"2=5", "3=4", "1=3"}})
		open := must(s.Tables(s.ctx))
		equal(t, []any{len(open), open[0].Players}, []any{1, []string{"1", "2"}})

		h, at := s.serve(), record.ParseTableID(open[0].Code)
		turn := must(s.Table(s.ctx, open[0].Code, 1)).Table.Turn
		equal(t, h.play(1, wager(), at, table.Command{Op: table.Move, Target: "bid", Turn: turn - 1, Amount: 5}).Replayed, true)
		h.play(2, record.ID{}, at, table.Command{Op: table.Move, Target: "bid", Turn: turn, Amount: 7})
		for player := range record.PlayerID(2) {
			h.play(player+1, record.ID{}, at, table.Command{Op: table.Leave, Amount: table.NoAmount})
		}
		equal(t, []any{s.chips(), len(must(s.Tables(s.ctx)))}, []any{[]string{"85", "115", "100"}, 0})
		s.verifies(3, 2)

		sweep := audit.Retention{Auditor: s.Auditor, Log: slog.Default()}
		check(t, sweep.Sweep(s.ctx, s.now.Add(time.Second)))
		s.verifies(3, 0)
		newcomer, _ := s.guest()
		equal(t, newcomer > 3 && newcomer.Key().Kind() == record.Players && newcomer.Key() != 0, true)
	})
}

func TestABackupOfFormat1SendsTheChipsOfItsRoundHome(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		s := bareSite(t, url)
		s.now = crashedAt.Add(time.Hour)
		file := s.newPath()
		check(t, os.WriteFile(file, must(os.ReadFile(releasedTables+".sqlite")), 0o600))
		equal(t, s.restore(file).ClosedTables, 1)
		s.serve()
		equal(t, []any{s.chips(), s.board()}, []any{[]string{"100", "100", "100"}, []string{"2=5", "3=4", "1=3"}})
		s.verifies(3, 2)
	})
}
