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
	count func() curve.Curve
	// turn orders the lumps of one tick.
	turn int
	// random says that its count is what outcomes have brought.
	random bool
}

func (lump) isAny() bool        { return true }
func (l lump) isCost() bool     { return l.price != nil }
func (l lump) adds() bool       { return l.price == nil }
func (l lump) isGain() bool     { return l.price == nil && l.drive.item == nil }
func (l lump) isPurchase() bool { return l.drive.item != nil }
func (l lump) isStarved() bool  { return l.price != nil && l.price == l.drive.starved }

// total is all that the chosen lumps have added up to a tick.
func (s *stream) total(chosen func(lump) bool) curve.Curve {
	var total curve.Total
	for _, l := range s.lumps {
		if chosen(l) {
			total.Add(l.count(), l.by)
		}
	}
	return total.Curve()
}

func (p *planner) addLumps(d *drive) {
	starts := func() curve.Curve { return p.timed(d).starts }
	ends := func() curve.Curve { return p.timed(d).ends }
	add := func(q *rules.Quantity, l lump) {
		if s := p.stream(q); !l.by.IsZero() {
			s.lumps = append(s.lumps, l)
		}
	}
	pays, gains := p.turns(d)
	for _, price := range d.deal.Cost {
		add(price.Of, lump{drive: d, by: p.now(price.Next).Neg(), price: price, count: starts, turn: pays})
	}
	for _, gain := range d.sureGains() {
		add(gain.Of, lump{drive: d, by: p.now(gain.Amount), count: ends, turn: gains})
	}
	for _, h := range d.hauls {
		add(h.of, lump{drive: d, by: decimal.One, count: func() curve.Curve { return p.haul(d, h) }, turn: gains, random: true})
	}
	if d.item != nil && d.item.Units != nil {
		add(d.item.Units, lump{drive: d, by: decimal.One, count: ends, turn: gains})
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
	switch gains = 3*d.action.Order + 1; {
	case d.automation != nil:
		return pays, gains
	case d.backToBack:
		return gains + 1, gains
	default:
		return gains - 1, gains
	}
}
