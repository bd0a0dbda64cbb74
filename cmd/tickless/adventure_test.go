//go:build unix

package main

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

// A foe falls to each blow of the axe and to none without it, so every coin shows that the axe was worn.
const adventure = `slots: hand: {}, queue: size: 3, resources: {gold: layer: "forever", hp: start: 9}
values: might: 0, resources: wins: {}
items: {AXE: {start: 1, slot: "hand", effects: [{on: "might", add: 5}]}, BUN: {layer: "forever", charges: 3, use: gain: hp: 1}}
actions: {CHOP: {duration: 1, group: "fight"}, rest: {duration: 1, group: "fight"}}
fight: {health: "hp", attackTime: 0.1, damage: "might", perDamage: wins: 0.2, eat: BUN: "hp < 5"}
foes: FOE: {health: 5, attackTime: 9, damage: 1, gain: gold: 1}
`

const peace = `queue: size: 3, resources: {wins: {}, gold: layer: "forever", hp: start: 9}, items: bun: layer: "forever"
actions: rest: {duration: 1, group: "fight"}
losses: {vole: "Gone.", hatchet: "Gone.", fell: "Gone.", "bun.charges": "Nobody eats."}
`

// fights waits for the player to win some more, and checks that each win has paid once.
func (p *player) fights(after int) (wins int) {
	p.Helper()
	for deadline := time.Now().Add(20 * time.Second); wins <= after; time.Sleep(50 * time.Millisecond) {
		amounts := p.state().View.Amounts
		if time.Now().After(deadline) {
			shown, _ := p.try("show", "1")
			p.Fatalf("no more than %d wins: %v\n%s", after, amounts, shown)
		}
		wins, _ = strconv.Atoi(amounts["wins"])
		p.equal(amounts["gold"], strconv.Itoa(wins))
	}
	return wins
}

func TestAFightOutlastsAnAbsenceNewContentARestoreAndAKill(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	named := func(words ...string) string { return strings.NewReplacer(words...).Replace(adventure) }
	first, _ := m.writeGame("1.json", named("FOE", "rat", "AXE", "axe", "BUN", "bread", "CHOP", "chop"))
	renamed, _ := m.writeGame("2.json", named("FOE", "vole", "AXE", "hatchet", "BUN", "bun", "CHOP", "fell")+
		`renames: {rat: "vole", axe: "hatchet", bread: "bun", chop: "fell"}`)
	removed, _ := m.writeGame("3.json", peace)
	m.flags = append(m.flags, "--registry", first)
	m.start()
	p := m.newPlayer()
	m.refuses("whole number", "grant", "1", "bread=0.5", "--key", "a")
	m.says("Granted", "grant", "1", "bread=2", "--key", "b")
	var midFight int64
	for _, c := range [][3]string{
		{"toggle", "axe", `,"on":true`}, {"act", "bread"}, {"queue", "rat", `,"count":"max"`}, {"queue", "chop", `,"count":"7"`},
		{"queue", "rest"}, {"unqueue", "rest", `,"value":"3"`}, {"queue", "rest", `,"count":"max"`},
	} {
		answer := p.ask(strings.TrimSuffix(command(c[0], c[1]), "}") + c[2] + "}")
		m.equal([]string{answer.Type, answer.Message}, []string{"ack", ""})
		midFight = answer.Revision
	}
	const lined = `(?s)axe +item +1 +worn\nbread +item +1 *\n.*chop +action +0 +job 2, 7 to go\nrest +action +0 +job 3, until stopped\nrat +foe +1 +job 1, until`
	wins := p.fights(0)
	m.says(lined, "show", "1")

	m.check(p.conn.CloseNow())
	m.says("Version 2", "content", "push", renamed)
	time.Sleep(300 * time.Millisecond)
	p.connect()
	m.equal(p.welcome.Away.Gained["gold"] != "", true)
	p.fights(wins)
	linedAnew := strings.NewReplacer("axe", "hatchet", "bread", "bun", "chop", "fell", "rat", "vole").Replace(lined)
	m.says(linedAnew, "show", "1")

	m.says("estored", "restore", "1", "--revision", strconv.FormatInt(midFight, 10))
	p.connect()
	wins = p.fights(3)
	m.server.Kill()
	m.start()
	p.connect()
	wins = p.fights(wins)
	m.says(linedAnew, "show", "1")

	m.says("hatchet.*removed", "content", "try", removed)
	m.says("Version 3", "content", "push", removed)
	p.connect()
	m.says(`rest +action +1 +job 1, until stopped$`, "show", "1")

	// The axe and the wins come back from lying dormant, under their first ids. The fight does not, since the player has gone on to rest.
	m.says("Version 4", "content", "revert", "1")
	p.connect()
	m.says(`(?s)axe +item +1 +worn\nbread +item +1 *\n.*rest +action +1 +job 1, until stopped$`, "show", "1")
	wins = p.fights(wins - 1)
	m.equal(p.ask(command("act", "rat")).Type, "ack")
	p.fights(wins)
	// The loaf that was begun has two charges left, and the other has three.
	m.equal(p.ask(strings.TrimSuffix(command("act", "bread"), "}")+`,"count":"max"}`).Count, "5")
	m.says(`(?s)equip axe.*use bread.*queue rat until stopped.*queue chop x 7.*unqueue rest at place 3`, "history", "1")
	m.says("0 failed", "verify")
}
