// Package inspect tells a designer, in text, what a formula comes to for a player and why a number is what it is.
package inspect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/spelling"
)

// ErrFault is a formula with no result.
var ErrFault = errors.New("the formula faults: it has " + runner.FaultMeaning)

// Eval evaluates a formula for a player.
func Eval(player *core.Player, text string) (decimal.Decimal, error) {
	expr, err := player.Game().Registry().Formula(text)
	if err != nil {
		return decimal.Zero, err
	}
	value, ok := player.Eval(expr)
	player.TakeFaults()
	if !ok {
		return value, ErrFault
	}
	return value, nil
}

// Explain breaks down the numbers that a name stands for: "mine" is all of an
// entry's, "mine.cost" its prices, and "mine.cost.gold" one of them. With idle,
// it also lists each effect that is not in force.
func Explain(compiled *compile.Result, player *core.Player, name string, idle bool) (string, error) {
	p := page{Result: compiled, Explainer: explain.New(compiled.Game), Table: NewTable(), player: player, state: player, idle: idle}
	defer player.TakeFaults()
	name = plainName(name)
	id, _ := registry.OwnerOf(name)
	paragraphs, err := p.paragraphs(id)
	if err != nil {
		return "", err
	}
	names := []string{id}
	for _, paragraph := range paragraphs {
		names = append(names, paragraph.name)
		if name == id || strings.HasPrefix(paragraph.name+".", name+".") {
			paragraph.write()
		}
	}
	if p.String() == "" {
		return "", fmt.Errorf("%s has no number %q%s", id, name, spelling.HintOrList(name, slices.Compact(names)))
	}
	return p.String(), nil
}

var readingPattern = regexp.MustCompile(`^(rate|cap|price|foe)\(\s*(\w*)\s*,?\s*(\w*)\s*\)$`)

// plainName turns a reading such as price(mine, gold) into the name of its number.
func plainName(name string) string {
	parts := readingPattern.FindStringSubmatch(name)
	switch {
	case parts == nil:
		return name
	case parts[1] == "foe":
		return strings.TrimSuffix("foe."+parts[2], ".")
	default:
		return strings.TrimSuffix(parts[2]+"."+strings.Replace(parts[1], "price", "cost", 1)+"."+parts[3], ".")
	}
}

// paragraph is a part of an explanation, which a designer can ask for by its name.
type paragraph struct {
	name  string
	write func()
}

func (p *page) paragraphs(id string) ([]paragraph, error) {
	if _, taken := p.Game.Find(id); !taken && p.sectionParagraphs(id) != nil {
		return p.sectionParagraphs(id), nil
	}
	scope := p.Game.Scope()
	entry := scope.Entry(nil, id, registry.AnyKind)
	if problems := scope.Problems(); len(problems) > 0 {
		return nil, problems[0]
	}
	switch e := &p.Game.Entries[entry]; {
	case e.Form == registry.Foe:
		p.state = p.Facing(p.player, entry)
		return append(p.entryParagraphs(entry), paragraph{id + ".fight", func() { p.matchup(entry) }}), nil
	case e.Form == registry.FightPart && e.IsTimed():
		return nil, fmt.Errorf("%s is a blow of the fight; explain `fight`, or a foe", id)
	case !e.Use.IsZero():
		return append(p.entryParagraphs(entry), p.entryParagraphs(e.Use.Index)...), nil
	default:
		return p.entryParagraphs(entry), nil
	}
}

func (p *page) entryParagraphs(entry int) []paragraph {
	e := &p.Game.Entries[entry]
	var all []paragraph
	if e.Section() != (registry.EntrySection{Kind: registry.Value}) {
		all = append(all, paragraph{e.ID, func() { p.standing(entry) }})
	}
	if len(e.Outcomes) > 0 {
		all = append(all, paragraph{e.ID + ".outcomes", func() { p.outcomes(entry) }})
	}
	if len(e.Rolls) > 0 {
		all = append(all, paragraph{e.ID + ".rolls", func() { p.rolls(entry) }})
	}
	for _, n := range p.Numbers(entry) {
		if e.Form != registry.Question {
			all = append(all, p.numberParagraph(p.Name(n), n))
		}
	}
	return all
}

func (p *page) numberParagraph(name string, n explain.Number) paragraph {
	return paragraph{name, func() {
		b, _ := p.Explain(p.state, n)
		p.breakdown(name, &b)
	}}
}

// Table lines up cells in columns, and keeps a designer's text from steering the terminal.
type Table struct{ rows []string }

// NewTable returns an empty table.
func NewTable() *Table { return &Table{} }

// Row adds a line. One with a single cell ends the columns above it.
func (t *Table) Row(cells ...string) {
	for i, cell := range cells {
		cells[i] = source.Printable(strings.ReplaceAll(cell, "\t", " "))
	}
	t.rows = append(t.rows, strings.Join(cells, "\t"))
}

func (t *Table) String() string {
	var aligned, trimmed strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range t.rows {
		_, _ = fmt.Fprintln(columns, row)
	}
	_ = columns.Flush()
	for line := range strings.Lines(aligned.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// page is an explanation being written.
type page struct {
	*compile.Result
	*explain.Explainer
	*Table
	player *core.Player
	// state is the player, facing the foe if one is being explained.
	state explain.State
	idle  bool
}

func (p *page) read(e *formula.Expr) string {
	value, _ := p.state.Eval(e)
	return Number(value)
}

// line is one step of a sum: what it does, what it is, how it comes about, and where it is written.
func (p *page) line(sign string, amount decimal.Decimal, what, how string, path registry.Path) {
	p.Row("  "+sign+" "+Number(amount), what, how, p.place(path))
}

func (p *page) place(path registry.Path) string {
	at := p.Position(path)
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// standing shows what an entry's id reads, and its conditions and limits.
func (p *page) standing(entry int) {
	e := &p.Game.Entries[entry]
	own := p.player.Own(entry)
	switch {
	case e.Form == registry.Use:
		p.heading("%s, done %s times", e.ID, p.read(p.Game.Reading(formula.Times, entry)))
	case len(e.Options) > 0:
		option, _ := own.Int64()
		p.heading("%s = %d (setting: %s)", e.ID, option, e.Options[option])
		return
	case e.Slot != "" && p.read(p.Game.Reading(formula.Worn, entry)) == "1":
		p.heading("%s = %s (item, worn)", e.ID, Number(own))
	default:
		p.heading("%s = %s (%v)", e.ID, Number(own), e.Section())
	}
	explained := []string{"cost", "produces", "consumes", "gain", "takes", "sells", "outcomes", "rolls", "cap", "duration"}
	if e.Form == registry.FightPart {
		explained = append(explained, "visible")
	}
	for path, f := range e.Formulas() {
		if within := path[len(e.Path()):]; !slices.Contains(explained, within[0]) {
			p.formulaLine(within.String(), f, path)
			if e.Damage != nil && f == e.Damage.Min && f.Text == e.Damage.Max.Text {
				explained = append(explained, "damage")
			}
		}
	}
	p.dates(entry)
	p.reactions(entry)
}

func (p *page) formulaLine(what string, f *registry.Formula, path registry.Path) {
	value, ok := p.state.Eval(f.Expr)
	p.line(" ", value, what, p.working(&explain.Term{Text: f.Text, Faulted: !ok}), path)
}

// working shows a formula with what it reads. A plain number needs none.
func (p *page) working(t *explain.Term) string {
	const mostReadings = 6
	expr, err := p.Game.Formula(t.Text)
	if err != nil || expr.Op == formula.Number {
		return ""
	}
	var readings []string
	expr.Walk(func(node *formula.Expr) {
		if node.Op != formula.Read || node == expr || len(readings) == mostReadings {
			return
		}
		if reading := fmt.Sprintf("%v = %s", node.Reading, p.read(node)); !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	})
	text := fmt.Sprintf("%.100s", t.Text)
	if len(readings) > 0 {
		text += ", with " + strings.Join(readings, ", ")
	}
	if t.Faulted {
		text += " (faults)"
	}
	return text
}
