package curve

import (
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/decimal"
)

// Tally counts the outcomes that an action has drawn by each tick.
type Tally struct {
	die *dice.Die
	// first is the place of the action's next draw in its stream, and draws counts the draws made by each tick.
	first int64
	draws Curve
	// counts caches the outcomes of the first `known` draws. before holds the die's totals at first.
	counts, before []uint16
	known          int64
}

// NewTally follows a die from a place on. Draws never falls, and the tally holds while it is at most dice.LongestTally.
func NewTally(die *dice.Die, first int64, draws Curve) *Tally {
	choices := die.Totals()
	both := make([]uint16, 2*choices)
	t := &Tally{die: die, first: first, draws: draws, counts: both[:choices], before: both[choices:]}
	die.Forget(first)
	die.Total(t.before, first)
	return t
}

func (t *Tally) at(n int64) []uint16 {
	draws, _ := t.draws.At(n).Int64()
	draws = max(0, min(draws, dice.LongestTally))
	if draws != t.known {
		t.known = draws
		t.die.Total(t.counts, t.first+draws)
		for i := range t.counts {
			t.counts[i] -= t.before[i]
		}
	}
	return t.counts
}

// Prize is what one outcome brings.
type Prize struct {
	Outcome int
	Amount  decimal.Decimal
}

// winnings is the running total of some prizes.
type winnings struct {
	traits
	tally  *Tally
	prizes []Prize
}

// tallyWeight stands for counting part of a page.
const tallyWeight = 10

// Winnings returns the sum of the prizes, none of which is negative, that have been drawn by each tick.
func (t *Tally) Winnings(prizes []Prize) Curve {
	return of(&winnings{t.draws.allTraits().and(traits{lumpy: true, random: true, weight: tallyWeight + 2*int64(len(prizes))}), t, prizes})
}

func (w *winnings) at(n int64) decimal.Decimal {
	total, counts := decimal.Zero, w.tally.at(n)
	for _, prize := range w.prizes {
		total = total.Add(prize.Amount.Mul(decimal.FromInt(int64(counts[prize.Outcome]))))
	}
	return total
}

func (w *winnings) over(lo, hi int64) Interval { return between(w.at(lo), w.at(hi)) }

func (*winnings) neverFalls() bool { return true }
