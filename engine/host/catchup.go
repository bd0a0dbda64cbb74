package host

import (
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// catchUp is how far the request being served has come.
type catchUp struct {
	started bool
	// began is the uptime at which a returning player set out.
	began    time.Duration
	from     record.Millis
	steps    int64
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
		c.started, c.from, c.reported = true, p.Now(), -1
	}
	before := p.Steps()
	arrived := p.Advance(to, limits.Slice)
	steps := c.steps + p.Steps() - before
	if c.steps <= limits.StepBound && steps > limits.StepBound {
		o.host.reports.overrun(o.id, limits.StepBound)
	}
	c.steps = steps
	if arrived {
		o.reportFaults() // A change of content may come next, and would drop them.
		return nil
	}
	o.reportProgress(o.work[o.served])
	return errSliced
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
