package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/edgetest"
	"example.com/tickless/internal/proof/rig"
)

// trial is a server under one load.
type trial struct {
	// name is that of its profile, if it is to have one.
	name  string
	site  *rig.Site
	flags []string
	// secure is the clients' TLS, if they have any.
	secure *tls.Config
	// hellos brings in the players, once the server runs.
	hellos func(server *client.Process) ([]string, error)
	// prepare, if set, is called once they have been welcomed.
	prepare func(*crowd.Crowd) error
	load    crowd.Load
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

// setUp connects the trial's players. A profile is taken afterwards, so that it is no part of the figures.
func (b *bench) setUp(t trial) loadSetup {
	return func(measure func(runner) error) error {
		return b.serve(t.site, func(server *client.Process) error {
			hellos, err := t.hellos(server)
			if err != nil {
				return err
			}
			c, err := crowd.ConnectUnder(b.ctx, t.secure, hellos, server.Address)
			if err != nil {
				return err
			}
			defer c.Close()
			if t.prepare != nil {
				if err := t.prepare(c); err != nil {
					return err
				}
			}
			run := b.runner(c, t.load, server)
			if err := measure(run); err != nil || b.Profile == "" || t.name == "" {
				return err
			}
			return b.profile(t.name, t.site, server, b.For, func() error {
				_, err := run(b.For)
				return err
			})
		}, t.flags...)
	}
}

// serve runs a server for as long as work takes.
func (b *bench) serve(site *rig.Site, work func(*client.Process) error, flags ...string) error {
	server, err := site.Serve(b.ctx, flags...)
	if err != nil {
		return err
	}
	err = work(server)
	return errors.Join(err, server.Stop())
}

func (b *bench) runner(c *crowd.Crowd, load crowd.Load, server *client.Process) runner {
	return func(length time.Duration) (throughput, error) {
		result, cpu, err := rig.Play(b.ctx, c, load, length, server.Process)
		if err == nil && result.Refused > 0 {
			err = fmt.Errorf("the game refused %d of %d commands", result.Refused, len(result.Answers))
		}
		return throughputOf(result, cpu), err
	}
}

// serveEcho runs the echo server for as long as work takes.
func (b *bench) serveEcho(work func(*client.Process) error, flags ...string) error {
	binary, err := b.build("tools/peers/echo")
	if err != nil {
		return err
	}
	server, err := client.Start(b.ctx, binary, flags...)
	if err != nil {
		return err
	}
	defer server.Kill()
	return work(server)
}

// setUpEcho is the same client with the same messages, against a server that only repeats them.
func (b *bench) setUpEcho(connections int, secure security) loadSetup {
	return func(measure func(runner) error) error {
		return b.serveEcho(func(server *client.Process) error {
			c, err := crowd.ConnectToEcho(b.ctx, secure.client, connections, server.Address)
			if err != nil {
				return err
			}
			defer c.Close()
			return measure(b.runner(c, crowd.Act(b.minerLoop.Act), server))
		}, secure.flags...)
	}
}

// security is what both ends need for TLS. Its zero value is for plain sockets.
type security struct {
	flags  []string
	client *tls.Config
}

func (b *bench) newSecurity() (security, error) {
	cert, key := b.rig.Path("cert.pem"), b.rig.Path("key.pem")
	roots, err := edgetest.Write(cert, key)
	return security{[]string{"--tls-cert", cert, "--tls-key", key}, &tls.Config{RootCAs: roots, ServerName: edgetest.Name}}, err
}
