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
	readShared(&e, f)
	switch kind {
	case registry.Value:
		g.readValue(&e, f)
	case registry.Setting:
		least := f.get("min").number(decimal.Zero)
		e.Min = &registry.Formula{Text: least.String()}
		e.Start = orFormula(e.Start, e.Min.Text)
	case registry.Upgrade:
		e.Max = orFormula(e.Max, "1")
	case registry.Action:
		readAction(&e, f)
	case registry.Buff:
		e.Schedule = readSchedule(f.get("schedule"))
		e.Extends = f.get("stack").choice("refresh", "extend") == 1
	case registry.Automation:
		g.readAutomation(&e, f)
	default:
	}
	if kind.HasLayer() {
		e.Layer.ID = cmp.Or(f.get("layer").name(), g.defaultLayer(&e))
	}
	return e
}

// readShared reads the fields that mean the same in every kind that has them.
func readShared(e *registry.Entry, f field) {
	e.Name = f.get("name").text(e.ID)
	e.Description = f.get("description").text("")
	e.Meta = f.get("meta").json()
	e.Visible = f.get("visible").condition()
	e.Secret = f.get("secret").flag(false)
	e.Keep = f.get("keep").condition()
	e.NotManual = !f.get("manual").flag(true)
	e.Granted = f.get("granted").flag(false)
	e.Start = f.get("start").formula()
	e.Max = f.get("max").formula()
	e.Cap = f.get("cap").formula()
	e.ForSale = registry.Buyable.Has(e.Kind) && f.get("cost").given()
	e.Cost = each(f.get("cost").keyed(), readPrice)
	e.Requires = f.get("requires").condition()
	e.Refund = f.get("refund").formula()
	e.Produces = readFlows(f.get("produces"), `to use it up, list it under "consumes"`)
	e.Consumes = readFlows(f.get("consumes"), `to make it, list it under "produces"`)
	e.Pauses = f.get("whenFull").choice("waste", "pause") == 1
	e.Effects = each(f.get("effects").items(), readEffect)
	e.Gain = readFlows(f.get("gain"), takingAway)
	e.RealClock = f.get("clock").choice("game", "real") == 1
	e.Duration = f.get("duration").formula()
	e.When = f.get("when").condition()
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

const takingAway = `to take it away, list it under "cost", or use "sets"`

// readFlows is readAmounts for gains and rates. One that works out negative is taken as 0, so one that is written so is a mistake.
func readFlows(f field, instead string) []registry.Amount {
	for _, flow := range f.keyed() {
		if number, err := decimal.Parse(strings.Join(strings.Fields(flow.Text), "")); err == nil && number.Sign() < 0 {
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
	for _, known := range []registry.Field{registry.Cost, registry.Consumes, registry.Cap, registry.Duration} {
		if parts = append(parts, known.String()); part == known.String() {
			target.Field = known
		}
	}
	switch {
	case !dotted || target.Field != registry.Output:
	case part == "produces" || part == "gain" || part == "formula":
		f.fail("an effect changes %s by the bare id; write %q", part, id)
	case strings.HasPrefix(part, "gain.") || strings.HasPrefix(part, "produces.") || part == "cooldown":
		f.fail("an effect cannot change %.40q by itself; write that number as a value, and put the effect on the value", part)
	default:
		f.fail("an effect cannot change %.40q%s", part, spelling.HintOrList(part, parts))
	}
	return target
}

func (g *gameReader) readValue(e *registry.Entry, f field) {
	plain, of, steps := f.get("formula"), f.get("of"), f.get("steps")
	e.Formula = orFormula(cmp.Or(plain.condition(), of.formula()), standIn)
	e.Refresh = f.get("refresh").duration(0, 1)
	e.Steps = each(steps.items(), readStep)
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

func readAction(e *registry.Entry, f field) {
	e.Sets = readAmounts(f.get("sets"))
	e.Warp = f.get("warp").formula()
	e.Cooldown = f.get("cooldown").formula()
	e.Repeat = f.get("repeat").flag(false)
	if auto := f.get("auto").condition(); auto != nil && auto.Text != "false" {
		e.Auto = auto
	}
	e.Group = f.get("group").text("")
	e.Resets = f.get("resets").ref()
	e.Starts = each(f.get("starts").items(), field.ref)
	e.Stops = each(f.get("stops").items(), field.ref)
	e.Outcomes = each(f.get("outcomes").items(), readOutcome)
	e.ShowsOdds = f.get("showOdds").flag(false)
	if e.ShowsOdds && len(e.Outcomes) == 0 {
		f.get("showOdds").fail("only an action with outcomes has odds to show")
	}
	switch perSecond := f.get("perSecond"); {
	case perSecond.given():
		if e.PerSecond = perSecond.number(decimal.One); e.PerSecond.IsZero() {
			perSecond.fail("an allowance of 0 never holds one use; to keep an action from the player, write manual: false")
		}
	case e.Duration == nil && e.Cooldown == nil && len(e.Cost) == 0:
		e.PerSecond = decimal.FromInt(defaultPerSecond)
	}
}

func readOutcome(f field) registry.Outcome {
	f = f.object("#Outcome")
	return registry.Outcome{
		Weight: orFormula(f.get("weight").formula(), "1"),
		Gain:   readFlows(f.get("gain"), takingAway),
		Starts: each(f.get("starts").items(), field.ref),
	}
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

func (g *gameReader) readAutomation(e *registry.Entry, f field) {
	e.When = orFormula(e.When, "true")
	// Where ticks are whole seconds, the clock is a multiple of one second at each of them.
	every := second
	if g.Tick%second == 0 {
		every = g.Tick
	}
	e.Every = f.get("every").duration(every, 1)
	e.Buy, e.Act = f.get("buy").ref(), f.get("act").ref()
	e.Count = f.get("count").count()
}
