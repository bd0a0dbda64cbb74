package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
)

// Line is one revision of a player, told without their seed.
type Line struct {
	Revision int64     `json:"revision"`
	At       time.Time `json:"at"`
	Kind     string    `json:"kind"`
	// First is set where the line stands for a run of the same command, from that revision on.
	First int64 `json:"first,omitzero"`
	// Content is the number of the version that the player was then under.
	Content int    `json:"content"`
	What    string `json:"what,omitempty"`
	// ID is that of a command.
	ID   string `json:"id,omitempty"`
	By   string `json:"by,omitempty"`
	Note string `json:"note,omitempty"`
	// Before is what time did since the revision before, and Changes what this one did.
	Before  []Change `json:"before,omitempty"`
	Changes []Change `json:"changes,omitempty"`
	// Problem says why the changes are not known from here on.
	Problem string `json:"problem,omitempty"`
}

// Change is so much more or less of a quantity, for one cause.
type Change struct {
	Quantity string          `json:"quantity"`
	Cause    string          `json:"cause"`
	By       decimal.Decimal `json:"by"`
	// Estimated says that it rests on play from before the engine's arithmetic changed, which today's rules can only estimate.
	Estimated bool `json:"estimated,omitzero"`
}

func (c Change) String() string {
	sign, mark := "+", ""
	if c.By.Sign() < 0 {
		sign = ""
	}
	if c.Estimated {
		mark = ", estimated"
	}
	return fmt.Sprintf("%s %s%v (%s%s)", c.Quantity, sign, c.By, c.Cause, mark)
}

// History is a stretch of a player's revisions.
type History struct {
	// Pruned is the revision up to which only the totals are left.
	Pruned int64  `json:"pruned"`
	Lines  []Line `json:"lines"`
	// Totals are of all changes from the player's beginning to the last line.
	Totals []Change `json:"totals"`
}

// History tells the last revisions below before, oldest first. A before of 0 is the present.
func (o *Operator) History(ctx context.Context, player record.PlayerID, before int64, limit int) (h History, err error) {
	head, err := o.Head(ctx, player.Key())
	if err != nil {
		return h, ifMissing(player.Key(), err)
	}
	last := min(head.Revision, cmp.Or(before, math.MaxInt64)-1)
	var lines []Line
	h, err = o.tell(ctx, head, last-int64(limit)+1, last, func(line Line, _ *journal.Event) error {
		lines = append(lines, line)
		return nil
	})
	h.Lines = lines
	return h, err
}

var errTold = errors.New("that is all")

// tell visits the lines from one revision to another, and returns the rest of the History.
func (o *Operator) tell(ctx context.Context, head record.Head, next, last int64, visit func(Line, *journal.Event) error) (h History, err error) {
	heard, estimated := journal.Totals{}, map[journal.Flow]bool{}
	take := func() []Change {
		defer clear(heard)
		return changesOf(heard, estimated)
	}
	replay, err := o.Follow(ctx, head, func(r *audit.Replay) func(*journal.Event) error {
		h.Pruned = r.Revision
		r.Listen(func(change core.Entry) {
			heard.Hear(change)
			estimated[journal.FlowOf(change)] = r.IsEstimate(change)
		})
		return func(e *journal.Event) error {
			if e.Revision < next {
				return unlessFinding(r, r.Play(ctx, e))
			} else if e.Revision > last {
				return errTold
			}
			clear(heard)
			if err := r.Approach(ctx, e); err != nil {
				return err
			}
			line := lineOf(e)
			if e.Kind == journal.Commanded {
				line.What = describe(e.Command, e.Result, o.isItem(ctx, e))
			}
			line.Before = take()
			if err := r.Play(ctx, e); unlessFinding(r, err) != nil {
				return err
			} else if err != nil {
				line.Problem = err.Error()
			}
			line.Changes, next = take(), e.Revision+1
			return visit(line, e)
		}
	})
	if err != nil && !errors.Is(err, errTold) {
		return h, err
	}
	if replay.Estimating() && replay.Revision == head.Revision {
		if err := o.conclude(ctx, replay, head); err != nil {
			return h, err
		}
	}
	h.Totals = changesOf(replay.Totals, replay.Estimated)
	return h, nil
}

// conclude corrects the totals of a player who has not played since the arithmetic changed, if their save is sound.
func (o *Operator) conclude(ctx context.Context, replay *audit.Replay, head record.Head) error {
	stored, err := o.Contents.Load(ctx, head.Key.Player())
	if err == nil && stored.Revision == head.Revision {
		err = replay.Conclude(ctx, stored)
	}
	return unlessFinding(replay, err)
}

// unlessFinding lets a history go on, without its changes, past an event that does not replay.
func unlessFinding(r *audit.Replay, err error) error {
	if audit.IsFinding(err) {
		r.Abandon()
		return nil
	}
	return err
}

func changesOf(totals journal.Totals, estimated map[journal.Flow]bool) (changes []Change) {
	for flow, by := range totals {
		changes = append(changes, Change{Quantity: flow.Quantity, Cause: flow.Cause, By: by, Estimated: estimated[flow]})
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Cause, b.Cause), b.By.Cmp(a.By))
	})
	return changes
}
