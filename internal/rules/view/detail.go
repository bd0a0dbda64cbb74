package view

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
)

const (
	// Waiting is looked into for a month, and with a little work, so that no request costs much.
	waitingTime, waitingWork = 30 * horizon, 4000
	// quotedUnits bounds the units that one request may have priced one by one.
	quotedUnits = 20_000
)

// Details answers for those of the targets that are in view. The explainer is that of the player's game, and explained adds breakdowns and odds.
func Details(p *core.Player, targets []string, explainer *explain.Explainer, explained bool) map[string]*Detail {
	game, details := p.Game().Registry(), map[string]*Detail{}
	var waiting []int
	limit := p.Executions() + quotedUnits
	for _, id := range targets {
		entry, known := game.Find(id)
		if !known || details[id] != nil || !p.Shows(entry) {
			continue
		}
		e, detail := &game.Entries[entry], &Detail{}
		details[id] = detail
		r := reader{p: p, game: game, explainer: explainer}
		if e.Requires != nil {
			detail.Needs = r.needs(e.Requires.Expr, true)
		}
		if explained {
			detail.Breakdowns = r.breakdowns(entry)
			r.tellOdds(detail, entry)
		}
		detail.After = r.causes(e)
		if e.Form == registry.Item {
			detail.Effects = r.effects(e)
		}
		if e.Form == registry.Foe {
			detail.Fight = supposeFight(p, entry)
		}
		if !e.IsOffered() {
			continue
		}
		waiting = append(waiting, entry)
		if p.Executions() < limit {
			quote(p, entry, detail)
		}
	}
	wait(p, waiting, details)
	return details
}

// effects lists what an item does. All that it does to entries out of view is one effect with no fields.
func (r *reader) effects(item *registry.Entry) (all []Effect) {
	value := func(f *registry.Formula) *decimal.Decimal {
		if f == nil {
			return nil
		}
		return new(r.eval(f.Expr))
	}
	hidden := false
	for _, effect := range item.Effects {
		for _, target := range effect.On {
			told := Effect{On: r.idOf(target.Entry.Index), Add: value(effect.Add), Mul: value(effect.Mul), Pow: value(effect.Pow)}
			if target.Aspect != registry.Output {
				told.Field = target.Aspect.String()
			}
			if told.On == "" {
				hidden = true
			} else {
				all = append(all, told)
			}
		}
	}
	if hidden {
		all = append(all, Effect{})
	}
	return all
}

var eventNames = [...]string{registry.Completion: "completion", registry.BuffStart: "start", registry.BuffEnd: "end"}

func (r *reader) causes(automation *registry.Entry) (all []Cause) {
	for _, cause := range automation.After {
		told := Cause{Event: cause.Period.String()}
		if cause.Event != registry.Turn {
			told = Cause{eventNames[cause.Event], r.idOf(cause.Entry)}
		}
		if !slices.Contains(all, told) {
			all = append(all, told)
		}
	}
	return all
}

func quote(p *core.Player, entry int, detail *Detail) {
	game := p.Game().Registry()
	e, most := &game.Entries[entry], core.Command{Op: core.Buy, Target: game.Entries[entry].ID, Max: true}
	switch {
	case e.Resets.ID != "" || clearsPurchases(game, e):
		detail.Reset = &Reset{}
		detail.Reset.Gains, detail.Reset.Loses = compare(p, func(look func()) { p.Suppose(entry, look) })
		return
	case e.Form == registry.Use:
		most.Op, most.Target = core.Act, e.Parent.ID
	case e.Kind == registry.Action:
		most.Op = core.Act
	case e.Refund != nil:
		detail.Refund, _ = compare(p, func(look func()) { p.Rehearse(core.Command{Op: core.Sell, Target: e.ID}, look) })
	}
	if len(e.Cost) == 0 {
		return
	}
	for _, count := range [...]string{"10", "100"} {
		lot := core.Command{Op: most.Op, Target: most.Target, Count: decimal.MustParse(count)}
		if price, ok := priceOf(p, entry, lot); ok {
			put(&detail.Prices, count, byID(game, price))
		}
	}
	if result, price := p.RehearsePrice(most); result.Refusal == core.Accepted {
		detail.Most = &Purchase{result.Count, byID(game, price)}
	}
}

// priceOf is what a count would cost now or, if it would be refused, what it is worth saving for.
func priceOf(p *core.Player, entry int, lot core.Command) ([]core.Amount, bool) {
	if result, price := p.RehearsePrice(lot); result.Refusal == core.Accepted {
		return price, true
	}
	return p.Quote(entry, lot.Count)
}

// compare returns how the entries in view rise and fall in a rehearsal.
func compare(p *core.Player, rehearse func(look func())) (gains, loses Amounts) {
	entries := p.Game().Registry().Entries
	before := make([]core.Standing, len(entries))
	for i := range entries {
		before[i] = p.Standing(i)
	}
	rehearse(func() {
		for i := range entries {
			e := &entries[i]
			// What a reset gives may come into view only with that.
			if !e.Kind.HasLayer() || !before[i].Shown && e.Kind != registry.Resource {
				continue
			}
			switch change := p.Own(i).Sub(before[i].Own); {
			case change.Sign() > 0 && p.Shows(i):
				put(&gains, e.ID, change)
			case change.Sign() < 0:
				put(&loses, e.ID, change.Neg())
			}
		}
	})
	return gains, loses
}

// wait lets an imagined player wait, and notes when each entry becomes possible.
func wait(p *core.Player, entries []int, details map[string]*Detail) {
	game := p.Game()
	entries = slices.DeleteFunc(entries, func(entry int) bool {
		refusal := p.Check(entry)
		if refusal == core.Accepted {
			details[game.Registry().Entries[entry].ID].PossibleAt = p.TickAt()
		}
		return refusal == core.Accepted || refusal == core.AtMax
	})
	if len(entries) == 0 {
		return
	}
	goals := make([]core.Goal, len(entries))
	for i, entry := range entries {
		goals[i] = game.Possible(entry)
	}
	for future := p.Imagine(); len(goals) > 0; {
		reached, _ := future.AdvanceUntil(p.Now()+waitingTime, waitingWork-int(future.Work()), goals...)
		if reached < 0 {
			return
		}
		details[game.Registry().Entries[entries[reached]].ID].PossibleAt = future.Now()
		goals, entries = slices.Delete(goals, reached, reached+1), slices.Delete(entries, reached, reached+1)
	}
}
