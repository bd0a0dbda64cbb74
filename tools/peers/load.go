package main

import (
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/server/client"
	"example.com/tickless/tools/loadgen/crowd"
	"example.com/tickless/tools/loadgen/rig"
)

// pace is how fast a server, or a peer, answered.
type pace struct {
	rate     float64
	p50, p99 time.Duration
	cpu      rig.Spent
}

func paceOf(r crowd.Result, cpu rig.Spent) pace {
	return pace{r.Rate(), r.Percentile(50), r.Percentile(99), cpu}
}

func (p pace) line(work string) line {
	return line{work: work, result: fmt.Sprintf("%s, p99 %s", perSecond(p.rate), span(p.p99)), cpu: p.cpu}
}

// against sets a pace beside another, with the least ratio that is wanted, or 0.
func (l line) against(name string, ours, theirs pace, target float64) line {
	l.beside, l.score = name+" "+perSecond(theirs.rate), atLeast(ours.rate/theirs.rate, target)
	return l
}

// trial is a server under one load.
type trial struct {
	// name is that of its profile.
	name  string
	site  *rig.Site
	flags []string
	// hellos brings in the players, once the server runs.
	hellos func(server *client.Process) ([]string, error)
	load   crowd.Load
}

// usual is new Miner Loop players on a new database, each with one click in flight.
func (b *bench) usual(name string, players int) trial {
	return trial{name: name, site: b.rig.Site(b.minerLoop), hellos: b.guests(players, client.Hello), load: crowd.Act(b.minerLoop.Act)}
}

func (b *bench) guests(players int, hello func(token string) string) func(*client.Process) ([]string, error) {
	return func(server *client.Process) ([]string, error) {
		return rig.Guests(b.ctx, server.Address, players, hello)
	}
}

func (b *bench) try(t trial) (p pace, err error) {
	err = b.serve(t.site, func(server *client.Process) error {
		hellos, err := t.hellos(server)
		if err != nil {
			return err
		}
		c, err := crowd.Connect(b.ctx, hellos, server.Address)
		if err != nil {
			return err
		}
		defer c.Close()
		if _, err := b.play(c, t.load, b.warmUp(), server); err != nil {
			return err
		}
		return b.profile(t.name, t.site, server, b.For, func() (err error) {
			p, err = b.play(c, t.load, b.For, server)
			return err
		})
	}, t.flags...)
	return p, err
}

func (b *bench) warmUp() time.Duration { return b.For / 5 }

// serve runs a server for as long as work takes.
func (b *bench) serve(site *rig.Site, work func(*client.Process) error, flags ...string) error {
	server, err := site.Serve(b.ctx, flags...)
	if err != nil {
		return err
	}
	err = work(server)
	return errors.Join(err, server.Stop())
}

func (b *bench) play(c *crowd.Crowd, load crowd.Load, length time.Duration, server *client.Process) (pace, error) {
	result, cpu, err := rig.Play(b.ctx, c, load, length, server.Process)
	if err == nil && result.Refused > 0 {
		err = fmt.Errorf("the game refused %d of %d commands", result.Refused, len(result.Answers))
	}
	return paceOf(result, cpu), err
}

// serveEcho runs the echo server for as long as work takes.
func (b *bench) serveEcho(work func(*client.Process) error) error {
	binary, err := b.build("tools/peers/echo")
	if err != nil {
		return err
	}
	server, err := client.Start(b.ctx, binary)
	if err != nil {
		return err
	}
	defer server.Kill()
	return work(server)
}

// echo is the pace of the same client with the same messages, against a server that only repeats them.
func (b *bench) echo(inFlight int) (pace, error) {
	load := crowd.Act(b.minerLoop.Act)
	load.InFlight = inFlight
	return once(b, fmt.Sprint("echo ", inFlight), func() (p pace, err error) {
		err = b.serveEcho(func(server *client.Process) error {
			c, err := crowd.ConnectToEcho(b.ctx, b.connections, server.Address)
			if err != nil {
				return err
			}
			defer c.Close()
			if _, err = b.play(c, load, b.warmUp(), server); err == nil {
				p, err = b.play(c, load, b.For, server)
			}
			return err
		})
		return p, err
	})
}
