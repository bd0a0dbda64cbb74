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
	// May holds the kinds that can have it, and Must those that do once defaults are filled in.
	May, Must KindSet
	// In returns a pointer to where an entry keeps it, and InOutcome to where an outcome does, if outcomes have it.
	In        func(*Entry) any
	InOutcome func(*Outcome) any

	// Condition says that its formula may be a plain true or false.
	Condition bool
	// Names holds the kinds of entry that its ids may name. A Ref without any names a layer.
	Names KindSet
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

	inverted = []string{"true", "false"}
)

// fields are in the order in which the diff tells of them.
var fields = []Field{
	{Name: "description", May: AnyKind, In: func(e *Entry) any { return &e.Description }},
	{Name: "layer", May: layered, Must: layered, In: func(e *Entry) any { return &e.Layer }},
	{Name: "cost", May: Buyable | action, Names: Quantities, Headline: true, In: func(e *Entry) any { return &e.Cost }},
	{Name: "produces", May: generator, Names: Quantities, Told: "%s produced per second", Headline: true, In: func(e *Entry) any { return &e.Produces }},
	{Name: "consumes", May: generator, Names: resource, Told: "%s consumed per second", Headline: true, In: func(e *Entry) any { return &e.Consumes }},
	{
		Name: "gain", May: action | achievement, Names: Quantities, Told: "%s gained", Headline: true,
		In: func(e *Entry) any { return &e.Gain }, InOutcome: func(o *Outcome) any { return &o.Gain },
	},
	{Name: "sets", May: action, Names: Quantities, Told: "%s set to", Headline: true, In: func(e *Entry) any { return &e.Sets }},
	{Name: "formula", May: value, Must: value, Condition: true, Headline: true, In: func(e *Entry) any { return &e.Formula }},
	{Name: "requires", May: Buyable | action, Condition: true, Headline: true, In: func(e *Entry) any { return &e.Requires }},
	{Name: "when", May: automation | achievement, Must: automation | achievement, Condition: true, Headline: true, In: func(e *Entry) any { return &e.When }},
	{Name: "start", May: Quantities | setting, Must: setting, Headline: true, In: func(e *Entry) any { return &e.Start }},
	{Name: "cap", May: resource, Headline: true, In: func(e *Entry) any { return &e.Cap }},
	{Name: "duration", May: action | buff, Headline: true, In: func(e *Entry) any { return &e.Duration }},
	{Name: "cooldown", May: action, Headline: true, In: func(e *Entry) any { return &e.Cooldown }},
	{Name: "effects", May: Buyable | buff | achievement, Headline: true, In: func(e *Entry) any { return &e.Effects }},
	{Name: "steps", May: value, In: func(e *Entry) any { return &e.Steps }},
	{Name: "min", May: setting, Must: setting, In: func(e *Entry) any { return &e.Min }},
	{Name: "max", May: Buyable | setting, Must: setting | Of(Upgrade), In: func(e *Entry) any { return &e.Max }},
	{Name: "refund", May: generator, In: func(e *Entry) any { return &e.Refund }},
	{Name: "keep", May: layered, Condition: true, In: func(e *Entry) any { return &e.Keep }},
	{Name: "visible", May: AnyKind, Condition: true, In: func(e *Entry) any { return &e.Visible }},
	{Name: "warp", May: action, In: func(e *Entry) any { return &e.Warp }},
	{Name: "auto", May: action, Condition: true, In: func(e *Entry) any { return &e.Auto }},
	{Name: "refresh", May: value, In: func(e *Entry) any { return &e.Refresh }},
	{Name: "every", May: automation, Must: automation, In: func(e *Entry) any { return &e.Every }},
	{Name: "group", May: action, In: func(e *Entry) any { return &e.Group }},
	{Name: "resets", May: action, In: func(e *Entry) any { return &e.Resets }},
	{Name: "starts", May: action, Names: buff, In: func(e *Entry) any { return &e.Starts }, InOutcome: func(o *Outcome) any { return &o.Starts }},
	{Name: "stops", May: action, Names: buff, In: func(e *Entry) any { return &e.Stops }},
	{Name: "buy", May: automation, Names: Buyable, Told: "buys", In: func(e *Entry) any { return &e.Buy }},
	{Name: "act", May: automation, Names: action, Told: "uses", In: func(e *Entry) any { return &e.Act }},
	{Name: "count", May: automation, In: func(e *Entry) any { return &e.Count }},
	{Name: "perSecond", May: action, In: func(e *Entry) any { return &e.PerSecond }},
	{Name: "manual", May: Buyable | setting | action | automation, Words: inverted, In: func(e *Entry) any { return &e.NotManual }},
	{Name: "granted", May: Quantities | Buyable, In: func(e *Entry) any { return &e.Granted }},
	{Name: "secret", May: buff | achievement, In: func(e *Entry) any { return &e.Secret }},
	{Name: "whenFull", May: generator, Words: []string{"waste", "pause"}, In: func(e *Entry) any { return &e.Pauses }},
	{Name: "clock", May: action | buff, Words: []string{"game", "real"}, In: func(e *Entry) any { return &e.RealClock }},
	{Name: "repeat", May: action, In: func(e *Entry) any { return &e.Repeat }},
	{Name: "stack", May: buff, Words: []string{"refresh", "extend"}, In: func(e *Entry) any { return &e.Extends }},
	{Name: "on", May: automation, Words: inverted, In: func(e *Entry) any { return &e.StartsOff }},
	{Name: "showOdds", May: action, In: func(e *Entry) any { return &e.ShowsOdds }},
	{Name: "outcomes", May: action, Told: "outcome", In: func(e *Entry) any { return &e.Outcomes }},
	{Name: "weight", InOutcome: func(o *Outcome) any { return &o.Weight }},
	{Name: "schedule", May: buff, In: func(e *Entry) any { return &e.Schedule }},
}

func fieldsWhere(wanted func(Field) bool) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return !wanted(f) })
}

var (
	outcomeFields = fieldsWhere(func(f Field) bool { return f.InOutcome != nil })
	fieldsByKind  = func() (all [len(sections)][]Field) {
		for _, kind := range Kinds() {
			all[kind] = fieldsWhere(func(f Field) bool { return f.May.Has(kind) })
		}
		return all
	}()
)

// Fields lists the fields that entries of a kind may have, other than `name` and `meta`.
func (k Kind) Fields() []Field { return fieldsByKind[k] }

// OutcomeFields lists the fields that an outcome may have.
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
	own := e.Kind.Fields()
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
	case **Schedule:
		return *v != nil
	default:
		panic("registry: a field of an unknown type")
	}
}
