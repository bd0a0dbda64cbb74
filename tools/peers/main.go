// Command peers measures Tickless beside its peers in one run, and prints one
// report of results, ratios and targets. Run it from within the module, on Linux.
//
// A row whose peer is not installed says what to install, and the rest go on.
// A missed target is a result: only a row that fails makes the exit code 1.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/tickless/internal/proof/rig"
)

// row adds one or more lines to the report.
type row struct {
	name    string
	measure func(*bench) error
}

var rows = []row{
	{"echo", (*bench).echoRow},
	{"redis", (*bench).redisRow},
	{"commit", (*bench).commitRow},
	{"sqlite", (*bench).sqliteRow},
	{"large", (*bench).largeRow},
	{"eight", (*bench).eightRow},
	{"watching", (*bench).watchingRow},
	{"tls", (*bench).tlsRow},
	{"crowded", (*bench).crowdedRow},
	{"tables", (*bench).tablesRow},
	{"alone", (*bench).aloneRow},
	{"idle", (*bench).idleRow},
	{"reconnect", (*bench).reconnectRow},
	{"postgres", (*bench).postgresRow},
	{"numbers", (*bench).numbersRow},
	{"absence", (*bench).absenceRow},
	{"workloads", (*bench).workloadsRow},
	{"adventure", (*bench).adventureRow},
	{"items", (*bench).itemsRow},
	{"contentc", (*bench).contentcRow},
	{"random", (*bench).randomRow},
	{"page", (*bench).pageRow},
	{"guests", (*bench).guestsRow},
	{"admin", (*bench).adminRow},
	{"counting", (*bench).countingRow},
	{"screens", (*bench).screensRow},
	{"boards", (*bench).boardsRow},
	{"prizes", (*bench).prizesRow},
	{"guilds", (*bench).guildsRow},
}

type options struct {
	Only    []string      `enum:"${rows}" placeholder:"ROW" help:"Measure only these, and what they are compared with: ${enum}."`
	For     time.Duration `default:"4s" help:"The length of each load, after a fifth of it to warm up. Idle players are watched 15 times as long, up to the 50s between pings."`
	Profile string        `type:"existingdir" placeholder:"DIR" help:"Write a CPU profile of the server under each load to DIR/ROW.prof."`
	Shared  string        `type:"existingdir" env:"TICKLESS_SHARED" placeholder:"DIR" help:"The folder that has the conformance games under games/."`
	Large   string        `type:"existingdir" placeholder:"DIR" help:"A large game's folder. The default is the conformance game of that name."`
	rig.Flags
}

// size is how many there are of each thing.
type size struct {
	connections, crowd int
	// A crowded database has so many players, with so many receipts each.
	players, receipts int
	// pairs of servers measure a small difference.
	pairs int
}

var fullSize = size{connections: 1000, crowd: 15_000, players: 100_000, receipts: 20, pairs: 8}

func main() {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	var o options
	call := kong.Parse(&o, kong.Name("peers"), kong.Description("Measures Tickless beside its peers, on loopback."), kong.Vars{"rows": strings.Join(names, ",")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := o.run(ctx, fullSize, os.Stdout, os.Stderr)
	stop()
	call.FatalIfErrorf(err)
}

// Validate is called by kong.
func (o *options) Validate() error {
	if o.For < 100*time.Millisecond {
		return errors.New("--for must be 100ms at least")
	}
	return nil
}

func (o *options) run(ctx context.Context, size size, out, progress io.Writer) error {
	b, err := openBench(ctx, *o, size)
	if err != nil {
		return err
	}
	for _, r := range rows {
		if ctx.Err() != nil || len(o.Only) > 0 && !slices.Contains(o.Only, r.name) {
			continue
		}
		start := time.Now()
		fmt.Fprintf(progress, "%s… ", r.name)
		b.report.row = r.name
		if failure := b.skipIfMissing(r.measure(b)); failure != nil {
			b.add(line{work: "failed: the cause is below"})
			err = errors.Join(err, fmt.Errorf("%s: %w", r.name, failure))
		}
		fmt.Fprintln(progress, time.Since(start).Round(100*time.Millisecond))
	}
	return errors.Join(err, b.report.print(out), b.rig.Close())
}
