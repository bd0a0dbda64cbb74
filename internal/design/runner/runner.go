// Package runner plays a game's own tests on the real core.
package runner

import (
	"context"
	"fmt"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/guild"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/table"
)

// Start is when every test begins: 2030-01-01T00:00:00Z.
const Start = compile.TestStart

// seed is fixed, so that a test draws the same outcomes in every run.
var seed = core.Seed{}

// stepsPerLook is how many steps the core takes between two looks for faults.
const stepsPerLook = 10_000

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
	// party holds every player, the default one first, and actor is the one whose step it is.
	party []*actor
	*actor
	// tables holds the latest of each kind, in the order opened.
	tables []*table.Table
	// claims says that the test looks at an inbox, so that prizes must be worked out.
	claims   bool
	failures []source.Message
	// result is the answer to the last command.
	result core.Result
}

// actor is one of a test's players.
type actor struct {
	name   string
	id     table.Player
	player *core.Player
	// tally is kept only in a test that claims letters.
	tally   board.Tally
	letters [][]journal.Gift
	// guild is the one that they are in or have applied to.
	guild   *guild.Guild
	rewards guild.Rewards
}

func newPlaying(ctx context.Context, compiled *compile.Result, player *core.Player, steps []compile.Step) *playing {
	p := &playing{ctx: ctx, compiled: compiled, party: []*actor{{name: compile.DefaultPlayer, id: 1, player: player}}}
	for _, step := range steps {
		p.claims = p.claims || step.Verb == "claim"
		if p.named(step.Player()) == nil {
			p.party = append(p.party, &actor{name: step.As, id: table.Player(len(p.party) + 1), player: player.Game().NewPlayer(seed, player.Now())})
		}
	}
	return p
}

func (p *playing) named(name string) *actor {
	for _, a := range p.party {
		if a.name == name {
			return a
		}
	}
	return nil
}

func play(compiled *compile.Result, game *core.Game, test compile.Test) []source.Message {
	p := newPlaying(context.Background(), compiled, NewPlayer(game), test.Steps)
	if p.checkFaults(registry.Path{"tests", test.Name}) {
		p.takeAll(test.Steps)
	}
	return p.failures
}

// Taken is how some steps went.
type Taken struct {
	// Player is another than the one who began, after a migration.
	Player *core.Player
	// Failures are those of the step that failed, if one did.
	Failures []source.Message
	// Result is the answer to the last command.
	Result core.Result
}

// Take plays steps on a player of the compiled game, up to the first that fails.
func Take(ctx context.Context, compiled *compile.Result, player *core.Player, steps ...compile.Step) Taken {
	p := newPlaying(ctx, compiled, player, steps)
	p.takeAll(steps)
	return Taken{p.party[0].player, p.failures, p.result}
}

func (p *playing) takeAll(steps []compile.Step) {
	p.readScores()
	for _, step := range steps {
		p.actor = p.named(step.Player())
		p.take(step)
		p.checkFaults(step.Path)
		if len(p.failures) > 0 {
			return
		}
	}
}

func (p *playing) fail(path registry.Path, format string, args ...any) {
	p.failures = append(p.failures, p.compiled.Message(registry.Problem{Path: path, Message: fmt.Sprintf(format, args...)}))
}

func (p *playing) take(step compile.Step) {
	if step.Table != nil {
		p.takeAtTable(step)
		return
	}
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
	case "guild":
		p.playInGuild(step)
	case "claim":
		p.claim(step)
	case "migrate":
		p.migrate(step)
	case "expect":
		if step.InGuild {
			p.expectInGuild(step)
		} else {
			p.expect(step, p.read)
		}
	case "said":
		p.expectSaid(step)
	default:
		p.command(step)
	}
}

// pass lets real time go by, and reports whether all of it did.
func (p *playing) pass(step compile.Step, length core.Millis) bool {
	end := p.player.Now() + length
	if linking.CheckDuration(end-Start, 0) != nil {
		p.fail(step.Path, "a test can last at most 1000 years")
		return false
	}
	return p.fireTimers(step, end) && p.advance(step, end)
}

// advance brings every player to a moment, and reports whether it could.
func (p *playing) advance(step compile.Step, to core.Millis) bool {
	for end := p.nextPrizes(); end <= to; end = p.nextPrizes() {
		if !p.advanceAll(step, end) {
			return false
		}
		p.givePrizes(end)
	}
	return p.advanceAll(step, to)
}

func (p *playing) advanceAll(step compile.Step, to core.Millis) bool {
	p.readScores()
	for _, a := range p.party {
		for !a.tally.Advance(a.player, to, stepsPerLook) {
			if p.ctx.Err() != nil {
				p.fail(step.Path, "interrupted")
			}
			if !p.checkFaults(step.Path) || p.ctx.Err() != nil {
				return false
			}
		}
	}
	return true
}

// Command is what a step whose verb is one of registry.Ops asks for.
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
	p.result = p.player.Apply(Command(step))
	p.judge(step, p.result.Refusal, "")
}

// judge holds the answer to a command to what the step expects.
func (p *playing) judge(step compile.Step, refusal core.Refusal, why string) {
	code := ""
	if refusal != core.Accepted {
		code = refusal.String()
	}
	switch {
	case code != step.Refused:
		p.fail(step.Path, "%s %s: expected it to be %s, but it was %s%s", step.Verb, step.Target, verdict(step.Refused), verdict(code), why)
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

func (p *playing) expect(step compile.Step, read func(compile.Check) (decimal.Decimal, bool)) {
	for _, e := range step.Expect {
		actual, hasActual := read(e.Actual)
		wanted, hasWanted := read(e.Wanted)
		switch {
		case !hasActual || !hasWanted || actual == wanted:
		case step.Within.IsZero():
			p.fail(e.Actual.Path, "expected %v, got %v", wanted, actual)
		case step.Within.Mul(wanted.Abs()).Less(actual.Sub(wanted).Abs()):
			p.fail(e.Actual.Path, "expected %v within a relative %v, got %v", wanted, step.Within, actual)
		}
	}
}

func (p *playing) read(check compile.Check) (decimal.Decimal, bool) {
	value, ok := p.player.Eval(check.Expr)
	if !ok {
		before := len(p.failures)
		p.checkFaults(check.Path)
		if len(p.failures) == before {
			p.faulted(check)
		}
	}
	return value, ok
}

func (p *playing) faulted(check compile.Check) {
	p.fail(check.Path, "fault in the formula %q: %s", check.Text, FaultMeaning)
}

// FaultMeaning says what a fault is.
const FaultMeaning = "a division by zero, or a root, power or logarithm outside its domain"

// checkFaults fails the step at path for each fault since the last check, and reports whether there was none.
func (p *playing) checkFaults(path registry.Path) bool {
	var faults []core.Fault
	for _, a := range p.party {
		faults = append(faults, a.player.TakeFaults()...)
	}
	faults = slices.Compact(faults) // New players all have the same ones.
	for _, fault := range faults {
		p.fail(path, "fault at %s in the formula %q%s: %s", fault.Part, fault.Formula, p.origin(fault), FaultMeaning)
	}
	return len(faults) == 0
}

func (p *playing) origin(fault core.Fault) string {
	if path := p.compiled.Faulty(fault); path != nil {
		return fmt.Sprintf(" of %s (%v)", fault.Path, p.compiled.Position(path))
	}
	return ""
}
