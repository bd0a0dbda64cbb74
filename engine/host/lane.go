package host

import (
	"context"
	"runtime"
	"slices"
	"sort"
	"sync"
)

// lane runs slices of work a few at a time: those of the lowest rank first, and equals in order.
type lane struct {
	start func(task func())
	width int

	mu      sync.Mutex
	waiting []ranked
	running int
}

type ranked struct {
	rank  float64
	slice func()
}

func (l *lane) add(rank float64, slice func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	place := sort.Search(len(l.waiting), func(i int) bool { return l.waiting[i].rank > rank })
	l.waiting = slices.Insert(l.waiting, place, ranked{rank, slice})
	l.fill()
}

// fill needs l.mu.
func (l *lane) fill() {
	for ; l.running < l.width && len(l.waiting) > 0; l.running++ {
		slice := l.waiting[0].slice
		l.waiting[0].slice, l.waiting = nil, l.waiting[1:]
		l.start(func() { l.run(slice) })
	}
}

func (l *lane) run(slice func()) {
	runtime.Gosched() // a new goroutine would go ahead of those that wait
	slice()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running--
	l.fill()
}

// Queue is the journal.Queue in which other long work in this process takes turns with the players' catch-ups.
func (h *Host) Queue(ctx context.Context, rank float64) (release func(), err error) {
	granted, released := make(chan struct{}), make(chan struct{})
	h.slowLane.add(rank, func() {
		close(granted)
		<-released
	})
	select {
	case <-granted:
		return func() { close(released) }, nil
	case <-ctx.Done():
		close(released)
		return nil, ctx.Err()
	}
}
