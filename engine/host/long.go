package host

import (
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
)

// This file has a player's long work wait in the slow lane, behind all that is shorter.

// halfLife is how fast the slices that a player has had stop counting against them.
const halfLife = 10 * time.Second

// errPaused means that a turn has stopped in the middle of a count, and must go on from there.
var errPaused = errors.New("paused")

// shortCount is one that takes less than a slice, however it is worked out.
var shortCount = decimal.FromInt(1000)

// usage is how many slices a player has had of late.
type usage struct {
	slices float64
	at     time.Duration
}

// add counts one more.
func (u *usage) add(now time.Duration) {
	u.slices, u.at = u.slices*math.Exp2(float64(u.at-now)/float64(halfLife))+1, now
}

// slowDown has the turn go on in the slow lane.
func (o *owner) slowDown() {
	o.usage.add(o.host.config.Uptime())
	o.host.slowLane.add(journal.Rank(max(o.usage.slices, float64(o.catchUp.slices)), o.catchUp.estimate), o.loop.Run)
}

// pausable is serveAll on a stack of its own, so that it can stop where the core cannot return.
type pausable struct {
	resume func() (struct{}, bool)
	yield  func(struct{}) bool
	commit record.Commit
	err    error
}

// proceed is serveAll, or returns errPaused. It is then called again.
func (o *owner) proceed() (record.Commit, error) {
	if o.pausable == nil && !o.mayRunLong() {
		return o.serveAll()
	}
	if o.pausable == nil {
		p := new(pausable)
		// It is always resumed to its end, and so needs no stop.
		p.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
			p.yield = yield
			p.commit, p.err = o.serveAll()
		})
		o.pausable = p
	}
	p := o.pausable
	if _, paused := p.resume(); paused {
		return nil, errPaused
	}
	o.pausable = nil
	return p.commit, p.err
}

// mayRunLong reports whether the turn may have to pause. An ordinary click then needs no stack of its own.
func (o *owner) mayRunLong() bool {
	config := &o.host.config
	if config.Stopwatch == nil {
		return false
	}
	return o.usage.slices > 0 && config.Uptime()-o.usage.at < halfLife || slices.ContainsFunc(o.work[o.served:], func(r *request) bool {
		return r.kind == AskDetail || r.command.Max || shortCount.Less(r.command.Count)
	})
}

// pause is called by the core, in work that no budget divides.
func (o *owner) pause() {
	switch {
	case o.host.stopping.Load():
		panic(turns.ErrStopping)
	case o.loop.Held != nil || !o.meter.isLong(): // Others must not wait for a shared thing meanwhile.
	case o.pausable == nil:
		o.usage.add(o.host.config.Uptime()) // Their next turns can be paused.
	default:
		serving := o.meter.serving
		o.meter.end(errSliced)
		o.catchUp.estimate = max(o.catchUp.estimate, journal.CountSlices)
		o.pausable.yield(struct{}{})
		_ = o.meter.next(serving) // A run that has just begun is not long.
	}
}
