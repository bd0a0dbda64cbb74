package curve

import (
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/decimal"
)

// Tally counts the outcomes that an action has drawn by each tick.
type Tally struct {
	die *dice.Die
	// first is the place of its next draw, and draws counts them.
	first int64
	draws Curve
	// counts holds them for the tick known, and before holds the die's totals at first.
	counts, before []uint16
	known          int64
}

// NewTally follows a die from a place on. Draws never falls, and the tally holds while it is at most dice.LongestTally.
func NewTally(die *dice.Die, first int64, draws Curve) *Tally {
	choices := len(die.Odds())
	both := make([]uint16, 2*choices)
	t := &Tally{die: die, first: first, draws: draws, counts: both[:choices], before: both[choices:]}
	die.Forget(first)
	die.Total(t.before, first)
	return t
}

func (t *Tally) at(n int64) []uint16 {
	draws, _ := t.draws.At(n).Int64()
	if draws = max(0, min(draws, dice.LongestTally)); draws != t.known {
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

// haul is all that some prizes have brought.
type haul struct {
	traits
	tally  *Tally
	prizes []Prize
}

// tallyWeight stands for counting part of a page.
const tallyWeight = 10

// Haul returns the sum of the prizes, none of which is negative, that have been drawn by each tick.
func (t *Tally) Haul(prizes []Prize) Curve {
	return of(&haul{t.draws.kind().and(traits{lumpy: true, random: true, weight: tallyWeight + 2*int64(len(prizes))}), t, prizes})
}

func (h *haul) at(n int64) decimal.Decimal {
	total, counts := decimal.Zero, h.tally.at(n)
	for _, prize := range h.prizes {
		total = total.Add(prize.Amount.Mul(decimal.FromInt(int64(counts[prize.Outcome]))))
	}
	return total
}

func (h *haul) over(lo, hi int64) Interval { return between(h.at(lo), h.at(hi)) }

func (*haul) neverFalls() bool { return true }
