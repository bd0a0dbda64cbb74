package core

import (
	"errors"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/decimal"
)

// StepEveryTick is Advance with no forecast, to hold the forecasts to.
func (p *Player) StepEveryTick(now Millis) {
	for arrived := false; !arrived; {
		p.stepping.wait, p.seeking.wait, p.timeIsWatched, p.recording = never, never, true, nil
		arrived = p.Advance(now, 1)
	}
	p.bookPassage()
	p.idle = 0
	p.stepping.wait, p.seeking.wait, p.timeIsWatched = 0, 0, false
}

// JumpEagerly is Advance with no backing off, so that every forecast that can be made is tried.
func (p *Player) JumpEagerly(now Millis) {
	for arrived, eager := false, 100; !arrived; eager-- {
		if eager%25 == 0 && eager >= 0 && p.forecast == nil {
			p.seeking = backoff{}
		} else if eager > 0 && p.forecast == nil {
			p.stepping, p.caution = backoff{wait: min(p.stepping.wait, 1)}, backoff{}
		}
		arrived = p.Advance(now, 1)
	}
}

// Become makes p the other player.
func (p *Player) Become(other *Player) { *p = *other }

// Singles does a command's count one at a time and settles once, at the end.
func (p *Player) Singles(c Command) (refusal Refusal, done decimal.Decimal) {
	defer p.settle()
	single := Command{Op: c.Op, Target: c.Target}
	for ; c.Max || done.Less(c.Count); done = done.Add(decimal.One) {
		p.begin(attempt{byPlayer: true})
		if refusal = p.end(p.attemptCommand(&single)).Refusal; refusal != Accepted {
			break
		}
		if done == unlimitedMax {
			panic(ErrTooLong)
		}
	}
	if c.Max && !done.IsZero() {
		return Accepted, done
	}
	return refusal, done
}

// ErrTooLong ends a trial whose counts or numbers have outgrown what it is compared with.
var ErrTooLong = errors.New("too much to do one by one")

// InOrbit reports whether play has been found to repeat.
func (p *Player) InOrbit() bool { return p.orbit != nil }

// SaveWithLapsOf is Save, with the laps marked as those of another arithmetic.
func (p *Player) SaveWithLapsOf(arithmetic byte) []byte {
	save := p.Save()
	save[len(save)-len(p.appendLaps(nil))] = arithmetic
	return save
}

// StepShakily is StepEveryTick that now and then changes the 29th digit of each balance that is so long.
func (p *Player) StepShakily(now Millis) {
	for arrived := false; !arrived; arrived = p.now == now {
		p.StepEveryTick(min(now, p.now+64*p.rules.Registry.Tick))
		for _, q := range p.rules.Quantities {
			if balance := p.sheet.Get(q.Balance()); balance.Digits() >= 29 {
				p.ledger.Put(&q.Account, balance.Sub(balance.Shift(-28)), ledger.Set)
			}
		}
	}
}
