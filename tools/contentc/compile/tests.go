package compile

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula/spelling"
	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/source"
)

// Test is one of a game's `tests`.
type Test struct {
	Name  string
	Steps []Step
}

// Step is one item of a test. Its Verb says which other fields it uses.
type Step struct {
	Path registry.Path
	// Verb is act, buy, sell, toggle, choose, wait, away, set, migrate or expect.
	Verb string

	Target string
	// Count is 0 if none is given, or if Max is.
	Count decimal.Decimal
	Max   bool
	On    *bool
	Value decimal.Decimal
	// Refused is the code that a command must be refused with, if it must be.
	Refused string

	Duration registry.Millis
	Set      []Assignment
	Expect   []Expectation
	Within   decimal.Decimal
	// Migration names the one to apply, and Had is what the player is given of removed ids first.
	Migration string
	Had       []Holding
}

// Check is a formula of a test, and where it is written.
type Check struct {
	Path registry.Path
	registry.Formula
}

// Assignment is one key of `set`.
type Assignment struct {
	Entry int
	To    Check
}

// Holding is one key of `had`.
type Holding struct {
	ID     string
	Amount decimal.Decimal
}

// Expectation is one key of `expect`.
type Expectation struct{ Actual, Wanted Check }

// RefusalCodes lists what `refused` may say.
func RefusalCodes() []string {
	return []string{
		unknownTarget, "not_allowed", "locked", "at_max", "not_owned", "busy",
		"cooling_down", "too_fast", "cannot_afford", "out_of_range", "too_many", "fault",
	}
}

const unknownTarget = "unknown_target"

var testSteps = variants{what: "a step", definition: "#Step", options: map[string][]string{
	"act": {"count", "refused"}, "buy": {"count", "refused"}, "sell": {"count", "refused"},
	"toggle": {"on", "count", "refused"}, "choose": {"value", "count", "refused"},
	"wait": nil, "away": nil, "set": nil, "migrate": {"had"}, "expect": {"within"},
}}

func readTests(f field, scope *registry.Scope) []Test {
	return each(f.keyed(), func(test field) Test {
		return Test{test.Key, each(test.items(), stepReader{scope}.read)}
	})
}

type stepReader struct{ scope *registry.Scope }

func (r stepReader) read(f field) Step {
	f = f.object("#Step")
	step := Step{Path: f.path, Verb: testSteps.read(f)}
	switch main := f.get(step.Verb); step.Verb {
	case "":
	case "wait", "away":
		step.Duration = main.duration(0, 0)
	case "set":
		step.Set = each(main.keyed(), r.assignment)
	case "migrate":
		step.Migration, step.Had = r.migration(main), each(f.get("had").keyed(), r.holding)
	case "expect":
		step.Expect = each(main.keyed(), r.expectation)
		if step.Within = f.get("within").number(decimal.Zero); step.Within.Sign() < 0 {
			f.get("within").fail("must not be negative")
		}
	default:
		r.readCommand(&step, f)
	}
	return step
}

func (r stepReader) readCommand(step *Step, f field) {
	target := f.get(step.Verb)
	step.Target = target.text("")
	refused := f.get("refused")
	if step.Refused = refused.text(""); refused.given() && !slices.Contains(RefusalCodes(), step.Refused) {
		refused.fail("unknown refusal code %.40q%s", step.Refused, spelling.HintOrList(step.Refused, RefusalCodes()))
	}
	if meant, _ := spelling.Nearest(step.Refused, RefusalCodes()); meant != unknownTarget {
		r.scope.Entry(target.path, step.Target, registry.AnyKind)
	}
	if count := f.get("count"); count.given() {
		step.Count = count.count()
		step.Max = step.Count.IsZero()
	}
	if on := f.get("on"); on.given() {
		step.On = new(on.flag(true))
	}
	if step.Value = f.get("value").number(decimal.Zero); step.Verb == "choose" && !f.get("value").given() {
		f.reader.add(registry.Missing(f.path, "value"), false)
	}
}

func (r stepReader) migration(f field) string {
	var names []string
	for _, migration := range r.scope.Game().Migrations {
		names = append(names, migration.Name)
	}
	name := f.text("")
	if f.Kind == source.String && !slices.Contains(names, name) {
		f.fail("unknown migration %.60q%s", name, spelling.HintOrList(name, names))
	}
	return name
}

func (r stepReader) holding(f field) Holding {
	amount := f.number(decimal.Zero)
	if !r.scope.Game().HasRemoved(f.Key) {
		f.fail("`losses` does not list %q as removed; what the game still has is given with `set`", f.Key)
	}
	return Holding{f.Key, decimal.Max(amount, decimal.Zero)}
}

func (r stepReader) assignment(f field) Assignment {
	return Assign(r.scope, f.path, f.Key, f.formula().Text)
}

// Assign resolves one key of `set`. The result may be used only if the scope then has no problems.
func Assign(scope *registry.Scope, path registry.Path, id, to string) Assignment {
	return Assignment{scope.Entry(path, id, registry.Quantities|registry.Buyable), stepReader{scope}.check(path, to)}
}

func (r stepReader) expectation(f field) Expectation {
	return Expectation{r.check(f.path.To(keyItself), f.Key), r.check(f.path, f.condition().Text)}
}

func (r stepReader) check(path registry.Path, text string) Check {
	return Check{path, registry.Formula{Text: text, Expr: r.scope.Formula(path, text)}}
}
