package registry

import (
	"errors"

	"example.com/tickless/internal/rules/formula"
)

// LiveText is a linked text with numbers in it.
type LiveText struct {
	formula.Text
	// Numbered is the text as a client gets it, where {0} stands for the first of Numbers.
	Numbered string
	Numbers  []*Formula
}

// linkText parses a text, and links each formula in it. The result may be used only if there are no problems.
func (l *linker) linkText(path Path, written string, objection func(formula.Reading) string) *LiveText {
	text, err := formula.ParseText(written)
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		l.Problems = append(l.Problems, Problem{Path: path, Start: mistake.Start, End: mistake.End, Message: mistake.Message})
	}
	distinct := text.Distinct()
	live := &LiveText{Text: text, Numbered: text.Numbered(distinct)}
	for _, placeholder := range distinct {
		number, before := &Formula{Text: placeholder.Formula}, len(l.Problems)
		l.linkFormula(path, number, objection)
		for i := before; i < len(l.Problems); i++ {
			l.Problems[i].Start += placeholder.Start
			l.Problems[i].End += placeholder.Start
		}
		live.Numbers = append(live.Numbers, number)
	}
	return live
}
