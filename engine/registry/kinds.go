package registry

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/spelling"
)

var sections = [...]string{"resources", "values", "settings", "generators", "upgrades", "actions", "buffs", "automations", "achievements"}

// Kinds lists every kind, in the order of Game.Entries.
func Kinds() []Kind {
	return []Kind{Resource, Value, Setting, Generator, Upgrade, Action, Buff, Automation, Achievement}
}

func (k Kind) String() string { return strings.TrimSuffix(k.Section(), "s") }

// Section is the field of a game under which entries of this kind are declared.
func (k Kind) Section() string { return sections[k] }

// HasLayer reports whether resets can touch entries of this kind.
func (k Kind) HasLayer() bool { return layered.Has(k) }

func (k Kind) withArticle() string {
	if strings.ContainsRune("au", rune(k.String()[0])) {
		return "an " + k.String()
	}
	return "a " + k.String()
}

// KindSet is the kinds that may stand in some place.
type KindSet uint16

// Sets that the rules name. AnyKind holds them all.
const (
	AnyKind    KindSet = 1<<len(sections) - 1
	Quantities KindSet = 1<<Resource | 1<<Generator
	Buyable    KindSet = 1<<Generator | 1<<Upgrade

	layered = AnyKind &^ (1<<Value | 1<<Setting | 1<<Automation)
)

// Of returns the set of the given kinds.
func Of(kinds ...Kind) KindSet {
	var set KindSet
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// Has reports whether kind is in the set.
func (s KindSet) Has(kind Kind) bool { return s&(1<<kind) != 0 }

// String gives, for example, "a resource or a generator".
func (s KindSet) String() string {
	var names []string
	for _, kind := range Kinds() {
		if s.Has(kind) {
			names = append(names, kind.withArticle())
		}
	}
	return spelling.Or(names)
}

var fieldNames = [...]string{Output: "", Cost: "cost", Consumes: "consumes", Cap: "cap", Duration: "duration"}

// String is what follows the dot in an effect's target. Output has no name.
func (f Field) String() string { return fieldNames[f] }

// fieldOwners are the kinds whose entries have each field that an effect can change.
var fieldOwners = [...]KindSet{
	Output:   Of(Generator, Action, Value),
	Cost:     Buyable | Of(Action),
	Consumes: Of(Generator),
	Cap:      Of(Resource),
	Duration: Of(Action, Buff),
}

// usage says whether an entry uses a field, which kinds may, and which must.
type usage struct {
	field     string
	used      bool
	may, must KindSet
}

// usages yields them rather than returning them, which keeps the list off the heap.
func (e *Entry) usages(yield func(usage) bool) {
	setting, generator, action, automation := Of(Setting), Of(Generator), Of(Action), Of(Automation)
	conditional := Of(Automation, Achievement)
	all := []usage{
		{"layer", e.Layer.ID != "", layered, layered},
		{"keep", e.Keep != nil, layered, 0},
		{"visible", e.Visible != nil, AnyKind, 0},
		{"secret", e.Secret, Of(Buff, Achievement), 0},
		{"manual", e.NotManual, Buyable | setting | action | automation, 0},
		{"granted", e.Granted, Quantities | Buyable, 0},
		{"start", e.Start != nil, Quantities | setting, setting},
		{"min", e.Min != nil, setting, setting},
		{"max", e.Max != nil, Buyable | setting, Of(Setting, Upgrade)},
		{"cap", e.Cap != nil, fieldOwners[Cap], 0},
		{"formula", e.Formula != nil, Of(Value), Of(Value)},
		{"steps", len(e.Steps) > 0, Of(Value), 0},
		{"refresh", e.Refresh != 0, Of(Value), 0},
		{"cost", e.ForSale, Buyable, 0},
		{"cost", len(e.Cost) > 0, fieldOwners[Cost], 0},
		{"requires", e.Requires != nil, Buyable | action, 0},
		{"refund", e.Refund != nil, generator, 0},
		{"produces", len(e.Produces) > 0, generator, 0},
		{"consumes", len(e.Consumes) > 0, generator, 0},
		{"whenFull", e.Pauses, generator, 0},
		{"effects", len(e.Effects) > 0, Buyable | Of(Buff, Achievement), 0},
		{"gain", len(e.Gain) > 0, Of(Action, Achievement), 0},
		{"sets", len(e.Sets) > 0, action, 0},
		{"warp", e.Warp != nil, action, 0},
		{"cooldown", e.Cooldown != nil, action, 0},
		{"clock", e.RealClock, Of(Action, Buff), 0},
		{"perSecond", !e.PerSecond.IsZero(), action, 0},
		{"duration", e.Duration != nil, fieldOwners[Duration], 0},
		{"repeat", e.Repeat, action, 0},
		{"auto", e.Auto != nil, action, 0},
		{"group", e.Group != "", action, 0},
		{"resets", e.Resets.ID != "", action, 0},
		{"starts", len(e.Starts) > 0, action, 0},
		{"stops", len(e.Stops) > 0, action, 0},
		{"outcomes", len(e.Outcomes) > 0, action, 0},
		{"showOdds", e.ShowsOdds, action, 0},
		{"schedule", e.Schedule != nil, Of(Buff), 0},
		{"stack", e.Extends, Of(Buff), 0},
		{"when", e.When != nil, conditional, conditional},
		{"every", e.Every != 0, automation, automation},
		{"buy", e.Buy.ID != "", automation, 0},
		{"act", e.Act.ID != "", automation, 0},
		{"count", !e.Count.IsZero(), automation, 0},
		{"on", e.StartsOff, automation, 0},
	}
	slices.Values(all)(yield)
}
