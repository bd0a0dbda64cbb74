package core_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/view"
)

// chain is eight tiers, each making the one below at a rate.
func chain(firstRate string) string {
	game := "offline: limit: \"1d\"\nresources: spark: {}\nactions: tap: gain: spark: 1\ngenerators: tier1: {start: 1, produces: spark: " + firstRate + "}\n"
	for tier := 2; tier <= 8; tier++ {
		game += fmt.Sprintf("generators: tier%d: {start: 1, produces: tier%d: 0.5}\n", tier, tier-1)
	}
	return game
}

// emporium has over a thousand entries.
const emporium = `resources: coin: {}
values: renown: 1
upgrades: foreman: {}
actions: tap: gain: coin: "1 + rate(coin) / 50"
let ten = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
for s in ten {
	generators: "shop\(s)": {cost: coin: {base: "10 * 20^\(s)", growth: 1.12, round: "up"}, produces: coin: "9^\(s) * renown"}
	automations: "hire\(s)": {when: "foreman", every: "10s", buy: "shop\(s)", count: "max"}
	for a in ten for b in [0, 1, 2, 3, 4] {
		upgrades: "sign\(s)\(a)\(b)": {requires: "shop\(s) >= \(50*a+10*b+1)", cost: coin: "1e\(s+5*a+b+2)", effects: [{on: "shop\(s)", mul: 2}]}
		achievements: "own\(s)\(a)\(b)": {when: "shop\(s) >= \(50*a+10*b+1)", effects: [{on: "renown", add: 0.02}]}
	}
}`

// conformance starts a player of one of the games in $TICKLESS_SHARED.
func conformance(b *testing.B, name string) *play {
	b.Helper()
	if os.Getenv("TICKLESS_SHARED") == "" {
		b.Skip("TICKLESS_SHARED does not name the conformance games")
	}
	result := compile.Folder(filepath.Join(os.Getenv("TICKLESS_SHARED"), "games", name))
	if result.Game == nil {
		b.Fatal(result.Err())
	}
	return &play{core.NewGame(result.Game).NewPlayer(core.Seed{}, epoch), b}
}

// benchmarkAbsence times a return as the server does it: load, then catch up.
func benchmarkAbsence(b *testing.B, p *play, length time.Duration) {
	b.Helper()
	p.Leave()
	save, steps := p.Save(), int64(0)
	for b.Loop() {
		loaded, _ := p.Game().Load(save, nil)
		loaded.Advance(p.Now()+length.Milliseconds(), math.MaxInt)
		steps = loaded.Steps()
	}
	b.ReportMetric(float64(steps), "steps")
}

func BenchmarkMonth(b *testing.B) {
	b.Run("chain", func(b *testing.B) {
		p := conformance(b, "chain")
		for tier := range 8 {
			p.set(fmt.Sprint("tier", tier+1), "1")
		}
		p.set("rabbit", "100")
		benchmarkAbsence(b, p, month)
	})
	b.Run("converters", func(b *testing.B) {
		p := conformance(b, "converters")
		p.set("pit", "5", "smelter", "8", "kiln", "3", "forge", "3", "ore", "5000", "coal", "3600", "shed", "2")
		benchmarkAbsence(b, p, month)
	})
	b.Run("timed", func(b *testing.B) {
		p := conformance(b, "timed")
		p.set("manager", "1", "tree", "3", "coin", "10", "sharpAxe", "2")
		for _, action := range []string{"chop", "voyage", "pray", "water"} {
			p.do(core.Act, action, "1", core.Accepted)
		}
		benchmarkAbsence(b, p, month)
	})
	b.Run("large", func(b *testing.B) {
		p := conformance(b, "large")
		p.set("foreman", "1", "coin", "1e6")
		benchmarkAbsence(b, p, month)
	})
}

func BenchmarkAbsence(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(jumpers)) {
		for _, days := range []int{1, 30, 365} {
			b.Run(fmt.Sprintf("%s/%dd", name, days), func(b *testing.B) {
				benchmarkAbsence(b, start(b, jumpers[name]+"\noffline: limit: \"365d\""), time.Duration(days)*day)
			})
		}
	}
}

// BenchmarkStep is one tick of a chain whose first rate jumps about, with the failed forecasts between.
func BenchmarkStep(b *testing.B) {
	p := start(b, chain(`"0.5 + mod(1000 * time, 7) / 10"`))
	p.wait(time.Hour)
	b.ReportAllocs()
	b.ResetTimer()
	p.wait(time.Duration(b.N) * 100 * time.Millisecond)
}

// BenchmarkYardstick reports a tick of the same chain on break_infinity.js, in the same run as the rest.
func BenchmarkYardstick(b *testing.B) {
	output, err := exec.CommandContext(b.Context(), "node", "../../tools/peers/yardstick.cjs").Output()
	if err != nil {
		b.Skipf("it needs Node, and npm --prefix tools/peers ci: %v", err)
	}
	tick, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(tick, "ns/op")
}

// BenchmarkHoard is a click and its update in a game of 2,000 items, of which the player holds a tenth, beside one in the smallest game.
func BenchmarkHoard(b *testing.B) {
	click := func(b *testing.B, p *core.Player, target string) {
		var viewer view.Viewer
		viewer.Update(p, false)
		for b.Loop() {
			advance(p, p.Now()+100)
			if p.Apply(core.Command{Op: core.Act, Target: target}).Refusal != core.Accepted {
				b.Fatal("the click was refused")
			}
			viewer.Update(p, false)
		}
	}
	b.Run("minerloop", func(b *testing.B) {
		p := core.NewGame(workload(b, "../../content/minerloop").Game).NewPlayer(core.Seed{}, epoch)
		click(b, p, "mine")
	})
	game := core.NewGame(workload(b, "testdata/hoard").Game)
	hoarder := func() *core.Player {
		p := &play{game.NewPlayer(core.Seed{}, epoch), b}
		for i := 0; i < 2000; i += 10 {
			p.set(fmt.Sprint("thing", i), "7")
		}
		p.do(core.Act, "make0", "1", core.Accepted)
		leaveFor(p.Player, 60_000, advance)
		p.do(core.Act, "dig", "1", core.Accepted)
		loaded, _ := game.Load(p.Save(), nil)
		return loaded
	}
	b.Run("items", func(b *testing.B) { click(b, hoarder(), "dig") })
	b.Run("memory", func(b *testing.B) {
		players, viewers := make([]*core.Player, 50), make([]view.Viewer, 50)
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		for i := range players {
			players[i] = hoarder()
			viewers[i].Update(players[i], false)
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(players)), "B/player")
		runtime.KeepAlive(players)
		runtime.KeepAlive(viewers)
	})
}
