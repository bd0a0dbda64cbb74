package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

// standIn is the text, formula or id that takes the place of a wrong one.
const standIn = "1"

func (f field) text(fallback string) string {
	switch {
	case !f.given():
		return fallback
	case !f.is("a string", source.String):
		return standIn
	default:
		return f.Text
	}
}

// name reads a string that names something, and so cannot be empty.
func (f field) name() string {
	name := f.text("")
	if name == "" && f.given() {
		f.fail("is empty, and must name something")
		return standIn
	}
	return name
}

func (f field) ref() registry.Ref { return registry.Ref{ID: f.name()} }

// refs reads one id, or a list of them.
func (f field) refs() []registry.Ref {
	switch {
	case !f.is("an id or a list of ids", source.String, source.List):
		return []registry.Ref{{ID: standIn}}
	case f.Kind == source.String:
		return []registry.Ref{f.ref()}
	default:
		return each(f.items(), field.ref)
	}
}

func (f field) flag(fallback bool) bool {
	if !f.is("true or false", source.Bool) {
		return fallback
	}
	return f.Text == "true"
}

// choice returns which of the options is written. The first is the default.
func (f field) choice(options ...string) int {
	text := f.text(options[0])
	index := slices.Index(options, text)
	if index < 0 {
		hint := spelling.Hint(text, options)
		f.fail("unknown choice %.40q: it must be %s%s", text, spelling.QuotedOr(options), hint)
	}
	return max(index, 0)
}

// oneOf returns the place of a name among the known ones. If it has none, that is a mistake, and the place is -1.
func (f field) oneOf(what, name string, known []string) int {
	index := slices.Index(known, name)
	if index < 0 {
		f.fail("unknown %s %.60q%s", what, name, spelling.HintOrList(name, known))
	}
	return index
}

func (f field) formula() *registry.Formula {
	return f.formulaOf("a number or a formula", source.Number, source.String)
}

func (f field) condition() *registry.Formula {
	return f.formulaOf("a formula, a number, true or false", source.Number, source.String, source.Bool)
}

func (f field) formulaOf(wanted string, kinds ...source.Kind) *registry.Formula {
	switch {
	case !f.given():
		return nil
	case f.isRange():
		f.fail("expected %s; only damage, and what an action gains or takes, can be a range", wanted)
		return &registry.Formula{Text: standIn}
	case !f.is(wanted, kinds...):
		return &registry.Formula{Text: standIn}
	case f.Kind == source.Number:
		// One number has one spelling in a registry.
		return &registry.Formula{Text: f.number(decimal.One).String()}
	default:
		return &registry.Formula{Text: f.Text}
	}
}

func (f field) isRange() bool {
	return f.Kind == source.Struct && f.Child("min") != nil && f.Child("max") != nil
}

func orFormula(given *registry.Formula, fallback string) *registry.Formula {
	if given == nil {
		return &registry.Formula{Text: fallback}
	}
	return given
}

func (f field) number(fallback decimal.Decimal) decimal.Decimal {
	if number, ok := f.fixed("a number"); ok {
		return number
	}
	return fallback
}

// fixed reads a number, or a formula that reads nothing.
func (f field) fixed(wanted string) (decimal.Decimal, bool) {
	if !f.is(wanted, source.Number, source.String) {
		return decimal.Zero, false
	}
	expr, err := formula.Parse(f.Text)
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		f.reader.add(registry.Problem{Path: f.path, Start: mistake.Start, End: mistake.End, Message: "expected " + wanted + ": " + mistake.Message}, false)
		f.distrust(wholly)
		return decimal.Zero, false
	}
	number, ok := expr.Fixed()
	if !ok {
		f.fail("expected %s, found %s", wanted, f.found())
	}
	return number, ok
}

// whole reads a whole number from 1. Its default is 1.
func (f field) whole(wanted string) decimal.Decimal {
	number, ok := f.fixed(wanted)
	if ok && number.IsWhole() && number.Sign() > 0 {
		return number
	}
	if ok {
		f.fail("expected %s, found %s", wanted, f.found())
	}
	return decimal.One
}

// integer reads a whole number from 0. In place of a wrong one it gives the fallback.
func (f field) integer(fallback int64) int64 {
	const wanted = "a whole number"
	number, ok := f.fixed(wanted)
	switch integer, fits := number.Int64(); {
	case !ok:
	case !number.IsWhole():
		f.fail("expected %s, found %s", wanted, f.found())
	case number.Sign() < 0:
		f.fail("must not be negative")
	case !fits:
		f.fail("is too large")
	default:
		return integer
	}
	return fallback
}

// count reads a `count`, where 0 stands for "max".
func (f field) count() decimal.Decimal {
	if f.given() && f.Text == "max" {
		return decimal.Zero
	}
	return f.whole(`a whole number from 1, or "max"`)
}

const wantedDuration = `a duration such as "250ms", "30s", "5m", "8h" or "7d"`

// duration reads a length of time. In place of a wrong one it gives the fallback.
func (f field) duration(fallback, least registry.Millis) registry.Millis {
	seconds, ok := f.fixed(wantedDuration)
	if !ok {
		return fallback
	}
	millis, err := toMillis(seconds, least)
	if err != nil {
		f.fail("%v", err)
		return fallback
	}
	return millis
}

func toMillis(seconds decimal.Decimal, least registry.Millis) (registry.Millis, error) {
	millis, _ := seconds.Shift(3).Int64()
	if !seconds.Shift(3).IsWhole() {
		return 0, errors.New("must be a whole number of milliseconds")
	}
	return millis, linking.CheckDuration(millis, least)
}

// Duration reads a length of time that is typed outside a game, as a game would write it.
func Duration(text string) (registry.Millis, error) {
	if expr, err := formula.Parse(text); err == nil {
		if seconds, fixed := expr.Fixed(); fixed {
			return toMillis(seconds, 0)
		}
	}
	return 0, fmt.Errorf("expected %s, found %.40q", wantedDuration, text)
}

func (f field) moment() (registry.Millis, bool) {
	const wanted = `a time in RFC 3339, such as "2030-01-05T12:00:00Z"`
	if !f.is(wanted, source.String) {
		return 0, false
	}
	moment, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(f.Text), " ", "T", 1))
	switch {
	case err != nil:
		f.fail("expected %s, found %s", wanted, f.found())
	case moment.Nanosecond()%int(time.Millisecond) != 0:
		f.fail("must fall on a whole millisecond")
	default:
		return moment.UnixMilli(), true
	}
	return 0, false
}

// json gives any data as JSON with sorted keys, so that the order of declaration does not matter.
func (f field) json() string {
	if !f.given() {
		return ""
	}
	return string(appendJSON(nil, f.Node))
}

func appendJSON(text []byte, node *source.Node) []byte {
	switch node.Kind {
	case source.Broken:
		return append(text, "null"...)
	case source.String:
		text, _ = jsontext.AppendQuote(text, node.Text)
		return text
	case source.List:
		return append(appendMembers(append(text, '['), node.Children, false), ']')
	case source.Struct:
		sorted := slices.SortedFunc(slices.Values(node.Children), func(a, b *source.Node) int { return strings.Compare(a.Key, b.Key) })
		return append(appendMembers(append(text, '{'), sorted, true), '}')
	default:
		return append(text, node.Text...)
	}
}

func appendMembers(text []byte, members []*source.Node, keyed bool) []byte {
	for i, member := range members {
		if i > 0 {
			text = append(text, ',')
		}
		if keyed {
			text, _ = jsontext.AppendQuote(text, member.Key)
			text = append(text, ':')
		}
		text = appendJSON(text, member)
	}
	return text
}
