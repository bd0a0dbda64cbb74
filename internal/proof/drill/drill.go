// Package drill kills real servers under load, and has the witness or the card
// room's referee judge what their clients heard. Everything runs on loopback.
package drill

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/witness"
)

const (
	// patience is how long play may stand still before the drill fails.
	patience = time.Minute
	// warmUp is how many answers must come between two faults, so that each strikes under load.
	warmUp = 100
)

// Plan says what to run, and what to do to it.
type Plan struct {
	// Binary is tickless, DB its --db, and Dir a folder for scratch files.
	Binary, DB, Dir string
	// Games are the witness's versions. Each start of a server picks one.
	Games            []*registry.Game
	Servers, Players int
	Kills            int
	// Faults are done to the database, shuffled in among the kills.
	Faults []func(context.Context) error
	// Sabotage, if set, runs after each kill, to show that the drill can fail.
	Sabotage func()
	// Open, if set, makes it a drill at tables, with the card room's Games. It is called once no server runs.
	Open func(context.Context) (Database, error)
}

// Database is the one that the servers ran on.
type Database interface {
	audit.Store
	io.Closer
}

// Report is what a drill did.
type Report struct {
	witness.Counts
	Tables cardroom.Counts
	// Spanning counts the revisions of tables that more than one server showed.
	Spanning int
	// Kills struck a server that was serving, and EarlyKills one that was starting.
	Kills, EarlyKills int
	// Unavailable counts the retryable errors that clients got.
	Unavailable int64
}

type drill struct {
	Plan
	report  Report
	servers []atomic.Pointer[client.Process]
	// startUp is how long the last start took.
	startUp     time.Duration
	answers     atomic.Int64
	unavailable atomic.Int64
	ending      atomic.Bool

	mu      sync.Mutex
	players []*player
}

// Run returns an error if a promise was broken, or if play did not resume by itself.
func Run(ctx context.Context, plan Plan) (Report, error) {
	d := &drill{Plan: plan, servers: make([]atomic.Pointer[client.Process], plan.Servers)}
	defer d.stop()
	for i, game := range plan.Games {
		if err := os.WriteFile(d.registry(i), game.Encode(), 0o600); err != nil {
			return d.report, err
		}
	}
	for i := range d.servers {
		if err := d.start(ctx, i); err != nil {
			return d.report, err
		}
	}
	seat, judge := d.seat, d.judge
	if plan.Open != nil {
		r := &room{drill: d, tokens: map[record.PlayerID]string{}, shownBy: map[[2]int64]int{}}
		seat, judge = r.seat, r.judge
	}
	if err := d.play(ctx, seat); err != nil {
		return d.report, err
	}
	d.report.Unavailable = d.unavailable.Load()
	err := judge(ctx)
	return d.report, err
}

func (d *drill) registry(version int) string {
	return filepath.Join(d.Dir, "registry"+strconv.Itoa(version)+".json")
}

func (d *drill) launch(ctx context.Context) (*client.Process, error) {
	return client.Start(ctx, d.Binary, "--db", d.DB, "--registry", d.registry(rand.IntN(len(d.Games))), "--guest-rate", "0", "--command-rate", "0")
}

func (d *drill) start(ctx context.Context, i int) error {
	began := time.Now()
	server, err := d.launch(ctx)
	if err != nil {
		return fmt.Errorf("start a server: %w", err)
	}
	d.startUp = time.Since(began)
	d.servers[i].Store(server)
	return nil
}

func (d *drill) stop() {
	for i := range d.servers {
		if server := d.servers[i].Load(); server != nil {
			server.Kill()
		}
	}
}

// address is that of any server, as a load balancer would choose. It may be dead.
func (d *drill) address() string { return d.servers[rand.IntN(len(d.servers))].Load().Address }

// play ends when all faults are done and every command has its answer.
func (d *drill) play(ctx context.Context, seat func(context.Context) error) error {
	limited, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	group, playing := errgroup.WithContext(limited)
	for range d.Players {
		group.Go(func() error { return seat(playing) })
	}
	group.Go(func() error {
		defer func() {
			d.ending.Store(true)
			time.AfterFunc(patience, func() { giveUp(errors.New("play did not end")) })
		}()
		for _, fault := range d.schedule(ctx) {
			if err := d.awaitLoad(playing); err != nil {
				return err
			}
			if err := fault(playing); err != nil {
				return err
			}
		}
		return d.awaitLoad(playing)
	})
	return group.Wait()
}

// schedule takes the context under which servers live.
func (d *drill) schedule(ctx context.Context) (faults []func(context.Context) error) {
	for range d.Kills {
		faults = append(faults, func(context.Context) error { return d.kill(ctx) })
	}
	faults = append(faults, d.Faults...)
	rand.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults
}

func (d *drill) awaitLoad(ctx context.Context) error {
	enough, deadline := d.answers.Load()+warmUp+rand.Int64N(warmUp), time.Now().Add(patience)
	for d.answers.Load() < enough {
		if time.Now().After(deadline) {
			return errors.New("play did not resume")
		}
		if err := pause(ctx, 2*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// kill replaces a server. Now and then it also kills the successor, in the middle of its recovery.
func (d *drill) kill(ctx context.Context) error {
	i := rand.IntN(len(d.servers))
	victim := d.servers[i].Load()
	victim.Kill()
	if victim.ProcessState.Exited() {
		return fmt.Errorf("a server ended by itself: %s", victim.Log())
	}
	d.report.Kills++
	if d.Sabotage != nil {
		d.Sabotage()
	}
	if rand.IntN(10) == 0 {
		brief, cancel := context.WithTimeout(ctx, rand.N(d.startUp))
		defer cancel()
		if server, _ := d.launch(brief); server != nil {
			server.Kill()
			d.report.EarlyKills++
		}
	}
	return d.start(ctx, i)
}

// restart leaves one server, which remembers nothing.
func (d *drill) restart(ctx context.Context) error {
	d.stop()
	d.servers = d.servers[:1]
	if err := d.start(ctx, 0); err != nil {
		return err
	}
	// After a crash a player may be ahead of the clock, by up to a lease.
	return pause(ctx, 2*time.Second)
}

// judge takes a last look at each player.
func (d *drill) judge(ctx context.Context) error {
	if err := d.restart(ctx); err != nil {
		return err
	}
	var findings []error
	for _, p := range d.players {
		if err := (&tab{drill: d, player: p}).glance(ctx); err != nil {
			return err
		}
		d.report.Add(&p.History)
		findings = append(findings, p.Audit(), p.Linearize())
	}
	return errors.Join(append(findings, d.verify(ctx))...)
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// verify has the server's own command replay every journal against the stored state.
func (d *drill) verify(ctx context.Context) error {
	if out, err := exec.CommandContext(ctx, d.Binary, "verify", "--db", d.DB).CombinedOutput(); err != nil {
		return fmt.Errorf("tickless verify: %w: %s", err, out)
	}
	return nil
}
