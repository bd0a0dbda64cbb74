package audit

import (
	"context"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
)

// Events of an earlier core.Arithmetic cannot be replayed exactly, so they are played
// under today's rules as an estimate. The next whole state that is stored corrects it.

// trust says how far a replay's state can be trusted. The numbers are stored.
type trust uint8

const (
	exact trust = iota
	// faithful is an estimate that has drawn nothing, and in which each command went as it did.
	faithful
	// strayed is one in which a command went otherwise, and drawn one that rests on random draws.
	strayed
	drawn
)

// Correction is the cause of the difference between an estimate and what the player really had.
const Correction = "correction"

// certain lists the causes whose amounts the journal itself holds.
var certain = map[string]bool{"grant": true, "import": true, "table": true}

// Comparison says how an estimate stood to the whole state that was stored after it.
type Comparison uint8

// The comparisons.
const (
	NotEstimated Comparison = iota
	Agreed
	// Drawn could not be compared, since the outcomes were drawn in another way.
	Drawn
	Differed
)

// current is the state, whether or not it can be trusted.
func (r *Replay) current() *core.Player {
	if r.State != nil {
		return r.State
	}
	return r.guess
}

// place keeps a state where its trust says.
func (r *Replay) place(state *core.Player, on trust) {
	r.State, r.guess, r.trust = state, nil, on
	if on > faithful {
		r.State, r.guess = nil, state
	}
	if state != nil {
		state.Listen(r.listener)
	}
}

// doubt lowers the trust, and never raises it.
func (r *Replay) doubt(on trust) { r.place(r.current(), max(r.trust, on)) }

// Abandon gives up on the state until the next whole one, after an event that does not replay.
func (r *Replay) Abandon() { r.place(nil, r.trust) }

// AcceptEstimate makes an estimate the State however it came about, for a caller that has nothing better. It says whether it had to.
func (r *Replay) AcceptEstimate() bool {
	guessed := r.guess != nil
	r.place(r.current(), min(r.trust, faithful))
	return guessed
}

// watchDraws does some work on an estimate, and notes whether that drew anything.
func (r *Replay) watchDraws(work func() error) error {
	if r.trust == exact || r.trust == drawn {
		return work()
	}
	before := r.current().Draws()
	err := work()
	if r.current().Draws() != before {
		r.doubt(drawn)
	}
	return err
}

// estimate comes as near to an old event as the state allows.
func (r *Replay) estimate(ctx context.Context, e *journal.Event) {
	if e.Kind == journal.Commanded {
		r.estimateCommand(e)
		return
	}
	if r.do(ctx, e) == nil || e.Kind == journal.TakenBack {
		return
	}
	r.doubt(strayed)
	for _, gift := range e.Gifts {
		_ = journal.Give(r.guess, []journal.Gift{gift}) // Only an upgrade's level can fail, which is in no total.
	}
	if e.AtTable != nil && len(e.Transfers()) > 0 && r.listener != nil {
		// The chips did move, so the estimate must have lacked them.
		r.listener(core.Entry{Quantity: e.AtTable.Transfer.Stake, Cause: "table", By: decimal.FromInt(e.AtTable.Transfer.By)})
		r.listener(core.Entry{Quantity: e.AtTable.Transfer.Stake, Cause: Correction, By: decimal.FromInt(-e.AtTable.Transfer.By)})
	}
}

// estimateCommand does as many as were really done, or else as many as it can. A refused command changed nothing.
func (r *Replay) estimateCommand(e *journal.Event) {
	if e.Result.Refusal != core.Accepted {
		return
	}
	command := e.Command
	command.Max, command.Count = false, e.Result.Count
	result := r.current().Apply(command)
	if result.Refusal == core.Accepted {
		return
	}
	r.doubt(strayed)
	if result.Refusal == core.CannotAfford && decimal.One.Less(command.Count) {
		command.Max = true
		r.guess.Apply(command)
	}
}

// correct holds an estimate against the true state of the same moment, and accounts for the difference.
func (r *Replay) correct(truth *core.Player) {
	estimate := r.current()
	agrees := estimate.Resembles(truth)
	switch {
	case r.trust == drawn:
		r.Compared = Drawn
	case agrees:
		r.Compared = Agreed
	default:
		r.Compared = Differed
	}
	if !agrees && r.listener != nil && estimate.Game() == truth.Game() {
		journal.Differences(estimate, truth, func(change core.Entry) {
			change.Cause = Correction
			r.listener(change)
		})
	}
}

// Conclude ends a replay that has played all events of a stored player, by bringing both to the same
// moment: the turn that stored them may have gone on past its last event. It corrects an estimate.
func (r *Replay) Conclude(ctx context.Context, stored *journal.Player) error {
	if r.current() == nil {
		return nil
	}
	if err := r.advance(ctx, stored.Now()); err != nil {
		return err
	}
	if err := journal.Advance(ctx, stored.Player, stored.Now()); err != nil {
		return err
	}
	if r.Estimating() {
		r.correct(stored.Player)
	}
	return nil
}

// Estimating says that the state rests on events of an earlier arithmetic.
func (r *Replay) Estimating() bool { return r.trust != exact }

// IsEstimate says that a change which is heard now is an estimate.
func (r *Replay) IsEstimate(change core.Entry) bool {
	return r.Estimating() && !certain[string(change.Cause)]
}
