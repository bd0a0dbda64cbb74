package tabledef

import (
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

// PartKind is what a name stands for at a table.
type PartKind uint8

// The kinds of part. Formulas can read those up to RankingPart.
const (
	WordPart PartKind = iota
	VariablePart
	ValuePart
	ZonePart
	RankingPart
	DeckPart
	MovePart
	PhasePart
)

var (
	declaredKinds = []PartKind{VariablePart, ValuePart, DeckPart, ZonePart, RankingPart, MovePart, PhasePart}
	readableKinds = []PartKind{VariablePart, ValuePart, ZonePart, RankingPart}
)

func (k PartKind) String() string {
	return [...]string{"word", "variable", "value", "zone", "ranking", "deck", "move", "phase"}[k]
}

// Part is a word or a part of a table. In a table's formulas, it is the Index of a Reading.
type Part int

// The words of a table.
const (
	PotWord Part = iota
	PlayersWord
	RoundsWord
	SeatWord
	StackWord
	StakedWord
	MovedWord
	AmountWord
	RankWord
	SuitWord
	PlaceWord
)

var (
	tableWords = []string{"pot", "players", "rounds", "seat", "stack", "staked", "moved", "amount"}
	// cardWords are numbered after tableWords. Only a value that goes over a zone reads them, so they may also be used as ids.
	cardWords = []string{"rank", "suit", "place"}
)

// placeBits has room for MaxParts.
const placeBits = 8

func partOf(kind PartKind, place int) Part { return Part(int(kind)<<placeBits | place) }

// Kind says which of the table's lists holds the part.
func (p Part) Kind() PartKind { return PartKind(p >> placeBits) }

// Place is where the part is in its list.
func (p Part) Place() int { return int(p & (1<<placeBits - 1)) }

// Shows returns the zone or variable of a linked step with ShowVerb.
func (s *Step) Shows() Part { return Part(s.Of.Index) }

// Reveals returns the zone or variable of a linked step that has Reveal.
func (s *Step) Reveals() Part { return Part(s.Reveal.Index) }

func (t *Table) count(kind PartKind) int {
	return [...]int{
		VariablePart: len(t.Variables), ValuePart: len(t.Values), ZonePart: len(t.Zones), RankingPart: len(t.Rankings),
		DeckPart: len(t.Decks), MovePart: len(t.Moves), PhasePart: len(t.Phases),
	}[kind]
}

func (t *Table) label(p Part) *Label {
	switch i := p.Place(); p.Kind() {
	case VariablePart:
		return &t.Variables[i].Label
	case ValuePart:
		return &t.Values[i].Label
	case ZonePart:
		return &t.Zones[i].Label
	case RankingPart:
		return &t.Rankings[i].Label
	case DeckPart:
		return &t.Decks[i].Label
	case MovePart:
		return &t.Moves[i].Label
	default:
		return &t.Phases[i].Label
	}
}

func (t *Table) pathOf(p Part) Path {
	section := p.Kind().String() + "s"
	switch {
	case p.Kind() == VariablePart && t.perSeat(p):
		section = "seatVariables"
	case p.Kind() == ZonePart && t.perSeat(p):
		section = "seatZones"
	}
	return t.Path().To(section, t.label(p).ID)
}

// perSeat reports whether each seat has its own of a part.
func (t *Table) perSeat(p Part) bool {
	switch i := p.Place(); p.Kind() {
	case WordPart:
		return SeatWord <= p && p <= MovedWord
	case VariablePart:
		return t.Variables[i].PerSeat
	case ValuePart:
		return t.Values[i].PerSeat
	case ZonePart:
		return t.Zones[i].PerSeat
	case RankingPart:
		return t.Rankings[i].PerSeat
	default:
		return false
	}
}

// seen is who may see the number that a formula reads of a part, before anything is shown.
func (t *Table) seen(p Part) Sight {
	switch i := p.Place(); p.Kind() {
	case VariablePart:
		return t.Variables[i].Seen
	case ValuePart:
		return t.Values[i].Seen
	case RankingPart:
		return t.Rankings[i].Seen
	default:
		return SeenByAll
	}
}

// declared is what an id of a table stands for, and where it is declared.
type declared struct {
	part Part
	path Path
}

// findPart finds an id that must be of a wanted kind. A problem is reported at the place given.
// Others are further words that would be valid there, for a spelling hint.
func (l *linker) findPart(at linking.Problem, id string, wanted []PartKind, others ...string) Part {
	found, ok := l.parts[id]
	switch {
	case !ok && slices.Contains(tableWords, id):
		at.Message = fmt.Sprintf("%q is kept by the table, so formulas can only read it; chips move with stake, spend and award", id)
	case !ok:
		at.Message = fmt.Sprintf("unknown name %q%s", id, l.partHint(id, wanted, others))
	case found.part == unresolved || slices.Contains(wanted, found.part.Kind()):
		return found.part
	default:
		var kinds []string
		for _, kind := range wanted {
			kinds = append(kinds, "a "+kind.String())
		}
		at.Message = fmt.Sprintf("%q is a %v, but this needs %s", id, found.part.Kind(), spelling.Or(kinds))
	}
	l.Add(at)
	return unresolved
}

func (l *linker) partHint(id string, wanted []PartKind, others []string) string {
	if l.game.Has(id) && slices.Contains(wanted, VariablePart) {
		return "; a table knows only its own parts, and nothing of a player"
	}
	if slices.Contains(cardWords, id) && slices.Contains(wanted, ValuePart) {
		return fmt.Sprintf(`; only a value that goes over a zone reads a card, as in {sum: %q, over: "hand"}`, id)
	}
	if id == "all" && slices.Contains(wanted, ValuePart) {
		return "; for every seat, write true"
	}
	if !l.TakeHint() {
		return ""
	}
	known := slices.DeleteFunc(slices.Clone(l.ids), func(id string) bool { return !slices.Contains(wanted, l.parts[id].part.Kind()) })
	return spelling.Hint(id, append(known, others...))
}

// resolvePart links a Ref to a place in one of the table's lists, and reports whether it could.
func (l *linker) resolvePart(path Path, ref *Ref, wanted PartKind, others ...string) bool {
	part := l.findPart(linking.Problem{Path: path}, ref.ID, []PartKind{wanted}, others...)
	ref.Index = unresolved
	if part != unresolved {
		ref.Index = part.Place()
	}
	return part != unresolved
}

// resolveField is resolvePart for a field that is required.
func (l *linker) resolveField(path Path, field string, ref *Ref, wanted PartKind, others ...string) bool {
	ref.Index = unresolved
	l.Require(path, field, ref.ID != "")
	return ref.ID != "" && l.resolvePart(path.To(field), ref, wanted, others...)
}

// resolveList links a list of ids, in which none may stand twice.
func (l *linker) resolveList(path Path, refs []Ref, wanted PartKind) {
	fits := l.checkLength(path, len(refs), MaxParts)
	for i := range refs {
		refs[i].Index = unresolved
		if fits && l.resolvePart(path.At(i), &refs[i], wanted) && slices.Contains(refs[:i], refs[i]) {
			l.Report(path.At(i), "%q is listed twice", refs[i].ID)
			refs[i].Index = unresolved
		}
	}
}

// Knows reports whether the table's formulas can read an id. The table need not be linked.
func (t *Table) Knows(id string) bool {
	for _, kind := range readableKinds {
		for place := range min(t.count(kind), MaxParts) {
			if t.label(partOf(kind, place)).ID == id {
				return true
			}
		}
	}
	return slices.Contains(tableWords, id)
}
