package host

import (
	"runtime"
	"sync"
)

// lane runs the slices of long catch-ups, a few at a time and in rotation.
type lane struct {
	start func(task func())
	width int

	mu      sync.Mutex
	waiting []func()
	running int
}

func (l *lane) add(slice func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, slice)
	l.fill()
}

// fill needs l.mu.
func (l *lane) fill() {
	for ; l.running < l.width && len(l.waiting) > 0; l.running++ {
		slice := l.waiting[0]
		l.waiting = l.waiting[1:]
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
