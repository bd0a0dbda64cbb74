package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/server/client"
)

func (o *options) buildServer(ctx context.Context) (err error) {
	if o.Server == "" {
		o.Server, err = client.Build(ctx, o.Dir)
	}
	return err
}

// start runs a server on a new database, with its rate limits lifted.
func (o *options) start(ctx context.Context, flags ...string) (*client.Process, error) {
	dir, err := os.MkdirTemp(o.Dir, "db-")
	if err != nil {
		return nil, err
	}
	return o.startOn(ctx, filepath.Join(dir, "load.db"), flags...)
}

func (o *options) startOn(ctx context.Context, db string, flags ...string) (*client.Process, error) {
	return client.Start(ctx, o.Server, append(flags,
		"--registry", o.Registry, "--db", db, "--guest-rate", "0", "--command-rate", "0")...)
}

// connect makes n guests and connects each.
func connect(ctx context.Context, address string, n int) ([]client.Conn, error) {
	return connectAs(ctx, address, n, func(int) (string, error) {
		guest, err := client.NewGuest(ctx, address)
		return guest.Token, err
	})
}

func connectAs(ctx context.Context, address string, n int, tokenOf func(int) (string, error)) ([]client.Conn, error) {
	conns := make([]client.Conn, n)
	var group errgroup.Group
	group.SetLimit(32)
	for i := range conns {
		group.Go(func() error {
			token, err := tokenOf(i)
			if err == nil {
				conns[i], _, err = client.Connect(ctx, address, token)
			}
			return err
		})
	}
	return conns, group.Wait()
}

func disconnect(conns []client.Conn) {
	for _, c := range conns {
		if c.Conn != nil {
			_ = c.CloseNow() // the measurement is over
		}
	}
}

func (o *options) measureIdle(ctx context.Context, out io.Writer) (err error) {
	server, err := o.start(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	empty, err := usageOf(server)
	if err != nil {
		return err
	}
	conns, err := connect(ctx, server.Address, o.Idle)
	defer disconnect(conns)
	if err != nil {
		return err
	}
	for _, c := range conns {
		c.CloseRead(ctx) // answers pings
	}
	before, err := usageOf(server)
	if err != nil {
		return err
	}
	select {
	case <-time.After(o.For):
	case <-ctx.Done():
		return ctx.Err()
	}
	after, err := usageOf(server)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%d idle connections: %.1f KiB resident each, %.2f%% of a core over %v\n", o.Idle,
		float64(after.resident-empty.resident)/1024/float64(o.Idle), 100*(after.cpu-before.cpu).Seconds()/o.For.Seconds(), o.For)
	return err
}

type usage struct {
	resident int
	cpu      time.Duration
}

func usageOf(server *client.Process) (usage, error) {
	proc, err := procfs.NewProc(server.Process.Pid)
	if err != nil {
		return usage{}, err
	}
	stat, err := proc.Stat()
	return usage{stat.ResidentMemory(), time.Duration(stat.CPUTime() * float64(time.Second))}, err
}
