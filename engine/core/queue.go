package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// A job names its action by a tag, which the save keeps under the action's id. So the queue outlasts renames and a change of order.

// Job is one item of the queue.
type Job struct {
	// Action is a place in the registry's Entries.
	Action int
	// Left is how many completions are still to come, or 0 for a job that goes on until it is stopped.
	Left decimal.Decimal
}

// Queue returns the jobs, of which the first is under way, and how many there may be. Both are empty in a game without a queue.
func (p *Player) Queue() (jobs []Job, size int) {
	if p.rules.Queue == nil {
		return nil, 0
	}
	for place := range p.queueLength() {
		a, left := p.jobAction(place), p.sheet.Of(p.rules.Queue.Jobs[place].Count)
		switch {
		case left == endless:
			left = decimal.Zero
		case place == 0:
			// It can be past its count if it went on under content without a queue.
			left = decimal.Max(p.sheet.Of(a.Until).Sub(p.completions(a)), decimal.One)
		}
		jobs = append(jobs, Job{a.Entry, left})
	}
	most, _ := p.peek(p.rules.Queue.Size).Int64()
	return jobs, int(max(most, 0))
}

func (p *Player) queueLength() int {
	length := 0
	for length < rules.LongestQueue && p.sheet.Is(p.rules.Queue.Jobs[length].Tag) {
		length++
	}
	return length
}

// jobAction returns the action of the job at a place, or nil if the content has none with its tag.
func (p *Player) jobAction(place int) *rules.Action {
	return p.tagged(p.sheet.Of(p.rules.Queue.Jobs[place].Tag))
}

func (p *Player) tagged(tag decimal.Decimal) *rules.Action {
	if p.lastTagged != nil && p.sheet.Of(p.lastTagged.Tag) == tag {
		return p.lastTagged
	}
	for _, a := range p.rules.Timed {
		if p.sheet.Of(a.Tag) == tag && a.Tag.Exists() {
			p.lastTagged = a
			return a
		}
	}
	return nil
}

// completions counts them across resets.
func (p *Player) completions(a *rules.Action) decimal.Decimal {
	return p.sheet.Of(a.Count).Add(p.sheet.Of(a.Earlier))
}

// enqueue adds a job of so many completions, or of endless ones for 0. A job that is first starts at once, as `act` would start it.
func (p *Player) enqueue(e *rules.Entry, count decimal.Decimal) Refusal {
	a, length := e.Action, p.queueLength()
	switch {
	case !p.shows(e):
		return Locked
	case !decimal.FromInt(int64(length)).Less(p.read(p.rules.Queue.Size)):
		return QueueFull
	case count.IsZero():
		count = endless
	case mostInJob.Less(count):
		return TooMany
	}
	if !p.sheet.Is(a.Tag) {
		tag := numberFrom(e.ID)
		for p.tagged(tag) != nil { // Another action has had this id.
			tag = tag.Add(decimal.One)
		}
		p.sheet.Set(a.Tag, tag)
	}
	p.putJob(length, p.sheet.Of(a.Tag), count)
	if length > 0 {
		return Accepted
	}
	return p.beginJob(true)
}

// mostInJob keeps a job's end exact.
var mostInJob = decimal.New(1, 15)

func (p *Player) putJob(place int, tag, count decimal.Decimal) {
	p.sheet.Set(p.rules.Queue.Jobs[place].Tag, tag)
	p.sheet.Set(p.rules.Queue.Jobs[place].Count, count)
}

// beginJob starts the first job, or says why it cannot be done. It waits out a cooldown and, unless it takes over, another action of its group.
func (p *Player) beginJob(takesOver bool) Refusal {
	a := p.jobAction(0)
	p.sheet.Set(a.Until, p.completions(a).Add(p.sheet.Of(p.rules.Queue.Jobs[0].Count)))
	switch check := p.obstacle(a); {
	case p.sheet.Is(a.Running), check != nil && check.Kind == rules.Rested:
	case check != nil:
		return refusalOf[check.Kind]
	case (takesOver || p.rivalOf(a) == nil) && p.mayStart(a, true):
		p.start(a, decimal.Zero)
	}
	return Accepted
}

// unqueue takes out an action's job at a place that counts from 1, or its first job for 0.
func (p *Player) unqueue(a *rules.Action, wanted decimal.Decimal) Refusal {
	for place := range p.queueLength() {
		switch {
		case p.jobAction(place) != a || !wanted.IsZero() && wanted != decimal.FromInt(int64(place+1)):
			continue
		case place == 0:
			p.interrupt(a)
		default:
			p.removeJob(place)
		}
		return Accepted
	}
	return NotQueued
}

func (p *Player) removeJob(place int) {
	jobs := &p.rules.Queue.Jobs
	for ; place+1 < len(jobs); place++ {
		p.putJob(place, p.sheet.Of(jobs[place+1].Tag), p.sheet.Of(jobs[place+1].Count))
	}
	p.putJob(place, decimal.Zero, decimal.Zero)
}

// checkJob follows an action's failure to start, or to go round again. Its job goes on only if it just has to wait.
func (p *Player) checkJob(a *rules.Action) {
	if !p.sheet.Is(a.Until) {
		return
	}
	if check := p.obstacle(a); check != nil && check.Kind != rules.Rested {
		p.endJob(a)
	}
}

// endJob ends the first job, if it is that action's. The next begins when the tick or the command is over.
func (p *Player) endJob(a *rules.Action) {
	if p.sheet.Is(a.Until) {
		p.sheet.Set(a.Until, decimal.Zero)
		p.sheet.Set(p.rules.Queue.Over, decimal.One)
	}
}

// advanceQueue takes out a job that has ended, and each after it that cannot be done.
func (p *Player) advanceQueue() {
	for queue := p.rules.Queue; queue != nil && p.sheet.Is(queue.Over); {
		p.sheet.Set(queue.Over, decimal.Zero)
		p.removeJob(0)
		if p.queueLength() > 0 && p.beginJob(false) != Accepted {
			p.endJob(p.jobAction(0))
		}
	}
}

// mendQueue follows a change of content. It drops the jobs whose actions are gone, or that a player may no longer queue.
func (p *Player) mendQueue() {
	if p.rules.Queue == nil {
		return
	}
	isLost := func(place int) bool {
		a := p.jobAction(place)
		return a == nil || !p.rules.Entries[a.Entry].Accepts(registry.Queue)
	}
	for place := p.queueLength() - 1; place > 0; place-- {
		if isLost(place) {
			p.removeJob(place)
		}
	}
	var first *rules.Action
	if p.queueLength() > 0 && !isLost(0) {
		first = p.jobAction(0)
	}
	for _, a := range p.rules.Timed {
		if a != first {
			p.sheet.Set(a.Until, decimal.Zero) // It may have lain dormant since its job was dropped.
		}
	}
	if p.queueLength() > 0 && (first == nil || !p.sheet.Is(first.Until)) {
		p.sheet.Set(p.rules.Queue.Over, decimal.One)
	}
}
