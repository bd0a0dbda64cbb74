package registry

import (
	"slices"
	"strings"
)

// Form says that an entry is a special case of its kind, which designers declare in a place of its own.
// Whatever knows only the kinds can treat it as any other entry of that kind.
type Form uint8

// The forms.
const (
	Plain Form = iota
	// Item is a resource that is whole, lies in the bag, and may be sold, worn or used.
	Item
	// Question is a value that reads 1 while it waits for an Answer.
	Question
	// Use is the action of using an item.
	Use
	Answer
	// Foe is the action of fighting one, which completes as it is beaten. Dungeon is that of fighting several in a row.
	Foe
	Dungeon
	// FightPart is one of the entries that the game's `fight` stands for. It can be of several kinds.
	FightPart
)

// EntrySection is a place in a game at which entries are declared.
type EntrySection struct {
	Kind Kind
	Form Form
}

var formNames = [...]string{Item: "item", Question: "question", Use: "use", Answer: "answer", Foe: "foe", Dungeon: "dungeon"}

// specialSections are those of the forms that have fields of their own, and are indexed by form.
var specialSections = [...]EntrySection{
	Item: {Resource, Item}, Question: {Value, Question}, Use: {Action, Use}, Answer: {Action, Answer}, Foe: {Action, Foe}, Dungeon: {Action, Dungeon},
}

// The sets that hold one form. They go beside the sets of kinds.
const (
	Items KindSet = 1 << (len(kindNames) + iota + 1)
	Questions
	Uses
	Answers
	Foes
	Dungeons
)

// EntrySections lists every section, in the order of Game.Entries.
func EntrySections() (all []EntrySection) {
	for _, kind := range Kinds() {
		all = append(all, EntrySection{Kind: kind})
		for _, special := range specialSections[Item:] {
			if special.Kind == kind {
				all = append(all, special)
			}
		}
	}
	return all
}

// Section returns where the entry is declared. A part of the fight counts as a plain entry of its kind.
func (e *Entry) Section() EntrySection {
	if e.Form == FightPart {
		return EntrySection{Kind: e.Kind}
	}
	return EntrySection{e.Kind, e.Form}
}

// String is what one of its entries is called: "generator" or "item".
func (s EntrySection) String() string {
	if s.Form == Plain {
		return s.Kind.String()
	}
	return formNames[s.Form]
}

// Name is the field of a game under which its entries are declared, unless it IsNested.
func (s EntrySection) Name() string { return s.String() + "s" }

// IsNested reports whether its entries are declared within their Parent.
func (s EntrySection) IsNested() bool { return s.Form == Use || s.Form == Answer }

// place tells it from the others, and is its bit in a KindSet.
func (s EntrySection) place() int {
	if s.Form == Plain {
		return int(s.Kind)
	}
	return len(kindNames) + int(s.Form)
}

func (s EntrySection) withArticle() string {
	if name := s.String(); strings.ContainsRune("ai", rune(name[0])) || s.Kind == Upgrade {
		return "an " + name
	}
	return "a " + s.String()
}

func (e *Entry) hasKnownSection() bool {
	return AnyKind.Has(e.Kind) && slices.Contains(append(specialSections[Item:], EntrySection{Kind: e.Kind}), e.Section())
}

// Holds reports whether the set has the entry's kind or its form.
func (s KindSet) Holds(e *Entry) bool { return s.Has(e.Kind) || s.HasSection(e.Section()) }

// HasSection reports whether the set has that very section. A kind does not stand for its special forms here.
func (s KindSet) HasSection(section EntrySection) bool { return s&(1<<section.place()) != 0 }

// Path is where the entry is declared.
func (e *Entry) Path() Path { return e.appendPath(nil) }

func (e *Entry) appendPath(path Path) Path {
	if e.Perk {
		path = append(path, "guilds")
	}
	switch e.Form {
	case Use:
		return append(path, "items", e.Parent.ID, "use")
	case Answer:
		return append(path, "questions", e.Parent.ID, "answers", e.ID)
	case FightPart:
		return append(path, "fight", e.ID)
	default:
		return append(path, e.Section().Name(), e.ID)
	}
}

// An entry that belongs to another has that one's id, a dot and a word for its id. It is renamed and removed along with it.
const (
	UseSuffix = ".use"
	EatSuffix = ".eat"
)

// OwnerOf splits an id into that of the entry that it belongs to, and the rest. For most ids the rest is empty.
func OwnerOf(id string) (owner, rest string) {
	if dot := strings.IndexByte(id, '.'); dot >= 0 {
		return id[:dot], id[dot:]
	}
	return id, ""
}

// WrittenID is the id by which designers and clients name the entry. That of a use is its item's.
func (e *Entry) WrittenID() string {
	id, _ := OwnerOf(e.ID)
	return id
}

// IsDeclared reports whether the designer declared an entry under an id of its own. The others stand for a use, the fight or the loadouts.
func (g *Game) IsDeclared(e *Entry) bool {
	return e.Form != Use && e.Form != FightPart && e.ID != g.Loadouts.ID
}

// IsFight reports whether the entry is a foe or a dungeon.
func (e *Entry) IsFight() bool { return e.Form == Foe || e.Form == Dungeon }

// IsTimed reports whether the entry is an action that runs for a while before it completes.
func (e *Entry) IsTimed() bool { return e.Kind == Action && e.Duration != nil || e.IsFight() }
