package stats_test

import (
	"cmp"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/operate/importer"
	"example.com/tickless/internal/operate/stats"
	"example.com/tickless/internal/operate/store"
)

// farm gives one grain a second. A fire takes the grain, the hat and the achievement.
const farm = `
offline: limit: "100d"
resources: {grain: {}, gems: layer: "forever"}
generators: field: {start: 1, layer: "forever", produces: grain: 1}
upgrades: hat: cost: grain: 300
actions: reap: {gain: grain: 10, perSecond: 1e6}
actions: burn: resets: "run"
achievements: rich: {layer: "run", when: "lifetime(grain) >= 5000"}
`

// farms are the two contents that take turns. The second has other ids.
func farms() [2]*registry.Game {
	renamed := strings.NewReplacer("grain", "wheat", "hat", "cap").Replace(farm)
	return [2]*registry.Game{game(farm), game(renamed + `renames: {grain: "wheat", hat: "cap"}`)}
}

const secondsPerDay = 86400

var seed = flag.Uint64("seed", 3, "picks the population")

// holdings is a farmer's state, in whole numbers.
type holdings struct {
	grain, earned int64
	hat           bool
}

// farmer is a player, as the rules say that they fare. Times are seconds since the epoch.
type farmer struct {
	holdings
	id               record.PlayerID
	imported, erased bool
	began, stored    int64
	era              int
	// quits is when they stop coming.
	quits         int64
	tabs          []*tab
	arrived       int64
	active        map[int64]bool
	reached       map[string]int64
	last          string
	saved         holdings
	savedAt       int64
	savedRevision int64
}

// population plays, and works out on the side what the statistics must say.
type population struct {
	*rig
	random   *rand.Rand
	contents [2]*registry.Game
	farmers  []*farmer
	// changes are the times of the content changes, and visits the stretches of play that have ended.
	changes []int64
	visits  [][2]int64
	flows   map[flow]decimal.Decimal
	// happened counts the kinds of event, so that the test can tell that it has met each.
	happened map[string]int
}

type flow struct {
	day       int64
	id, cause string
	sink      bool
}

func (p *population) second() int64 { return int64(p.now.Sub(epoch) / time.Second) }

func (p *population) called(id string) string {
	if len(p.changes)%2 == 1 {
		return cmp.Or(map[string]string{"grain": "wheat", "hat": "cap"}[id], id)
	}
	return id
}

func (p *population) book(at int64, id, cause string, by decimal.Decimal) {
	if key := (flow{at / secondsPerDay, id, cause, by.Sign() < 0}); !by.IsZero() {
		p.flows[key] = p.flows[key].Add(by.Abs())
	}
}

func (p *population) move(f *farmer, at int64, cause string, by int64) {
	f.grain += by
	p.book(at, "grain", cause, decimal.FromInt(by))
}

func (f *farmer) reach(milestone string, at int64) {
	if _, before := f.reached[milestone]; !before {
		f.reached[milestone], f.last = at, milestone
	}
}

// storeAt brings a farmer to a moment at which something of theirs is stored.
func (p *population) storeAt(f *farmer, at int64) {
	for _, cut := range append(slices.Clone(p.changes), at) {
		if cut <= f.stored || cut > at {
			continue
		}
		if f.earned+cut-f.stored >= 5000 {
			f.reach("rich", f.stored+max(0, 5000-f.earned))
		}
		p.move(f, cut, "production", cut-f.stored)
		f.earned, f.stored = f.earned+cut-f.stored, cut
	}
}

func (p *population) add(id record.PlayerID) *farmer {
	now := p.second()
	f := &farmer{id: id, began: now, stored: now, era: 1 + len(p.changes), active: map[int64]bool{}, reached: map[string]int64{}}
	f.quits = now + []int64{60, 3000, 9 * secondsPerDay, 99 * secondsPerDay, 99 * secondsPerDay}[p.random.IntN(5)]
	p.farmers = append(p.farmers, f)
	return f
}

func (p *population) join() {
	f := p.add(p.newPlayer())
	p.book(f.began, "field", "start", decimal.One)
	p.open(f)
}

func (p *population) bringIn() {
	now := must(p.Now(p.Context()))
	order := importer.Import{Store: p.store, Contents: p.Contents, Now: now, By: "ann"}
	name := fmt.Sprint("old-", len(p.farmers))
	must(order.Run(p.Context(), strings.NewReader(fmt.Sprintf(`{"id": %q, "amounts": {%q: 700}}`, name, p.called("grain")))))
	f := p.add(must(p.Find(p.Context(), "import:"+name)))
	f.imported, f.grain, f.earned = true, 700, 700
}

// open connects one more tab, on a server on which the farmer has none.
func (p *population) open(f *farmer) {
	server := p.random.IntN(len(p.hosts))
	if slices.ContainsFunc(f.tabs, func(c *tab) bool { return c.server == server }) {
		return
	}
	p.storeAt(f, p.second())
	if len(f.tabs) == 0 {
		f.arrived, f.active[p.second()/secondsPerDay] = p.second(), true
	} else {
		p.happened["two servers at once"]++
	}
	f.tabs = append(f.tabs, p.connect(f.id, server))
}

func (p *population) close(f *farmer) {
	p.storeAt(f, p.second())
	f.tabs[0].leave()
	p.endTab(f, 0, p.second())
}

func (p *population) endTab(f *farmer, place int, at int64) {
	f.tabs = slices.Delete(f.tabs, place, place+1)
	if len(f.tabs) == 0 {
		p.visits = append(p.visits, [2]int64{f.arrived, at})
	}
}

func (p *population) command(f *farmer) {
	c, now := f.tabs[p.random.IntN(len(f.tabs))], p.second()
	p.storeAt(f, now)
	f.active[now/secondsPerDay] = true
	p.store.next = []outcome{lost, storedUnconfirmed, confirmed, confirmed, confirmed}[p.random.IntN(5)]
	var reply host.Reply
	switch p.random.IntN(12) {
	case 0:
		reply = c.do(core.Act, "burn")
		p.move(f, now, "reset", -f.grain)
		f.hat = false
		f.reach("burn", now)
	case 1, 2:
		reply = c.do(core.Buy, p.called("hat"))
		if !f.hat && f.grain >= 300 {
			p.move(f, now, "purchase", -300)
			f.hat = true
			f.reach("hat", now)
		}
	default:
		reply = c.do(core.Act, "reap")
		p.move(f, now, "action", 10)
		f.earned += 10
		if f.earned >= 5000 {
			f.reach("rich", now)
		}
	}
	if p.random.IntN(3) == 0 {
		f.saved, f.savedAt, f.savedRevision = f.holdings, now, reply.Revision
	}
}

func (p *population) restore(f *farmer) {
	if f.savedRevision == 0 || p.second()-f.savedAt > secondsPerDay {
		return
	}
	must(p.Restore(p.Context(), "ann", f.id, admin.Restore{Revision: f.savedRevision}))
	p.wait(0)
	p.storeAt(f, p.second())
	p.move(f, p.second(), "restore", f.saved.grain-f.grain)
	f.holdings = f.saved
	p.happened["restore"]++
}

func (p *population) erase(f *farmer) {
	check(p, p.Erase(p.Context(), admin.ThePlayer, f.id))
	for len(f.tabs) > 0 {
		f.tabs[0].leave()
		p.endTab(f, 0, p.second())
		p.happened["erasure in play"]++
	}
	f.erased = true
}

// crash ends the first server. Its lease runs two seconds longer, and a minute later its players are found.
func (p *population) crash() {
	for _, f := range p.farmers {
		if len(f.tabs) == 2 {
			p.close(f)
		}
	}
	p.wait(time.Second)
	for _, f := range p.farmers {
		if len(f.tabs) == 1 && f.tabs[0].server == 0 {
			p.storeAt(f, p.second()+2)
			p.endTab(f, 0, p.second()+2)
			p.happened["cut off"]++
		}
	}
	crashed := p.now
	p.now = p.now.Add(time.Minute)
	p.hosts[0] = p.start()
	p.wait(0)
	check(p, p.EndCutOffPlay(p.Context(), crashed.UnixMilli(), p.now.UnixMilli()-1000, func() {}))
	p.wait(0)
}

func (p *population) changeContent() {
	p.change(p.contents[(len(p.changes)+1)%2])
	eras := must(p.store.Eras(p.Context(), 0))
	p.changes = append(p.changes, (eras[len(eras)-1].Since-epoch.UnixMilli())/1000)
	p.happened["content change"]++
}

// addUp may lose its transaction, never hear of its outcome, or be overtaken by another server.
func (p *population) addUp() {
	p.store.next = outcome(p.random.IntN(3))
	if p.store.next == confirmed {
		p.store.beforeSumming = func() {
			check(p, p.stats.AddUp(p.Context(), func() bool { return true }))
			p.happened["overtaken summing"]++
		}
	}
	_ = p.stats.AddUp(p.Context(), func() bool { return true })
	p.store.next, p.store.beforeSumming = confirmed, nil
}

func (p *population) step() {
	p.wait(time.Duration(1+p.random.IntN([]int{5, 100, 400, 50_000}[p.random.IntN(4)])) * time.Second)
	switch chance := p.random.IntN(600); {
	case len(p.farmers) < 3 || chance < 25:
		p.join()
	case chance < 30:
		p.bringIn()
	case chance < 36:
		p.crash()
	case chance < 41:
		p.changeContent()
	case chance < 48:
		retention := &audit.Retention{Auditor: p.Auditor, Period: 2 * day, Log: slog.New(slog.DiscardHandler)}
		check(p, retention.Sweep(p.Context(), p.now))
	case chance < 90:
		p.addUp()
	default:
		p.play(p.pick())
	}
}

// pick prefers a farmer who is in play.
func (p *population) pick() (f *farmer) {
	for range 6 {
		f = p.farmers[p.random.IntN(len(p.farmers))]
		if len(f.tabs) > 0 || p.second() < f.quits && p.random.IntN(2) == 0 {
			break
		}
	}
	return f
}

func (p *population) play(f *farmer) {
	switch chance := p.random.IntN(200); {
	case f.erased:
	case chance < 3 && len(f.tabs) > 0:
		p.erase(f)
	case chance < 7:
		p.grant(f.id, "gems", "1e400")
		p.storeAt(f, p.second())
		p.book(p.second(), "gems", "grant", decimal.New(1, 400))
	case chance < 20:
		p.restore(f)
	case len(f.tabs) > 0 && (chance < 60 || p.second() > f.quits):
		p.close(f)
	case p.second() > f.quits:
	case len(f.tabs) == 0 || chance < 75:
		p.open(f)
	default:
		p.command(f)
	}
}

func (p *population) onlineJustBefore(second int64) (online int64) {
	for _, visit := range p.visits {
		if visit[0] < second && second <= visit[1] {
			online++
		}
	}
	return online
}

func date(day int64) string { return epoch.AddDate(0, 0, int(day)).Format(time.DateOnly) }

func (p *population) wantPlayers() string {
	want, today := "day,new,active,mostOnline,back1,back7,back30\n", p.second()/secondsPerDay
	for day := range today + 1 {
		count := func(counts func(f *farmer, isNew bool) bool) (n int) {
			for _, f := range p.farmers {
				if counts(f, !f.imported && f.began/secondsPerDay == day) {
					n++
				}
			}
			return n
		}
		var most int64
		for mark := day*secondsPerDay + 300; mark <= min((day+1)*secondsPerDay, p.second()); mark += 300 {
			most = max(most, p.onlineJustBefore(mark))
		}
		want += fmt.Sprintf("%s,%d,%d,%d", date(day), count(func(_ *farmer, isNew bool) bool { return isNew }),
			count(func(f *farmer, _ bool) bool { return f.active[day] }), most)
		for _, later := range []int64{1, 7, 30} {
			want += ","
			if back := count(func(f *farmer, isNew bool) bool { return isNew && f.active[day+later] }); day+later < today {
				want += fmt.Sprint(back)
				p.happened[fmt.Sprint("back after ", later)] += back
			}
		}
		want += "\n"
	}
	return want
}

// twoDigits keeps the first two, and makes the others 0.
func twoDigits(n int64) string {
	digits := fmt.Sprint(n)
	return digits[:min(2, len(digits))] + strings.Repeat("0", max(0, len(digits)-2))
}

func (p *population) checkProgress(version int) {
	progress := must(p.stats.Progress(p.Context(), version))
	got := map[string]string{"": fmt.Sprint(progress.Players, " ", progress.Stopped)}
	for _, m := range progress.Milestones {
		got[m.ID] = fmt.Sprint(m.Reached, " ", m.Stopped)
		if s := m.Seconds; s != nil {
			got[m.ID] += fmt.Sprint(" ", s.P10, s.P25, s.Median, s.P75, s.P90)
		}
	}
	want := map[string]string{}
	for _, id := range []string{"", "hat", "burn", "rich"} {
		var times []int64
		stopped := 0
		for _, f := range p.farmers {
			if at, reached := f.reached[id]; !f.imported && (version == 0 || version == f.era) && (reached || id == "") {
				times = append(times, at-f.began)
				if f.last == id && slices.Max(slices.Collect(maps.Keys(f.active))) < p.second()/secondsPerDay-7 {
					stopped++
				}
			}
		}
		slices.Sort(times)
		p.happened["stop"] += stopped
		want[p.called(id)] = fmt.Sprint(len(times), " ", stopped)
		for _, percent := range []int{10, 25, 50, 75, 90} {
			if id != "" && len(times) > 0 {
				want[p.called(id)] += " " + twoDigits(times[(len(times)*percent+99)/100-1])
			}
		}
	}
	equal(p, fmt.Sprint("progress under version ", version), got, want)
}

// sameRows takes them in any order, and shows only those that differ.
func sameRows(t testing.TB, got, want []string) {
	t.Helper()
	onlyIn := func(rows, others []string) []string {
		return slices.DeleteFunc(slices.Sorted(slices.Values(rows)), func(row string) bool { return slices.Contains(others, row) })
	}
	equal(t, "rows", fmt.Sprint(len(got), onlyIn(got, want)), fmt.Sprint(len(want), onlyIn(want, got)))
}

func (p *population) checkFlows(period stats.Period) {
	var want []string
	totals := map[flow]decimal.Decimal{}
	for f, amount := range p.flows {
		id := p.called(f.id)
		want = append(want, fmt.Sprintf("%s,%s,%s,%s,%s,%s", date(f.day), id, id, map[bool]string{false: "source", true: "sink"}[f.sink], f.cause, amount))
		totals[flow{id: id, sink: f.sink}] = totals[flow{id: id, sink: f.sink}].Add(amount)
	}
	rowsOf := func(table stats.Table, err error) []string {
		return strings.Split(strings.TrimSpace(csv(table, err)), "\n")[1:]
	}
	sameRows(p, rowsOf(p.stats.AllFlows(p.Context(), period)), want)
	var each []string
	for _, q := range must(p.stats.Economy(p.Context(), period)).Quantities {
		equal(p, "totals of "+q.ID, fmt.Sprint(q.Sources, q.Sinks), fmt.Sprint(totals[flow{id: q.ID}], totals[flow{id: q.ID, sink: true}]))
		each = append(each, rowsOf(p.stats.Flows(p.Context(), q.ID, period))...)
	}
	sameRows(p, each, want)
}

func TestEveryFigureOfAPopulationIsWhatTheRulesSay(t *testing.T) {
	contents := farms()
	onEachStore(t, func(t *testing.T, s store.Store) {
		p := &population{
			rig: newRig(t, s, contents[0], epoch), contents: contents, random: rand.New(rand.NewPCG(*seed, 0)),
			flows: map[flow]decimal.Decimal{}, happened: map[string]int{},
		}
		for p.now.Before(epoch.Add(45 * day)) {
			p.step()
		}
		period := stats.Period{Days: 100}
		var playing int64
		for _, f := range p.farmers {
			playing += int64(min(len(f.tabs), 1))
		}
		equal(t, "online now", must(p.stats.Players(t.Context(), period)).Online, playing)
		for _, f := range p.farmers {
			for len(f.tabs) > 0 {
				p.close(f)
			}
		}
		equal(t, "players", csv(p.stats.Players(t.Context(), period)), p.wantPlayers())
		online := must(p.stats.Online(t.Context(), stats.Period{Days: 20}))
		equal(t, "counts of those online", int64(len(online.Counts)), 19*288+p.second()%secondsPerDay/300)
		for i, count := range online.Counts {
			equal(t, "online", count, p.onlineJustBefore(int64(online.From.Sub(epoch)/time.Second)+int64(i)*online.Step))
		}
		for version := range 2 + len(p.changes) {
			p.checkProgress(version)
		}
		p.checkFlows(period)
		equal(t, "the log", p.log.String(), "")
		must(p.VerifyAll(t.Context(), func(_ record.Key, finding error) { check(t, finding) }))
		for _, event := range []string{"restore", "erasure in play", "cut off", "content change", "overtaken summing", "stop", "back after 1", "back after 7", "back after 30"} {
			if p.happened[event] == 0 {
				t.Errorf("this population had no %s", event)
			}
		}
		equal(t, "play on two servers at once", p.happened["two servers at once"] > 0, s.Shared())
	})
}
