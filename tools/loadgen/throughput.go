package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

const row = "%11v  %-12v %11v %9v %9v %8v %14v %14v %12v\n"

func (o *options) measureThroughput(ctx context.Context, out io.Writer) error {
	_, err := fmt.Fprintf(out, row, "connections", "transactions", "commands/s", "p50", "p99", "refused", "server CPU/cmd", "client CPU/cmd", "x baseline")
	for i := 0; i < len(o.Connections) && err == nil; i++ {
		err = o.compare(ctx, out, o.Connections[i])
	}
	return err
}

func (o *options) compare(ctx context.Context, out io.Writer, players int) error {
	var baseline float64
	show := func(name string, flags ...string) error {
		r, each, err := o.measure(ctx, players, flags...)
		if err != nil {
			return err
		}
		ratio := ""
		if baseline > 0 {
			ratio = fmt.Sprintf("%.2f", r.Rate()/baseline)
		}
		baseline = r.Rate()
		_, err = fmt.Fprintf(out, row, players, name, int(r.Rate()), r.Percentile(50), r.Percentile(99), r.Refused, each.Server, each.Client, ratio)
		return err
	}
	if o.Baseline {
		if err := show("one each", "--batch", "1"); err != nil {
			return err
		}
	}
	return show("shared")
}

func (o *options) measure(ctx context.Context, players int, flags ...string) (r crowd.Result, each rig.Spent, err error) {
	server, err := o.rig.Site(o.game).Serve(ctx, flags...)
	if err != nil {
		return r, each, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	c, err := connectGuests(ctx, players, server.Address)
	if err != nil {
		return r, each, err
	}
	defer c.Close()
	return rig.Play(ctx, c, o.load(), o.For, server.Process)
}

func connectGuests(ctx context.Context, players int, addresses ...string) (*crowd.Crowd, error) {
	hellos, err := rig.Guests(ctx, addresses[0], players, client.Hello)
	if err != nil {
		return nil, err
	}
	return crowd.Connect(ctx, hellos, addresses...)
}

func (o *options) load() crowd.Load {
	load := crowd.Act(o.game.Act)
	load.InFlight, load.Think = o.InFlight, o.Think
	return load
}

func (o *options) measureIdle(ctx context.Context, out io.Writer) (err error) {
	server, err := o.rig.Site(o.game).Serve(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	idling, err := rig.Idle(ctx, server, o.Idle, o.For, func() (*crowd.Crowd, error) { return connectGuests(ctx, o.Idle, server.Address) })
	if err == nil {
		_, err = fmt.Fprintf(out, "%d idle connections: %.1f KiB resident each, %.2f%% of a core over %v\n", o.Idle, idling.Each/1024, 100*idling.Cores, o.For)
	}
	return err
}
