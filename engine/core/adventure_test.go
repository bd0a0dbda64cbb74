package core_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// A rat takes three blows, which is six seconds, and bites once in that time.
const cellar = `resources: {hp: {start: 100, cap: 100}, gold: {}}
slots: hand: {}
values: might: 1
items: {club: {start: 1, slot: "hand", effects: [{on: "might", add: 1}]}, log: {}}
queue: size: 3
actions: chop: {duration: "2s", group: "work", gain: log: 1, say: "That makes {log}."}
fight: {health: "hp", attackTime: "2s", damage: "might", group: "work"}
foes: {rat: {health: 6, attackTime: "4s", damage: 1, gain: gold: 1}, bat: {health: 6, attackTime: "4s", damage: 1}}
`

func inTheCellar(t *testing.T) *play {
	t.Helper()
	p := start(t, cellar)
	p.do(core.Toggle, "club", "1", core.Accepted)
	p.do(core.Queue, "chop", "2", core.Accepted)
	p.do(core.Queue, "rat", "2", core.Accepted)
	p.do(core.Queue, "chop", "3", core.Accepted)
	p.wait(9 * time.Second)
	p.expect("log", "2", "rat", "1", "foeWounds", "4", "hp", "99")
	return p
}

func TestAFightItsQueueAndItsLogOutlastRenames(t *testing.T) {
	p := inTheCellar(t)
	renamed := strings.NewReplacer("rat:", "vole:", "chop:", "hew:", "club:", "cudgel:").Replace(cellar)
	p.migrate(renamed + `renames: {rat: "vole", chop: "hew", club: "cudgel"}`)
	p.wait(time.Second)
	p.expect("times(vole)", "1", "worn(cudgel)", "1")
	p.migrate(cellar)
	p.wait(time.Minute)
	p.expect("gold", "2", "log", "5", "hp", "98", "rat + chop", "0")
	if log := p.Log(decimal.Zero); len(log) != 1 || log[0].Times != decimal.FromInt(5) {
		t.Errorf("the log is %+v", log)
	}
}

func TestRemovingTheFoeEndsItsFightAndTheQueueGoesOn(t *testing.T) {
	p := inTheCellar(t)
	p.migrate(strings.Replace(cellar, "rat:", "newt:", 1))
	p.wait(3 * time.Second)
	p.expect("foe()", "0", "foeWounds", "0", "log", "3", "chop", "1")

	// The rat comes back while the player is doing other work of its group.
	p.migrate(cellar)
	p.wait(time.Minute)
	p.expect("log", "5", "gold", "0", "hp", "99", "rat", "0")
}

func TestAFoeThatGetsWeakerFallsToTheNextBlow(t *testing.T) {
	p := inTheCellar(t)
	p.migrate(strings.Replace(cellar, "rat: {health: 6", "rat: {health: 3", 1))
	p.wait(time.Second)
	p.expect("gold", "1", "foeWounds", "0")
}

func TestEachFoeWaitsInFullForItsFirstBlow(t *testing.T) {
	p := start(t, `resources: hp: start: 100
fight: {health: "hp", attackTime: 1, damage: 1}
foes: {rat: {health: 2, attackTime: 2, damage: 1}, bat: {health: 2, attackTime: 1.9, damage: 1}}`)
	p.do(core.Act, "rat", "1", core.Accepted)
	p.wait(20 * time.Second)
	p.expect("times(rat)", "10", "hp", "100")
	p.do(core.Act, "bat", "1", core.Accepted)
	p.wait(20 * time.Second)
	p.expect("times(bat)", "10", "hp", "90")
}

func TestARestoreBringsBackTheFightAsItStood(t *testing.T) {
	p := inTheCellar(t)
	earlier := p.Clone()
	p.wait(time.Hour)
	p.Player = p.Restore(earlier)
	p.expect("rat", "1", "foeWounds", "4", "gold", "0", "log", "2")
	p.wait(time.Minute)
	p.expect("gold", "2", "log", "5", "hp", "98")
}

func TestAFullBagRefusesOnlyWhatWouldBeLost(t *testing.T) {
	p := start(t, `bag: size: 1
resources: level: {}
items: {ore: {}, gem: {}}
actions: dig: gain: {ore: 1, gem: "level >= 3", level: 1}`)
	p.do(core.Act, "dig", "max", core.Accepted)
	p.expect("ore", "3")
	p.do(core.Act, "dig", "1", core.BagFull)
}

func TestEachNewItemOfAnActionNeedsAPlaceOfItsOwn(t *testing.T) {
	p := start(t, `bag: size: "2 + pouch"
upgrades: pouch: cost: {}
items: {rod: start: 1, map: {}, key: {}}
actions: {reward: gain: {map: 1, key: 1}, some: gain: {map: "5 * pouch", key: 1}}`)
	p.do(core.Act, "reward", "1", core.BagFull)
	p.do(core.Act, "some", "1", core.Accepted)
	p.set("key", "0")
	p.do(core.Buy, "pouch", "1", core.Accepted)
	p.do(core.Act, "some", "2", core.Accepted)
	p.expect("map", "10", "key", "2")
}

func TestAFoeWhoseResetEndsTheFightLeavesNoRoomsBehind(t *testing.T) {
	for _, ends := range []string{`resets: "run"`, `clears: ["cave"]`} {
		p := start(t, `resources: hp: start: 100
fight: {health: "hp", attackTime: 1, damage: 1}
foes: {rat: {health: 1, attackTime: 9, damage: 1}, king: {health: 2, attackTime: 9, damage: 1, `+ends+`}}
dungeons: cave: foes: ["rat", "king"]`)
		p.do(core.Act, "cave", "1", core.Accepted)
		p.wait(time.Minute)
		p.expect("times(king)", "1", "cave", "0", "foesBeaten", "0")
		p.do(core.Act, "cave", "1", core.Accepted)
		p.expect("foe(health)", "1")
	}
}

func TestAHiddenAchievementThatSaysALineStaysHidden(t *testing.T) {
	p := start(t, `achievements: {opening: {when: true, visible: false, say: "It is dark."}, plain: {when: true, visible: false}}`)
	if p.Shows(0) || !p.Shows(1) || len(p.Log(decimal.Zero)) != 1 {
		t.Errorf("in view: %v and %v, with the log %v", p.Shows(0), p.Shows(1), p.Log(decimal.Zero))
	}
}

var numberedID = regexp.MustCompile(`\b[a-z]+\d+\b`)

// renamed returns the game with another id for each entry whose id ends in a number.
func (t *trial) renamed() *core.Game {
	var renames strings.Builder
	source := numberedID.ReplaceAllStringFunc(t.String(), func(word string) string {
		if _, found := t.game.Registry().Find(word); !found {
			return word
		}
		fmt.Fprintf(&renames, "\nrenames: %s: \"%[1]s_new\"", word)
		return word + "_new"
	})
	return compiled(t, source+renames.String())
}

func TestTimePassesAlikeUnderOtherIDs(t *testing.T) {
	eachLeaningGame(t, lean{reacts: true, roams: true, draws: true}, 20, func(t *trial) {
		through := func(other *core.Game) func(*core.Player, core.Millis) {
			return func(p *core.Player, end core.Millis) {
				away := p.Switch(other)
				advance(away, end)
				p.Become(away.Switch(t.game))
			}
		}
		same, renamed := through(compiled(t, t.String())), through(t.renamed())
		want, got := t.player(), t.player()
		for _, m := range t.script(t.game.Registry(), 4000) {
			perform(want, m, same)
			perform(got, m, renamed)
			t.compare(got, m, readOn(want))
			t.compareLogs(got, want)
		}
	})
}

func TestAJobThatCannotStartAfterItsWaitEnds(t *testing.T) {
	const sawmill = `queue: size: 3
items: log: start: 2
actions: {
	saw: {duration: 1, group: "work", cost: log: 1, REST}
	burn: {duration: 5, group: "work", takes: log: 9}
	nap: duration: 1
}
`
	for name, c := range map[string]struct {
		rest, meanwhile, sawn string
		// ends is when the last job is done.
		ends time.Duration
	}{
		"a cooldown":          {`cooldown: 100`, "", "2", 203900 * time.Millisecond},
		"once a day":          {`once: "day"`, "", "2", 2*day + 1100*time.Millisecond},
		"a lock that it sets": {`cooldown: 100, requires: "!times(saw) || since(saw) < 50"`, "", "1", 103 * time.Second},
		"other work":          {``, "burn", "0", 6100 * time.Millisecond},
	} {
		for _, flow := range []string{"", "resources: sap: {}\ngenerators: tree: {start: 1, produces: sap: 1}"} {
			t.Run(name, func(t *testing.T) {
				p := start(t, strings.Replace(sawmill, "REST", c.rest, 1)+flow)
				p.do(core.Queue, "nap", "1", core.Accepted)
				p.do(core.Queue, "saw", "max", core.Accepted)
				p.do(core.Queue, "nap", "1", core.Accepted)
				if c.meanwhile != "" {
					p.do(core.Act, c.meanwhile, "1", core.Accepted)
				}
				p.away(c.ends + time.Hour)
				p.expect("times(saw)", c.sawn, "times(nap)", "2", "since(nap)", "1h")
			})
		}
	}
}

func TestAJobThatWasDoneWithoutTheQueueEnds(t *testing.T) {
	const chores = "actions: {sweep: duration: 2, mop: duration: 2}\n"
	p := start(t, chores+"queue: size: 2")
	p.do(core.Queue, "sweep", "1", core.Accepted)
	p.do(core.Queue, "mop", "1", core.Accepted)
	p.migrate(chores)
	p.wait(time.Minute)
	p.migrate(chores + "queue: size: 2")
	p.wait(time.Minute)
	p.expect("times(sweep)", "1", "times(mop)", "1")
	p.do(core.Act, "sweep", "1", core.Accepted)
}

func TestASpellAtNobodyLeavesTheNextFoeUnhurt(t *testing.T) {
	p := start(t, cellar+"actions: zap: gain: foeWounds: 2")
	p.do(core.Act, "zap", "5", core.Accepted)
	p.do(core.Act, "rat", "1", core.Accepted)
	p.do(core.Act, "zap", "1", core.Accepted)
	p.expect("foeWounds", "2", "times(rat)", "0")
}

func TestClearingAnItemClearsItsChargesAndCooldown(t *testing.T) {
	p := start(t, `items: tonic: {start: 1, charges: 3, use: cooldown: "1h"}
actions: sober: clears: ["tonic"]`)
	p.do(core.Act, "tonic", "1", core.Accepted)
	p.do(core.Act, "sober", "1", core.Accepted)
	p.expect("tonic", "1", "times(tonic)", "0")
	p.do(core.Act, "tonic", "1", core.Accepted)
	p.expect("tonic", "0")
}

func TestWhatHasLainDormantGivesWayToWhatThePlayerChoseSince(t *testing.T) {
	for _, c := range []struct {
		op                   core.Op
		first, second, inUse string
	}{
		{core.Toggle, "club", "axe", "worn(%s)"},
		{core.Act, "chop", "dig", "%s"},
		{core.Act, "rat", "bat", "%s"},
		{core.Act, "chop", "bat", "%s"},
	} {
		full := cellar + `items: axe: {start: 1, slot: "hand"}
actions: dig: {duration: 3, group: "work", repeat: true}`
		for _, ids := range [][2]string{{c.first, c.second}, {c.second, c.first}} {
			old, chosen := ids[0], ids[1]
			p := start(t, full)
			p.do(c.op, old, "1", core.Accepted)
			p.migrate(strings.Replace(full, old+":", "other:", 1))
			p.do(c.op, chosen, "1", core.Accepted)
			p.migrate(full)
			p.expect(fmt.Sprintf(c.inUse, old), "0", fmt.Sprintf(c.inUse, chosen), "1")
		}
	}
}

func TestAnotherFoeInTheRoomStartsAfresh(t *testing.T) {
	const cave = `resources: hp: start: 100
fight: {health: "hp", attackTime: 1, damage: 1}
foes: {rat: {health: 3, attackTime: 2, damage: 1}, ogre: {health: 50, attackTime: 20, damage: 9}}
dungeons: cave: foes: `
	p := start(t, cave+`["ogre", "rat"]`)
	p.do(core.Act, "cave", "1", core.Accepted)
	p.wait(19 * time.Second)
	p.migrate(cave + `["ogre", "rat", "rat"]`)
	p.expect("foeWounds", "19")
	p.migrate(cave + `["rat", "ogre"]`)
	p.wait(1900 * time.Millisecond)
	p.expect("foeWounds", "1", "times(rat)", "0", "hp", "100")
	p.wait(100 * time.Millisecond)
	p.expect("hp", "99")
}

func TestAShortenedDungeonGoesOnInItsLastRoom(t *testing.T) {
	const cave = `resources: hp: start: 100
fight: {health: "hp", attackTime: 1, damage: 1}
foes: rat: {health: 2, attackTime: 9, damage: 1}
dungeons: cave: foes: `
	p := start(t, cave+`["rat", "rat", "rat", "rat"]`)
	p.do(core.Act, "cave", "1", core.Accepted)
	p.wait(7 * time.Second)
	p.migrate(cave + `["rat", "rat"]`)
	if fight, _ := p.Fight(); fight.Room != 2 {
		t.Errorf("the room is %d", fight.Room)
	}
	p.wait(time.Second)
	p.expect("times(cave)", "1", "foesBeaten", "0")
}

func TestTakingBackNothingLeavesAnItemInItsLoadout(t *testing.T) {
	p := start(t, `slots: quiver: {}
items: arrow: {slot: "quiver", start: 1, effects: [{on: "might", add: 1}]}
values: might: 0`)
	p.do(core.Toggle, "arrow", "1", core.Accepted)
	p.set("arrow", "0")
	arrow, _ := p.Game().Registry().Find("arrow")
	if _, err := p.TakeBack([]core.Amount{{Entry: arrow, Amount: decimal.One}}); err != nil {
		t.Fatal(err)
	}
	p.set("arrow", "5")
	p.expect("might", "1")
}
