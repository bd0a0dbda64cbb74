package server

import "sync"

// maxIdleWorkers is how many goroutines may wait for a task.
const maxIdleWorkers = 256

// workers starts tasks as the go statement does, but on the goroutine that last finished
// one, if there is any. Its stack has grown already, and is still in the processor's cache.
type workers struct {
	mu      sync.Mutex
	idle    []chan func()
	stopped bool
}

func (w *workers) start(task func()) {
	w.mu.Lock()
	last := len(w.idle) - 1
	if last < 0 {
		w.mu.Unlock()
		go w.work(task)
		return
	}
	worker := w.idle[last]
	w.idle = w.idle[:last]
	w.mu.Unlock()
	worker <- task
}

func (w *workers) work(task func()) {
	for tasks := make(chan func(), 1); task != nil; task = <-tasks {
		task()
		if !w.park(tasks) {
			return
		}
	}
}

func (w *workers) park(tasks chan func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || len(w.idle) == maxIdleWorkers {
		return false
	}
	w.idle = append(w.idle, tasks)
	return true
}

// stop ends the idle goroutines, and the others once they are done.
func (w *workers) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, tasks := range w.idle {
		close(tasks)
	}
	w.idle, w.stopped = nil, true
}
