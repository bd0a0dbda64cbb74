package view_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/view"
)

const village = `
resources: {wood: {start: 30, cap: 400}, plank: {}, star: {layer: "forever", visible: "star > 0"}}
values: {mood: {formula: "1 + saw", visible: true}, hiddenLuck: 3}
generators: {
	hut: {cost: wood: {base: 10, growth: 2}, produces: wood: 2, refund: 0.5}
	mill: {cost: wood: 20, consumes: wood: 3, produces: plank: 1, requires: "hut >= 2", visible: "hut >= 1"}
}
upgrades: {
	saw: {cost: plank: 10, requires: "earned(plank) >= 5", effects: [{on: "hut", mul: 3}]}
	hiddenDragon: requires: "plank >= 1e9"
}
actions: {
	chop: gain: wood: 1
	haul: {duration: "2500ms", gain: plank: 2, cooldown: "5s", starts: ["cheer"]}
	skip: {warp: "1m", cooldown: "10m"}
	leave: {resets: "run", gain: star: "floor(plank / 10)"}
}
buffs: cheer: {duration: "4s", secret: true, effects: [{on: "hut", add: 1}]}
achievements: {
	stacked: when: "wood >= 100"
	hiddenHoard: {when: "plank >= 1e9", secret: true}
}`

// screen is a client: it takes updates as JSON, and extrapolates as the protocol says.
type screen struct {
	t      testing.TB
	player *core.Player
	viewer view.Viewer
	next   core.Millis
	heard  strings.Builder
	pushes int

	view.View
	since map[string]core.Millis
}

func watch(t testing.TB, sections string) *screen {
	t.Helper()
	result := compile.Text("package game\nid: \"game\"\nname: \"Game\"\n" + sections)
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	s := &screen{t: t, player: core.NewGame(result.Game).NewPlayer(core.Seed{}, 1_000_000)}
	s.update(false)
	return s
}

func (s *screen) update(byItself bool) (bytes int) {
	var changes *view.View
	if changes, s.next = s.viewer.Update(s.player, byItself); changes == nil {
		return 0
	}
	encoded, _ := json.Marshal(changes)
	s.heard.Write(encoded)
	s.pushes++
	var got view.View
	if err := json.Unmarshal(encoded, &got); err != nil {
		s.t.Fatal(err)
	}
	if got.Game != nil {
		s.View = view.View{Amounts: view.Amounts{}, Rates: view.Amounts{}, Entries: map[string]*view.State{}}
		s.since = map[string]core.Millis{}
	}
	for _, id := range got.Gone {
		delete(s.Amounts, id)
		delete(s.Rates, id)
		delete(s.Entries, id)
	}
	for id := range got.Amounts {
		s.since[id] = got.At
	}
	maps.Copy(s.Amounts, got.Amounts)
	maps.Copy(s.Rates, got.Rates)
	maps.Copy(s.Entries, got.Entries)
	s.Bag, s.Queue, s.Fight = cmp.Or(got.Bag, s.Bag), cmp.Or(got.Queue, s.Queue), cmp.Or(got.Fight, s.Fight)
	if s.Fight != nil && s.Fight.Foe == "" {
		s.Fight = nil
	}
	return len(encoded)
}

func (s *screen) amount(id string) decimal.Decimal {
	amount := s.Amounts[id].Add(s.Rates[id].Mul(decimal.New((s.player.Now()-s.since[id])/100, -1)))
	if limit := s.Entries[id].Cap; limit != nil {
		amount = decimal.Min(amount, *limit)
	}
	return decimal.Max(amount, decimal.Zero)
}

func (s *screen) do(op core.Op, target string) (bytes int) {
	s.player.Apply(core.Command{Op: op, Target: target})
	bytes = s.update(false)
	s.wait(0)
	return bytes
}

// wait passes time, and asks for updates when the viewer said to.
func (s *screen) wait(length core.Millis) {
	end := s.player.Now() + length
	for s.next <= end {
		s.player.Advance(s.next, math.MaxInt)
		s.update(true)
	}
	s.player.Advance(end, math.MaxInt)
}

func TestUpdatesAddUpToAWholeView(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	moves := strings.Fields("buy:hut buy:hut buy:mill buy:saw sell:hut toggle:mill act:chop act:haul act:haul act:skip toggle:haul")
	for range 20 {
		s := watch(t, village)
		for step := range 60 {
			name, target, _ := strings.Cut(moves[random.IntN(len(moves))], ":")
			op, _ := core.ParseOp(name)
			if step == 40 {
				op, target = core.Act, "leave"
			}
			s.do(op, target)
			s.wait(random.Int64N(9000))
			s.update(true)
			whole := &screen{t: t, player: s.player.Clone()}
			whole.update(false)
			if !reflect.DeepEqual(s.Entries, whole.Entries) {
				t.Fatalf("after %s %s the entries differ", name, target)
			}
			for id, want := range whole.Amounts {
				if got := s.amount(id); got.Sub(want).Abs().Shift(20).Cmp(decimal.One) > 0 {
					t.Fatalf("after %s %s, %s is %v, want %v", name, target, id, got, want)
				}
			}
		}
		if strings.Contains(s.heard.String(), "hidden") {
			t.Fatal("something hidden was sent")
		}
	}
}

func TestEntriesComeIntoViewAtTheirTick(t *testing.T) {
	s := watch(t, village)
	if s.Entries["mill"] != nil || s.Entries["star"] != nil || s.Entries["cheer"] != nil {
		t.Error("an entry is in view too early")
	}
	if s.do(core.Buy, "hut"); !s.Entries["mill"].Locked {
		t.Error("the mill is not shown as locked")
	}
	s.do(core.Buy, "hut")
	s.wait(5000)
	s.do(core.Buy, "mill")
	if s.wait(4900); s.Entries["saw"] != nil {
		t.Error("the saw is in view before five planks")
	}
	if s.wait(100); s.Entries["saw"] == nil {
		t.Error("the saw was not pushed")
	}
}

func TestIdlePlayerIsPushedOnlyEvents(t *testing.T) {
	s := watch(t, village)
	s.do(core.Buy, "hut")
	s.pushes = 0
	// The achievement is won, and the store fills.
	if s.wait(24 * 3600 * 1000); s.pushes != 2 || !s.Entries["stacked"].On || s.amount("wood") != decimal.FromInt(400) {
		t.Errorf("%d pushes, and wood is %v", s.pushes, s.amount("wood"))
	}
}

func TestCurvedAmountIsPushedWhenItReachesAPrice(t *testing.T) {
	// After n ticks gold is n(n-1)/200, which first reaches the price at n = 14,143.
	s := watch(t, `resources: gold: {}
generators: {mine: produces: gold: 1, guild: {start: 1, produces: mine: 1}}
upgrades: crown: cost: gold: 1e6`)
	s.wait(1_414_300)
	if !s.Entries["gold"].Curved || s.Amounts["gold"].Less(decimal.New(1, 6)) || s.pushes > 400 {
		t.Errorf("gold is %v after %d pushes", s.Amounts["gold"], s.pushes)
	}
}

func shop(size int) string {
	var game strings.Builder
	game.WriteString("resources: coin: {}\nactions: tap: gain: coin: \"1 + rate(coin) / 100\"\ngenerators: works: {start: 1, produces: coin: 1.234567}\n")
	for i := range size {
		fmt.Fprintf(&game, "upgrades: u%d: {cost: coin: 1e%d, requires: \"lifetime(coin) >= 1e%d\"}\nachievements: a%d: when: \"coin >= 1e%d\"\n", i, i+9, i+5, i, i+5)
	}
	return game.String()
}

func TestClickInALargeGameIsSmall(t *testing.T) {
	s := watch(t, shop(650))
	s.wait(5000)
	if bytes := s.do(core.Act, "tap"); bytes == 0 || bytes > 200 {
		t.Errorf("a click's view has %d bytes", bytes)
	}
}

func TestDetails(t *testing.T) {
	s := watch(t, village)
	s.do(core.Buy, "hut")
	s.do(core.Act, "haul")
	s.wait(2500) // 25 wood, 2 planks, and a cheer
	before := s.player.Save()
	details := view.Details(s.player, []string{"hut", "mill", "leave", "wood", "hiddenDragon", "nothing"}, explain.New(s.player.Game().Registry()), true)
	encoded, _ := json.Marshal(details, json.Deterministic(true))
	for _, want := range []string{
		`"10":{"wood":"20460"}`, `"most":{"count":"1","price":{"wood":"20"}}`, `"refund":{"wood":"5"}`, `"possibleAt":1002500`,
		`"reset":{"gains":{"wood":"5"},"loses":{"cheer":"1","hut":"1","plank":"2"}}`,
		`{"field":"produces","of":"wood","base":"2","parts":[{"from":"cheer","add":"1"}],"total":"3"}`,
		`{"field":"rate","base":"0","parts":[{"from":"hut","add":"3"}],"total":"3"}`,
	} {
		if !strings.Contains(string(encoded), want) {
			t.Errorf("%s is missing from %s", want, encoded)
		}
	}
	if len(details) != 4 || details["mill"].PossibleAt != 0 || !reflect.DeepEqual(before, s.player.Save()) {
		t.Errorf("details are %s", encoded)
	}
	s.do(core.Buy, "hut") // 5 wood; then 4 s at 6 a second, and 11 more at 4 take 2.8 s
	if at := view.Details(s.player, []string{"hut"}, explain.New(s.player.Game().Registry()), false)["hut"].PossibleAt; at != 1_009_300 {
		t.Errorf("the next hut is possible at %d", at)
	}
}

func BenchmarkClickAndUpdate(b *testing.B) {
	for _, size := range []int{1, 650} {
		b.Run(fmt.Sprint(2*size+3, " entries"), func(b *testing.B) {
			s := watch(b, shop(size))
			for b.Loop() {
				s.player.Advance(s.player.Now()+100, math.MaxInt)
				s.player.Apply(core.Command{Target: "tap"})
				s.viewer.Update(s.player, false)
			}
		})
	}
}
