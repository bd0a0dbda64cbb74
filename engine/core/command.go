package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Op is what a command does.
type Op = registry.Op

// The operations.
const (
	Act     = registry.Act
	Buy     = registry.Buy
	Sell    = registry.Sell
	Toggle  = registry.Toggle
	Choose  = registry.Choose
	Queue   = registry.Queue
	Unqueue = registry.Unqueue
)

// ParseOp is the inverse of Op.String.
func ParseOp(name string) (Op, bool) { return registry.ParseOp(name) }

// Switch is the `on` of a toggle.
type Switch uint8

// The positions that a toggle can ask for.
const (
	Flip Switch = iota
	On
	Off
)

// Command is what a player asks for.
type Command struct {
	Op     Op
	Target string
	// Count is a whole number from 1, or 0 when none is given. Max overrides it.
	Count  decimal.Decimal
	Max    bool
	Switch Switch
	// Value is what is chosen, or the place from 1 of the job to take out of the queue.
	Value decimal.Decimal
	// MaxPrice, unless it is nil, is the most that a purchase or an action may cost in all, by id. Of anything else it may cost nothing.
	MaxPrice map[string]decimal.Decimal
}

// Result is the answer to a command.
type Result struct {
	Refusal Refusal
	// Count is how many were bought, sold or done.
	Count decimal.Decimal
	// Unfinished says that "max" stopped at the most units that are worked out one by one, and more could be had.
	Unfinished bool
	// Drawn is what an action's outcomes brought, with those of the reactions that are part of it, or nil. Its Action is the command's target.
	Drawn *Drawn
}

// attempt is what is known of the one command, automation or completion under way.
type attempt struct {
	byPlayer, faulted bool
	// partOfCommand marks a reaction whose draws are told with those of the command that set it off.
	partOfCommand bool
	// rehearsing says that it will be taken back whatever comes of it.
	// If it is blind too, nothing is drawn, since nobody may see a draw before it counts.
	rehearsing, blind bool
	warp              Millis
	// short is the quantity for lack of which it was refused, and shortBy how much.
	short   *rules.Quantity
	shortBy decimal.Decimal
	// paid, if it is not nil, adds up what it pays of each price. Drawing is what it has drawn, if anyone will be told.
	paid    []decimal.Decimal
	drawing *Drawn
	// drawnAfter is what the reactions to it have drawn.
	drawnAfter []Drawn
}

func (p *Player) begin(a attempt) {
	p.attempt = a
	p.blind = a.rehearsing && a.byPlayer
	p.ledger.Begin()
}

// end keeps the attempt's changes or takes them all back.
func (p *Player) end(result Result) Result {
	if p.faulted {
		result.Refusal = Faulted
	}
	result.Drawn = p.takeDrawing()
	if result.Refusal != Accepted {
		result = Result{Refusal: result.Refusal}
	}
	if result.Refusal != Accepted || p.rehearsing {
		p.ledger.Rollback()
	} else {
		p.ledger.Commit()
		p.hearAll(p.drawnAfter)
	}
	p.byPlayer, p.rehearsing, p.blind, p.drawnAfter = false, false, false, nil
	return result
}

// Apply carries out a command at p.Now(), once Advance has arrived there. A
// refused one changes nothing. The time that a warp gives passes in the next Advance.
func (p *Player) Apply(c Command) Result {
	p.begin(attempt{byPlayer: true})
	p.bookPassage()
	result := p.end(p.attemptCommand(&c))
	if result.Refusal == Accepted {
		p.addPlay(p.warp)
		p.followKnownDates()
		p.settle()
	}
	if result.Drawn != nil {
		result.Drawn = p.answerWith(result.Drawn, &c)
	}
	return result
}

func (p *Player) attemptCommand(c *Command) Result {
	p.heading = p.now
	switch e := p.target(c); {
	case e == nil:
		return Result{Refusal: UnknownTarget}
	case !p.allows(e, c):
		return Result{Refusal: NotAllowed}
	case c.MaxPrice != nil:
		return p.performWithin(e, c)
	default:
		return p.perform(e, c)
	}
}

// target returns the entry that a command is about, or nil. To act on an item is to use it.
func (p *Player) target(c *Command) *rules.Entry {
	switch e := p.rules.ByID[c.Target]; {
	case e != nil && e.Form == registry.Use:
		return nil
	case e != nil && c.Op == Act && !e.Use.IsZero():
		return p.rules.Entries[e.Use.Index]
	default:
		return e
	}
}

func (p *Player) allows(e *rules.Entry, c *Command) bool {
	switch {
	case !e.Accepts(c.Op) || c.Count.Sign() < 0 || !c.Count.IsWhole():
		return false
	case c.Op == Toggle && e.Action != nil && (c.Switch == On || !p.sheet.Is(e.Action.Running)):
		return false
	case (c.Op == Queue || c.Op == Unqueue) && p.rules.Queue == nil:
		return false
	default:
		return c.wanted() == decimal.One || c.Op == Buy || c.Op == Sell || c.Op == Queue || c.Op == Act && !e.IsTimed() && e.Warp == nil
	}
}

// wanted is the count, or 0 for as many as can be had.
func (c *Command) wanted() decimal.Decimal {
	switch {
	case c.Max:
		return decimal.Zero
	case c.Count.IsZero():
		return decimal.One
	default:
		return c.Count
	}
}

func (p *Player) perform(e *rules.Entry, c *Command) Result {
	switch c.Op {
	case Act:
		return p.repeat((*acting)(e.Action), c.wanted())
	case Buy:
		return p.repeat((*buying)(e.Buyable), c.wanted())
	case Sell:
		if e.Item != nil {
			return p.repeat((*sellingItem)(e.Item), c.wanted())
		}
		return p.repeat((*selling)(e.Buyable), c.wanted())
	case Toggle:
		return Result{Refusal: p.toggle(e, c.Switch), Count: decimal.One}
	case Queue:
		return Result{Refusal: p.enqueue(e, c.wanted()), Count: decimal.One}
	case Unqueue:
		return Result{Refusal: p.unqueue(e.Action, c.Value), Count: decimal.One}
	default:
		return Result{Refusal: p.choose(e, c.Value), Count: decimal.One}
	}
}

func (p *Player) toggle(e *rules.Entry, to Switch) Refusal {
	switch {
	case e.Item != nil:
		return p.wear(e, to)
	case e.Action != nil:
		p.interrupt(e.Action)
	default:
		p.sheet.Set(e.Switch, formula.Truth(to == On || to == Flip && !p.sheet.Is(e.Switch)))
	}
	return Accepted
}

func (p *Player) choose(e *rules.Entry, value decimal.Decimal) Refusal {
	if e.OnStep(value) != value {
		return OutOfRange
	}
	p.sheet.Set(e.Choice, value)
	return Accepted
}
