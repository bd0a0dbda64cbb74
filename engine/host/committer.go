package host

import (
	"runtime"
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// ampleBatch is the size past which a larger batch saves little.
const ampleBatch = 1024

// committer is the group commit. It waits for no timer: a batch is whatever
// arrived while the one before was being written, or is about to.
type committer struct {
	host *Host
	// write is c.run, bound once.
	write func()

	mu      sync.Mutex
	running bool
	commits []record.Commit
	authors []author
	// last is the author of the latest commit to be taken.
	last author
}

// author is an owner or a dealer.
type author interface{ landed(outcome error) }

func newCommitter(h *Host) *committer {
	c := &committer{host: h}
	c.write = c.run
	return c
}

// add stores the commit, and then calls a.landed.
func (c *committer) add(a author, commit record.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.commits, c.authors = append(c.commits, commit), append(c.authors, a)
	if !c.running {
		c.running = true
		c.host.config.Go(c.write)
	}
}

func (c *committer) run() {
	for commits, authors := c.take(); len(commits) > 0; commits, authors = c.take() {
		config := &c.host.config
		start := config.Uptime()
		conflicts, err := config.Store.Commit(c.host.ctx, commits)
		if c.host.reports.wrote(err); err == nil {
			config.Observer.Committed(len(commits)-len(conflicts), config.Uptime()-start)
		}
		for i, a := range authors {
			if slices.Contains(conflicts, i) {
				a.landed(record.ErrConflict)
			} else {
				a.landed(err)
			}
		}
		clear(commits)
		clear(authors)
	}
}

func (c *committer) take() (commits []record.Commit, authors []author) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gather()
	n := min(len(c.commits), c.host.config.Limits.Batch)
	commits, c.commits = c.commits[:n:n], c.commits[n:]
	authors, c.authors = c.authors[:n:n], c.authors[n:]
	if c.running = n > 0; c.running {
		c.last = authors[n-1]
	}
	return commits, authors
}

// gather lets the goroutines that are ready to run go first, for as long as that makes the batch grow.
// On a busy server they would take the cores anyway, and each transaction rewrites the same pages. It needs c.mu.
func (c *committer) gather() {
	if len(c.authors) == 1 && c.authors[0] == c.last {
		return // Someone who plays alone has nobody to wait for.
	}
	for seen := 0; len(c.commits) > seen && len(c.commits) < min(ampleBatch, c.host.config.Limits.Batch); {
		seen = len(c.commits)
		c.mu.Unlock()
		runtime.Gosched()
		c.mu.Lock()
	}
}
