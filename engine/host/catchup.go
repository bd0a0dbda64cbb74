package host

import (
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// keptSlices is how long a catch-up must have gone on to be stored when its client leaves.
const keptSlices = 100

// catchUp is how far the request being served has come.
type catchUp struct {
	started bool
	// began is the uptime at which a returning player set out.
	began time.Duration
	// from and fromClock are the real time and the game time that it set out from, and passed the era that it has come to.
	from, fromClock record.Millis
	passed          int
	// slices is how many it has had, and estimate how many it will need in all.
	slices   int64
	estimate float64
	reported record.Millis
	// ended is the absence that the request ended.
	ended     *core.Absence
	refreshed bool
}

// guide is an owner as a journal.Guide.
type guide owner

// Stranded implements journal.Guide.
func (g *guide) Stranded(_ *journal.Player, why error) { g.host.reports.stranded(g.id, why) }

// Advance does one slice of work, and returns errSliced if that was not enough.
func (g *guide) Advance(p *journal.Player, to record.Millis) error {
	o := (*owner)(g)
	c, limits := &o.catchUp, &o.host.config.Limits
	if !c.started {
		c.started, c.from, c.fromClock, c.passed, c.reported = true, p.Now(), p.Clock(), p.Passed, -1
	}
	// A change of content has no budget, and a long absence may cross many.
	changed := c.passed != p.Passed
	c.passed = p.Passed
	if changed && o.meter.isLong() {
		return errSliced
	}
	if p.Advance(to, limits.Slice) {
		o.reportFaults() // A change of content may come next, and would drop them.
		return nil
	}
	r := o.work[o.served]
	c.slices++
	c.estimate = journal.Estimate(c.slices, p, c.fromClock, max(to, r.when.At))
	if c.slices == limits.CostlyWork/int64(limits.Slice)+1 {
		o.host.reports.overrun(o.id, limits.CostlyWork)
	}
	o.reportProgress(r)
	return errSliced
}

// keepProgress follows a catch-up whose client has left. The next goes on from here, whenever and wherever that is.
func (o *owner) keepProgress(r *request) {
	if p := o.player; o.catchUp.slices >= keptSlices {
		p.Note(p.Event(journal.Advanced), r.when)
	}
}

// reportProgress tells the waiting client at once, and then at each hundredth.
func (o *owner) reportProgress(r *request) {
	c := &o.catchUp
	done, total := o.player.Now()-c.from, r.when.At-c.from
	if r.session == nil || done >= total || c.reported >= 0 && done-c.reported <= total/100 {
		return
	}
	c.reported = done
	if !r.session.closed.Load() {
		r.session.client.Send(Reply{Kind: Progress, Done: done, Total: total})
	}
}

func (o *owner) reportFaults() {
	if o.player.Player == nil {
		return
	}
	for _, fault := range o.player.TakeFaults() {
		o.host.reports.fault(o.id, fault)
	}
}
