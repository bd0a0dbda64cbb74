package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server/client"
)

// afterChange is how long a content change is taken to last. A shorter window is a harder test.
const afterChange = time.Second

// bench is the operator's commands on one database.
type bench struct {
	*options
	db  string
	out io.Writer
}

// window is a stretch of the load in which something was going on.
type window struct {
	name        string
	from, until time.Time
}

func (o *options) measureOperations(ctx context.Context, out io.Writer) error {
	b := bench{options: o, db: filepath.Join(o.Dir, "operations.db"), out: out}
	server, err := o.startOn(ctx, b.db)
	if err != nil {
		return err
	}
	if err := errors.Join(b.besideServer(ctx, server), server.Stop()); err != nil {
		return err
	}
	said, cpu, err := b.timed(ctx, "verify")
	if err != nil {
		return err
	}
	var events float64
	if _, err := fmt.Sscanf(said, "Replayed %f", &events); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "verify: %.0f events a second per core\n", events/cpu.Seconds())
	return err
}

func (b *bench) besideServer(ctx context.Context, server *client.Process) error {
	players := filepath.Join(b.Dir, "players.jsonl")
	if err := errors.Join(b.writePlayers(players), b.writeVersion("next")); err != nil {
		return err
	}
	for _, args := range [][]string{{"import", players}, {"content", "try", b.Registry}} {
		if _, _, err := b.timed(ctx, args...); err != nil {
			return err
		}
	}
	n := min(slices.Max(b.Connections), b.Operations)
	// Those who play are spread over all the rows.
	conns, err := connectAs(ctx, server.Address, n, func(i int) (string, error) { return token(i * (b.Operations / n)), nil })
	defer disconnect(conns)
	if err != nil {
		return err
	}
	var total result
	var group errgroup.Group
	playing, stop := context.WithCancel(ctx)
	group.Go(func() (err error) {
		total, err = b.load(playing, conns)
		return err
	})
	windows, err := b.disturb(ctx)
	stop()
	if err := errors.Join(err, group.Wait()); err != nil {
		return err
	}
	return b.report(total, windows)
}

func token(player int) string { return fmt.Sprintf("a token for the load: %d", player) }

func (b *bench) writePlayers(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	for player := range b.Operations {
		var amounts []string
		for i := range b.game.Entries {
			if e := &b.game.Entries[i]; registry.Quantities.Has(e.Kind) {
				amounts = append(amounts, fmt.Sprintf("%q:%d", e.ID, player%7))
			}
		}
		fmt.Fprintf(out, `{"id":%d,"token":%q,"amounts":{%s}}`+"\n", player, token(player), strings.Join(amounts, ","))
	}
	return errors.Join(out.Flush(), file.Close())
}

// disturb alternates steady load with content changes and backups.
func (b *bench) disturb(ctx context.Context) (windows []window, err error) {
	steady := func() {
		from := time.Now()
		time.Sleep(b.For)
		windows = append(windows, window{"steady", from.Add(b.For / 5), time.Now()})
	}
	for round := range b.Rounds {
		steady()
		if err := b.writeVersion(fmt.Sprint("round ", round)); err != nil {
			return nil, err
		}
		said, _, err := b.operate(ctx, "content", "push", b.Registry)
		if err != nil {
			return nil, err
		}
		since, err := time.Parse(time.RFC3339, strings.TrimSuffix(said[strings.LastIndex(said, " ")+1:], "."))
		if err != nil {
			return nil, err
		}
		time.Sleep(afterChange)
		windows = append(windows, window{"content change", since, since.Add(afterChange)})

		steady()
		from, backup := time.Now(), filepath.Join(b.Dir, fmt.Sprint("backup-", round))
		if _, _, err := b.operate(ctx, "backup", backup); err != nil {
			return nil, err
		}
		windows = append(windows, window{"backup", from, time.Now()})
	}
	return windows, nil
}

func (b *bench) report(total result, windows []window) error {
	var steady result
	for _, w := range windows {
		within := result{elapsed: w.until.Sub(w.from)}
		for i, at := range total.answered {
			// A command counts if any of its wait fell in the window.
			if latency := total.latencies[i]; at >= w.from.UnixNano() && at-latency.Nanoseconds() <= w.until.UnixNano() {
				within.latencies = append(within.latencies, latency)
			}
		}
		if slices.Sort(within.latencies); len(within.latencies) == 0 {
			return fmt.Errorf("no command was answered during the %s", w.name)
		}
		if w.name == "steady" {
			steady = within
			continue
		}
		_, err := fmt.Fprintf(b.out, "%s: p99 %v over %v, %.2fx the %v of the steady %.0f commands/s before it\n", w.name, within.percentile(99),
			within.elapsed.Round(time.Millisecond), within.percentile(99).Seconds()/steady.percentile(99).Seconds(), steady.percentile(99), steady.rate())
		if err != nil {
			return err
		}
	}
	return nil
}

// timed is operate, and prints what it cost.
func (b *bench) timed(ctx context.Context, args ...string) (said string, cpu time.Duration, err error) {
	start := time.Now()
	said, used, err := b.operate(ctx, args...)
	if err == nil {
		_, err = fmt.Fprintf(b.out, "%s: %v, %v of CPU, at most %d MiB: %s\n", args[0],
			time.Since(start).Round(time.Millisecond), used.cpu.Round(time.Millisecond), used.resident>>20, said)
	}
	return said, used.cpu, err
}

// operate runs one command. Its memory is 0 where that cannot be read.
func (b *bench) operate(ctx context.Context, args ...string) (said string, used usage, err error) {
	var out bytes.Buffer
	command := exec.CommandContext(ctx, b.Server, append(args, "--db", b.db)...)
	command.Stdout, command.Stderr = &out, &out
	if err := command.Start(); err != nil {
		return "", used, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	proc, _ := procfs.NewProc(command.Process.Pid)
	for ticks := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-ticks:
			stat, _ := proc.Stat()
			used.resident = max(used.resident, stat.ResidentMemory())
		case err := <-ended:
			if err != nil {
				return "", used, fmt.Errorf("%s: %w: %s", args[0], err, &out)
			}
			used.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			return strings.TrimSpace(out.String()), used, nil
		}
	}
}
