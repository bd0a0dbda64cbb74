package core_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/rules/formula"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random game")
	moreGames = flag.Uint64("games", 1, "how many times the usual number of random games to play")
)

// trial is one random game.
type trial struct {
	*testing.T
	*designer
	game *core.Game
}

func eachRandomGame(t *testing.T, games uint64, test func(*trial)) {
	t.Helper()
	eachLeaningGame(t, lean{}, games, test)
}

// eachKindOfGame runs a test on plain games, and on fewer with each lean.
func eachKindOfGame(t *testing.T, games uint64, test func(*trial)) {
	t.Helper()
	t.Run("plain", func(t *testing.T) { eachLeaningGame(t, lean{}, games, test) })
	t.Run("draws", func(t *testing.T) { eachLeaningGame(t, lean{draws: true}, games/2, test) })
	t.Run("curves", func(t *testing.T) { eachLeaningGame(t, lean{curves: true}, games/2, test) })
	t.Run("runs", func(t *testing.T) { eachLeaningGame(t, lean{runs: true}, games/2, test) })
	t.Run("reacts", func(t *testing.T) { eachLeaningGame(t, lean{reacts: true}, games/4, test) })
	t.Run("rolls", func(t *testing.T) { eachLeaningGame(t, lean{reacts: true, draws: true}, games/4, test) })
	t.Run("roams", func(t *testing.T) { eachLeaningGame(t, lean{roams: true, draws: true}, games/4, test) })
	t.Run("all", func(t *testing.T) { eachLeaningGame(t, lean{reacts: true, roams: true, runs: true}, games/8, test) })
}

// eachLeaningGame plays so many games in a thorough run, and the first tenth of them in a quick one.
func eachLeaningGame(t *testing.T, lean lean, games uint64, test func(*trial)) {
	t.Helper()
	games = effort.Size((games+9)/10, games)
	for seed := *firstSeed; seed < *firstSeed+games**moreGames; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			trial := newTrial(t, seed, lean)
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(trial.String())
				}
			})
			test(trial)
		})
	}
}

func newTrial(t *testing.T, seed uint64, lean lean) *trial {
	t.Helper()
	// An automation can ask for a count that its action does not allow.
	for d := newDesigner(seed); ; d = (&designer{Rand: d.Rand, slots: newDesigner(seed).slots}) {
		d.lean = lean
		if result := compile.Text(d.game()); result.Game != nil {
			return &trial{t, d, core.NewGame(result.Game)}
		}
	}
}

func (t *trial) player() *core.Player { return t.game.NewPlayer(core.Seed{}, epoch) }

func advance(p *core.Player, now core.Millis) { p.Advance(now, math.MaxInt) }

// perform makes a move, passing time by the given means.
func perform(p *core.Player, m move, pass func(*core.Player, core.Millis)) core.Refusal {
	if m.pass == 0 {
		refusal := p.Apply(m.Command).Refusal
		pass(p, p.Now())
		return refusal
	}
	if m.absent {
		p.Leave()
		defer p.Return()
	}
	pass(p, p.Now()+m.pass)
	return core.Accepted
}

// readings lists all that a formula can read in a game.
func readings(game *registry.Game) []*formula.Expr {
	var all []*formula.Expr
	for _, e := range game.Entries {
		for _, form := range []string{"%s", "bought(%s)", "earned(%s)", "lifetime(%s)", "rate(%s)", "times(%s)", "since(%s)", "worn(%s)"} {
			if reading, err := game.Formula(fmt.Sprintf(form, e.ID)); err == nil {
				all = append(all, reading)
			}
		}
	}
	time, _ := game.Formula("time")
	return append(all, time)
}

// compare holds a player to what want reads.
func (t *trial) compare(p *core.Player, after move, want func(*formula.Expr) number) {
	t.Helper()
	for _, difference := range t.differences(p, want) {
		t.Errorf("after %v at %d ms: %s", after, p.Clock(), difference)
	}
	if t.Failed() {
		t.FailNow()
	}
}

// differences lists what a player reads otherwise than want does, by over 1e-20 of the largest amount.
func (t *trial) differences(p *core.Player, want func(*formula.Expr) number) (found []string) {
	all, largest := readings(t.game.Registry()), one
	for _, reading := range all {
		largest = most(largest, want(reading))
	}
	for _, reading := range all {
		got, _ := p.Eval(reading)
		if less(mul(largest, apd.New(1, -20)), abs(sub(fromDecimal(got), want(reading)))) {
			found = append(found, fmt.Sprintf("%v is %v, want %v", reading.Reading, got, want(reading)))
		}
	}
	return found
}

// isChaotic reports whether stepping itself ends elsewhere when long numbers are off in their last digits.
func (t *trial) isChaotic(moves []move, stepped *core.Player) bool {
	shaken := t.player()
	for _, m := range moves {
		perform(shaken, m, (*core.Player).StepShakily)
	}
	return len(t.differences(shaken, readOn(stepped))) > 0
}

func readOn(p *core.Player) func(*formula.Expr) number {
	return func(e *formula.Expr) number {
		value, _ := p.Eval(e)
		return fromDecimal(value)
	}
}

// endIfTooLong ends a trial early, with all so far checked, once it has outgrown the loop.
func endIfTooLong() {
	if cause := recover(); cause != nil {
		if err, ok := cause.(error); !ok || !errors.Is(err, core.ErrTooLong) {
			panic(cause)
		}
	}
}

func TestEngineFollowsTheTickLoop(t *testing.T) {
	t.Run("plain", func(t *testing.T) { eachRandomGame(t, 25, followTheTickLoop) })
	t.Run("reacts", func(t *testing.T) { eachLeaningGame(t, lean{reacts: true}, 15, followTheTickLoop) })
	t.Run("roams", func(t *testing.T) { eachLeaningGame(t, lean{reacts: true, roams: true}, 15, followTheTickLoop) })
}

func followTheTickLoop(t *trial) {
	defer endIfTooLong()
	p, l := t.player(), newLoop(t.game.Registry(), epoch)
	for _, m := range t.script(t.game.Registry(), 1200) {
		want := core.Accepted
		if m.pass > 0 {
			l.pass(m.pass, m.absent)
		} else {
			want = l.apply(m.Command)
		}
		if got := perform(p, m, advance); got != want {
			t.Fatalf("%v is %v, want %v", m, got, want)
		}
		t.compare(p, m, l.expr)
	}
}

// The loop is too slow for long runs, so these are held to the engine's own ticks, which the loop vouches for.
func TestJumpsEqualSteps(t *testing.T) {
	eachKindOfGame(t, 120, func(t *trial) {
		defer endIfTooLong()
		jumper, stepper := t.player(), t.player()
		moves := t.script(t.game.Registry(), 12_000)
		for i, m := range moves {
			if got, want := perform(jumper, m, (*core.Player).JumpEagerly), perform(stepper, m, (*core.Player).StepEveryTick); got != want {
				t.Fatalf("%v is %v, want %v", m, got, want)
			}
			if len(t.differences(jumper, readOn(stepper))) > 0 && t.isChaotic(moves[:i+1], stepper) {
				return
			}
			t.compare(jumper, m, readOn(stepper))
			t.compareLogs(jumper, stepper)
		}
	})
}

// compareLogs leaves out the numbers in lines, which may differ in their last digits.
func (t *trial) compareLogs(got, want *core.Player) {
	t.Helper()
	same := func(a, b core.Said) bool { return a.Line == b.Line && a.Turn == b.Turn && a.Times == b.Times }
	if got, want := got.Log(decimal.Zero), want.Log(decimal.Zero); !slices.EqualFunc(got, want, same) {
		t.Fatalf("the log is %v, want %v", got, want)
	}
}

// disturb passes time in random pieces and slices, and between them looks, is refused, saves and loads.
func (t *trial) disturb(base *[]byte) func(*core.Player, core.Millis) {
	return func(p *core.Player, end core.Millis) {
		for arrived := false; !arrived || p.Now() < end; {
			arrived = p.Advance(min(end, p.Now()+t.Int64N(1+2*(end-p.Now()))), 1+t.IntN(300))
			for range p.Amounts() {
				continue
			}
			if arrived {
				p.Apply(core.Command{Op: core.Buy, Target: "u0", Count: decimal.FromInt(4)}) // One past its max.
			}
			t.reload(p, base)
		}
	}
}

func (t *trial) reload(p *core.Player, base *[]byte) {
	patch := p.AppendPatch(nil)
	switch t.IntN(6) {
	case 0:
		*base, patch = p.Checkpoint(), nil
	case 1, 2:
		return
	case 3:
		if !bytes.Equal(p.Clone().Save(), p.Save()) {
			t.Fatal("a clone saves other bytes")
		}
	}
	loaded, err := t.game.Load(*base, patch)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(loaded.Save(), p.Save()) {
		t.Fatalf("at %d ms a loaded player saves other bytes", p.Clock())
	}
	p.Become(loaded)
}

func TestLookingChangesNothing(t *testing.T) {
	eachKindOfGame(t, 80, func(t *trial) {
		calm, restless := t.player(), t.player()
		base := restless.Checkpoint()
		for _, m := range t.script(t.game.Registry(), 20_000) {
			perform(calm, m, advance)
			perform(restless, m, t.disturb(&base))
			if !bytes.Equal(calm.Save(), restless.Save()) {
				t.Fatalf("after %v the saves differ", m)
			}
		}
	})
}

func TestCountEqualsSingles(t *testing.T) {
	eachKindOfGame(t, 60, func(t *trial) {
		defer endIfTooLong()
		p := t.player()
		for _, m := range t.script(t.game.Registry(), 4000) {
			perform(p, m, advance)
			for range 6 {
				if c := t.command(); c.Op <= core.Sell && c.Target != "feast" {
					t.compareWithSingles(p, c)
				}
			}
		}
	})
}

func (t *trial) compareWithSingles(p *core.Player, c core.Command) {
	c.Count, c.Max = decimal.FromInt(2+t.Int64N(40)), t.chance(50)
	bulk, singles := p.Clone(), p.Clone()
	got := bulk.Apply(c)
	want, done := singles.Singles(c)
	if got.Refusal == core.NotAllowed {
		return
	}
	if got.Refusal != want || want == core.Accepted && got.Count != done {
		t.Fatalf("%v is %v × %v, and singles are %v × %v", move{Command: c}, got.Refusal, got.Count, want, done)
	}
	if want != core.Accepted {
		singles = p
	}
	t.compare(bulk, move{Command: c}, readOn(singles))
}

func TestLedgerAccountsForEveryChange(t *testing.T) {
	eachKindOfGame(t, 60, func(t *trial) {
		defer endIfTooLong()
		p, totals, largest := t.player(), map[string]decimal.Decimal{}, decimal.One
		for id, amount := range p.Amounts() {
			totals[id] = amount
		}
		p.Listen(func(e core.Entry) {
			totals[e.Quantity], largest = totals[e.Quantity].Add(e.By), decimal.Max(largest, e.By.Abs())
		})
		for _, m := range t.script(t.game.Registry(), 20_000) {
			perform(p, m, advance)
			for id, amount := range p.Amounts() {
				if amount.Sign() < 0 {
					t.Fatalf("after %v, %s is %v", m, id, amount)
				}
				if id[0] != 'u' && largest.Shift(-20).Less(totals[id].Sub(amount).Abs()) {
					t.Fatalf("after %v, %s is %v but its entries add up to %v", m, id, amount, totals[id])
				}
			}
		}
	})
}
