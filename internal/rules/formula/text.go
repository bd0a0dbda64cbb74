package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxPlaceholders is the most in one text.
const MaxPlaceholders = 32

// Text is words with numbers in them, as in "You have {gold} [coin|coins]".
// Any formula may stand between braces, and a brace of its own is written twice.
type Text struct {
	// Words are what stands before, between and after the placeholders.
	Words        []string
	Placeholders []Placeholder
}

// Placeholder is what stands between a pair of braces.
type Placeholder struct {
	// Formula is not parsed yet. It begins at the byte offset Start of the text.
	Formula string
	Start   int
}

// Key is the same for two placeholders that differ only in their spacing.
func (p Placeholder) Key() string { return strings.Join(strings.Fields(p.Formula), "") }

// ParseText finds the placeholders of a text. Its error is an *Error.
func ParseText(text string) (Text, error) {
	var t Text
	var words strings.Builder
	for at := 0; at < len(text); at++ {
		switch letter := text[at]; {
		case letter != '{' && letter != '}':
			words.WriteByte(letter)
		case at+1 < len(text) && text[at+1] == letter:
			words.WriteByte(letter)
			at++
		case letter == '}':
			return Text{}, &Error{at, at + 1, `this "}" closes nothing; for a brace of its own, write "}}"`}
		default:
			end := at + 1 + strings.IndexAny(text[at+1:], "{}")
			if text[end] != '}' {
				return Text{}, &Error{at, at + 1, `this "{" is never closed; for a brace of its own, write "{{"`}
			}
			if len(t.Placeholders) == MaxPlaceholders {
				return Text{}, &Error{at, end + 1, fmt.Sprintf("a text can have at most %d numbers", MaxPlaceholders)}
			}
			t.Words = append(t.Words, words.String())
			t.Placeholders = append(t.Placeholders, Placeholder{text[at+1 : end], at + 1})
			words.Reset()
			at = end
		}
	}
	t.Words = append(t.Words, words.String())
	return t, nil
}

// Distinct lists each placeholder once, where it first stands.
func (t Text) Distinct() []Placeholder {
	var distinct []Placeholder
	for _, p := range t.Placeholders {
		if p.In(distinct) < 0 {
			distinct = append(distinct, p)
		}
	}
	return distinct
}

// In returns the place of the same placeholder in a list, or -1.
func (p Placeholder) In(list []Placeholder) int {
	return slices.IndexFunc(list, func(other Placeholder) bool { return other.Key() == p.Key() })
}

var doubleBraces = strings.NewReplacer("{", "{{", "}", "}}")

// Numbered writes each placeholder as its place in a list, as in "You have {0} gold".
// That is what a client gets, since a formula may name what is hidden. A text without placeholders comes out plain.
func (t Text) Numbered(list []Placeholder) string {
	if len(list) == 0 {
		return strings.Join(t.Words, "")
	}
	var text strings.Builder
	for i, words := range t.Words {
		text.WriteString(doubleBraces.Replace(words))
		if i < len(t.Placeholders) {
			text.WriteString("{" + strconv.Itoa(t.Placeholders[i].In(list)) + "}")
		}
	}
	return text.String()
}

// Fill writes the text as English, given a figure for each of Distinct.
func (t Text) Fill(figures []string) string {
	if len(t.Placeholders) == 0 {
		return strings.Join(t.Words, "")
	}
	var text strings.Builder
	distinct := t.Distinct()
	figure := func(i int) string { return figures[t.Placeholders[max(i, 0)].In(distinct)] }
	for i, words := range t.Words {
		text.WriteString(replacePlurals(words, func(forms []PluralForm) string {
			if one := slices.IndexFunc(forms, func(f PluralForm) bool { return f.Category == "one" }); one >= 0 && figure(i-1) == "1" {
				return forms[one].Words
			}
			return forms[len(forms)-1].Words
		}))
		if i < len(t.Placeholders) {
			text.WriteString(figure(i))
		}
	}
	return text.String()
}

// PluralForm is one choice in square brackets. It follows the number before it, or else the text's first.
// In "[coin|coins]" the categories are "one" and "other". More are named, as in "[one:a|few:b|c]".
type PluralForm struct{ Category, Words string }

// PluralCategories are those of Unicode's CLDR.
var PluralCategories = []string{"zero", "one", "two", "few", "many", "other"}

// Plurals lists the choices in square brackets. A text without placeholders has none.
func (t Text) Plurals() (all [][]PluralForm) {
	if len(t.Placeholders) == 0 {
		return nil
	}
	for _, words := range t.Words {
		replacePlurals(words, func(forms []PluralForm) string {
			all = append(all, forms)
			return ""
		})
	}
	return all
}

func replacePlurals(words string, choose func([]PluralForm) string) string {
	var text strings.Builder
	for piece := range strings.SplitAfterSeq(words, "]") {
		open := strings.LastIndexByte(piece, '[')
		if open >= 0 && strings.HasSuffix(piece, "]") && strings.Contains(piece[open:], "|") {
			piece = piece[:open] + choose(pluralForms(piece[open+1:len(piece)-1]))
		}
		text.WriteString(piece)
	}
	return text.String()
}

// pluralForms leaves the category empty for a form in the middle that names none.
func pluralForms(choices string) []PluralForm {
	var forms []PluralForm
	all := strings.Split(choices, "|")
	for i, words := range all {
		switch category, rest, named := strings.Cut(words, ":"); {
		case named && slices.Contains(PluralCategories, category):
			forms = append(forms, PluralForm{category, rest})
		case i == 0:
			forms = append(forms, PluralForm{"one", words})
		case i == len(all)-1:
			forms = append(forms, PluralForm{"other", words})
		default:
			forms = append(forms, PluralForm{"", words})
		}
	}
	return forms
}
