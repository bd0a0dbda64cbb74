package host

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// bringIntoPlay advances the player to the request's moment, and ends their absence.
func (o *owner) bringIntoPlay(r *request) error {
	p, here, config := o.player, o.host.timeline.server, &o.host.config
	if p.On(here) {
		return p.Reach(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o))
	}
	if !o.wanted(r) {
		return errGone
	}
	if p.Player == nil {
		return o.begin(r.when)
	}
	if !o.catchUp.started {
		o.catchUp.began = config.Uptime()
	}
	running, err := o.coverOtherServers(r.when)
	if err == nil {
		err = p.Reach(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o))
	}
	switch {
	case err != nil:
		return err
	case p.Absent():
		o.catchUp.ended = new(p.Return())
		p.Lease = record.Lease{Server: here}
		p.Note(p.Event(journal.Returned), r.when)
		config.Observer.CaughtUp(config.Uptime() - o.catchUp.began)
	default:
		p.Join(here, running, r.when)
	}
	return nil
}

// coverOtherServers advances the player past all time that other servers may have shown, and returns the servers that still run.
func (o *owner) coverOtherServers(now journal.Moment) (running []record.ServerID, err error) {
	p := o.player
	if p.Lease.Server == 0 {
		return nil, nil
	}
	leases, err := p.LeasesBesides(o.host.ctx, o.host.timeline.server)
	if err != nil {
		return nil, err
	}
	last := leases.Last()
	end := o.notBeforeShown(now.EndOfPlay(last))
	running = leases.Running(now.At)
	switch {
	case len(running) == 0:
		// They crashed before one could start the absence.
		err = p.Abandon(o.host.ctx, end, (*guide)(o))
	case last.Renewed > o.host.timeline.Wall():
		err = p.Reach(o.host.ctx, end, (*guide)(o)) // Its clock is ahead of this one.
	}
	return running, err
}

// fence makes the first turn after a lapse of the lease commit. Anyone who took this server
// for dead, and ended the player's play, then gets in first or not at all.
func (o *owner) fence() {
	p, t := o.player, o.host.timeline
	o.fencing = t.lapsed.Load()
	if o.fencing != o.fenced && len(p.Pending) == 0 && p.On(t.server) {
		p.Note(p.Event(journal.Joined), o.work[len(o.work)-1].when)
	}
}

// wanted says that somebody is still there to play.
func (o *owner) wanted(r *request) bool {
	if r.session != nil {
		return !r.session.closed.Load()
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.ContainsFunc(o.sessions, func(s *Session) bool { return s.welcomed.Load() })
}

// notBeforeShown keeps a reloaded player from going back, unless what was shown came from a wrong clock.
func (o *owner) notBeforeShown(to journal.Moment) journal.Moment {
	if rewound(to, o.shownIn) {
		o.shown = 0
	}
	to.At = max(to.At, o.shown)
	return to
}

// rewound says that the clock has been repaired between an era and a moment.
func rewound(to journal.Moment, era int) bool {
	return slices.ContainsFunc(to.Eras[min(era, len(to.Eras)):], func(e record.Era) bool { return e.Rewinds })
}

func (o *owner) begin(now journal.Moment) error {
	seed, err := o.host.newSeed()
	if err != nil {
		return err
	}
	o.player.Lease = record.Lease{Server: o.host.timeline.server}
	return o.player.Begin(o.host.ctx, seed, now)
}

func (h *Host) newSeed() (core.Seed, error) {
	h.seeding.Lock()
	defer h.seeding.Unlock()
	return journal.DrawSeed(h.config.Seeds)
}

// leave ends the player's play here. Their absence starts, unless it goes on at another server.
func (o *owner) leave(r *request) error {
	p, here := o.player, o.host.timeline.server
	if !p.On(here) {
		return nil
	}
	leases, err := p.LeasesBesides(o.host.ctx, here)
	if err != nil {
		return err
	}
	running := leases.Running(r.when.At)
	if len(running) == 0 {
		return p.LeaveAt(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o))
	}
	err = p.Reach(o.host.ctx, o.notBeforeShown(r.when), (*guide)(o))
	if err == nil {
		p.Part(running, r.when)
	}
	return err
}
