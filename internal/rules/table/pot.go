package table

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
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

// record merges a result into a matching one if there is one, which keeps a round's list short.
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
		chips += s.inPot()
	}
	return chips
}

// giveBack returns to a seat what it still has in the pot.
func (t *Table) giveBack(s *seat) {
	chips := s.inPot()
	s.staked, s.dead, s.stack = 0, 0, s.stack+chips
	t.record(result{seat: s.number, what: returned, amount: decimal.FromInt(chips)})
}

// contest is what decides who gets a pot.
type contest struct {
	scores [tabledef.MaxSeats]decimal.Decimal
	// after is the seat after which odd chips are handed out.
	after int
	// first is the seat that shows first.
	first int
}

// award empties the pot, from the main pot up.
func (t *Table) award(step *tabledef.Step, mover *seat, amount int64) {
	among := t.choose(step.Among, amount)
	c := contest{after: t.wrapSeat(t.evaluate(step.After, mover, amount))}
	c.first = max(int(whole(t.evaluate(step.First, mover, amount), int64(len(t.seats)))), 1)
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
		if !step.Reveal.IsZero() && among.count() > 1 {
			t.reveal(step.Reveals(), &c, eligible)
		}
		t.split(chips, t.best(&c, eligible), c.after, number)
	}
	// What is left was not called, or was put in only by seats that cannot win.
	for s := range t.dealtIn {
		t.giveBack(s)
	}
}

// reveal goes round the seats that could win a pot. Each shows, unless one before it has shown better.
func (t *Table) reveal(part tabledef.Part, c *contest, eligible seatSet) {
	var best *seat
	for eligible != 0 {
		s := t.firstAfter(c.first-1, eligible.has)
		eligible &^= s.bit()
		if best == nil || !c.scores[s.number-1].Less(c.scores[best.number-1]) {
			best = s
			t.show(part, s)
		}
	}
}

// takeDead takes the chips that nobody had to match, if anyone can win them.
func (t *Table) takeDead(among seatSet) (chips int64) {
	if among == 0 {
		return 0
	}
	for s := range t.dealtIn {
		chips, s.dead = chips+s.dead, 0
	}
	return chips
}

// takePot takes the lowest layers of the pot, for as long as two or more seats paid into them
// and the same seats can win them. Dead chips go with the first.
func (t *Table) takePot(among seatSet) (eligible seatSet, chips int64) {
	eligible, chips = among, t.takeDead(among)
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
