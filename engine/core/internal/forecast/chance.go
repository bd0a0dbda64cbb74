package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// This file follows a drive that draws. While odds and amounts stand still, its
// completions differ only in how often each die has made each choice.

// chance is the part of a drive that draws. The zero chance draws nothing.
type chance struct {
	dice       []*counted
	drawnGains []*drawnGain
	// countsDraws says that each completion adds to the action's draws.
	countsDraws bool
}

// counted is a die whose choices are tallied.
type counted struct {
	die   *dice.Die
	tally *curve.Tally
	// eventful are the choices that do more than gain resources, and so are events.
	eventful []curve.Prize
}

// drawnGain is what one die brings of one resource.
type drawnGain struct {
	of     *rules.Quantity
	from   *counted
	prizes []curve.Prize
	curve  curve.Curve
}

func (d *drive) draws() bool { return d.action != nil && d.action.Draws.Exists() }

const (
	// likeliestEvent is the share of draws above which eventful choices come too often for the rest to be worth a tally.
	likeliestEvent = dice.Sides / 8
	// A range from narrowRange on is tallied by bits, if its amounts rise evenly. Other ranges need a total for each number.
	narrowRange, widestUneven, widestEven = 32, 512, 1 << 40
	// evenDigits is how many digits of a range's amounts must lie on a straight line.
	evenDigits = 32
)

// weighDraws sorts what a drive can draw into gains and eventful choices, and reports whether it can be followed.
func (p *planner) weighDraws(d *drive) bool {
	if !d.draws() {
		return true
	}
	d.countsDraws = d.action.AlwaysDraws
	for _, c := range d.action.Chances {
		if !p.weighChance(d, c) {
			return false
		}
	}
	for _, gain := range d.action.Gain {
		if gain.Range != nil && (!gain.Of.IsResource || !p.weighRange(d, gain, nil, 0)) {
			return false
		}
	}
	return true
}

func (p *planner) weighChance(d *drive, c *rules.Chance) bool {
	die := &counted{die: p.player.Die(d.action, c)}
	odds, eventfulShare := die.die.Odds(), uint64(0)
	if len(odds) == 0 {
		return true
	}
	for i, result := range c.Results {
		if result.Eventful && odds.Share(i) > 0 {
			eventfulShare += odds.Share(i)
			die.eventful = append(die.eventful, curve.Prize{Outcome: i, Amount: decimal.One})
		}
	}
	if eventfulShare > likeliestEvent {
		return false
	}
	d.dice, d.countsDraws = append(d.dice, die), true
	for i, result := range c.Results {
		for _, gain := range result.Gain {
			switch {
			case result.Eventful || odds.Share(i) == 0:
			case gain.Range == nil:
				d.addPrize(gain.Of, die, i, p.now(gain.Amount))
			case !p.weighRange(d, gain, die.die, i):
				return false
			}
		}
	}
	return true
}

// weighRange adds a gain that is drawn from a range, whenever another die makes a choice, or always if there is no other.
func (p *planner) weighRange(d *drive, gain rules.Amount, other *dice.Die, choice int) bool {
	most := p.now(gain.Range.Max)
	least := decimal.Min(p.now(gain.Range.Min), most)
	width, _ := most.Sub(least).Int64()
	if width >= widestEven || !dice.IsExact(least, most) {
		return false
	}
	tallied := dice.Range{Size: uint64(width + 1), Other: other, Choice: choice}
	var amounts []decimal.Decimal
	if width >= narrowRange {
		amounts = p.amountsByBits(gain, least, width)
		tallied.ByBits = amounts != nil
	}
	if amounts == nil && width < widestUneven {
		amounts = p.amountsFrom(gain, least, width)
	}
	if amounts == nil {
		return false
	}
	die := p.player.RangeDie(d.action, gain.Range, tallied)
	i := slices.IndexFunc(d.dice, func(c *counted) bool { return c.die == die })
	if i < 0 {
		i, d.dice = len(d.dice), append(d.dice, &counted{die: die})
	}
	for total, amount := range amounts {
		d.addPrize(gain.Of, d.dice[i], total, amount)
	}
	return true
}

// amountsFrom returns what a gain comes to for a drawn number and for some after it, or nil if that faults.
func (p *planner) amountsFrom(gain rules.Amount, drawn decimal.Decimal, more int64) (amounts []decimal.Decimal) {
	p.cost += more
	for offset := range more + 1 {
		p.sheet.Jot(p.game.Drawn, drawn.Add(decimal.FromInt(offset)))
		if p.faults(gain.Amount) {
			return nil
		}
		amounts = append(amounts, p.now(gain.Amount))
	}
	return amounts
}

// amountsByBits returns what a gain's least number brings, and what each bit of the rest adds. It is nil unless the amounts rise evenly.
// Without a power, effects and rounding can bend the line one way only, so three numbers on it vouch for all.
func (p *planner) amountsByBits(gain rules.Amount, least decimal.Decimal, width int64) []decimal.Decimal {
	hasPower := false
	gain.Amount.Walk(func(e *rules.Expr) { hasPower = hasPower || e.Op == formula.Pow })
	first, last := p.amountsFrom(gain, least, 1), p.amountsFrom(gain, least.Add(decimal.FromInt(width)), 0)
	if hasPower || first == nil || last == nil {
		return nil
	}
	rise, _ := last[0].Sub(first[0]).Div(decimal.FromInt(width))
	if rise.Sign() < 0 || last[0].Shift(-evenDigits).Less(first[0].Add(rise).Sub(first[1]).Abs()) {
		return nil
	}
	amounts := first[:1]
	for bit := int64(1); bit <= width; bit *= 2 {
		amounts = append(amounts, rise.Mul(decimal.FromInt(bit)))
	}
	return amounts
}

func (d *drive) addPrize(q *rules.Quantity, from *counted, choice int, amount decimal.Decimal) {
	i := slices.IndexFunc(d.drawnGains, func(h *drawnGain) bool { return h.of == q && h.from == from })
	if i < 0 {
		i, d.drawnGains = len(d.drawnGains), append(d.drawnGains, &drawnGain{of: q, from: from})
	}
	d.drawnGains[i].prizes = append(d.drawnGains[i].prizes, curve.Prize{Outcome: choice, Amount: amount})
}

func (p *planner) tally(d *drive, c *counted) *curve.Tally {
	if c.tally == nil {
		next, _ := p.sheet.Of(d.action.Draws).Int64()
		c.tally = curve.NewTally(c.die, next, p.timed(d).ends)
	}
	return c.tally
}

func (p *planner) drawnGain(d *drive, h *drawnGain) curve.Curve {
	if h.curve.IsZero() {
		h.curve = p.tally(d, h.from).Winnings(h.prizes)
	}
	return h.curve
}

// guardDraws counts a drive's draws, and makes an event of the first eventful choice and of the end of its tallies.
func (p *planner) guardDraws(d *drive) {
	if !d.countsDraws {
		return
	}
	ends := p.timed(d).ends
	p.counters = append(p.counters, counter{Input: d.action.Draws, curve: ends.Add(curve.Const(p.sheet.Of(d.action.Draws)))})
	p.atEnd.atMost(ends, curve.Const(decimal.FromInt(dice.LongestTally)))
	for _, c := range d.dice {
		tally := p.tally(d, c) // The books may need it when the sheet has moved on.
		if len(c.eventful) > 0 {
			p.atEnd.atMost(tally.Winnings(c.eventful), curve.Curve{})
		}
	}
}

// declineDraws gives up the drives whose outcomes bring a quantity that keeps meeting a limit, and reports whether there were any.
func (p *planner) declineDraws(s *stream) (some bool) {
	for _, l := range s.lumps {
		if l.drawnGain != nil {
			p.decline(l.drive)
			some = true
		}
	}
	return some
}
