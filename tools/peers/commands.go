package main

import (
	"fmt"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/rig"
)

// The rows of durable commands on SQLite.

func (b *bench) echoRow() error {
	echo, err := b.measureAlone(b.setUpEcho(b.connections, security{}))
	if err == nil {
		b.add(echo.line(count(b.connections) + " connections, nothing stored"))
	}
	return err
}

func (b *bench) sqliteRow() error {
	ours, echo, err := b.measureInterleaved(b.setUp(b.usual("sqlite", b.connections)), b.setUpEcho(b.connections, security{}))
	if err != nil {
		return err
	}
	b.add(ours.line(count(b.connections)+" connections, one in flight").against("echo", ours, echo, 0.8))
	for _, peer := range []struct {
		name    string
		measure func() (throughput, error)
		target  float64
	}{
		{"Redis", b.redis, 1},
		{"a transaction each", b.unbatched, 12},
		{"bare commits", b.commit, 0},
	} {
		if theirs, err := peer.measure(); err == nil {
			b.add(line{}.against(peer.name, ours, theirs, peer.target))
		} else if err := b.skipIfMissing(err); err != nil {
			return err
		}
	}
	return nil
}

// unbatched is the same server with a transaction for each command.
func (b *bench) unbatched() (throughput, error) {
	t := b.usual("unbatched", b.connections)
	t.flags = []string{"--batch", "1"}
	return b.measureAlone(b.setUp(t))
}

// compareWithUsual sets a trial beside the usual one.
func (b *bench) compareWithUsual(work string, t trial, target float64) error {
	varied, usual, err := b.measureInterleaved(b.setUp(t), b.setUp(b.usual("", b.connections)))
	if err == nil {
		b.add(varied.line(work).against("sqlite", varied, usual, target))
	}
	return err
}

func (b *bench) eightRow() error {
	t := b.usual("eight", b.connections)
	t.load.InFlight = 8
	return b.compareWithUsual("eight in flight", t, 2)
}

func (b *bench) watchingRow() error {
	t := b.usual("watching", b.connections)
	t.hellos = b.guests(b.connections, client.WatchingHello)
	return b.compareWithUsual("with updates, as the page has them", t, 0)
}

// tlsRow has players as they are on the internet: under TLS, and watching.
func (b *bench) tlsRow() error {
	secure, err := b.newSecurity()
	if err != nil {
		return err
	}
	t := b.usual("tls", b.connections)
	var hellos []string
	err = b.serve(t.site, func(plain *client.Process) (err error) {
		hellos, err = rig.Guests(b.ctx, plain.Address, b.connections, client.WatchingHello)
		return err
	})
	if err != nil {
		return err
	}
	t.flags, t.secure, t.hellos = secure.flags, secure.client, func(*client.Process) ([]string, error) { return hellos, nil }
	ours, echo, err := b.measureInterleaved(b.setUp(t), b.setUpEcho(b.connections, secure))
	if err == nil {
		b.add(ours.line("under TLS, with updates").against("a TLS echo", ours, echo, 0.7))
	}
	return err
}

func (b *bench) crowdedRow() (err error) {
	t := b.usual("crowded", b.connections)
	t.site, err = b.crowded(b.players)
	if err != nil {
		return err
	}
	t.hellos = func(*client.Process) ([]string, error) { return rig.Imported(b.connections, b.players), nil }
	return b.compareWithUsual(fmt.Sprintf("%s players, %s receipts", count(b.players), count(b.players*b.receipts)), t, 0.8)
}

func (b *bench) aloneRow() error {
	ours, bare, err := b.measureInterleaved(b.setUp(b.usual("alone", 1)), b.setUpCommits)
	if err != nil {
		return err
	}
	echo, err := b.measureAlone(b.setUpEcho(1, security{}))
	if least := bare.p50 + echo.p50; err == nil {
		beside := fmt.Sprintf("a bare commit %s and an echo %s", durationText(bare.p50), durationText(echo.p50))
		b.add(line{"one player", "p50 " + durationText(ours.p50), beside, atMost(ours.p50.Seconds()/least.Seconds(), 1.2), ours.cpu})
	}
	return err
}
