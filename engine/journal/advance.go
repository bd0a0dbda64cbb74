package journal

import (
	"context"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

const (
	// Slice is how much of the core's work is done before others get a turn. It takes about a millisecond.
	Slice = 1000
	// CountSlices is what a long count is taken to cost, since nothing tells beforehand: the most that it can.
	CountSlices = 1000
	// The first stage of a long catch-up ends after firstStage slices, and later ones take twice as long, up to longestStage.
	firstStage, longestStage = 250, 8000
)

// Advancer is a core.Player or a Player.
type Advancer interface {
	Advance(to record.Millis, budget int) (arrived bool)
	Clock() record.Millis
	Owed(now record.Millis) record.Millis
	PauseWith(pause func())
}

// Estimate returns how many slices a whole catch-up will take, from those that have brought a player so far from a game time.
func Estimate(slices int64, p Advancer, from, to record.Millis) float64 {
	passed := max(p.Clock()-from, 1)
	return float64(slices) * float64(passed+p.Owed(to)) / float64(passed)
}

// Rank orders long work, lowest first, by the slices that it has had and those that it is estimated to need.
// The estimate lets short work go ahead of long work. Counting the slices keeps the longest from waiting for ever.
func Rank(had, estimate float64) float64 { return had * max(had, estimate) }

// Queue waits for a turn at a server's time for long work, which lasts until release is called.
type Queue func(ctx context.Context, rank float64) (release func(), err error)

type queueKey struct{}

// WithQueue has all long work on players that is done under ctx take its turns in a queue.
func WithQueue(ctx context.Context, queue Queue) context.Context {
	return context.WithValue(ctx, queueKey{}, queue)
}

// longWork is one piece of work that may turn out to be long. Its first slice waits for nothing.
type longWork struct {
	ctx     context.Context
	queue   Queue
	slices  int64
	release func()
}

func newLongWork(ctx context.Context) longWork {
	queue, _ := ctx.Value(queueKey{}).(Queue)
	return longWork{ctx: ctx, queue: queue}
}

// next ends a slice, and waits until another may start.
func (e *longWork) next(estimate float64) (err error) {
	e.leave()
	if err := e.ctx.Err(); err != nil || e.queue == nil {
		return err
	}
	e.release, err = e.queue(e.ctx, Rank(float64(e.slices), estimate))
	return err
}

func (e *longWork) leave() {
	if e.release != nil {
		e.release()
		e.release = nil
	}
}

// pause is for work that cannot stop halfway, so it goes on also when ctx has ended.
func (e *longWork) pause() {
	e.slices++
	_ = e.next(CountSlices)
}

// Apply applies a command that may be a long count, which then takes its turns in the queue of ctx.
func Apply(ctx context.Context, p *core.Player, command core.Command) core.Result {
	if e := newLongWork(ctx); e.queue != nil {
		p.PauseWith(e.pause)
		defer p.PauseWith(nil)
		defer e.leave()
	}
	return p.Apply(command)
}

// Advance takes a state to a moment, unless ctx ends first.
func Advance(ctx context.Context, p Advancer, to record.Millis) error {
	return AdvanceInStages(ctx, p, to, func() error { return nil })
}

// AdvanceInStages is Advance that calls keep now and then in a long catch-up, and when ctx ends, so that the work need not be lost.
func AdvanceInStages(ctx context.Context, p Advancer, to record.Millis, keep func() error) error {
	e, from := newLongWork(ctx), p.Clock()
	if e.queue != nil {
		p.PauseWith(e.pause)
		defer p.PauseWith(nil)
		defer e.leave()
	}
	for stageEnd := int64(firstStage); !p.Advance(to, Slice); {
		e.slices++
		if e.slices >= stageEnd {
			stageEnd += min(stageEnd, longestStage)
			e.leave()
			if err := keep(); err != nil {
				return err
			}
		}
		if err := e.next(Estimate(e.slices, p, from, to)); err != nil {
			_ = keep() // What it fails to keep is only done again.
			return err
		}
	}
	return nil
}
