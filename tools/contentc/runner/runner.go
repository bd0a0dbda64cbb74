// Package runner plays a game's own tests on the real core.
package runner

import (
	"context"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/source"
)

// Start is when every test begins: 2030-01-01T00:00:00Z.
const Start core.Millis = 1_893_456_000_000

// seed is fixed, so that a test draws the same outcomes in every run.
var seed = core.Seed{}

// slice is how many steps the core takes between two looks for faults.
const slice = 10_000

// Outcome is how one test went.
type Outcome struct {
	Name string
	// Failures is empty if it passed. A test ends at its first step that fails.
	Failures []source.Message
}

// Run plays all the tests of a game that compiled.
func Run(compiled *compile.Result) []Outcome {
	game := core.NewGame(compiled.Game)
	outcomes := make([]Outcome, len(compiled.Tests))
	for i, test := range compiled.Tests {
		outcomes[i] = Outcome{test.Name, play(compiled, game, test)}
	}
	return outcomes
}

// NewPlayer starts a player as every test does.
func NewPlayer(game *core.Game) *core.Player { return game.NewPlayer(seed, Start) }

// playing is one test under way.
type playing struct {
	ctx      context.Context
	compiled *compile.Result
	player   *core.Player
	failures []source.Message
}

func play(compiled *compile.Result, game *core.Game, test compile.Test) []source.Message {
	p := playing{compiled: compiled, player: NewPlayer(game)}
	if !p.checkFaults(registry.Path{"tests", test.Name}) {
		return p.failures
	}
	_, failures := Take(context.Background(), compiled, p.player, test.Steps...)
	return failures
}

// Take plays steps on a player of the compiled game, up to the first that fails.
// It returns the player, who is another after a migration, and the failures of that step.
func Take(ctx context.Context, compiled *compile.Result, player *core.Player, steps ...compile.Step) (*core.Player, []source.Message) {
	p := playing{ctx: ctx, compiled: compiled, player: player}
	for _, step := range steps {
		p.take(step)
		if p.checkFaults(step.Path); len(p.failures) > 0 {
			break
		}
	}
	return p.player, p.failures
}

func (p *playing) fail(path registry.Path, format string, args ...any) {
	p.failures = append(p.failures, p.compiled.Message(registry.Problem{Path: path, Message: fmt.Sprintf(format, args...)}))
}

func (p *playing) take(step compile.Step) {
	switch step.Verb {
	case "wait":
		p.pass(step, step.Duration)
	case "away":
		p.player.Leave()
		if p.pass(step, step.Duration) {
			p.player.Return()
		}
	case "set":
		p.set(step.Set)
	case "migrate":
		p.migrate(step)
	case "expect":
		for _, expectation := range step.Expect {
			p.expect(expectation, step.Within)
		}
	default:
		p.command(step)
	}
}

// pass lets real time go by, and reports whether all of it did.
func (p *playing) pass(step compile.Step, length core.Millis) bool {
	end := p.player.Now() + length
	if registry.CheckDuration(end-Start, 0) != nil {
		p.fail(step.Path, "a test can last at most 1000 years")
		return false
	}
	for !p.player.Advance(end, slice) {
		if p.ctx.Err() != nil {
			p.fail(step.Path, "interrupted")
		}
		if !p.checkFaults(step.Path) || p.ctx.Err() != nil {
			return false
		}
	}
	return true
}

// Command is what a step with one of the verbs act, buy, sell, toggle and choose asks for.
func Command(step compile.Step) core.Command {
	command := core.Command{Target: step.Target, Count: step.Count, Max: step.Max, Value: step.Value}
	command.Op, _ = core.ParseOp(step.Verb)
	switch {
	case step.On == nil:
	case *step.On:
		command.Switch = core.On
	default:
		command.Switch = core.Off
	}
	return command
}

func (p *playing) command(step compile.Step) {
	refusal, code := p.player.Apply(Command(step)).Refusal, ""
	if refusal != core.Accepted {
		code = refusal.String()
	}
	switch {
	case code != step.Refused:
		p.fail(step.Path, "%s %s: expected it to be %s, but it was %s", step.Verb, step.Target, verdict(step.Refused), verdict(code))
	case refusal == core.Faulted:
		p.player.TakeFaults() // the test asked for them
	default:
		p.pass(step, 0) // a warp is still to be played
	}
}

func verdict(code string) string {
	if code == "" {
		return "accepted"
	}
	return "refused with " + code
}

func (p *playing) set(assignments []compile.Assignment) {
	var all []core.Assignment
	for _, assignment := range assignments {
		if to, ok := p.read(assignment.To); ok {
			all = append(all, core.Assignment{Entry: assignment.Entry, To: to})
		}
	}
	p.player.Set(all)
}

func (p *playing) expect(e compile.Expectation, within decimal.Decimal) {
	actual, hasActual := p.read(e.Actual)
	wanted, hasWanted := p.read(e.Wanted)
	switch {
	case !hasActual || !hasWanted || actual == wanted:
	case within.IsZero():
		p.fail(e.Actual.Path, "expected %v, got %v", wanted, actual)
	case within.Mul(wanted.Abs()).Less(actual.Sub(wanted).Abs()):
		p.fail(e.Actual.Path, "expected %v within a relative %v, got %v", wanted, within, actual)
	}
}

func (p *playing) read(check compile.Check) (decimal.Decimal, bool) {
	value, ok := p.player.Eval(check.Expr)
	if !ok {
		before := len(p.failures)
		if p.checkFaults(check.Path); len(p.failures) == before {
			p.fail(check.Path, "fault in the formula %q: %s", check.Text, FaultMeaning)
		}
	}
	return value, ok
}

// FaultMeaning says what a fault is.
const FaultMeaning = "a division by zero, or a root, power or logarithm outside its domain"

// checkFaults fails the step at path for each fault since the last check, and reports whether there was none.
func (p *playing) checkFaults(path registry.Path) bool {
	faults := p.player.TakeFaults()
	for _, fault := range faults {
		p.fail(path, "fault at %s in the formula %q%s: %s", fault.Part, fault.Formula, p.origin(fault), FaultMeaning)
	}
	return len(faults) == 0
}

func (p *playing) origin(fault core.Fault) string {
	for path := range p.compiled.Game.Formulas() {
		if path.String() == fault.Path {
			return fmt.Sprintf(" of %s (%v)", fault.Path, p.compiled.Position(path))
		}
	}
	return ""
}
