package turns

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
	runner *Runner
	// write is c.run, bound once.
	write func()

	mu      sync.Mutex
	running bool
	commits []record.Commit
	authors []*Loop
	// last is the author of the latest commit to be taken.
	last *Loop
}

// add stores the commit, and then tells the loop of the outcome.
func (c *committer) add(author *Loop, commit record.Commit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.commits, c.authors = append(c.commits, commit), append(c.authors, author)
	if !c.running {
		c.running = true
		c.runner.Go(c.write)
	}
}

func (c *committer) run() {
	for commits, authors := c.take(); len(commits) > 0; commits, authors = c.take() {
		conflicts, err := c.runner.Write(commits)
		if err != nil {
			err = ErrUnconfirmed
		}
		for i, author := range authors {
			if slices.Contains(conflicts, i) {
				author.conclude(record.ErrConflict)
			} else {
				author.conclude(err)
			}
		}
		clear(commits)
		clear(authors)
	}
}

func (c *committer) take() (commits []record.Commit, authors []*Loop) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gather()
	n := min(len(c.commits), c.runner.Batch)
	commits, c.commits = c.commits[:n:n], c.commits[n:]
	authors, c.authors = c.authors[:n:n], c.authors[n:]
	c.running = n > 0
	if c.running {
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
	for seen := 0; len(c.commits) > seen && len(c.commits) < min(ampleBatch, c.runner.Batch); {
		seen = len(c.commits)
		c.mu.Unlock()
		runtime.Gosched()
		c.mu.Lock()
	}
}
