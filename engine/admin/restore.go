package admin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
)

// Restore names the moment to go back to: just after a revision, or a time.
type Restore struct {
	Revision int64     `json:"revision,omitzero"`
	At       time.Time `json:"at,omitzero"`
	Note     string    `json:"note,omitempty"`
}

// Restored is the answer to a restore.
type Restored struct {
	// Revision is the new one, and From the one that it goes back to.
	Revision int64 `json:"revision"`
	From     int64 `json:"from"`
	// Kept lists what was granted since, or moved to and from tables and guilds, and has been again. Unplaced lists the grants that could not be, and why.
	Kept     []string `json:"kept"`
	Unplaced []string `json:"unplaced"`
	// Estimated says that a damaged save was rebuilt with other random outcomes, since the engine's arithmetic has changed.
	Estimated bool `json:"estimated,omitzero"`
}

// Restore makes an earlier state the player's next revision, with the grants and the
// net transfers with tables and guilds that they have had since. It also mends a damaged save, from the journal.
func (o *Operator) Restore(ctx context.Context, by string, player record.PlayerID, to Restore) (result Restored, err error) {
	if (to.Revision == 0) == to.At.IsZero() || to.Revision < 0 {
		return result, refuse(BadRequest, "name either a revision or a time to go back to")
	}
	if err := checkText("note", to.Note); err != nil {
		return result, err
	}
	var past *past
	err = retry(ctx, func() error {
		moved := journal.Totals{}
		p, now, damaged, err := o.fetchOrRebuild(ctx, player, moved)
		if err != nil {
			return err
		}
		if len(p.Pending) > 0 && !damaged && past == nil {
			// With these stored, the journal holds all that has happened up to now.
			if err := o.amend(ctx, p, record.Amendment{}, moved); err != nil {
				return err
			}
			clear(moved)
		}
		head := p.Committed()
		if past == nil {
			past, err = o.findPast(ctx, head, to, now.At, damaged)
			if err != nil {
				return err
			}
		}
		// Each attempt reads only what is new, so that a busy player cannot keep it from landing.
		if err := o.Events(ctx, head, past.upTo, func(e *journal.Event) error { return past.carry(ctx, e) }); err != nil {
			return err
		}
		earlier, kept, err := past.present(ctx, p.Era)
		if err != nil {
			return err
		}
		seed, err := journal.DrawSeed(o.config.Seeds)
		if err != nil {
			return err
		}
		earlier.SetPerks(p.Perks())
		p.Tally.TakeBack(p.Player, earlier.Now())
		p.Replace(p.Restore(earlier).Reseed(seed))
		event := p.Event(journal.Restored)
		event.By, event.Note, event.To, event.Save = by, to.Note, past.From, p.Save()
		p.Note(event, now)
		result = past.Restored
		result.Revision, result.Kept = p.Revision, kept
		line := o.auditLine(by, "restore", player, strings.TrimSpace(fmt.Sprintf("to revision %d %s", past.From, to.Note)))
		return o.amend(ctx, p, record.Amendment{Audit: line}, moved)
	})
	return result, err
}

func (o *Operator) fetchOrRebuild(ctx context.Context, player record.PlayerID, moved journal.Totals) (p *journal.Player, now journal.Moment, damaged bool, err error) {
	now, err = o.Now(ctx)
	if err != nil {
		return nil, now, false, err
	}
	p, err = o.Contents.Load(ctx, player)
	damaged = errors.Is(err, journal.ErrDamaged)
	if damaged {
		p, err = o.rebuild(ctx, player, now)
	}
	if err != nil {
		return nil, now, damaged, err
	}
	if p.Player == nil {
		return nil, now, false, refuse(Refused, "player %s has not played yet", player)
	}
	p.Listen(moved.Hear)
	p.RecordActivity()
	if damaged {
		return p, now, true, catchUp(ctx, p, now) // Nothing is stored of a mended save until it is whole.
	}
	return p, now, false, p.CatchUp(ctx, now, keeping{straight{ctx}, o, now, moved})
}

// rebuild replays a player whose stored state is of no use.
func (o *Operator) rebuild(ctx context.Context, player record.PlayerID, now journal.Moment) (*journal.Player, error) {
	stored, err := o.store.Load(ctx, player.Key())
	if err != nil {
		return nil, err
	}
	newest := record.FirstID(now.At + record.MaxLead + 1)
	replay, err := o.Follow(ctx, stored.Head, func(r *audit.Replay) func(*journal.Event) error {
		return func(e *journal.Event) error {
			if e.ID.After(newest) {
				newest = e.ID
			}
			return r.Play(ctx, e)
		}
	})
	if err != nil {
		return nil, err
	}
	replay.AcceptEstimate()
	if replay.State == nil || replay.Revision != stored.Revision {
		return nil, audit.ErrCannotRebuild
	}
	p := o.Contents.Blank(player, stored)
	p.Era, p.Passed = replay.Era, replay.Passed
	p.Following = replay.Following
	p.Replace(replay.State)
	p.UsedUpTo(newest)
	return p, p.ScoreAsToday(ctx)
}

// past is an earlier state, as it is carried through the grants, transfers and content changes since.
type past struct {
	Restored
	state *core.Player
	era   int
	upTo  int64
	// chips is what has come from tables less what has gone to them, by stake. It is not in state yet.
	chips    map[string]int64
	contents *journal.Contents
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
	err = o.Events(ctx, head, start.Revision, func(e *journal.Event) error {
		if e.Revision == to.Revision || to.Revision == 0 && e.At <= at {
			target.Revision, target.Last = e.Revision, e.ID
		}
		return nil
	})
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
	return &past{Restored: Restored{From: replay.Revision, Estimated: estimated}, state: replay.State, era: replay.Era, upTo: replay.Revision, chips: map[string]int64{}, contents: o.Contents}, nil
}

// carry repeats a grant, a transfer or a content change, in its order, so that a rescaled currency rescales its grants.
func (p *past) carry(ctx context.Context, e *journal.Event) error {
	p.upTo = e.Revision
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

func stamp(at record.Millis) string { return timeOf(at).Format(time.RFC3339Nano) }
