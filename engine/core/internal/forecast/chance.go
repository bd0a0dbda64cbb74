package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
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
	// widestRange is the most numbers in a range that is tallied.
	widestRange = 512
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
	odds, upsetting := die.die.Odds(), uint64(0)
	if len(odds) == 0 {
		return true
	}
	for i, result := range c.Results {
		if result.Eventful && odds.Share(i) > 0 {
			upsetting += odds.Share(i)
			die.eventful = append(die.eventful, curve.Prize{Outcome: i, Amount: decimal.One})
		}
	}
	if upsetting > likeliestEvent {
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
	if width >= widestRange || vast.Less(most.Abs()) {
		return false
	}
	die := p.player.RangeDie(d.action, gain.Range, int(width+1), other, choice)
	i := slices.IndexFunc(d.dice, func(c *counted) bool { return c.die == die })
	if i < 0 {
		i, d.dice = len(d.dice), append(d.dice, &counted{die: die})
	}
	p.cost += width
	for offset := range width + 1 {
		p.sheet.Jot(p.game.Drawn, least.Add(decimal.FromInt(offset)))
		if p.faults(gain.Amount) {
			return false
		}
		d.addPrize(gain.Of, d.dice[i], int(offset), p.now(gain.Amount))
	}
	return true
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
