package core_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// designer writes random games in CUE, and scripts to play them with.
type designer struct {
	*rand.Rand
	strings.Builder
	// slots holds the ids that can stand for a capital letter in a template.
	slots map[rune][]string
	lean
}

// lean is the mechanics that a game has more of than others do.
type lean struct {
	// draws gives actions outcomes, curves has rates follow amounts smoothly, and runs has it reset itself again and again.
	draws, curves, runs bool
	// reacts gives it reactions and a calendar, and roams items, fights and a queue.
	reacts, roams bool
}

func newDesigner(seed uint64) *designer {
	return &designer{Rand: rand.New(rand.NewPCG(seed, 1)), slots: map[rune][]string{
		'N': {"0.05", "0.2", "0.25", "0.5", "1", "1", "2", "2", "4", "5", "8", "12.5"}, // a rate
		'L': {"3", "10", "25", "40", "100", "250", "600", "2000", "15000"},             // a level
		'D': {"50ms", "250ms", "400ms", "1s", "2s", "2500ms", "3s", "7s", "20s", "90s"},
		'E': {"1s", "1s", "2s", "5s", "30s"},
		'T': {"20s", "1m", "3m", "10m"},
	}}
}

func (d *designer) chance(percent int) bool { return d.IntN(100) < percent }

func (d *designer) pick(options ...string) string { return options[d.IntN(len(options))] }

// some picks one of the templates and fills its slots. "$R" is a resource, for one.
func (d *designer) some(templates ...string) string {
	pieces := strings.Split(d.pick(templates...), "$")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = d.pick(d.slots[rune(pieces[i][0])]...) + pieces[i][1:]
	}
	return strings.Join(pieces, "")
}

func (d *designer) maybe(percent int, templates ...string) string {
	if d.chance(percent) {
		return d.some(templates...) + ", "
	}
	return ""
}

func (d *designer) name(slot rune, prefix string, count int) []string {
	for i := range count {
		d.slots[slot] = append(d.slots[slot], fmt.Sprint(prefix, i))
	}
	return d.slots[slot]
}

func (d *designer) entry(section, id string, fields ...string) {
	fmt.Fprintf(d, "%s: %s: {%s}\n", section, id, strings.Join(fields, ""))
}

func (d *designer) condition() string {
	if (d.draws || d.curves || d.runs) && d.chance(10) {
		return d.some(`"absent"`, `"buff1"`, `"!buff1 && times(feast)"`)
	}
	return `"` + d.some(
		"$R >= $L", "$R > $L", "earned($R) >= $L", "lifetime($R) > $L", "$G >= 6", "time >= $T", "rate($R) > 9", "$R < $L",
		"$R >= 900 && $R <= 940", "r0 >= 30 && r0 < 31", "r1 < 20 && earned(r1) > 60", "$R > 3 * $R + $L", "$R == 0 && time > 5",
		"times($A) >= 40", "since($A) > 4", "$A && $R > $L", "mod(time, $T) < 10", "sqrt($R) >= 12.5 || $G > 40",
		"floor($R / 8) == 5", "$R * $R > 5000", "min($R, $R) >= $L", "abs($R - 50) < 2", "time / 1h >= 0.05", "$R >= knob", "!buff0 && $R > $L",
	) + `"`
}

func (d *designer) rate() string {
	if d.curves && d.chance(65) {
		return `"` + d.some(
			"$N * (1 + log10(1 + $R))", "$N * sqrt(1 + $R) / 10", "$N * ln(2 + earned($R))", "$N * (1 + time)^0.15", "$N * (1 + $R)^0.3 / cbrt(8 + $G)",
			"if($R < $L, $N + $R / 1000, $N * ($R / $L)^0.3)", "min($N * sqrt(3 + $R), $L)", "$R * max(0, 1 - $R / $L) / 2000", "$N * exp(-time / 5000)",
			"$N * 1.0001^time", "$N / (1 + $R / 900)", "$R * $N / 50", "$N * (2 + $R)^(1 / ln(9 + time))", "$R * ln(3 + $R) / 90000",
		) + `"`
	}
	if d.chance(65) {
		return d.some("$N")
	}
	return `"` + d.some(
		"$N * boost", "$N * rank", "$N * lore", "$N * (1 + time / 1000)", "if(absent, 0.5, $N)", "if($R > $L, $N, $N)", "$N * 2^floor(bought($G) / 4)",
		"if(mod(time, $T) < 10, $N, 0)", "$R / 1000", "min($R / 100, $N)", "$N - time / 100", "1 + floor($R / 500) / 4", "earned($R) / 4000",
		"$N * $A", "ceil(time / 200)", "1 / (1 + $R)", "round(times($A) / 100)",
	) + `"`
}

func (d *designer) cost() string {
	return d.some(
		"$R: $L", "$R: {base: $L, growth: 1.5}", `$R: {base: $L, growth: 1.15, round: "up"}`, "$R: {base: $L, growth: 2, every: 3}",
		`r0: {base: $L, growth: 1.3, round: "down"}, r1: $L`, `$R: "$L + 2 * bought($G)"`, "$R: {base: $L, growth: 1.25}",
	)
}

// game writes a game. Each has a lean towards some mechanics, so that these meet each other often.
func (d *designer) game() string {
	d.name('R', "r", 2+d.IntN(3))
	d.name('G', "g", 1+d.IntN(5))
	d.name('A', "a", 1+d.IntN(4))
	fmt.Fprintf(d, "package random\nid: \"random\"\nname: \"Random\"\ntick: %q\n", d.pick("100ms", "250ms", "500ms", "1s"))
	d.WriteString(d.some(`offline: limit: "1d"`, `offline: {limit: "1d", credit: "away / 2"}`, `offline: {limit: "20m", credit: "if($R > 50, away, min(away, 1m) + away / 10)"}`))
	d.WriteString("\nsettings: knob: {min: 0, max: 500, start: 100}\nresources: {fame: layer: \"forever\", stamp: layer: \"forever\"}\n")
	d.WriteString(d.some("values: boost: \"1 + fame / 10\"\nvalues: rank: {of: \"$R\", steps: [[0, 1], [50, 2], [400, 0.5]]}\n"))
	d.entry("values", "lore", d.some(`formula: "1 + floor($G / 4) / 8"`, `formula: "1 + sqrt($R) / 100"`, `formula: "boost"`), d.some(`, refresh: "$T"`))
	capped, converts, plain := d.IntN(70), d.IntN(80), d.chance(60) && !d.curves
	if plain && d.chance(60) {
		d.workshop()
		d.rest(plain)
		return d.String()
	}
	for _, id := range d.slots['R'] {
		d.entry("resources", id, d.maybe(50, "start: $L"), d.maybe(capped, "cap: $L", "cap: $L", `cap: "$L + 10 * $G"`))
	}
	for _, id := range d.slots['G'] {
		d.generator(id, converts, plain)
	}
	for _, id := range d.slots['A'] {
		d.action(id, plain)
	}
	d.rest(plain)
	return d.String()
}

// workshop is a line of trades, each living on the one before. Lumps meet starvation and caps all along it.
func (d *designer) workshop() {
	goods := d.slots['R']
	for _, id := range goods {
		d.entry("resources", id, d.maybe(30, "start: $L"), d.maybe(40, "cap: $L"))
	}
	trade := func(i int, takes, gives string) string {
		at := (i + d.IntN(2)) % len(goods)
		if at == 0 {
			return d.some(gives + ": r0: $N, ")
		}
		return d.some(fmt.Sprintf("%s: %s: $N, %s: %s: $N, ", takes, goods[at-1], gives, goods[at]))
	}
	for i, id := range d.slots['G'] {
		d.entry("generators", id, "cost: fame: 1, ", trade(i, "consumes", "produces"), d.maybe(50, "start: 1", "start: 2"), d.maybe(40, `whenFull: "pause"`))
	}
	for i, id := range d.slots['A'] {
		d.entry("actions", id, trade(i, "cost", "gain"), d.maybe(85, `duration: "$D", auto: true`, `duration: "$D", auto: true, repeat: true`), d.outcomes())
	}
}

func (d *designer) generator(id string, converts int, plain bool) {
	rate := d.rate
	if plain {
		rate = func() string { return d.some("$N") }
	}
	produces := d.some("$R: ") + rate()
	if d.chance(20) {
		produces = d.some("$G: 0.002", "$G: 0.01", "r0: $N, r1: $N")
	}
	consumes := d.maybe(converts, "consumes: $R: $N", "consumes: $R: $N", "consumes: {r0: $N, r1: $N}", "consumes: $R: "+rate())
	if consumes != "" {
		consumes += d.maybe(35, `whenFull: "pause"`)
	}
	d.entry("generators", id, "cost: {", d.cost(), "}, produces: {", produces, "}, ", consumes,
		d.maybe(80, "start: 1", "start: 2", "start: 4"), d.maybe(20, "max: 12"), d.maybe(30, "refund: 0.5"),
		d.maybe(8, `effects: [{on: "$G", add: 0.25}]`, `effects: [{on: "$A", mul: 1.25}]`))
}

func (d *designer) action(id string, plain bool) {
	fields := []string{d.some("gain: $R: $N, ", "gain: $R: $N, ", "gain: $R: $L, ", "gain: {r0: $N, r1: $N}, "), d.maybe(55, "cost: $R: $N", "cost: $R: $N", "cost: $R: $L", "cost: {r0: $N, r1: $N}")}
	if d.chance(15) {
		fields[0] = d.some("gain: $G: 0.05, ", `gain: $R: "1 + rate($R) / 10", `, `gain: $R: "1 + floor($R / 100)", `)
	}
	if d.chance(75) && (!d.curves || d.chance(25)) {
		fields = append(fields, d.some(`duration: "$D", `), d.maybe(20, `group: "work"`), d.maybe(35, "repeat: true"), d.maybe(70, "auto: true", "auto: true", "auto: "+d.condition()))
	}
	fields = append(fields, d.maybe(12, `cooldown: "$D"`), d.outcomes())
	if !plain {
		fields = append(fields, d.maybe(10, "requires: "+d.condition()), d.maybe(8, `starts: ["buff0"]`, `starts: ["buff1"]`, `stops: ["buff0"]`, `sets: $R: "$R / 2"`))
	}
	d.entry("actions", id, fields...)
}

func (d *designer) outcomes() string {
	if !d.draws || d.chance(35) {
		return ""
	}
	if d.reacts && d.chance(60) {
		return "rolls: [" + d.some("{chance: "+d.likelihood()+", gain: $R: "+d.amount()+"}, {chance: 0.02, takes: $R: $L}, {chance: "+d.likelihood()+", gain: $R: $N}") + "], "
	}
	list := d.some("{weight: $L}, ", "")
	for range 1 + d.IntN(3) {
		list += "{" + d.some("weight: $N, ", "weight: $L, ", `weight: "rank", `, `weight: "$R > $L", `) +
			d.some("gain: $R: $N", "gain: $R: $L", "gain: {r0: $N, r1: $N}", `gain: $R: "rank"`, "gain: fame: 0.001") + "}, "
	}
	return "outcomes: [" + list + d.maybe(25, `{weight: 0.05, starts: ["buff0"]}`, "{weight: 0.01, gain: $G: 1}") + "], "
}

func (d *designer) rest(plain bool) {
	d.entry("actions", "feast", `cooldown: "1m", starts: ["buff0", "buff1"], `, d.maybe(30, `clock: "real"`, `warp: "2m"`))
	d.entry("actions", "barter", d.some("cost: r0: $L, gain: r1: $N", "cost: r0: 4, gain: fame: 0.001"))
	d.entry("actions", "retire", d.some(`requires: "earned($R) >= 20", resets: "run", gain: fame: 1`))
	d.entry("buffs", "buff0", d.some(`duration: "$T", effects: [{on: "$G", mul: 2}], `), d.maybe(40, `stack: "extend"`))
	d.entry("buffs", "buff1", d.some(`clock: "real", duration: "$T", effects: [{on: "$G", add: 0.5}]`))
	if d.chance(15) {
		d.entry("buffs", "fair", d.some(`schedule: {from: "2030-01-01T00:01:00Z", until: "2030-01-01T00:01:30Z", every: "7m"}, effects: [{on: "$G", mul: 4}]`))
	}
	for _, id := range d.name('U', "u", 1+d.IntN(2)) {
		d.entry("upgrades", id, "max: 3, cost: {", d.cost(), "}, ", d.maybe(20, `keep: "fame >= 1"`),
			d.some(`effects: [{on: "$G", mul: 1.25}]`, `effects: [{on: "$G.cost", mul: 0.8}]`, `effects: [{on: ["boost", "$A"], add: 1}]`))
	}
	for _, id := range d.name('B', "bot", d.IntN(4)) {
		d.entry("automations", id, d.some(`every: "$E", `), d.maybe(35, "when: "+d.condition()), d.some(
			`act: "$A"`, `act: "$A"`, `act: "$A", count: 3`, `act: "barter", count: "max"`, `buy: "$G"`, `buy: "$G", count: "max"`, `buy: "$G", count: 4`, `buy: "$U"`))
	}
	if d.runs {
		d.entry("actions", "rebirth", `resets: "run", `, d.some("gain: lives: 1", `gain: lives: "floor(earned($R) / 50)"`, "gain: lives: 1", "gain: fame: 0.001", `sets: lives: "$R"`))
		d.entry("resources", "lives", `layer: "forever", `, d.maybe(15, "cap: $L"))
		d.entry("automations", "reborn", d.some(`act: "rebirth", on: true, every: "$E", when: `), d.some(`"since(rebirth) >= $T"`, `"since(rebirth) >= 20s"`, `"earned($R) >= $L || since(rebirth) > 1m"`))
		if d.chance(50) { // A lap then holds several resets.
			d.entry("actions", "relapse", `resets: "run", layer: "forever"`)
			d.entry("automations", "relapser", d.some(`act: "relapse", on: true, every: "1m"`, `act: "relapse", on: true, every: "3m"`))
		}
		d.entry("achievements", "elder", d.some(`when: "lives >= $L || lifetime($R) > 1e4", effects: [{on: "$G", mul: 2}]`))
	} else if !plain && d.chance(25) {
		d.entry("automations", "again", d.some(`act: "retire", when: "since(retire) >= $T", on: true`))
	}
	if d.reacts {
		d.reactions()
	}
	if d.roams {
		d.adventure()
	}
	// The stamp records the very tick at which each was won.
	for _, id := range d.name('W', "win", 2+d.IntN(4)) {
		d.entry("achievements", id, "when: ", d.condition(), `, gain: stamp: "time", `, d.maybe(20, `effects: [{on: "$G", mul: 2}]`), d.maybe(10, `layer: "run"`))
	}
}

// move is a command, or a length of real time.
type move struct {
	core.Command
	pass   core.Millis
	absent bool
}

func (m move) String() string {
	if m.pass > 0 {
		return fmt.Sprintf("pass %d ms, absent %v", m.pass, m.absent)
	}
	return fmt.Sprintf("%v %s count %v max %v value %v", m.Op, m.Target, m.Count, m.Max, m.Value)
}

// script makes moves that take about the given number of ticks in all.
func (d *designer) script(game *registry.Game, ticks int64) []move {
	const rounds = 4
	var moves []move
	for range rounds {
		for range d.IntN(5) {
			moves = append(moves, move{Command: d.command()})
		}
		moves = append(moves, move{pass: (1 + d.Int64N(2*ticks*game.Tick/rounds/moment)) * moment, absent: d.chance(40)})
	}
	return moves
}

func (d *designer) command() core.Command {
	words := strings.Fields(d.some("buy $G", "buy $G", "buy $U", "sell $G", "act $A", "act $A", "act feast", "act barter", "act retire", "toggle $G", "toggle $A", "choose knob"))
	switch {
	case d.reacts && d.chance(30):
		words = strings.Fields(d.some("act $X", "act visit", "act stint", "buy uKeen", "choose notch", "toggle thenecho0"))
	case d.roams && d.chance(60):
		words = strings.Fields(d.some("act $J", "act $J", "queue $J", "queue $J", "queue $J", "unqueue $J", "toggle $J", "act i1", "act hex", "sell i0", "sell i1", "sell i2", "toggle i2", "toggle i3"))
	}
	c := core.Command{Target: words[1]}
	c.Op, _ = core.ParseOp(words[0])
	switch bulk := d.IntN(100); {
	case c.Target == "notch":
		c.Value = decimal.FromInt(d.Int64N(11))
	case c.Op == core.Choose:
		c.Value = decimal.FromInt(d.Int64N(600))
	case c.Op == core.Toggle, c.Op == core.Unqueue:
	case bulk < 25:
		c.Max = true
	case bulk < 45:
		c.Count = decimal.FromInt(2 + d.Int64N(10))
	}
	return c
}
