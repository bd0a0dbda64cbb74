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
	Act    = registry.Act
	Buy    = registry.Buy
	Sell   = registry.Sell
	Toggle = registry.Toggle
	Choose = registry.Choose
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
	Value  decimal.Decimal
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
	// Drawn is what an action's outcomes brought, or nil.
	Drawn *Drawn
}

// attempt is what is known of the one command, automation or completion under way.
type attempt struct {
	byPlayer, faulted bool
	// rehearsing says that it will be taken back whatever comes of it.
	rehearsing bool
	warp       Millis
	// short is the quantity for lack of which it was refused, and shortBy how much.
	short   *rules.Quantity
	shortBy decimal.Decimal
	// paid, if it is not nil, adds up what it pays of each price. Drawing is what it has drawn, if anyone will be told.
	paid    []decimal.Decimal
	drawing *Drawn
}

func (p *Player) begin(a attempt) {
	p.attempt = a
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
	}
	p.byPlayer, p.rehearsing = false, false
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
		p.followRealClock()
		p.settle()
	}
	if result.Drawn != nil {
		p.conceal(result.Drawn)
	}
	return result
}

func (p *Player) attemptCommand(c *Command) Result {
	p.heading = p.now
	switch e := p.rules.ByID[c.Target]; {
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

func (p *Player) allows(e *rules.Entry, c *Command) bool {
	switch {
	case !e.Accepts(c.Op) || c.Count.Sign() < 0 || !c.Count.IsWhole():
		return false
	case c.Op == Toggle && e.Action != nil && (c.Switch == On || !p.sheet.Is(e.Action.Running)):
		return false
	default:
		return c.wanted() == decimal.One || c.Op == Buy || c.Op == Sell || c.Op == Act && e.Duration == nil && e.Warp == nil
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
		return p.repeat((*buying)(e.Item), c.wanted())
	case Sell:
		return p.repeat((*selling)(e.Item), c.wanted())
	case Toggle:
		p.toggle(e, c.Switch)
		return Result{Count: decimal.One}
	default:
		return Result{Refusal: p.choose(e, c.Value), Count: decimal.One}
	}
}

func (p *Player) toggle(e *rules.Entry, to Switch) {
	if e.Action != nil {
		p.cancel(e.Action)
		return
	}
	p.sheet.Set(e.Switch, formula.Truth(to == On || to == Flip && !p.sheet.Is(e.Switch)))
}

func (p *Player) choose(e *rules.Entry, value decimal.Decimal) Refusal {
	if p.withinRange(e, value) != value {
		return OutOfRange
	}
	p.sheet.Set(e.Choice, value)
	return Accepted
}

func (p *Player) withinRange(setting *rules.Entry, value decimal.Decimal) decimal.Decimal {
	return decimal.Max(setting.Min.Expr.Eval(p.sheet), decimal.Min(value, setting.Max.Expr.Eval(p.sheet)))
}
