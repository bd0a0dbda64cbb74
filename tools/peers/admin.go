package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/rig"
)

// adminTask is one thing that an operator does, and what it took.
type adminTask struct {
	name string
	rig.Run
}

// growthTargets bounds how many times as long a task may take with ten times the players.
var growthTargets = map[string]float64{"import": 11}

func (b *bench) adminRow() error {
	few, _, err := b.runAdminTasks(b.players / 10)
	if err != nil {
		return err
	}
	many, verify, err := b.runAdminTasks(b.players)
	if err != nil {
		return err
	}
	for i, c := range many {
		result := durationText(c.Took)
		if c.Took > time.Second {
			result += fmt.Sprintf(", in %d MiB", c.Resident>>20)
		}
		b.add(line{work: c.name + ", " + count(b.players) + " players", result: result,
			beside: "a tenth of them " + durationText(few[i].Took), score: atMost(c.Took.Seconds()/few[i].Took.Seconds(), growthTargets[c.name])})
	}
	var events float64
	if _, err := fmt.Sscanf(verify.Output, "Replayed %f", &events); err != nil {
		return fmt.Errorf("verify said %q: %w", verify.Output, err)
	}
	rate := events / verify.CPU.Seconds()
	b.add(line{work: "verify, events on each core", result: perSecond(rate), score: score{}.judged(rate >= 200_000, "≥ 200,000/s")})
	return nil
}

// runAdminTasks works beside a running server, on a database of so many players. Verifying it also proves that it was seeded soundly.
func (b *bench) runAdminTasks(players int) (tasks []adminTask, verify rig.Run, err error) {
	s, err := b.seeded(players)
	if err != nil {
		return nil, verify, err
	}
	site, err := b.crowded(players)
	if err != nil {
		return nil, verify, err
	}
	tasks = []adminTask{{"import", s.imported}}
	err = b.serve(site, func(server *client.Process) (err error) {
		do := func(name string, args ...string) rig.Run {
			run, failure := site.Operate(b.ctx, args...)
			tasks, err = append(tasks, adminTask{name, run}), errors.Join(err, failure)
			return run
		}
		verify = do("verify", "verify")
		do("backup", "backup", b.rig.Path("backup.db"))
		do("content try", "content", "try", site.Game.Path)
		do("status", "status")
		do("show", "show", "1")
		do("history", "history", "1")
		do("export", "export", "1")
		do("grant", "grant", "1", "ore=5", "--key", "a ticket")
		do("restore", "restore", "1", "--revision", "3")
		do("erase", "erase", "1", "--yes")
		calls, failure := b.timeCalls(site, server)
		tasks = append(tasks, calls...)
		return errors.Join(err, failure)
	})
	return tasks, verify, err
}

// timeCalls gives the medians of calls to the admin interface.
func (b *bench) timeCalls(site *rig.Site, server *client.Process) (tasks []adminTask, err error) {
	call, err := b.connectAdmin(site, server)
	if err != nil {
		return nil, err
	}
	median := func(name, method, path string, body func() string) {
		calls, failure := repeat(b.For/25, func() error {
			_, err := call(method, path, body())
			return err
		})
		tasks, err = append(tasks, adminTask{name, rig.Run{Took: calls.Percentile(50)}}), errors.Join(err, failure)
	}
	none := func() string { return "" }
	median("show over HTTP", http.MethodGet, "/v1/players/2", none)
	median("history over HTTP", http.MethodGet, "/v1/players/2/history", none)
	median("grant over HTTP", http.MethodPost, "/v1/players/2/grants", func() string { return `{"key":"` + rand.Text() + `","amounts":{"ore":"5"}}` })
	return tasks, err
}
