package stats

import (
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
	"example.com/tickless/internal/rules/unpack"
)

// rememberedDays is how far back a profile knows on which days its player was active. Only a wrong clock needs more than one.
const rememberedDays = 63

// profile is what must be known of a player in order to count them once.
type profile struct {
	// began is 0 for a player who was imported, or who is older than the statistics.
	began record.Millis
	era   int64
	// lastDay is the latest on which they were active. Bit n of days is set if they were n days before it.
	lastDay activity.Day
	days    int64
	// playing has been as it is since changed.
	playing  bool
	changed  record.Millis
	stranded bool
	// reached has a bit for each milestone, and last is the one that they reached last.
	reached []byte
	last    int64
}

func (p *profile) fields(c *unpack.Codec) {
	c.Ints(&p.began, &p.era, &p.days, &p.changed, &p.last)
	unpack.Int(c, &p.lastDay)
	c.Flag(&p.playing)
	c.Flag(&p.stranded)
	unpack.Text(c, &p.reached)
}

// markActive reports whether the day is a new one for them.
func (p *profile) markActive(day activity.Day) bool {
	if day > p.lastDay {
		p.days, p.lastDay = p.days<<min(day-p.lastDay, rememberedDays+1), day
	}
	ago := p.lastDay - day
	if ago >= rememberedDays || p.days&(1<<ago) != 0 {
		return false
	}
	p.days |= 1 << ago
	return true
}

// markReached reports whether the milestone is a new one for them.
func (p *profile) markReached(milestone int64) bool {
	place, bit := int(milestone/8), byte(1)<<(milestone%8)
	if place >= len(p.reached) {
		p.reached = append(p.reached, make([]byte, place+1-len(p.reached))...)
	}
	if p.reached[place]&bit != 0 {
		return false
	}
	p.reached[place] |= bit
	p.last = milestone
	return true
}

// groups lists those whose progress they count in.
func (p *profile) groups() []int64 {
	if p.began == 0 {
		return nil
	}
	return []int64{everyone, p.era}
}

// lastSeen is the last day on which they were active, or else their first.
func (p *profile) lastSeen() activity.Day { return max(p.lastDay, activity.DayOf(p.began)) }
