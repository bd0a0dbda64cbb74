package core_test

import (
	"cmp"
	"math"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

// This file is the loop's items, fights and queue, as the manual tells of them.

func (l *loop) fits(q int) bool { return l.fitsAfter(q, zero) }

// fitsAfter is fits once some more places are taken.
func (l *loop) fitsAfter(q int, used number) bool {
	if l.game.BagSize == nil || l.game.Entries[q].Form != registry.Item || is(l.amount[q]) {
		return true
	}
	for i, e := range l.each(registry.Resource) {
		used = add(used, truth(e.Form == registry.Item && is(l.amount[i])))
	}
	return less(used, floor(l.eval(l.game.BagSize)))
}

func (l *loop) sellItem(i int, e *registry.Entry) core.Refusal {
	if less(sub(l.amount[i], l.worn[i]), one) {
		return core.NotOwned
	}
	prices := l.amounts(-1, registry.Output, e.Sells, one)
	l.amount[i] = sub(l.amount[i], one)
	for q, price := range inOrder(prices) {
		l.give(q, price)
	}
	return core.Accepted
}

func (l *loop) wear(i int, e *registry.Entry) core.Refusal {
	switch {
	case is(l.strength(i)):
		l.worn[i] = zero
		return core.Accepted
	case !is(l.amount[i]):
		return core.NotOwned
	case !l.holds(e.Requires):
		return core.Locked
	}
	for other, item := range l.each(registry.Resource) {
		if item.Slot == e.Slot {
			l.worn[other] = truth(other == i)
		}
	}
	return core.Accepted
}

// fight returns the running foe or dungeon and the present foe, or -1 for each.
func (l *loop) fight() (running, foe int) {
	for i, e := range l.each(registry.Action) {
		switch {
		case !e.IsFight() || !is(l.amount[i]):
		case e.Form == registry.Foe:
			return i, i
		default:
			return i, e.Foes[min(int(toInt(l.amount[l.place(registry.FoesBeaten)])), len(e.Foes)-1)].Index
		}
	}
	return -1, -1
}

func (l *loop) stat(name string) number {
	switch _, foe := l.fight(); {
	case foe < 0 || name == "":
		return truth(foe >= 0)
	case l.game.Entries[foe].Stat(name) == nil:
		return zero
	default:
		return l.eval(l.game.Entries[foe].Stat(name))
	}
}

// noticeWin comes before the reactions to a cause.
func (l *loop) noticeWin(cause string) {
	running, foe := l.fight()
	i, isAction := l.game.Find(cause)
	if running < 0 || !isAction {
		return
	}
	wounds, beaten := l.place(registry.FoeWounds), l.place(registry.FoesBeaten)
	switch e, dungeon := &l.game.Entries[i], &l.game.Entries[running]; {
	case l.game.Wounds(e) && !less(l.amount[wounds], l.stat("health")):
		l.win(foe, map[int]number{wounds: zero, beaten: add(l.amount[beaten], one)})
	case e.Form == registry.Foe && dungeon.Form == registry.Dungeon && toInt(l.amount[beaten]) >= int64(len(dungeon.Foes)):
		l.win(running, map[int]number{beaten: zero})
	}
}

func (l *loop) win(i int, sets map[int]number) {
	e, running := &l.game.Entries[i], is(l.amount[i])
	causes := l.complete(i, e, append(l.readResults(i, e), result{sets: sets}))
	l.stop(l.place(registry.FoeStrike))
	if fight, _ := l.fight(); fight < 0 {
		l.amount[l.place(registry.FoesBeaten)] = zero
	}
	if running {
		l.goRound(i, e, causes, zero)
	} else {
		l.react(causes)
	}
}

// job has so many completions left. One that has ended stays in the queue until the tick or the command is over.
type job struct {
	action int
	left   int64
	ended  bool
}

func (l *loop) isFirstJob(i int) bool {
	return len(l.jobs) > 0 && l.jobs[0].action == i && !l.jobs[0].ended
}

func (l *loop) isAuto(i int, e *registry.Entry) bool {
	return l.isFirstJob(i) || e.Auto != nil && l.holds(e.Auto)
}

func (l *loop) endJob(i int) {
	if l.isFirstJob(i) {
		l.jobs[0].ended = true
	}
}

func (l *loop) enqueue(i int, e *registry.Entry, count int64) core.Refusal {
	switch {
	case !is(l.amount[i]) && !l.holds(e.Requires): // It is not in view.
		return core.Locked
	case int64(len(l.jobs)) >= toInt(l.eval(l.game.QueueSize)):
		return core.QueueFull
	}
	l.jobs = append(l.jobs, job{action: i, left: cmp.Or(count, math.MaxInt64)})
	if len(l.jobs) > 1 {
		return core.Accepted
	}
	refusal := l.beginJob(true)
	if refusal != core.Accepted {
		l.jobs = nil
	}
	return refusal
}

func (l *loop) beginJob(takesOver bool) core.Refusal {
	i := l.jobs[0].action
	switch e := &l.game.Entries[i]; {
	case is(l.amount[i]) || l.check(i, e, false) == core.CoolingDown:
		return core.Accepted
	case takesOver || l.runningIn(e.Group, i) < 0:
		return l.act(i, e, false)
	default:
		return l.check(i, e, false)
	}
}

func (l *loop) unqueue(i int) core.Refusal {
	switch place := slices.IndexFunc(l.jobs, func(j job) bool { return j.action == i }); {
	case place < 0:
		return core.NotQueued
	case place == 0:
		l.stop(i)
		l.endJob(i)
	default:
		l.jobs = slices.Delete(l.jobs, place, place+1)
	}
	return core.Accepted
}

func (l *loop) advanceQueue() {
	for len(l.jobs) > 0 && l.jobs[0].ended {
		l.jobs = l.jobs[1:]
		if len(l.jobs) > 0 && l.beginJob(false) != core.Accepted {
			l.jobs[0].ended = true
		}
	}
}

// wouldLose reports whether an action's gains may be of more new items than the bag has places.
func (l *loop) wouldLose(i int, e *registry.Entry) bool {
	taken := zero
	for _, gain := range e.Gain {
		q := gain.Of.Index
		if l.game.Entries[q].Form != registry.Item || is(l.amount[q]) || gain.Max == nil && !gain.PerPoint && less(l.modified(i, registry.Output, l.eval(gain.Formula)), one) {
			continue
		}
		if !l.fitsAfter(q, taken) {
			return true
		}
		taken = add(taken, one)
	}
	return false
}
