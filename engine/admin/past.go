package admin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/board"
)

// past is an earlier state, as it is carried through the grants, transfers and content changes since.
type past struct {
	Restored
	state *core.Player
	era   int
	upTo  int64
	// chips is what has come from tables less what has gone to them, by stake. It is not in state yet.
	chips    map[string]int64
	contents *journal.Contents
	// restores are those that the journal still holds.
	restores []board.Restore
	// rewound says that the state is from when the clock ran ahead.
	rewound bool
}

func (o *Operator) findPast(ctx context.Context, head record.Head, to Restore, now record.Millis, damaged bool) (*past, error) {
	at := to.At.UnixMilli()
	if to.Revision > head.Revision || to.Revision == 0 && at > now {
		return nil, refuse(Refused, "that lies ahead: the player is at revision %d, and the time is %s", head.Revision, stamp(now))
	}
	start, err := o.Resume(ctx, head.Key.Player())
	if err != nil {
		return nil, err
	}
	target := record.Head{Key: head.Key, Revision: start.Revision}
	var restores []board.Restore
	err = o.Events(ctx, head, start.Revision, func(e *journal.Event) error {
		if e.Kind == journal.Restored {
			restores = append(restores, board.Restore{To: e.To, Revision: e.Revision, At: e.At})
		}
		if e.Revision == to.Revision || to.Revision == 0 && e.At <= at {
			target.Revision, target.Last = e.Revision, e.ID
		}
		return nil
	})
	if err == nil && len(restores) > 0 {
		err = o.Events(ctx, head, start.Revision, func(e *journal.Event) error {
			for i := range restores {
				if restores[i].To == e.Revision {
					restores[i].ToAt = e.At
				}
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	replay, err := o.Follow(ctx, target, nil)
	if err != nil {
		return nil, err
	}
	estimated := damaged && replay.AcceptEstimate()
	switch {
	case replay.State == nil:
		return nil, refuse(Refused, "the journal cannot be replayed to that moment: it is before the player began, or rests on random outcomes that were drawn before the engine's arithmetic changed")
	case to.Revision != 0 && replay.Revision != to.Revision, to.Revision == 0 && replay.State.Now() > at:
		return nil, refuse(Refused, "that has been pruned: the earliest that is kept is revision %d, at %s", replay.Revision, stamp(replay.State.Now()))
	}
	// With a revision, this only lets a warp pass.
	if err := journal.Advance(ctx, replay.State, max(at, replay.State.Now())); err != nil {
		return nil, err
	}
	return &past{
		Restored: Restored{From: replay.Revision, Estimated: estimated}, state: replay.State, era: replay.Era, upTo: replay.Revision,
		chips: map[string]int64{}, contents: o.Contents, restores: restores,
	}, nil
}

// carry repeats a grant, a transfer, a content change or a repair of the clock, in its order, so that a rescaled currency rescales its grants.
func (p *past) carry(ctx context.Context, e *journal.Event) error {
	p.upTo = e.Revision
	if e.Kind == journal.Rewound && p.state.Now() > e.To {
		p.state, p.rewound = p.state.Rewind(e.To), true // Else its days and cooldowns would wait for the wrong date to come.
	}
	if len(e.Gifts) == 0 && e.Kind != journal.Switched && len(e.Transfers()) == 0 {
		return nil
	}
	err := p.enter(ctx, e.Era)
	if err != nil && (!IsRefusal(err) || e.Kind != journal.Switched) {
		return err // With nothing to place it can wait for later content, as a stranded player does.
	}
	for _, t := range e.Transfers() {
		if err := p.transfer(t, e.Revision); err != nil {
			return err
		}
	}
	if e.Kind == journal.TakenBack {
		p.takeAgain(e)
		return nil
	}
	for _, gift := range e.Gifts {
		told := fmt.Sprintf("%s=%v of revision %d", gift.ID, gift.Amount, e.Revision)
		if err := journal.Give(p.state, []journal.Gift{gift}); err != nil {
			p.Unplaced = append(p.Unplaced, told+": "+err.Error())
		} else {
			p.Kept = append(p.Kept, told)
		}
	}
	return nil
}

// enter changes nothing if it fails.
func (p *past) enter(ctx context.Context, era int) error {
	game, err := p.contents.Game(ctx, era)
	if err != nil {
		return err
	}
	if p.state.Game() == game {
		p.era = era
		return nil
	}
	state, chips := p.state.Clone(), map[string]int64{}
	for _, stake := range slices.Sorted(maps.Keys(p.chips)) {
		if heir, same := state.Game().StakeUnder(game, stake); same {
			chips[heir] += p.chips[stake]
		} else if err := settleChips(state, stake, p.chips[stake]); err != nil {
			return err
		}
	}
	state, err = p.contents.Migrate(ctx, state, p.era, era)
	if _, faulted := errors.AsType[journal.Fault](err); faulted {
		return refuse(Refused, "the earlier state cannot be brought to the present content: %v", err)
	} else if err != nil {
		return err
	}
	p.state, p.era, p.chips = state, era, chips
	return nil
}

// transfer gives the prizes at once. Chips wait, since only their sum has to be covered.
func (p *past) transfer(t core.Transfer, revision int64) error {
	stake, _, found := p.state.StakeCalled(t.Stake)
	if !found || p.state.Transfer(core.Transfer{Stake: stake, Prizes: t.Prizes}) != core.Accepted {
		return refuse(Refused, "the transfer of revision %d cannot be repeated", revision)
	}
	p.chips[stake] += t.By - t.Spent
	if net := p.chips[stake]; net < math.MinInt64/2 { // More donations could overflow the sum.
		p.chips[stake], p.Kept = 0, append(p.Kept, describeNet(stake, net))
		return settleChips(p.state, stake, net)
	}
	return nil
}

// present is the state under the player's content, with their chips, and all that it has kept. The past can still be carried on.
func (p *past) present(ctx context.Context, era int) (state *core.Player, kept []string, err error) {
	if err := p.enter(ctx, era); err != nil {
		return nil, nil, err
	}
	state, kept = p.state.Clone(), slices.Clone(p.Kept)
	for _, stake := range slices.Sorted(maps.Keys(p.chips)) {
		if err := settleChips(state, stake, p.chips[stake]); err != nil {
			return nil, nil, err
		}
		kept = append(kept, describeNet(stake, p.chips[stake]))
	}
	return state, kept, nil
}

func describeNet(stake string, net int64) string {
	return fmt.Sprintf("%s=%+d of transfers with tables and guilds", stake, net)
}

func settleChips(state *core.Player, stake string, net int64) error {
	_, balance, _ := state.StakeCalled(stake)
	entry, _ := state.Game().Registry().Find(stake)
	donated := state.Game().Registry().StakedAt(entry) == nil
	switch refusal := state.Transfer(core.Transfer{Stake: stake, By: net, Donation: donated}); refusal {
	case core.Accepted:
		return nil
	case core.CannotAfford:
		return refuse(Refused, "that would make chips: %d %s more have gone to tables and guilds since than have come back, and the player would have %v, "+
			"which is %v short; choose another moment, or grant the difference first", -net, stake, balance, decimal.FromInt(-net).Sub(balance))
	default:
		return refuse(Refused, "the %+d %s that have come from tables since cannot be added to %v: %s", net, stake, balance, refusal)
	}
}

// takeAgain repeats a take-back on an earlier state, which may have more of the grant left than the player had.
func (p *past) takeAgain(e *journal.Event) {
	taken, err := journal.Take(p.state, e.Gifts)
	if err != nil {
		p.Unplaced = append(p.Unplaced, fmt.Sprintf("the take-back of revision %d: %v", e.Revision, err))
	} else {
		p.Kept = append(p.Kept, fmt.Sprintf("the take-back of %s of revision %d", listGifts(taken), e.Revision))
	}
}
