package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

// survey is what a bot learns from reading a game's rules, before it plays.
type survey struct {
	game      *core.Game
	entries   []registry.Entry
	explainer *explain.Explainer
	facts     []facts
	// quantities are all resources and generators, and yielded those that something delivers.
	quantities, yielded []int
	// quantityCount is one past the last quantity's place.
	quantityCount int
	ways          []way
	// slots lists, for each slot, the ways that compete for it. The first is clickSlot.
	slots [][]int
	// offered can be bought or done for their own sake, and resets are outermost first.
	offered, resets []int
	// buyers are the automations that buy or reset, and automations all that do not reset.
	buyers, automations []int
	// risky are the entries on which a command could fault.
	risky []int
	// groups holds the actions of each group, and groupSlots its slot.
	groups     map[string][]int
	groupSlots map[string]int

	// plannedGroups are those whose actions are recipes, and not ways.
	plannedGroups []string
	recipes       []recipe
	// skills are tables of levels, claims are rewards to take, gear can be worn, and bagGrowers make the bag larger.
	skills, claims, questions, gear, bagGrowers []int
	fightParts
}

// facts say how the rest of the game uses one entry.
type facts struct {
	// read says that a formula reads it, and priced that a price names it.
	read, priced bool
	// reaches holds the fields that owning it can change, directly or through values.
	reaches fieldSet
	// hiddenEffect says that it changes something whose worth a rehearsal does not show.
	hiddenEffect bool
	// makers are the generators that produce it from nothing, and ways the other ways to get it.
	makers, ways []int
	// maxBuyers are the automations that buy as many of it as they can.
	maxBuyers []int
	// resetters are the automations that use it, if it resets.
	resetters []int
	// converted says that a generator with inputs produces it.
	converted bool
	// These are formulas about it. Count is its `bought`, its `times`, or else its id.
	rate, earned, lifetime, cap, count *formula.Expr

	// reactions follow it, owners have effects on it, and answers answer it.
	reactions, owners, answers []int
	// setters are the player's actions that set or start it, and givers those of the answers that gain it.
	setters, givers []int
	// recipe is its own recipe and sale the one that sells it, or none. Recipes gain it, and it helps those that its effects bear on.
	recipe, sale   int
	recipes, helps []int
	// trains says that it is experience, planned that a planned group makes it, and needed that it pays for more than its sale.
	trains, planned, needed bool
	// bearsOnIncome says that it has an effect on a generator, and locksRecipe that the lock of a recipe reads it.
	bearsOnIncome, locksRecipe bool
}

type fieldSet uint8

func (s fieldSet) has(field registry.Aspect) bool { return s&(1<<field) != 0 }

// way is a way to get quantities other than from a generator without inputs.
type way struct {
	kind wayKind
	// entry is the generator or action, and automation what runs it, for an automated way.
	entry, automation int
	slot              int
}

type wayKind uint8

const (
	converter wayKind = iota // a generator with inputs
	click                    // instant and free
	timed                    // timed, or with a cooldown
	trade                    // instant at a price: an action, or buying a generator that pays for others
	automated
)

const (
	clickSlot = 0
	noSlot    = -1
	none      = -1
)

func newSurvey(game *core.Game) *survey {
	linked := game.Registry()
	s := &survey{
		game: game, entries: linked.Entries, explainer: explain.New(linked), facts: make([]facts, len(linked.Entries)),
		slots: [][]int{clickSlot: nil}, groups: map[string][]int{}, groupSlots: map[string]int{},
	}
	s.noteUses()
	s.noteReach()
	s.noteReactions()
	s.noteFightParts()
	s.noteSkills()
	s.notePlannedGroups()
	for i := range s.entries {
		s.classify(i)
	}
	s.noteHelpers()
	s.noteSales()
	slices.SortStableFunc(s.resets, func(a, b int) int { return s.entries[b].Resets.Index - s.entries[a].Resets.Index })
	for _, q := range s.quantities {
		if len(s.facts[q].makers)+len(s.facts[q].ways)+len(s.facts[q].recipes) > 0 {
			s.yielded = append(s.yielded, q)
		}
	}
	return s
}

func (s *survey) noteUses() {
	for _, f := range s.game.Registry().Formulas() {
		f.Readings(func(node *formula.Expr) { s.facts[node.Reading.Index].read = true })
	}
	for i := range s.entries {
		e, f := &s.entries[i], &s.facts[i]
		for _, price := range e.Cost {
			s.facts[price.Of.Index].priced = true
		}
		if registry.Quantities.Has(e.Kind) {
			s.quantities, s.quantityCount = append(s.quantities, i), i+1
			f.rate, f.earned, f.lifetime = reading(formula.Rate, i), reading(formula.Earned, i), reading(formula.Lifetime, i)
			f.cap = reading(formula.Cap, i)
		}
		f.count, f.recipe, f.sale = reading(e.Kind.Counter(), i), none, none
		s.noteSources(i)
	}
}

// noteSources lists an action of the player's under what it sets or starts.
func (s *survey) noteSources(action int) {
	e := &s.entries[action]
	if e.Kind != registry.Action || e.NotManual {
		return
	}
	for _, set := range e.Sets {
		s.facts[set.Of.Index].setters = append(s.facts[set.Of.Index].setters, action)
	}
	for _, buff := range e.Starts {
		s.facts[buff.Index].setters = append(s.facts[buff.Index].setters, action)
	}
	for gain := range e.Gains() {
		if e.Form == registry.Answer {
			s.facts[gain.Of.Index].givers = append(s.facts[gain.Of.Index].givers, action)
		}
	}
}

// noteReach works out which prices and caps each entry bears on.
func (s *survey) noteReach() {
	var spread func(entry int, fields fieldSet)
	through := func(f *registry.Formula, fields fieldSet) {
		f.Readings(func(node *formula.Expr) { spread(node.Reading.Index, fields) })
	}
	touching := make([][]int, len(s.entries))
	spread = func(entry int, fields fieldSet) {
		if f := &s.facts[entry]; f.reaches&fields != fields {
			f.reaches |= fields
			through(s.entries[entry].Formula, fields)
			for _, owner := range touching[entry] {
				spread(owner, fields)
			}
		}
	}
	s.eachTarget(func(owner int, on registry.Target, effect *registry.Effect) {
		target := &s.entries[on.Entry.Index]
		if target.Kind == registry.Value {
			touching[on.Entry.Index] = append(touching[on.Entry.Index], owner)
		}
		if target.Kind == registry.Value || target.Resets.ID != "" || on.Aspect != registry.Output || varies(effect.Add) || varies(effect.Mul) || varies(effect.Pow) {
			s.facts[owner].hiddenEffect = true
		}
		if target.Kind == registry.Generator {
			s.facts[owner].bearsOnIncome = true
		}
	})
	s.eachTarget(func(owner int, on registry.Target, effect *registry.Effect) {
		if on.Aspect == registry.Cost || on.Aspect == registry.Cap {
			spread(owner, 1<<on.Aspect)
			through(effect.Add, 1<<on.Aspect)
			through(effect.Mul, 1<<on.Aspect)
			through(effect.Pow, 1<<on.Aspect)
		}
	})
	for _, q := range s.quantities {
		through(s.entries[q].Cap, 1<<registry.Cap)
	}
}

func (s *survey) eachTarget(visit func(owner int, on registry.Target, effect *registry.Effect)) {
	for owner := range s.entries {
		for i, effect := range s.entries[owner].Effects {
			for _, on := range effect.On {
				visit(owner, on, &s.entries[owner].Effects[i])
			}
		}
	}
}

func (s *survey) classify(i int) {
	e := &s.entries[i]
	if e.ForSale && !e.NotManual && e.Kind != registry.Action {
		s.offered = append(s.offered, i)
	}
	if e.Form == registry.FightPart {
		return
	}
	switch e.Kind {
	case registry.Resource:
		s.classifyItem(i)
	case registry.Value:
		if e.Form == registry.Question {
			s.questions = append(s.questions, i)
		}
	case registry.Generator:
		s.classifyGenerator(i)
	case registry.Action:
		s.classifyAction(i)
	case registry.Automation:
		s.classifyAutomation(i)
	default:
	}
	if !e.NotManual && (e.ForSale || e.Kind == registry.Action) && canFault(e) {
		s.risky = append(s.risky, i)
	}
}

func (s *survey) classifyItem(i int) {
	e := &s.entries[i]
	if e.Slot != "" {
		s.gear = append(s.gear, i)
	}
	var proceeds []int
	for _, price := range e.Sells {
		proceeds = append(proceeds, price.Of.Index)
	}
	if len(proceeds) > 0 {
		s.addRecipe(i, none, proceeds)
	}
}

func (s *survey) classifyAutomation(i int) {
	e := &s.entries[i]
	object := target(e)
	resets := s.entries[object].Resets.ID != ""
	if resets {
		s.facts[object].resetters = append(s.facts[object].resetters, i)
	} else {
		s.automations = append(s.automations, i)
	}
	if e.Act.IsZero() && e.Count.IsZero() {
		s.facts[object].maxBuyers = append(s.facts[object].maxBuyers, i)
	}
	if e.Act.IsZero() || resets {
		s.buyers = append(s.buyers, i)
	} else if gained := s.broughtBy(object); len(gained) > 0 {
		s.addWay(way{automated, object, i, noSlot}, gained)
	}
}

// canFault reports whether an entry's checks, prices or results hold an operation that can fault.
func canFault(e *registry.Entry) (found bool) {
	shallow := func(arg *formula.Expr) formula.Range {
		if arg.Op == formula.Number {
			return formula.Exactly(arg.Value)
		}
		return formula.Anything
	}
	for path, f := range e.Formulas() {
		if len(path) > 2 && slices.Contains([]string{"produces", "consumes", "effects", "visible"}, path[2]) {
			continue
		}
		f.Expr.Walk(func(node *formula.Expr) { found = found || node.MayFault(shallow) })
	}
	return found
}

func (s *survey) classifyGenerator(i int) {
	e := &s.entries[i]
	var outputs []int
	for _, output := range e.Produces {
		f := &s.facts[output.Of.Index]
		outputs = append(outputs, output.Of.Index)
		if len(e.Consumes) == 0 {
			f.makers = append(f.makers, i)
		} else {
			f.converted = true
		}
	}
	if len(e.Consumes) > 0 {
		s.addWay(way{converter, i, none, noSlot}, outputs)
	}
	if s.facts[i].priced && len(e.Cost) > 0 && !e.NotManual {
		s.addWay(way{trade, i, none, noSlot}, []int{i})
	}
}

func (s *survey) classifyAction(i int) {
	e := &s.entries[i]
	gained, group := s.madeBy(i), slices.Index(s.plannedGroups, e.Group)
	paidByPlans := slices.ContainsFunc(e.Cost, func(p registry.Price) bool { return s.facts[p.Of.Index].planned })
	switch {
	case e.NotManual && (e.Auto == nil || group != none):
	case e.Form == registry.Answer:
		s.facts[e.Parent.Index].answers = append(s.facts[e.Parent.Index].answers, i)
	case e.Resets.ID != "":
		s.resets = append(s.resets, i)
	case group != none && (len(gained) > 0 || e.IsFight()):
		s.addRecipe(i, group, gained)
	case len(gained) > 0 && isExchange(e) && (paidByPlans || slices.Contains(gained, s.health)):
		s.addRecipe(i, none, gained)
	case e.Form == registry.Use && len(gained) == 0 && paidByPlans:
		// It is drunk before the job that it helps.
	case len(gained) > 0 && !rests(e) && s.isClaim(i):
		s.claims = append(s.claims, i)
	case len(gained) == 0, isSwap(e):
		s.offered = append(s.offered, i)
	case e.Duration != nil || rests(e):
		slot, known := s.groupSlots[e.Group]
		if !known || e.Group == "" {
			slot, s.slots = len(s.slots), append(s.slots, nil)
			s.groupSlots[e.Group] = slot
		}
		s.addWay(way{timed, i, none, slot}, gained)
	case len(e.Cost) == 0:
		s.addWay(way{click, i, none, clickSlot}, gained)
	default:
		s.offered = append(s.offered, i)
		s.addWay(way{trade, i, none, noSlot}, gained)
	}
}

func (s *survey) addWay(w way, outputs []int) {
	for _, q := range outputs {
		s.facts[q].ways = append(s.facts[q].ways, len(s.ways))
	}
	if w.slot != noSlot {
		s.slots[w.slot] = append(s.slots[w.slot], len(s.ways))
	}
	s.ways = append(s.ways, w)
}

// isSwap reports whether an action pays to set something, and gives back what that held before, as a change of tools does.
// Doing it again and again is no income.
func isSwap(e *registry.Entry) (found bool) {
	if e.Duration != nil || len(e.Cost) == 0 {
		return false
	}
	for _, gain := range e.Gain {
		gain.Formula.Readings(func(node *formula.Expr) {
			found = found || slices.ContainsFunc(e.Sets, func(set registry.Amount) bool {
				return set.Of.Index == node.Reading.Index && !varies(set.Formula)
			})
		})
	}
	return found
}

// rests reports whether an action must wait between completions.
func rests(e *registry.Entry) bool { return e.Cooldown != nil || e.Once != 0 }

func gainedBy(e *registry.Entry) []int {
	var gained []int
	for gain := range e.Gains() {
		if !slices.Contains(gained, gain.Of.Index) {
			gained = append(gained, gain.Of.Index)
		}
	}
	return gained
}

// target is what an automation buys or does.
func target(automation *registry.Entry) int {
	if automation.Act.IsZero() {
		return automation.Buy.Index
	}
	return automation.Act.Index
}

func varies(f *registry.Formula) bool {
	if f == nil {
		return false
	}
	_, fixed := f.Expr.Fixed()
	return !fixed
}

func reading(measure formula.Measure, entry int) *formula.Expr {
	return &formula.Expr{Op: formula.Read, Reading: formula.Reading{Measure: measure, Index: entry}}
}

func operation(op formula.Op, args ...*formula.Expr) *formula.Expr {
	return &formula.Expr{Op: op, Args: args}
}
