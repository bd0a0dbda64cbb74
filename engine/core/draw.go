package core

import (
	"crypto/sha256"
	"encoding/binary"

	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// A die is never saved. It follows from the seed, the action's stream and the present odds.

// dicePage holds some dice in a row, so that a game with thousands costs a player only those in use.
type dicePage [dicePerPage]*dice.Die

const dicePerPage = 16

// die returns where the player keeps one of an action's dice, and whether it has only now been made.
func (p *Player) die(a *rules.Action, d rules.Die) (kept **dice.Die, isNew bool) {
	if p.dice == nil {
		p.dice = make([]*dicePage, p.rules.Dice/dicePerPage+1)
	}
	page := &p.dice[uint(d.Place)/dicePerPage]
	if *page == nil {
		*page = new(dicePage)
	}
	kept = &(*page)[uint(d.Place)%dicePerPage]
	if *kept != nil {
		return kept, false
	}
	stream, _ := p.sheet.Of(a.Stream).Int64()
	*kept = &dice.Die{Stream: dice.NewStream(p.seed, stream, d.Number)}
	return kept, true
}

// dieOf returns the die for an action's outcomes or for one of its rolls, with the odds that it has now.
func (p *Player) dieOf(a *rules.Action, c *rules.Chance) *dice.Die {
	die, isNew := p.die(a, c.Die)
	if !isNew && !p.sheet.Alarms.Has(c.Alarm) {
		return *die
	}
	p.newOdds = p.odds(c, p.newOdds)
	*die = (*die).With(p.newOdds)
	if p.sheet.Faulted() {
		p.sheet.Alarms.Add(c.Alarm) // Each draw then hears of the fault.
	} else {
		p.sheet.Alarms.Remove(c.Alarm)
	}
	return *die
}

func (p *Player) odds(c *rules.Chance, buffer dice.Odds) dice.Odds {
	if c.Likelihood != nil {
		return buffer.Chance(p.sheet.Eval(c.Likelihood))
	}
	var some [8]dice.Weight
	weights := some[:0]
	for _, run := range c.Weights {
		weights = append(weights, dice.Weight{Each: p.sheet.Eval(run.Weight), Choices: run.Outcomes})
	}
	return buffer.Weigh(weights)
}

func (p *Player) drawsOf(a *rules.Action) int64 {
	draws, _ := p.sheet.Of(a.Draws).Int64()
	return draws
}

// draw returns the next outcome, or a roll's result if it comes off. It is nil too if no outcome has a weight above 0.
func (p *Player) draw(a *rules.Action, c *rules.Chance) *rules.Result {
	die := p.dieOf(a, c)
	p.hearFault()
	if len(die.Odds()) == 0 || p.blind {
		return nil
	}
	if choice := die.Roll(p.drawsOf(a)); choice < len(c.Results) {
		return c.Results[choice]
	}
	return nil
}

// drawFrom returns the next number of a range.
func (p *Player) drawFrom(a *rules.Action, r *rules.Range) decimal.Decimal {
	least, most := p.read(r.Min), p.read(r.Max)
	if !least.Less(most) || p.blind {
		return decimal.Min(least, most)
	}
	die, _ := p.die(a, r.Die)
	return (*die).Between(least, most, p.drawsOf(a))
}

// nameStreams gives each action that draws a number made from its id. The
// save keeps that number, so a later rename does not change what will be drawn.
func (p *Player) nameStreams() {
	for _, a := range p.rules.Random {
		if !p.sheet.Is(a.Stream) {
			p.sheet.Set(a.Stream, numberFrom(p.rules.Entries[a.Entry].ID))
		}
	}
}

func numberFrom(id string) decimal.Decimal {
	digest := sha256.Sum256([]byte(id))
	return decimal.FromInt(int64(binary.BigEndian.Uint64(digest[:]) >> 1))
}

// reseed changes all draws from the present on.
func (p *Player) reseed(seed Seed) {
	if len(p.rules.Random) > 0 {
		p.anchorHere() // What was drawn since the anchor is derived from the seed.
	}
	p.seed, p.dice = seed, nil
}
