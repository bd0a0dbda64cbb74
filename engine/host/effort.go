package host

import (
	"errors"
	"runtime"
	"time"
)

const (
	// longTurn is how long a turn goes on before the rest of it joins the slow lane.
	longTurn = 2 * time.Millisecond
	// A waiting request holds about requestSize bytes besides its text, and one that looks at the player lookSize more.
	requestSize, lookSize = 512, 32 << 10
)

// Payer is a Client that is told how long its requests took, also those that it did not stay for. See Config.Stopwatch.
type Payer interface {
	Spend(work time.Duration)
	// Pressing says that the player has asked for much of late, so that others should go first.
	Pressing() bool
}

// joinLane says whether the turn has to queue, and goes on from there.
func (o *owner) joinLane() bool {
	lane := o.lane()
	if lane == o.host.slowLane {
		o.slowDown()
	} else if lane != nil {
		lane.add(0, o.loop.Run)
	}
	return lane != nil
}

// lane is where the turn must queue, if anywhere. A look at a large game can take milliseconds. With
// hundreds of them running at once, each step of a click and of its commit would wait for them all.
func (o *owner) lane() (lane *lane) {
	if o.host.config.Stopwatch == nil {
		return nil
	}
	for _, r := range o.work {
		switch {
		case !r.looks() || r.denied:
		case r.payer != nil && r.payer.Pressing():
			return o.host.slowLane
		case r.kind == AskHello:
			lane = o.host.helloLane
		case lane == nil:
			lane = o.host.lookLane
		}
	}
	return lane
}

func (r *request) looks() bool { return r.look != nil || r.question != nil }

// meter times one run of a turn, and bills its requests.
type meter struct {
	host         *Host
	start, timed time.Duration
	// serving pays for the time since timed.
	serving *request
}

// next starts on a request, or returns errSliced if the turn has gone on for long.
func (s *meter) next(r *request) error {
	switch stopwatch := s.host.config.Stopwatch; {
	case stopwatch == nil:
		return nil
	case s.serving == nil:
		runtime.LockOSThread()
		s.start = stopwatch()
		s.timed = s.start
	default:
		s.bill(false)
	}
	s.serving = r
	if s.timed-s.start > longTurn && !s.host.stopping.Load() {
		return errSliced
	}
	return nil
}

// isLong says that the turn should let others go first.
func (s *meter) isLong() bool {
	return s.serving != nil && s.host.config.Stopwatch()-s.start > longTurn && !s.host.stopping.Load()
}

func (s *meter) end(outcome error) {
	if s.serving != nil {
		s.bill(errors.Is(outcome, errSliced))
		s.serving = nil
		runtime.UnlockOSThread()
	}
}

func (s *meter) bill(sliced bool) {
	r, from := s.serving, s.timed
	s.timed = s.host.config.Stopwatch()
	// Players do not pay for catching up on an absence, or for a routine update. They do pay for a long update, which their warp caused.
	if free := r.kind == AskHello && sliced || r.kind == AskUpdate && !sliced; !free && r.payer != nil {
		r.payer.Spend(s.timed - from)
	}
}

// makeRoom counts a request into the backlog, unless it must be shed. A player
// with nothing waiting always gets in, so that others' floods shed only theirs. It needs o.mu.
func (o *owner) makeRoom(r *request) bool {
	h, limits := o.host, &o.host.config.Limits
	if len(o.queue) >= limits.Queue || len(o.queue) > 0 && h.backlog.Load() > int64(limits.Backlog) {
		return false
	}
	r.size += requestSize + len(r.tag) + len(r.command.Target)
	if r.looks() && r.kind != AskHello {
		r.size += lookSize
	}
	h.backlog.Add(int64(r.size))
	return true
}

// freeRoom takes the turn's requests out of the backlog.
func (o *owner) freeRoom() {
	size := 0
	for _, r := range o.work {
		size += r.size
	}
	o.host.backlog.Add(-int64(size))
}
