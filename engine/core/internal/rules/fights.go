package rules

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// A fight is made of ordinary parts. Two timed actions deal the blows for as long as there is a foe, and
// reactions do the rest. A foe or a dungeon is an action that runs with no end of its own, until a reaction completes it.

// Fight holds those parts. It is nil in a game without fights.
type Fight struct {
	Foes, Dungeons []*Action
	// Foe and Dungeon number the present ones from 1, or are 0.
	Foe, Dungeon      *Expr
	Wounds, Beaten    *Quantity
	Strike, FoeStrike *Action
	// stats holds what foe(name) reads.
	stats map[string]*Expr
}

// endless is the duration of a fight, in seconds. Its progress stands still besides.
var endless = formula.Constant(decimal.New(1, 15))

func constant(n int) *Expr { return formula.Constant(decimal.FromInt(int64(n))) }

func (l *lowering) declareFight() {
	if l.Registry.Fight == nil {
		return
	}
	f := &Fight{
		Wounds: l.ByID[registry.FoeWounds].Quantity, Beaten: l.ByID[registry.FoesBeaten].Quantity,
		Strike: l.ByID[registry.Strike].Action, FoeStrike: l.ByID[registry.FoeStrike].Action, stats: map[string]*Expr{},
	}
	l.Fight = f
	var foes, dungeons []*Expr
	numbers := map[int]*Expr{}
	for i, e := range l.Entries {
		if e.Form == registry.Foe {
			f.Foes = append(f.Foes, e.Action)
			numbers[i] = constant(len(f.Foes))
			foes = append(foes, op(formula.If, e.Action.Running.Expr(), numbers[i], zero))
		}
	}
	chosen := []*Expr{l.cached(l.combine(formula.Max, zero, foes))}
	for _, e := range l.Entries {
		if e.Form != registry.Dungeon {
			continue
		}
		rooms := []*Expr{f.Beaten.Balance().Expr()}
		for room, foe := range e.Foes {
			rooms = append(rooms, constant(room), numbers[foe.Index])
		}
		f.Dungeons = append(f.Dungeons, e.Action)
		dungeons = append(dungeons, op(formula.If, e.Action.Running.Expr(), constant(len(f.Dungeons)), zero))
		chosen = append(chosen, op(formula.Lookup, rooms...))
	}
	f.Dungeon = l.cached(l.combine(formula.Max, zero, dungeons))
	f.Foe = l.cached(pick(f.Dungeon, 0, chosen))
	f.stats[""] = l.cached(op(formula.Greater, f.Foe, zero))
}

// pick gives the formula whose number a selector holds, where the first has the number given. It reads no other.
func pick(selector *Expr, first int, formulas []*Expr) *Expr {
	if len(formulas) == 1 {
		return formulas[0]
	}
	if !slices.ContainsFunc(formulas, func(e *Expr) bool { return e.Op != formula.Number }) {
		rows := []*Expr{selector}
		for i, e := range formulas {
			rows = append(rows, constant(first+i), e)
		}
		return op(formula.Lookup, rows...)
	}
	half := len(formulas) / 2
	return op(formula.If, op(formula.GreaterEqual, selector, constant(first+half)), pick(selector, first+half, formulas[half:]), pick(selector, first, formulas[:half]))
}

// stat lowers foe(name) on first use.
func (l *lowering) stat(name string) *Expr {
	f := l.Fight
	if f.stats[name] == nil {
		byFoe := []*Expr{zero}
		for _, foe := range f.Foes {
			byFoe = append(byFoe, l.lowerOr(l.Entries[foe.Entry].Stat(name), zero))
		}
		f.stats[name] = l.cached(pick(f.Foe, 0, byFoe))
	}
	return f.stats[name]
}

// defineFight adds what winning does, and the reactions that notice a win. They come before those of the designer.
func (l *lowering) defineFight() {
	f := l.Fight
	if f == nil {
		return
	}
	for _, name := range l.Registry.FoeStats() {
		l.stat(name)
	}
	set := func(q *Quantity, to *Expr) Amount { return Amount{Of: q, Amount: to, Formulas: []*Expr{to}} }
	lengths := []*Expr{zero}
	for _, dungeon := range f.Dungeons {
		dungeon.Sets, dungeon.OnlyGains = append(dungeon.Sets, set(f.Beaten, zero)), false
		lengths = append(lengths, constant(len(l.Entries[dungeon.Entry].Foes)))
	}
	beaten := f.Beaten.Balance().Expr()
	clearing := l.winning(f.Dungeons, f.Dungeon, beaten, l.cached(pick(f.Dungeon, 0, lengths)))
	for _, foe := range f.Foes {
		foe.Sets, foe.OnlyGains = append(foe.Sets, set(f.Wounds, zero), set(f.Beaten, op(formula.Add, beaten, one))), false
		foe.Cancels = append(foe.Cancels, f.FoeStrike)
		l.react(clearing, &foe.Completed, foe.Count)
	}
	beating := l.winning(f.Foes, f.Foe, f.Wounds.Balance().Expr(), l.stat("health"))
	for _, e := range l.Entries {
		if l.Registry.Wounds(e.Entry) {
			l.react(beating, &e.Action.Completed, e.Action.Count)
		}
	}
}

// winning returns the reaction that completes the present one of some fights, once something has reached a goal.
func (l *lowering) winning(fights []*Action, which, reached, goal *Expr) *Automation {
	a := &Automation{When: op(formula.And, which, op(formula.GreaterEqual, reached, goal)), Deal: new(Deal), Wins: fights, Which: which}
	l.Reacting = append(l.Reacting, a)
	return a
}
