package turns

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// retryAfter is how long a shared thing waits after its work could not be stored.
const retryAfter record.Millis = 500

// Thing is what a kind of shared thing supplies. It embeds a Shared, and only the turn that holds it calls these methods.
type Thing interface {
	// Log returns its journal, or nil while it is not loaded.
	Log() *journal.Log
	// Forget unloads it.
	Forget()
	// Advance brings it to the present, and first loads it if need be. It returns record.ErrNotFound if that finds none.
	Advance(now journal.Moment) error
	// Act does what no command brings about, such as firing a timer. It follows Advance in a turn of the thing's own.
	Act(now journal.Moment)
	// TakeChange returns what must be committed, or nil.
	TakeChange() *record.Change
	// Publish follows once all is stored, so only now may anyone be shown the thing. It must not wait for the store.
	Publish() Plan

	shared() *Shared
}

// Plan says what a shared thing needs while no turn holds it.
type Plan struct {
	// Due is when it needs a turn of its own, or 0. AtOnce asks for one now.
	Due    record.Millis
	AtOnce bool
	// Follow says that other servers are likely to change it.
	Follow bool
	// Finished lets it leave memory.
	Finished bool
}

// Shared is a thing that several players change. One turn at a time holds it, from before a change
// until that is stored: a player's turn for a command, or else a turn of its own.
type Shared struct {
	Key record.Key
	// Missing says that no such thing is stored, and Broken that a turn of its own has panicked. Only the holder may use them.
	Missing, Broken bool

	thing Thing
	loop  Loop
	// mu is the lock of its Set, and drop removes it from there.
	mu   *sync.Mutex
	drop func()

	// mu guards the rest.

	held bool
	// waiting are the turns that get it next, in order.
	waiting []func()
	// called says that a turn of its own is waiting or running, and again that one more must follow.
	called, again bool
	// stale says that the stored thing may be ahead of the one in memory.
	stale bool
	// revision and plan are what its last holder left.
	revision int64
	plan     Plan
}

func (s *Shared) shared() *Shared { return s } //nolint:unused // Set calls it through its type parameter.

// Idle reports whether no turn holds it. It needs the lock.
func (s *Shared) Idle() bool { return !s.held }

// Behind reports whether a stored revision is the work of another server. It needs the lock.
func (s *Shared) Behind(stored int64) bool { return !s.held && stored > s.revision }

// Call has it take a turn of its own. It needs the lock.
func (s *Shared) Call() {
	s.again = s.called
	if !s.called {
		s.called = true
		s.loop.runner.Busy.Add(1)
		s.queue(s.loop.Run)
	}
}

// Reload is Call, for a turn that reads it from the store again.
func (s *Shared) Reload() {
	s.stale = true
	s.Call()
}

// Drop takes it out of memory. It needs the lock, and no turn may hold it.
func (s *Shared) Drop() { s.drop() }

// queue needs the lock.
func (s *Shared) queue(turn func()) {
	if s.held {
		s.waiting = append(s.waiting, turn)
		return
	}
	s.held = true
	s.loop.runner.Go(turn)
}

func (s *Shared) forget() {
	s.Missing = false
	s.thing.Forget()
}

// advance leaves the thing unloaded if it is missing.
func (s *Shared) advance(now journal.Moment) error {
	s.mu.Lock()
	stale := s.stale
	s.stale = false
	s.mu.Unlock()
	if stale {
		s.forget()
	}
	err := s.thing.Advance(now)
	s.Missing = errors.Is(err, record.ErrNotFound)
	switch {
	case s.Missing:
		return nil
	case errors.Is(err, journal.ErrDamaged):
		s.loop.runner.Failed(s.Key, err)
		return ErrSharedDamaged
	}
	return err
}

// release passes the thing on to the next turn, or drops it if nothing needs it.
func (s *Shared) release(stored bool) {
	if !stored {
		s.forget()
	}
	var plan Plan
	log := s.thing.Log()
	if log != nil {
		s.Broken = false
		plan = s.thing.Publish()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if log != nil {
		s.revision, s.plan = log.Revision, plan
	} else {
		s.plan.Due = s.loop.runner.Wall() + retryAfter
	}
	if plan.AtOnce {
		s.Call()
	}
	s.held = false
	if len(s.waiting) > 0 {
		next := s.waiting[0]
		s.waiting = s.waiting[1:]
		s.queue(next)
	} else if s.Missing || plan.Finished {
		s.drop()
	}
}

// ownTurn is the Worker of a shared thing's own turns.
type ownTurn struct{ *Shared }

func (t ownTurn) Forget() { t.forget() }

func (t ownTurn) Work() (_ record.Commit, err error) {
	defer t.loop.Contain(&err)
	t.loop.Held = t.Shared
	now := t.loop.runner.Now()
	if err := t.advance(now); err != nil || t.Missing {
		return nil, err
	}
	t.thing.Act(now)
	if err := t.loop.runner.Confirm(t.thing.Log()); err != nil {
		return nil, err
	}
	return t.loop.Commit(nil), nil
}

// End leaves it to Set.CallDue to try again after an error.
func (t ownTurn) End(outcome error) {
	switch {
	case errors.Is(outcome, ErrPanic):
		t.Broken = true
	case outcome != nil && !errors.Is(outcome, record.ErrConflict) && !errors.Is(outcome, ErrUnconfirmed) && !errors.Is(outcome, ErrSharedDamaged):
		t.loop.runner.Failed(t.Key, outcome)
	}
	t.mu.Lock()
	t.called = false
	if t.again {
		t.Call()
	}
	t.mu.Unlock()
	t.loop.Release(outcome == nil)
	t.loop.runner.Busy.Done()
}

// Set holds the shared things of one kind that are in memory. The kind may guard fields of its own with the same lock.
type Set[T Thing] struct {
	sync.Mutex
	runner *Runner
	create func() T
	things map[record.Key]T
}

// NewSet takes a function that returns a thing which is not loaded yet.
func NewSet[T Thing](r *Runner, create func() T) *Set[T] {
	return &Set[T]{runner: r, create: create, things: map[record.Key]T{}}
}

// Find returns a thing if it is in memory. It needs the lock.
func (set *Set[T]) Find(key record.Key) (thing T, found bool) {
	thing, found = set.things[key]
	return thing, found
}

// Get is Find, but adds the thing if need be.
func (set *Set[T]) Get(key record.Key) T {
	thing, found := set.things[key]
	if !found {
		thing = set.create()
		s := thing.shared()
		s.Key, s.thing, s.mu, s.drop = key, thing, &set.Mutex, func() { delete(set.things, key) }
		s.loop.Init(set.runner, key, ownTurn{s})
		set.things[key] = thing
	}
	return thing
}

// Where lists the things that are wanted, by key, since the map's order would keep a simulation from repeating. It needs the lock.
func (set *Set[T]) Where(wanted func(T) bool) (things []T) {
	for _, thing := range set.things {
		if wanted(thing) {
			things = append(things, thing)
		}
	}
	slices.SortFunc(things, func(a, b T) int { return cmp.Compare(a.shared().Key, b.shared().Key) })
	return things
}

// Len counts the things in memory.
func (set *Set[T]) Len() int {
	set.Lock()
	defer set.Unlock()
	return len(set.things)
}

// Take has a player's turn hold a thing, or returns ErrOccupied. It does not load it, so it is for a thing that is new.
func (set *Set[T]) Take(l *Loop, key record.Key) (T, error) {
	set.Lock()
	defer set.Unlock()
	if l.Held != nil && l.Held.Key != key {
		panic("a turn holds one shared thing at most")
	}
	thing := set.Get(key)
	if s := thing.shared(); !s.held || l.Held == s {
		s.held, l.Held = true, s
		return thing, nil
	}
	l.await = func() {
		set.Lock()
		defer set.Unlock()
		l.Held = set.Get(key).shared()
		l.Held.queue(l.Run)
	}
	return thing, ErrOccupied
}

// Hold is Take, and brings the thing to the present, unless it is Missing.
func (set *Set[T]) Hold(l *Loop, key record.Key, now journal.Moment) (T, error) {
	thing, err := set.Take(l, key)
	if err == nil {
		err = l.Held.advance(now)
	}
	return thing, err
}

// CallDue gives a turn to each idle thing whose plan is due, or that the kind says needs one. Needs runs under the lock.
func (set *Set[T]) CallDue(now record.Millis, needs func(T) bool) {
	set.Lock()
	defer set.Unlock()
	for _, thing := range set.Where(func(thing T) bool {
		s := thing.shared()
		return !s.held && (needs(thing) || s.plan.Due != 0 && s.plan.Due <= now)
	}) {
		thing.shared().Call()
	}
}

// Follow reloads the things that other servers have changed, among those whose plan asks for that.
func (set *Set[T]) Follow() error {
	known := map[record.Key]int64{}
	set.Lock()
	for key, thing := range set.things {
		if s := thing.shared(); s.plan.Follow && !s.held {
			known[key] = s.revision
		}
	}
	set.Unlock()
	changed, err := set.runner.Changed(known)
	set.Lock()
	defer set.Unlock()
	for _, key := range changed {
		if thing, found := set.things[key]; found && thing.shared().Behind(known[key]+1) {
			thing.shared().Reload()
		}
	}
	return err
}
