package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// This file tells what happened on the way to a tick. It reads only the curves
// that the forecast has anyway, so asking changes no event and no balance.

// Book adds all that was bought, spent, drawn and spilled from the anchor to a tick before the event.
func (f *Forecast) Book(tick int64, l *ledger.Ledger) {
	p := f.planner
	if tick == 0 || len(p.drives) == 0 && !p.game.HasLimits {
		return
	}
	for _, s := range p.streams {
		for _, each := range s.lumps {
			switch {
			case each.drawnGain != nil:
				l.Book(&s.Account, ledger.LineDrawn, each.addedBy(tick))
			case each.isPurchase() && each.isCost():
				l.Book(&s.Account, ledger.LineSpent, each.addedBy(tick))
			case each.isPurchase():
				l.Book(&s.Account, ledger.LineBought, each.addedBy(tick))
			}
		}
		if p.atCap.Has(s.Index) {
			l.Book(&s.Account, ledger.LineSpilled, p.spilled(s, tick))
		}
	}
}

func (l lump) addedBy(tick int64) decimal.Decimal { return l.count().At(tick).Mul(l.by) }

// spilled is by how much a full store would have risen without its cap, less what it did rise.
func (p *planner) spilled(s *stream, tick int64) decimal.Decimal {
	net := s.net
	for _, leg := range s.Legs {
		if p.pins(leg) {
			net = net.Net(p.signed(leg))
		}
	}
	offered := net.SumBefore(tick)
	for _, l := range slices.Concat(s.lumps, s.lost) {
		offered = offered.Add(l.addedBy(tick))
	}
	return atLeastZero(offered.Sub(s.balance.At(tick).Sub(s.start)))
}

// DrawListener is told of draws that were tallied.
type DrawListener interface {
	Drew(a *rules.Action, times decimal.Decimal)
	// Won follows it for each resource that they brought.
	Won(a *rules.Action, q *rules.Quantity, kept, spilled decimal.Decimal)
}

// TellDraws tells of those after one tick, and up to another.
func (f *Forecast) TellDraws(from, to int64, listener DrawListener) {
	p := f.planner
	for _, d := range p.drives {
		if !d.countsDraws || d.ends.At(from) == d.ends.At(to) {
			continue
		}
		listener.Drew(d.action, d.ends.At(to).Sub(d.ends.At(from)))
		for _, h := range d.drawnGains {
			total := p.drawnGain(d, h)
			if amount := total.At(to).Sub(total.At(from)); len(p.stream(h.of).lost) > 0 {
				listener.Won(d.action, h.of, decimal.Zero, amount)
			} else {
				listener.Won(d.action, h.of, amount, decimal.Zero)
			}
		}
	}
}
