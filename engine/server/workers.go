package server

import "sync"

// spareWorkers is how many goroutines may wait for a task.
const spareWorkers = 256

// workers starts tasks as the go statement does, but on the goroutine that last finished
// one, if there is any. Its stack has grown already, and is still in the processor's cache.
type workers struct {
	mu      sync.Mutex
	spare   []chan func()
	stopped bool
}

func (w *workers) start(task func()) {
	w.mu.Lock()
	last := len(w.spare) - 1
	if last < 0 {
		w.mu.Unlock()
		go w.work(task)
		return
	}
	worker := w.spare[last]
	w.spare = w.spare[:last]
	w.mu.Unlock()
	worker <- task
}

func (w *workers) work(task func()) {
	for tasks := make(chan func(), 1); task != nil; task = <-tasks {
		if task(); !w.offer(tasks) {
			return
		}
	}
}

func (w *workers) offer(tasks chan func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || len(w.spare) == spareWorkers {
		return false
	}
	w.spare = append(w.spare, tasks)
	return true
}

// stop lets the spare goroutines go, and the others once they are done.
func (w *workers) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, tasks := range w.spare {
		close(tasks)
	}
	w.spare, w.stopped = nil, true
}
