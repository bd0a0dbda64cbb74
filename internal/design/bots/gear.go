package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// wardrobe is what the bot has found out about its gear. Both lists are indexed by entry.
type wardrobe struct {
	// outclassed gear does nothing better than some other that is held, and judged gear has been compared since its slot last got more.
	outclassed, judged []bool
}

// clearGain is how many times better something must be to count as better.
var clearGain = decimal.New(1005, -3)

func (b *bot) isWorn(item int) bool { return !b.eval(reading(formula.Worn, item)).IsZero() }

func (b *bot) canWear(item int) bool {
	return !b.player.Own(item).IsZero() && b.holds(b.entries[item].Requires)
}

// merit is how well the player, as it stands or is being rehearsed, would do at a recipe. Only its ratios mean anything.
func (b *bot) merit(recipe int) number {
	r := &b.recipes[recipe]
	if !b.holds(r.lock) && b.terms[recipe].open {
		return zero
	}
	change, share, kinds := b.expectedChange(nil, r.entry), one, one
	for _, out := range b.terms[recipe].out {
		if now := amountOf(change, out.Entry); out.Amount.Sign() > 0 && now.Sign() > 0 {
			share, kinds = share.Add(ratio(now, out.Amount)), kinds.Add(one)
		}
	}
	share = ratio(share, kinds)
	if !b.entries[r.entry].IsFight() {
		return ratio(share, b.period(r.entry))
	}
	// Speed counts twice in a fight, since it also spares blows.
	foes := b.foesOf(r.entry)
	m := b.explainer.Matchup(b.player, foes[len(foes)-1])
	dealt, health := m.Player.PerSecond(), decimal.Min(b.capOf(b.health), decimal.New(1, 1000))
	return ratio(share.Mul(dealt).Mul(dealt).Mul(health), decimal.Max(m.Foe.PerSecond(), instantSeconds))
}

func (b *bot) meritWith(c core.Command, recipe int) (merit number) {
	b.player.Rehearse(c, func() { merit = b.merit(recipe) })
	return merit
}

func (b *bot) wearing(item int) core.Command {
	return core.Command{Op: core.Toggle, Target: b.entries[item].ID, Switch: core.On}
}

// dress puts on, in each slot, what is best for a recipe.
func (b *bot) dress(recipe int) {
	for _, item := range b.recipes[recipe].helpers {
		if b.entries[item].Slot != "" && !b.outclassed[item] && b.canWear(item) && !b.isWorn(item) &&
			b.merit(recipe).Less(b.meritWith(b.wearing(item), recipe)) {
			b.toggle(item, core.On)
		}
	}
}

// drink uses what starts a buff that helps a recipe.
func (b *bot) drink(recipe int) {
	for _, buff := range b.recipes[recipe].helpers {
		for _, action := range b.facts[buff].setters {
			if b.entries[action].Form == registry.Use && !b.isRunning(buff) && b.player.Check(action) == core.Accepted &&
				b.merit(recipe).Mul(clearGain).Less(b.meritWith(b.command(action, one), recipe)) {
				b.apply(action, one)
			}
		}
	}
}

// trials picks the recipes on which an item is judged: the last open work and the last open fight that it bears on.
func (b *bot) trials(item int) (recipes []int) {
	for _, fights := range []bool{false, true} {
		for _, recipe := range slices.Backward(b.facts[item].helps) {
			if b.terms[recipe].open && b.entries[b.recipes[recipe].entry].IsFight() == fights {
				recipes = append(recipes, recipe)
				break
			}
		}
	}
	return recipes
}

// isWorthHaving reports whether an item beats, at something, all else that is held for its slot. If not, it is outclassed from now on.
func (b *bot) isWorthHaving(item int) bool {
	trials := b.trials(item)
	if len(trials) == 0 {
		return false
	}
	own := b.player
	defer func() { b.player = own }()
	b.player = own.Clone()
	b.player.Set([]core.Assignment{{Entry: item, To: one}})
	b.player.Apply(b.wearing(item))
	bare := core.Command{Op: core.Toggle, Target: b.entries[item].ID, Switch: core.Off}
	b.outclassed[item] = !slices.ContainsFunc(trials, func(recipe int) bool {
		rival := b.meritWith(bare, recipe)
		for _, other := range b.gear {
			if other != item && b.entries[other].Slot == b.entries[item].Slot && !b.outclassed[other] && b.canWear(other) {
				rival = decimal.Max(rival, b.meritWith(b.wearing(other), recipe))
			}
		}
		return rival.Mul(clearGain).Less(b.merit(recipe))
	})
	return !b.outclassed[item]
}

// judgeGear looks at what has newly become wearable, and again at the rest of its slot.
func (b *bot) judgeGear() {
	for _, item := range b.gear {
		if b.judged[item] || b.outclassed[item] || !b.canWear(item) {
			continue
		}
		b.judged[item] = true
		b.study()
		slot := slices.DeleteFunc(slices.Clone(b.gear), func(other int) bool {
			return b.entries[other].Slot != b.entries[item].Slot || b.outclassed[other] || !b.canWear(other)
		})
		if !slices.ContainsFunc(slot, b.isWorn) || len(b.facts[item].helps) == 0 {
			b.wearForIncome(item, slices.ContainsFunc(slot, b.isWorn))
		}
		for _, other := range slot {
			// What has no bearing on income is judged by recipes alone.
			if !b.facts[other].bearsOnIncome {
				b.isWorthHaving(other)
			}
		}
		for i := range b.terms {
			b.terms[i].staleAt = 0
		}
	}
}

// wearForIncome puts an item on if that raises income or, in an empty slot, does not lower it.
func (b *bot) wearForIncome(item int, taken bool) {
	b.measure(&b.income)
	gain := zero
	b.player.Rehearse(b.wearing(item), func() {
		b.measure(&b.trial)
		gain = b.growth()
	})
	if gain.Sign() > 0 || gain.IsZero() && !taken {
		b.toggle(item, core.On)
	}
}
