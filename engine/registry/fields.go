package registry

import (
	"slices"
	"strconv"

	"example.com/tickless/engine/decimal"
)

// Field describes one field that designers write in entries. The compiler reads it, the linker checks it
// and the diff tells of it by this description alone, unless it has a rule of its own.
type Field struct {
	Name string
	// May holds the sections that can have it, and Must those that do once defaults are filled in.
	May, Must KindSet
	// In returns a pointer to where an entry keeps it, and InOutcome to where an outcome does, if outcomes have it.
	In        func(*Entry) any
	InOutcome func(*Outcome) any

	// Condition says that its formula may be a plain true or false.
	Condition bool
	// Names holds the kinds of entry that its ids may name. Without any, a Ref names a layer and the keys of amounts are free names.
	Names KindSet
	// Ranges says that its amounts may be ranges, in an action.
	Ranges bool
	// Likelihood is, for a list of outcomes, what designers call the Weight of each.
	Likelihood string
	// Words are what designers write for a flag that is kept as false and as true, if not those two words.
	Words []string
	// Told is what the diff calls it, if not by its name. For amounts it has a %s for the quantity.
	Told string
	// Headline says that it bears most on balance, so the diff's one line on a new entry has it.
	Headline bool
}

var (
	resource, value, setting, generator = Of(Resource), Of(Value), Of(Setting), Of(Generator)
	action, buff, automation            = Of(Action), Of(Buff), Of(Automation)
	achievement                         = Of(Achievement)

	// instant holds the actions that can complete at once, and completing all that complete.
	instant    = action | Uses | Answers
	fights     = Foes | Dungeons
	completing = instant | fights
	resettable = layered | Items | completing
	anywhere   = AnyKind | Items | Questions | completing

	inverted = []string{"true", "false"}
)

// fields are in the order in which the diff tells of them.
var fields = []Field{
	{Name: "name", InOutcome: func(o *Outcome) any { return &o.Name }},
	{Name: "description", May: anywhere, In: func(e *Entry) any { return &e.Description }},
	{Name: "layer", May: resettable, Must: resettable, In: func(e *Entry) any { return &e.Layer }},
	{Name: "cost", May: Buyable | completing, Names: Quantities, Headline: true, In: func(e *Entry) any { return &e.Cost }},
	{Name: "produces", May: generator, Names: Quantities, Told: "%s produced per second", Headline: true, In: func(e *Entry) any { return &e.Produces }},
	{Name: "consumes", May: generator, Names: resource, Told: "%s consumed per second", Headline: true, In: func(e *Entry) any { return &e.Consumes }},
	{Name: "health", May: Foes, Must: Foes, Headline: true, In: func(e *Entry) any { return &e.Health }},
	{Name: "attackTime", May: Foes, Must: Foes, In: func(e *Entry) any { return &e.AttackTime }},
	{Name: "hitChance", May: Foes, Must: Foes, In: func(e *Entry) any { return &e.HitChance }},
	{Name: "damage", May: Foes, Must: Foes, Headline: true, In: func(e *Entry) any { return &e.Damage }},
	{Name: "stats", May: Foes, In: func(e *Entry) any { return &e.Stats }},
	{Name: "foes", May: Dungeons, Must: Dungeons, Names: Foes, Headline: true, In: func(e *Entry) any { return &e.Foes }},
	{
		Name: "gain", May: completing | achievement, Names: Quantities, Ranges: true, Told: "%s gained", Headline: true,
		In: func(e *Entry) any { return &e.Gain }, InOutcome: func(o *Outcome) any { return &o.Gain },
	},
	{
		Name: "takes", May: completing, Names: Quantities, Ranges: true, Told: "%s taken", Headline: true,
		In: func(e *Entry) any { return &e.Takes }, InOutcome: func(o *Outcome) any { return &o.Takes },
	},
	{
		Name: "sets", May: completing, Names: Quantities, Told: "%s set to", Headline: true,
		In: func(e *Entry) any { return &e.Sets }, InOutcome: func(o *Outcome) any { return &o.Sets },
	},
	{Name: "sells", May: Items, Names: Quantities, Told: "sale price in %s", Headline: true, In: func(e *Entry) any { return &e.Sells }},
	{Name: "formula", May: value | Questions, Must: value | Questions, Condition: true, Headline: true, In: func(e *Entry) any { return &e.Formula }},
	{Name: "requires", May: Buyable | completing | Items, Condition: true, Headline: true, In: func(e *Entry) any { return &e.Requires }},
	{Name: "when", May: automation | achievement, Must: automation | achievement, Condition: true, Headline: true, In: func(e *Entry) any { return &e.When }},
	{Name: "start", May: Quantities | Items | setting, Must: setting, Headline: true, In: func(e *Entry) any { return &e.Start }},
	{Name: "cap", May: resource | Items, Headline: true, In: func(e *Entry) any { return &e.Cap }},
	{Name: "duration", May: action | buff, Headline: true, In: func(e *Entry) any { return &e.Duration }},
	{Name: "cooldown", May: completing, Headline: true, In: func(e *Entry) any { return &e.Cooldown }},
	{Name: "once", May: completing, Headline: true, In: func(e *Entry) any { return &e.Once }},
	{Name: "effects", May: Buyable | Items | buff | achievement, Headline: true, In: func(e *Entry) any { return &e.Effects }},
	{Name: "steps", May: value, In: func(e *Entry) any { return &e.Steps }},
	{Name: "min", May: setting, Must: setting, In: func(e *Entry) any { return &e.Min }},
	{Name: "max", May: Buyable | setting, Must: setting | Of(Upgrade), In: func(e *Entry) any { return &e.Max }},
	{Name: "step", May: setting, In: func(e *Entry) any { return &e.Step }},
	{Name: "options", May: setting, In: func(e *Entry) any { return &e.Options }},
	{Name: "refund", May: generator, In: func(e *Entry) any { return &e.Refund }},
	{Name: "category", May: Items, In: func(e *Entry) any { return &e.Category }},
	{Name: "slot", May: Items, In: func(e *Entry) any { return &e.Slot }},
	{Name: "charges", May: Items, In: func(e *Entry) any { return &e.Charges }},
	{Name: "keep", May: resettable, Condition: true, In: func(e *Entry) any { return &e.Keep }},
	{Name: "visible", May: anywhere &^ (Uses | Questions), Condition: true, In: func(e *Entry) any { return &e.Visible }},
	{Name: "warp", May: instant, In: func(e *Entry) any { return &e.Warp }},
	{Name: "auto", May: action, Condition: true, In: func(e *Entry) any { return &e.Auto }},
	{Name: "refresh", May: value, In: func(e *Entry) any { return &e.Refresh }},
	{Name: "every", May: automation, In: func(e *Entry) any { return &e.Every }},
	{Name: "after", May: automation, In: func(e *Entry) any { return &e.After }},
	{Name: "group", May: action | fights, Must: fights, In: func(e *Entry) any { return &e.Group }},
	{Name: "resets", May: completing, In: func(e *Entry) any { return &e.Resets }},
	{Name: "clears", May: completing, Names: layered, In: func(e *Entry) any { return &e.Clears }},
	{Name: "cancels", May: completing, Names: action, In: func(e *Entry) any { return &e.Cancels }},
	{Name: "starts", May: completing, Names: buff, In: func(e *Entry) any { return &e.Starts }, InOutcome: func(o *Outcome) any { return &o.Starts }},
	{Name: "stops", May: completing, Names: buff, In: func(e *Entry) any { return &e.Stops }},
	{Name: "say", May: completing | achievement, Told: "says", In: func(e *Entry) any { return &e.Say }, InOutcome: func(o *Outcome) any { return &o.Say }},
	{Name: "buy", May: automation, Names: Buyable, Told: "buys", In: func(e *Entry) any { return &e.Buy }},
	{Name: "act", May: automation, Names: action, Told: "uses", In: func(e *Entry) any { return &e.Act }},
	{Name: "count", May: automation, In: func(e *Entry) any { return &e.Count }},
	{Name: "perSecond", May: instant, In: func(e *Entry) any { return &e.PerSecond }},
	{Name: "manual", May: Buyable | setting | completing | automation, Words: inverted, In: func(e *Entry) any { return &e.NotManual }},
	{Name: "granted", May: Quantities | Items | Buyable, In: func(e *Entry) any { return &e.Granted }},
	{Name: "secret", May: buff | achievement, In: func(e *Entry) any { return &e.Secret }},
	{Name: "whenFull", May: generator, Words: []string{"waste", "pause"}, In: func(e *Entry) any { return &e.Pauses }},
	{Name: "clock", May: instant | buff, Words: []string{"game", "real"}, In: func(e *Entry) any { return &e.RealClock }},
	{Name: "repeat", May: action | fights | Questions, In: func(e *Entry) any { return &e.Repeat }},
	{Name: "stack", May: buff, Words: []string{"refresh", "extend"}, In: func(e *Entry) any { return &e.Extends }},
	{Name: "on", May: automation, Words: inverted, In: func(e *Entry) any { return &e.StartsOff }},
	{Name: "showOdds", May: completing, In: func(e *Entry) any { return &e.ShowsOdds }},
	{Name: "outcomes", May: completing, Told: "outcome", Likelihood: "weight", In: func(e *Entry) any { return &e.Outcomes }},
	{Name: "rolls", May: completing, Told: "roll", Likelihood: "chance", In: func(e *Entry) any { return &e.Rolls }},
	{Name: "schedule", May: buff, In: func(e *Entry) any { return &e.Schedule }},
}

func fieldsWhere(wanted func(Field) bool) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return !wanted(f) })
}

var (
	outcomeFields   = fieldsWhere(func(f Field) bool { return f.InOutcome != nil })
	fieldsBySection = func() (all [len(kindNames) + len(formNames)][]Field) {
		for _, section := range EntrySections() {
			all[section.place()] = fieldsWhere(func(f Field) bool { return f.May.HasSection(section) })
		}
		return all
	}()
)

// Fields lists the fields that the section's entries may have, other than `name` and `meta`.
func (s EntrySection) Fields() []Field { return fieldsBySection[s.place()] }

// OutcomeFields lists the fields that an outcome or a roll may have, other than its Likelihood.
func OutcomeFields() []Field { return outcomeFields }

// Part is a field that an entry or one of its outcomes uses.
type Part struct {
	*Field
	// Value is what Field.In or Field.InOutcome returns.
	Value any
	// Within is the list that holds the outcome, or nil, and Place is the outcome's place in it.
	Within *Field
	Place  int
}

// Parts walks the fields that an entry uses. Those of its outcomes follow their list.
func (e *Entry) Parts(yield func(Part) bool) {
	own := e.Section().Fields()
	for i := range own {
		part := Part{Field: &own[i], Value: own[i].In(e)}
		if isUsed(part.Value) && (!yield(part) || !part.walkOutcomes(yield)) {
			return
		}
	}
}

func (p Part) walkOutcomes(yield func(Part) bool) bool {
	outcomes, isList := p.Value.(*[]Outcome)
	for place := 0; isList && place < len(*outcomes); place++ {
		if weight := &(*outcomes)[place].Weight; *weight != nil && !yield(Part{&Field{Name: p.Likelihood}, weight, p.Field, place}) {
			return false
		}
		for i := range outcomeFields {
			part := Part{&outcomeFields[i], outcomeFields[i].InOutcome(&(*outcomes)[place]), p.Field, place}
			if isUsed(part.Value) && !yield(part) {
				return false
			}
		}
	}
	return true
}

// Path is where the part stands in an entry that is declared at a path.
func (p Part) Path(entry Path) Path {
	if p.Within == nil {
		return entry.To(p.Name)
	}
	return entry.To(p.Within.Name, strconv.Itoa(p.Place), p.Name)
}

// isUsed lists every type that a field can have.
func isUsed(value any) bool {
	switch v := value.(type) {
	case **Formula:
		return *v != nil
	case *bool:
		return *v
	case *string:
		return *v != ""
	case *Millis:
		return *v != 0
	case *decimal.Decimal:
		return !v.IsZero()
	case *Ref:
		return !v.IsZero()
	case *[]Ref:
		return len(*v) > 0
	case *[]Amount:
		return len(*v) > 0
	case *[]Price:
		return len(*v) > 0
	case *[]Effect:
		return len(*v) > 0
	case *[]Outcome:
		return len(*v) > 0
	case *[]Step:
		return len(*v) > 0
	case *Period:
		return *v != NoPeriod
	case *[]string:
		return len(*v) > 0
	case *[]Cause:
		return len(*v) > 0
	case **Bounds:
		return *v != nil
	case **Line:
		return *v != nil
	case **Schedule:
		return *v != nil
	default:
		panic("registry: a field of an unknown type")
	}
}
