package tabledef

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/linking"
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

// Formula parses and resolves a formula from outside the table, such as a test's, to be read at a seat or at none.
func (t *Table) Formula(c *linking.Checker, game Game, path Path, atSeat bool, text string) *formula.Expr {
	// The table's own problems were reported as it was linked, so they go to a checker that is dropped.
	l := linker{Checker: new(linking.Checker), game: game, table: t}
	if !l.withinLimits() {
		return nil
	}
	l.declareParts()
	l.Checker = c
	f, where := Formula{Text: text}, seated
	if !atSeat {
		where = readContext{noSeat: "name a seat to read it at"}
	}
	l.linkIn(where, path, &f)
	return f.Expr
}

// readContext says what a formula can read where it stands.
type readContext struct {
	// noSeat is empty where there is a seat. Elsewhere it is the advice for a formula that reads one.
	noSeat             string
	hasAmount, hasCard bool
}

var (
	seated   = readContext{}
	seatless = readContext{noSeat: "gather it in a value, with count, sum, highest, lowest or next, and read that"}
)

// linkIn links a formula, if there is one. The values must have been traced.
func (l *linker) linkIn(where readContext, path Path, f *Formula) {
	l.linkNames(where, path, f)
	l.checkSeatless(where, path, f)
	if size := operations(f); size > MaxOperations {
		l.Report(path, "has %d operations and the limit at a table is %d", size, MaxOperations)
	}
}

// linkField is linkIn for a field that is required.
func (l *linker) linkField(where readContext, path Path, field string, f *Formula) {
	l.Require(path, field, f != nil)
	l.linkIn(where, path.To(field), f)
}

func (l *linker) linkNames(where readContext, path Path, f *Formula) {
	if f == nil {
		return
	}
	l.linked = append(l.linked, placedFormula{path, f})
	l.ParseFormula(path, f, func(node *formula.Expr) {
		node.Reading.Index = int(l.findReading(where, linking.Problem{Path: path, Start: node.Start, End: node.End}, node.Reading))
	})
	if f.Expr == nil {
		suggestValue(&l.Problems[len(l.Problems)-1], f.Text)
	}
}

// suggestValue rewords the mistake of calling a gathering or a card's word as a function.
func suggestValue(mistake *linking.Problem, text string) {
	const unknown = "unknown function %q; declare a value such as %s, and read that"
	switch name := text[mistake.Start:mistake.End]; {
	case !strings.HasPrefix(mistake.Message, "unknown function"):
	case slices.Contains(cardWords, name):
		mistake.Message = fmt.Sprintf(unknown, name, fmt.Sprintf(`{sum: %q, over: "hand"}`, name))
	case slices.Contains(gatheringFields[GatherCount:], name):
		mistake.Message = fmt.Sprintf(unknown, name, "{"+name+`: "…"}`)
	}
}

func (l *linker) findReading(where readContext, at linking.Problem, r formula.Reading) Part {
	_, isPart := l.parts[r.Name]
	ofCard := slices.Index(cardWords, r.Name)
	switch word := Part(slices.Index(tableWords, r.Name)); {
	case r.Measure != formula.Own:
		at.Message = fmt.Sprintf("a table cannot read %v: it knows only its own parts, and nothing of a player", r)
	case where.hasCard && ofCard >= 0 && isPart:
		at.Message = fmt.Sprintf("%q could be the card's or the table's part of that name; rename the part", r.Name)
	case where.hasCard && ofCard >= 0:
		return RankWord + Part(ofCard)
	case isPart || word == unresolved:
		return l.findPart(at, r.Name, readableKinds, append([]string{"true", "false"}, tableWords...)...)
	case word == AmountWord && !where.hasAmount:
		at.Message = "only the steps of a move that has an `amount` can read amount"
	default:
		return word
	}
	l.Add(at)
	return unresolved
}

// checkSeatless reports the first thing of a seat that a formula reads where there is none.
func (l *linker) checkSeatless(where readContext, path Path, f *Formula) {
	if node := firstReading(f, l.table.perSeat); node != nil && where.noSeat != "" {
		l.reportReading(path, node, "%q belongs to a seat, and there is none here; %s", where.noSeat)
	}
}

// reportReading points at a name in a formula. The name is the first argument of the format.
func (l *linker) reportReading(path Path, node *formula.Expr, format string, args ...any) {
	message := fmt.Sprintf(format, append([]any{node.Reading.Name}, args...)...)
	l.Add(linking.Problem{Path: path, Start: node.Start, End: node.End, Message: message})
}

// walkParts visits each resolved name that a table's formula reads. A nil formula reads nothing.
func walkParts(f *Formula, visit func(*formula.Expr, Part)) {
	if f == nil || f.Expr == nil {
		return
	}
	f.Readings(func(node *formula.Expr) {
		if node.Reading.Index != unresolved {
			visit(node, Part(node.Reading.Index))
		}
	})
}

func firstReading(f *Formula, wanted func(Part) bool) (first *formula.Expr) {
	walkParts(f, func(node *formula.Expr, p Part) {
		if first == nil && wanted(p) {
			first = node
		}
	})
	return first
}

func operations(f *Formula) (count int) {
	if f != nil && f.Expr != nil {
		f.Expr.Walk(func(*formula.Expr) { count++ })
	}
	return count
}
