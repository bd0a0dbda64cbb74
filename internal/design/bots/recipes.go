package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// recipe is something that a plan can use: an action of a planned group, an exchange of what those make, or the sale of an item.
type recipe struct {
	// entry is the action, or the item that is sold.
	entry int
	// group is a place in plannedGroups, or none for what is instant.
	group int
	// helpers are the entries whose effects bear on it.
	helpers []int
	// lock is its `requires`, unless that only asks for its inputs or for room to heal.
	lock *registry.Formula
}

// recipeTerms are what one round of a recipe takes and gives.
type recipeTerms struct {
	wayTerms
	seconds number
	// margin is what must be held besides the inputs, and is not used up.
	margin []core.Amount
	// food is the reaction that feeds the player in this fight, or none.
	food int
	// tooHard says that this fight cannot be won.
	tooHard bool
	// staleAt is when the terms are read again, and shunnedUntil when a fight that was lost is tried again.
	staleAt, shunnedUntil core.Millis
}

// workbook is what the bot knows of its recipes now.
type workbook struct {
	terms []recipeTerms
	// unit is the seconds that one of each quantity takes, inputs included, and best the recipe that achieves that, or none.
	unit []number
	best []int
	// byRecipe is the part of each income that recipes bring.
	byRecipe []number
}

// instantSeconds is what an instant recipe is taken to last, so that a circle of them is never free.
var instantSeconds = decimal.New(1, -3)

// longestChain is how many recipes deep the cost of a quantity is followed, whatever their order.
const longestChain = 8

func (s *survey) addRecipe(entry, group int, outputs []int) {
	e := &s.entries[entry]
	r := recipe{entry: entry, group: group}
	if e.Kind == registry.Action {
		e.Requires.Readings(func(node *formula.Expr) {
			read := &s.entries[node.Reading.Index]
			if node.Reading.Index != s.health && e.PriceIn(read.ID) < 0 {
				r.lock = e.Requires
			}
		})
		if e.Requires != nil && !readsEntries(e.Requires) {
			r.lock = e.Requires
		}
	}
	r.lock.Readings(func(node *formula.Expr) { s.facts[node.Reading.Index].locksRecipe = true })
	for _, q := range outputs {
		s.facts[q].recipes = append(s.facts[q].recipes, len(s.recipes))
	}
	s.facts[entry].recipe = len(s.recipes)
	s.recipes = append(s.recipes, r)
}

func readsEntries(f *registry.Formula) (found bool) {
	f.Readings(func(*formula.Expr) { found = true })
	return found
}

// isExchange reports whether an action only turns a price into gains, at once.
func isExchange(e *registry.Entry) bool {
	return !e.IsTimed() && !rests(e) && e.Warp == nil && len(e.Cost) > 0 && len(e.Sets)+len(e.Starts)+len(e.Stops)+len(e.Clears) == 0
}

func (s *survey) newWorkbook() workbook {
	return workbook{
		terms: make([]recipeTerms, len(s.recipes)), unit: slices.Repeat([]number{unlimited}, s.quantityCount),
		best: slices.Repeat([]int{none}, s.quantityCount), byRecipe: make([]number, s.quantityCount),
	}
}

// study reads the terms that are stale, and works out what each quantity costs in time.
func (b *bot) study() {
	for _, q := range b.quantities {
		b.unit[q], b.best[q] = ratio(one, b.incomeBesides(q)), none
	}
	// Fights come second, since they choose their food by its cost.
	for _, fights := range []bool{false, true} {
		for i, r := range b.recipes {
			if b.entries[r.entry].IsFight() == fights {
				b.refresh(i)
			}
		}
		for pass, cheaper := 0, true; cheaper && pass < longestChain; pass++ {
			cheaper = b.relax(fights)
		}
	}
	for _, q := range b.quantities {
		besides := b.incomeBesides(q)
		b.byRecipe[q] = zero
		if b.best[q] != none {
			b.byRecipe[q] = ratio(one, b.unit[q])
		}
		b.income.rate[q] = besides.Add(b.byRecipe[q])
	}
}

// incomeBesides is the income of a quantity that needs no recipe.
func (b *bot) incomeBesides(q int) number {
	rate := b.income.rate[q].Sub(b.byRecipe[q])
	if rate.Less(b.byRecipe[q].Shift(-9)) {
		return zero // It is left over from rounding.
	}
	return rate
}

func (b *bot) refresh(i int) {
	r, t := &b.recipes[i], &b.terms[i]
	wasOpen := t.open
	t.open = b.holds(r.lock)
	if t.open && (!wasOpen || t.staleAt <= b.elapsed()) {
		b.readRecipe(i, t)
		t.staleAt = b.elapsed() + b.elapsed()/20
	}
}

func (b *bot) readRecipe(i int, t *recipeTerms) {
	entry := b.recipes[i].entry
	e := &b.entries[entry]
	t.in, t.out, t.lost, t.margin, t.seconds = t.in[:0], t.out[:0], t.lost[:0], t.margin[:0], instantSeconds
	if e.Form == registry.Item {
		t.in, t.out = append(t.in, core.Amount{Entry: entry, Amount: one}), b.player.AppendSale(t.out, entry)
		if e.Slot != "" {
			t.margin = append(t.margin, t.in[0]) // One may be worn.
		}
		return
	}
	t.in, t.out = b.player.AppendPrice(t.in, entry), b.expectedChange(t.out, entry)
	t.seconds = decimal.Max(t.seconds, b.period(entry))
	if e.IsFight() {
		b.readFight(entry, t)
	}
	price := slices.Clone(t.in)
	t.net()
	// What a round gives back must still be there to start it.
	for i, part := range price {
		if back := part.Amount.Sub(t.in[i].Amount); back.Sign() > 0 {
			t.margin = addAmount(t.margin, part.Entry, back)
		}
	}
}

func (b *bot) isUsable(i int) bool {
	t := &b.terms[i]
	return t.open && !t.tooHard && t.shunnedUntil <= b.elapsed()
}

// relax lowers each unit cost that some recipe beats, and reports whether any fell.
func (b *bot) relax(withFights bool) (cheaper bool) {
	for i, r := range b.recipes {
		if !b.isUsable(i) || !withFights && b.entries[r.entry].IsFight() {
			continue
		}
		round := b.roundCost(i)
		for _, out := range b.terms[i].out {
			if round == unlimited || out.Amount.IsZero() || !round.Less(b.unit[out.Entry].Mul(out.Amount).Mul(nearlyAll)) {
				continue
			}
			b.unit[out.Entry], b.best[out.Entry], cheaper = ratio(round, out.Amount), i, true
		}
	}
	return cheaper
}

// nearlyAll keeps a difference that is only rounding from counting as better.
var nearlyAll = decimal.New(999, -3)

// roundCost is the seconds of one round, with those of making its inputs and making good what it takes.
func (b *bot) roundCost(i int) number {
	t := &b.terms[i]
	cost := t.seconds
	for _, input := range t.in {
		if b.unit[input.Entry] == unlimited && !input.Amount.IsZero() {
			return unlimited
		}
		cost = cost.Add(b.unit[input.Entry].Mul(input.Amount))
	}
	for _, lost := range t.lost {
		if b.unit[lost.Entry] != unlimited && b.facts[lost.Entry].priced {
			cost = cost.Add(b.unit[lost.Entry].Mul(lost.Amount))
		}
	}
	return cost
}
