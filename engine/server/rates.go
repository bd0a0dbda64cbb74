package server

import (
	"maps"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// addressRates allows each address so many a minute, or any number if that is negative.
type addressRates struct {
	perMinute int

	mu       sync.Mutex
	limiters map[string]*rate.Limiter
	// sweepAt is the size at which addresses with a full allowance are forgotten.
	sweepAt int
}

func newAddressRates(perMinute int) *addressRates {
	return &addressRates{perMinute: perMinute, limiters: map[string]*rate.Limiter{}}
}

func (a *addressRates) allow(address string, now time.Time) bool {
	if a.perMinute < 0 {
		return true
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.limiters) > a.sweepAt {
		maps.DeleteFunc(a.limiters, func(_ string, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
		a.sweepAt = 2 * len(a.limiters)
	}
	limiter := a.limiters[address]
	if limiter == nil {
		limiter = rate.NewLimiter(rate.Limit(a.perMinute)/60, a.perMinute)
		a.limiters[address] = limiter
	}
	return limiter.AllowN(now, 1)
}

// retryAfter is the whole seconds in which an address earns one more.
func (a *addressRates) retryAfter() string { return strconv.Itoa(1 + 59/a.perMinute) }
