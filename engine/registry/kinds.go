package registry

import (
	"example.com/tickless/internal/rules/spelling"
)

var kindNames = [...]string{"resource", "value", "setting", "generator", "upgrade", "action", "buff", "automation", "achievement"}

// Kinds lists every kind, in the order of Game.Entries.
func Kinds() []Kind {
	return []Kind{Resource, Value, Setting, Generator, Upgrade, Action, Buff, Automation, Achievement}
}

func (k Kind) String() string { return kindNames[k] }

// Section is the field of a game under which plain entries of this kind are declared.
func (k Kind) Section() string { return EntrySection{Kind: k}.Name() }

// HasLayer reports whether resets can touch entries of this kind.
func (k Kind) HasLayer() bool { return layered.Has(k) }

// KindSet is the kinds and the forms that may stand in some place.
type KindSet uint32

// Sets that the rules name. AnyKind holds them all.
const (
	AnyKind    KindSet = 1<<len(kindNames) - 1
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
	for _, section := range EntrySections() {
		if s.HasSection(section) {
			names = append(names, section.withArticle())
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
