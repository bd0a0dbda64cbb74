package limit

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tickless/engine/record"
)

var (
	home  = netip.MustParseAddr("192.0.2.1")
	epoch = time.Unix(1893456000, 0)
)

func TestAddressesCountByNetwork(t *testing.T) {
	rate, counter := NewRate(1), new(AddressCounter)
	try := func(text string, want bool) {
		t.Helper()
		address := netip.MustParseAddr(text)
		if rate.Allow(address, epoch) != want || counter.Add(address, 1) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
	try("192.0.2.1", true)
	try("::ffff:192.0.2.1", false)
	try("192.0.2.2", true)
	for network := range 8 {
		try(fmt.Sprintf("2001:db8:1:%d::1", network), true)
		try(fmt.Sprintf("2001:db8:1:%d:ffff::2", network), false)
	}
	try("2001:db8:1:8::1", false)
	try("2001:db8:2::1", true)
	counter.Remove(netip.MustParseAddr("2001:db8:1:0::1"))
	if !counter.Add(netip.MustParseAddr("2001:db8:1:8::1"), 1) {
		t.Error("one that was removed, or refused, still counts")
	}
}

func TestCachesAreBounded(t *testing.T) {
	rate, counter := NewRate(1), new(AddressCounter)
	for address, n := netip.MustParseAddr("10.0.0.0"), 0; n < 2*cacheSize; address, n = address.Next(), n+1 {
		rate.Allow(address, epoch)
		counter.Add(address, 1)
		counter.Remove(address)
	}
	if rate.limiters.entries.Len() > cacheSize || len(counter.networks.counts) > 0 {
		t.Errorf("%d rates and %d counts are kept", rate.limiters.entries.Len(), len(counter.networks.counts))
	}
}

const ms = time.Millisecond

func newShares() *Shares {
	return &Shares{Player: Allowance{20 * ms, 20 * ms}, Requests: 200, Pool: 200 * ms, MaxWait: 5 * time.Second}
}

func meterOf(e *Shares, player int) *Meter {
	meter := e.Meter(home)
	meter.SetPlayer(record.PlayerID(player))
	return meter
}

// crowd is players who each ask for work of one cost, with a pause in between.
type crowd struct {
	sync.WaitGroup
	done, waited, shed atomic.Int64
}

func (c *crowd) play(ctx context.Context, meter func() *Meter, cost, pause time.Duration) {
	c.Go(func() {
		for ctx.Err() == nil {
			start := time.Now()
			switch err := meter().Wait(ctx, cost); {
			case errors.Is(err, ErrOverloaded):
				c.shed.Add(1)
			case err == nil:
				c.done.Add(int64(cost))
			}
			c.waited.Add(int64(time.Since(start)))
			time.Sleep(pause)
		}
	})
}

func (c *crowd) used(t *testing.T, least, most time.Duration) {
	t.Helper()
	if c.Wait(); c.done.Load() < int64(least) || c.done.Load() > int64(most) {
		t.Errorf("they used %v, want %v to %v", time.Duration(c.done.Load()), least, most)
	}
}

func tenSeconds(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func TestFloodsShareOneAllowanceAndHoldUpNobody(t *testing.T) {
	for _, floods := range []int{1, 100} {
		synctest.Test(t, func(t *testing.T) {
			e, ctx := newShares(), tenSeconds(t)
			var flood, calm crowd
			for player := range floods {
				// A new connection each time brings no new allowance.
				flood.play(ctx, func() *Meter { return meterOf(e, player) }, ms, 0)
			}
			meter := meterOf(e, 1000)
			calm.play(ctx, func() *Meter { return meter }, ms, 100*ms)
			// Ten seconds of the pool, what each had saved, and the one request that each has yet to pay for.
			flood.used(t, 2000*ms, 2000*ms+poolBurst+time.Duration(floods)*23*ms)
			if calm.used(t, 100*ms, 101*ms); calm.waited.Load() > 0 || flood.shed.Load() > 0 {
				t.Errorf("the calm player waited %d ns, and %d were shed", calm.waited.Load(), flood.shed.Load())
			}
		})
	}
}

func TestManyPlayersAtOneAddressShareItsAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ctx := newShares(), tenSeconds(t)
		e.Address = Allowance{100 * ms, 100 * ms}
		var puppets crowd
		for player := range 100 {
			meter := meterOf(e, player)
			puppets.play(ctx, func() *Meter { return meter }, ms, 60*ms) // each is within their own
		}
		puppets.used(t, 2900*ms, 3000*ms+100*ms+poolBurst+200*ms)
	})
}

func TestLongQueueIsShedAndEndsWithTheFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ctx := newShares(), tenSeconds(t)
		var flood crowd
		for player := range 500 {
			flood.play(ctx, func() *Meter { return meterOf(e, player) }, 50*ms, 0)
		}
		if flood.Wait(); flood.shed.Load() < 400 {
			t.Errorf("%d were shed", flood.shed.Load())
		}
		time.Sleep(time.Second)
		meter, start := meterOf(e, 1000), time.Now()
		meter.Spend(21 * ms)
		if err := meter.Wait(t.Context(), 0); err != nil || time.Since(start) > 0 {
			t.Errorf("a small debt waited %v: %v", time.Since(start), err)
		}
	})
}

func TestAFloodOfRequestsEarnsNothingWhileItsAnswersTravel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ctx := newShares(), tenSeconds(t)
		e.Address = Allowance{time.Second, time.Second}
		var flood crowd
		for i := range byte(100) {
			address := netip.AddrFrom4([4]byte{192, 0, 2, i})
			flood.play(ctx, func() *Meter { return e.Meter(address) }, ms/5, 15*ms) // Each pause would earn more than that.
		}
		flood.used(t, 2000*ms, 2000*ms+poolBurst+100*23*ms)
	})
}
