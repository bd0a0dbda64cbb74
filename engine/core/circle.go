package core

import (
	"math/bits"

	"example.com/tickless/engine/core/internal/orbit"
)

const (
	// A search for an orbit steps up to shortestSearch ticks, and twice as many after each failure.
	shortestSearch, mostDoublings = 2048, 6
	// firstSearchAfter is the work that play must cost before the first. It quadruples with each failure.
	firstSearchAfter = 2048
)

// seekOrbit steps a clone, to see whether play has begun to repeat.
func (p *Player) seekOrbit() *orbit.Orbit {
	if len(p.rules.Timed)+len(p.rules.Automations) == 0 {
		return nil
	}
	scout := p.Clone()
	defer func() { p.steps += scout.steps }()
	length := int64(shortestSearch) << min(p.seeking.strikes, mostDoublings)
	recording := orbit.Record(p.rules, scout.sheet, p.clock, 2*length)
	for scout.steps < length && scout.deeds < mostScoutedDeeds && !recording.Hopeless() {
		scout.now++ // So that whatever notes the real time is seen to change.
		scout.tick()
		if found := recording.Step(&scout.flow, p.goals); found != nil {
			for range found.Ticks {
				scout.tick()
			}
			if found.Confirms(scout.sheet) {
				return found
			}
			break
		}
	}
	return nil
}

// mostScoutedDeeds ends a search in a game whose every tick does thousands.
const mostScoutedDeeds = 1 << 18

// circle moves along the orbit towards target: to the last whole lap before it, or else one tick.
// The present is always derived from the end of a lap, never from the lap before.
func (p *Player) circle(target Millis) {
	if p.orbit == nil {
		if p.orbit = p.seekOrbit(); p.orbit == nil {
			p.seeking = backoff{firstSearchAfter << (2 * (p.seeking.strikes + 1)), min(p.seeking.strikes+1, mostDoublings)}
			p.tick()
			return
		}
	}
	if len(p.lookouts) > 0 {
		target = p.watchedTarget(target)
	}
	length := p.lapLength()
	laps := min((target-p.anchor)/length, p.orbit.Laps)
	if p.anchor+laps*length <= p.clock {
		o, a := p.orbit, p.anchor
		p.tick()
		p.orbit, p.anchor = o, a
		return
	}
	p.orbit.Show(laps, p.sheet, &p.ledger)
	if p.setClock(p.anchor + laps*length); laps == p.orbit.Laps {
		// The next search need only be long enough for this lap.
		p.seeking = backoff{firstSearchAfter, int64(bits.Len64(uint64(p.orbit.Ticks / shortestSearch)))}
		p.dropAnchor()
	}
}

func (p *Player) lapLength() Millis { return p.orbit.Ticks * p.rules.Registry.Tick }
