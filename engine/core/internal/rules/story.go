package rules

import (
	"strings"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Line is one `say`. The log keeps each line once, with the numbers that it last had, so it never outgrows the game.
type Line struct {
	*registry.Line
	Entry int
	// Times counts how often it has been said, and Turn is what Game.Said was after the last time.
	Times, Turn sheet.Input
	Numbers     []sheet.Input
	Formulas    []*Expr
}

// line lowers what an entry says at a path within it. Nil stays nil.
func (l *lowering) line(e *Entry, at registry.Path, source *registry.Line) *Line {
	if source == nil {
		return nil
	}
	if !l.Said.Exists() {
		l.Said = l.inputOf(".log", FieldTimesSaid)
	}
	id := e.ID + "." + strings.Join(at.To("say"), ".")
	entry, _ := l.Registry.Find(e.ID)
	line := &Line{Line: source, Entry: entry, Times: l.inputOf(id, FieldTimesSaid), Turn: l.inputOf(id, FieldTurn)}
	for i, number := range source.Live.Numbers {
		line.Numbers = append(line.Numbers, l.inputOf(id, FieldFirstNumber+Field(i)))
		line.Formulas = append(line.Formulas, l.absorbed(l.lower(number)))
	}
	l.Lines = append(l.Lines, line)
	return line
}

// asked is what a question reads, given its `when`.
func (l *lowering) asked(question int, when *Expr) *Expr {
	unanswered := one
	for _, answer := range l.answers[question] {
		if !l.Entries[question].Repeat {
			unanswered = op(formula.And, unanswered, op(formula.Not, answer.Count.Expr()))
		}
	}
	return op(formula.And, unanswered, when)
}
