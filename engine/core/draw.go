package core

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// draw picks one of an action's outcomes by weight, or none if no weight is above 0.
func (p *Player) draw(a *rules.Action) *rules.Outcome {
	total := decimal.Zero
	for _, outcome := range a.Outcomes {
		total = total.Add(p.read(outcome.Weight))
	}
	if total.IsZero() || p.rehearsing && p.byPlayer { // Nobody sees a draw before it counts.
		return nil
	}
	stream, _ := p.sheet.Of(a.Stream).Int64()
	draws, _ := p.sheet.Of(a.Draws).Int64()
	p.sheet.Raise(a.Draws, decimal.One)

	point, reached := chance(p.seed, stream, draws).Mul(total), decimal.Zero
	for i := range a.Outcomes {
		if reached = reached.Add(p.read(a.Outcomes[i].Weight)); point.Less(reached) {
			return &a.Outcomes[i]
		}
	}
	panic("core: a draw fell outside its weights")
}

// chance is a number from 0 up to 1, in steps of 1e-18. Test vectors freeze it.
func chance(seed Seed, stream, draws int64) decimal.Decimal {
	var message [48]byte
	copy(message[:], seed[:])
	binary.BigEndian.PutUint64(message[32:], uint64(stream))
	binary.BigEndian.PutUint64(message[40:], uint64(draws))
	digest := sha256.Sum256(message[:])
	scaled, _ := bits.Mul64(binary.BigEndian.Uint64(digest[:]), 1e18)
	return decimal.New(int64(scaled), -18)
}

// nameStreams gives each action with outcomes a number made from its id. The
// save keeps that number, so a later rename does not change what will be drawn.
func (p *Player) nameStreams() {
	for _, e := range p.rules.Entries {
		if a := e.Action; a != nil && a.Stream.Exists() && !p.sheet.Is(a.Stream) {
			digest := sha256.Sum256([]byte(e.ID))
			p.sheet.Set(a.Stream, decimal.FromInt(int64(binary.BigEndian.Uint64(digest[:])>>1)))
		}
	}
}
