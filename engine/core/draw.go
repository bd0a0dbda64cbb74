package core

import (
	"crypto/sha256"
	"encoding/binary"

	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// dieOf returns an action's die, with the odds that its weights give now. A die is no state.
func (p *Player) dieOf(a *rules.Action) *dice.Die {
	if p.dice == nil {
		p.dice = make([]*dice.Die, len(p.rules.Random))
	}
	d, weighed := p.dice[a.Die], !p.sheet.Alarms.Has(a.WeightsAlarm)
	if d == nil || !weighed && p.forecast != nil { // The forecast may be tallying with the old one.
		stream, _ := p.sheet.Of(a.Stream).Int64()
		d, weighed = &dice.Die{Stream: dice.NewStream(p.seed, stream, 0)}, false
		p.dice[a.Die] = d
	}
	if !weighed {
		p.weigh(a, d)
	}
	return d
}

func (p *Player) weigh(a *rules.Action, d *dice.Die) {
	base := len(p.stack)
	for i := range a.Outcomes {
		p.stack = append(p.stack, p.sheet.Eval(a.Outcomes[i].Weight))
	}
	d.SetWeights(p.stack[base:])
	p.stack = p.stack[:base]
	if p.sheet.Faulted() {
		p.sheet.Alarms.Add(a.WeightsAlarm) // Each draw must hear of it.
	} else {
		p.sheet.Alarms.Remove(a.WeightsAlarm)
	}
}

// draw picks an action's next outcome by weight, or none if no weight is above 0.
func (p *Player) draw(a *rules.Action) *rules.Outcome {
	if len(a.Outcomes) == 0 {
		return nil
	}
	d := p.dieOf(a)
	p.hearFault()
	if len(d.Odds()) == 0 || p.rehearsing && p.byPlayer { // Nobody sees a draw before it counts.
		return nil
	}
	draws, _ := p.sheet.Of(a.Draws).Int64()
	return &a.Outcomes[d.Roll(draws)]
}

// nameStreams gives each action with outcomes a number made from its id. The
// save keeps that number, so a later rename does not change what will be drawn.
func (p *Player) nameStreams() {
	for _, a := range p.rules.Random {
		if !p.sheet.Is(a.Stream) {
			digest := sha256.Sum256([]byte(p.rules.Entries[a.Entry].ID))
			p.sheet.Set(a.Stream, decimal.FromInt(int64(binary.BigEndian.Uint64(digest[:])>>1)))
		}
	}
}

// reseed changes all draws from the present on.
func (p *Player) reseed(seed Seed) {
	if len(p.rules.Random) > 0 {
		p.moveAnchor() // Draws since the anchor are derived from the seed.
	}
	p.seed, p.dice = seed, nil
}
