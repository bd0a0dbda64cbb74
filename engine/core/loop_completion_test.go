package core_test

import (
	"slices"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file is the loop's completions, and all that follows from them. Its games leave nothing to
// chance: a roll's chance is 0 or 1, a range has one number, and at most one outcome has a weight.

// result is what an action, an outcome or a roll does, with its amounts read.
type result struct {
	sets, takes, gains map[int]number
	starts             []registry.Ref
}

func (l *loop) readResults(i int, e *registry.Entry) (results []result) {
	for at, r := range e.Results() {
		if at != nil && !less(zero, l.eval(r.Weight)) {
			continue
		}
		gains := slices.Clone(r.Gain)
		for k, gain := range gains {
			if gain.PerPoint {
				points := gains[slices.IndexFunc(gains, func(a registry.Amount) bool { return a.Max != nil })].Max
				gains[k].Formula = &registry.Formula{Expr: &formula.Expr{Op: formula.Mul, Args: []*formula.Expr{gain.Formula.Expr, {Op: formula.Floor, Args: []*formula.Expr{points.Expr}}}}}
			}
		}
		results = append(results, result{l.amounts(-1, registry.Output, r.Sets, one), l.amounts(-1, registry.Output, r.Takes, one), l.amounts(i, registry.Output, gains, one), r.Starts})
	}
	return results
}

// complete returns the causes that the completion gives, in order.
func (l *loop) complete(i int, e *registry.Entry, results []result) (causes []string) {
	if e.Resets.ID != "" {
		l.restart(func(other *registry.Entry) bool {
			return other.Layer.ID != "" && other.Layer.Index <= e.Resets.Index && other.Schedule == nil && (other.Keep == nil || !l.holds(other.Keep))
		})
	}
	l.restart(func(other *registry.Entry) bool {
		return slices.ContainsFunc(e.Clears, func(cleared registry.Ref) bool {
			return cleared.ID == other.ID || cleared.ID+registry.UseSuffix == other.ID
		})
	})
	before := slices.Clone(l.amount)
	l.changeQuantities(results)
	for _, buff := range e.Stops {
		l.amount[buff.Index] = zero
	}
	for _, r := range results {
		for _, buff := range r.starts {
			l.startBuff(buff.Index)
		}
	}
	for _, cancelled := range e.Cancels {
		l.stop(cancelled.Index)
		l.endJob(cancelled.Index)
	}
	l.times[i], l.last[i], l.doneAt[i] = add(l.times[i], one), l.timeFor(e), whole(l.dated)
	if l.isFirstJob(i) {
		l.jobs[0].left--
	}
	if e.Resets.ID != "" || len(e.Clears) > 0 {
		l.refresh(0)
	}
	ends, starts := l.buffChanges(before)
	owner, _ := registry.OwnerOf(e.ID)
	return append(slices.Concat(ends, starts), owner)
}

func (l *loop) changeQuantities(results []result) {
	for _, r := range results {
		for q, amount := range r.sets {
			l.amount[q] = amount
		}
	}
	for _, r := range results {
		for q, amount := range r.takes {
			l.amount[q] = most(sub(l.amount[q], amount), zero)
		}
	}
	for _, r := range results {
		for q, amount := range inOrder(r.gains) {
			l.earn(q, l.give(q, amount))
		}
	}
}

func (l *loop) startBuff(i int) {
	if buff := &l.game.Entries[i]; buff.Duration != nil {
		if !buff.Extends || !is(l.amount[i]) {
			l.ends[i] = l.timeFor(buff)
		}
		l.ends[i] = add(l.ends[i], l.modified(i, registry.Duration, l.eval(buff.Duration)))
	}
	l.amount[i] = one
}

func (l *loop) buffChanges(before []number) (ends, starts []string) {
	for i, e := range l.each(registry.Buff) {
		switch {
		case is(before[i]) && !is(l.amount[i]):
			ends = append(ends, e.ID+".end")
		case !is(before[i]) && is(l.amount[i]):
			starts = append(starts, e.ID+".start")
		}
	}
	return ends, starts
}

// react reports whether any automation lists one of the causes.
func (l *loop) react(causes []string) (listed bool) {
	l.reacting++
	defer func() { l.reacting-- }()
	for _, cause := range causes {
		l.noticeWin(cause)
		for i, e := range l.each(registry.Automation) {
			if !slices.ContainsFunc(e.After, func(c registry.Cause) bool { return c.Text == cause }) {
				continue
			}
			listed = true
			if is(l.amount[i]) && l.holds(e.When) {
				l.automate(e)
			}
		}
	}
	return listed
}

// goRound follows the completion of a running action.
func (l *loop) goRound(i int, e *registry.Entry, causes []string, left number) {
	if !e.IsFight() {
		l.amount[i] = zero
	}
	l.upset[i] = zero
	l.react(causes)
	if !is(l.upset[i]) {
		wanted := e.Repeat || l.isAuto(i, e) && l.runningIn(e.Group, i) < 0
		if wanted && l.check(i, e, false) == core.Accepted {
			l.pay(l.prices(i, e, l.times[i]))
			l.begin(i, e)
			l.progress[i] = left
			return
		}
		l.stop(i)
	}
	if refusal := l.check(i, e, false); refusal != core.Accepted && refusal != core.CoolingDown {
		l.endJob(i)
	}
}

// begin runs a timed action in place of the others of its group.
func (l *loop) begin(i int, e *registry.Entry) {
	for other, rival := range l.each(registry.Action) {
		if other != i && e.Group != "" && rival.Group == e.Group {
			l.stop(other)
		}
	}
	if e.IsFight() && !is(l.amount[i]) {
		l.amount[l.place(registry.FoeWounds)] = zero
	}
	l.amount[i], l.progress[i], l.upset[i] = one, zero, one
}

func (l *loop) stop(i int) {
	fought := l.game.Entries[i].IsFight() && is(l.amount[i])
	l.amount[i], l.upset[i] = zero, one
	if l.reacting > 0 && l.game.Entries[i].ID == registry.FoeStrike {
		l.foeLeftAt = l.clock
	}
	if fought {
		l.stop(l.place(registry.Strike))
		l.stop(l.place(registry.FoeStrike))
		l.amount[l.place(registry.FoeWounds)], l.amount[l.place(registry.FoesBeaten)] = zero, zero
	}
}

func (l *loop) place(id string) int {
	i, _ := l.game.Find(id)
	return i
}

// periodAt numbers the day, week or month of a moment, with Go's own calendar. The random games keep to UTC.
func (l *loop) periodAt(period registry.Period, moment int64) int64 {
	date := time.UnixMilli(moment - l.game.Calendar.DayStarts).UTC()
	day := date.Unix() / 86_400
	return map[registry.Period]int64{registry.Day: day, registry.Week: (day + 3) / 7, registry.Month: int64(date.Year()-1970)*12 + int64(date.Month()) - 1}[period]
}

// followRealClock returns the causes that the present moment gives.
func (l *loop) followRealClock() []string {
	before := slices.Clone(l.amount)
	for i, e := range l.each(registry.Buff) {
		if s := e.Schedule; s != nil {
			l.amount[i] = truth(l.now >= s.From && (l.now-s.From)%s.Every < s.Until-s.From)
		} else if e.RealClock && !less(seconds(l.now), l.ends[i]) {
			l.amount[i] = zero
		}
	}
	causes, starts := l.buffChanges(before)
	for period := registry.Day; period <= registry.Month; period++ {
		if l.periodAt(period, l.now) > l.periodAt(period, l.dated) {
			causes = append(causes, "calendar."+period.String())
		}
	}
	l.dated = l.now
	return append(causes, starts...)
}
