package core_test

import (
	"fmt"
	"slices"
	"strings"
)

// reactions adds what follows from causes and the calendar, and what reads prices and caps.
func (d *designer) reactions() {
	fmt.Fprintf(d, "calendar: dayStarts: %q\n", d.pick("0s", "20s", "90s", "10m"))
	d.WriteString("resources: trail: layer: \"forever\"\nsettings: notch: {min: 1, max: 9, step: 2}\n")
	d.entry("upgrades", "uKeen", d.some(`max: 2, cost: $R: $L, effects: [{on: "$G", pow: 2}]`, `cost: {}, effects: [{on: ["$A", "rank"], pow: 0.5}]`, `cost: {}, effects: [{on: "$G.cost", pow: 2}]`))
	d.entry("actions", "visit", d.some(`once: "day", gain: $R: "$L + day() - 21914"`, `once: "month", gain: $R: "notch + month() - 719"`))
	d.entry("actions", "stint", d.some(`duration: "$D", gain: $R: $N, `), d.maybe(50, "repeat: true"), d.maybe(60, `group: "work"`), d.maybe(30, "takes: $R: $N"))
	d.slots['C'] = slices.Concat(d.slots['A'], d.slots['A'], []string{"barter", "stint", "buff0.start", "buff0.end", "buff1.end", "calendar.day", "calendar.month"})
	if strings.Contains(d.String(), "buffs: fair") {
		d.slots['C'] = append(d.slots['C'], "fair.start", "fair.end")
	}
	// The trail records the order in which they came. Each may react to the one before.
	for i, id := range d.name('X', "echo", 1+d.IntN(4)) {
		d.entry("actions", id, d.maybe(50, fmt.Sprintf(`sets: trail: "mod(trail * 7 + %d, 1000003)"`, i+1)), d.maybe(20, "cost: $R: $N"), d.maybe(15, `cooldown: "$D"`), d.some(
			"takes: $R: $N", "takes: $R: $L, gain: $R: $N", "gain: $R: $N", `clears: ["$G"]`, `clears: ["$R", "$A"]`, `cancels: ["stint"]`, `starts: ["buff0"]`, `stops: ["buff0"]`,
			`rolls: [{chance: "$R > $L", takes: $R: $N}, {gain: $R: {min: 2, max: 2}}]`, `outcomes: [{weight: "$R < $L", sets: $R: $L}]`, `say: "{floor($R)} and {times($A)}"`, `say: "Again"`))
		d.entry("automations", "then"+id, d.some(`after: "$C", `, `after: ["$C", "$C"], `), d.maybe(60, "when: "+d.condition()),
			d.some(`act: "`+id+`"`, `act: "`+id+`"`, `act: "`+id+`", count: 2`, `act: "stint"`, `buy: "$G"`, `act: "barter", count: "max"`))
		d.slots['C'] = append(d.slots['C'], id)
	}
	if d.chance(40) {
		d.entry("automations", "thrift", d.some(`buy: "g0", every: "$E", when: "price(g0) * 4 <= $R"`, `act: "visit", every: "$E"`, `act: "$X", every: "$E"`, `buy: "g0", when: "r0 * 2 >= cap(r0)"`))
	}
}

// amount is a range in a game that draws.
func (d *designer) amount() string {
	if d.draws && d.chance(50) {
		return d.some("{min: 1, max: 6}", `{min: 0, max: "2 + rank"}`, "{min: 2, max: $L}", "{min: 3, max: 40}", `{min: -20, max: "700 + rank"}`, "{min: 100, max: 1e7}")
	}
	return d.some("1", "2", "3")
}

func (d *designer) likelihood() string {
	if d.draws {
		return d.some("0.01", "0.3", "0.9", `"rank / 4"`)
	}
	return d.some("1", "1", `"$R > $L"`)
}

// adventure adds items, fights and a queue.
func (d *designer) adventure() {
	d.WriteString(d.some("bag: size: 3\n", "bag: size: \"2 + u0\"\n", "") + "slots: hand: {}\nqueue: size: 3\nresources: hp: {start: 30, cap: 30}\nvalues: might: 2\n")
	d.name('I', "i", 4)
	d.entry("items", "i0", d.some("sells: $R: $N, "), d.maybe(30, "cap: 40"))
	d.entry("items", "i1", d.some("sells: i0: 2, start: 3, use: gain: hp: 9, "), d.maybe(40, "charges: 3"))
	d.entry("items", "i2", d.some(`start: 1, slot: "hand", sells: $R: $L, effects: [{on: "might", add: 3}]`))
	d.entry("items", "i3", d.some(`slot: "hand", requires: "$R > $L", effects: [{on: ["might", "j0"], mul: 1.5}]`), d.maybe(50, ", start: 1"))
	d.name('J', "j", 2)
	for _, id := range d.slots['J'] {
		d.entry("actions", id, d.some(`duration: "$D", group: "work", gain: $I: `+d.amount()+", "), d.maybe(60, "repeat: true"), d.maybe(30, "cost: $I: 1", "cost: $R: $N"), d.maybe(10, `cooldown: "$D"`),
			d.maybe(70, "rolls: [{chance: "+d.likelihood()+", gain: $I: "+d.amount()+"}, {chance: "+d.likelihood()+", gain: $R: "+d.amount()+"}]"))
	}
	fmt.Fprintf(d, "fight: {%s}\n", d.some(`health: "hp", group: "work", attackTime: "$D", hitChance: `+d.likelihood()+", damage: "+d.pick(`"might"`, d.amount())+
		`, perDamage: $R: $N, eat: i1: "hp < 12", defeat: {sets: hp: 20, takes: $R: $L}`))
	for _, id := range d.name('F', "f", 2) {
		d.entry("foes", id, d.some(`health: 10, attackTime: "$D", hitChance: `+d.likelihood()+", damage: "+d.amount()+", gain: $I: 1, "), d.maybe(25, "repeat: false"), d.maybe(30, `say: "Down, with {hp} left"`))
	}
	d.entry("dungeons", "den", d.some(`foes: ["$F", "$F", "$F"], gain: $R: $L, `), d.maybe(40, "repeat: false"))
	d.entry("actions", "hex", `cooldown: "1s", gain: foeWounds: 7`)
	d.slots['J'] = append(d.slots['J'], "f0", "f1", "den")
	if d.chance(50) {
		d.entry("automations", "onward", d.some(`after: ["defeat", "$J"], act: "$J"`, `after: "foeStrike", act: "hex"`, `after: "$J", when: "hp < 20", act: "i1"`, `every: "$E", act: "$J"`))
	}
}
