package main

import (
	"fmt"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/rig"
)

// The rows of durable commands on SQLite.

func (b *bench) echoRow() error {
	echo, err := b.echo()
	if err == nil {
		b.add(echo.line(count(b.connections) + " connections, nothing stored"))
	}
	return err
}

func (b *bench) sqliteRow() error {
	ours, err := b.measureAlone(b.setUp(b.usual("sqlite", b.connections)))
	if err != nil {
		return err
	}
	l := ours.line(count(b.connections) + " connections, one in flight")
	for _, peer := range []struct {
		name    string
		measure func() (throughput, error)
		target  float64
	}{
		{"a transaction each", b.unbatched, 12},
		{"bare commits", b.commit, 0},
		{"Redis", b.redis, 1},
		{"echo", b.echo, 0},
	} {
		if theirs, err := peer.measure(); err == nil {
			b.add(l.against(peer.name, ours, theirs, peer.target))
			l = line{}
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
	b.add(line{"one player", "p50 " + durationText(ours.p50), "a bare commit " + durationText(bare.p50), atMost(ours.p50.Seconds()/bare.p50.Seconds(), 1.3), ours.cpu})
	echo, err := b.echoOn(1)
	if lowerBound := bare.p50 + echo.p50; err == nil {
		b.add(line{beside: "that and an echo " + durationText(lowerBound), score: ratio(ours.p50.Seconds() / lowerBound.Seconds())})
	}
	return err
}
