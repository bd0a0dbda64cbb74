package table

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// outcome is the kind of a result. The numbers are stored.
type outcome uint8

const (
	won outcome = iota
	returned
	spent
	gained
)

var outcomeNames = [...]string{"won", "returned", "spent", "gained"}

// result is something that a seat got or paid in this round.
type result struct {
	seat   int
	what   outcome
	amount decimal.Decimal
	pot    int
	of     string
}

// record adds to a like result if there is one, so that no round has many.
func (t *Table) record(r result) {
	if r.amount.IsZero() {
		return
	}
	for i := range t.results {
		if like := &t.results[i]; like.seat == r.seat && like.what == r.what && like.pot == r.pot && like.of == r.of {
			like.amount = like.amount.Add(r.amount)
			return
		}
	}
	t.results = append(t.results, r)
}

func (t *Table) pot() (chips int64) {
	for s := range t.dealtIn {
		chips += s.staked
	}
	return chips
}

// giveBack returns to a seat chips that it staked.
func (t *Table) giveBack(s *seat, chips int64) {
	s.staked, s.stack = s.staked-chips, s.stack+chips
	t.record(result{seat: s.number, what: returned, amount: decimal.FromInt(chips)})
}

// contest is what decides who gets a pot.
type contest struct {
	scores [registry.MaxSeats]decimal.Decimal
	// after is the seat after which odd chips are handed out.
	after int
}

// award empties the pot, from the main pot up.
func (t *Table) award(step *registry.TableStep, mover *seat, amount int64) {
	among := t.choose(step.Among, amount)
	c := contest{after: t.around(t.evaluate(step.After, mover, amount))}
	for s := range t.dealtIn {
		if among.has(s) {
			c.scores[s.number-1] = t.evaluate(step.Amount, s, amount)
		}
	}
	for number := 1; ; number++ {
		eligible, chips := t.takePot(among)
		if chips == 0 {
			break
		}
		t.split(chips, t.best(&c, eligible), c.after, number)
	}
	// What is left was not called, or was put in only by seats that cannot win.
	for s := range t.dealtIn {
		t.giveBack(s, s.staked)
	}
}

// takePot takes the lowest layers, for as long as they are contested and the same seats can win them.
func (t *Table) takePot(among seatSet) (eligible seatSet, chips int64) {
	for {
		contributors, depth := t.lowestLayer()
		if contributors.count() < 2 || contributors&among == 0 || chips > 0 && contributors&among != eligible {
			return eligible, chips
		}
		eligible, chips = contributors&among, chips+depth*contributors.count()
		for s := range t.dealtIn {
			s.staked -= min(s.staked, depth)
		}
	}
}

func (set seatSet) count() int64 { return int64(bits.OnesCount32(uint32(set))) }

// lowestLayer returns the seats that have chips in the pot, and the fewest that any of them has.
func (t *Table) lowestLayer() (contributors seatSet, depth int64) {
	depth = maxEscrow
	for s := range t.dealtIn {
		if s.staked > 0 {
			contributors, depth = contributors|s.bit(), min(depth, s.staked)
		}
	}
	return contributors, depth
}

func (t *Table) best(c *contest, eligible seatSet) (winners seatSet) {
	var top decimal.Decimal
	for s := range t.dealtIn {
		switch score := c.scores[s.number-1]; {
		case !eligible.has(s):
		case winners == 0 || top.Less(score):
			winners, top = s.bit(), score
		case score == top:
			winners |= s.bit()
		}
	}
	return winners
}

// split shares a pot in whole chips. The odd ones go one each to the winners that come first after a seat.
func (t *Table) split(chips int64, winners seatSet, after, pot int) {
	share, odd := chips/winners.count(), chips%winners.count()
	for ; winners != 0; odd-- {
		s, gets := t.firstAfter(after, winners.has), share
		if odd > 0 {
			gets++
		}
		s.stack, winners = s.stack+gets, winners&^s.bit()
		t.record(result{seat: s.number, what: won, amount: decimal.FromInt(gets), pot: pot})
	}
}
