package view_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/view"
)

// No blow is left to chance. What has "veiled" in it is never met, said or asked.
const quest = `
resources: {gold: {}, hp: {start: 20, cap: 20}}
values: {might: {formula: 2, visible: true}, veiledLuck: 1}
bag: size: 3
slots: hand: name: "Hand"
loadouts: ["Work", "War"]
queue: size: 3
items: {
	twig: {name: "Twig", sells: gold: 2, category: "Wood"}
	pelt: name: "Pelt"
	tonic: {start: 1, charges: 2, use: {gain: hp: 5, cooldown: 1}}
	knife: {start: 1, slot: "hand", sells: gold: 1, effects: [{on: "might", add: 1}, {on: "veiledLuck", mul: 2}]}
	veiledGem: {}
}
actions: {
	chop: {duration: 2, repeat: true, group: "fight", gain: twig: 1}
	pan: gain: {veiledGem: "gold > 1e9", pelt: {min: 0, max: 1}}
	beg: {once: "day", gain: gold: {min: "might", max: 6}, takes: hp: 1, say: "You have {gold} [coin|coins]."}
	pry: {showOdds: true, rolls: [{name: "Splinter", takes: hp: 2}, {chance: 1e-30, gain: veiledGem: 1, say: "veiled"}, {name: "veiled", chance: 0}]}
}
automations: again: {after: ["beg", "calendar.week"], act: "pry", on: false}
fight: {health: "hp", attackTime: 1, damage: "might", defeat: {name: "Fall", sets: hp: 5, takes: gold: 1}}
foes: {
	rat: {health: 6, attackTime: 2, damage: 1, gain: gold: 1}
	wolf: {name: "Wolf", visible: false, health: 4, attackTime: 9, damage: 4, gain: pelt: 1}
	bear: {health: 1000, attackTime: 1, damage: 7}
	veiledKing: {visible: false, health: 9, attackTime: 1, damage: 1}
}
dungeons: {den: {foes: ["rat", "wolf"], repeat: false}, keep: foes: ["bear", "veiledKing"]}
questions: {stranger: {when: "gold >= 1", answers: welcome: {}}, veiledRiddle: {when: "gold > 1e9", answers: veiledYes: {}}}`

func (s *screen) apply(c core.Command) {
	s.t.Helper()
	if refusal := s.player.Apply(c).Refusal; refusal != core.Accepted {
		s.t.Fatalf("%v %s: %v", c.Op, c.Target, refusal)
	}
	s.update(false)
}

func TestItemIsNamedByWhatIsSureToGainIt(t *testing.T) {
	s := watch(t, quest)
	if chop := s.Entries["chop"]; s.Entries["twig"] != nil || chop.Names["twig"] != "Twig" || len(s.Entries["pan"].Gain) != 0 {
		t.Errorf("chop is %+v", chop)
	}
	s.told(true, `"bag":{"used":"2","size":"3"}`, `"queue":{"size":3}`, `"slots":[{"id":"hand","name":"Hand"}]`, `"options":["Work","War"]`,
		`"gain":{"gold":"2"},"gainUpTo":{"gold":"6"},"takes":{"hp":"1"}`)
	s.do(core.Act, "chop")
	s.wait(2000)
	s.told(true, `"bag":{"used":"3","size":"3"}`, `"twig":{"sells":{"gold":"2"}}`, `"category":"Wood"`)
	s.wait(2000)
	s.told(false, "sells", "bag")
}

func TestEquipmentAndCharges(t *testing.T) {
	s := watch(t, quest)
	s.explains("knife", `"effects":[{"on":"might","add":"1"},{}]`)
	s.do(core.Toggle, "knife")
	s.told(true, `"knife":{"on":true,"sells":{"gold":"1"},"kept":true}`, `"gain":{"gold":"3"},"gainUpTo":{"gold":"6"}`)
	s.explains("might", `{"from":"knife","add":"1"}`)
	s.do(core.Act, "tonic")
	if tonic := s.Entries["tonic"]; tonic == nil || tonic.Charges != decimal.One || !s.Amounts["tonic"].IsZero() || s.Entries["tonic.use"].ReadyAt != 1_001_000 {
		t.Fatalf("the begun tonic is %+v", tonic)
	}
	s.wait(1000)
	if s.do(core.Act, "tonic"); s.Entries["tonic"] != nil || s.Entries["tonic.use"] != nil {
		t.Error("the tonic outlasts its charges")
	}
}

func TestFightIsToldBlowForBlow(t *testing.T) {
	s := watch(t, quest)
	if view.Details(s.player, []string{"rat"}, explain.New(s.player.Game().Registry()), true)["rat"].Fight != nil {
		t.Error("a foe's stats are told before it is met")
	}
	s.do(core.Act, "den")
	s.told(true, `"fight":{"foe":"rat","dungeon":"den","room":1,"you":{"resource":"hp","hitChance":"1","minDamage":"2","maxDamage":"2","attackTime":1000,"strikesAt":1001000},`+
		`"enemy":{"health":"6","maxHealth":"6","hitChance":"1","minDamage":"1","maxDamage":"1","attackTime":2000,"strikesAt":1002000}}`)
	s.wait(2000)
	s.told(true, `"enemy":{"health":"4"`, `"enemy":{"health":"2"`, `"blows":{"you":{"count":"1","damage":"2"},"enemy":{"count":"1","damage":"1"}}`)
	twig, _ := s.player.Game().Registry().Find("twig")
	s.player.Set([]core.Assignment{{Entry: twig, To: decimal.One}}) // It fills the bag.
	s.wait(1000)
	s.told(true, `"rat":{"count":"1","result":"won","gain":{"gold":"1"}}`, `"foe":"wolf","about":{"kind":"action","form":"foe"`, `"room":2`, `"wins":"1"`)
	s.wait(2000)
	s.told(true, `"wolf":{"count":"1","result":"won","spilled":{"pelt":"1"}}`, `"pelt":"Pelt"`, `"wolf":"Wolf"`, `"den":{"count":"1","result":"won"}`, `"fight":{}`)
	s.explains("rat", `"enemy":{"health":"6","maxHealth":"6","hitChance":"1","minDamage":"1","maxDamage":"1","attackTime":2000}`)
	s.do(core.Act, "keep")
	s.wait(3000) // Health goes from 19 to 12, 5 and 0.
	s.explains("keep")
	s.told(true, `"enemy":{"count":"1","damage":"5"}`, `"defeat":{"count":"1","result":"lost","taken":{"gold":"1"}}`, `"defeat":"Fall"`, `"fight":{}`)
}

func TestFastFightDoesNotFlood(t *testing.T) {
	s := watch(t, `resources: hp: {start: 1, visible: false}
fight: {health: "hp", attackTime: 0.1, damage: 1}
foes: post: {health: 1000, attackTime: 0.1, damage: 0}`)
	s.do(core.Act, "post")
	s.pushes = 0
	if s.wait(10_000); s.pushes < 30 || s.pushes > 41 {
		t.Errorf("200 blows in ten seconds took %d updates", s.pushes)
	}
	s.told(true, `"you":{"health":"1","hitChance"`)
}

func TestQueueCountsDown(t *testing.T) {
	s := watch(t, quest)
	s.apply(core.Command{Op: core.Queue, Target: "chop", Count: decimal.FromInt(2)})
	s.apply(core.Command{Op: core.Queue, Target: "rat", Max: true})
	s.told(true, `"jobs":[{"action":"chop","left":"2"},{"action":"rat"}]`)
	s.wait(4000)
	s.told(true, `"jobs":[{"action":"chop","left":"1"},{"action":"rat"}]`, `"jobs":[{"action":"rat"}]`)
	watch(t, village).told(false, "queue")
}

func TestStoryAndOddsAreTranslatedOnlyAsTheyAreTold(t *testing.T) {
	const words = `msgid "You have {gold} [coin|coins]."
msgstr "Du hast {gold} [Münze|Münzen]."

msgid "Splinter"
msgstr "Splitter"

msgid "Hand"
msgstr "Faust"

msgid "veiled"
msgstr "veiled auch"
`
	result := compile.Files(fstest.MapFS{"game.cue": {Data: []byte("package game\nid: \"game\"\nname: \"Game\"\n" + quest)}, "languages/de.po": {Data: []byte(words)}}, "")
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	s := &screen{t: t, player: core.NewGame(result.Game).NewPlayer(core.Seed{}, 1_000_000)}
	s.update(false)
	if heard := s.heard.String(); !strings.Contains(heard, "Faust") || strings.Contains(heard, "Münze") || strings.Contains(heard, "stranger") {
		t.Errorf("the first view is %s", heard)
	}
	s.explains("pry", `"rolls":[{"chance":"1","name":"Splinter","takes":{"hp":"2"}},{"chance":"1e-30","hidden":true}]`, `{"de":{"Splinter":"Splitter"}}`)
	s.explains("again", `"after":[{"event":"completion","id":"beg"},{"event":"week"}]`)
	s.do(core.Act, "beg")
	s.told(true, fmt.Sprintf(`"text":"You have {0} [coin|coins].","numbers":["%v"],"turn":"1","times":"1"`, s.Amounts["gold"]),
		`"Du hast {0} [Münze|Münzen]."`, `"readyAt":86400000`, `"form":"question"`, `"form":"answer","parent":"stranger"`)
}

func TestUpdatesOfAnAdventureAddUpToAWholeView(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	moves := strings.Fields("act:chop act:beg act:pry act:tonic act:rat act:den act:keep act:welcome toggle:knife toggle:rat toggle:again sell:twig sell:knife queue:chop queue:rat unqueue:chop")
	for range 10 {
		s := watch(t, quest)
		for range 40 {
			name, target, _ := strings.Cut(moves[random.IntN(len(moves))], ":")
			op, _ := core.ParseOp(name)
			s.do(op, target)
			s.wait(random.Int64N(5000))
			before := s.player.Save()
			view.Details(s.player, []string{"rat", "bear", "beg", "tonic.use"}, explain.New(s.player.Game().Registry()), true)
			if !slices.Equal(before, s.player.Save()) {
				t.Fatalf("after %s %s, asking for details changes the player", name, target)
			}
			s.update(true)
			whole := &screen{t: t, player: s.player.Clone()}
			whole.update(false)
			for i, part := range []any{s.Entries, s.Amounts, s.Bag, s.Queue, s.Fight} {
				if want := []any{whole.Entries, whole.Amounts, whole.Bag, whole.Queue, whole.Fight}[i]; !reflect.DeepEqual(part, want) {
					t.Fatalf("after %s %s: %+v, want %+v", name, target, part, want)
				}
			}
		}
		s.told(false, "veiled", "foeWounds", "foeStrike")
	}
}

func warehouse(size int) string {
	return fmt.Sprintf(`import "list"
resources: coin: {}
bag: size: 40
slots: hand: {}
actions: tap: gain: item0: 1
items: {for i in list.Range(0, %d, 1) {"item\(i)": {sells: coin: i + 1, if mod(i, 4) == 1 {slot: "hand"}}}}`, size)
}

func watchWarehouse(t testing.TB, size int) *screen {
	t.Helper()
	result := compile.Text("package game\n" + warehouse(size) + "\nid: \"game\"\nname: \"Game\"")
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	s := &screen{t: t, player: core.NewGame(result.Game).NewPlayer(core.Seed{}, 1_000_000)}
	s.update(false)
	s.do(core.Act, "tap")
	return s
}

func TestManyItemsCostAViewerNothing(t *testing.T) {
	small, large := watchWarehouse(t, 2), watchWarehouse(t, 2000)
	if got, want := large.do(core.Act, "tap"), small.do(core.Act, "tap"); got != want {
		t.Errorf("a click's view has %d bytes, and %d in a small game", got, want)
	}
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	viewers, before := make([]view.Viewer, 100), inUse()
	for i := range viewers {
		viewers[i].Update(large.player, false)
	}
	if each := (inUse() - before) / len(viewers); each > 2000 {
		t.Errorf("a viewer of three entries holds %d bytes", each)
	}
	runtime.KeepAlive(viewers)
	runtime.KeepAlive(large)
	runtime.KeepAlive(small)
}

func BenchmarkClickAmongItems(b *testing.B) {
	for _, size := range []int{2, 2000} {
		b.Run(fmt.Sprint(size, " items"), func(b *testing.B) {
			s := watchWarehouse(b, size)
			for b.Loop() {
				s.player.Advance(s.player.Now()+100, math.MaxInt)
				s.player.Apply(core.Command{Target: "tap"})
				s.viewer.Update(s.player, false)
			}
		})
	}
}
