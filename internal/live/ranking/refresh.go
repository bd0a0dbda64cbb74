package ranking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
)

const (
	// lag keeps a refresh behind any command that is still on its way to the store.
	lag record.Millis = 5000
	// retry is the wait if a refresh brings no new row, and shelved that for a player who cannot be advanced.
	retry   record.Millis = 60_000
	shelved record.Millis = 24 * 3600_000
	// round is how many players are picked at a time, and batch how many share a transaction.
	round, batch = 8192, 128
	// trial is how many slices show what a player will cost, also in a game that starts slowly.
	trial = 64
	// heldStates bounds the costly players who are in memory halfway.
	heldStates = 16
	// restRatio leaves refreshing a sixteenth of one core.
	restRatio = 15
	// settlingRank lets returning players go first, unless their catch-up takes over a second.
	settlingRank = 1e6
)

// errUnfinished means that a player's present is more work than one slice.
var errUnfinished = errors.New("out of work")

// Refresh stores the scores of the players whose rows are due: those who idle,
// are away, or were playing on a server that crashed. It derives each one's
// present, and leaves their state as it is. It calls rest between pieces of work.
//
// Each player who falls due gets one slice. Those who need more get the time that is left, the cheapest first.
func (r *Ranking) Refresh(ctx context.Context, rest func()) error {
	r.refreshing.Lock()
	defer r.refreshing.Unlock()
	paced := rest
	rest = func() {
		if r.Settling() == 0 {
			paced()
		}
	}
	for more := true; more; {
		players := r.agenda.pick(r.config.Now().UnixMilli() - lag)
		if err := r.refreshAll(ctx, players, rest); err != nil {
			return err
		}
		if len(players) == round {
			continue
		}
		var err error
		more, err = r.workOnCostly(ctx, rest)
		if err != nil {
			return err
		}
	}
	return nil
}

// refreshAll takes all cores but one while prizes wait, and does not rest then.
func (r *Ranking) refreshAll(ctx context.Context, players []record.PlayerID, rest func()) error {
	var group errgroup.Group
	group.SetLimit(max(1, runtime.GOMAXPROCS(0)-1))
	for some := range slices.Chunk(players, batch) {
		if r.Settling() > 0 && len(players) > batch {
			group.Go(func() error { return r.refresh(ctx, some, runtime.Gosched) })
		} else if err := r.refresh(ctx, some, rest); err != nil {
			return errors.Join(err, group.Wait())
		}
	}
	return group.Wait()
}

func (r *Ranking) refresh(ctx context.Context, players []record.PlayerID, rest func()) error {
	now, err := r.moment(ctx, lag)
	if err != nil {
		return err
	}
	var postings []record.Posting
	for _, player := range players {
		if !r.agenda.claim(player, now.At) {
			continue
		}
		f := &foresight{player: player, now: now}
		postings, err = r.work(ctx, f, postings, rest)
		if errors.Is(err, errUnfinished) {
			f.state = nil
			r.agenda.putOff(f)
		} else if err != nil {
			return err
		}
	}
	return r.post(ctx, postings)
}

// workOnCostly goes on until others may have fallen due, and says whether any work is left.
func (r *Ranking) workOnCostly(ctx context.Context, rest func()) (more bool, err error) {
	start, waiting := r.config.Now(), r.agenda.costly()
	over := func() bool { return r.config.Now().Sub(start).Abs() >= refreshEvery }
	held := 0
	for _, f := range waiting {
		if f.state != nil {
			held++
		}
		if held > heldStates {
			f.state = nil
		}
	}
	for _, f := range waiting {
		tried := f.most >= trial
		postings, err := r.work(ctx, f, nil, rest)
		for errors.Is(err, errUnfinished) && (tried || f.most < trial) && !over() {
			postings, err = r.work(ctx, f, nil, rest)
		}
		if errors.Is(err, errUnfinished) {
			more = true
		} else {
			r.agenda.finish(f, r.config.Now().UnixMilli())
			if err := cmp.Or(err, r.post(ctx, postings)); err != nil {
				return false, err
			}
		}
		if over() {
			return true, nil
		}
	}
	return more, nil
}

func (r *Ranking) post(ctx context.Context, postings []record.Posting) error {
	if len(postings) == 0 {
		return nil
	}
	if err := r.config.Store.Post(ctx, postings); err != nil {
		return fmt.Errorf("store the scores: %w", err)
	}
	return nil
}

// work does a slice, and appends the player's row if that has brought one.
func (r *Ranking) work(ctx context.Context, f *foresight, postings []record.Posting, rest func()) ([]record.Posting, error) {
	row, err := r.foresee(ctx, f)
	rest()
	switch {
	case err == nil:
		return append(postings, record.Posting{Key: f.player.Key(), Revision: f.revision, SideRow: record.SideRow{Topic: record.Scores, Body: row}}), nil
	case errors.Is(err, record.ErrNotFound):
		r.agenda.set(f.player, 0)
	case audit.IsFinding(err):
		r.agenda.set(f.player, r.config.Now().UnixMilli()+shelved)
		r.config.Log.Error("a player's scores cannot be brought up to date", "player", f.player, "error", err)
	default:
		return postings, cmp.Or(ctx.Err(), err)
	}
	return postings, nil
}

// foresight is the work of deriving one player's present.
type foresight struct {
	player record.PlayerID
	// slices counts those since it was loaded, and most is the furthest that has come. Estimate is how many it takes in all.
	slices, most int64
	estimate     float64

	// state is nil while it is not loaded. It was then at revision, since and clock, and is on its way to now.
	state        *journal.Player
	revision     int64
	since, clock record.Millis
	now          journal.Moment
}

func (r *Ranking) foresee(ctx context.Context, f *foresight) (row []byte, err error) {
	defer audit.Contain(&err)
	if f.state == nil && f.most > 0 {
		f.now, err = r.moment(ctx, lag)
		if err != nil {
			return nil, err
		}
	}
	if r.config.Queue != nil && r.Settling() > 0 {
		release, err := r.config.Queue(ctx, settlingRank)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	if f.state == nil {
		f.state, err = r.config.Contents.Load(ctx, f.player)
		if err != nil {
			return nil, err
		}
		f.revision, f.since, f.clock, f.slices = f.state.Revision, f.state.Now(), f.state.Clock(), 0
	}
	if err := f.state.CatchUp(ctx, f.now, f); err != nil {
		return nil, err
	}
	return f.state.Tally.Foresee(f.state.Player, f.since), nil
}

// Advance implements journal.Guide.
func (f *foresight) Advance(p *journal.Player, to record.Millis) error {
	if p.Advance(to, journal.Slice) {
		return nil
	}
	f.slices++
	if f.slices > f.most {
		f.most, f.estimate = f.slices, journal.Estimate(f.slices, p, f.clock, f.now.At)
	}
	return errUnfinished
}

// Stranded has nothing to do: the player's server reports it when they return.
func (*foresight) Stranded(*journal.Player, error) {}

// rank stops rising after the trial, so that the costliest are finished one by one and few need to be in memory.
func (f *foresight) rank() float64 { return journal.Rank(float64(min(f.most, trial)), f.estimate) }
