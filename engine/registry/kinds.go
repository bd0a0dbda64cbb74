package registry

import (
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

var aspectNames = [...]string{Output: "", Cost: "cost", Consumes: "consumes", Cap: "cap", Duration: "duration"}

// String is what follows the dot in an effect's target. Output has no name.
func (a Aspect) String() string { return aspectNames[a] }

// aspectOwners are the kinds whose entries have each aspect.
var aspectOwners = [...]KindSet{
	Output:   Of(Generator, Action, Value),
	Cost:     Buyable | Of(Action),
	Consumes: Of(Generator),
	Cap:      Of(Resource),
	Duration: Of(Action, Buff),
}
