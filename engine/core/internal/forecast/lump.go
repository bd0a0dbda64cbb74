package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// lump is what a drive does to one quantity each time that it starts, or completes.
type lump struct {
	drive *drive
	// by is negative for a cost.
	by    decimal.Decimal
	price *rules.Price
	// drawnGain is there for what outcomes bring, and then by is 1.
	drawnGain *drawnGain
	// turn orders the lumps of one tick.
	turn int
}

// count is how often it has happened by each tick.
func (l lump) count() curve.Curve {
	switch p := l.drive.planner; {
	case l.drawnGain != nil:
		return p.drawnGain(l.drive, l.drawnGain)
	case l.isCost():
		return p.timed(l.drive).starts
	default:
		return p.timed(l.drive).ends
	}
}

func (lump) isAny() bool        { return true }
func (l lump) isCost() bool     { return l.price != nil }
func (l lump) isGain() bool     { return l.price == nil && l.drive.buyable == nil }
func (l lump) isPurchase() bool { return l.drive.buyable != nil }
func (l lump) isStarved() bool  { return l.price != nil && l.price == l.drive.starved }

// gains is the total of those that count as earned.
func (s *stream) gains() curve.Curve {
	if s.isFree && !slices.ContainsFunc(s.lumps, func(l lump) bool { return !l.isGain() }) {
		return s.added
	}
	return s.total(lump.isGain)
}

// total is all that the chosen lumps have added up to a tick.
func (s *stream) total(chosen func(lump) bool) curve.Curve {
	if len(s.lumps) == 0 {
		return curve.Curve{}
	}
	var total curve.Total
	for i, l := range s.lumps {
		if chosen(l) {
			total.Add(l.count(), l.by, len(s.lumps)-i)
		}
	}
	return total.Curve()
}

func (p *planner) addLumps(d *drive) {
	add := func(q *rules.Quantity, l lump) {
		if s := p.stream(q); !l.by.IsZero() {
			s.lumps = append(s.lumps, l)
		}
	}
	pays, gains := p.turns(d)
	for _, price := range d.deal.Cost {
		add(price.Of, lump{drive: d, by: p.now(price.Next).Neg(), price: price, turn: pays})
	}
	for _, gain := range d.sureGains() {
		add(gain.Of, lump{drive: d, by: p.now(gain.Amount), turn: gains})
	}
	for _, h := range d.drawnGains {
		add(h.of, lump{drive: d, by: decimal.One, drawnGain: h, turn: gains})
	}
	if d.buyable != nil && d.buyable.Units != nil {
		add(d.buyable.Units, lump{drive: d, by: decimal.One, turn: gains})
	}
}

// turns says when in a tick a drive pays and when it gains: timed actions come before automations.
func (p *planner) turns(d *drive) (pays, gains int) {
	if d.automation != nil {
		pays = 3 * (len(p.game.Timed) + slices.Index(p.game.Automations, d.automation))
		gains = pays + 1
	}
	if d.action == nil || d.action.Duration == nil {
		return pays, gains
	}
	gains = 3*d.action.Order + 1
	switch {
	case d.automation != nil:
		return pays, gains
	case d.backToBack:
		return gains + 1, gains
	default:
		return gains - 1, gains
	}
}
