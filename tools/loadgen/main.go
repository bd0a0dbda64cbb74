// Command loadgen measures one server on loopback, with any game and any number
// of players: its durable commands a second, what idle players cost it, and how
// it bears floods and the operator's commands. tools/peers has the standard set.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

type options struct {
	rig.Flags
	Registry    string        `type:"existingfile" help:"The game. Without one, Miner Loop is played."`
	Act         string        `help:"The action to send, by default the first. Its perSecond is lifted, so that no click is refused as too fast."`
	Connections []int         `default:"1,64,1000" help:"The numbers of players to measure with."`
	InFlight    int           `default:"1" help:"Unanswered commands per player."`
	For         time.Duration `default:"5s" help:"The length of each measurement."`
	Baseline    bool          `default:"true" negatable:"" help:"Also measure one transaction per command."`
	Idle        int           `placeholder:"N" help:"Measure the memory and CPU of N idle connections instead (Linux only)."`
	Operations  int           `placeholder:"N" help:"Import N players instead, and measure the operator's commands on them, beside the most --connections."`
	Rounds      int           `default:"3" help:"How often --operations changes the content and backs up."`
	Think       time.Duration `help:"How long a player waits after an answer. With none, the server is saturated."`

	floodOptions

	rig  *rig.Rig
	game *rig.Game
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
	if o.InFlight < 1 || o.InFlight > crowd.MaxInFlight {
		return fmt.Errorf("--in-flight must be from 1 to %d", crowd.MaxInFlight)
	}
	if o.Players < 1 || o.For <= 0 {
		return errors.New("--players and --for must be above 0")
	}
	return nil
}

func (o *options) run(ctx context.Context, out io.Writer) (err error) {
	o.rig, err = rig.Open(ctx, o.Flags)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, o.rig.Close()) }()
	switch err := o.readGame(); {
	case err != nil:
		return err
	case len(o.Flood) > 0:
		return o.measureFloods(ctx, out)
	case o.Idle > 0:
		return o.measureIdle(ctx, out)
	case o.Operations > 0:
		return o.measureOperations(ctx, out)
	}
	return o.measureThroughput(ctx, out)
}

func (o *options) readGame() (err error) {
	data := minerloop.Registry
	if o.Registry != "" {
		data, err = os.ReadFile(o.Registry)
		if err != nil {
			return err
		}
	}
	o.game, err = o.rig.Game(data, o.Act)
	return err
}
