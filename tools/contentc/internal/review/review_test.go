package review

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

func TestAChangeOfOrderIsTold(t *testing.T) {
	game := func(ids string) *registry.Game { return compile.Text(`id: "g", name: "G", generators: ` + ids).Game }
	const want = "Changed:\n  generators  order  a before b → b before a"
	if got := Of(game("{a: {}, b: {}}"), game("{b: {}, a: {}}")).Text(); got != want {
		t.Errorf("got %q", got)
	}
}

func TestReviewsReadWell(t *testing.T) {
	game := func(text string) *registry.Game {
		return compile.Text("import \"list\"\n_r: list.Range(1, 51, 1)\nid: \"g\", name: \"G\", resources: xp: {}\n" + text).Game
	}
	const levels = `values: level: {of: "xp", steps: [[0, 0], for n in _r {[n * %d, n]}]}`
	for _, c := range []struct {
		before, after, want string
		harmful             bool
	}{
		{fmt.Sprintf(levels, 10), fmt.Sprintf(levels, 21), "Changed:\n  level  table  1 at 10 … 50 at 500 → 1 at 21 … 50 at 1,050 (from step 2)", false},
		{`resources: ore: name: "Ore"`, `resources: {gem: {}, iron: name: "Ore"}`, `add renames: ore: "iron"`, true},
		{`migrations: [{name: "m"}]`, ``, `lacks the migration "m"`, true},
		{`migrations: [{name: "m", inverse: {}}]`, ``, `migration m`, false},
	} {
		if r := Of(game(c.before), game(c.after)); !strings.Contains(r.Text(), c.want) || r.Harmful() != c.harmful {
			t.Errorf("want %q and harmful %v, got:\n%s", c.want, c.harmful, r.Text())
		}
	}
}

func TestItemsAndFightsAreToldAsTheyWereWritten(t *testing.T) {
	game := func(words ...string) *registry.Game {
		return compile.Text(strings.NewReplacer(words...).Replace(`id: "g", name: "G", resources: {hp: {}, xp: {}}, loadouts: [SETS]
			items: FOOD: {charges: USES, use: gain: hp: N}, foes: FOE: {health: 5, attackTime: 1, damage: N}, automations: snack: act: "FOOD"
			fight: {health: "hp", attackTime: N, damage: {min: 1, max: N}, perDamage: xp: N, eat: FOOD: "hp < N", defeat: sets: hp: N}, MORE`)).Game
	}
	before := game("FOOD", "trout", "FOE", "rat", "N", "2", "USES", "2", "SETS", `"A"`, "MORE", "")
	after := game("FOOD", "pike", "FOE", "vole", "N", "3", "USES", "4", "SETS", `"A", "B"`, "MORE", `renames: {trout: "pike", rat: "vole"}, items: bun: use: gain: hp: 1`)
	const want = `Added: item bun: use: hp gained 1 Renamed: item trout is now pike foe rat is now vole Changed: game loadouts A → A, B
		fight attackTime 2 → 3 (+50%) fight xp gained for each point of damage 2 → 3 (+50%) fight damage, at most 2 → 3 (+50%)
		fight defeat: hp set to 2 → 3 (+50%) fight eats pike when hp < 2 → hp < 3
		pike use: hp gained 2 → 3 (+50%) pike charges 2 → 4 vole damage 2 → 3 (+50%)`
	if r := Of(before, after); fmt.Sprint(strings.Fields(r.Text())) != fmt.Sprint(strings.Fields(want)) || r.Harmful() {
		t.Errorf("got:\n%s", r.Text())
	}
}
