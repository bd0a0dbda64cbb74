package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"example.com/tickless/engine/audit"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Line is one revision of a player, told without their seed.
type Line struct {
	Revision int64     `json:"revision"`
	At       time.Time `json:"at"`
	Kind     string    `json:"kind"`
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
}

func (c Change) String() string {
	sign := "+"
	if c.By.Sign() < 0 {
		sign = ""
	}
	return fmt.Sprintf("%s %s%v (%s)", c.Quantity, sign, c.By, c.Cause)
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
	head, err := o.Head(ctx, player)
	if err != nil {
		return h, err
	}
	last := min(head.Revision, cmp.Or(before, math.MaxInt64)-1)
	var lines []Line
	h, err = o.tell(ctx, head, last-int64(limit)+1, last, func(line Line) error {
		lines = append(lines, line)
		return nil
	})
	h.Lines = lines
	return h, err
}

var errTold = errors.New("that is all")

// tell visits the lines from one revision to another, and returns the rest of the History.
func (o *Operator) tell(ctx context.Context, head audit.Head, next, last int64, visit func(Line) error) (h History, err error) {
	heard := journal.Totals{}
	replay, err := o.Follow(ctx, head, func(r *audit.Replay) func(*journal.Event) error {
		h.Pruned = r.Revision
		r.Listen(heard.Hear)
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
			line.Before = changesOf(heard)
			clear(heard)
			if err := r.Play(ctx, e); unlessFinding(r, err) != nil {
				return err
			} else if err != nil {
				line.Problem = err.Error()
			}
			line.Changes, next = changesOf(heard), e.Revision+1
			return visit(line)
		}
	})
	if err != nil && !errors.Is(err, errTold) {
		return h, err
	}
	h.Totals = changesOf(replay.Totals)
	return h, nil
}

// unlessFinding lets a history go on, without its changes, past an event that does not replay.
func unlessFinding(r *audit.Replay, err error) error {
	if audit.IsFinding(err) {
		r.State = nil
		return nil
	}
	return err
}

func changesOf(totals journal.Totals) (changes []Change) {
	for flow, by := range totals {
		changes = append(changes, Change{Quantity: flow.Quantity, Cause: flow.Cause, By: by})
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Cause, b.Cause), b.By.Cmp(a.By))
	})
	return changes
}

func lineOf(e *journal.Event) Line {
	line := Line{Revision: e.Revision, At: timeOf(e.At), Kind: e.Kind.String(), Content: e.Era, By: e.By, Note: e.Note}
	switch e.Kind {
	case journal.Commanded:
		line.ID, line.What = uuid.UUID(e.ID).String(), describe(e.Command, e.Result)
	case journal.Tabled:
		line.ID, line.What = uuid.UUID(e.ID).String(), describeTabled(e)
	case journal.Collected:
		line.What = describeTabled(e)
	case journal.Switched:
		line.What = fmt.Sprintf("to version %d", e.Era)
	case journal.Stranded:
		line.What = fmt.Sprintf("short of version %d", e.Passed)
	case journal.Granted:
		line.What = listGifts(e.Gifts)
	case journal.Restored:
		line.What = fmt.Sprintf("to revision %d", e.To)
	case journal.Rewound:
		line.What = "to " + stamp(e.To)
	}
	return line
}

func describe(c core.Command, result core.Result) string {
	text := c.Op.String() + " " + c.Target
	switch {
	case c.Op == core.Choose:
		text += " = " + c.Value.String()
	case c.Switch == core.On:
		text += " on"
	case c.Switch == core.Off:
		text += " off"
	case c.Max:
		text += " x max (" + result.Count.String() + ")"
	case decimal.One.Less(c.Count):
		text += " x " + c.Count.String()
	}
	return withRefusal(text, result)
}

func withRefusal(text string, result core.Result) string {
	if result.Refusal != core.Accepted {
		text += ": refused, " + result.Refusal.String()
	}
	return text
}
