package registry

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/spelling"
)

// measured are the kinds of entry that each measure can be read of.
var measured = [...]KindSet{
	formula.Own:      AnyKind,
	formula.Bought:   Of(Generator),
	formula.Earned:   Quantities,
	formula.Lifetime: Quantities,
	formula.Rate:     Quantities,
	formula.Times:    Of(Action),
	formula.Since:    Of(Action),
	formula.Price:    Buyable | Of(Action),
	formula.Cap:      Of(Resource),
	formula.Worn:     Items,
}

// Formula parses and resolves a formula that is not part of the linked game,
// such as a test's. Its error is the first Problem, which has no path.
func (g *Game) Formula(text string) (*formula.Expr, error) {
	s := g.Scope()
	expr := s.Formula(nil, text)
	if problems := s.Problems(); len(problems) > 0 {
		return nil, problems[0]
	}
	return expr, nil
}

// Scope resolves names from outside a game against it, and gathers the problems.
type Scope struct{ linker linker }

// Scope returns a scope of the game, on which Link must have been called.
func (g *Game) Scope() *Scope { return &Scope{linker{Game: g}} }

// Formula parses and resolves a formula. The result may be used only if there are no problems.
func (s *Scope) Formula(path Path, text string) *formula.Expr {
	f := Formula{Text: text}
	s.linker.linkFormula(path, &f, func(r formula.Reading) string { return s.linker.awayOnly(r) })
	return f.Expr
}

// Entry finds an id that must be of a wanted kind. The result may be used only if there are no problems.
func (s *Scope) Entry(path Path, id string, wanted KindSet) int {
	return s.linker.lookUp(Problem{Path: path}, id, wanted)
}

// Game is the game that names are resolved against.
func (s *Scope) Game() *Game { return s.linker.Game }

// Problems lists what has been wrong so far.
func (s *Scope) Problems() []Problem { return s.linker.Problems }

func (l *linker) linkFormulas() {
	if l.OfflineCredit != nil {
		l.linkFormula(Path{"offline", "credit"}, l.OfflineCredit, l.realSince)
	}
	for _, size := range []struct {
		of      string
		formula *Formula
	}{{"bag", l.BagSize}, {"queue", l.QueueSize}} {
		if size.formula != nil {
			l.linkFormula(Path{size.of, "size"}, size.formula, l.outsideEntries)
		}
	}
	for i := range l.Entries {
		e := &l.Entries[i]
		for path, f := range e.Formulas() {
			l.linkFormula(path, f, func(r formula.Reading) string { return l.objection(i, f, r) })
		}
		for at, result := range e.Results() {
			if line := result.Say; line != nil {
				line.Live = l.linkText(e.Path().To(at...).To("say"), line.Text, l.outsideEntries)
			}
		}
		if e.Kind == Setting {
			l.checkSetting(e)
		}
	}
}

// objection says why a formula of an entry may not make a reading, or nothing if it may.
func (l *linker) objection(entry int, f *Formula, r formula.Reading) string {
	switch e := &l.Entries[entry]; {
	case r.Measure != formula.Since:
		return l.awayOnly(r)
	case r.Index != entry:
		return l.realSince(r)
	case e.RealClock && f == e.Duration:
		return fmt.Sprintf("a duration counts game time, so it cannot read %v, which is on the real clock", r)
	default:
		return ""
	}
}

func (l *linker) awayOnly(r formula.Reading) string {
	if r.Measure == formula.Away {
		return "only offline.credit can read away; elsewhere, absent says whether the player is away"
	}
	return ""
}

func (l *linker) realSince(r formula.Reading) string {
	if r.Measure == formula.Since && l.Entries[r.Index].RealClock {
		return fmt.Sprintf("%q is on the real clock, so only its own formulas can read %v", r.Name, r)
	}
	return ""
}

func (l *linker) linkFormula(path Path, f *Formula, objection func(formula.Reading) string) {
	l.ParseFormula(path, f, func(node *formula.Expr) { l.linkReading(path, f.Text, node, objection) })
}

func (l *linker) linkReading(path Path, text string, node *formula.Expr, objection func(formula.Reading) string) {
	r := &node.Reading
	if l.ownsGame && PeriodRead(r.Measure) != NoPeriod {
		l.readsCalendar = true
	}
	if l.readsRemoved && l.HasRemoved(r.Name) {
		r.Index = Removed
	} else if r.Measure.NamesEntry() {
		written := text[node.Start:node.End]
		within := strings.IndexByte(written, '(') + 1
		start := node.Start + within + strings.Index(written[within:], r.Name)
		r.Index = l.lookUp(Problem{Path: path, Start: start, End: start + len(r.Name)}, r.Name, measured[r.Measure])
	}
	if r.Index == unresolved {
		return
	}
	lacking := l.lacking(*r)
	if message := cmp.Or(lacking, objection(*r)); message != "" {
		l.Add(Problem{Path: path, Start: node.Start, End: node.End, Message: message})
	}
	if lacking != "" {
		r.Index = unresolved
	}
}

// lacking says why the game does not have what a reading asks for, or nothing if it has.
func (l *linker) lacking(r formula.Reading) string {
	if r.Measure == formula.Foe {
		return l.statObjection(r.Detail)
	}
	if !r.Measure.NamesEntry() || r.Index == Removed {
		return ""
	}
	switch e := &l.Entries[r.Index]; {
	case r.Measure == formula.Cap && e.Cap == nil:
		return fmt.Sprintf("%q has no cap", r.Name)
	case r.Measure == formula.Worn && e.Slot == "":
		return fmt.Sprintf("%q has no slot, so it cannot be worn", r.Name)
	case r.Measure != formula.Price || e.PriceIn(r.Detail) >= 0:
		return ""
	case len(e.Cost) == 0:
		return fmt.Sprintf("%q has no cost, so it has no price", r.Name)
	case r.Detail == "":
		return fmt.Sprintf("%q has more than one price; say which, as in price(%[1]s, %s)", r.Name, e.Cost[0].Of.ID)
	default:
		var paid []string
		for _, price := range e.Cost {
			paid = append(paid, price.Of.ID)
		}
		return fmt.Sprintf("%q is not in the cost of %s%s", r.Detail, r.Name, spelling.HintOrList(r.Detail, paid))
	}
}
