package host

import (
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// maxConflicts is how often a turn starts again because another writer was first.
const maxConflicts = 100

var (
	// errSliced means that a catch-up has had its share, and goes on later.
	errSliced = errors.New("out of steps")
	errPanic  = errors.New("panic")
)

// owner is the only one to touch its player. It works in turns: it takes all
// that is queued, serves it, commits it as one change, and then answers.
// Between turns it is only memory.
type owner struct {
	host *Host
	id   record.PlayerID
	// allowance is nil if the rate is lifted.
	allowance *rate.Limiter
	quota     quota
	// takeTurn is o.turn, bound once so that starting a turn allocates nothing.
	takeTurn func()

	mu       sync.Mutex
	queue    []*request
	sessions []*Session
	// stale says that the player has been changed from outside.
	stale bool
	// busy is set from the start of a turn until its answers are out.
	busy    bool
	listed  bool
	idleFor time.Duration

	// Whoever runs the turn holds the rest.

	// player is nil when it must be read from the store.
	player *journal.Player
	// accompanied says that the player is in the host's company.
	accompanied bool
	// fenced is how long the lease had lapsed for before the last commit, and fencing before the next.
	fenced, fencing int64
	// moved is what has happened to their quantities since the last commit.
	moved journal.Totals
	work  []*request
	// served counts the requests in work that have their reply.
	served    int
	conflicts int
	catchUp   catchUp
	stint     stint
	usage     usage
	// pausable is set while the turn runs on a stack of its own.
	pausable *pausable
	audience *audience
	// dealer is that of the table which the turn holds, or waits for.
	dealer *dealer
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
	o.takeTurn, o.stint.host = o.turn, h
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
		o.host.busy.Add(1)
		o.host.config.Go(o.takeTurn)
	}
}

func (o *owner) turn() {
	if len(o.work) == 0 {
		o.mu.Lock()
		o.work, o.queue = o.queue, o.work
		stale := o.stale
		o.stale = false
		o.mu.Unlock()
		if stale {
			o.forget()
		}
		if err := o.confirm(); err != nil {
			o.host.reports.failure(err)
			o.fail(Unavailable)
			return
		}
		if o.joinLane() {
			return
		}
	}
	commit, err := o.proceed()
	if errors.Is(err, errSliced) {
		o.releaseTable(false) // Others must not wait for the slow lane.
	}
	switch {
	case err == nil && len(commit) > 0:
		o.host.committer.add(o, commit)
	case err == nil:
		o.finish()
	case errors.Is(err, errOccupied):
		o.host.floor.await(o.work[o.served].atTable.id, o)
	case errors.Is(err, errPaused), errors.Is(err, errSliced) && !o.host.stopping.Load():
		o.slowDown()
	case errors.Is(err, errSliced):
		o.fail(Unavailable)
	case errors.Is(err, record.ErrConflict):
		o.landed(err)
	case errors.Is(err, errPanic), errors.Is(err, errTableDamaged):
		o.isolate()
	case errors.Is(err, journal.ErrDamaged):
		o.host.reports.damaged(o.id, err)
		o.fail(Damaged)
	case errors.Is(err, record.ErrNotFound):
		o.dismiss()
	default:
		o.host.reports.failure(err)
		o.fail(Unavailable)
	}
}

// serveAll serves the turn's requests, and returns what must be stored before they are answered.
func (o *owner) serveAll() (commit record.Commit, err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case givingUp{}:
			err = errSliced
		default:
			o.host.reports.panicked(o.id, cause)
			err = errPanic
		}
	}()
	defer func() { o.stint.end(err) }()
	for ; o.served < len(o.work); o.served++ {
		if err = o.stint.next(o.work[o.served]); err == nil {
			err = o.serve(o.work[o.served])
		}
		if err != nil {
			return nil, err
		}
		if o.catchUp = (catchUp{}); o.dealer != nil {
			o.cut()
		}
	}
	if o.player == nil {
		return nil, nil
	}
	o.fence()
	o.prepareUpdate()
	o.reportFaults()
	o.player.SpentUntil = o.quota.merge(0, o.work[len(o.work)-1].when.Wall)
	if change := o.player.TakeChange(); change != nil {
		commit = append(commit, *change)
	}
	if o.dealer != nil {
		commit = o.dealer.takeChange(commit)
	}
	return commit, nil
}

// landed takes the outcome of the turn's commit.
func (o *owner) landed(err error) {
	switch {
	case err == nil:
		o.host.config.Observer.Moved(o.moved)
		clear(o.moved)
		o.fenced = o.fencing
		o.finish()
	case errors.Is(err, record.ErrConflict) && o.conflicts < maxConflicts:
		o.conflicts++
		o.startOver()
	default:
		o.fail(Unavailable)
	}
}

// forget drops all that is not known to be stored.
func (o *owner) forget() {
	o.player, o.served, o.catchUp = nil, 0, catchUp{}
	clear(o.moved)
	o.releaseTable(false)
	if o.audience != nil {
		o.audience.update = Reply{}
	}
}

func (o *owner) startOver() {
	o.forget()
	o.host.config.Go(o.takeTurn)
}

// isolate follows a panic. The request that caused it fails, and the others run again without it.
func (o *owner) isolate() {
	if o.served == len(o.work) {
		o.fail(Internal)
		return
	}
	culprit := o.work[o.served]
	culprit.deny(Internal.Reply())
	o.startOver()
}

func (o *owner) finish() {
	o.noteCompany()
	for _, r := range o.work {
		if r.reply.View != nil {
			o.show()
		}
	}
	o.endTurn(nil)
}

func (o *owner) show() { o.shown, o.shownIn = max(o.shown, o.player.Now()), o.player.Passed }

// dismiss ends the sessions of a player who is no more.
func (o *owner) dismiss() {
	o.fail(Unauthorized)
	o.tell(Reply{Kind: Dismissed})
}

// fail answers the turn and all that waits behind it with an error, so that
// no command overtakes one that must be sent again.
func (o *owner) fail(code Code) {
	o.forget()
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
	o.releaseTable(true)
	o.answer(false)
	o.freeRoom()
	for _, r := range o.work {
		if r.kind == AskCommand {
			*r = request{}
			spentRequests.Put(r)
		}
	}
	clear(o.work)
	o.work, o.served, o.conflicts = o.work[:0], 0, 0
	o.mu.Lock()
	defer o.mu.Unlock()
	o.busy = false
	o.wake()
	if unfinished != nil {
		o.queue = slices.Insert(o.queue, 0, unfinished)
	}
	o.host.busy.Done()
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
	if o.idleFor = 0; !o.listed {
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
		o.host.company.drop(o.id)
	}
	o.listed = false
	return true
}
