package core_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/view"
)

// This file measures the core as a server drives it.

// crowd is enough players that each has left the processor's nearest caches by its next turn.
const crowd = 1000

func miner(b *testing.B) *play {
	b.Helper()
	game, err := registry.Decode(minerloop.Registry)
	if err != nil {
		b.Fatal(err)
	}
	p := &play{core.NewGame(game).NewPlayer(core.Seed{}, epoch), b}
	p.set("miner", "10", "pickaxe", "1")
	return p
}

// magnate is late in the large game: every automation runs, and most upgrades and achievements are owned.
func magnate(b *testing.B) *play {
	b.Helper()
	p := conformance(b, "large")
	owned := []string{"foreman", "1"}
	for works := range 20 {
		owned = append(owned, fmt.Sprint("works", works), "700")
		for mark := range 28 {
			owned = append(owned, fmt.Sprintf("works%dMk%d", works, mark), "1")
		}
	}
	p.set(owned...)
	p.wait(time.Hour)
	return p
}

func (p *play) loaded(save []byte) *core.Player {
	p.t.Helper()
	loaded, err := p.Game().Load(save, nil)
	if err != nil {
		p.t.Fatal(err)
	}
	return loaded
}

// benchmarkCommands has each of a crowd take a command in turn, and start over before prices have risen far.
func benchmarkCommands(b *testing.B, p *play, pause core.Millis, c core.Command) {
	b.Helper()
	const turns = 400
	save, players, heard := p.Save(), make([]*core.Player, crowd), decimal.Zero
	var patch []byte
	command := func(p *core.Player) {
		p.Advance(p.Now()+pause, math.MaxInt)
		if refusal := p.Apply(c).Refusal; refusal != core.Accepted {
			b.Fatal(refusal)
		}
		patch = p.AppendPatch(patch[:0])
	}
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		if n%(crowd*turns) == 0 {
			b.StopTimer()
			for i := range players {
				players[i] = p.loaded(save)
				players[i].Listen(func(e core.Entry) { heard = heard.Add(e.By) })
				command(players[i])
			}
			runtime.GC()
			b.StartTimer()
		}
		command(players[n%crowd])
	}
}

func BenchmarkCommand(b *testing.B) {
	for _, game := range []struct {
		name                   string
		start                  func(*testing.B) *play
		click, item, purchases string
	}{{"minerloop", miner, "mine", "miner", "ore"}, {"large", magnate, "tap", "works7", "coin"}} {
		for _, pause := range []core.Millis{50, 5000} {
			b.Run(fmt.Sprintf("%s/click every %d ms", game.name, pause), func(b *testing.B) {
				benchmarkCommands(b, game.start(b), pause, core.Command{Target: game.click})
			})
		}
		b.Run(game.name+"/buy every 5 ms", func(b *testing.B) {
			p := game.start(b)
			p.set(game.purchases, "1e200")
			benchmarkCommands(b, p, 5, core.Command{Op: core.Buy, Target: game.item})
		})
	}
}

// BenchmarkReconnect is the core's whole part in welcoming a player back after a month.
func BenchmarkReconnect(b *testing.B) {
	p := miner(b)
	p.Leave()
	save := p.Save()
	for _, watches := range []bool{false, true} {
		b.Run(fmt.Sprint("view=", watches), func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				back := p.loaded(save)
				back.Advance(p.Now()+month.Milliseconds(), math.MaxInt)
				back.Return()
				if watches {
					new(view.Viewer).Update(back, false)
				}
				back.Save()
			}
		})
	}
}

// BenchmarkHeld reports the memory of a loaded player who has idled for a minute.
func BenchmarkHeld(b *testing.B) {
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, game := range []struct {
		name  string
		start func(*testing.B) *play
	}{{"minerloop", miner}, {"large/new", func(b *testing.B) *play { b.Helper(); return conformance(b, "large") }}, {"large/late", magnate}} {
		b.Run(game.name, func(b *testing.B) {
			p := game.start(b)
			save, players, before := p.Save(), []*core.Player(nil), inUse()
			for b.Loop() {
				loaded := p.loaded(save)
				loaded.Advance(p.Now()+60_000, math.MaxInt)
				players = append(players[:min(len(players), crowd)], loaded)
			}
			b.ReportMetric((inUse()-before)/1024/float64(len(players)), "KiB/player")
			runtime.KeepAlive(players)
			runtime.KeepAlive(p)
		})
	}
}
