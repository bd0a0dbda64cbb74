package host

import (
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// committer is the group commit. It waits for no timer: a batch is whatever
// arrived while the one before was being written.
type committer struct {
	host *Host
	// write is c.run, bound once.
	write func()

	mu      sync.Mutex
	running bool
	commits []record.Commit
	owners  []*owner
}

func newCommitter(h *Host) *committer {
	c := &committer{host: h}
	c.write = c.run
	return c
}

// add stores the commit, and then calls o.landed.
func (c *committer) add(o *owner, commit record.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.commits, c.owners = append(c.commits, commit), append(c.owners, o)
	if !c.running {
		c.running = true
		c.host.config.Go(c.write)
	}
}

func (c *committer) run() {
	for commits, owners := c.take(); len(commits) > 0; commits, owners = c.take() {
		config := &c.host.config
		start := config.Uptime()
		conflicts, err := config.Store.Commit(c.host.ctx, commits)
		if c.host.reports.wrote(err); err == nil {
			config.Observer.Committed(len(commits)-len(conflicts), config.Uptime()-start)
		}
		for i, o := range owners {
			if slices.Contains(conflicts, i) {
				o.landed(record.ErrConflict)
			} else {
				o.landed(err)
			}
		}
		clear(commits)
		clear(owners)
	}
}

func (c *committer) take() (commits []record.Commit, owners []*owner) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(c.commits), c.host.config.Limits.Batch)
	commits, c.commits = c.commits[:n:n], c.commits[n:]
	owners, c.owners = c.owners[:n:n], c.owners[n:]
	c.running = n > 0
	return commits, owners
}
