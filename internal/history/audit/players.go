package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Replay is a player as the journal makes them.
type Replay struct {
	// State is nil before the first event. Over events of an earlier core.Arithmetic it is what today's
	// rules make of them, and nil once that has drawn an outcome or a command has gone otherwise.
	State    *core.Player
	Revision int64
	// Era and Passed are those of the last event.
	Era, Passed int
	Following   journal.Following
	// Totals hold all changes since the player began, for a caller that asked to Listen.
	Totals journal.Totals
	// Estimated holds the flows among them that are in part an estimate.
	Estimated map[journal.Flow]bool
	// Compared is the outcome of the last estimate that was corrected.
	Compared Comparison

	// start is the argument of Follow, and visit is what it returned.
	start  func(*Replay) func(*journal.Event) error
	visit  func(*journal.Event) error
	event  journal.Event
	player record.PlayerID
	// guess takes the place of a State that is only good for the totals.
	guess    *core.Player
	trust    trust
	contents *journal.Contents
	listener func(core.Entry)
}

// Resume starts a replay at the player's checkpoint, or before their first event.
func (a *Auditor) Resume(ctx context.Context, player record.PlayerID) (*Replay, error) {
	kept, err := a.kept(ctx, player.Key())
	if err != nil {
		return nil, err
	}
	r := &Replay{contents: a.Contents}
	return r, r.resume(ctx, kept.Checkpoint)
}

// Follow replays a player from their checkpoint to a head. Start, if given, is called whenever
// the replay starts, and returns what to do with each event, which is usually to Play it.
func (a *Auditor) Follow(ctx context.Context, head record.Head, start func(*Replay) func(*journal.Event) error) (*Replay, error) {
	r := &Replay{contents: a.Contents, start: start}
	_, err := a.follow(ctx, r, head)
	return r, err
}

func (r *Replay) resume(ctx context.Context, from record.Checkpoint) error {
	*r = Replay{Totals: journal.Totals{}, Estimated: map[journal.Flow]bool{}, contents: r.contents, start: r.start, player: from.Key.Player()}
	if from.Revision > 0 {
		if err := r.load(ctx, from); err != nil {
			return err
		}
	}
	if r.start != nil {
		r.visit = r.start(r)
	}
	return nil
}

func (r *Replay) playEntry(ctx context.Context, entry record.Entry) (err error) {
	r.event, err = journal.ReadEvent(entry)
	if err != nil {
		return err
	} else if r.visit != nil {
		return r.visit(&r.event)
	}
	return r.Play(ctx, &r.event)
}

func (r *Replay) compare(ctx context.Context, row record.Stored, v *Verdict) error {
	stored, err := r.contents.Read(ctx, row)
	if err != nil || stored.Player == nil {
		return err
	}
	if r.current() == nil {
		v.Skipped = 1
		return nil
	}
	if err := r.Conclude(ctx, stored); err != nil {
		return err
	}
	v.count(r.Compared)
	if !r.Estimating() && !bytes.Equal(r.State.Save(), stored.Save()) {
		return fmt.Errorf("%w: it gives another state than the one stored at revision %d", ErrMismatch, stored.Revision)
	}
	return nil
}

// Listen keeps up the Totals from here on, and passes each change on, if there is a listener.
func (r *Replay) Listen(listener func(core.Entry)) {
	r.listener = func(e core.Entry) {
		r.Totals.Hear(e)
		if r.IsEstimate(e) {
			r.Estimated[journal.FlowOf(e)] = true
		}
		if listener != nil {
			listener(e)
		}
	}
	r.place(r.current(), r.trust)
}

// Approach lets the time before an event pass. Play does too, unless this has.
func (r *Replay) Approach(ctx context.Context, e *journal.Event) error {
	if r.current() == nil {
		return nil
	}
	if e.Arithmetic != core.Arithmetic {
		r.doubt(faithful)
	}
	return r.advance(ctx, e.At)
}

func (r *Replay) advance(ctx context.Context, to record.Millis) error {
	return r.watchDraws(func() error { return journal.Advance(ctx, r.current(), to) })
}

// Play does what the next event says, and checks that it goes as it did.
func (r *Replay) Play(ctx context.Context, e *journal.Event) error {
	if err := r.Approach(ctx, e); err != nil {
		return err
	}
	from := r.Era
	r.Revision, r.Era, r.Passed = e.Revision, e.Era, e.Passed
	if e.Following != nil {
		r.Following = *e.Following
	}
	switch {
	case e.Kind == journal.Began || e.Save != nil:
		return r.become(ctx, e)
	case r.current() == nil:
		return nil
	case e.Kind == journal.Switched:
		return r.migrate(ctx, from, e)
	case r.Estimating():
		return r.watchDraws(func() error {
			r.estimate(ctx, e)
			return nil
		})
	}
	return mismatch(e, r.do(ctx, e))
}

func mismatch(e *journal.Event, err error) error {
	if err != nil {
		return fmt.Errorf("%w: revision %d: %w", ErrMismatch, e.Revision, err)
	}
	return nil
}

func (r *Replay) migrate(ctx context.Context, from int, e *journal.Event) error {
	migrated, err := r.contents.Migrate(ctx, r.current(), from, e.Era)
	_, faulted := errors.AsType[journal.Fault](err)
	switch {
	case err == nil:
		r.place(migrated, r.trust)
	case faulted && r.Estimating():
		var project func(*core.Player) *core.Player
		project, err = r.contents.Projection(ctx, from, e.Era)
		if err == nil {
			r.place(project(r.current()), max(r.trust, strayed))
		}
	case faulted:
		return mismatch(e, err)
	}
	return err
}

// become plays the events that give the player a whole new state.
func (r *Replay) become(ctx context.Context, e *journal.Event) error {
	game, err := r.contents.Game(ctx, e.Era)
	if err != nil {
		return err
	}
	before, state := r.current(), (*core.Player)(nil)
	if e.Kind == journal.Began {
		state = game.NewPlayer(e.Seed, e.At)
	} else {
		state, err = game.Load(e.Save, nil)
		if err != nil {
			return mismatch(e, err)
		}
	}
	switch {
	case e.Kind == journal.Snapshot && before != nil && r.Estimating():
		r.correct(state)
	case r.listener != nil && (e.Revision == 1 || before != nil && before.Game() == game):
		r.hearReplacement(e.Kind, before, state)
	}
	r.place(state, trustAt(e.Arithmetic))
	return nil
}

// trustAt says how far a whole state that was stored under an arithmetic can be trusted.
func trustAt(arithmetic int) trust {
	if arithmetic == core.Arithmetic {
		return exact
	}
	return faithful
}

func (r *Replay) hearReplacement(kind journal.Kind, before, after *core.Player) {
	journal.Differences(before, after, func(change core.Entry) {
		switch kind {
		case journal.Began:
			change.Cause = "start"
		case journal.Imported:
			change.Cause = "import"
		default:
			change.Cause = "restore"
		}
		r.listener(change)
	})
}

func (r *Replay) do(ctx context.Context, e *journal.Event) error {
	switch p := r.current(); e.Kind {
	case journal.Commanded:
		if p.Clock() != e.Clock {
			return fmt.Errorf("the game clock reads %d, and the journal has %d", p.Clock(), e.Clock)
		}
		if e.Result.Refusal == core.TooDear {
			break // It changed nothing, and only a digest of the price is kept.
		}
		if result := journal.Apply(ctx, p, e.Command); !reflect.DeepEqual(result, e.Result) {
			return errors.New("the command has another result")
		}
	case journal.Left:
		p.Leave()
	case journal.Returned:
		p.Return()
	case journal.Granted, journal.Claimed:
		if e.Result.Refusal == core.Accepted {
			return journal.Give(p, e.Gifts)
		}
	case journal.TakenBack:
		taken, err := journal.Take(p, e.Gifts)
		if err == nil && !r.Estimating() && !slices.Equal(taken, e.Taken) {
			return errors.New("the take-back finds other amounts")
		}
		return err
	case journal.Tabled, journal.Collected, journal.Guilded, journal.Informed:
		if e.Perks != nil {
			p.SetPerks(*e.Perks)
		}
		for _, transfer := range e.Transfers() {
			if p.Transfer(transfer) != core.Accepted {
				return errors.New("the transfer is refused")
			}
		}
	case journal.Rewound:
		r.place(p.Rewind(e.To), r.trust)
	default:
	}
	return nil
}
