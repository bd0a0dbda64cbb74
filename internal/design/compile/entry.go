package compile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/spelling"
)

const defaultPerSecond = 20

func (g *gameReader) readEntry(section registry.EntrySection, f field) {
	e := registry.Entry{Kind: section.Kind, Form: section.Form, ID: f.Key, Name: f.Key}
	if e.Kind == registry.Value && e.Form == registry.Plain && f.Kind != source.Struct {
		e.Formula = f.condition()
		g.declare(e, f)
		return
	}
	f = g.readFields(&e, f, definition(section))
	switch {
	case e.Form == registry.Question:
		e.Formula = orFormula(f.get("when").condition(), "true")
		g.readAnswers(&e, f)
	case e.Form == registry.Item:
		e.Layer.ID = cmp.Or(e.Layer.ID, g.defaultLayer(&e))
		g.readUse(&e, f.get("use"))
	case e.IsFight():
		g.finishFight(&e, f)
	case e.Kind == registry.Value:
		finishValue(&e, f)
	case e.Kind == registry.Setting:
		finishSetting(&e, f)
	case e.Kind == registry.Upgrade:
		e.Max = orFormula(e.Max, "1")
	case e.Kind == registry.Automation:
		g.finishAutomation(&e, f)
	}
	g.declare(e, f)
}

// readFields checks a struct against a definition of the schema, reads the fields that the registry describes, and returns what is left of the struct.
func (g *gameReader) readFields(e *registry.Entry, f field, definition string) field {
	f = f.object(definition)
	e.Name, e.Meta = f.get("name").text(e.Name), f.get("meta").json()
	e.ForSale = registry.Buyable.Has(e.Kind) && f.get("cost").given()
	for _, described := range e.Section().Fields() {
		if written := f.get(described.Name); written.given() {
			readField(written, described, described.In(e))
		}
	}
	return f
}

// declare fills in the defaults that all actions, and all that has a layer, share. Then it adds the entry to the game.
func (g *gameReader) declare(e registry.Entry, f field) {
	if e.Kind == registry.Action {
		finishAction(&e, f)
	}
	if e.Kind.HasLayer() {
		e.Layer.ID = cmp.Or(e.Layer.ID, g.defaultLayer(&e))
	}
	g.Entries, g.written = append(g.Entries, e), append(g.written, f)
}

func (g *gameReader) finishFight(e *registry.Entry, f field) {
	e.Group, e.Repeat = cmp.Or(e.Group, g.fightGroup), e.Repeat || !f.get("repeat").given()
	if e.Form == registry.Foe {
		e.HitChance = orFormula(e.HitChance, "1")
	} else if f.get("foes").given() && len(e.Foes) == 0 {
		f.get("foes").fail("a dungeon needs at least one foe")
		f.distrust(itself)
	}
}

func finishSetting(e *registry.Entry, f field) {
	options := f.get("options")
	if !options.given() {
		e.Min = written(f.get("min").number(decimal.Zero).String())
		e.Start = orFormula(e.Start, e.Min.Text)
		if f.get("step").given() && e.Step.IsZero() {
			f.get("step").fail("must be above 0")
		}
		return
	}
	for _, other := range []string{"min", "max", "step"} {
		if f.get(other).given() {
			f.get(other).fail("a setting with options has no %s: it takes the whole numbers from 0 to the last option's place", other)
		}
	}
	if start := f.get("start"); e.Start != nil && start.Kind == source.String && slices.Contains(e.Options, start.Text) && !isNumber(start.Text) {
		start.fail("is the place of an option, from 0; for %q write %d", start.Text, slices.Index(e.Options, start.Text))
	}
	finishOptions(e, options)
}

func isNumber(text string) bool {
	_, err := decimal.Parse(text)
	return err == nil
}

func finishOptions(e *registry.Entry, options field) {
	if len(e.Options) == 0 {
		options.fail("needs at least one name")
		e.Options = []string{standIn}
	}
	seen := map[string]bool{}
	for _, option := range options.items() {
		if seen[option.Text] && option.Kind == source.String {
			option.fail("%q is listed twice", option.Text)
		}
		seen[option.Text] = true
	}
	e.Min, e.Max, e.Step = written("0"), written(strconv.Itoa(len(e.Options)-1)), decimal.One
	e.Start = orFormula(e.Start, "0")
}

// readField reads a field that is written into where its entry or outcome keeps it.
func readField(f field, described registry.Field, into any) {
	switch into := into.(type) {
	case **registry.Formula:
		*into = f.formulaFor(described)
	case *bool:
		*into = f.flagFor(described)
	case *string:
		*into = f.text("")
	case *registry.Millis:
		*into = f.duration(0, 1)
	case *decimal.Decimal:
		*into = f.numberFor(described)
	case *registry.Ref:
		*into = f.ref()
	case *[]registry.Ref:
		*into = each(f.items(), field.ref)
	case *[]registry.Amount:
		*into = readFlows(f, insteadOfNegative[described.Name], described.Ranges)
	case *[]registry.Price:
		*into = each(f.keyed(), readPrice)
	case *[]registry.Effect:
		*into = each(f.items(), readEffect)
	case *[]registry.Outcome:
		*into = each(f.items(), func(f field) registry.Outcome { return readOutcome(f, described) })
	case *[]registry.Step:
		*into = each(f.items(), readStep)
	case *[]string:
		*into = each(f.items(), field.name)
	case *[]registry.Cause:
		*into = readCauses(f)
	case *registry.Period:
		*into = registry.Day + registry.Period(f.choice(registry.PeriodNames()...))
	case **registry.Bounds:
		*into = readBounds(f)
	case **registry.Line:
		*into = &registry.Line{Text: f.name()}
	case **registry.Schedule:
		*into = readSchedule(f)
	default:
		panic("compile: a field of an unknown type")
	}
}

func (f field) formulaFor(described registry.Field) *registry.Formula {
	if described.Condition {
		return f.condition()
	}
	return f.formula()
}

func (f field) flagFor(described registry.Field) bool {
	switch {
	case described.Words == nil:
		return f.flag(false)
	case described.Words[0] == "true":
		return !f.flag(true)
	default:
		return f.choice(described.Words...) == 1
	}
}

func (f field) numberFor(described registry.Field) decimal.Decimal {
	switch described.Name {
	case "count":
		return f.count()
	case "charges":
		return f.whole("a whole number from 1")
	default:
		return f.number(decimal.One)
	}
}

func each[T any](fields []field, read func(field) T) []T {
	var all []T
	for _, f := range fields {
		all = append(all, read(f))
	}
	return all
}

func readAmounts(f field) []registry.Amount {
	return each(f.keyed(), func(f field) registry.Amount {
		return registry.Amount{Of: registry.Ref{ID: f.Key}, Formula: f.formula()}
	})
}

// insteadOfNegative holds the advice for each field whose amounts count as 0 where they work out negative.
var insteadOfNegative = map[string]string{
	"gain":     `to take it away, list it under "cost" or "takes"`,
	"takes":    `to add to it, list it under "gain"`,
	"sells":    `a sale only brings something in`,
	"produces": `to use it up, list it under "consumes"`,
	"consumes": `to make it, list it under "produces"`,
}

// readFlows reads the amounts of a field. Given advice on what to do instead, one that is written as negative is a mistake.
func readFlows(f field, instead string, ranges bool) []registry.Amount {
	return each(f.keyed(), func(f field) registry.Amount {
		amount := registry.Amount{Of: registry.Ref{ID: f.Key}}
		number, err := decimal.Parse(strings.Join(strings.Fields(f.Text), ""))
		if err == nil && number.Sign() < 0 && instead != "" {
			f.fail("cannot be negative, and would do nothing; %s", instead)
		}
		if f.Kind == source.List && ranges {
			f.fail("expected a number, a formula or a range, which is written as {min: 1, max: 5}")
		}
		if f.Kind == source.Struct && ranges {
			bounds := readBounds(f)
			amount.Formula, amount.Max = bounds.Min, bounds.Max
		} else {
			amount.Formula = f.formula()
		}
		return amount
	})
}

func readPrice(f field) registry.Price {
	price := registry.Price{Of: registry.Ref{ID: f.Key}, Every: 1}
	if f.Kind != source.Struct || f.isRange() {
		price.Base = f.formula()
		return price
	}
	f = f.object("#Price")
	price.Base, price.Growth = f.get("base").formula(), f.get("growth").formula()
	price.Every, _ = f.get("every").whole("a whole number from 1").Int64()
	price.Round = []registry.Rounding{registry.RoundNone, registry.RoundUp, registry.RoundDown}[f.get("round").choice("none", "up", "down")]
	return price
}

func readEffect(f field) registry.Effect {
	f = f.object("#Effect")
	effect := registry.Effect{Add: f.get("add").formula(), Mul: f.get("mul").formula(), Pow: f.get("pow").formula()}
	switch on := f.get("on"); {
	case !on.is("a target or a list of targets", source.String, source.List):
	case on.Kind == source.List:
		effect.On = each(on.items(), readTarget)
	default:
		effect.On = []registry.Target{readTarget(on)}
	}
	return effect
}

func readTarget(f field) registry.Target {
	id, part, dotted := strings.Cut(f.name(), ".")
	target := registry.Target{Entry: registry.Ref{ID: id}}
	var parts []string
	for _, known := range []registry.Aspect{registry.Cost, registry.Consumes, registry.Cap, registry.Duration} {
		parts = append(parts, known.String())
		if part == known.String() {
			target.Aspect = known
		}
	}
	switch {
	case !dotted || target.Aspect != registry.Output:
	case part == "produces" || part == "gain" || part == "formula":
		f.fail("an effect changes %s by the bare id; write %q", part, id)
	case strings.HasPrefix(part, "gain.") || strings.HasPrefix(part, "produces.") || part == "cooldown":
		f.fail("an effect cannot change %.40q by itself; write that number as a value, and put the effect on the value", part)
	default:
		f.fail("an effect cannot change %.40q%s", part, spelling.HintOrList(part, parts))
	}
	return target
}

func finishValue(e *registry.Entry, f field) {
	plain, of, steps := f.get("formula"), f.get("of"), f.get("steps")
	e.Formula = orFormula(cmp.Or(e.Formula, of.formula()), standIn)
	switch {
	case plain.given() == of.given() || of.given() != steps.given():
		f.fail(`a value needs either "formula", or both "of" and "steps"`)
	case steps.given() && len(e.Steps) == 0:
		steps.fail("a table needs at least one step")
	}
}

func readStep(f field) registry.Step {
	if pair := f.items(); len(pair) == 2 {
		from, isNumber := pair[0].fixed("a number")
		if result := pair[1].number(decimal.Zero); isNumber {
			return registry.Step{From: from, Result: result}
		}
	} else {
		f.fail("a step is a pair of numbers: [threshold, result]")
	}
	// The order of a table with a hole in it says nothing.
	field{reader: f.reader, path: f.path[:len(f.path)-1]}.distrust(wholly)
	return registry.Step{}
}

func finishAction(e *registry.Entry, f field) {
	if e.Auto != nil && e.Auto.Text == "false" {
		e.Auto = nil
	}
	switch perSecond := f.get("perSecond"); {
	case !e.PerSecond.IsZero():
	case perSecond.given():
		perSecond.fail("an allowance of 0 never holds one use; to keep an action from the player, write manual: false")
	case !e.IsTimed() && e.Cooldown == nil && len(e.Cost) == 0 && e.Form != registry.FightPart:
		e.PerSecond = decimal.FromInt(defaultPerSecond)
	}
}

func readCauses(f field) []registry.Cause {
	var causes []registry.Cause
	for _, ref := range f.refs() {
		causes = append(causes, registry.Cause{Text: ref.ID})
	}
	if len(causes) == 0 {
		f.fail("needs at least one cause")
	}
	return causes
}

// readOutcome reads one of a list of outcomes or rolls.
func readOutcome(f field, list registry.Field) registry.Outcome {
	f = f.object(capitalized(list.Told))
	outcome := registry.Outcome{Weight: orFormula(f.get(list.Likelihood).formula(), "1")}
	for _, described := range registry.OutcomeFields() {
		if written := f.get(described.Name); written.given() {
			readField(written, described, described.InOutcome(&outcome))
		}
	}
	return outcome
}

func (g *gameReader) finishAutomation(e *registry.Entry, f field) {
	e.When = orFormula(e.When, "true")
	// Where ticks are whole seconds, the clock is a multiple of one second at each of them.
	every := second
	if g.Tick%second == 0 {
		every = g.Tick
	}
	if len(e.After) == 0 {
		e.Every = cmp.Or(e.Every, every)
	}
	if !f.get("count").given() {
		e.Count = decimal.One
	}
}
