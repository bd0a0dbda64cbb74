package host_test

import (
	"context"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
)

// These are the shortest forms of runs in which tools/torture found a promise broken.

var oneGold = admin.Grant{Key: "k", Amounts: map[string]admin.Amount{"gold": admin.Amount(decimal.One)}, Perishable: true}

func (r *rig) operator() *admin.Operator {
	return admin.New(admin.Config{Store: r.store, Clock: func() time.Time { return r.now }, Sleep: func(time.Duration) {}})
}

func TestResendShowsWatchersNoEarlierTime(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, watcher, id := r.connect(1), &tab{rig: r}, r.id()
	c.do(id, act("drip"))
	r.wait(10 * time.Second)
	watcher.Session = r.host.Watch(1, watcher)
	r.settle()
	r.store.full = true
	failed := r.id()
	equal(t, c.do(failed, act("drip")).Code, host.Unavailable)
	r.store.full, watcher.replies = false, nil
	watcher.Command("", id, act("drip"))
	update := watcher.next()
	equal(t, update.Kind, host.Update)
	if update.Changes != nil {
		water, shown := update.Changes.Amounts["water"]
		equal(t, !shown || water.String() == "10", true)
	}
}

func TestClosedSessionsCommandsAreNotSkippedInPart(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	closing, first, second := r.dial(1), r.id(), r.id()
	closing.Command("", first, act("drip"))
	other := r.dial(1)
	closing.Command("", second, act("drip"))
	closing.Close()
	equal(t, other.next().Kind, host.Welcome)
	equal(t, other.do(first, act("drip")).Revision < other.do(second, act("drip")).Revision, true)
}

func TestSyncIncludesACommandThatAnotherHostStored(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	early := r.id()
	r.wait(time.Millisecond)
	r.connect(1).do(r.id(), act("drip"))
	r.crash()
	c := r.connect(1)
	r.crash() // That host lives on, for c.
	r.connect(1).do(early, act("drip"))
	equal(t, c.do(early, act("drip")).Replayed, true)
	c.has("drops", "2")
}

func TestCrashSoonAfterAPushTakesBackNoPlay(t *testing.T) {
	r := newRig(t, strict, host.Limits{})
	r.connect(1)
	r.game = game(t, strict+pumping("2"))
	_, err := r.operator().Push(t.Context(), "test", r.game)
	check(t, err)
	r.crash()
	c := r.connect(1)
	r.wait(time.Second)
	seen := c.amount("water")
	r.crash()
	r.connect(1).has("water", seen)
}

// blindEras stores an era, and then reports an error.
type blindEras struct{ host.Store }

func (s blindEras) AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error {
	if err := s.Store.AddEra(ctx, era, registry, caller); err != nil || era.Number == 1 {
		return err
	}
	return errDisk
}

func TestContentChangeOfUnknownOutcomeTakesNothingBack(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	var err error
	r.host, err = host.Open(t.Context(), r.game, host.Config{
		Store: blindEras{r.store}, Clock: func() time.Time { return r.now }, Go: func(task func()) { r.tasks = append(r.tasks, task) },
	})
	check(t, err)
	c := r.connect(1)
	r.game = game(t, well+pumping("0"))
	equal(t, r.host.SetContent(t.Context(), r.game) != nil, true)
	r.wait(time.Second)
	seen := c.amount("water")
	r.crash()
	r.connect(1).has("water", seen)
}

func TestGrantWhileTheServerStallsTakesBackNoPlay(t *testing.T) {
	r := newRig(t, strict+"resources: gold: granted: true", host.Limits{})
	c := r.connect(1)
	r.wait(time.Minute)
	_, err := r.operator().Grant(t.Context(), "test", 1, oneGold)
	check(t, err)
	seen := c.amount("water")
	r.host.Tick()
	c.has("gold", "101")
	c.has("water", seen)
}

func TestContentChangeOnASlowClockTakesNothingBack(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c := r.connect(1)
	r.wait(time.Minute)
	c.has("water", "60")
	r.wait(-30 * time.Second)
	r.game = game(t, well+pumping("0"))
	r.crash()
	r.wait(time.Minute)
	r.connect(1).has("water", "62") // The old content lasts as long as the lease.
}

func TestServerThatStartsBeginsNoEraEarly(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c := r.connect(1)
	r.game = game(t, well+pumping("0"))
	_, err := r.operator().Push(t.Context(), "test", r.game)
	check(t, err)
	r.crash() // That host lives on, for c.
	r.connect(1)
	r.wait(time.Second)
	c.has("water", "1")
}

// lateAmend lets something happen between an operator's reading and their commit.
type lateAmend struct {
	*shakyStore
	first func()
}

func (s lateAmend) Amend(ctx context.Context, a record.Amendment) error {
	s.first()
	return s.shakyStore.Amend(ctx, a)
}

func TestGrantAsTheServerWakesTakesBackNoPlay(t *testing.T) {
	r := newRig(t, strict+"resources: gold: granted: true", host.Limits{})
	c := r.connect(1)
	r.wait(time.Minute)
	store := lateAmend{r.store, func() { c.has("water", "60") }}
	_, err := admin.New(admin.Config{Store: store, Clock: func() time.Time { return r.now }}).Grant(t.Context(), "test", 1, oneGold)
	check(t, err)
	r.host.Tick()
	c.has("gold", "101")
	c.has("water", "60")
}

func TestWatcherLearnsOfAGrantThoughTheFirstUpdateFails(t *testing.T) {
	r := newRig(t, well+"resources: gold: granted: true", host.Limits{})
	watcher := &tab{rig: r}
	watcher.Session = r.host.Watch(1, watcher)
	r.settle()
	r.wait(time.Minute) // After this lapse, the update has to commit.
	granted, err := r.operator().Grant(t.Context(), "test", 1, oneGold)
	check(t, err)
	r.host.Tick()
	r.store.full, watcher.replies = true, nil
	r.settle()
	r.store.full = false
	r.host.Tick()
	equal(t, watcher.next().Revision >= granted.Revision, true)
}

func TestClockThatGoesBackDuringAHelloTakesNothingBack(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	first := r.connect(1)
	r.host.Tick()
	r.wait(time.Second)
	second := r.dial(1)
	r.wait(-time.Second)
	equal(t, amounts(t, second.next())["water"], "1")
	r.store.full = true
	equal(t, first.do(r.id(), act("drip")).Code, host.Unavailable)
	second.has("water", "1")
}
