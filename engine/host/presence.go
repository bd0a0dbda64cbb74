package host

import (
	"fmt"
	"io"
	"runtime"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

// catchUp is how far the request being served has come.
type catchUp struct {
	started  bool
	from     record.Millis
	steps    int64
	reported record.Millis
	// ended is the absence that the request ended.
	ended     *core.Absence
	refreshed bool
}

// attend brings the player to the request's moment, and into play.
func (o *owner) attend(r *request) error {
	p := o.player
	if p.server != o.host.timeline.server && (r.session == nil || r.session.closed.Load()) {
		return errGone
	}
	if p.Player == nil {
		return o.begin(r.when)
	}
	if err := o.endLostPlay(r); err != nil {
		return err
	}
	if err := o.reach(r, r.when); err != nil {
		return err
	}
	if p.Absent() {
		o.catchUp.ended = new(p.Return())
		p.server = o.host.timeline.server
		p.note(p.event(Returned), r.when)
	}
	return nil
}

func (o *owner) begin(now moment) error {
	era := now.eras[len(now.eras)-1]
	game, err := o.host.contents.game(o.host.ctx, era)
	if err != nil {
		return err
	}
	seed, err := o.host.newSeed()
	if err != nil {
		return err
	}
	p := o.player
	p.Player, p.era, p.server = game.NewPlayer(seed, now.at), era.Number, o.host.timeline.server
	event := p.event(Began)
	event.Seed = seed
	p.note(event, now)
	return nil
}

func (h *Host) newSeed() (seed core.Seed, err error) {
	h.seeding.Lock()
	defer h.seeding.Unlock()
	if _, err := io.ReadFull(h.config.Seeds, seed[:]); err != nil {
		return seed, fmt.Errorf("draw a seed: %w", err)
	}
	return seed, nil
}

// leave starts the absence of a player who was in play here.
func (o *owner) leave(r *request) error {
	if o.player.server != o.host.timeline.server {
		return nil
	}
	return o.leaveAt(r, r.when)
}

// endLostPlay starts the absence that a server which crashed could not.
func (o *owner) endLostPlay(r *request) error {
	if server := o.player.server; server == 0 || server == o.host.timeline.server {
		return nil
	}
	return o.leaveAt(r, o.player.endOfPlay)
}

func (o *owner) leaveAt(r *request, end moment) error {
	if err := o.reach(r, end); err != nil {
		return err
	}
	p := o.player
	p.Leave()
	p.server = 0
	p.note(p.event(Left), r.when)
	return nil
}

// reach advances the player to a moment, changing content wherever it changed.
func (o *owner) reach(r *request, to moment) error {
	p, at := o.player, max(to.at, o.shown)
	for p.era < len(to.eras) {
		next := to.eras[p.era]
		if err := o.advance(r, min(next.Since, at)); err != nil {
			return err
		}
		game, err := o.host.contents.game(o.host.ctx, next)
		if err != nil {
			return err
		}
		o.reportFaults()
		p.Player, p.era, p.hasBase = p.Switch(game), next.Number, false
		p.note(p.event(Switched), r.when)
	}
	return o.advance(r, at)
}

// advance does one slice of work, and returns errSliced if that was not enough.
func (o *owner) advance(r *request, to record.Millis) error {
	p, c, limits := o.player, &o.catchUp, &o.host.config.Limits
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
		return nil
	}
	o.reportProgress(r)
	return errSliced
}

// reportProgress tells the waiting client at once, and then at each hundredth.
func (o *owner) reportProgress(r *request) {
	c := &o.catchUp
	done, total := o.player.Now()-c.from, r.when.at-c.from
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

// lane runs the slices of long catch-ups, a few at a time and in rotation.
type lane struct {
	start func(task func())
	width int

	mu      sync.Mutex
	waiting []func()
	running int
}

func (l *lane) add(slice func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, slice)
	l.fill()
}

// fill needs l.mu.
func (l *lane) fill() {
	for ; l.running < l.width && len(l.waiting) > 0; l.running++ {
		slice := l.waiting[0]
		l.waiting = l.waiting[1:]
		l.start(func() { l.run(slice) })
	}
}

func (l *lane) run(slice func()) {
	runtime.Gosched() // a new goroutine would go ahead of those that wait
	slice()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running--
	l.fill()
}
