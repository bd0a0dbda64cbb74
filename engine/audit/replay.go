package audit

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Replay is a player as the journal makes them.
type Replay struct {
	// State is nil before the first event, and after any of another core.Arithmetic until a snapshot.
	State    *core.Player
	Revision int64
	// Era and Passed are those of the last event.
	Era, Passed int
	// Totals hold all changes since the player began, for a caller that asked to Listen.
	Totals journal.Totals

	contents *journal.Contents
	listener func(core.Entry)
}

// Resume starts a replay at the player's checkpoint, or before their first event.
func (a *Auditor) Resume(ctx context.Context, player record.PlayerID) (*Replay, error) {
	stored, err := a.checkpoint(ctx, player)
	if err != nil {
		return nil, fmt.Errorf("player %s: %w", player, err)
	}
	r := &Replay{Totals: journal.Totals{}, contents: a.Contents}
	if stored.Revision > 0 {
		err = r.load(ctx, stored)
	}
	return r, err
}

func (a *Auditor) checkpoint(ctx context.Context, player record.PlayerID) (record.Checkpoint, error) {
	if kept := a.next; kept != nil {
		a.next = nil // A replay that starts again needs a newer one.
		return kept.Checkpoint, nil
	}
	return a.Store.Checkpoint(ctx, player)
}

// Listen keeps up the Totals from here on, and passes each change on, if there is a listener.
func (r *Replay) Listen(listener func(core.Entry)) {
	r.listener = r.Totals.Hear
	if listener != nil {
		r.listener = func(e core.Entry) {
			r.Totals.Hear(e)
			listener(e)
		}
	}
	if r.State != nil {
		r.State.Listen(r.listener)
	}
}

// Approach lets the time before an event pass. Play does too, unless this has.
func (r *Replay) Approach(ctx context.Context, e *journal.Event) error {
	if e.Arithmetic != core.Arithmetic {
		r.State = nil
	}
	if r.State == nil {
		return nil
	}
	return journal.Advance(ctx, r.State, e.At)
}

// Play does what the next event says, and checks that it goes as it did.
func (r *Replay) Play(ctx context.Context, e *journal.Event) error {
	if err := r.Approach(ctx, e); err != nil {
		return err
	}
	r.Revision, r.Era, r.Passed = e.Revision, e.Era, e.Passed
	switch {
	case e.Arithmetic != core.Arithmetic:
		return nil
	case e.Kind == journal.Began || e.Kind == journal.Switched || e.Save != nil:
		game, err := r.contents.Game(ctx, e.Era)
		if err != nil {
			return err
		}
		return mismatch(e, r.become(game, e))
	case r.State == nil:
		return nil
	}
	return mismatch(e, r.do(e))
}

func mismatch(e *journal.Event, err error) error {
	if err != nil {
		return fmt.Errorf("%w: revision %d: %w", ErrMismatch, e.Revision, err)
	}
	return nil
}

// become plays the events that give the player a whole new state.
func (r *Replay) become(game *core.Game, e *journal.Event) (err error) {
	before := r.State
	switch {
	case e.Kind == journal.Began:
		r.State = game.NewPlayer(e.Seed, e.At)
	case e.Save != nil:
		r.State, err = game.Load(e.Save, nil)
	case before != nil && before.Game() != game:
		r.State, err = before.Migrate(game)
		return err
	default:
		return nil
	}
	if err != nil || r.listener == nil {
		return err
	}
	r.State.Listen(r.listener)
	if before == nil && e.Revision > 1 || before != nil && before.Game() != game {
		return nil
	}
	journal.Differences(before, r.State, func(change core.Entry) {
		switch e.Kind {
		case journal.Began:
			change.Cause = "start"
		case journal.Imported:
			change.Cause = "import"
		default:
			change.Cause = "restore"
		}
		r.listener(change)
	})
	return nil
}

func (r *Replay) do(e *journal.Event) error {
	switch p := r.State; e.Kind {
	case journal.Commanded:
		if p.Clock() != e.Clock {
			return fmt.Errorf("the game clock reads %d, and the journal has %d", p.Clock(), e.Clock)
		}
		if result := p.Apply(e.Command); result != e.Result {
			return errors.New("the command has another result")
		}
	case journal.Left:
		p.Leave()
	case journal.Returned:
		p.Return()
	case journal.Granted:
		return journal.Give(p, e.Gifts)
	case journal.Tabled, journal.Collected:
		if e.Transfers() && p.Transfer(e.AtTable.Transfer) != core.Accepted {
			return errors.New("the transfer with a table is refused")
		}
	case journal.Rewound:
		r.State = p.Rewind(e.To)
		r.State.Listen(r.listener)
	}
	return nil
}

// Follow replays a player from their checkpoint to a head. Start is called
// first, and returns what to do with each event, which is usually to Play it.
// If retention prunes those events meanwhile, it all starts again.
func (a *Auditor) Follow(ctx context.Context, head Head, start func(*Replay) func(*journal.Event) error) (r *Replay, err error) {
	defer Contain(&err)
	for failedFrom := int64(-1); ; {
		if r, err = a.Resume(ctx, head.Player); err != nil {
			return nil, err
		}
		from := r.Revision
		err = a.Events(ctx, head, from, start(r))
		if !errors.Is(err, ErrMismatch) || from == failedFrom {
			return r, err
		}
		failedFrom = from
	}
}

// Plainly is the start for Follow that only plays.
func Plainly(ctx context.Context) func(*Replay) func(*journal.Event) error {
	return func(r *Replay) func(*journal.Event) error {
		return func(e *journal.Event) error { return r.Play(ctx, e) }
	}
}

// Head returns where a player's journal ends now. It does not need a sound save.
func (a *Auditor) Head(ctx context.Context, player record.PlayerID) (Head, error) {
	stored, err := a.Store.Load(ctx, player)
	if err != nil {
		return Head{}, fmt.Errorf("player %s: %w", player, err)
	}
	return Head{Player: player, Revision: stored.Revision, Last: stored.Last}, nil
}
