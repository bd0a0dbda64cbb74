package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// This file follows a drive that draws outcomes. While weights and amounts
// stand still, its completions differ only in how many of each outcome came.

// chance is the part of a drive that draws. The zero chance draws nothing.
type chance struct {
	die   *dice.Die
	tally *curve.Tally
	hauls []*haul
	// upsets are the outcomes that change more than a resource, and so are events.
	upsets []curve.Prize
}

// haul is what a drive's outcomes bring of one resource.
type haul struct {
	of     *rules.Quantity
	prizes []curve.Prize
	curve  curve.Curve
}

func (d *drive) draws() bool { return d.action != nil && len(d.action.Outcomes) > 0 }

// likeliestUpset is the share of draws above which upsets come too often for the rest to be worth a tally.
const likeliestUpset = dice.Sides / 8

// weighOutcomes sorts a drive's outcomes into hauls and upsets, and reports whether it can be followed.
func (p *planner) weighOutcomes(d *drive) bool {
	if !d.draws() {
		return true
	}
	d.die = p.player.Die(d.action)
	odds, upsetting := d.die.Odds(), uint64(0)
	for i := range odds {
		if d.action.Outcomes[i].Upsets {
			upsetting += odds.Share(i)
		}
	}
	if upsetting > likeliestUpset {
		return false
	}
	for i := range odds {
		switch outcome := &d.action.Outcomes[i]; {
		case odds.Share(i) == 0:
		case outcome.Upsets:
			d.upsets = append(d.upsets, curve.Prize{Outcome: i, Amount: decimal.One})
		default:
			for _, gain := range outcome.Gain {
				h := d.haulOf(gain.Of)
				h.prizes = append(h.prizes, curve.Prize{Outcome: i, Amount: p.now(gain.Amount)})
			}
		}
	}
	return true
}

func (d *drive) haulOf(q *rules.Quantity) *haul {
	i := slices.IndexFunc(d.hauls, func(h *haul) bool { return h.of == q })
	if i < 0 {
		i, d.hauls = len(d.hauls), append(d.hauls, &haul{of: q})
	}
	return d.hauls[i]
}

func (p *planner) tally(d *drive) *curve.Tally {
	if d.tally == nil {
		next, _ := p.sheet.Of(d.action.Draws).Int64()
		d.tally = curve.NewTally(d.die, next, p.timed(d).ends)
	}
	return d.tally
}

func (p *planner) haul(d *drive, h *haul) curve.Curve {
	if h.curve.IsZero() {
		h.curve = p.tally(d).Winnings(h.prizes)
	}
	return h.curve
}

// guardDraws counts a drive's draws, and makes an event of the first upset and of the end of its tally.
func (p *planner) guardDraws(d *drive) {
	if !d.draws() || len(d.die.Odds()) == 0 {
		return
	}
	ends, tally := p.timed(d).ends, p.tally(d) // The books may need it when the sheet has moved on.
	p.counters = append(p.counters, counter{Input: d.action.Draws, curve: ends.Add(curve.Const(p.sheet.Of(d.action.Draws)))})
	p.atEnd.atMost(ends, curve.Const(decimal.FromInt(dice.LongestTally)))
	if len(d.upsets) > 0 {
		p.atEnd.atMost(tally.Winnings(d.upsets), curve.Curve{})
	}
}

// declineDraws gives up the drives whose outcomes bring a quantity that keeps meeting a limit, and reports whether there were any.
func (p *planner) declineDraws(s *stream) (some bool) {
	for _, l := range s.lumps {
		if l.haul != nil {
			p.decline(l.drive)
			some = true
		}
	}
	return some
}
