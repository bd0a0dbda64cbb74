package core

import (
	"example.com/tickless/engine/core/internal/orbit"
)

const (
	// firstMarkAfter is the work, in ticks, that play must cost before a lap is looked for. It doubles with each new mark.
	firstMarkAfter = 1024
	mostDoublings  = 24
)

func (p *Player) isRecording() bool { return p.recording != nil && p.recording.Marked() }

func (p *Player) followsLaps() bool { return p.orbit != nil || p.isRecording() }

// observe has the recording watch a tick that moves the anchor. It sees no other write, because those depend on when the state was read.
func (p *Player) observe() {
	if p.isRecording() {
		p.sheet.Observer = p.recording
	}
}

// seekOrbit follows a tick that has moved the anchor, and in which something was bought, sold or done.
func (p *Player) seekOrbit() {
	reset := p.hasReset
	if p.orbit != nil {
		return
	}
	if p.isRecording() {
		p.orbit = p.recording.Close(p.sheet, p.clock, reset)
		p.cost += p.recording.Cost
		if p.orbit != nil {
			p.recording = nil
			p.showStop(p.clock)
			return
		}
	}
	if p.recording == nil && (reset || p.seeking.wait == 0) {
		p.recording = orbit.NewRecording(p.rules)
	}
	if reset {
		p.recording.NoteReset(p.sheet, p.clock)
	}
	if p.seeking.wait == 0 {
		p.recording.Mark(p.sheet, p.clock)
		p.seeking = backoff{firstMarkAfter << p.seeking.strikes, min(p.seeking.strikes+1, mostDoublings)}
	}
}

// circle moves along the orbit towards target: to the last stop before it, if nobody needs the ticks on the way.
// The state at a stop is always taken from the orbit and never played, so it is the same whether or not the way there was.
func (p *Player) circle(target Millis) {
	stop := max(p.orbit.StopBy(p.unwatchedWay(target)), p.clock)
	if stop == p.clock {
		stop = p.orbit.StopAfter(p.clock)
		if before := min(target, stop-p.rules.Registry.Tick); p.clock < before {
			p.move(before)
			return
		}
	}
	p.showStop(stop)
	p.steps++
	p.cost += int64(len(p.rules.Stored))
}

// unwatchedWay is how far towards target the orbit can be skipped without hiding a tick from a goal or a lookout.
func (p *Player) unwatchedWay(target Millis) Millis {
	next, last := p.orbit.Ended(p.clock)+1, p.orbit.Ended(target)
	switch {
	case len(p.goals)+len(p.lookouts) == 0:
		return target
	case last < next || p.clock < p.watchedUntil:
		return p.clock
	}
	last = p.unwatchedLaps(next, last)
	if last < next {
		p.watchedUntil = max(p.orbit.End(next), p.clock+shortestWatch*p.rules.Registry.Tick)
		return p.clock
	}
	return p.orbit.End(last)
}

// shortestWatch is how many ticks cost more to play than it does to ask whether they are needed.
const shortestWatch = 256

// showStop makes one of the orbit's stops the anchor.
func (p *Player) showStop(stop Millis) {
	p.orbit.Show(stop, p.sheet, &p.ledger)
	p.setClock(stop)
	p.dropAnchor()
	p.idle = 0
	p.stepping, p.caution, p.seeking = backoff{}, backoff{}, backoff{wait: firstMarkAfter}
	if stop == p.orbit.End(p.orbit.Last()) {
		p.orbit = nil
	}
}

// unwatchedLaps returns the last lap from first on that no goal or lookout needs to see, or the one before first.
func (p *Player) unwatchedLaps(first, last int64) int64 {
	for _, goal := range p.goals {
		if last >= first {
			last = p.orbit.FalseThrough(p.sheet, goal, first, last)
		}
	}
	unseen := last
	for _, l := range p.lookouts {
		quest := orbit.ScoreSearch{Score: l.score, When: l.when, Best: l.Best, Scored: l.Scored}
		quest.Seen = l.since <= p.clock-p.orbit.Length()
		unseen = min(unseen, p.orbit.SkippableThrough(p.sheet, quest, first, last))
	}
	p.cost += int64(len(p.goals)+len(p.lookouts)) * tryCost
	return unseen
}
