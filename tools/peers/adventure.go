package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// adventureRow times a month of fighting and of gathering, in an RPG made of items, rolls and fights.
func (b *bench) adventureRow() error {
	if err := b.needBreakInfinity(); err != nil {
		return err
	}
	f, err := b.goBench("engine/core", "^BenchmarkYardstick$|^BenchmarkWorkload$/^fights$", "-benchtime", (b.For / 4).String())
	if err != nil {
		return err
	}
	run, err := rig.Time(b.command("node", "tools/peers/fight.cjs"))
	if err != nil {
		return err
	}
	script := readFigures(run.Output)
	fighting, byHand := f.nanos("Workload/fights/a_month_of_fighting"), script.nanos("Fight")
	b.add(line{work: "30 days of fighting", result: nanos(fighting), beside: "JavaScript on doubles " + nanos(byHand), score: atMost(fighting/byHand, 1)})
	gathering, looped := f.nanos("Workload/fights/a_month_of_gathering"), f.nanos("Yardstick")*float64(month/yardstickTick)
	b.add(line{work: "30 days of gathering with rolls", result: nanos(gathering), beside: "the tick loop " + nanos(looped), score: atLeast(looped/gathering, 1000)})
	return errors.Join(f.err, script.err)
}

// itemsRow measures a game of 2,000 items, whose players hold a tenth of them.
func (b *bench) itemsRow() error {
	f, err := b.goBench("engine/core", "^BenchmarkHoard$/^(minerloop|items)$", "-benchtime", (b.For / 4).String())
	if err != nil {
		return err
	}
	large, small := f.nanos("Hoard/items"), f.nanos("Hoard/minerloop")
	b.add(line{work: "a click and its update, with 2,000 items", result: nanos(large), beside: "Miner Loop " + nanos(small), score: atMost(large/small, 2)})
	idling, err := b.idleWithItems()
	if err != nil {
		return err
	}
	b.add(line{work: "an idle player's memory", result: figure(idling.Each/1024) + " KiB", score: score{}.judged(idling.Each < 64<<10, "< 64 KiB")})
	return f.err
}

func (b *bench) idleWithItems() (idling rig.Idling, err error) {
	encoded, err := b.compile(filepath.Join(b.root, "engine/core/testdata/hoard"))
	if err != nil {
		return idling, err
	}
	game, err := b.rig.Game(encoded, "")
	if err != nil {
		return idling, err
	}
	site, each, players := b.rig.Site(game), rig.Record{Amounts: map[string]string{}}, b.crowd/3
	for item := 0; item < 2000; item += 10 {
		each.Amounts[fmt.Sprint("thing", item)] = "7"
	}
	if _, err := b.populate(site, players, each); err != nil {
		return idling, err
	}
	err = b.serve(site, func(server *client.Process) (err error) {
		idling, err = rig.Idle(b.ctx, server, players, b.For, func() (*crowd.Crowd, error) {
			return crowd.Connect(b.ctx, rig.Imported(players, players), server.Address)
		})
		return err
	})
	return idling, err
}
