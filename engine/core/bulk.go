package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

const (
	// mostSingles is how many units one command works out one by one.
	mostSingles = 1_000_000
	// singlesPerTidying is how many of them pass before the record of their changes is shortened.
	singlesPerTidying = 1024
)

var (
	mostSinglesCount = decimal.FromInt(mostSingles)
	// unlimitedMax is what "max" means where nothing limits it.
	unlimitedMax = decimal.FromInt(10_000)
	// endless stands for a count that nothing limits.
	endless = decimal.Largest
)

// repeatable is something that a command can do a number of times.
type repeatable interface {
	// check says whether one more would be accepted.
	check(p *Player) Refusal
	bulk() *rules.Bulk
	// batch returns how many of want could be done at once, if none of its formulas changed on the way.
	// Final says that the next unit would be refused. Otherwise a further batch may follow.
	batch(p *Player, want decimal.Decimal) (n decimal.Decimal, final bool)
	// deal returns the deal whose prices it pays or refunds.
	deal() *rules.Deal
	do(p *Player, n decimal.Decimal)
}

// repeat does what count singles in a row would. A count of 0 is "max".
// Its caller takes everything back on a refusal.
func (p *Player) repeat(d repeatable, count decimal.Decimal) Result {
	if refusal := d.check(p); refusal != Accepted || p.faulted {
		return Result{Refusal: refusal}
	}
	switch b := d.bulk(); {
	case count == decimal.One:
		p.doSome(d, count)
		return Result{Count: count}
	case !count.IsZero():
		return p.doMany(d, count, false)
	case b.Unchecked && (!b.Rationed || !p.byPlayer):
		return p.doMany(d, unlimitedMax, true)
	default:
		return p.doMany(d, endless, true)
	}
}

func (p *Player) doSome(d repeatable, n decimal.Decimal) {
	d.do(p, n)
	p.countExecution(d.deal().Entry)
}

// doMany does up to want, of which the first would be accepted, in as few batches as it can.
func (p *Player) doMany(d repeatable, want decimal.Decimal, forMax bool) Result {
	var result Result
	start, batches := p.ledger.Mark(), batcher{repeatable: d, patience: shortCount}
	before, tooMany := p.cost, !forMax && mostSinglesCount.Less(want)
	for goes := 1; result.Refusal == Accepted && !p.faulted; goes++ {
		n, final := batches.next(p, want)
		switch {
		case n == endless:
			p.ledger.Undo(start)
			clear(p.paid)
			return p.doMany(d, unlimitedMax, true)
		case tooMany && batches.hopeless():
			return Result{Refusal: TooMany}
		}
		p.doSome(d, n)
		result.Count = result.Count.Add(n)
		if want != endless {
			want = want.Sub(n)
		}
		if want.IsZero() || final && forMax {
			break
		}
		result.Refusal = p.checkNext(d, final, forMax)
		if result.Refusal == Accepted && p.cost-before >= mostSingles*executionCost && !result.Count.Less(mostSinglesCount) {
			result.Refusal, result.Unfinished = TooMany, forMax
		}
		if goes%singlesPerTidying == 0 {
			p.ledger.Tidy(start)
		}
	}
	switch {
	case forMax:
		result.Refusal = Accepted
	case tooMany && result.Refusal != Accepted && (!d.deal().FixedPrices || !p.hasClosedSum(d.deal())):
		result.Refusal = TooMany
	}
	return result
}

// checkNext is check after some have been done.
func (p *Player) checkNext(d repeatable, final, forMax bool) Refusal {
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
