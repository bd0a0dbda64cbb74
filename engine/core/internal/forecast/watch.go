package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// This file guards that no action, automation or achievement that the forecast leaves out comes to act.

func (p *planner) watchClocks() {
	for _, b := range p.game.Expiring {
		if p.sheet.Is(b.Active) {
			p.blamed = b.Entry
			p.stopAt(p.ticksFor(p.sheet.Of(b.Ends).Sub(p.sheet.Of(p.game.Time))))
		}
	}
	for _, held := range p.game.Held {
		first, every := p.beat(held.Refresh)
		if first >= p.event {
			continue
		}
		p.blamed = held.Entry
		if l := p.onBeats(false, first, every); p.now(held.Fresh) != p.sheet.Of(held.Value) || !l.steady(held.Fresh) {
			p.stopAt(first)
		}
	}
}

func (p *planner) watchAchievements() {
	for i, ladder := range p.game.Winning.Ladders {
		if !p.game.Drifting.Has(ladder.Cell) {
			continue
		}
		rungs := p.player.Rungs(i)
		next := slices.IndexFunc(rungs, func(r rules.Rung) bool {
			a := p.game.Achievements[r.Sleeper]
			return a.IsMilestone && !p.sheet.Is(a.Won)
		})
		if next >= 0 {
			p.blamed = p.game.Achievements[rungs[next].Sleeper].Entry
			p.atEnd.keep(rungs[next].Test)
		}
	}
	for _, a := range p.game.Intricate {
		if !p.sheet.Is(a.Won) {
			p.blamed = a.Entry
			p.atEnd.keep(a.When)
			p.cost += guardCost
		}
	}
	for _, condition := range p.player.Watched() {
		p.atEnd.keep(condition)
	}
}

// watchActions goes through those that run or could start by themselves. The alarm of one that runs is always raised.
func (p *planner) watchActions() {
	working := p.game.Working
	for i := p.sheet.Alarms.Between(working.First, working.End, -1); i >= 0; i = p.sheet.Alarms.Between(i+1, working.End, -1) {
		if a := p.game.Timed[i-working.First]; p.sheet.Is(a.Running) && !a.IsFight && p.driveOf(&a.Deal) == nil {
			p.blamed = a.Entry
			p.watchProgress(a)
		}
	}
	for _, a := range p.game.SelfStarting {
		p.watchStart(a)
	}
	if job := p.player.Job(); job != nil {
		p.watchStart(job)
	}
}

func (p *planner) watchStart(a *rules.Action) {
	p.blamed = a.Entry
	if !p.sheet.Is(a.Running) && p.driveOf(&a.Deal) == nil && !p.midTick.blocked(a.GateOn(p.sheet)) {
		p.stopAt(1)
	}
}

// watchProgress follows a running action up to its completion.
func (p *planner) watchProgress(a *rules.Action) {
	if p.faults(a.Duration) {
		if !p.midTick.frozen(a.Duration) {
			p.stopAt(1)
		}
		return
	}
	progress := p.arena.curves.Line(p.sheet.Of(a.Progress), p.game.TickSeconds)
	p.counters = append(p.counters, counter{Input: a.Progress, curve: progress})
	p.midTick.below(progress, p.midTick.follow(a.Duration, compared))
}

func (p *planner) watchAutomations() {
	var interval, first, every int64
	for _, a := range p.game.Automations {
		if d := p.driveOf(a.Deal); !p.sheet.Is(a.Switch) || d != nil && d.automation == a {
			continue
		}
		if a.Every != interval {
			interval = a.Every
			first, every = p.beat(interval)
		}
		if first >= p.event {
			continue
		}
		l := p.onBeats(true, first, every)
		p.blamed = a.Deal.Entry
		// A fault is reported by the beat that meets it, so one such beat is run in full.
		if first < every && p.faults(a.When) || !l.blocked(&a.Gate) && !l.refused(a) {
			p.stopAt(first)
		}
	}
}

// blocked reports whether one of a gate's conditions is false, and guards that it stays so.
func (l *lens) blocked(g *rules.Gate) bool {
	l.p.cost++
	deciding := -1 // One that cannot change is best, for it needs no guard.
	for i, e := range g.Conditions {
		switch {
		case g.Drifts[i] && deciding >= 0 || l.p.holds(e):
		case !g.Drifts[i]:
			return true
		default:
			deciding = i
		}
	}
	switch {
	case deciding < 0:
		return l.p.faults(g.Conditions...) && l.frozen(g.Conditions...)
	case g.Thresholds[deciding].Of != nil:
		l.keepBelow(g.Thresholds[deciding])
	default:
		l.keep(g.Conditions[deciding])
	}
	return true
}

// keepBelow is keep for a threshold that has not been reached. Many buyers wait for one balance, and only the lowest price matters.
func (l *lens) keepBelow(t rules.Threshold) {
	if at := l.p.now(t.At); t.Of != l.waitedFor || at.Less(l.lowest) {
		l.waitedFor, l.lowest = t.Of, at
		l.below(l.p.reading(l.p.stream(t.Of), false, l.mid), curve.Const(at))
	}
}

// refused is blocked for an automation whose count is above one, and of which one would be accepted.
func (l *lens) refused(a *rules.Automation) bool {
	if !decimal.One.Less(a.Count) {
		return false
	}
	if a.Buyable != nil && a.Buyable.Room != nil {
		fits := &rules.Expr{Op: formula.GreaterEqual, Args: []*rules.Expr{a.Buyable.Room, formula.Constant(a.Count)}}
		if a.Buyable.Bulk.Steady && l.keepDeciding([]*rules.Expr{fits}, false) {
			return true
		}
	}
	rehearsal := l.p.player.Rehearse(a)
	if rehearsal.Accepted || rehearsal.Faulted || !l.frozen(a.Deal.Count.Expr()) {
		return false
	}
	if rehearsal.Short == nil {
		return l.frozenResults(a) && l.frozenFunds(a.Deal)
	}
	balance := rehearsal.Short.Balance()
	l.below(l.read(balance, compared), curve.Const(l.p.sheet.Get(balance).Add(rehearsal.ShortBy)))
	if !a.Deal.Bulk.Steady {
		return l.frozenResults(a)
	}
	return !slices.ContainsFunc(a.Deal.Cost, func(price *rules.Price) bool { return !l.steady(price.Formulas()...) })
}

func (l *lens) frozenFunds(d *rules.Deal) bool {
	return !slices.ContainsFunc(d.Cost, func(price *rules.Price) bool { return !l.frozen(price.Of.Balance().Expr()) })
}

// frozenResults reports whether nothing moves that decides what one unit of a count leaves for the next.
func (l *lens) frozenResults(a *rules.Automation) bool {
	frozen := l.frozen(a.Deal.Formulas...)
	if a.Action == nil {
		return frozen
	}
	for _, r := range a.Action.Results {
		for _, amount := range r.Amounts() {
			frozen = frozen && l.frozen(amount.Formulas...) && l.frozen(amount.Of.Cap)
		}
		for _, taken := range r.Takes {
			frozen = frozen && l.frozen(taken.Of.Balance().Expr())
		}
	}
	return frozen && !a.Action.Restarts() && len(a.Action.Reactions()) == 0
}
