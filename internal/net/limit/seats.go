package limit

import (
	"net/netip"
	"sync"
)

// Seats counts what each key holds at a time.
type Seats[K comparable] struct {
	mu    sync.Mutex
	taken map[K]int
}

// Take counts one more, unless the key holds the most already. A negative most is no limit.
func (s *Seats[K]) Take(key K, most int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if most >= 0 && s.taken[key] >= most {
		return false
	}
	if s.taken == nil {
		s.taken = map[K]int{}
	}
	s.taken[key]++
	return true
}

// Leave undoes a Take.
func (s *Seats[K]) Leave(key K) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key]--; s.taken[key] == 0 {
		delete(s.taken, key)
	}
}

// AddressSeats is Seats for addresses, which count by their network.
type AddressSeats struct{ networks Seats[netip.Prefix] }

// Take is that of Seats.
func (s *AddressSeats) Take(address netip.Addr, most int) bool {
	all := groups(address)
	for i, g := range all {
		if !s.networks.Take(g.prefix, most*g.shares) {
			s.leave(all[:i])
			return false
		}
	}
	return true
}

// Leave undoes a Take.
func (s *AddressSeats) Leave(address netip.Addr) { s.leave(groups(address)) }

func (s *AddressSeats) leave(taken []group) {
	for _, g := range taken {
		s.networks.Leave(g.prefix)
	}
}
