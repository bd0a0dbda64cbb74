package registry

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/tickless/engine/formula"
)

type placedFormula struct {
	path Path
	*Formula
}

// Formulas walks the formulas of a linked table, with their paths. Requires, which reads the player, is not among them.
func (t *Table) Formulas() iter.Seq2[Path, *Formula] {
	return func(yield func(Path, *Formula) bool) {
		for _, f := range t.formulas {
			if !yield(f.path, f.Formula) {
				return
			}
		}
	}
}

// TableFormula parses and resolves a formula about a table of the game, to be read at a seat or at none.
// The result may be used only if there are no problems.
func (s *Scope) TableFormula(path Path, table *Table, atSeat bool, text string) *formula.Expr {
	// The game's own problems were reported as it was linked.
	l := tableLinker{linker: &linker{Game: s.Game()}, table: table}
	if !l.withinLimits() {
		return nil
	}
	l.declareParts()
	l.linker = &s.linker
	f, where := Formula{Text: text}, seated
	if !atSeat {
		where = setting{noSeat: "name a seat to read it at"}
	}
	l.linkIn(where, path, &f)
	return f.Expr
}

// setting is what is at hand where a formula is read.
type setting struct {
	// noSeat is empty where there is a seat. Elsewhere it says what to do for want of one.
	noSeat    string
	hasAmount bool
}

var (
	seated   = setting{}
	seatless = setting{noSeat: "gather it in a value, with count, sum, highest, lowest or next, and read that"}
)

// linkIn links a formula, if there is one. The values must have been traced.
func (l *tableLinker) linkIn(where setting, path Path, f *Formula) {
	l.linkNames(where, path, f)
	l.checkSeatless(where, path, f)
	if size := f.operations(); size > MaxTableOperations {
		l.report(path, "has %d operations and the limit at a table is %d", size, MaxTableOperations)
	}
}

// linkField is linkIn for a field that is required.
func (l *tableLinker) linkField(where setting, path Path, field string, f *Formula) {
	l.require(path, field, f != nil)
	l.linkIn(where, path.To(field), f)
}

func (l *tableLinker) linkNames(where setting, path Path, f *Formula) {
	if f == nil {
		return
	}
	l.linked = append(l.linked, placedFormula{path, f})
	l.parseFormula(path, f, func(node *formula.Expr) {
		node.Reading.Index = int(l.findReading(where, Problem{Path: path, Start: node.Start, End: node.End}, node.Reading))
	})
}

func (l *tableLinker) findReading(where setting, at Problem, r formula.Reading) Part {
	_, isPart := l.parts[r.Name]
	switch word := Part(slices.Index(tableWords, r.Name)); {
	case r.Measure != formula.Own:
		at.Message = fmt.Sprintf("a table cannot read %v: it knows only its own parts, and nothing of a player", r)
	case isPart || word == unresolved:
		return l.findPart(at, r.Name, readableKinds, append([]string{"true", "false"}, tableWords...)...)
	case word == AmountWord && !where.hasAmount:
		at.Message = "only the steps of a move that has an `amount` can read amount"
	default:
		return word
	}
	l.problems = append(l.problems, at)
	return unresolved
}

// checkSeatless reports the first thing of a seat that a formula reads where there is none.
func (l *tableLinker) checkSeatless(where setting, path Path, f *Formula) {
	if node := f.firstReading(l.table.perSeat); node != nil && where.noSeat != "" {
		l.reportReading(path, node, "%q belongs to a seat, and there is none here; %s", where.noSeat)
	}
}

// reportReading points at a name in a formula. The name is the first argument of the format.
func (l *linker) reportReading(path Path, node *formula.Expr, format string, args ...any) {
	message := fmt.Sprintf(format, append([]any{node.Reading.Name}, args...)...)
	l.problems = append(l.problems, Problem{Path: path, Start: node.Start, End: node.End, Message: message})
}

// parts walks what a table's formula reads and could be resolved. A nil formula reads nothing.
func (f *Formula) parts(visit func(*formula.Expr, Part)) {
	if f == nil || f.Expr == nil {
		return
	}
	f.Readings(func(node *formula.Expr) {
		if node.Reading.Index != unresolved {
			visit(node, Part(node.Reading.Index))
		}
	})
}

func (f *Formula) firstReading(wanted func(Part) bool) (first *formula.Expr) {
	f.parts(func(node *formula.Expr, p Part) {
		if first == nil && wanted(p) {
			first = node
		}
	})
	return first
}

func (f *Formula) operations() (count int) {
	if f != nil && f.Expr != nil {
		f.Expr.Walk(func(*formula.Expr) { count++ })
	}
	return count
}

var gatheringFields = []string{"formula", "count", "sum", "highest", "lowest", "next"}

// traced is what is known of a value from following all that it reads.
type traced struct {
	begun, inCircle bool
	// sources are the words, variables and zones that it comes from.
	sources []Part
}

func (l *tableLinker) linkValues() {
	t, size := l.table, 0
	l.values = make([]traced, len(t.Values))
	for i := range t.Values {
		l.linkValue(i)
	}
	for i := range t.Values {
		l.trace(i, nil)
	}
	for i, v := range t.Values {
		l.checkSeatless(seatless, t.pathOf(partOf(ValuePart, i)).To("after"), v.After)
		size += v.Formula.operations() + v.Among.operations() + v.After.operations()
	}
	if size > MaxTableOperations {
		l.report(t.Path().To("values"), "have %d operations in all and the limit is %d", size, MaxTableOperations)
	}
}

func (l *tableLinker) linkValue(place int) {
	v, path := &l.table.Values[place], l.table.pathOf(partOf(ValuePart, place))
	v.PerSeat, v.Seen = false, SeenByAll
	at := path
	switch {
	case v.Gathers > GatherNext:
		l.report(path, "is of an unknown kind")
	case v.Formula == nil:
		l.require(path, gatheringFields[v.Gathers], false)
	case v.Gathers != GatherNothing || v.Displayed || v.Description != "" || v.Meta != "":
		at = path.To(gatheringFields[v.Gathers])
	}
	if v.Among != nil && (v.Gathers < GatherSum || v.Gathers == GatherNext) {
		l.report(path.To("among"), "only a sum, a highest or a lowest has `among`")
	}
	if v.After != nil && v.Gathers != GatherNext {
		l.report(path.To("after"), "only a `next` has `after`")
	}
	l.linkNames(seated, at, v.Formula)
	l.linkNames(seated, path.To("among"), v.Among)
	l.linkNames(seated, path.To("after"), v.After)
}

// trace works out whose a value is and who may see it. Above are the values that wait for it.
func (l *tableLinker) trace(place int, above []int) {
	if l.values[place].begun {
		return
	}
	l.values[place].begun, above = true, append(above, place)
	v := &l.table.Values[place]
	perSeat, seen := false, SeenByAll
	for _, f := range []*Formula{v.Formula, v.Among, v.After} {
		f.parts(func(node *formula.Expr, p Part) {
			if p.Kind() == ValuePart {
				l.checkCircle(f, node, above)
				l.trace(p.Place(), above)
			}
			perSeat, seen = perSeat || l.table.perSeat(p), min(seen, l.table.seen(p))
		})
	}
	if v.Gathers != GatherNothing {
		perSeat, seen = false, seen.Gathered()
	}
	v.PerSeat, v.Seen, l.values[place].sources = perSeat, seen, l.sources(v.Formula, v.Among, v.After)
}

// Gathered is who may see what is gathered from all seats, when s may see it at each.
func (s Sight) Gathered() Sight {
	if s == SeenByOwner {
		return SeenByNobody
	}
	return s
}

// checkCircle reports a reading of a value that is waiting for the reader, unless a circle through either has been shown.
func (l *tableLinker) checkCircle(f *Formula, node *formula.Expr, above []int) {
	first := slices.Index(above, Part(node.Reading.Index).Place())
	if first < 0 || slices.ContainsFunc(above[first:], func(place int) bool { return l.values[place].inCircle }) {
		return
	}
	var shown []string
	for _, place := range above[first:] {
		l.values[place].inCircle, shown = true, append(shown, l.table.Values[place].ID)
	}
	path := l.linked[slices.IndexFunc(l.linked, func(p placedFormula) bool { return p.Formula == f })].path
	l.reportReading(path, node, "values depend on each other in a circle: %[2]s → %[1]s", strings.Join(shown, " → "))
}

// sources lists the words, variables and zones that formulas come from, through values and rankings.
func (l *tableLinker) sources(formulas ...*Formula) (sources []Part) {
	met := map[Part]bool{}
	var add func(Part)
	add = func(p Part) {
		if met[p] {
			return
		}
		switch met[p] = true; p.Kind() {
		case ValuePart:
			for _, source := range l.values[p.Place()].sources {
				add(source)
			}
		case RankingPart:
			for _, zone := range l.table.Rankings[p.Place()].Zones {
				add(partOf(ZonePart, max(zone.Index, 0)))
			}
		default:
			sources = append(sources, p)
		}
	}
	for _, f := range formulas {
		f.parts(func(_ *formula.Expr, p Part) { add(p) })
	}
	return sources
}
