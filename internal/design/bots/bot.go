// Package bots plays any game on the real core, as a person with a strategy and
// a habit would, and keeps a journal of how it went.
//
// A bot alternates between a look, in which it resets, shops, plans and steers, and a
// jump to the next moment that calls for one. What it does never depends on
// how long it is asked to play, so a short run is the start of a long one.
package bots

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Outing says who plays, and for how long.
type Outing struct {
	Persona
	// Start is the real time at which the player begins.
	Start, Length core.Millis
	// Until, if given, ends the run as soon as it holds.
	Until *formula.Expr
	// Goal, if given, is a condition that the bot works towards until it holds.
	Goal *registry.Formula
	// AbsenceBudget, if given, has the longest absence measured from three states, each with about that much work.
	AbsenceBudget int64
	// Progress, if given, hears now and then how much of Length has passed.
	Progress func(core.Millis)
}

// The visiting bot's day.
const (
	visitEvery  = 8 * hour
	visitLength = 15 * minute
)

const (
	// stepsPerSlice is how far the core goes between two looks for faults.
	stepsPerSlice = 10_000
	// fatiguePerDecision is the fatigue of one look or purchase. It fades in about a day.
	fatiguePerDecision = 1000
	// fatigueOfOneSecond is the fatigue at which a bot pauses for a second between looks.
	fatigueOfOneSecond = 300 * fatiguePerDecision
)

type bot struct {
	*survey
	Outing
	player  *core.Player
	journal *Journal
	random  *rand.Rand
	until   []core.Goal

	income, trial income
	caps          []number
	// capTooLow says that a quantity's cap is below some price.
	capTooLow []bool
	offers    []offer
	// Open offers can be afforded by waiting, and targets are being saved for. Ranked is choose's working list.
	open, coolingDown, ranked, targets []*offer
	resetOptions                       []resetOption
	plan
	slotTime
	// working holds, for each slot, the way that it is working at.
	working   []int
	clickRate number
	clickedAt core.Millis

	// goals are the conditions that end the bot's wait.
	goals []core.Goal
	// firstReady is when the first cooldown on the real clock ends.
	firstReady       core.Millis
	looks, decisions int
	fatigue          int64
	// pause is the least time between two looks, and restedAt when the present one ends.
	pause, restedAt core.Millis
	// played is the real time spent at the game, and runStart the time of the last reset.
	played, runStart core.Millis
	agenda
	wardrobe
	// nearness says how directly the goal depends on each entry, and sentIn in which look a plan last sent it as a command.
	nearness, sentIn []int
	// defeats is what times(defeat) last read.
	defeats number
	watcher
	absences
	scratch []core.Amount
}

// Play sends a bot through a game. It stops at the first fault.
func Play(game *core.Game, outing Outing) *Journal {
	b := newBot(game, outing)
	b.observe()
	b.sample()
	b.check()
	for !b.finished() {
		if b.Habit != Visits {
			b.attend(b.Length)
			continue
		}
		arrival := b.elapsed()
		b.attend(arrival + visitLength)
		if !b.finished() {
			b.stayAway(arrival + visitEvery)
		}
	}
	b.observe()
	b.sample()
	b.journal.close(b)
	return b.journal
}

func newBot(game *core.Game, outing Outing) *bot {
	s := newSurvey(game)
	seed := sha256.Sum256(binary.BigEndian.AppendUint64(nil, outing.Seed))
	b := &bot{
		survey: s, Outing: outing, player: game.NewPlayer(seed, outing.Start),
		journal: newJournal(game.Registry(), outing.Persona), random: rand.New(rand.NewChaCha8(seed)),
		income: s.newIncome(), trial: s.newIncome(), caps: make([]number, s.quantityCount), capTooLow: make([]bool, s.quantityCount),
		plan:    plan{wanted: make([]number, s.quantityCount), chosen: make([]int, len(s.slots))},
		working: slices.Repeat([]int{none}, len(s.slots)),
		slotTime: slotTime{
			spent: make([]core.Millis, len(s.ways)), idled: make([]core.Millis, len(s.ways)),
			keptUntil: make([]core.Millis, len(s.slots)), startedAt: make([]number, len(s.slots)),
		},
	}
	if outing.Until != nil {
		b.until = []core.Goal{game.Holds(outing.Until)}
	}
	b.nearness, b.sentIn = s.nearnessTo(outing.Goal), make([]int, len(s.entries))
	if outing.Goal != nil {
		b.journal.Goal = &Goal{outing.Goal.Text, Never}
	}
	b.startAgenda()
	for _, entry := range s.offered {
		b.offers = append(b.offers, offer{entry: entry, possible: game.Possible(entry)})
	}
	for _, action := range s.resets {
		b.resetOptions = append(b.resetOptions, resetOption{action: action, possible: game.Possible(action)})
	}
	b.startWatching()
	return b
}

func (b *bot) elapsed() core.Millis { return b.player.Now() - b.Start }

func (b *bot) finished() bool {
	return b.elapsed() >= b.Length || b.journal.Arrived || len(b.journal.Faults) > 0
}

// check notes what ends a run early.
func (b *bot) check() {
	b.journal.Faults = append(b.journal.Faults, b.player.TakeFaults()...)
	if b.Goal != nil && b.holds(b.Goal) {
		b.journal.Goal.Reached, b.Goal, b.goalRoute, b.nearness = b.elapsed(), nil, noRoute, b.nearnessTo(nil)
	}
	if b.Until != nil && !b.journal.Arrived {
		value, ok := b.player.Eval(b.Until)
		b.journal.Arrived, b.journal.UntilFaulted = !ok || !value.IsZero(), !ok
	}
}

// attend plays until a time.
func (b *bot) attend(end core.Millis) {
	b.clickedAt = b.elapsed()
	for called := true; !b.finished() && b.elapsed() < end; {
		began, fatigue := b.elapsed(), b.fatigue
		expected := b.look()
		// A routine look that finds nothing to do adds no fatigue.
		if called || b.fatigue != fatigue {
			b.addFatigue()
		}
		earliest := max(b.restedAt, began+1)
		called = b.wait(min(earliest, end), min(expected, b.nextRound(), end)) || b.elapsed() >= expected
		b.pass(b.elapsed() - began)
	}
}

// addFatigue makes a bot that has been busy look less often, which also bounds the work of a run.
func (b *bot) addFatigue() {
	b.fatigue += fatiguePerDecision
	b.pause = max(second/4, min(second*b.fatigue/fatigueOfOneSecond*b.fatigue/fatigueOfOneSecond, 10*minute))
	b.restedAt = b.elapsed() + b.pause
}

// look does all that there is to do now, and returns when it expects there to be more.
func (b *bot) look() core.Millis {
	b.looks++
	b.probe()
	b.considerResets()
	b.claimRewards()
	b.answerQuestions()
	b.judgeGear()
	if b.Goal != nil && !b.goalRoute.exists() {
		b.listOffers()
		b.followPlans() // The goal has its say before anything is spent.
	}
	done := b.shop(false)
	if b.steer() {
		done = b.shop(false)
		b.steer()
	}
	b.observe()
	b.goals, b.firstReady = b.goals[:0], distantFuture
	if !done {
		return b.elapsed()
	}
	b.watchWork()
	b.watchQuestions()
	if b.Goal != nil {
		b.watch(b.game.Holds(b.Goal.Expr))
	}
	return min(b.watchPlans(), b.watchOffers())
}

// watchOffers adds the moments at which something becomes possible, and returns when the first is expected.
func (b *bot) watchOffers() core.Millis {
	expected := distantFuture
	for _, o := range b.targets {
		b.watch(o.possible)
		wait := millis(o.wait)
		if b.working[clickSlot] == none {
			wait += wait / 4 // The goal stops at the exact tick, so this matters only if the estimate is wrong.
		}
		expected = min(expected, max(wait, (b.player.Clock()-o.since)/4))
	}
	for _, o := range b.coolingDown {
		b.watchCooldown(o.entry)
	}
	for _, o := range b.open {
		for _, buff := range b.entries[o.entry].Starts {
			if o.tried && b.isRunning(buff.Index) {
				b.watch(b.ended(buff.Index))
			}
		}
	}
	for i := range b.resetOptions {
		if p := &b.resetOptions[i]; b.player.Check(p.action) == core.Locked {
			b.watch(p.possible)
		}
	}
	return min(b.elapsed()+expected, b.firstReady)
}

// watchCooldown has the bot look when an action is possible again. Goals do not follow the real clock.
func (b *bot) watchCooldown(action int) {
	b.watch(b.game.Possible(action))
	if e := &b.entries[action]; e.RealClock || e.Once != 0 {
		if ready := b.player.Standing(action).ReadyAt; ready > b.player.Now() {
			b.firstReady = min(b.firstReady, ready-b.Start)
		}
	}
}

func (b *bot) watch(goal core.Goal) { b.goals = append(b.goals, goal) }

// nextRound is when the bot takes a routine look: each time that the game is 0.5% older.
func (b *bot) nextRound() core.Millis { return b.elapsed() + max(second, b.elapsed()/200) }

// wait passes time, clicking on the way, until one of the goals holds or the latest time has come.
// It reports whether a goal did.
func (b *bot) wait(earliest, latest core.Millis) (called bool) {
	for latest = max(earliest, latest); !b.finished() && b.elapsed() < latest; {
		if b.advance(min(latest, b.nextClicks()), b.goals) {
			b.goals, latest, called = b.goals[:0], earliest, true
		}
		b.click()
	}
	return called
}

// pass books the time between two looks.
func (b *bot) pass(length core.Millis) {
	b.bookTime(length)
	b.fatigue -= b.fatigue * min(length, day) / (day + min(length, day))
}

// stayAway makes the last purchases, leaves the game, and returns at a time.
func (b *bot) stayAway(end core.Millis) {
	// Saving is pointless for what the absence will pay for anyway.
	b.shop(false)
	if len(b.targets) > 0 && millis(b.targets[0].wait) < end-b.elapsed() {
		b.shop(true)
	}
	b.steer()
	b.planAbsence(end - b.elapsed())
	b.working[clickSlot] = none
	b.player.Leave()
	for !b.finished() && b.elapsed() < end {
		began := b.elapsed()
		b.advance(min(end, b.nextRound()), nil)
		b.observe()
		b.pass(b.elapsed() - began)
	}
	b.player.Return()
	b.clearQueue()
	b.check()
}

// advance moves to a time, and reports whether one of the goals stopped it before.
func (b *bot) advance(to core.Millis, goals []core.Goal) bool {
	to = min(to, b.Length)
	for {
		watched, stop := b.watched(to)
		all := append(append(watched, b.until...), goals...)
		began := b.elapsed()
		reached, arrived := b.player.AdvanceUntil(b.Start+stop, stepsPerSlice, all...)
		if !b.player.Absent() {
			b.played += b.elapsed() - began
		}
		b.check()
		b.noteFleeting()
		if b.Progress != nil {
			b.Progress(b.elapsed())
		}
		if reached >= len(watched) || b.finished() || arrived && stop == to {
			return reached >= len(watched)
		}
	}
}

// probe sends any command that would fault. The bot might never want it, but some player will.
func (b *bot) probe() {
	for _, entry := range b.risky {
		if b.player.Rehearse(b.command(entry, one), nil).Refusal == core.Faulted {
			b.apply(entry, one)
		}
	}
}

// command buys, does or sells an entry so many times, where 0 is as many as possible.
func (b *bot) command(entry int, count number) core.Command {
	c := core.Command{Op: core.Buy, Target: b.entries[entry].ID, Count: count, Max: count.IsZero()}
	switch e := &b.entries[entry]; {
	case e.Form == registry.Item:
		c.Op = core.Sell
	case e.Form == registry.Use:
		c.Op, c.Target = core.Act, e.Parent.ID
	case e.Kind == registry.Action:
		c.Op = core.Act
	}
	return c
}

func (b *bot) apply(entry int, count number) core.Result {
	if b.finished() {
		return core.Result{Refusal: core.NotAllowed}
	}
	result := b.player.Apply(b.command(entry, count))
	if result.Refusal == core.Accepted {
		b.did(entry, result.Count)
	}
	for b.entries[entry].Warp != nil && len(b.journal.Faults) == 0 && !b.player.Advance(b.player.Now(), stepsPerSlice) {
		b.check()
	}
	b.check()
	return result
}

// toggle reports whether it was accepted.
func (b *bot) toggle(entry int, to core.Switch) bool {
	result := b.player.Apply(core.Command{Op: core.Toggle, Target: b.entries[entry].ID, Switch: to})
	b.check()
	return result.Refusal == core.Accepted
}
