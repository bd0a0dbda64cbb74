package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// This file keeps the books of an absence: the sums of what was made, used, drawn and spilled. They are cells that no formula reads, so saves,
// refusals, renames and skipped laps treat them as they do any number.
//
// The ledger books each change as it is made. A jump, or a stretch of idle ticks, is booked
// whole when it ends, so that the sums have the same digits however often it was interrupted.
//
// A return closes the books, unless laps are being followed: those stay good for the next
// absence only if they are booked throughout. The next change from outside then ends both.

// bookPassage books the jump or the idle stretch that is under way. It must come
// before a change from outside, and be followed by a new anchor or taken back.
func (p *Player) bookPassage() {
	switch {
	case !p.ledger.KeepsBooks:
	case p.forecast != nil:
		p.forecast.Book(p.ticksFromAnchor(), &p.ledger)
	case p.idle > 0:
		p.computeFlow()
		p.bookSpills(p.idle)
	}
}

// bookStep books the spills of a step up to a clock. Its flow has been computed, and is that of each of its ticks.
func (p *Player) bookStep(clock Millis, ended bool) {
	if !p.ledger.KeepsBooks || !p.rules.HasLimits {
		return
	}
	p.idle += (clock - p.clock) / p.rules.Registry.Tick
	if ended {
		p.bookSpills(p.idle)
		p.idle = 0
	}
}

func (p *Player) bookSpills(ticks int64) {
	for i, q := range p.rules.Flowing {
		stock := &p.flow.Stocks[i]
		if !stock.Overflows {
			continue
		}
		spilled := stock.Spilled
		if ticks > 1 {
			spilled = spilled.Mul(decimal.FromInt(ticks))
		}
		p.ledger.Book(&q.Account, ledger.LineSpilled, spilled)
	}
}

// anchorHere makes the present the anchor, with all before it booked.
func (p *Player) anchorHere() {
	p.bookPassage()
	p.moveAnchor()
}

// withBooksUpToDate calls look as if the jump or idle stretch under way had been booked.
func (p *Player) withBooksUpToDate(look func()) {
	p.ledger.Begin()
	p.bookPassage()
	look()
	p.ledger.Rollback()
}

// openBooks starts every sum from 0. A lap that was recorded without books is given up.
func (p *Player) openBooks() {
	if !p.ledger.KeepsBooks {
		p.moveAnchor()
		return
	}
	var sums []sheet.Moved
	p.withBooksUpToDate(func() {
		for _, in := range p.rules.Books {
			if p.sheet.Is(in) && p.rules.StoredAt(in.Cell()).Field != rules.FieldHalt {
				sums = append(sums, p.sheet.Moving(in.Cell()))
			}
		}
	})
	for _, sum := range sums {
		p.sheet.Raise(p.rules.StoredAt(sum.Cell).Input, sum.From.Neg())
	}
	if p.orbit != nil {
		p.orbit = p.orbit.Minus(sums)
	}
	if p.recording != nil {
		p.recording.Subtract(sums)
	}
}

func (p *Player) closeBooks() {
	p.ledger.KeepsBooks = false
	for _, in := range p.rules.Books {
		p.sheet.Set(in, decimal.Zero)
	}
}

// forgetDormantBooks drops what an absence knew of entries that the content has lost.
func (p *Player) forgetDormantBooks() {
	before := len(p.dormant)
	p.dormant = slices.DeleteFunc(p.dormant, func(r record) bool { return r.Field.IsBooked() || r.Field&rules.AsLeft != 0 })
	if len(p.dormant) < before {
		p.patchBits = booksForgotten
	}
}

// openingBalance is what the player left, in the units of today.
func (p *Player) openingBalance(q *rules.Quantity) decimal.Decimal {
	return p.absence.left.Get(q.Balance()).Sub(p.sheet.Of(q.Line(ledger.LineRestored)))
}

// kindsOfCheck is an upper bound on the kinds of check. A halt is booked as a kind and a price, which other content can still read.
const kindsOfCheck = 8

// bookHalt notes why a repeating action has not started again, since the reason may be gone when the player returns.
func (p *Player) bookHalt(a *rules.Action) {
	if !p.ledger.KeepsBooks || !a.Halt.Exists() {
		return
	}
	if check := p.obstacle(a); check != nil {
		price := max(slices.Index(a.Cost, check.Price), 0)
		p.sheet.Set(a.Halt, decimal.FromInt(int64(1+int(check.Kind)+kindsOfCheck*price)))
	}
}

// bookedHalt returns the check that bookHalt has noted, or nil.
func (p *Player) bookedHalt(a *rules.Action) *rules.Check {
	code, _ := p.sheet.Of(a.Halt).Int64()
	if code <= 0 {
		return nil
	}
	check := &rules.Check{Kind: rules.CheckKind((code - 1) % kindsOfCheck)}
	if price := (code - 1) / kindsOfCheck; check.Kind == rules.Funds && price < int64(len(a.Cost)) {
		check.Price = a.Cost[price]
	}
	return check
}

// obstacle returns the first check that keeps an action from starting by itself, or nil.
func (p *Player) obstacle(a *rules.Action) *rules.Check {
	for i := range a.Checks {
		if check := &a.Checks[i]; check.Kind != rules.Idle && check.Kind != rules.Allowed && p.peek(check.Holds).IsZero() {
			return check
		}
	}
	return nil
}
