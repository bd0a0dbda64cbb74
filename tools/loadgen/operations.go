package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// operationTarget is the most that an operator's work should multiply the players' p99 by.
const operationTarget = 2

// afterChange is how long a content change is taken to last. A shorter window is a harder test.
const afterChange = time.Second

// bench is the operator's commands on one database.
type bench struct {
	*options
	site *rig.Site
	out  io.Writer
}

// window is a stretch of the load in which something was going on.
type window struct {
	name        string
	from, until time.Time
}

func (o *options) measureOperations(ctx context.Context, out io.Writer) error {
	b := bench{options: o, site: o.rig.Site(o.game), out: out}
	server, err := b.site.Serve(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(b.besideServer(ctx, server), server.Stop()); err != nil {
		return err
	}
	verify, err := b.site.Operate(ctx, "verify")
	if err := b.show("verify")(verify, err); err != nil {
		return err
	}
	var events float64
	if _, err := fmt.Sscanf(verify.Output, "Replayed %f", &events); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "verify: %.0f events a second per core\n", events/verify.CPU.Seconds())
	return err
}

func (b *bench) besideServer(ctx context.Context, server *client.Process) error {
	if err := errors.Join(b.show("import")(b.site.Import(ctx, b.Operations, b.record)), b.game.Rename("next")); err != nil {
		return err
	}
	if err := b.show("content try")(b.site.Operate(ctx, "content", "try", b.game.Path)); err != nil {
		return err
	}
	c, err := crowd.Connect(ctx, rig.Imported(min(slices.Max(b.Connections), b.Operations), b.Operations), server.Address)
	if err != nil {
		return err
	}
	defer c.Close()
	var total crowd.Result
	var group errgroup.Group
	playing, stop := context.WithCancel(ctx)
	group.Go(func() (err error) {
		total, err = c.Play(playing, b.load())
		return err
	})
	windows, err := b.runOperations(ctx)
	stop()
	if err := errors.Join(err, group.Wait()); err != nil {
		return err
	}
	return b.report(total, windows)
}

func (b *bench) record(player int) rig.Record {
	amounts := map[string]string{}
	for i := range b.game.Entries {
		if e := &b.game.Entries[i]; registry.Quantities.Has(e.Kind) {
			amounts[e.ID] = fmt.Sprint(player % 7)
		}
	}
	return rig.Record{Amounts: amounts}
}

// runOperations alternates steady load with content changes and backups.
func (b *bench) runOperations(ctx context.Context) (windows []window, err error) {
	steady := func() {
		from := time.Now()
		time.Sleep(b.For)
		windows = append(windows, window{"steady", from.Add(b.For / 5), time.Now()})
	}
	for round := range b.Rounds {
		steady()
		if err := b.game.Rename(fmt.Sprint("round ", round)); err != nil {
			return nil, err
		}
		push, err := b.site.Operate(ctx, "content", "push", b.game.Path)
		if err != nil {
			return nil, err
		}
		since, err := time.Parse(time.RFC3339, strings.TrimSuffix(push.Output[strings.LastIndex(push.Output, " ")+1:], "."))
		if err != nil {
			return nil, err
		}
		time.Sleep(afterChange)
		windows = append(windows, window{"content change", since, since.Add(afterChange)})

		steady()
		from := time.Now()
		if _, err := b.site.Operate(ctx, "backup", b.rig.Path("backup.db")); err != nil {
			return nil, err
		}
		windows = append(windows, window{"backup", from, time.Now()})
	}
	return windows, nil
}

func (b *bench) report(total crowd.Result, windows []window) error {
	var steady crowd.Result
	for _, w := range windows {
		// A command counts if any of its wait fell in the window.
		within := total.Only(func(a crowd.Answer) bool { return a.Came >= w.from.UnixNano() && a.Sent <= w.until.UnixNano() })
		within.Elapsed = w.until.Sub(w.from)
		if len(within.Answers) == 0 {
			return fmt.Errorf("no command was answered during the %s", w.name)
		}
		if w.name == "steady" {
			steady = within
			continue
		}
		_, err := fmt.Fprintf(b.out, "%s: p99 %v over %v, %.2fx the %v of the steady %.0f commands/s before it; %s\n", w.name, within.Percentile(99),
			within.Elapsed.Round(time.Millisecond), within.Percentile(99).Seconds()/steady.Percentile(99).Seconds(), steady.Percentile(99), steady.Rate(),
			verdict(within.Percentile(99), steady.Percentile(99), operationTarget))
		if err != nil {
			return err
		}
	}
	return nil
}

// show prints what a command cost, unless it failed.
func (b *bench) show(name string) func(rig.Run, error) error {
	return func(run rig.Run, err error) error {
		if err == nil {
			_, err = fmt.Fprintf(b.out, "%s: %v, %v of CPU, at most %d MiB: %s\n", name,
				run.Took.Round(time.Millisecond), run.CPU.Round(time.Millisecond), run.Resident>>20, run.Output)
		}
		return err
	}
}
