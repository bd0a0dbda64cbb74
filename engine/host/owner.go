package host

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
)

// errSliced means that a catch-up has had its share, and goes on later.
var errSliced = errors.New("out of steps")

// owner is the only one to touch its player. It works in turns: it takes all
// that is queued, serves it, commits it as one change, and then answers.
// Between turns it is only memory.
type owner struct {
	host *Host
	id   record.PlayerID
	// allowance is nil if the rate is lifted.
	allowance *rate.Limiter
	quota     quota
	loop      turns.Loop
	// guild is the key of the one that the player followed as of their last turn.
	guild atomic.Int64

	mu       sync.Mutex
	queue    []*request
	sessions []*Session
	// stale says that the player has been changed from outside.
	stale bool
	// busy is set from the start of a turn until its answers are out.
	busy bool
	// listed says that it is among the host's idle owners.
	listed  bool
	idleFor time.Duration

	// Whoever runs the turn holds the rest.

	// player is nil when it must be read from the store.
	player *journal.Player
	// elsewhere says that the player is among the host's multiServer players.
	elsewhere bool
	// fenced is the timeline's Lapsed as of the last commit, and fencing as of the next.
	fenced, fencing int64
	// moved is what has happened to their quantities since the last commit.
	moved journal.Totals
	work  []*request
	// served counts the requests in work that have their reply.
	served int
	// committing says that the turn has something to store.
	committing bool
	catchUp    catchUp
	meter      meter
	usage      usage
	// pausable is set while the turn runs on a stack of its own.
	pausable *pausable
	audience *audience
	// shown is the latest time that a client has seen, in the era shownIn. It outlives player.
	shown   record.Millis
	shownIn int
}

func newOwner(h *Host, id record.PlayerID) *owner {
	o := &owner{host: h, id: id, moved: journal.Totals{}}
	if perSecond := h.config.Limits.CommandRate; perSecond > 0 {
		o.allowance = rate.NewLimiter(rate.Limit(perSecond), 2*perSecond)
	}
	if daily := h.config.Limits.DailyCommands; daily > 0 {
		o.quota.each = day / record.Millis(daily)
	}
	o.meter.host = h
	o.loop.Init(h.runner, id.Key(), o)
	return o
}

// enqueue needs o.mu.
func (o *owner) enqueue(r *request) {
	o.queue = append(o.queue, r)
	o.wake()
}

// wake needs o.mu.
func (o *owner) wake() {
	if !o.busy && len(o.queue) > 0 {
		o.busy = true
		o.host.runner.Busy.Add(1)
		o.host.config.Go(o.loop.Run)
	}
}

// Work implements turns.Worker.
func (o *owner) Work() (record.Commit, error) {
	if len(o.work) == 0 {
		o.mu.Lock()
		o.work, o.queue = o.queue, o.work
		stale := o.stale
		o.stale = false
		o.mu.Unlock()
		if stale {
			o.Forget()
		}
		if err := o.confirm(); err != nil {
			return nil, err
		}
		if o.joinLane() {
			return nil, turns.ErrSuspended
		}
	}
	commit, err := o.proceed()
	o.committing = len(commit) > 0
	if errors.Is(err, errSliced) {
		o.loop.Release(false) // Others must not wait for the slow lane.
		if o.host.stopping.Load() {
			return nil, turns.ErrStopping
		}
	} else if !errors.Is(err, errPaused) {
		return commit, err
	}
	o.slowDown()
	return nil, turns.ErrSuspended
}

// serveAll serves the turn's requests, and returns what must be stored before they are answered.
func (o *owner) serveAll() (_ record.Commit, err error) {
	defer o.loop.Contain(&err)
	defer func() { o.meter.end(err) }()
	for ; o.served < len(o.work); o.served++ {
		if err := o.meter.next(o.work[o.served]); err != nil {
			return nil, err
		}
		if err := o.serve(o.work[o.served]); err != nil {
			return nil, err
		}
		o.catchUp = catchUp{}
		if o.loop.Held != nil {
			o.requeueRest()
		}
	}
	if o.player == nil {
		return nil, nil
	}
	o.fence()
	if err := o.prepareUpdate(); err != nil {
		return nil, err
	}
	o.reportFaults()
	o.player.SpentUntil = o.quota.merge(0, o.work[len(o.work)-1].when.Wall)
	return o.loop.Commit(o.player.TakeChange()), nil
}

// requeueRest ends the turn after the request that has been served, so that others wait for a shared thing only during one commit.
func (o *owner) requeueRest() {
	o.mu.Lock()
	defer o.mu.Unlock()
	rest := o.work[o.served+1:]
	o.queue = slices.Insert(o.queue, 0, rest...)
	clear(rest)
	o.work = o.work[:o.served+1]
}

// Forget implements turns.Worker.
func (o *owner) Forget() {
	o.player, o.served, o.catchUp = nil, 0, catchUp{}
	clear(o.moved)
	o.loop.Release(false)
	if o.audience != nil {
		o.audience.update = Reply{}
	}
}

// End implements turns.Worker.
func (o *owner) End(outcome error) {
	switch {
	case outcome == nil:
		o.finish()
	case errors.Is(outcome, turns.ErrPanic), errors.Is(outcome, turns.ErrSharedDamaged):
		o.isolate()
	case errors.Is(outcome, journal.ErrDamaged):
		o.host.reports.damaged(o.id, outcome)
		o.fail(Damaged)
	case errors.Is(outcome, record.ErrNotFound):
		o.fail(Unauthorized)
		o.tell(Reply{Kind: Dismissed})
	case errors.Is(outcome, turns.ErrUnconfirmed), errors.Is(outcome, turns.ErrStopping), errors.Is(outcome, record.ErrConflict):
		o.fail(Unavailable)
	default:
		o.host.reports.failure(outcome)
		o.fail(Unavailable)
	}
}

// isolate fails the request that went wrong, and runs the others again without it.
func (o *owner) isolate() {
	if o.served == len(o.work) {
		o.fail(Internal)
		return
	}
	o.work[o.served].deny(Internal.Reply())
	o.loop.Restart()
}

func (o *owner) finish() {
	if o.committing {
		o.host.config.Observer.Moved(o.moved)
		clear(o.moved)
		o.fenced = o.fencing
	}
	o.noteOtherServers()
	if o.player != nil {
		o.guild.Store(int64(o.player.Following.Guild.Key()))
	}
	for _, r := range o.work {
		if r.reply.View != nil {
			o.show()
		}
	}
	o.endTurn(nil)
}

func (o *owner) show() { o.shown, o.shownIn = max(o.shown, o.player.Now()), o.player.Passed }

// tell sends a reply to each session that has had its welcome, in or out of the player's turn.
func (o *owner) tell(reply Reply) {
	o.mu.Lock()
	sessions := append(make([]*Session, 0, 4), o.sessions...)
	o.mu.Unlock()
	for _, s := range sessions {
		if s.welcomed.Load() {
			s.client.Send(reply)
		}
	}
}

// fail answers the turn and all that waits behind it with an error, so that
// no command overtakes one that must be sent again.
func (o *owner) fail(code Code) {
	o.Forget()
	var unfinished *request
	o.mu.Lock()
	o.work, o.queue = append(o.work, o.queue...), nil
	// Going backwards leaves each session stalled on its first failure.
	for _, r := range slices.Backward(o.work) {
		switch {
		case r.denied:
		case r.kind == AskUpdate && r.session == nil && code.Retryable():
			o.host.news.missed.add(o.id)
		case r.kind != askLeave:
			r.fail(code)
		case code.Retryable():
			unfinished = r
		}
	}
	o.mu.Unlock()
	o.endTurn(unfinished)
}

// endTurn sends the answers. An unfinished leave has no client to resend it,
// so it goes back to the head of the queue, for the next request or Tick.
func (o *owner) endTurn(unfinished *request) {
	// A client is welcomed first, and has seen a command's effect by the time of its answer.
	o.answer(true)
	o.publish()
	o.loop.Release(true)
	o.answer(false)
	o.freeRoom()
	for _, r := range o.work {
		if r.kind == AskCommand {
			*r = request{}
			spentRequests.Put(r)
		}
	}
	clear(o.work)
	o.work, o.served = o.work[:0], 0
	o.mu.Lock()
	defer o.mu.Unlock()
	o.busy = false
	o.wake()
	if unfinished != nil {
		o.queue = slices.Insert(o.queue, 0, unfinished)
	}
	o.host.runner.Busy.Done()
}

func (o *owner) answer(hellos bool) {
	for _, r := range o.work {
		if (r.kind == AskHello) == hellos {
			r.answer()
		}
		if r.done != nil && !hellos {
			r.done()
		}
	}
}

// mayIdle has Tick unload the owner, once it has had no session for a while. It needs the host's mu and o.mu.
func (o *owner) mayIdle() {
	o.idleFor = 0
	if !o.listed {
		o.listed = true
		o.host.idle = append(o.host.idle, o)
	}
}

// sweep is Tick's visit to an idle owner, and says whether it leaves the list. It needs the host's mu.
func (o *owner) sweep() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.wake()
	o.idleFor += TickEvery
	if len(o.sessions) == 0 {
		if o.busy || o.idleFor < o.host.config.Limits.Linger {
			return false
		}
		delete(o.host.owners, o.id)
		o.host.multiServer.drop(o.id)
	}
	o.listed = false
	return true
}
