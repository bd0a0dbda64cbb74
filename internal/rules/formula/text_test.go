package formula_test

import (
	"errors"
	"slices"
	"testing"

	"example.com/tickless/internal/rules/formula"
)

func TestTextIsNumberedAndFilled(t *testing.T) {
	for _, c := range []struct {
		text, numbered, filled string
	}{
		{"plain [a|b]", "plain [a|b]", "plain [a|b]"},
		{"a {{brace}}", "a {brace}", "a {brace}"},
		{"You have {gold} gold", "You have {0} gold", "You have 1 gold"},
		{"{a + b}, {c || d}, {a+b}", "{0}, {1}, {0}", "1, 20, 1"},
		{"{{{a}}}", "{{{0}}}", "{1}"},
		{"{a} [coin|coins], {b} [gem|gems] [sic]", "{0} [coin|coins], {1} [gem|gems] [sic]", "1 coin, 20 gems [sic]"},
		{"There [is|are] {a}", "There [is|are] {0}", "There is 1"},
		{"{a} [few:x|one:y|z]", "{0} [few:x|one:y|z]", "1 y"},
	} {
		text, err := formula.ParseText(c.text)
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		if got := text.Numbered(text.Distinct()); got != c.numbered {
			t.Errorf("%q is numbered as %q", c.text, got)
		}
		if got := text.Fill([]string{"1", "20"}); got != c.filled {
			t.Errorf("%q is filled as %q", c.text, got)
		}
	}
}

func TestAStrayBraceIsLocated(t *testing.T) {
	for text, at := range map[string]int{"ab {": 3, "a } b": 2, "{a {b}": 0, "{a} {b": 4} {
		_, err := formula.ParseText(text)
		if mistake, ok := errors.AsType[*formula.Error](err); !ok || mistake.Start != at {
			t.Errorf("%q gives %#v, and not a mistake at %d", text, err, at)
		}
	}
}

func FuzzParseText(f *testing.F) {
	f.Add("You have {gold} [coin|coins] {{and}} {a || b}")
	f.Fuzz(func(t *testing.T, written string) {
		text, err := formula.ParseText(written)
		if err != nil || len(text.Placeholders) == 0 {
			return
		}
		text.Fill(make([]string, len(text.Distinct())))
		again, err := formula.ParseText(text.Numbered(text.Distinct()))
		if err != nil || !slices.Equal(again.Words, text.Words) || len(again.Distinct()) != len(text.Distinct()) {
			t.Errorf("%q, once numbered, reads as %v, %v", written, again, err)
		}
	})
}
