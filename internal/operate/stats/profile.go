package stats

import (
	"context"
	"errors"
	"time"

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

func (p *profile) hasReached(milestone int64) bool {
	return int(milestone/8) < len(p.reached) && p.reached[milestone/8]&(1<<(milestone%8)) != 0
}

// markReached reports whether the milestone is a new one for them.
func (p *profile) markReached(milestone int64) bool {
	if p.hasReached(milestone) {
		return false
	}
	p.reached = append(p.reached, make([]byte, max(0, int(milestone/8)+1-len(p.reached)))...)
	p.reached[milestone/8] |= 1 << (milestone % 8)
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

// Remembered is a profile, as an export of its player shows it.
type Remembered struct {
	Began      time.Time `json:"began,omitzero"`
	ActiveDays []Date    `json:"activeDays"`
	// Milestones has the first id that each had.
	Milestones []string `json:"milestones"`
}

// Remembered returns what the statistics have stored of a player.
func (s *Statistics) Remembered(ctx context.Context, player record.PlayerID) (r Remembered, err error) {
	body, err := s.Store.Profile(ctx, player)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return r, err
	}
	var p profile
	if !unpack.Open(body, p.fields) {
		return r, nil
	}
	if p.began != 0 {
		r.Began = timeOf(p.began)
	}
	for ago := activity.Day(rememberedDays - 1); ago >= 0; ago-- {
		if p.days&(1<<ago) != 0 {
			r.ActiveDays = append(r.ActiveDays, Date(p.lastDay-ago))
		}
	}
	known, err := readRow[milestones](ctx, s, record.SumKey{Section: sectionMilestones})
	for i, origin := range known.origins {
		if p.hasReached(int64(i + 1)) {
			r.Milestones = append(r.Milestones, origin)
		}
	}
	return r, err
}
