package formula

import (
	"slices"
	"unicode"
)

var reserved = func() []string {
	words := []string{"true", "false"}
	for _, m := range measures {
		if !m.callOnly {
			words = append(words, m.word)
		}
	}
	for _, o := range operations {
		words = append(words, o.name)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}()

// functionNames lists all that can stand before "(".
func functionNames() []string {
	names := slices.Clone(reserved)
	for _, m := range measures {
		if m.callOnly {
			names = append(names, m.word)
		}
	}
	return names
}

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

// NamesEntry reports whether a reading of m is about one entry.
func (m Measure) NamesEntry() bool { return m < Time }

// String is the reading as a designer writes it: gold, earned(gold) or time.
func (r Reading) String() string {
	switch {
	case r.Measure == Own:
		return r.Name
	case r.Measure == Price && r.Detail != "":
		return r.Measure.String() + "(" + r.Name + ", " + r.Detail + ")"
	case r.Measure.NamesEntry() || measures[r.Measure].callOnly:
		return r.Measure.String() + "(" + r.Name + r.Detail + ")"
	default:
		return r.Measure.String()
	}
}
