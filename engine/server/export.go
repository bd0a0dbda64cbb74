package server

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

const (
	// maxComputing is few, since each replays a whole history. One that waits for its client does not count.
	maxComputing = 2
	// maxExports bounds the memory of all that are under way.
	maxExports = 32
)

var errExportsBusy = errors.New("too many exports are under way")

// exports shares the server out among those that are under way.
type exports struct {
	computing *semaphore.Weighted

	mu sync.Mutex
	// underWay is oldest first.
	underWay []*download
}

func newExports() *exports { return &exports{computing: semaphore.NewWeighted(maxComputing)} }

// download is one export, and the writer of its response.
type download struct {
	exports *exports
	player  record.PlayerID
	since   time.Time
	ctx     context.Context
	cancel  context.CancelCauseFunc
	to      io.Writer
	// computing says that it is one of maxComputing, and begun that something has been sent.
	computing, begun bool
}

// admit ends the player's own earlier export. If there is no room it ends the oldest, if that is at least minAge old.
func (e *exports) admit(d *download, minAge time.Duration) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	displaced := slices.IndexFunc(e.underWay, func(other *download) bool { return other.player == d.player })
	if displaced < 0 && len(e.underWay) == maxExports {
		if d.since.Sub(e.underWay[0].since) < minAge {
			return errExportsBusy
		}
		displaced = 0
	}
	if displaced >= 0 {
		e.underWay[displaced].cancel(errExportsBusy)
		e.underWay = slices.Delete(e.underWay, displaced, displaced+1)
	}
	e.underWay = append(e.underWay, d)
	return nil
}

func (d *download) end() {
	d.pause()
	d.exports.mu.Lock()
	defer d.exports.mu.Unlock()
	d.exports.underWay = slices.DeleteFunc(d.exports.underWay, func(other *download) bool { return other == d })
}

func (d *download) resume() error {
	err := d.exports.computing.Acquire(d.ctx, 1)
	d.computing = err == nil
	return err
}

func (d *download) pause() {
	if d.computing {
		d.computing = false
		d.exports.computing.Release(1)
	}
}

// Write lets others compute while the client reads, and then queues behind them.
func (d *download) Write(data []byte) (int, error) {
	d.pause()
	d.begun = true
	written, err := d.to.Write(data)
	if err != nil {
		return written, err
	}
	return written, d.resume()
}

// inQueue lets others compute during a long catch-up too, which takes its turns in a queue.
func (d *download) inQueue(queue journal.Queue) journal.Queue {
	return func(ctx context.Context, rank float64) (func(), error) {
		d.pause()
		release, err := queue(ctx, rank)
		if err != nil {
			return nil, err
		}
		return func() {
			release()
			_ = d.resume() // Its only error is the context's, which ends the export.
		}, nil
	}
}

func (s *Server) export(c *call) (any, error) {
	if err := s.accounts.CountExport(c.caller); err != nil {
		return nil, err
	}
	d := &download{exports: s.exports, player: c.caller.Player, since: time.Now(), to: c.w}
	d.ctx, d.cancel = context.WithCancelCause(c.ctx)
	defer d.cancel(nil)
	if err := s.exports.admit(d, s.config.Limits.Patience); err != nil {
		return nil, err
	}
	defer d.end()
	c.w.Header().Set("Content-Type", "application/json")
	c.w.Header().Set("Cache-Control", "no-store")
	err := s.writeExport(d)
	switch {
	case err != nil && d.begun:
		panic(http.ErrAbortHandler) // The status is out, so only a broken connection can say that this is not all.
	case err != nil && d.ctx.Err() != nil:
		return nil, context.Cause(d.ctx)
	}
	return nil, err
}

func (s *Server) writeExport(d *download) error {
	if err := d.resume(); err != nil {
		return err
	}
	out := bufio.NewWriterSize(d, 64<<10)
	if err := s.operator.ExportOwn(journal.WithQueue(d.ctx, d.inQueue(s.host.Queue)), d.player, out); err != nil {
		return err
	}
	return out.Flush()
}
