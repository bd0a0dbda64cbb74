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
	if p.dice[a.Die] == nil {
		stream, _ := p.sheet.Of(a.Stream).Int64()
		p.dice[a.Die] = &dice.Die{Stream: dice.NewStream(p.seed, stream, 0)}
		p.sheet.Alarms.Add(a.WeightsAlarm)
	}
	if p.sheet.Alarms.Has(a.WeightsAlarm) {
		p.weigh(a)
	}
	return p.dice[a.Die]
}

func (p *Player) weigh(a *rules.Action) {
	var room [8]dice.Weight
	weights := room[:0]
	for _, run := range a.Weights {
		weights = append(weights, dice.Weight{Each: p.sheet.Eval(run.Weight), Choices: run.Outcomes})
	}
	p.dice[a.Die] = p.dice[a.Die].Weighted(weights)
	if !p.sheet.Faulted() { // Else the alarm stays, so that each draw hears of the fault.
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
		p.anchorHere() // What was drawn since the anchor is derived from the seed.
	}
	p.seed, p.dice = seed, nil
}
