package server

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// round is how many sockets a courier takes at a time.
const round = 64

// couriers send what sockets have gathered. A commit answers hundreds of players at once, and a
// goroutine for each would cost a good part of what its write does. A courier never waits for a socket.
type couriers struct {
	// unsent is the bytes that wait in all sockets.
	unsent atomic.Int64
	start  func(task func())
	// deliver is c.run, bound once.
	deliver func()
	most    int

	mu      sync.Mutex
	waiting []*socket
	running int
}

func newCouriers(start func(task func())) *couriers {
	c := &couriers{start: start, most: runtime.GOMAXPROCS(0)}
	c.deliver = c.run
	return c
}

func (c *couriers) add(s *socket) {
	c.mu.Lock()
	c.waiting = append(c.waiting, s)
	needed := c.running < c.most && len(c.waiting) > c.running*round
	if needed {
		c.running++
	}
	c.mu.Unlock()
	if needed {
		c.start(c.deliver)
	}
}

func (c *couriers) run() {
	var sockets [round]*socket
	for {
		c.mu.Lock()
		n := copy(sockets[:], c.waiting)
		clear(c.waiting[:n])
		if c.waiting = c.waiting[n:]; n == 0 {
			c.running--
			c.mu.Unlock()
			return
		}
		c.mu.Unlock()
		for _, s := range sockets[:n] {
			s.flushAtOnce()
		}
	}
}
