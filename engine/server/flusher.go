package server

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// flushBatch is how many sockets one goroutine takes at a time.
const flushBatch = 64

// flusher sends what sockets have queued, on a few goroutines that never wait for a socket.
// A commit answers hundreds of players at once, and a goroutine for each would cost a good part of what its write does.
type flusher struct {
	// unsent is the bytes that wait in all sockets.
	unsent atomic.Int64
	start  func(task func())
	// task is f.run, bound once so that starting it allocates nothing.
	task func()
	most int

	mu      sync.Mutex
	waiting []*socket
	running int
}

func newFlusher(start func(task func())) *flusher {
	f := &flusher{start: start, most: runtime.GOMAXPROCS(0)}
	f.task = f.run
	return f
}

func (f *flusher) add(s *socket) {
	f.mu.Lock()
	f.waiting = append(f.waiting, s)
	needed := f.running < f.most && len(f.waiting) > f.running*flushBatch
	if needed {
		f.running++
	}
	f.mu.Unlock()
	if needed {
		f.start(f.task)
	}
}

func (f *flusher) run() {
	var sockets [flushBatch]*socket
	for {
		f.mu.Lock()
		n := copy(sockets[:], f.waiting)
		clear(f.waiting[:n])
		f.waiting = f.waiting[n:]
		if n == 0 {
			f.running--
			f.mu.Unlock()
			return
		}
		f.mu.Unlock()
		for _, s := range sockets[:n] {
			s.flushAtOnce()
		}
	}
}
