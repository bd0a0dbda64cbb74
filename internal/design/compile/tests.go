package compile

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

// TestStart is the moment at which each test begins: 2030-01-01T00:00:00Z.
const TestStart registry.Millis = 1_893_456_000_000

// Test is one of a game's `tests`.
type Test struct {
	Name  string
	Steps []Step
}

// Step is one item of a test. Its Verb says which other fields it uses.
type Step struct {
	Path registry.Path
	// Verb is the name of its main field in the schema: act, wait, join and so on.
	Verb string
	// As is who takes it. If it is empty, that is DefaultPlayer.
	As string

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
	// Said is the line with which the log must end, or empty if nothing may have been said.
	Said string
	// Migration names the one to apply, and Had is what the player is given of removed ids first.
	Migration string
	Had       []Holding

	// GuildOp indexes registry.GuildCommands. InGuild says that an expect reads the player's guild.
	GuildOp int
	InGuild bool
	// Table is set for a step that is about one. Amount is a buy-in or a move's, or table.NoAmount. For a claim it counts the letters.
	Table  *registry.Table
	Amount int64
	// Names are the cards of `deck`, the players of `moving` or the moves of `offers`.
	Names []string
	Sees  []Sighting
}

// DefaultPlayer takes the steps that name nobody.
const DefaultPlayer = "player"

// Player names whoever takes the step.
func (s *Step) Player() string { return cmp.Or(s.As, DefaultPlayer) }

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

var testSteps = variants{what: "a step", definition: "#Step", shared: []string{"as"}, options: map[string][]string{
	"act": {"count", "refused"}, "buy": {"count", "refused"}, "sell": {"count", "refused"},
	"toggle": {"on", "count", "refused"}, "choose": {"value", "count", "refused"},
	"equip": {"refused"}, "unequip": {"refused"}, "queue": {"count", "refused"}, "unqueue": {"value", "refused"},
	"said": nil, "wait": nil, "away": nil, "set": nil, "claim": nil, "guild": {"target", "value", "refused"}, "migrate": {"had"}, "expect": {"within", "at"},
	"join": {"value", "refused"}, "leave": {"refused"}, "sitOut": {"refused"}, "sitIn": {"refused"}, "move": {"value", "refused", "at"},
	"deck": {"at"}, "phase": {"at"}, "moving": {"at"}, "offers": {"at"}, "sees": {"at"},
}}

func readTests(f field, scope *registry.Scope) []Test {
	return each(f.keyed(), func(test field) Test {
		r := &stepReader{scope: scope, players: []string{DefaultPlayer}}
		return Test{test.Key, each(test.items(), r.read)}
	})
}

// stepReader reads one test.
type stepReader struct {
	scope *registry.Scope
	// players are those named so far, and joined is the last `join`.
	players []string
	joined  field
	// passed is the real time that the steps so far take.
	passed registry.Millis
}

func (r *stepReader) read(f field) Step {
	f = f.object("#Step")
	step := Step{Path: f.path, Verb: testSteps.read(f), As: f.get("as").name()}
	if !slices.Contains(r.players, step.Player()) {
		r.players = append(r.players, step.As)
	}
	switch main := f.get(step.Verb); step.Verb {
	case "":
	case "wait", "away":
		step.Duration = r.timeToPass(main)
		r.passed += step.Duration
	case "said":
		step.Said = main.text("")
	case "set":
		step.Set = each(main.keyed(), r.assignment)
	case "guild":
		r.readInGuild(&step, f)
	case "claim":
		step.Amount = main.integer(0)
	case "migrate":
		step.Migration, step.Had = r.migration(main), each(f.get("had").keyed(), r.holding)
	case "expect":
		r.readExpect(&step, f)
	case "act", "buy", "sell", "toggle", "choose", "queue", "unqueue":
		r.readCommand(&step, f)
	case "equip", "unequip":
		r.readCommand(&step, f)
		step.Verb, step.On = "toggle", new(step.Verb == "equip")
	default:
		r.readAtTable(&step, f)
	}
	return step
}

// A date would otherwise be read as a subtraction, and so as some 2,000 seconds.
var startsWithDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// timeToPass reads a length of time, or the moment up to which time is to pass.
func (r *stepReader) timeToPass(f field) registry.Millis {
	if !startsWithDate.MatchString(f.Text) {
		return f.duration(0, 0)
	}
	now := TestStart + r.passed
	moment, ok := f.moment()
	if ok && moment < now {
		f.fail("lies in the past: by this step it is %s", time.UnixMilli(now).UTC().Format(time.RFC3339Nano))
	}
	return max(moment-now, 0)
}

func (r *stepReader) readExpect(step *Step, f field) {
	step.Within = f.get("within").number(decimal.Zero)
	if step.Within.Sign() < 0 {
		f.get("within").fail("must not be negative")
	}
	link := r.scope.Formula
	if at := f.get("at"); at.given() && at.Text == "guild" && r.scope.Game().Guilds != nil {
		step.InGuild, link = true, r.guildFormula(at)
	} else if at.given() {
		step.Table = r.table(at)
		if step.Table == nil {
			return
		}
		link = func(path registry.Path, text string) *formula.Expr {
			return r.scope.TableFormula(path, step.Table, step.As != "", text)
		}
	}
	step.Expect = each(f.get("expect").keyed(), func(f field) Expectation {
		return Expectation{check(link, f.path.To(keyItself), f.Key), check(link, f.path, f.condition().Text)}
	})
}

// readRefused reads the code that a command must be refused with, and says whether its target must exist.
func readRefused(step *Step, f field) (exists bool) {
	var codes []string
	for _, refusal := range core.Refusals() {
		codes = append(codes, refusal.String())
	}
	step.Refused = f.text("")
	if f.given() {
		f.oneOf("refusal code", step.Refused, codes)
	}
	meant, _ := spelling.Nearest(step.Refused, codes)
	return meant != core.UnknownTarget.String()
}

func (r *stepReader) readCommand(step *Step, f field) {
	target := f.get(step.Verb)
	step.Target = target.text("")
	if readRefused(step, f.get("refused")) {
		wanted := registry.AnyKind
		if step.Verb == "equip" || step.Verb == "unequip" {
			wanted = registry.Items
		}
		r.scope.Entry(target.path, step.Target, wanted)
	}
	if count := f.get("count"); count.given() {
		step.Count = count.count()
		step.Max = step.Count.IsZero()
	}
	if on := f.get("on"); on.given() {
		step.On = new(on.flag(true))
	}
	step.Value = f.get("value").number(decimal.Zero)
	if step.Verb == "choose" && !f.get("value").given() {
		f.reader.add(linking.Missing(f.path, "value"), false)
	}
}

func (r *stepReader) migration(f field) string {
	var names []string
	for _, migration := range r.scope.Game().Migrations {
		names = append(names, migration.Name)
	}
	name := f.text("")
	f.oneOf("migration", name, names)
	return name
}

func (r *stepReader) holding(f field) Holding {
	amount := f.number(decimal.Zero)
	if !r.scope.Game().HasRemoved(f.Key) {
		f.fail("`losses` does not list %q as removed; what the game still has is given with `set`", f.Key)
	}
	return Holding{f.Key, decimal.Max(amount, decimal.Zero)}
}

func (r *stepReader) assignment(f field) Assignment {
	return Assign(r.scope, f.path, f.Key, f.formula().Text)
}

// Assign resolves one key of `set`. The result may be used only if the scope then has no problems.
func Assign(scope *registry.Scope, path registry.Path, id, to string) Assignment {
	return Assignment{scope.Entry(path, id, registry.Quantities|registry.Buyable), check(scope.Formula, path, to)}
}

func check(link func(registry.Path, string) *formula.Expr, path registry.Path, text string) Check {
	return Check{path, registry.Formula{Text: text, Expr: link(path, text)}}
}
