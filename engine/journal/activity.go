package journal

import (
	"context"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/activity"
)

// RecordActivity has the player's commits count in the statistics. Call it straight after loading them.
func (p *Player) RecordActivity() {
	p.recording = true
	p.Listen(p.listener)
	if p.Player != nil {
		loading := true // What they have already was recorded when they reached it.
		p.ListenForMilestones(func(entry int, at record.Millis) {
			if !loading {
				p.recordMilestone(p.Player, entry, at)
			}
		})
		loading = false
	}
}

// coreListener passes each change to all that listen. It is nil if nothing does.
func (p *Player) coreListener() func(core.Entry) {
	switch {
	case !p.recording:
		return p.listener
	case p.listener == nil:
		return p.activity.Hear
	}
	return func(change core.Entry) {
		p.activity.Hear(change)
		p.listener(change)
	}
}

// followMilestones records all those of a new state, which may have reached some as it was made.
func (p *Player) followMilestones(state *core.Player) {
	if p.recording {
		state.ListenForMilestones(func(entry int, at record.Millis) { p.recordMilestone(state, entry, at) })
	}
}

func (p *Player) recordMilestone(state *core.Player, entry int, at record.Millis) {
	p.activity.Add(activity.Fact{Kind: activity.Reached, At: at, Era: p.Era, ID: state.Game().Registry().Entries[entry].ID})
}

func (p *Player) recordEvent(e *Event) {
	if !p.recording {
		return
	}
	if e.IsCommand() {
		p.activity.Act(e.At)
		return
	}
	add := func(kind activity.Kind) { p.activity.Add(activity.Fact{Kind: kind, At: e.At, Era: e.Era}) }
	switch {
	case e.Kind == Returned, e.Kind == Began && p.Lease.Server != 0:
		p.activity.Act(e.At)
		add(activity.Arrived)
	case e.Kind == Joined:
		add(activity.Arrived)
	case e.Kind == Left:
		add(activity.Departed)
	case e.Kind == Switched:
		add(activity.Switched)
	case p.Lease.Server == 0 || e.Kind == Granted || e.Kind == Restored:
		p.activity.Hurry() // No later commit may come to report this one.
	}
	if e.Passed > e.Era {
		add(activity.Stranded)
	}
}

// recordStart comes before anything else that is recorded of a new player.
func (p *Player) recordStart(at record.Millis) {
	if p.recording {
		p.activity.Add(activity.Fact{Kind: activity.Began, At: at, Era: p.Era})
	}
}

func (p *Player) recordFaults(faults []core.Fault) []core.Fault {
	for i := 0; i < len(faults) && p.recording; i++ {
		p.activity.Fault(faults[i], p.Now())
	}
	return faults
}

// recordEndOfEra comes before a change of content, after which ids and units may mean something else.
func (p *Player) recordEndOfEra() {
	if p.recording {
		p.TakeFaults()
		p.activity.EndEra(p.Now(), p.Era)
	}
}

// putReport writes one if it is due.
func (p *Player) putReport() {
	if p.recording {
		p.TakeFaults()
	}
	if report := p.activity.Take(p.Now(), p.Era); report != nil {
		p.Put(record.SideRow{Topic: record.Reports, Number: p.Revision, Body: report})
	}
}

// LastReport is that of a player who is erased at a moment. It is nil for one who has not begun.
func (c *Contents) LastReport(stored record.Stored, at record.Millis) []byte {
	if stored.Revision == 0 {
		return nil
	}
	p := c.Blank(stored.Key.Player(), stored)
	p.baseSum = checksum(0, stored.Save)
	_, _ = p.readState(stored.State) // A damaged state carries nothing.
	p.activity.Add(activity.Fact{Kind: activity.Erased, At: at})
	return p.activity.Take(at, p.Era)
}

// Origins returns what gives, for an id of one era, the name by which its entry is known in all eras.
func (c *Contents) Origins(ctx context.Context, era int) (func(id string) string, error) {
	if era < 1 {
		return nil, fmt.Errorf("%w: there is no content number %d", ErrDamaged, era)
	}
	g := &c.genealogy
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := c.trace(ctx, era); err != nil {
		return nil, err
	}
	return g.eras[era-1].origin, nil
}
