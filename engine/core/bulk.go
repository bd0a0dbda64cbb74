package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// mostSingles is how many units one command prices one by one.
const mostSingles = 10_000

var (
	mostSinglesCount = decimal.FromInt(mostSingles)
	// endless stands for a count that nothing limits.
	endless = decimal.Largest
)

// deed is something that a command can do a number of times.
type deed interface {
	// check says whether one more would be accepted.
	check(p *Player) Refusal
	// steady says that doing it changes none of its own formulas.
	steady() bool
	// batch returns how many of want can be done in closed form now, or 0. Final
	// says that a refusal, not the closed form's reach, is what holds it below want.
	batch(p *Player, want decimal.Decimal) (n decimal.Decimal, final bool)
	do(p *Player, n decimal.Decimal)
}

// repeat does what count singles in a row would. A count of 0 is "max".
// Its caller takes everything back on a refusal.
func (p *Player) repeat(d deed, count decimal.Decimal) Result {
	done, want := decimal.Zero, count
	if count.IsZero() {
		want = endless
	}
	refusal := d.check(p)
	if refusal == Accepted && !d.steady() && mostSinglesCount.Less(count) {
		return Result{Refusal: TooMany}
	}
	for singles := 0; refusal == Accepted && !p.faulted; singles++ {
		n, final := p.nextBatch(d, want, done)
		if n.IsZero() && singles >= mostSingles {
			refusal = TooMany
			break
		}
		n = decimal.Max(n, decimal.One)
		d.do(p, n)
		p.countDeed()
		done = done.Add(n)
		if want != endless {
			want = want.Sub(n)
		}
		if want.IsZero() || final && want == endless {
			break
		}
		refusal = p.checkNext(d, final, want == endless)
	}
	if count.IsZero() && !done.IsZero() {
		refusal = Accepted
	}
	return Result{refusal, done}
}

func (p *Player) nextBatch(d deed, want, done decimal.Decimal) (n decimal.Decimal, final bool) {
	if want == decimal.One || !d.steady() {
		return decimal.Zero, false
	}
	if n, final = d.batch(p, want); n == endless {
		n = mostSinglesCount.Sub(done)
	}
	return decimal.Max(n, decimal.Zero), final
}

// checkNext is check after some have been done.
func (p *Player) checkNext(d deed, final, forMax bool) Refusal {
	faulted := p.faulted
	refusal := d.check(p)
	switch {
	case p.faulted && !faulted && forMax:
		p.faulted = false // "max" stops short of the unit that would fault.
		return Faulted
	case refusal == Accepted && final:
		return CannotAfford // Only rounding leaves a unit's price after a full batch.
	default:
		return refusal
	}
}

// checkDeal goes through a deal's checks, and gives the refusal of the first that fails.
func (p *Player) checkDeal(d *rules.Deal) Refusal {
	for i := range d.Checks {
		check := &d.Checks[i]
		if check.Kind == rules.Allowed && !p.byPlayer || p.holds(check.Holds) {
			continue
		}
		if p.rehearsing && check.Kind == rules.Funds && p.short == nil {
			p.fallShort(check.Price, p.read(check.Price.Next))
		}
		return refusalOf[check.Kind]
	}
	return Accepted
}

func (p *Player) fallShort(price *rules.Price, bill decimal.Decimal) {
	p.short, p.shortBy = price.Of, bill.Sub(p.sheet.Get(price.Of.Balance()))
}
