package core_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// vigil holds a lookout to a reading at every tick.
type vigil struct {
	*core.Lookout
	name        string
	score, when *formula.Expr
	best        decimal.Decimal
	scored      bool
}

// vigils watches each quantity from above and from below, and some mixtures of each with the next.
func vigils(t *testing.T, game *core.Game) (all []*vigil, lookouts []*core.Lookout) {
	t.Helper()
	var ids []string
	for _, e := range game.Registry().Entries {
		if e.Kind == registry.Resource {
			ids = append(ids, e.ID)
		}
	}
	for i, id := range ids {
		for _, form := range [][2]string{
			{"%[1]s", "1"}, {"-%[1]s", "time > 90"}, {"%[1]s - %[2]s", "1"}, {"-time", "earned(%[1]s) > 1234.567"},
			{"-(lifetime(%[1]s) - 777.7)^2", "1"}, {"if(%[1]s > %[2]s + 0.0123, %[2]s, 0)", "1"},
		} {
			v := &vigil{name: fmt.Sprintf(form[0]+" when "+form[1], id, ids[(i+1)%len(ids)])}
			score, when, _ := strings.Cut(v.name, " when ")
			v.score, v.when = parsed(t, game, score), parsed(t, game, when)
			v.Lookout = game.NewLookout(v.score, v.when)
			all, lookouts = append(all, v), append(lookouts, v.Lookout)
		}
	}
	return all, lookouts
}

func parsed(t *testing.T, game *core.Game, text string) *formula.Expr {
	t.Helper()
	e, err := game.Registry().Formula(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// keepVigil passes time for a watched player in one go, and for a twin tick by tick.
func keepVigil(t *testing.T, p *core.Player, ticks int64) {
	t.Helper()
	all, lookouts := vigils(t, p.Game())
	twin, tick := p.Clone(), p.Game().Registry().Tick
	for n := range ticks + 1 {
		twin.Advance(p.Now()+n*tick, math.MaxInt)
		for _, v := range all {
			holds, sound := twin.Eval(v.when)
			if score, valid := twin.Eval(v.score); sound && valid && !holds.IsZero() && (!v.scored || v.best.Less(score)) {
				v.best, v.scored = score, true
			}
			if n == 0 {
				v.Best, v.Scored = v.best, v.scored
			}
		}
	}
	for !p.AdvanceWatching(twin.Now(), 500, lookouts) {
		continue
	}
	for _, v := range all {
		noise, short := decimal.Max(v.best.Abs(), decimal.One).Shift(-20), v.best.Sub(v.Best)
		if v.Scored != v.scored || short.Less(noise.Neg()) || noise.Less(short) {
			t.Errorf("the best of %s is %v (%v), want %v (%v)", v.name, v.Best, v.Scored, v.best, v.scored)
		}
	}
	if !bytes.Equal(p.Save(), twin.Save()) {
		t.Error("watching changed the player")
	}
}

func TestLookoutsSeeWhatReadingEveryTickDoes(t *testing.T) {
	for ticks, games := range map[int64]map[string]string{2000: jumpers, 30_000: circlers} {
		for name, game := range games {
			t.Run(name, func(t *testing.T) { keepVigil(t, start(t, game).Player, ticks) })
		}
	}
}

func TestLookoutsInRandomGames(t *testing.T) {
	eachKindOfGame(t, 20, func(t *trial) {
		p := t.player()
		for _, m := range t.script(t.game.Registry(), 300) {
			perform(p, m, advance)
		}
		keepVigil(t.T, p, 2000)
	})
}

func TestWatchedYearTakesFewSteps(t *testing.T) {
	for _, games := range []map[string]string{jumpers, circlers} {
		for name, game := range games {
			if name == "a starved action" {
				continue // Its teeth never repeat, so each must be looked at.
			}
			p := start(t, game+"\noffline: limit: \"365d\"")
			_, lookouts := vigils(t, p.Game())
			p.Leave()
			if !p.AdvanceWatching(p.Now()+(365*day).Milliseconds(), 10_000_000, lookouts) || p.Steps() > 100_000 {
				t.Errorf("%s: a year takes over %d steps, and %d of work", name, p.Steps(), p.Work())
			}
		}
	}
}

func TestCrestIsDatedInRealTime(t *testing.T) {
	p := start(t, quarry+`offline: credit: "away / 2"`)
	l := p.Game().NewLookout(parsed(t, p.Game(), "stone * (7200 - stone)"), parsed(t, p.Game(), "1"))
	p.Leave()
	p.AdvanceWatching(epoch+day.Milliseconds(), math.MaxInt, []*core.Lookout{l})
	if l.Best != decimal.FromInt(3600*3600) || l.At != epoch+(2*time.Hour).Milliseconds() {
		t.Errorf("the best is %v, after %d ms", l.Best, l.At-epoch)
	}
}
