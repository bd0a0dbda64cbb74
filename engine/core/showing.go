package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// This file reads what a player is shown of an action before doing it.

// Span is the least and the most of a quantity that an action moves. They differ only for a range.
type Span struct {
	// Entry is the quantity's place in the registry's Entries.
	Entry       int
	Least, Most decimal.Decimal
}

// AppendGains appends an action's own gains, ranges included, before caps.
func (p *Player) AppendGains(gains []Span, action int) []Span {
	return p.appendSpans(gains, p.rules.Entries[action].Action.Gain)
}

// AppendTakes appends an action's own takes, however much the player has.
func (p *Player) AppendTakes(takes []Span, action int) []Span {
	return p.appendSpans(takes, p.rules.Entries[action].Action.Takes)
}

// DrawnSpans returns the gains and takes of one of an action's outcomes and then rolls, which count from 0.
func (p *Player) DrawnSpans(action, place int) (gains, takes []Span) {
	result := p.rules.Entries[action].Action.Results[1+place]
	return p.appendSpans(nil, result.Gain), p.appendSpans(nil, result.Takes)
}

func (p *Player) appendSpans(spans []Span, amounts []rules.Amount) []Span {
	for i := range amounts {
		amount := &amounts[i]
		if amount.Range == nil {
			sure := p.peek(amount.Amount)
			spans = append(spans, Span{amount.Of.Entry, sure, sure})
			continue
		}
		most := p.peek(amount.Range.Max)
		low, high := p.amountFor(amount, decimal.Min(p.peek(amount.Range.Min), most)), p.amountFor(amount, most)
		spans = append(spans, Span{amount.Of.Entry, decimal.Min(low, high), decimal.Max(low, high)})
	}
	return spans
}

// amountFor is what a range comes to, after effects, if a number is drawn.
func (p *Player) amountFor(amount *rules.Amount, drawn decimal.Decimal) decimal.Decimal {
	defer p.sheet.Jot(p.rules.Drawn, p.sheet.Of(p.rules.Drawn))
	p.sheet.Jot(p.rules.Drawn, drawn)
	return p.peek(amount.Amount)
}

// Completions counts an action's completions across resets.
func (p *Player) Completions(action int) decimal.Decimal {
	return p.completions(p.rules.Entries[action].Action)
}

// SupposeFight returns how a fight with a foe would begin now. Nothing is checked or paid.
func (p *Player) SupposeFight(foe int) Fight {
	p.begin(attempt{byPlayer: true, rehearsing: true})
	defer p.end(Result{})
	for _, fights := range [...][]*rules.Action{p.rules.Fight.Foes, p.rules.Fight.Dungeons} {
		for _, a := range fights {
			p.halt(a)
		}
	}
	p.endFight()
	p.sheet.Set(p.rules.Entries[foe].Action.Running, decimal.One)
	fight, _ := p.Fight()
	return fight
}
