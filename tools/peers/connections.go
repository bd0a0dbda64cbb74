package main

import (
	"fmt"
	"time"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// The rows of players who arrive, or only stay.

// pingEvery is the server's default. Watched for so long, each idle player is pinged once.
const pingEvery = 50 * time.Second

func (b *bench) idleRow() error {
	var ours, echo rig.Idling
	err := b.serveEcho(func(server *client.Process) (err error) {
		echo, err = rig.Idle(b.ctx, server, b.crowd, b.warmUp(), func() (*crowd.Crowd, error) { return crowd.ConnectToEcho(b.ctx, nil, b.crowd, server.Address) })
		return err
	})
	if err != nil {
		return err
	}
	site, length := b.rig.Site(b.minerLoop), min(pingEvery, 15*b.For)
	if _, err := b.populate(site, b.crowd, rig.Record{Amounts: map[string]string{"miner": "3"}}); err != nil {
		return err
	}
	err = b.serve(site, func(server *client.Process) error {
		return b.profile("idle", site, server, length, func() (err error) {
			ours, err = rig.Idle(b.ctx, server, b.crowd, length, func() (*crowd.Crowd, error) { return b.connectAll(server) })
			return err
		})
	})
	if err != nil {
		return err
	}
	kib := func(i rig.Idling) string { return figure(i.Each/1024) + " KiB each" }
	b.add(line{work: count(b.crowd) + " players' memory", result: kib(ours), beside: "echo " + kib(echo),
		score: ratio(ours.Each/echo.Each).judged(ours.Each <= 32<<10, "≤ 32 KiB")})
	cpu := line{work: "their CPU over " + durationText(length), result: figure(100*ours.Cores) + "% of a core"}
	if length >= pingEvery {
		cpu.score = score{}.judged(ours.Cores < 0.02, "< 2%")
	} else {
		cpu.work += ", which is short of a ping"
	}
	b.add(cpu)
	return nil
}

func (b *bench) connectAll(server *client.Process) (*crowd.Crowd, error) {
	return crowd.Connect(b.ctx, rig.Imported(b.crowd, b.crowd), server.Address)
}

// arrival is a whole crowd connecting at once.
type arrival struct {
	took     time.Duration
	cpu      rig.Spent
	returned int
}

func (b *bench) arrive(server *client.Process, connect func() (*crowd.Crowd, error)) (arrival, *crowd.Crowd, error) {
	start, spent := time.Now(), rig.Meter(server.Process)
	c, err := connect()
	return arrival{time.Since(start), spent().Per(b.crowd), c.Returned()}, c, err
}

func (b *bench) reconnectRow() error {
	var ours, echo arrival
	var c *crowd.Crowd
	err := b.serveEcho(func(server *client.Process) (err error) {
		echo, c, err = b.arrive(server, func() (*crowd.Crowd, error) { return crowd.ConnectToEcho(b.ctx, nil, b.crowd, server.Address) })
		c.Close()
		return err
	})
	if err != nil {
		return err
	}
	site := b.rig.Site(b.minerLoop)
	away := rig.Record{Amounts: map[string]string{"ore": "500", "miner": "20", "pickaxe": "1"}, LastSeen: time.Now().Add(-month)}
	if _, err := b.populate(site, b.crowd, away); err != nil {
		return err
	}
	err = b.serve(site, func(server *client.Process) error {
		// The players stay until the profile has ended, so that their leaving is not in it.
		defer func() { c.Close() }()
		return b.profile("reconnect", site, server, max(b.For, 4*echo.took), func() (err error) {
			ours, c, err = b.arrive(server, func() (*crowd.Crowd, error) { return b.connectAll(server) })
			return err
		})
	})
	if err != nil {
		return err
	} else if ours.returned != b.crowd {
		return fmt.Errorf("only %d of %d welcomes told of an absence", ours.returned, b.crowd)
	}
	b.add(line{work: "echo accepts " + count(b.crowd), result: durationText(echo.took), cpu: echo.cpu})
	b.add(line{count(b.crowd) + " welcomed after a month", durationText(ours.took), "echo " + durationText(echo.took), atMost(ours.took.Seconds()/echo.took.Seconds(), 3), ours.cpu})
	return nil
}

func (b *bench) guestsRow() error {
	crowded, err := b.crowded(b.players)
	if err != nil {
		return err
	}
	few, err := b.makeGuests("guests", b.rig.Site(b.minerLoop))
	if err != nil {
		return err
	}
	many, err := b.makeGuests("guests-crowded", crowded)
	if err != nil {
		return err
	}
	b.add(line{work: "POST /v1/guests, 32 at a time", result: perSecond(few.rate), cpu: few.cpu})
	b.add(line{work: "with " + count(b.players) + " players stored", result: perSecond(many.rate), cpu: many.cpu}.against("with none", many, few, 0))
	return nil
}

func (b *bench) makeGuests(name string, site *rig.Site) (p throughput, err error) {
	err = b.serve(site, func(server *client.Process) error {
		return b.profile(name, site, server, b.For/2, func() error {
			spent := rig.Meter(server.Process)
			rounds, err := repeat(b.For/2, func() error {
				_, err := rig.Guests(b.ctx, server.Address, b.connections, client.Hello)
				return err
			})
			p = throughput{rate: rounds.Rate() * float64(b.connections), cpu: spent().Per(len(rounds.Answers) * b.connections)}
			return err
		})
	})
	return p, err
}
