package explain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

type player struct {
	*core.Player
	*explain.Explainer
	game *registry.Game
}

func start(t *testing.T, sections string) *player {
	t.Helper()
	result := compile.Text("id: \"g\", name: \"G\", offline: limit: \"1m\"\n" + sections)
	if result.Game == nil {
		t.Fatalf("%v\n%s", result.Err(), sections)
	}
	return &player{core.NewGame(result.Game).NewPlayer(core.Seed{}, 0), explain.New(result.Game), result.Game}
}

func (p *player) entry(id string) int {
	entry, _ := p.game.Find(id)
	return entry
}

func (p *player) set(id string, to int) {
	p.Set([]core.Assignment{{Entry: p.entry(id), To: decimal.FromInt(int64(to))}})
}

func (p *player) switchOff(id string) {
	p.Apply(core.Command{Op: core.Toggle, Target: id, Switch: core.Off})
}

func (p *player) explain(t *testing.T, name string) explain.Breakdown {
	t.Helper()
	for _, n := range p.Numbers(p.entry(strings.Split(name, ".")[0])) {
		if b, ok := p.Explain(p, n); ok && p.Name(n) == name {
			return b
		}
	}
	t.Fatalf("there is no number %s", name)
	return explain.Breakdown{}
}

func TestEachEffectIsNamedWithItsShare(t *testing.T) {
	p := start(t, `resources: gold: {}
		generators: mine: {produces: gold: 2, cost: gold: {base: 10, growth: 1.5, every: 2, round: "up"}}
		generators: boss: effects: [{on: "mine", mul: 100}]
		upgrades: pick: {max: 9, effects: [{on: "mine.cost", add: -1}, {on: "mine", add: 0.5, mul: "1 + 2"}]}
		values: rank: {of: "mine", steps: [[1, 10], [5, 20], [6, 30]]}
		actions: dig: {duration: "1 / gold", outcomes: [{}, {gain: gold: "0 - 4"}]}`)
	p.set("mine", 5)
	p.set("pick", 2)
	p.set("boss", 1)
	p.switchOff("boss")
	rate, price, rank := p.explain(t, "gold.rate"), p.explain(t, "mine.cost.gold"), p.explain(t, "rank")
	mine, duration, lucky := rate.Sources[0], p.explain(t, "dig.duration"), p.explain(t, "dig.outcomes[1].gain.gold")
	effect := mine.Effects[0]
	_, explained := p.Explain(p, explain.Number{Entry: p.entry("gold"), Part: explain.Cap})
	for want, got := range map[string][]any{
		"135 generators.mine.produces.gold 27 5 1": {rate.Total, mine.Base.Path, mine.Each, mine.Units, len(mine.Effects)},
		"upgrades.pick.effects[1] 2 1 9 1 + 2":     {effect.Path, effect.Strength, effect.Added, effect.Factor, effect.Mul.Text},
		"2 20.5 21":                                {price.Rises, price.Raw, price.Total},
		"5 values.rank.steps[1] 20":                {rank.Lookup.Value, rank.Base.Path, rank.Total},
		"true 0.001 -4 0":                          {duration.Base.Faulted, duration.Total, lucky.Raw, lucky.Total},
		"boss false":                               {p.game.Entries[p.Idle(p, mine.Number)[0].Owner].ID, explained},
	} {
		if got := fmt.Sprintln(got...); got != want+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func randomGame(r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	number := func() string { return pick("1", "2.5", "0.3", `"7 / 3"`, `"1 + u0"`, `"sqrt(2 + g1)"`, `"3 - u1"`) }
	effects := func() string {
		var all []string
		for range r.IntN(5) {
			on := pick("g0", "g1", "g0.cost", "u0.cost", "tap", "tap.cost", "box.cap", "v", "held", "mill.consumes", "job.duration")
			all = append(all, fmt.Sprintf(`{on: %q, %s}`, on, pick("add: "+number(), "mul: "+number(), "mul: 1.1, add: "+number())))
		}
		return "effects: [" + strings.Join(all, ", ") + "]"
	}
	price := func() string {
		return fmt.Sprintf(`cost: gold: {base: %s, growth: 1.07, every: %s, round: %s}`, number(), pick("1", "3"), pick(`"none"`, `"up"`, `"down"`))
	}
	game := fmt.Sprintf(`resources: {gold: {}, wood: {}, coal: start: 1e20, box: cap: %s}
		values: {v: {of: "g0", steps: [[1, 2], [3, 5]]}, held: {formula: "g0 - 2", refresh: "1s"}}
		actions: {tap: {%s, gain: wood: %s}, fill: gain: box: 1e900, job: duration: 0.5}
		generators: mill: consumes: coal: %s
		generators: {g0: produces: wood: "v + held", g1: produces: wood: %s}
		achievements: won: {when: "u2 > 1", %s}
		`, number(), price(), number(), number(), number(), effects())
	for _, id := range []string{"generators: g0", "generators: g1", "upgrades: u0", "upgrades: u1", "upgrades: u2", "upgrades: u3"} {
		game += fmt.Sprintf("%s: {%s, %s}\n", id, price(), effects())
	}
	return game
}

// figure is the core's own word on a number, if it gives one.
func (p *player) figure(n explain.Number) (decimal.Decimal, bool) {
	read := func(from *core.Player, measure formula.Measure) (decimal.Decimal, bool) {
		return from.Eval(p.game.Reading(measure, n.Entry))
	}
	switch n.Part {
	case explain.Value:
		return read(p.Player, formula.Own)
	case explain.Rate:
		return read(p.Player, formula.Rate)
	case explain.Price:
		return p.AppendPrice(nil, n.Entry)[0].Amount, true
	case explain.Gain:
		return p.AppendGain(nil, n.Entry)[0].Amount, true
	case explain.Cap:
		filled := p.Clone()
		filled.Apply(core.Command{Op: core.Act, Target: "fill"})
		return read(filled, formula.Own)
	case explain.Consumption:
		rates := append(p.NetRates(nil), core.Amount{Entry: n.Of})
		return rates[slices.IndexFunc(rates, func(a core.Amount) bool { return a.Entry == n.Of })].Amount.Neg(), true
	default:
		return decimal.Zero, false
	}
}

func TestTotalsAreTheCoresFigures(t *testing.T) {
	compared := map[explain.Part]int{}
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		game := randomGame(r)
		p := start(t, game)
		for _, id := range []string{"g0", "g1", "mill", "u0", "u1", "u2", "u3"} {
			p.set(id, r.IntN(5))
		}
		p.set("gold", 1_000_000)
		p.Apply(core.Command{Op: core.Act, Target: "tap", Count: decimal.FromInt(4)})
		if r.IntN(3) == 0 {
			p.switchOff("g1")
		}
		for entry := range p.game.Entries {
			for _, n := range p.Numbers(entry) {
				b, _ := p.Explain(p, n)
				want, known := p.figure(n)
				if known && want.Abs().Shift(-25).Less(b.Total.Sub(want).Abs()) {
					t.Fatalf("seed %d: %s is %v, and the core has %v\n%s", seed, p.Name(n), b.Total, want, game)
				} else if known && len(b.Effects)+len(b.Sources) > 0 {
					compared[n.Part]++
				}
			}
		}
		checkDuration(t, p)
	}
	if len(compared) != 6 {
		t.Errorf("some parts never had an effect: %v", compared)
	}
}

// checkDuration times the job, which must complete on the first tick that covers its duration.
func checkDuration(t *testing.T, p *player) {
	t.Helper()
	ticks, _ := p.explain(t, "job.duration").Total.Shift(1).Ceil().Int64()
	if ticks > 1e6 {
		return
	}
	p.Apply(core.Command{Op: core.Act, Target: "job"})
	p.AdvanceUntil(1e9, 1e6, p.Game().Holds(p.game.Reading(formula.Times, p.entry("job"))))
	if p.Clock() != ticks*100 {
		t.Fatalf("the job took %d ms, and its breakdown says %d", p.Clock(), ticks*100)
	}
}

func TestPowersRangesRollsAndItems(t *testing.T) {
	p := start(t, `resources: {gold: {}, hp: {}}, slots: hand: {}
		items: {ore: {sells: gold: 2.5, cap: 7.9}, pick: {slot: "hand", effects: [{on: "dig", add: 1, mul: 1.5}]}}
		upgrades: zeal: {max: 5, effects: [{on: "luck", add: 1, pow: 2}]}
		values: luck: 1
		actions: dig: {cost: ore: 0.5, gain: ore: {min: 0.5, max: 4.9}, takes: hp: {min: 9, max: 3}, rolls: [{chance: "luck", gain: gold: 1}, {chance: 0.25}]}`)
	p.set("zeal", 2)
	p.set("pick", 1)
	carried := p.explain(t, "dig.gain.ore")
	p.Apply(core.Command{Op: core.Toggle, Target: "pick", Switch: core.On})
	worn, taken, rolls := p.explain(t, "dig.gain.ore"), p.explain(t, "dig.takes.hp"), p.Rolls(p, p.entry("dig"))
	for want, got := range map[string][]any{
		"81 4":       {p.explain(t, "luck").Total, p.explain(t, "luck").Effects[0].Exponent},
		"1 4 3 7 5":  {carried.Total, carried.Max.Total, worn.Total, worn.Max.Total, worn.Mean()},
		"3 3 0":      {taken.Total, taken.Max.Total, len(taken.Effects)},
		"1 0.25 3":   {rolls[0].Share, rolls[1].Share, p.explain(t, "dig.rolls[0].gain.gold").Total},
		"2.5 7 1 81": {p.explain(t, "ore.sells.gold").Total, p.explain(t, "ore.cap").Total, p.explain(t, "dig.cost.ore").Total, p.Own(p.entry("luck"))},
	} {
		if got := fmt.Sprintln(got...); got != want+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMatchupIsTheFightThatWouldBegin(t *testing.T) {
	p := start(t, `resources: hp: start: 50
		values: {aim: "1 / (1 + foe(armour))", might: 4}
		achievements: slayer: {when: true, effects: [{on: "might", mul: "1 + foe(undead)"}, {on: "strike.duration", mul: 0.5}]}
		fight: {health: "hp", attackTime: 4, hitChance: "aim", damage: {min: 2, max: "might"}}
		foes: rat: {health: 5, attackTime: 1, damage: 1}
		foes: ghoul: {health: "10 * foe(armour)", attackTime: 3, hitChance: 0.5, damage: {min: 1, max: 5}, stats: {armour: 3, undead: 1}}`)
	p.Apply(core.Command{Op: core.Act, Target: "rat"})
	m := p.Matchup(p, p.entry("ghoul"))
	p.Apply(core.Command{Op: core.Act, Target: "ghoul"})
	fight, _ := p.Fight()
	for _, got := range []string{
		fmt.Sprint(m.FoeHealth, m.Player.HitChance.Share, m.Player.Damage.Max.Total, m.Player.AttackTime.Total.Shift(3), m.Foe.Damage.Max.Total),
		fmt.Sprint(fight.FoeHealth, fight.Player.HitChance, fight.Player.MaxDamage, fight.Player.AttackTime, fight.Enemy.MaxDamage),
	} {
		if got != "30 0.25 8 2000 5" {
			t.Errorf("got %s", got)
		}
	}
	if got := fmt.Sprint(m.Player.PerSecond(), m.Foe.PerSecond()); got != "0.625 0.5" {
		t.Errorf("the mean damage is %s", got)
	}
}
