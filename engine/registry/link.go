package registry

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

// The limits on a game.
const (
	MaxEntries = 100_000
	MaxLayers  = 100
	// MaxDuration is a thousand years, so that sums of times stay far inside an int64.
	MaxDuration = linking.MaxDuration
	// MaxPriceEvery is the largest `every` of a price.
	MaxPriceEvery int64 = 1e15
	// MaxDepth is the most operations, through values and rates, that one reading may be made of in a row.
	MaxDepth = 100_000
)

// unresolved is the Index of a Ref or Reading that names nothing fit for its place.
const unresolved = linking.Unresolved

// Link resolves every Ref and Formula, puts amounts and renames in their
// canonical order, and returns all that is wrong with the game. If nothing is,
// it sets Hash, and the game is safe to run.
func (g *Game) Link() []Problem {
	l := linker{Game: g, ownsGame: true}
	g.Hash, g.readsCalendar = Hash{}, false
	if !l.wellOrdered() {
		return l.Problems
	}
	l.declare()
	l.linkParents()
	l.checkGame()
	for i := range g.Entries {
		l.linkEntry(&g.Entries[i])
	}
	l.linkEquipment()
	l.linkFight()
	l.linkFormulas()
	l.checkQueue()
	l.linkMigrations()
	l.linkLeaderboards()
	l.linkTables()
	l.linkGuilds()
	l.linkLook()
	l.checkCircles()
	l.checkCauses()
	l.checkOdds()
	l.checkStakes()
	l.checkItemPrizes()
	if len(l.Problems) == 0 {
		l.seal()
	}
	return l.Problems
}

// Find returns the place in Entries of the entry with that id. The game must be linked.
func (g *Game) Find(id string) (int, bool) {
	index, ok := g.places[id]
	return index, ok
}

type linker struct {
	*Game
	linking.Checker
	// readsRemoved lets formulas name what Losses lists as removed.
	readsRemoved bool
	// ownsGame is false for a Scope, which must not change a game that is in use.
	ownsGame bool
	// stats lists the stats of all foes, once a formula has read one.
	stats []string
}

func (l *linker) seal() {
	content, err := l.canonical()
	switch {
	case err != nil:
		l.Report(nil, "the game cannot be written: %v", err)
	case len(content) > maxContent:
		l.Report(nil, "the registry would have %d bytes and the limit is %d", len(content), maxContent)
	default:
		l.Hash = sha256.Sum256(content)
	}
}

// wellOrdered checks what every later check takes for granted.
func (l *linker) wellOrdered() bool {
	switch {
	case len(l.Entries) > MaxEntries:
		l.Report(nil, "the game has %d entries and the limit is %d", len(l.Entries), MaxEntries)
	case len(l.Layers) > MaxLayers:
		l.Report(Path{"layers"}, "the game has %d layers and the limit is %d", len(l.Layers), MaxLayers)
	case slices.ContainsFunc(l.Entries, func(e Entry) bool { return !e.hasKnownSection() }):
		l.Report(nil, "an entry is of an unknown kind")
	case !slices.IsSortedFunc(l.Entries, func(a, b Entry) int { return cmp.Compare(a.Kind, b.Kind) }):
		l.Report(nil, "the entries are not ordered by kind")
	}
	return len(l.Problems) == 0
}

func (l *linker) declare() {
	l.places = make(map[string]int, len(l.Entries))
	for i := range l.Entries {
		e := &l.Entries[i]
		if owner, _ := OwnerOf(e.ID); e.Form != Use && e.Form != FightPart {
			l.CheckID(e.Path(), e.ID)
		} else if !formula.IsName(owner) && e.Form == FightPart {
			l.CheckID(e.Path(), owner)
		}
		first, taken := l.places[e.ID]
		if taken && first != unresolved {
			l.reportDuplicate(&l.Entries[first], e)
		}
		l.places[e.ID] = i
		if taken {
			// Which of them a use means is unknown, so no use is judged.
			l.places[e.ID] = unresolved
		}
	}
}

// reportDuplicate blames the entry that the designer declared, if the other is one that the game stands for by itself.
func (l *linker) reportDuplicate(first, second *Entry) {
	for _, pair := range [][2]*Entry{{first, second}, {second, first}} {
		switch own, other := pair[0], pair[1]; {
		case other.Form == FightPart:
			l.Report(own.Path(), "the game's `fight` has an entry called %q already; give this one another id", own.ID)
			return
		case other.Kind == Setting && other.ID == l.Loadouts.ID && (own.Kind != Setting || own == first):
			l.Report(own.Path(), "the game's `loadouts` become a setting called %q; give this one another id", own.ID)
			return
		}
	}
	within := func(e *Entry) Path { return e.Path()[:len(e.Path())-1] }
	l.Add(Problem{Path: second.Path(), Other: first.Path(), Message: fmt.Sprintf(
		"duplicate id: %q is already declared, once in %v and once in %v, and all sections share one set of ids", first.ID, within(first), within(second))})
}

// lookUp finds an id that must be of a wanted kind. A problem is reported at the place given.
func (l *linker) lookUp(at Problem, id string, wanted KindSet) int {
	index, ok := l.places[id]
	switch {
	case !ok:
		at.Message, at.Undeclared = fmt.Sprintf("unknown name %q%s", id, l.hint(id, wanted, at.End > 0)), id
	case index == unresolved || wanted.Holds(&l.Entries[index]):
		return index
	case wanted.Has(Action) && !l.Entries[index].Use.IsZero():
		return l.Entries[index].Use.Index
	case wanted.Has(Action) && l.Entries[index].Form == Item:
		at.Message = fmt.Sprintf("the item %q has no `use`, so it cannot stand for an action", id)
	default:
		at.Message = fmt.Sprintf("%q is %s, but this needs %s", id, l.Entries[index].Section().withArticle(), wanted)
		if wanted == Quantities {
			at.Message += " (a quantity)"
		}
	}
	l.Add(at)
	return unresolved
}

func (l *linker) hint(id string, wanted KindSet, inFormula bool) string {
	if !l.TakeHint() {
		return ""
	}
	if i := slices.IndexFunc(l.Tables, func(t Table) bool { return t.Knows(id) }); i >= 0 && inFormula {
		return fmt.Sprintf("; it belongs to the table %s, which the game cannot read; a test can, with at: %[1]q", l.Tables[i].ID)
	}
	if g := l.Guilds; g != nil && g.Economy != nil && slices.ContainsFunc(g.Economy.Entries, func(e Entry) bool { return e.ID == id }) {
		return `; it belongs to the guild, of which a member's game knows only the upgrades; a test can read it, with at: "guild"`
	}
	if inFormula && slices.Contains(PeriodNames(), id) {
		return fmt.Sprintf("; the calendar's is read as %s()", id)
	}
	var known []string
	for i := range l.Entries {
		if owner, part := OwnerOf(l.Entries[i].ID); wanted.Holds(&l.Entries[i]) && formula.IsName(owner) && (part == "" || part == UseSuffix) {
			known = append(known, owner)
		}
	}
	if wanted == AnyKind && inFormula {
		known = append(known, formula.Time.String(), formula.Absent.String(), formula.Away.String(), "true", "false")
	}
	hint := spelling.Hint(id, known)
	if l.readsRemoved && inFormula {
		hint = "; a migration can read a removed id once `losses` lists it" + hint
	}
	return hint
}

// resolve links a Ref, and returns its entry unless it has none.
func (l *linker) resolve(path Path, ref *Ref, wanted KindSet) *Entry {
	ref.Index = l.lookUp(Problem{Path: path}, ref.ID, wanted)
	return l.linked(*ref)
}

// linked returns the entry of a Ref that has been resolved, unless it has none.
func (l *linker) linked(ref Ref) *Entry {
	if ref.Index == unresolved {
		return nil
	}
	return &l.Entries[ref.Index]
}

func (l *linker) checkGame() {
	if l.ID == "" {
		l.Report(Path{"id"}, "a game needs an id")
	}
	if l.Name == "" {
		l.Report(Path{"name"}, "a game needs a name")
	}
	l.CheckDuration(Path{"tick"}, l.Tick, 1)
	l.CheckDuration(Path{"offline", "limit"}, l.OfflineLimit, 0)
	l.Require(Path{"offline"}, "credit", l.OfflineCredit != nil)
	for i, layer := range l.Layers {
		switch path := (Path{"layers"}).At(i); {
		case layer == "":
			l.Report(path, "a layer needs a name")
		case layer == Forever:
			l.Report(path, "the layer %q is always there, outside all others; leave it out", Forever)
		case slices.Contains(l.Layers[:i], layer):
			l.Report(path, "the layer %q is listed twice", layer)
		}
	}
	l.checkCalendar()
	l.linkRenames()
	l.checkLosses()
}

func (l *linker) checkLosses() {
	slices.SortStableFunc(l.Losses, func(a, b IntendedLoss) int { return cmp.Compare(a.What, b.What) })
	parts := []string{"kind", "layer", "max", "scores", "size", "slot", "options", "clears", "charges", "units", "question", "schedule", "duration", "jobs"}
	for _, loss := range l.Losses {
		path := Path{"losses", loss.What}
		id, part, dotted := strings.Cut(loss.What, ".")
		switch _, exists := l.places[id]; {
		case !formula.IsName(id):
			l.Report(path, "%q is not a valid id", id)
		case dotted && !slices.Contains(parts, part):
			l.Report(path, "%q is not something that players can lose%s", loss.What, spelling.HintOrList(part, parts))
		case !dotted && l.Leaderboard(id) != nil:
			l.Report(path, "%q is still a leaderboard of this game; to start it empty, add .scores to it", id)
		case !dotted && exists:
			l.Report(path, "%q is still an id of this game; for another loss, add what is lost to it, such as .kind, .layer or .max", id)
		}
	}
}

func (l *linker) linkRenames() {
	slices.SortStableFunc(l.Renames, func(a, b Rename) int { return cmp.Compare(a.From, b.From) })
	for i := range l.Renames {
		rename := &l.Renames[i]
		path := Path{"renames", rename.From}
		_, arrives := l.places[rename.To.ID]
		switch _, exists := l.places[rename.From]; {
		case exists && !arrives && formula.IsName(rename.To.ID):
			l.Report(path, "%q is still an id of this game, and %q is not; the old id comes first, as in %[2]s: %[1]q", rename.From, rename.To.ID)
		case exists:
			l.Report(path, "%q is still an id of this game, so it cannot be renamed", rename.From)
		case !formula.IsName(rename.From):
			l.Report(path, "%q is not a valid id", rename.From)
		case i > 0 && l.Renames[i-1].From == rename.From:
			l.Report(path, "%q is renamed twice", rename.From)
		default:
			l.resolve(path, &rename.To, AnyKind)
		}
	}
}

// checkBeat checks an `every` or `refresh`, if there is one.
func (l *linker) checkBeat(path Path, beat Millis) {
	if beat != 0 && l.CheckDuration(path, beat, 1) && l.Tick > 0 && l.Tick <= MaxDuration && beat%l.Tick != 0 {
		l.Report(path, "%dms is not a multiple of the tick, which is %dms", beat, l.Tick)
	}
}
