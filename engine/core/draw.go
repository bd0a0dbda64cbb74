package core

import (
	"crypto/sha256"
	"encoding/binary"

	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// die is what a player keeps at hand to draw one action's outcomes. It is no state.
type die struct {
	dice.Stream
	odds dice.Odds
}

// dieOf returns an action's die, with the odds that its weights give now.
func (p *Player) dieOf(a *rules.Action) *die {
	if p.dice == nil {
		p.dice = make([]*die, len(p.rules.Random))
	}
	d := p.dice[a.Die]
	if d == nil {
		stream, _ := p.sheet.Of(a.Stream).Int64()
		d = &die{Stream: dice.NewStream(p.seed, stream, 0)}
		p.dice[a.Die] = d
		p.sheet.Alarms.Add(a.WeightsAlarm)
	}
	if p.sheet.Alarms.Has(a.WeightsAlarm) {
		p.weigh(a, d)
	}
	return d
}

func (p *Player) weigh(a *rules.Action, d *die) {
	base := len(p.stack)
	for i := range a.Outcomes {
		p.stack = append(p.stack, p.sheet.Eval(a.Outcomes[i].Weight))
	}
	d.odds, p.stack = d.odds.Weigh(p.stack[base:]), p.stack[:base]
	if p.sheet.Faulted() {
		p.hearFault() // The alarm stays, so that each draw hears of it.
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
	if len(d.odds) == 0 || p.rehearsing && p.byPlayer { // Nobody sees a draw before it counts.
		return nil
	}
	draws, _ := p.sheet.Of(a.Draws).Int64()
	return &a.Outcomes[d.Pick(d.odds, draws)]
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
