package server

import "sync/atomic"

// spareWorkers is how many goroutines may wait for a task.
const spareWorkers = 256

// workers starts tasks as the go statement does, but on a goroutine that has
// finished one if there is any. A new one would have to grow its stack first.
type workers struct {
	tasks chan func()
	spare atomic.Int32
}

func newWorkers() *workers { return &workers{tasks: make(chan func())} }

func (w *workers) start(task func()) {
	select {
	case w.tasks <- task:
	default:
		go w.work(task)
	}
}

func (w *workers) work(task func()) {
	for task != nil {
		task()
		if task = nil; w.spare.Add(1) <= spareWorkers {
			task = <-w.tasks
		}
		w.spare.Add(-1)
	}
}

// stop lets the spare goroutines go. No task may be started after it.
func (w *workers) stop() { close(w.tasks) }
