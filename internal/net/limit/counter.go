package limit

import (
	"net/netip"
	"sync"
)

// Counter counts what each key holds at a time.
type Counter[K comparable] struct {
	mu     sync.Mutex
	counts map[K]int
}

// Add counts one more, unless the key holds the most already. A negative most is no limit.
func (c *Counter[K]) Add(key K, most int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if most >= 0 && c.counts[key] >= most {
		return false
	}
	if c.counts == nil {
		c.counts = map[K]int{}
	}
	c.counts[key]++
	return true
}

// Remove undoes an Add.
func (c *Counter[K]) Remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[key]--
	if c.counts[key] == 0 {
		delete(c.counts, key)
	}
}

// AddressCounter is a Counter for addresses, which count by their network.
type AddressCounter struct{ networks Counter[netip.Prefix] }

// Add is that of Counter.
func (c *AddressCounter) Add(address netip.Addr, most int) bool {
	all := groups(address)
	for i, g := range all {
		if !c.networks.Add(g.prefix, most*g.shares) {
			c.remove(all[:i])
			return false
		}
	}
	return true
}

// Remove undoes an Add.
func (c *AddressCounter) Remove(address netip.Addr) { c.remove(groups(address)) }

func (c *AddressCounter) remove(added []group) {
	for _, g := range added {
		c.networks.Remove(g.prefix)
	}
}
