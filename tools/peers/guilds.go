package main

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

const quarry = `package quarry
id: "quarry", name: "Quarry"
resources: {ore: {}, coins: start: 1e9}
actions: mine: gain: ore: 1
generators: miner: {start: 1, produces: ore: 1}
guilds: resources: fund: from: "coins"
guilds: upgrades: drill: {cost: {}, effects: [{on: "miner", mul: 2}]}
`

func (b *bench) quarry(more string) (*rig.Game, error) {
	compiled := compile.Text(quarry + more)
	if err := compiled.Err(); err != nil {
		return nil, err
	}
	return b.rig.Game(compiled.Game.Encode(), "")
}

func (b *bench) guildsRow() error {
	const members = 5
	game, err := b.quarry("")
	if err != nil {
		return err
	}
	loners := b.usual("", b.connections)
	loners.site = b.rig.Site(game)
	clicks := loners
	clicks.name, clicks.site, clicks.prepare = "members", b.rig.Site(game), func(c *crowd.Crowd) error { return formGuilds(c, members) }
	donations := clicks
	donations.name, donations.site = "donations", b.rig.Site(game)
	donations.load.Command = fmt.Sprintf(`{"type":"command","id":"%s","op":"guild","do":"donate","target":"fund","value":1}`, uuid.Nil)
	if err := b.compareWithUsual(fmt.Sprintf("donations in %d guilds of %d", b.connections/members, members), donations, 0.5); err != nil {
		return err
	}
	member, loner, err := b.measureInterleaved(b.setUp(clicks), b.setUp(loners))
	if err != nil {
		return err
	}
	b.add(line{work: "the server's CPU for a member's click", result: durationText(member.cpu.Server), beside: "a loner's " + durationText(loner.cpu.Server),
		score: atMost(member.cpu.Server.Seconds()/loner.cpu.Server.Seconds(), 1.1)})
	f, err := b.goBench("engine/admin", "ReturnAcrossPurchases", "-benchtime", "3x")
	if err != nil {
		return err
	}
	took := f.nanos("ReturnAcrossPurchases")
	b.add(line{work: "a return across 1,000 purchases", result: nanos(took), score: score{}.judged(took < 20e6, "< 20 ms")})
	return f.err
}

// formGuilds has each founder buy the drill, so that all members have a perk.
func formGuilds(c *crowd.Crowd, members int) error {
	return c.InParties(members, func(party, place int) []string {
		name := fmt.Sprint("Quarry ", party)
		if place == 0 {
			return []string{fmt.Sprintf(`"op":"guild","do":"found","text":%q`, name), `"op":"guild","do":"buy","target":"drill"`}
		}
		code, _ := admin.FindGuild("name:" + name)
		return []string{fmt.Sprintf(`"op":"guild","do":"join","guild":%q`, code)}
	})
}

// prizesRow compares the latency of players who click ten times a second, before a board of absent players is settled and while it is.
func (b *bench) prizesRow() error {
	game, err := b.quarry("")
	if err != nil {
		return err
	}
	site := b.rig.Site(game)
	if _, err := b.populate(site, b.players, rig.Record{}); err != nil {
		return err
	}
	now := time.Now().UTC()
	site.Game, err = b.quarry(fmt.Sprintf(`leaderboards: most: {score: "lifetime(ore)", period: {from: %q, until: %q}, prizes: [{share: 0.1, gain: coins: 1}]}`,
		now.Add(-time.Hour).Format(time.RFC3339), now.Add(10*time.Second+b.For).Format(time.RFC3339)))
	if err != nil {
		return err
	}
	return b.serve(site, func(server *client.Process) error { return b.settle(site, server) }, "--admin-listen", "127.0.0.1:0")
}

func (b *bench) settle(site *rig.Site, server *client.Process) error {
	call, err := b.connectAdmin(site, server)
	if err != nil {
		return err
	}
	isSettling := func() bool {
		metrics, failure := call("GET", "/metrics", "")
		err = errors.Join(err, failure, b.ctx.Err())
		return !bytes.Contains(metrics, []byte("\ntickless_settling_players 0\n"))
	}
	c, err := crowd.Connect(b.ctx, rig.Imported(b.connections, b.players), server.Address)
	if err != nil {
		return err
	}
	defer c.Close()
	load := crowd.Act(site.Game.Act)
	load.Think = 100 * time.Millisecond
	run := b.runner(c, load, server)
	before, err := run(b.For)
	for deadline := time.Now().Add(time.Minute); err == nil && !isSettling(); clock.Sleep(b.ctx, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the prizes never waited for a score")
		}
	}
	start, worst := time.Now(), time.Duration(0)
	for err == nil && isSettling() {
		during, failure := run(b.For)
		worst, err = max(worst, during.p99), errors.Join(err, failure)
	}
	b.add(line{work: fmt.Sprintf("the worst p99 while %s players are settled, in %s", count(b.players), durationText(time.Since(start))), result: durationText(worst),
		beside: "before " + durationText(before.p99), score: atMost(worst.Seconds()/before.p99.Seconds(), 2)})
	return err
}
