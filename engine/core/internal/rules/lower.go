package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// lowering is a Game under construction.
type lowering struct {
	*Game
	paths     map[*registry.Formula]string
	effects   map[registry.Target][]registry.OwnedEffect
	modifiers map[registry.Target]modifier
	producers map[int][]production
	// cells holds the derived cells that can be shared, by their formulas.
	cells       map[string]*Expr
	timeReaders map[sheet.Cell]bool
	// signed marks the inputs that can be negative.
	signed map[sheet.Cell]bool
	// ranges caches rangeOf, which would otherwise take quadratic time on a long chain of divisions.
	ranges map[*Expr]formula.Range
	// alarms counts those that have been given out.
	alarms int
	// nextRange numbers the ranges of the action being lowered.
	nextRange uint32
	slots     map[string]*[]*Item
	// itemAt holds the balances of items.
	itemAt map[sheet.Cell]bool
	// answers holds those of each question.
	answers map[int][]*Action
	// flowing holds what can change between events where no repeat is followed, as none is for a viewer.
	flowing sheet.Reach
	// causes holds all that have reactions.
	causes []*Reactions
}

// Lower turns a linked registry into a Game.
func Lower(reg *registry.Game) *Game {
	layout := sheet.NewLayout()
	l := &lowering{
		Game: &Game{
			Registry: reg, Layout: layout, TickSeconds: Seconds(reg.Tick),
			Time: layout.Input(), RealTime: layout.Input(), Absent: layout.Input(), Away: layout.Input(), Drawn: layout.Input(),
			ByID: make(map[string]*Entry, len(reg.Entries)), Origins: map[*Expr]Origin{},
		},
		paths:     map[*registry.Formula]string{},
		effects:   reg.EffectsByTarget(),
		modifiers: map[registry.Target]modifier{},
		itemAt:    map[sheet.Cell]bool{}, slots: map[string]*[]*Item{}, answers: map[int][]*Action{},
		producers: map[int][]production{},
		cells:     map[string]*Expr{}, timeReaders: map[sheet.Cell]bool{},
	}
	l.signed, l.ranges = map[sheet.Cell]bool{l.RealTime.Cell(): true}, map[*Expr]formula.Range{}
	for path, f := range reg.Formulas() {
		l.paths[f] = path.String()
	}
	l.declareCalendar()
	for i := range reg.Entries {
		l.declare(&reg.Entries[i])
	}
	l.declareEquipment()
	l.declareFight()
	l.defineBag()
	for i, e := range l.Entries {
		l.define(i)
		e.Shown = l.shown(e)
	}
	l.defineFight()
	for _, e := range l.Entries {
		if e.Kind == registry.Automation {
			l.defineAutomation(e)
		}
	}
	l.defineQueue()
	l.Credit = l.lower(reg.OfflineCredit)
	l.lowerFlow()
	l.groupActions()
	l.setAlarms()
	l.findTimeReaders()
	l.judgeDeals()
	l.findDrift()
	l.weighTick()
	l.watchMilestones()
	l.watchAchievements()
	l.watchEntries()
	l.openBooks()
	l.indexStored()
	return l.Game
}

// declare gives an entry its state, so that any formula can then read it.
func (l *lowering) declare(source *registry.Entry) {
	e := &Entry{Entry: source}
	l.Entries = append(l.Entries, e)
	l.ByID[e.ID] = e
	switch e.Kind {
	case registry.Resource:
		l.declareQuantity(e)
		if e.Form == registry.Item {
			l.declareItem(e)
		}
	case registry.Value:
	case registry.Setting:
		e.Choice = l.input(e, FieldChoice)
		e.Readings[formula.Own] = e.Choice.Expr()
	case registry.Generator:
		l.declareGenerator(e)
	case registry.Upgrade:
		l.declareBuyable(e, FieldLevel, FieldLevelEarlier)
		e.Readings[formula.Own] = e.Buyable.Count.Expr()
	case registry.Action:
		l.declareAction(e)
	case registry.Buff:
		l.declareBuff(e)
	case registry.Automation:
		e.Switch = l.input(e, FieldSwitch)
		e.Readings[formula.Own] = e.Switch.Expr()
	case registry.Achievement:
		e.Achievement = &Achievement{Entry: len(l.Entries) - 1, Won: l.input(e, FieldWon)}
		e.Cleared = []sheet.Input{e.Achievement.Won}
		e.Readings[formula.Own] = e.Achievement.Won.Expr()
	}
	if e.Deal != nil {
		e.Deal.Entry = len(l.Entries) - 1
	}
}

func (l *lowering) declareQuantity(e *Entry) {
	q := &Quantity{Account: ledger.Open(l.Layout, e.ID), Entry: len(l.Entries) - 1, Index: len(l.Quantities), IsResource: e.Kind == registry.Resource}
	l.store(e, FieldBalance, q.Balance())
	l.store(e, FieldEarned, q.Earned())
	l.store(e, FieldEarnedEarlier, q.Earlier())
	l.Quantities = append(l.Quantities, q)
	e.Quantity = q
	e.Readings[formula.Own] = q.Balance().Expr()
	e.Readings[formula.Earned] = q.Earned().Expr()
	e.Readings[formula.Lifetime] = op(formula.Add, q.Earlier().Expr(), q.Earned().Expr())
}

// mostSlottedBooks is the most quantities whose books are worth the memory that makes them a little faster.
const mostSlottedBooks = 400

// openBooks adds the last of all cells.
func (l *lowering) openBooks() {
	if len(l.Quantities) > mostSlottedBooks {
		l.Layout.RestIsRare()
	}
	for _, q := range l.Quantities {
		q.OpenBooks(l.Layout)
		for line := range ledger.Lines {
			l.keep(l.Entries[q.Entry].ID, Field(lineFields[line]), q.Line(line))
		}
	}
}

func (l *lowering) declareGenerator(e *Entry) {
	l.declareQuantity(e)
	l.declareBuyable(e, FieldBought, FieldBoughtEarlier)
	e.Switch = l.input(e, FieldSwitch)
	e.Readings[formula.Bought] = e.Buyable.Count.Expr()
	for _, amount := range e.Produces {
		l.producers[amount.Of.Index] = append(l.producers[amount.Of.Index], production{generator: e, amount: amount})
	}
}

func (l *lowering) declareBuyable(e *Entry, count, earlier Field) {
	e.Buyable = &Buyable{Units: e.Quantity}
	e.Buyable.Counter = Counter{l.input(e, count), l.input(e, earlier)}
	e.Deal = &e.Buyable.Deal
}

func (l *lowering) declareBuff(e *Entry) {
	b := &Buff{Entry: len(l.Entries) - 1, RealClock: e.RealClock, Extends: e.Extends, Schedule: e.Schedule}
	switch {
	case e.Schedule != nil:
		b.Active = l.input(e, FieldScheduled)
		l.RealBuffs = append(l.RealBuffs, b)
	case e.Duration == nil:
		b.Active = l.input(e, FieldActive)
	case e.RealClock:
		b.Active, b.Ends = l.input(e, FieldActive), l.input(e, FieldEndsReal)
		l.RealBuffs = append(l.RealBuffs, b)
	default:
		b.Active, b.Ends = l.input(e, FieldActive), l.input(e, FieldEnds)
		l.Expiring = append(l.Expiring, b)
	}
	if e.Schedule == nil {
		e.Cleared = []sheet.Input{b.Active, b.Ends}
		b.Starts = l.input(e, FieldStarts)
	}
	e.Buff = b
	e.Readings[formula.Own] = b.Active.Expr()
}

// define lowers an entry's formulas.
func (l *lowering) define(i int) {
	e := l.Entries[i]
	e.Kept, e.Unlocked = l.lower(e.Keep), l.lower(e.Requires)
	if q := e.Quantity; q != nil {
		l.rate(i)
		q.Start, q.Cap = l.absorbed(q.whole(l.atLeastZero(l.lowerOr(e.Start, zero)))), l.cap(e)
	}
	switch e.Kind {
	case registry.Resource:
		if e.Item != nil {
			l.defineItem(e)
		}
	case registry.Setting:
	case registry.Value:
		l.value(i)
	case registry.Generator, registry.Upgrade:
		l.defineBuyable(e)
	case registry.Action:
		l.defineAction(e)
	case registry.Buff:
		if e.Buff.Ends.Exists() {
			e.Buff.Duration = l.cached(l.atLeastZero(l.modified(e, registry.Duration, e.Duration)))
		}
	case registry.Automation: // It comes after the fight's own reactions.
	case registry.Achievement:
		e.Achievement.When, e.Achievement.Gain = l.lowerOr(e.When, one), l.amounts(unmodified, e.Gain)
		e.Achievement.Line = l.line(e, nil, e.Say)
		l.Achievements = append(l.Achievements, e.Achievement)
	}
}

// cap lowers cap(r) on first use. It is nil for a quantity that has none.
func (l *lowering) cap(e *Entry) *Expr {
	if e.Cap != nil && e.Readings[formula.Cap] == nil {
		e.Readings[formula.Cap] = l.absorbed(e.Quantity.whole(l.atLeastZero(l.modified(e, registry.Cap, e.Cap))))
	}
	return e.Readings[formula.Cap]
}

// value lowers a value on first use, which puts held ones after their dependencies.
func (l *lowering) value(i int) *Expr {
	e := l.Entries[i]
	if e.Readings[formula.Own] != nil {
		return e.Readings[formula.Own]
	}
	base := l.lower(e.Formula)
	if len(e.Steps) > 0 {
		args := []*Expr{base}
		for _, step := range e.Steps {
			args = append(args, formula.Constant(step.From), formula.Constant(step.Result))
		}
		base = op(formula.Lookup, args...)
	}
	if e.Form == registry.Question {
		base = l.asked(i, base)
	}
	result := l.apply(l.modifier(e, registry.Output), base)
	if e.Refresh == 0 {
		result = l.cached(result)
	} else {
		held := &Held{Entry: i, Value: l.input(e, FieldHeld), Fresh: l.absorbed(result), Refresh: e.Refresh}
		l.Held = append(l.Held, held)
		result = held.Value.Expr()
	}
	e.Readings[formula.Own] = result
	return result
}

func (l *lowering) defineAutomation(e *Entry) {
	a := &Automation{Switch: e.Switch, When: l.lowerOr(e.When, one), Every: e.Every, Count: e.Count}
	if e.Buy.ID != "" {
		a.Buyable = l.Entries[e.Buy.Index].Buyable
		a.Deal = &a.Buyable.Deal
	} else {
		a.Action = l.Entries[e.Act.Index].Action
		a.Deal = &a.Action.Deal
	}
	if len(e.After) > 0 {
		l.defineReaction(a, e.After)
		return
	}
	l.Automations = append(l.Automations, a)
	if !slices.Contains(l.Beats, a.Every) {
		l.Beats = append(l.Beats, a.Every)
	}
}

// findDrift marks what a forecast has to follow. All else changes only at events.
func (l *lowering) findDrift() {
	cells := []sheet.Cell{l.Time.Cell()}
	for _, q := range l.Flowing {
		cells = append(cells, q.Balance(), q.Earned())
	}
	l.flowing = l.Layout.Downstream(cells...)
	for _, a := range l.Timed {
		cells = append(cells, a.Progress.Cell())
		if a.Plain {
			cells = append(cells, a.changes()...)
		}
	}
	for _, a := range l.Automations {
		if a.Buyable != nil && a.Buyable.Flat && a.Buyable.Repeatable {
			cells = append(cells, a.Buyable.changes()...)
		} else if a.Action != nil && a.Action.Plain {
			cells = append(cells, a.Action.changes()...)
		}
	}
	automations := slices.Concat(l.Automations, l.Reacting)
	l.ResetsByItself = slices.ContainsFunc(l.Timed, (*Action).Restarts) ||
		slices.ContainsFunc(automations, func(a *Automation) bool { return a.Action != nil && a.Action.Restarts() })
	l.Drifting = l.Layout.Downstream(cells...)
	l.QuantityAt = make([]*Quantity, l.Layout.Size())
	for _, q := range l.Quantities {
		l.QuantityAt[q.Balance()], l.QuantityAt[q.Earned()] = q, q
		if !l.Drifting.Touches(q.Inflow) || slices.ContainsFunc(q.Makers, func(m Maker) bool { return l.Drifting.Touches(m.Each) }) {
			q.Makers = nil
		}
	}
	for _, a := range automations {
		l.findThresholds(&a.Gate)
	}
	for _, a := range l.Timed {
		l.findThresholds(&a.Gate)
		l.findThresholds(&a.Turn)
	}
}
