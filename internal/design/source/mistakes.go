package source

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"
)

// This file turns CUE's errors into findings, each once and at the designer's own text.

func (l *loader) failValue(v cue.Value, n *Node) {
	mistakes := errors.Errors(v.Validate(cue.Concrete(true)))
	switch {
	case len(mistakes) == 0:
		l.fail(n.Label, "%s has no definite value", n.Key)
	case n.Key != "":
		// A disjunction fails once for each of its sides.
		l.failCUE(mistakes[len(mistakes)-1], n.Value, "")
		l.markReported(mistakes...)
	default:
		for _, mistake := range mistakes {
			l.failCUE(mistake, n.Value, "")
		}
	}
}

// validate reports the errors that lie outside the regular fields, such as in hidden ones.
func (l *loader) validate(mistakes error, fallback Span) {
	failed := l.failed()
	for _, mistake := range errors.Errors(mistakes) {
		places := errors.Positions(mistake)
		if !failed || len(places) > 0 && !slices.ContainsFunc(places, func(at token.Pos) bool { return l.involved[at] }) {
			l.failCUE(mistake, fallback, "")
		}
	}
}

func (l *loader) markReported(mistakes ...errors.Error) {
	for _, mistake := range mistakes {
		l.reported[l.blame(mistake)] = true
		for _, at := range errors.Positions(mistake) {
			l.involved[at] = true
		}
	}
}

// blame picks the place in the designer's files that is most likely at fault: of two that conflict, the later.
func (l *loader) blame(mistake errors.Error) token.Pos {
	places := errors.Positions(mistake)
	if i := slices.IndexFunc(places, func(at token.Pos) bool { return l.rounded[at] }); i >= 0 && outOfBound(mistake) {
		return places[i]
	}
	// Where data breaks a rule that the designer set for it, the data is at fault.
	if i := slices.IndexFunc(places, func(at token.Pos) bool { return l.isData(at.Filename()) }); i >= 0 {
		return places[i]
	}
	if l.owns(mistake.Position().Filename()) {
		return mistake.Position()
	}
	for _, at := range slices.Backward(places) {
		if l.owns(at.Filename()) {
			return at
		}
	}
	return token.NoPos
}

func outOfBound(mistake error) bool { return strings.Contains(mistake.Error(), "1E+34)") }

// failCUE reports an error of CUE's own, unless its place has one already.
func (l *loader) failCUE(mistake errors.Error, fallback Span, advice string) {
	at := l.blame(mistake)
	if at.IsValid() && l.reported[at] {
		return
	}
	l.markReported(mistake)
	subject := strings.Join(mistake.Path(), ".")
	finding := Finding{At: fallback, Subject: subject, Text: strings.TrimPrefix(mistake.Error(), subject+": ") + advice}
	if at.IsValid() {
		finding.At = pointAt(at)
	}
	if l.rounded[at] && outOfBound(mistake) {
		finding.Text = fmt.Sprintf("math.Floor and math.Ceil give 0 from %s up; write floor(…) or ceil(…) in a formula, in quotes", roundingBound)
	}
	if l.replacedCalls[at] && !strings.HasPrefix(finding.Text, "conflicting values") && !strings.HasPrefix(finding.Text, "invalid value") {
		finding.Subject, finding.Text = "", "this needs two numbers of up to 34 digits, from 1e-300 to 1e300 in size, the second not 0; for others, write mod(…) in a formula, in quotes"
	}
	if column, empty := strings.CutPrefix(finding.Text, "cannot reference optional field: "); empty {
		finding.Text = fmt.Sprintf("%s is optional, and has no value here, as with an empty cell; fill it in, give it a default (%[1]s: number | *1), or test for it (if row.%[1]s != _|_ {…})", column)
	}
	finding.Subject, _, _ = strings.Cut(finding.Subject, "."+orderField)
	l.Findings = append(l.Findings, finding)
}
