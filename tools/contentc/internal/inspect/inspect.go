// Package inspect tells a designer, in text, what a formula comes to for a player and why a number is what it is.
package inspect

import (
	"errors"
	"fmt"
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
	if player.TakeFaults(); !ok {
		return value, ErrFault
	}
	return value, nil
}

// Explain breaks down the numbers that a name stands for: "mine" is all of an
// entry's, "mine.cost" its prices, and "mine.cost.gold" one of them. With idle,
// it also lists each effect that is not in force.
func Explain(compiled *compile.Result, player *core.Player, name string, idle bool) (string, error) {
	if inner, isRate := strings.CutPrefix(name, "rate("); isRate {
		name = strings.TrimSuffix(inner, ")") + ".rate"
	}
	id, _, _ := strings.Cut(name, ".")
	scope := compiled.Game.Scope()
	entry := scope.Entry(nil, id, registry.AnyKind)
	if problems := scope.Problems(); len(problems) > 0 {
		return "", problems[0]
	}
	p := page{Result: compiled, Explainer: explain.New(compiled.Game), player: player, idle: idle}
	p.Table = NewTable()
	defer player.TakeFaults()
	if name == id {
		p.standing(entry)
	}
	var names []string
	if len(p.Game.Entries[entry].Outcomes) > 0 {
		if names = append(names, id+".outcomes"); name == id || name == names[0] {
			p.chances(entry)
		}
	}
	for _, n := range p.Numbers(entry) {
		if names = append(names, p.Name(n)); strings.HasPrefix(p.Name(n)+".", name+".") {
			b, _ := p.Explain(player, n)
			p.breakdown(&b)
		}
	}
	if p.String() == "" {
		return "", fmt.Errorf("%s has no number %q%s", id, name, spelling.HintOrList(name, append(names, id)))
	}
	return p.String(), nil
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
	idle   bool
}

func (p *page) read(e *formula.Expr) string {
	value, _ := p.player.Eval(e)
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
	if e.Kind == registry.Value {
		return
	}
	p.Row(fmt.Sprintf("%s = %s (%v)", e.ID, p.read(p.Game.Reading(formula.Own, entry)), e.Kind))
	explained := []string{"cost", "produces", "consumes", "gain", "outcomes", "cap", "duration"}
	for path, f := range e.Formulas() {
		if !slices.Contains(explained, path[2]) {
			value, ok := p.player.Eval(f.Expr)
			p.line(" ", value, path[2:].String(), p.working(&explain.Term{Text: f.Text, Faulted: !ok}), path)
		}
	}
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
