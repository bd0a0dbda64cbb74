package bots

import (
	"maps"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

// fightParts are the entries that a game's `fight` stands for. Health is none in a game without one.
type fightParts struct {
	health, strike, foeStrike, defeat int
	// perDamage is what blows gain, and foods are the reactions that heal after a blow of the foe.
	perDamage, foods []int
}

func (s *survey) noteFightParts() {
	s.health = none
	game := s.game.Registry()
	if game.Fight == nil {
		return
	}
	s.health = game.Fight.Health.Index
	s.strike, _ = game.Find(registry.Strike)
	s.foeStrike, _ = game.Find(registry.FoeStrike)
	s.defeat, _ = game.Find(registry.Defeat)
	for gain := range s.entries[s.strike].Gains() {
		if gain.PerPoint {
			s.perDamage = append(s.perDamage, gain.Of.Index)
		}
	}
	for _, reaction := range s.facts[s.foeStrike].reactions {
		if action := s.entries[reaction].Act.Index; action != s.defeat && slices.Contains(s.broughtBy(action), s.health) {
			s.foods = append(s.foods, reaction)
		}
	}
}

// foesOf lists those that one round of an action fights.
func (s *survey) foesOf(action int) (foes []int) {
	if s.entries[action].Form == registry.Foe {
		return []int{action}
	}
	for _, foe := range s.entries[action].Foes {
		foes = append(foes, foe.Index)
	}
	return foes
}

// bout is how one round of a fight goes on average.
type bout struct {
	seconds, damage number
	// hardestBlow is the most that one blow of a foe can do, and meanBlow the highest mean of those, misses included.
	hardestBlow, meanBlow number
	gain                  []core.Amount
}

func (b *bot) size(fight int) (all bout) {
	foes := b.foesOf(fight)
	for place, foe := range foes {
		if slices.Index(foes, foe) < place {
			continue
		}
		count := whole(int64(len(foes) - len(slices.DeleteFunc(slices.Clone(foes), func(other int) bool { return other == foe }))))
		m := b.explainer.Matchup(b.player, foe)
		seconds, winnable := m.WinTime()
		if !winnable {
			return bout{seconds: unlimited}
		}
		all.seconds, all.damage = all.seconds.Add(count.Mul(seconds)), all.damage.Add(count.Mul(seconds).Mul(m.Foe.PerSecond()))
		if m.Foe.HitChance.Share.Sign() > 0 {
			all.hardestBlow = decimal.Max(all.hardestBlow, m.Foe.Damage.Max.Total)
			all.meanBlow = decimal.Max(all.meanBlow, m.Foe.Damage.Mean().Mul(m.Foe.HitChance.Share))
		}
		for _, q := range b.perDamage {
			each, _ := b.explainer.Explain(b.explainer.Facing(b.player, foe), explain.Number{Entry: b.strike, Part: explain.Gain, Of: q, Roll: 1})
			all.gain = addAmount(all.gain, q, count.Mul(m.FoeHealth).Mul(each.Total))
		}
		if foe != fight {
			all.gain = b.addCompletions(all.gain, foe, count)
		}
	}
	return all
}

// badLuck is how many times the mean damage the bot is ready for.
var badLuck = percent(130)

// readFight adds to a fight's terms its time, its experience and the food or health that it uses up.
func (b *bot) readFight(fight int, t *recipeTerms) {
	bout, most := b.size(fight), b.capOf(b.health)
	t.seconds, t.food = decimal.Max(bout.seconds, t.seconds), none
	t.tooHard = bout.seconds == unlimited || !bout.hardestBlow.Less(most.Mul(percent(75)))
	if t.tooHard {
		return
	}
	for _, gain := range bout.gain {
		t.out = addAmount(t.out, gain.Entry, gain.Amount)
	}
	damage := bout.damage.Mul(badLuck)
	t.margin = append(t.margin, core.Amount{Entry: b.health, Amount: bout.hardestBlow.Add(one)})
	food, heals := b.chooseFood(bout)
	if food == none {
		t.in, t.margin[0].Amount = addAmount(t.in, b.health, damage), t.margin[0].Amount.Add(bout.hardestBlow)
		t.tooHard = most.Less(damage.Add(t.margin[0].Amount))
		return
	}
	t.food = food
	for _, part := range b.portion(food) {
		t.in = addAmount(t.in, part.Entry, part.Amount.Mul(ratio(damage, heals)))
		t.margin = addAmount(t.margin, part.Entry, part.Amount.Mul(whole(3)).Ceil())
	}
}

// portion is what one bite of a food uses up.
func (b *bot) portion(food int) []core.Amount {
	action := b.entries[food].Act.Index
	if e := &b.entries[action]; e.Form == registry.Use && !b.entries[e.Parent.Index].Charges.IsZero() {
		return []core.Amount{{Entry: e.Parent.Index, Amount: ratio(one, b.entries[e.Parent.Index].Charges)}}
	}
	return b.player.AppendPrice(nil, action)
}

// chooseFood picks the cheapest that heals faster than the foe hurts, or else one that is held.
func (b *bot) chooseFood(bout bout) (best int, heals number) {
	best, lowest := none, unlimited
	for _, food := range b.foods {
		cost, held := zero, true
		for _, part := range b.portion(food) {
			cost = decimal.Max(cost, b.unit[part.Entry].Mul(part.Amount))
			held = held && !b.player.Own(part.Entry).Less(whole(10).Mul(part.Amount))
			if b.unit[part.Entry] == unlimited {
				cost = unlimited
			}
		}
		if cost == unlimited && !held {
			continue
		}
		healing := decimal.Min(amountOf(b.expectedChange(nil, b.entries[food].Act.Index), b.health), b.capOf(b.health))
		enough := decimal.Min(bout.hardestBlow, decimal.Max(bout.meanBlow.Mul(whole(2)), bout.hardestBlow.Mul(percent(70))))
		if healing.Less(enough) || healing.Sign() <= 0 {
			continue
		}
		cost = ratio(cost, decimal.Max(healing, one))
		if best != none && !cost.Less(lowest) {
			continue
		}
		if _, eats := b.settingsToEat(food, bout.hardestBlow); eats {
			best, lowest, heals = food, cost, healing
		}
	}
	return best, heals
}

// supposing is the player with some numbers changed, as a formula reads them.
type supposing struct {
	bot     *bot
	numbers map[int]number
}

func (s supposing) Fault(*formula.Expr) {}

func (s supposing) Read(r *formula.Reading) number {
	if n, changed := s.numbers[r.Index]; changed && r.Measure == formula.Own {
		return n
	}
	return s.bot.eval(&formula.Expr{Op: formula.Read, Reading: *r})
}

// choicesTried is how many of a setting's numbers the bot tries.
const choicesTried = 32

// settingsToEat finds the settings with which a food is eaten before a blow could be the last. It keeps the present ones if it can.
func (b *bot) settingsToEat(food int, hardestBlow number) (map[int]number, bool) {
	when := b.entries[food].When
	var settings []int
	when.Readings(func(node *formula.Expr) {
		if e := &b.entries[node.Reading.Index]; e.Kind == registry.Setting && !e.NotManual && len(settings) < 2 {
			settings = appendNew(settings, node.Reading.Index)
		}
	})
	state := supposing{b, map[int]number{b.health: hardestBlow}}
	var try func(rest []int) bool
	try = func(rest []int) bool {
		if len(rest) == 0 {
			return when == nil || when.Expr.Holds(state)
		}
		return slices.ContainsFunc(b.choicesOf(rest[0]), func(choice number) bool {
			state.numbers[rest[0]] = choice
			return try(rest[1:])
		})
	}
	found := try(settings)
	delete(state.numbers, b.health)
	return state.numbers, found
}

// choicesOf lists a setting's present number, and others from the least up.
func (b *bot) choicesOf(setting int) []number {
	e := &b.entries[setting]
	least, most := b.eval(e.Min.Expr), b.eval(e.Max.Expr)
	step := orOne(e.Step)
	step = step.Mul(decimal.Max(one, ratio(most.Sub(least), step.Mul(whole(choicesTried))).Ceil()))
	choices := []number{b.player.Own(setting)}
	for choice := least; !most.Less(choice) && len(choices) <= choicesTried+1; choice = choice.Add(step) {
		choices = append(choices, choice)
	}
	return choices
}

// layOutFood reads a fight anew as the player is now dressed, and chooses the settings that its food needs.
func (b *bot) layOutFood(recipe int) bool {
	t := &b.terms[recipe]
	b.readRecipe(recipe, t)
	if t.tooHard || t.food == none {
		return !t.tooHard
	}
	settings, _ := b.settingsToEat(t.food, amountOf(t.margin, b.health).Sub(one))
	for _, setting := range slices.Sorted(maps.Keys(settings)) {
		if b.player.Own(setting) != settings[setting] {
			b.player.Apply(core.Command{Op: core.Choose, Target: b.entries[setting].ID, Value: settings[setting]})
		}
	}
	return true
}

// retreat is the condition on which the bot leaves a fight: its food is gone, and the next blow could be the last.
func (b *bot) retreat(j job) *formula.Expr {
	t := &b.terms[j.recipe]
	low := operation(formula.Not, atLeast(reading(formula.Own, b.health), amountOf(t.margin, b.health)))
	if t.food == none {
		return low
	}
	starving := formula.Constant(zero)
	for _, part := range b.portion(t.food) {
		starving = operation(formula.Or, starving, operation(formula.Less, reading(formula.Own, part.Entry), formula.Constant(part.Amount.Ceil())))
	}
	return operation(formula.And, starving, low)
}

// noteDefeats reports whether there has been one since the last call.
func (b *bot) noteDefeats() bool {
	if b.health == none {
		return false
	}
	before := b.defeats
	b.defeats = b.eval(b.facts[b.defeat].count)
	return before.Less(b.defeats)
}
