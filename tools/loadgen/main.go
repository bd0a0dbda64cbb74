// Command loadgen measures durable commands a second. It starts the server as
// another process on loopback, once as shipped and once with a transaction for
// each command, and prints both with their ratio.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

type options struct {
	Server      string        `type:"existingfile" help:"The tickless binary. Without one, it is built from this module."`
	Registry    string        `type:"existingfile" help:"The game. Without one, Miner Loop is played."`
	Act         string        `default:"mine" help:"The action to send. Its perSecond is lifted, so that no click is refused as too fast."`
	Connections []int         `default:"1,64,1000" help:"The numbers of players to measure with."`
	InFlight    int           `default:"1" help:"Unanswered commands per player."`
	For         time.Duration `default:"5s" help:"The length of each measurement."`
	Baseline    bool          `default:"true" negatable:"" help:"Also measure one transaction per command."`
	Idle        int           `placeholder:"N" help:"Measure the memory and CPU of N idle connections instead (Linux only)."`
	Operations  int           `placeholder:"N" help:"Import N players instead, and measure the operator's commands on them, beside the most --connections."`
	Rounds      int           `default:"3" help:"How often --operations changes the content and backs up."`
	Think       time.Duration `help:"How long a player waits after an answer. With none, the server is saturated."`
	Dir         string        `type:"existingdir" default:"." help:"Where the databases go for the run. A RAM disk gives false figures."`

	floodOptions

	game *registry.Game
}

func main() {
	var o options
	call := kong.Parse(&o, kong.Name("loadgen"), kong.Description("Measures a Tickless server on loopback."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := o.run(ctx, os.Stdout)
	stop()
	call.FatalIfErrorf(err)
}

// Validate is called by kong.
func (o *options) Validate() error {
	for _, n := range o.Connections {
		if n < 1 {
			return errors.New("--connections must each be at least 1")
		}
	}
	if o.InFlight < 1 || o.Players < 1 || o.For <= 0 {
		return errors.New("--in-flight, --players and --for must be above 0")
	}
	return nil
}

func (o *options) run(ctx context.Context, out io.Writer) (err error) {
	if o.Dir, err = os.MkdirTemp(o.Dir, "loadgen-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(o.Dir)) }()
	if err := errors.Join(o.writeGame(), o.buildServer(ctx)); err != nil {
		return err
	}
	if len(o.Flood) > 0 {
		return o.measureFloods(ctx, out)
	}
	if o.Idle > 0 {
		return o.measureIdle(ctx, out)
	}
	if o.Operations > 0 {
		return o.measureOperations(ctx, out)
	}
	_, err = fmt.Fprintf(out, row, "connections", "transactions", "commands/s", "p50", "p99", "refused", "server CPU/cmd", "x baseline")
	for i := 0; i < len(o.Connections) && err == nil; i++ {
		err = o.compare(ctx, out, o.Connections[i])
	}
	return err
}

const row = "%11v  %-12v %11v %9v %9v %8v %14v %12v\n"

func (o *options) compare(ctx context.Context, out io.Writer, players int) error {
	show := func(name string, r result, ratio string) error {
		_, err := fmt.Fprintf(out, row, players, name, int(r.rate()), r.percentile(50), r.percentile(99), r.refused, r.cpuPerCommand(), ratio)
		return err
	}
	shipped, err := o.measure(ctx, players)
	if err != nil {
		return err
	}
	if !o.Baseline {
		return show("shared", shipped, "")
	}
	baseline, err := o.measure(ctx, players, "--batch", "1")
	if err != nil {
		return err
	}
	return errors.Join(show("one each", baseline, ""), show("shared", shipped, fmt.Sprintf("%.2f", shipped.rate()/baseline.rate())))
}

func (o *options) writeGame() (err error) {
	data := minerloop.Registry
	if o.Registry != "" {
		if data, err = os.ReadFile(o.Registry); err != nil {
			return err
		}
	}
	game, err := registry.Decode(data)
	if err != nil {
		return err
	}
	i, found := game.Find(o.Act)
	if !found || game.Entries[i].Kind != registry.Action {
		return fmt.Errorf("--act: %s has no action %q", game.ID, o.Act)
	}
	game.Entries[i].PerSecond = decimal.New(1, 9)
	o.Registry, o.game = filepath.Join(o.Dir, "registry.json"), game
	return o.writeVersion(game.Name)
}

// writeVersion stores the game under a name, which is enough to make it other content.
func (o *options) writeVersion(name string) error {
	o.game.Name = name
	if problems := o.game.Link(); len(problems) > 0 {
		return problems[0]
	}
	return os.WriteFile(o.Registry, o.game.Encode(), 0o600)
}
