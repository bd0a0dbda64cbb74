package core_test

import (
	"math"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
)

// epoch is 2030-01-01T00:00:00Z.
const epoch = 1_893_456_000_000

func compiled(t testing.TB, source string) *core.Game {
	t.Helper()
	result := compile.Text(source)
	if result.Game == nil {
		t.Fatalf("%v\n%s", result.Err(), source)
	}
	return core.NewGame(result.Game)
}

// play is a player under test.
type play struct {
	*core.Player
	t testing.TB
}

func gameOf(t testing.TB, sections string) *core.Game {
	t.Helper()
	return compiled(t, "package game\nid: \"game\"\nname: \"Game\"\n"+sections)
}

func start(t testing.TB, sections string) *play {
	t.Helper()
	return &play{gameOf(t, sections).NewPlayer(core.Seed{1}, epoch), t}
}

func (p *play) read(text string) decimal.Decimal {
	p.t.Helper()
	e, err := p.Game().Registry().Formula(text)
	if err != nil {
		p.t.Fatal(err)
	}
	value, ok := p.Eval(e)
	if !ok {
		p.t.Fatalf("%s faults", text)
	}
	return value
}

// expect takes pairs of formulas that must be equal.
func (p *play) expect(pairs ...string) {
	p.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got, want := p.read(pairs[i]), p.read(pairs[i+1]); got != want {
			p.t.Errorf("%s is %v, want %v", pairs[i], got, want)
		}
	}
}

// near is expect to the rules' 1e-20.
func (p *play) near(formula, wanted string) {
	p.t.Helper()
	if got, want := p.read(formula), p.read(wanted); want.Abs().Shift(-20).Less(got.Sub(want).Abs()) {
		p.t.Errorf("%s is %v, want about %v", formula, got, want)
	}
}

// set takes pairs of an id and a formula.
func (p *play) set(pairs ...string) {
	p.t.Helper()
	var assignments []core.Assignment
	for i := 0; i < len(pairs); i += 2 {
		entry, _ := p.Game().Registry().Find(pairs[i])
		assignments = append(assignments, core.Assignment{Entry: entry, To: p.read(pairs[i+1])})
	}
	p.Set(assignments)
}

// do applies a command, whose count is a number or "max", and checks the answer.
func (p *play) do(op core.Op, target, count string, want core.Refusal) {
	p.t.Helper()
	c := core.Command{Op: op, Target: target, Max: count == "max"}
	if !c.Max {
		c.Count = decimal.MustParse(count)
	}
	if got := p.Apply(c).Refusal; got != want {
		p.t.Errorf("%v %s × %s is %v, want %v", op, target, count, got, want)
	}
	p.wait(0)
}

func (p *play) wait(length time.Duration) { p.Advance(p.Now()+length.Milliseconds(), math.MaxInt) }

func (p *play) away(length time.Duration) core.Absence {
	p.Leave()
	p.wait(length)
	return p.Return()
}

const (
	day   = 24 * time.Hour
	month = 30 * day
)
