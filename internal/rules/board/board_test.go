package board

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/unpack"
)

const (
	second Millis = 1000
	hour          = 3600 * second
	day           = 24 * hour
)

var monday = time.Date(2030, 1, 7, 0, 0, 0, 0, time.UTC).UnixMilli()

// farm gives one grain a second. A feast spends it all, and the barn burns by itself once it is switched on.
const farm = `
resources: {grain: {}, ashes: layer: "forever"}
generators: field: {start: 1, produces: grain: 1}
actions: {feast: sets: grain: 0, reap: {gain: grain: 1, perSecond: 1000}, burn: {resets: "run", gain: ashes: 1}}
automations: fire: {act: "burn", when: "grain >= 500", every: "1s"}
`

func game(t testing.TB, cue string) *core.Game {
	t.Helper()
	result := compile.Text("package g\nid: \"g\", name: \"G\"\n" + cue)
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	return core.NewGame(result.Game)
}

type rig struct {
	*testing.T
	p     *core.Player
	tally *Tally
	// row and peaks are what the store would hold.
	row, peaks []byte
	rows       int
}

func start(t *testing.T, cue string) *rig {
	r := &rig{T: t, p: game(t, cue).NewPlayer(core.Seed{}, monday), tally: &Tally{}}
	r.commit()
	return r
}

func (r *rig) commit() {
	r.tally.ReadAfterChange(r.p)
	if row := r.tally.TakeRow(r.p); row != nil {
		r.row, r.rows = row, r.rows+1
	}
	r.peaks = r.tally.AppendPeaks(nil)
}

func (r *rig) do(op core.Op, target string) {
	r.Helper()
	if refusal := r.p.Apply(core.Command{Op: op, Target: target}).Refusal; refusal != core.Accepted {
		r.Fatal(refusal)
	}
	r.commit()
}

func (r *rig) wait(length Millis) {
	for to, arrived := r.p.Now()+length, false; !arrived; {
		arrived = r.tally.Advance(r.p, to, 50)
	}
}

func (r *rig) reload() {
	r.Helper()
	r.tally = &Tally{}
	r.tally.Load(r.row)
	if err := r.tally.Carry(r.peaks); err != nil {
		r.Fatal(err)
	}
	r.tally.Read(r.p)
}

// score is that of the first board, some periods back, or "none".
func (r *rig) score(back int64) string {
	b := &r.p.Game().Registry().Leaderboards[0]
	period, _ := b.PeriodAt(r.p.Now())
	if m := r.tally.Mark(Slot{b.Key, period - back}); m.Listed() {
		return m.Score.String()
	}
	return "none"
}

func (r *rig) has(scores ...string) {
	r.Helper()
	for back, want := range scores {
		if got := r.score(int64(back)); got != want {
			r.Fatalf("%d periods back the score is %s, want %s", back, got, want)
		}
	}
}

func TestBestStaysAndCurrentFollows(t *testing.T) {
	for board, want := range map[string][]string{
		`score: "grain"`:                                       {"0", "20", "20"},
		`score: "grain", counts: "current"`:                    {"0", "20", "0"},
		`score: "-grain", order: "lowest"`:                     {"0", "-20", "-20"},
		`score: "grain", order: "lowest"`:                      {"0", "0", "0"},
		`score: "grain", when: "grain > 5"`:                    {"none", "20", "20"},
		`score: "grain", when: "grain > 5", counts: "current"`: {"none", "20", "none"},
		`score: "1e400 / grain", counts: "current"`:            {"none", "5e+398", "none"},
	} {
		t.Run(board, func(t *testing.T) {
			r := start(t, farm+"leaderboards: b: {"+board+"}")
			r.has(want[0])
			r.wait(20 * second)
			r.has(want[1])
			r.do(core.Act, "feast")
			r.has(want[2])
			r.reload()
			r.has(want[2])
		})
	}
}

func TestFaultsAreReported(t *testing.T) {
	r := start(t, farm+`leaderboards: b: score: "1 / grain"`)
	if faults := r.tally.TakeFaults(); len(faults) != 1 || faults[0].Path != "leaderboards.b.score" {
		t.Fatalf("got %+v", faults)
	}
}

func TestCommandsSeldomWriteTheRowAndLoseNoPeak(t *testing.T) {
	r := start(t, farm+`leaderboards: b: score: "grain"`)
	for peak := 1; peak <= 50; peak++ {
		for range peak {
			r.do(core.Act, "reap")
		}
		if len(r.peaks) > 0 {
			t.Fatal("the state carries a peak that it gives by itself")
		}
		r.do(core.Act, "feast")
		crashed := *r
		crashed.reload()
		crashed.has(fmt.Sprint(peak))
	}
	if r.rows != 1 {
		t.Fatalf("%d rows were written", r.rows)
	}
	r.wait(30 * second)
	if r.do(core.Act, "feast"); r.rows != 2 || len(r.peaks) > 0 {
		t.Fatalf("after half a minute there are %d rows, and peaks %v", r.rows, r.peaks)
	}
}

func TestPeakBeforeAnAutomaticResetCounts(t *testing.T) {
	for _, offline := range []string{"", `offline: credit: "away / 3"`} {
		r := start(t, farm+offline+"\n"+`leaderboards: b: score: "grain"`)
		r.do(core.Toggle, "fire")
		r.p.Leave()
		r.wait(hour)
		r.has("499.9") // The tick that brings 500 also burns it.
	}
}

func TestOnlyWhatCanFallByItselfIsWatchedBetweenCommands(t *testing.T) {
	const still = "resources: ore: {}\ngenerators: mine: produces: ore: 1\nbuffs: luck: duration: 5\n"
	for cue, want := range map[string]bool{
		still + `leaderboards: b: score: "ore + bought(mine)"`:  false,
		still + `leaderboards: b: {score: "ore", when: "luck"}`: true,
		still + `leaderboards: b: score: "rate(ore)"`:           true,
		farm + `leaderboards: b: score: "earned(grain)"`:        true,
		farm + `leaderboards: b: score: "lifetime(grain)"`:      false,
	} {
		if game(t, cue).Registry().Leaderboards[0].Fleeting != want {
			t.Errorf("%s: want %v", cue, want)
		}
	}
}

func TestRaceIsReadAtItsTick(t *testing.T) {
	for _, stride := range []Millis{70, 950, 7 * second, day} {
		r := start(t, farm+`leaderboards: b: {score: "time", when: "lifetime(grain) >= 123.45", order: "lowest"}`)
		for r.has("none"); r.p.Now() < monday+200*second; {
			r.wait(stride)
		}
		r.has("123.5")
	}
}

func TestPeriods(t *testing.T) {
	for counts, want := range map[string][]string{
		"gain":    {"3600", "86400"},
		"best":    {"176400", "172800"},
		"current": {"176400", "172800"},
	} {
		r := start(t, farm+`leaderboards: b: {score: "lifetime(grain)", period: "1d", counts: "`+counts+`"}`)
		r.wait(2*day + hour)
		r.has(want...)
		r.commit()
		r.reload()
		r.has(append(want, "none")...)
	}
}

func TestOnlyThoseWhoCameAreInAPeriod(t *testing.T) {
	r := start(t, farm+`leaderboards: b: {score: "lifetime(grain)", period: "1d", counts: "gain"}`)
	r.wait(hour)
	r.p.Leave()
	r.wait(day)
	r.has("none", "86400")
	r.wait(9 * day)
	r.p.Return()
	r.commit()
	r.has("3600", "none")
}

func TestAnEventCountsOnlyWhileItIsOpen(t *testing.T) {
	r := start(t, farm+`leaderboards: b: {score: "grain", counts: "gain", period: {from: "2030-01-08T00:00:00Z", until: "2030-01-08T02:00:00Z"}}`)
	r.wait(hour)
	r.has("none")
	r.wait(day + hour - second)
	r.commit()
	r.wait(2 * second)
	r.do(core.Act, "reap")
	r.reload()
	r.wait(30 * day)
	r.has("7200")
}

func TestContentChanges(t *testing.T) {
	const daily = `, counts: "gain", period: "1d"}`
	r := start(t, farm+`leaderboards: b: {score: "grain"`+daily)
	change := func(cue string) {
		r.p = r.p.Switch(game(t, farm+cue))
		r.tally.Read(r.p)
		r.tally.Hurry()
		r.commit()
		r.reload()
	}
	r.wait(10 * second)
	change(`leaderboards: b: {score: "1000 * grain"` + daily)
	r.has("10")
	r.wait(second)
	r.has("1010")
	change(`leaderboards: b: {score: "1000 * grain", edition: 2` + daily)
	r.has("0")
	change("")
	change(`leaderboards: b: {score: "1000 * grain"` + daily)
	r.has("1010")
}

func TestRestoreTakesBackWhatCameAfter(t *testing.T) {
	for board, want := range map[string]string{
		`score: "grain"`:                               "100",
		`score: "grain", when: "time <= 50"`:           "50",
		`score: "grain", when: "time >= 150"`:          "none",
		`score: "grain", counts: "gain", period: "1d"`: "100",
	} {
		r := start(t, farm+"leaderboards: b: {"+board+"}")
		r.wait(50 * second)
		r.wait(50 * second)
		earlier := r.p.Clone()
		r.wait(100 * second)
		r.tally.TakeBack(r.p, Restore{ToAt: earlier.Now()}, nil)
		r.p = r.p.Restore(earlier)
		r.commit()
		r.has(want)
	}
}

func TestRowsFallDueEverMoreSlowlyAndThenNever(t *testing.T) {
	r := start(t, farm+"offline: limit: \"8h\"\n"+`leaderboards: b: score: "lifetime(grain)"`)
	r.p.Leave()
	left, visits := r.p.Clone(), 0
	for ; r.tally.row.Due != 0 && visits < 100; visits++ {
		due := r.tally.row.Due
		r.p = left.Clone()
		r.reload()
		r.wait(due - monday)
		r.row = r.tally.Foresee(r.p, monday)
	}
	if r.has("28800"); visits == 100 {
		t.Fatal("the row is still due")
	}
}

// The reference reads a twin at every tick. The tally jumps, crashes, and is foreseen in between.
func TestJumpsGiveWhatReadingEveryTickDoes(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		r := start(t, farm+`tick: "1s", leaderboards: b: {score: "grain + ashes", period: "10m"}`)
		b := &r.p.Game().Registry().Leaderboards[0]
		twin, best := r.p.Clone(), map[int64]decimal.Decimal{}
		note := func(moment Millis) {
			score, _ := twin.Eval(b.Score.Expr)
			period, _ := b.PeriodAt(moment)
			best[period] = decimal.Max(best[period], score)
		}
		for range 40 {
			length := []Millis{1, 5, 90, 700, 2000}[random.IntN(5)] * second
			stored := r.p.Clone()
			if random.IntN(2) == 0 {
				r.wait(random.Int64N(length))
				r.row, r.p = r.tally.Foresee(r.p, stored.Now()), stored
				r.reload()
			}
			for r.wait(length); twin.Now() < r.p.Now(); {
				twin.Advance(twin.Now()+second, 10)
				note(twin.Now() - 1)
				note(twin.Now())
			}
			c := []core.Command{{Op: core.Act, Target: "feast"}, {Op: core.Act, Target: "reap"}, {Op: core.Toggle, Target: "fire"}}[random.IntN(3)]
			r.do(c.Op, c.Target)
			twin.Apply(c)
			if note(twin.Now()); random.IntN(2) == 0 {
				r.reload()
			}
			period, _ := b.PeriodAt(r.p.Now())
			if r.has(best[period].String()); r.p.Now() >= monday+600*second {
				r.has(best[period].String(), best[period-1].String())
			}
			if !slices.Equal(r.p.Save(), twin.Save()) {
				t.Fatalf("seed %d: reading the scores changed the player", seed)
			}
		}
	}
}

func TestDamagedRowIsRefused(t *testing.T) {
	r := start(t, farm+`leaderboards: b: score: "grain + 7"`)
	for i := range r.row {
		damaged := slices.Clone(r.row)
		damaged[i] ^= 4
		var row Row
		if row.Decode(damaged) == nil || i > 0 && row.Decode(r.row[:i]) == nil || len(row.Marks) > 0 {
			t.Fatalf("damage at byte %d went unseen", i)
		}
	}
}

func FuzzMarks(f *testing.F) {
	f.Add((&Mark{Slot: Slot{7, 3}, Score: decimal.Largest, At: monday, scored: true}).append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		row, again := Row{Marks: readMarks(&unpack.Reader{Rest: data}, nil)}, Row{}
		if err := again.Decode(row.encode()); err != nil || !slices.Equal(row.Marks, again.Marks) {
			t.Fatalf("%+v came back as %+v, %v", row, again, err)
		}
	})
}

func TestPeakBetweenEventsCounts(t *testing.T) {
	const pond = `resources: {water: {}, fish: {}}
generators: {spring: {start: 1, produces: {water: 100, leak: 1}}, leak: consumes: water: 1, net: {start: 1, produces: fish: 1}}
`
	const still = "resources: grain: {}\ngenerators: field: {start: 1, produces: grain: 1}\n"
	for cue, want := range map[string]string{
		// In tick n+1 the water gains 10 - n/100, which sums to 5005 before it turns.
		pond + `leaderboards: b: score: "water"`:                               "5005",
		pond + `leaderboards: b: {score: "fish", when: "water >= 5005"}`:       "100.1",
		still + `leaderboards: b: score: "grain * (1000 - grain)"`:             "250000",
		still + `leaderboards: b: score: "mod(grain, 777)"`:                    "776.9",
		still + `leaderboards: b: score: "grain / (10000 + grain^2)"`:          "0.005",
		still + `leaderboards: b: {score: "grain", when: "grain < 50"}`:        "49.9",
		still + `leaderboards: b: {score: "abs(grain - 70)", order: "lowest"}`: "0",
	} {
		for _, stride := range []Millis{7 * second, day} {
			r := start(t, cue)
			for r.p.Now() < monday+hour {
				r.wait(stride)
			}
			r.commit()
			r.reload()
			r.has(want)
		}
	}
}

func TestWhatWasForeseenUnderAWrongClockIsDropped(t *testing.T) {
	r := start(t, farm+`leaderboards: b: score: "grain"`)
	r.wait(100 * second)
	r.do(core.Act, "feast")
	r.p.Leave()
	stored := r.p.Clone()
	for range 2 {
		r.reload()
		r.wait(day)
		r.row, r.p = r.tally.Foresee(r.p, stored.Now()), stored.Clone()
	}
	r.reload()
	r.wait(10 * second)
	r.has("100")
	r.wait(110 * second)
	r.has("120")
}

func TestForeseenScoreKeepsItsPlaceInATie(t *testing.T) {
	r := start(t, farm+"offline: limit: \"1h\"\n"+`leaderboards: b: score: "lifetime(grain)"`)
	r.p.Leave()
	stored := r.p.Clone()
	for _, away := range []Millis{2 * hour, 5 * hour, day} {
		r.p = stored.Clone()
		r.reload()
		r.wait(away)
		r.row = r.tally.Foresee(r.p, monday)
		if at := r.tally.row.Marks[0].At; at != monday+2*hour {
			t.Fatalf("after %d ms the score dates from %d ms", away, at-monday)
		}
	}
}
