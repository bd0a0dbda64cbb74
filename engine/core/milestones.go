package core

import "example.com/tickless/engine/core/internal/sheet"

// milestones tells a listener which of the game's milestones a player reaches.
type milestones struct {
	listener func(entry int, at Millis)
	// told holds the places, among the milestones, of those that it has heard of.
	told sheet.Bits
}

// ListenForMilestones has each milestone reported once, with the real moment of the tick or the command that reached it.
// Those that the player has already are reported before it returns. See registry.Entry.IsMilestone.
func (p *Player) ListenForMilestones(listener func(entry int, at Millis)) {
	p.milestones = &milestones{listener, sheet.NewBits(len(p.rules.Milestones))}
	for place := range p.rules.Milestones {
		p.sheet.Alarms.Add(p.rules.Reaching.First + place)
	}
	p.tellMilestones(false)
}

// tellMilestones follows a tick, or else a change from outside.
func (p *Player) tellMilestones(afterTick bool) {
	m, alarms := p.milestones, p.rules.Reaching
	if m == nil {
		return
	}
	for alarm := p.sheet.Alarms.Between(alarms.First, alarms.End, -1); alarm >= 0; alarm = p.sheet.Alarms.Between(alarm+1, alarms.End, -1) {
		p.sheet.Alarms.Remove(alarm)
		place := alarm - alarms.First
		entry := p.rules.Milestones[place]
		if m.told.Has(place) || !p.hasReached(entry) {
			continue
		}
		m.told.Add(place)
		if afterTick {
			m.listener(entry, p.realTimeOf(p.clock))
		} else {
			m.listener(entry, p.now)
		}
	}
}

func (p *Player) hasReached(entry int) bool {
	e := p.rules.Entries[entry]
	if e.Achievement != nil {
		return p.sheet.Is(e.Achievement.Won)
	}
	return p.sheet.Is(e.Deal.Count) || p.sheet.Is(e.Deal.Earlier)
}
