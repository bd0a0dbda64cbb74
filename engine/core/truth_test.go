package core_test

import (
	"bytes"
	"maps"
	"reflect"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/view"
)

// These hold what players are told to what happened, in random games.

// sums are amounts by "id cause".
type sums map[string]decimal.Decimal

func (s sums) add(id, cause string, by decimal.Decimal) { s[id+" "+cause] = s[id+" "+cause].Add(by) }

func (s sums) addAll(cause string, changes []core.Change) {
	for _, c := range changes {
		s.add(c.ID, cause, c.By)
	}
}

// hear adds up the ledger's entries under the names that a summary has for them.
func (s sums) hear(e core.Entry) {
	if e.Quantity == registry.FoeWounds || e.Quantity == registry.FoesBeaten {
		return // No summary tells of them.
	}
	cause := map[string]string{"production": "made", "consumption": "used", "reward": "rewarded", "purchase": "bought"}[string(e.Cause)]
	switch {
	case cause == "":
		cause = string(e.Cause)
	case cause == "bought" && e.By.Sign() < 0:
		cause = "spent"
	}
	s.add(e.Quantity, cause, e.By)
}

// agree holds two sums together, to so many digits of the largest amount.
func (t *trial) agree(what string, got, want sums, largest decimal.Decimal, digits int64) {
	t.Helper()
	for _, amount := range want {
		largest = decimal.Max(largest, amount.Abs())
	}
	for _, side := range []sums{got, want} {
		for key := range side {
			if largest.Shift(-digits).Less(got[key].Sub(want[key]).Abs()) {
				t.Fatalf("%s: %s is %v, want %v", what, key, got[key], want[key])
			}
		}
	}
}

func balancesOf(p *core.Player) (balances sums, largest decimal.Decimal) {
	balances = sums{}
	for i, e := range p.Game().Registry().Entries {
		if registry.Quantities.Has(e.Kind) && e.Form != registry.FightPart {
			balances.add(e.ID, "", p.Own(i))
			largest = decimal.Max(largest, p.Own(i))
		}
	}
	return balances, decimal.Max(largest, decimal.One)
}

func leaveFor(p *core.Player, length core.Millis, pass func(*core.Player, core.Millis)) core.Absence {
	p.Leave()
	pass(p, p.Now()+length)
	return p.Return()
}

// booksOf splits a summary into its causes as the ledger knows them, its counts and draws, and its spills.
func booksOf(away core.Absence) (causes, counts, spills sums) {
	causes, counts, spills = sums{}, sums{}, sums{}
	for _, b := range away.Balances {
		for _, cause := range b.Causes {
			if cause.ID == "drawn" {
				counts.add(b.ID, "drawn", cause.By)
				cause.ID = "made"
			}
			causes.add(b.ID, cause.ID, cause.By)
		}
		spills.add(b.ID, "spilled", b.Spilled)
	}
	counts.addAll("completed", away.Completed)
	counts.addAll("started", away.Started)
	return causes, counts, spills
}

func TestAbsenceAddsUp(t *testing.T) {
	eachKindOfGame(t, 50, func(t *trial) {
		defer endIfTooLong()
		jumper := t.player()
		for _, m := range t.script(t.game.Registry(), 12_000) {
			if m.pass == 0 {
				perform(jumper, m, advance)
				continue
			}
			advance(jumper, jumper.Now()+t.Int64N(20_000))
			stepper, heard := jumper.Rewind(jumper.Now()), sums{} // A copy with no jump or lap under way.
			stepper.Listen(heard.hear)
			total, before := balancesOf(jumper)
			causes, counts, spills := booksOf(leaveFor(jumper, m.pass, (*core.Player).JumpEagerly))
			_, steppedCounts, steppedSpills := booksOf(leaveFor(stepper, m.pass, (*core.Player).StepEveryTick))
			balances, after := balancesOf(jumper)
			largest := decimal.Max(before, after)
			for key, by := range causes {
				id, _, _ := strings.Cut(key, " ")
				total.add(id, "", by)
				largest = decimal.Max(largest, by.Abs())
			}
			t.agree("the causes and the opening balance", total, balances, largest, 19)
			t.agree("the causes", causes, heard, largest, 18)
			t.agree("the counts", counts, steppedCounts, largest, 18)
			t.agree("the spills", spills, steppedSpills, largest.Shift(-14), 4) // Some are sampled.
		}
	})
}

func TestSummaryDoesNotDependOnWhoLooked(t *testing.T) {
	eachKindOfGame(t, 30, func(t *trial) {
		calm, restless := t.player(), t.player()
		base := restless.Checkpoint()
		for _, m := range t.script(t.game.Registry(), 20_000) {
			if m.pass == 0 {
				perform(calm, m, advance)
				perform(restless, m, advance)
			} else if want, got := leaveFor(calm, m.pass, advance), leaveFor(restless, m.pass, t.disturb(&base)); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %v the summary is\n%v, want\n%v", m, got, want)
			}
		}
	})
}

func TestTalliedDrawsAreToldAsSteppedOnesAre(t *testing.T) {
	told := func(p *core.Player) sums {
		all := sums{}
		for _, drawn := range p.TakeDraws() {
			all.add(drawn.Action, "draws", drawn.Count)
			all.addAll("from "+drawn.Action, drawn.Gain)
			all.addAll("spilled by "+drawn.Action, drawn.Spilled)
			all.addAll("started by "+drawn.Action, drawn.Starts)
		}
		return all
	}
	eachLeaningGame(t, lean{draws: true}, 50, func(t *trial) {
		defer endIfTooLong()
		jumper, stepper := t.player(), t.player()
		for _, m := range t.script(t.game.Registry(), 8000) {
			t.agree("the draws", told(jumper), told(stepper), decimal.One, 18)
			m.absent = false
			perform(jumper, m, (*core.Player).JumpEagerly)
			perform(stepper, m, (*core.Player).StepEveryTick)
		}
	})
}

// eachMoment visits a player after each move of a script, with the details of every entry.
func (t *trial) eachMoment(visit func(p *core.Player, details map[string]*view.Detail)) {
	game, p := t.game.Registry(), t.player()
	explainer := explain.New(game)
	var ids []string
	for _, e := range game.Entries {
		ids = append(ids, e.ID)
	}
	for _, m := range t.script(game, 2000) {
		perform(p, m, advance)
		visit(p, view.Details(p, ids, explainer, true))
	}
}

func TestBreakdownsAddUp(t *testing.T) {
	eachKindOfGame(t, 30, func(t *trial) {
		t.eachMoment(func(p *core.Player, details map[string]*view.Detail) {
			counters, rates, totals := sums{}, sums{}, sums{}
			_, largest := balancesOf(p)
			whole, _ := new(view.Viewer).Update(p.Clone(), false)
			for id, rate := range whole.Rates {
				counters.add(id, "rate", rate)
			}
			for id, detail := range details {
				for _, b := range detail.Breakdowns {
					product := b.Base
					if b.Factors != nil {
						product = decimal.One
					}
					for _, factor := range b.Factors {
						product = product.Mul(factor.Mul)
					}
					t.agree("the factors", sums{id: product}, sums{id: b.Base}, decimal.Zero, 25)
					if b.Field != "rate" {
						continue
					}
					totals.add(id, "rate", b.Total)
					for _, part := range b.Parts {
						rates.add(id, "rate", *part.Add)
						largest = decimal.Max(largest, part.Add.Abs())
					}
				}
			}
			t.agree("the totals", totals, counters, decimal.Zero, 34)
			t.agree("the parts", rates, counters, largest, 25)
		})
	})
}

func TestPriceIsAPromise(t *testing.T) {
	eachKindOfGame(t, 20, func(t *trial) {
		t.eachMoment(func(p *core.Player, details map[string]*view.Detail) {
			for _, e := range t.game.Registry().Entries {
				detail, c := details[e.ID], core.Command{Op: core.Act, Target: e.ID}
				if e.ForSale {
					c.Op = core.Buy
				}
				if detail == nil || detail.Most == nil || e.IsRandom() || t.reacts || t.roams {
					continue
				}
				c.Count, c.MaxPrice = detail.Most.Count, detail.Most.Price
				t.keepPromise(p, c)
				c.Count, c.MaxPrice = decimal.FromInt(10), detail.Prices["10"]
				if p.Rehearse(core.Command{Op: c.Op, Target: c.Target, Count: c.Count}, nil).Refusal == core.Accepted {
					t.keepPromise(p, c)
				}
			}
		})
	})
}

// keepPromise holds a command with the price that was shown to taking just that, and one with a hair less to taking nothing.
func (t *trial) keepPromise(p *core.Player, c core.Command) {
	t.Helper()
	buyer, paid, shown := p.Clone(), sums{}, sums{}
	buyer.Listen(func(e core.Entry) {
		if e.By.Sign() < 0 && (e.Cause == "purchase" || e.Cause == "action") {
			paid.add(e.Quantity, "paid", e.By.Neg())
		}
	})
	for id, price := range c.MaxPrice {
		shown.add(id, "paid", price)
		lower := c
		lower.MaxPrice = maps.Clone(c.MaxPrice)
		lower.MaxPrice[id] = price.Sub(price.Shift(-20))
		if !price.IsZero() && (buyer.Apply(lower).Refusal != core.TooDear || !bytes.Equal(buyer.Save(), p.Save())) {
			t.Fatalf("%v was not refused for %v", move{Command: c}, lower.MaxPrice)
		}
	}
	if result := buyer.Apply(c); result.Refusal != core.Accepted || result.Count != c.Count {
		t.Fatalf("%v for %v is %v × %v", move{Command: c}, c.MaxPrice, result.Refusal, result.Count)
	}
	_, largest := balancesOf(p)
	t.agree(move{Command: c}.String(), paid, shown, largest, 24)
}
