package registry

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/spelling"
)

// AllowanceSeconds is how many seconds' worth of `perSecond` an allowance holds.
const AllowanceSeconds = 5

func (l *linker) linkEntry(e *Entry) {
	path := e.Path()
	l.checkFields(path, e)
	l.CheckMeta(path, e.Meta)
	for part := range e.Parts {
		l.linkPart(path, e, part)
	}
	if e.ForSale && !Buyable.Has(e.Kind) || !e.ForSale && Buyable.Has(e.Kind) && len(e.Cost) > 0 {
		l.Report(path.To("cost"), "a generator or an upgrade with a cost must be for sale, and nothing else can be")
	}
	switch e.Kind {
	case Resource:
		if e.Form == Item {
			l.checkItem(path, e)
		}
	case Generator:
		l.checkFlows(path.To("produces"), e.Produces)
		l.checkFlows(path.To("consumes"), e.Consumes)
	case Value:
		l.checkValue(path, e)
	case Action:
		l.checkAction(path, e)
	case Buff:
		l.checkSchedule(path, e)
	case Automation:
		l.checkAutomation(path, e)
	case Setting, Upgrade, Achievement:
	}
}

func (l *linker) checkFields(path Path, e *Entry) {
	for i := range fields {
		f := &fields[i]
		used := f.In != nil && isUsed(f.In(e))
		if used && !f.May.HasSection(e.Section()) {
			l.Report(path.To(f.Name), "%s cannot have this", e.Section().withArticle())
		}
		l.Require(path, f.Name, used || !f.Must.HasSection(e.Section()))
	}
}

// linkPart resolves the ids in one field of the entry at a path.
func (l *linker) linkPart(entry Path, e *Entry, part Part) {
	switch value := part.Value.(type) {
	case *Ref:
		if part.Names == 0 {
			l.linkLayer(entry, part.Name, value)
		} else {
			l.resolve(part.Path(entry), value, part.Names)
		}
	case *[]Ref:
		for i, ref := range *value {
			if _, isEntry := l.places[ref.ID]; !isEntry && value == &e.Clears && slices.Contains(l.Layers, ref.ID) {
				l.Report(part.Path(entry).At(i), "%q is a layer, and `clears` lists entries; to clear a layer, write resets: %[1]q", ref.ID)
				(*value)[i].Index = unresolved
				continue
			}
			l.resolve(part.Path(entry).At(i), &(*value)[i], part.Names)
		}
	case *[]Amount:
		l.linkAmounts(part.Path(entry), *value, part.Names, part.Ranges && e.Kind == Action)
	case *[]Price:
		l.linkCost(part.Path(entry), *value)
	case *[]Effect:
		for i := range *value {
			l.linkEffect(part.Path(entry).At(i), &(*value)[i])
		}
	case *[]Outcome:
		for i, outcome := range *value {
			l.Require(part.Path(entry).At(i), part.Likelihood, outcome.Weight != nil)
		}
	case *[]Cause:
		l.linkCauses(part.Path(entry), *value)
	case **Line:
		(*value).Live = nil // It is linked after the other formulas.
	case *Period:
		if *value > Month {
			l.Report(part.Path(entry), "is not a period of the calendar")
		}
	}
}

func (l *linker) linkLayer(path Path, field string, layer *Ref) {
	known := l.Layers
	if field == "layer" {
		known = append(slices.Clone(known), Forever)
	}
	layer.Index = slices.Index(known, layer.ID)
	switch {
	case layer.Index != unresolved:
	case layer.ID == Forever:
		l.Report(path.To(field), "the layer %q is never reset", Forever)
	default:
		l.Report(path.To(field), "unknown layer %q%s", layer.ID, spelling.HintOrList(layer.ID, known))
	}
}

// linkKeys resolves the keys of a list that the designer writes as a struct, and sorts it by them.
func linkKeys[T any](l *linker, path Path, items []T, key func(*T) *Ref, wanted KindSet) {
	for i := range items {
		ref := key(&items[i])
		l.resolve(path.To(ref.ID), ref, wanted)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(key(&a).Index, key(&b).Index) })
	for i := 1; i < len(items); i++ {
		if ref := key(&items[i]); *ref == *key(&items[i-1]) {
			l.Report(path.To(ref.ID), "is listed twice")
		}
	}
}

func (l *linker) linkAmounts(path Path, amounts []Amount, wanted KindSet, ranges bool) {
	if wanted == 0 {
		slices.SortStableFunc(amounts, func(a, b Amount) int { return cmp.Compare(a.Of.ID, b.Of.ID) })
	} else {
		linkKeys(l, path, amounts, func(a *Amount) *Ref { return &a.Of }, wanted)
	}
	drawn := slices.ContainsFunc(amounts, func(a Amount) bool { return a.Max != nil })
	for _, amount := range amounts {
		l.Require(path, amount.Of.ID, amount.Formula != nil)
		if wanted == 0 && !formula.IsName(amount.Of.ID) {
			l.CheckID(path.To(amount.Of.ID), amount.Of.ID)
		}
		if amount.Max != nil && !ranges || amount.PerPoint && (!drawn || amount.Max != nil) {
			l.Report(path.To(amount.Of.ID), "only what an action gains or takes can be a range")
		}
	}
}

func (l *linker) linkCost(path Path, cost []Price) {
	linkKeys(l, path, cost, func(p *Price) *Ref { return &p.Of }, Quantities)
	for _, price := range cost {
		at := path.To(price.Of.ID)
		l.Require(at, "base", price.Base != nil)
		if price.Every < 1 || price.Every > MaxPriceEvery {
			l.Report(at.To("every"), "must be a whole number from 1 to %d", MaxPriceEvery)
		}
		if price.Round > RoundDown {
			l.Report(at.To("round"), "is not a way of rounding")
		}
	}
}

func (l *linker) linkEffect(path Path, effect *Effect) {
	if effect.Add == nil && effect.Mul == nil && effect.Pow == nil {
		l.Report(path, `an effect needs "add", "mul" or "pow"`)
	}
	for i := range effect.On {
		l.linkTarget(path.To("on").At(i), &effect.On[i])
	}
}

func (l *linker) linkTarget(path Path, target *Target) {
	if int(target.Aspect) >= len(aspectOwners) {
		l.Report(path, "is not a field that an effect can change")
		return
	}
	switch e := l.resolve(path, &target.Entry, aspectOwners[target.Aspect]); {
	case e == nil:
	case e.Form == Question:
		l.Report(path, "%q is a question, so it has no number for the effect to change", e.ID)
	case e.IsFight() && target.Aspect == Duration:
		l.Report(path, `a fight has no duration; the time between the player's blows is "%s.duration"`, Strike)
	case target.Aspect == Cap && e.Cap == nil, target.Aspect == Duration && e.Duration == nil:
		l.Report(path, "%q has no %s for the effect to change", e.ID, target.Aspect)
	}
}

func (l *linker) checkValue(path Path, e *Entry) {
	l.checkBeat(path.To("refresh"), e.Refresh)
	for i := 1; i < len(e.Steps); i++ {
		if before, from := e.Steps[i-1].From, e.Steps[i].From; !before.Less(from) {
			l.Report(path.To("steps").At(i), "the steps of a table must rise, in ascending order, but %v comes after %v", from, before)
			return
		}
	}
}

func (l *linker) checkSetting(e *Entry) {
	path := e.Path()
	least, hasLeast := l.plainNumber(path.To("min"), e.Min)
	most, hasMost := l.plainNumber(path.To("max"), e.Max)
	switch start, hasStart := l.plainNumber(path.To("start"), e.Start); {
	case !hasLeast || !hasMost || !hasStart:
	case most.Less(least):
		l.Report(path.To("max"), "is below min, which is %v", least)
	case start.Less(least) || most.Less(start):
		l.Report(path.To("start"), "is out of range: it must lie from min to max, %v to %v", least, most)
	case e.Step.Sign() < 0:
		l.Report(path.To("step"), "must be above 0")
	case e.OnStep(start) != start:
		l.Report(path.To("start"), "is not on a step: it must be min, which is %v, plus a whole number of steps of %v", least, e.Step)
	case len(e.Options) > 0 && (!least.IsZero() || e.Step != decimal.One || most != decimal.FromInt(int64(len(e.Options)-1))):
		l.Report(path.To("options"), "a setting with options takes the whole numbers from 0 to the last one's place")
	}
}

// plainNumber reduces a formula to the number that it must be.
func (l *linker) plainNumber(path Path, f *Formula) (decimal.Decimal, bool) {
	if f == nil || f.Expr == nil {
		return decimal.Zero, false
	}
	number, ok := f.Expr.Fixed()
	if !ok {
		l.Report(path, "must be a plain number")
	}
	f.Expr = formula.Constant(number)
	return number, ok
}

func (l *linker) checkAction(path Path, e *Entry) {
	if !e.PerSecond.IsZero() && e.PerSecond.Mul(decimal.FromInt(AllowanceSeconds)).Less(decimal.One) {
		l.Report(path.To("perSecond"), "must be at least 0.2, or the allowance of five seconds never holds one use; for longer gaps use a cooldown")
	}
	for i, cleared := range e.Clears {
		if other := l.linked(cleared); other != nil && other.Schedule != nil {
			l.Report(path.To("clears").At(i), "%q has a schedule, so no reset touches it, and it cannot be cleared", other.ID)
		}
	}
	for i, cancelled := range e.Cancels {
		if other := l.linked(cancelled); other != nil && !other.IsTimed() {
			l.Report(path.To("cancels").At(i), "%q is instant, so there is nothing to cancel", other.ID)
		}
	}
	l.checkFoe(path, e)
	l.checkTiming(path, e)
}

func (l *linker) checkTiming(path Path, e *Entry) {
	check := func(field string, used bool) {
		switch {
		case !used:
		case !e.IsTimed():
			l.Report(path.To(field), "only an action with a duration can have this")
		case e.RealClock && field != "group":
			l.Report(path.To(field), "only the player can use an action on the real clock")
		}
	}
	check("repeat", e.Repeat)
	check("auto", e.Auto != nil)
	check("group", e.Group != "")
	if e.Warp != nil && e.Duration != nil {
		l.Report(path.To("warp"), "only an instant action can warp, and this one has a duration")
	}
}

func (l *linker) checkSchedule(path Path, e *Entry) {
	s := e.Schedule
	if s == nil {
		return
	}
	if e.Duration != nil {
		l.Report(path.To("duration"), "a buff with a schedule lasts until the schedule's end, so it cannot have a duration")
	}
	l.linkSchedule(path.To("schedule"), s, "the buff would never end")
}

func (l *linker) checkAutomation(path Path, e *Entry) {
	l.checkBeat(path.To("every"), e.Every)
	l.Require(path, "every", e.Every != 0 || len(e.After) > 0)
	if e.Every != 0 && len(e.After) > 0 {
		l.Report(path.To("every"), `an automation has either "every" or "after", and not both`)
	}
	if e.Count.Less(decimal.Zero) || e.Count != e.Count.Floor() {
		l.Report(path.To("count"), `must be a whole number from 1, or "max"`)
	}
	switch {
	case (e.Buy.ID == "") == (e.Act.ID == ""):
		l.Report(path, `an automation needs exactly one of "buy" and "act"`)
	case e.Buy.ID != "":
		if item := l.linked(e.Buy); item != nil && !item.ForSale {
			l.Report(path.To("buy"), "%q has no cost, so it is not for sale; `cost: {}` makes it free", item.ID)
		}
	default:
		l.checkAutomatedAction(path, e)
	}
}

func (l *linker) checkAutomatedAction(path Path, e *Entry) {
	switch action := l.linked(e.Act); {
	case action == nil:
	case action.Warp != nil:
		l.Report(path.To("act"), "%q has a warp, so no automation can use it", action.ID)
	case action.RealClock:
		l.Report(path.To("act"), "%q is on the real clock, so only the player can use it, and no automation", action.ID)
	case action.IsTimed() && decimal.One.Less(e.Count):
		l.Report(path.To("count"), "must be 1, because %q has a duration", action.ID)
	}
}
