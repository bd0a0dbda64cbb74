package compile

import (
	"cmp"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/spelling"
)

const defaultPerSecond = 20

func (g *gameReader) readEntry(kind registry.Kind, f field) registry.Entry {
	e := registry.Entry{Kind: kind, ID: f.Key, Name: f.Key}
	if kind == registry.Value && f.Kind != source.Struct {
		e.Formula = f.condition()
		return e
	}
	f = f.object(definition(kind))
	e.Name, e.Meta = f.get("name").text(e.ID), f.get("meta").json()
	e.ForSale = registry.Buyable.Has(kind) && f.get("cost").given()
	for _, described := range kind.Fields() {
		if written := f.get(described.Name); written.given() {
			readField(written, described, described.In(&e))
		}
	}
	switch kind {
	case registry.Value:
		finishValue(&e, f)
	case registry.Setting:
		e.Min = &registry.Formula{Text: f.get("min").number(decimal.Zero).String()}
		e.Start = orFormula(e.Start, e.Min.Text)
	case registry.Upgrade:
		e.Max = orFormula(e.Max, "1")
	case registry.Action:
		finishAction(&e, f)
	case registry.Automation:
		g.finishAutomation(&e, f)
	default:
	}
	if kind.HasLayer() {
		e.Layer.ID = cmp.Or(e.Layer.ID, g.defaultLayer(&e))
	}
	return e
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
		*into = readFlows(f, insteadOfNegative[described.Name])
	case *[]registry.Price:
		*into = each(f.keyed(), readPrice)
	case *[]registry.Effect:
		*into = each(f.items(), readEffect)
	case *[]registry.Outcome:
		*into = each(f.items(), readOutcome)
	case *[]registry.Step:
		*into = each(f.items(), readStep)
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
	if described.Name == "count" {
		return f.count()
	}
	return f.number(decimal.One)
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
	"gain":     `to take it away, list it under "cost", or use "sets"`,
	"produces": `to use it up, list it under "consumes"`,
	"consumes": `to make it, list it under "produces"`,
}

// readFlows is readAmounts that, given advice, takes an amount that is written as negative for a mistake.
func readFlows(f field, instead string) []registry.Amount {
	for _, flow := range f.keyed() {
		if number, err := decimal.Parse(strings.Join(strings.Fields(flow.Text), "")); err == nil && number.Sign() < 0 && instead != "" {
			flow.fail("cannot be negative, and would do nothing; %s", instead)
		}
	}
	return readAmounts(f)
}

func readPrice(f field) registry.Price {
	price := registry.Price{Of: registry.Ref{ID: f.Key}, Every: 1}
	if f.Kind != source.Struct {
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
	effect := registry.Effect{Add: f.get("add").formula(), Mul: f.get("mul").formula()}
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
		if parts = append(parts, known.String()); part == known.String() {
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
	if e.ShowsOdds && len(e.Outcomes) == 0 {
		f.get("showOdds").fail("only an action with outcomes has odds to show")
	}
	switch perSecond := f.get("perSecond"); {
	case !e.PerSecond.IsZero():
	case perSecond.given():
		perSecond.fail("an allowance of 0 never holds one use; to keep an action from the player, write manual: false")
	case e.Duration == nil && e.Cooldown == nil && len(e.Cost) == 0:
		e.PerSecond = decimal.FromInt(defaultPerSecond)
	}
}

func readOutcome(f field) registry.Outcome {
	f = f.object("#Outcome")
	outcome := registry.Outcome{Weight: &registry.Formula{Text: "1"}}
	for _, described := range registry.OutcomeFields() {
		if written := f.get(described.Name); written.given() {
			readField(written, described, described.InOutcome(&outcome))
		}
	}
	return outcome
}

func readSchedule(f field) *registry.Schedule {
	if f = f.object("#Schedule"); !f.given() {
		return nil
	}
	from, hasFrom := f.get("from").moment()
	until, hasUntil := f.get("until").moment()
	every := f.get("every").duration(0, 1)
	if !hasFrom || !hasUntil {
		return &registry.Schedule{Until: 1}
	}
	return &registry.Schedule{From: from, Until: until, Every: every}
}

func (g *gameReader) finishAutomation(e *registry.Entry, f field) {
	e.When = orFormula(e.When, "true")
	// Where ticks are whole seconds, the clock is a multiple of one second at each of them.
	every := second
	if g.Tick%second == 0 {
		every = g.Tick
	}
	e.Every = cmp.Or(e.Every, every)
	if !f.get("count").given() {
		e.Count = decimal.One
	}
}
