package change_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
)

const (
	chips  = `resources: chips: start: 50, `
	staked = chips + `tables: t: {stake: "chips", seats: 2, buyIn: 5, phases: p: next: "end"}, `
	scaled = `migrations: [{name: "m", scales: chips: 2, inverse: scales: chips: 0.5}]`
)

func TestAStakeOutlastsItsTableByARelease(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{staked, staked, ""},
		{staked, chips, ""},
		{staked, `resources: coins: {}, renames: chips: "coins"`, ""},
		{staked + scaled, staked + scaled, ""},
		{chips, staked + scaled, ""},
		{staked, staked + `resources: gold: {}, migrations: [{name: "m", sets: gold: "chips"}]`, ""},
		{staked, `losses: chips: "Gone."`, "no such resource"},
		{staked + `renames: coins: "chips"`, `resources: coins: {}`, "no such resource"},
		{staked, `generators: chips: {}`, "no such resource"},
		{`resources: coins: {}, ` + staked, `resources: coins: {}, renames: chips: "coins"`, "no such resource"},
		{staked, staked + scaled, `the migration "m"`},
		{staked + scaled, staked, `undoing the migration "m"`},
		{staked, `resources: coins: {}, renames: chips: "coins", migrations: [{name: "m", sets: coins: 1}]`, `the migration "m"`},
		{staked, chips + `resources: chips: cap: 99`, "resources.chips.cap makes it unfit"},
		{staked, chips + `actions: again: resets: "run"`, "resources.chips.layer makes it unfit"},
		{staked, chips + `generators: g: produces: chips: 1`, "generators.g.produces.chips makes it unfit"},
	} {
		err := core.CanFollow(game(t, c.before), game(t, c.after))
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("from %s\nto %s\ngot %v, want %q", c.before, c.after, err, c.want)
		}
	}
}

func TestAPlayerMaySleepThroughBothReleases(t *testing.T) {
	player := core.NewGame(game(t, staked)).NewPlayer(core.Seed{}, 0)
	if _, err := player.Migrate(core.NewGame(game(t, chips+scaled))); err != nil {
		t.Error(err)
	}
}

func randomFormula(random *rand.Rand, depth int, ids string) string {
	if leaves := strings.Fields("0 1 2 3 7 0.5 time " + ids); depth == 0 || random.IntN(3) == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	forms := []string{"(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "floor(%s / %s)", "2^min(%s, %s, 3)", "max(%s, %s)", "(%s > %s)", "if(%s, %s, 1)", "mod(%s, %s)"}
	return fmt.Sprintf(forms[random.IntN(len(forms))], randomFormula(random, depth-1, ids), randomFormula(random, depth-1, ids))
}

func TestAStakeThatCompilesStaysWhole(t *testing.T) {
	accepted := 0
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := func(ids string) string { return randomFormula(random, 2, "chips keys u g "+ids) }
		text := fmt.Sprintf(`id: "g", name: "G", %s resources: keys: {}, values: v: %q
			actions: a: gain: {chips: %q, keys: %q}, generators: g: {cost: chips: {base: %q, growth: 2}, refund: 1, max: 500}
			upgrades: u: {max: 3, cost: {}, effects: [{on: %q, mul: %q}]}`,
			staked, f(""), f("v"), f("v"), f("v"), []string{"a", "v", "g.cost"}[seed%3], f(""))
		compiled := compile.Text(text).Game
		if compiled == nil {
			continue
		}
		accepted++
		player := core.NewGame(compiled).NewPlayer(core.Seed{}, 0)
		balance, _ := compiled.Formula("chips")
		for range 40 {
			player.Advance(player.Now()+300, 100)
			player.Apply([]core.Command{
				{Op: core.Act, Target: "a"}, {Op: core.Buy, Target: "u"}, {Op: core.Buy, Target: "g", Max: true}, {Op: core.Sell, Target: "g"},
			}[random.IntN(4)])
			if held, _ := player.Eval(balance); !held.IsWhole() {
				t.Fatalf("%v chips in\n%s", held, text)
			}
		}
	}
	if accepted < 50 {
		t.Errorf("only %d games compiled", accepted)
	}
}
