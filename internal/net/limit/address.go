// Package limit shares a server among its clients: how often an address may
// ask, how many connections it may hold, and how much of the server's time a
// player gets before others go first.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

const (
	// siteShares is how many networks' worth an IPv6 /48 gets. Whoever holds one has 65,536 networks.
	siteShares = 8
	// cacheSize is the most entries in a cache. The one unused for longest makes room.
	cacheSize = 1 << 16
)

// group is addresses that are limited as one, with so many times the limit.
type group struct {
	prefix netip.Prefix
	shares int
}

// groups gives an IPv4 address by itself, or an IPv6 address's /64 and /48.
func groups(address netip.Addr) []group {
	address = address.Unmap()
	if !address.Is6() {
		return []group{{netip.PrefixFrom(address, 32), 1}}
	}
	return []group{{netip.PrefixFrom(address, 64).Masked(), 1}, {netip.PrefixFrom(address, 48).Masked(), siteShares}}
}

// cache remembers a bounded number of values.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries *simplelru.LRU[K, V]
}

func (c *cache[K, V]) get(key K, fresh func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries, _ = simplelru.NewLRU[K, V](cacheSize, nil) // fails only for a size below 1
	}
	value, known := c.entries.Get(key)
	if !known {
		value = fresh()
		c.entries.Add(key, value)
	}
	return value
}

// Rate allows each address so many a minute, which it may use at once.
type Rate struct {
	perMinute int
	limiters  cache[netip.Prefix, *rate.Limiter]
}

// NewRate allows any number if perMinute is negative.
func NewRate(perMinute int) *Rate { return &Rate{perMinute: perMinute} }

// Allow counts one against the address, unless it has had its share.
func (r *Rate) Allow(address netip.Addr, now time.Time) bool {
	if r.perMinute < 0 {
		return true
	}
	for _, g := range groups(address) {
		limiter := r.limiters.get(g.prefix, func() *rate.Limiter {
			return rate.NewLimiter(rate.Limit(r.perMinute*g.shares)/60, r.perMinute*g.shares)
		})
		if !limiter.AllowN(now, 1) {
			return false
		}
	}
	return true
}

// RetryAfter is the whole seconds in which an address earns one more.
func (r *Rate) RetryAfter() int { return 1 + 59/r.perMinute }
