package formula

import (
	"slices"
	"unicode"
)

// anyNumber is the arity of a function that takes one argument or more.
const anyNumber = 0

type function struct {
	name  string
	op    Op
	arity int
}

var functions = []function{
	{"if", If, 3}, {"min", Min, anyNumber}, {"max", Max, anyNumber}, {"mod", Mod, 2},
	{"floor", Floor, 1}, {"ceil", Ceil, 1}, {"round", Round, 1}, {"abs", Abs, 1},
	{"sqrt", Sqrt, 1}, {"cbrt", Cbrt, 1}, {"exp", Exp, 1}, {"ln", Ln, 1}, {"log10", Log10, 1},
}

var measureWords = []string{
	Own: "", Bought: "bought", Earned: "earned", Lifetime: "lifetime", Rate: "rate",
	Times: "times", Since: "since", Time: "time", Absent: "absent", Away: "away",
}

var reserved = func() []string {
	words := append([]string{"true", "false"}, measureWords[Bought:]...)
	for _, f := range functions {
		words = append(words, f.name)
	}
	return words
}()

// Reserved reports whether word belongs to the formula language, and so cannot be an id.
func Reserved(word string) bool { return slices.Contains(reserved, word) }

// ReservedWords lists the words of the formula language.
func ReservedWords() []string { return slices.Clone(reserved) }

// IsName reports whether word is a letter followed by letters, digits or _.
func IsName(word string) bool {
	for i, r := range word {
		if !continuesName(r) || i == 0 && !unicode.IsLetter(r) {
			return false
		}
	}
	return word != ""
}

func continuesName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

// String is the measure's word in a formula. Own has none.
func (m Measure) String() string { return measureWords[m] }

// NamesEntry reports whether a reading of m is about one entry.
func (m Measure) NamesEntry() bool { return m < Time }

// String is the reading as a designer writes it: gold, earned(gold) or time.
func (r Reading) String() string {
	switch {
	case r.Measure == Own:
		return r.Name
	case r.Measure.NamesEntry():
		return r.Measure.String() + "(" + r.Name + ")"
	default:
		return r.Measure.String()
	}
}
