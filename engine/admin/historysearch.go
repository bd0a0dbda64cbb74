package admin

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// HistoryQuery picks lines from a player's history.
type HistoryQuery struct {
	// Before is the revision that ends the search, or 0 for the present.
	Before int64
	// Limit is how many of the newest lines are wanted.
	Limit int
	// Match holds words that a line must all have, in any case. An entry goes by its id and by its name.
	Match string
	// Fold makes one line of each run of the same command.
	Fold bool
}

// SearchHistory is History with a filter, which reads all revisions that are kept.
func (o *Operator) SearchHistory(ctx context.Context, player record.PlayerID, q HistoryQuery) (h History, err error) {
	words := strings.Fields(strings.ToLower(q.Match))
	if len(words) == 0 && !q.Fold {
		return o.History(ctx, player, q.Before, q.Limit)
	}
	head, err := o.Head(ctx, player.Key())
	if err != nil {
		return h, ifMissing(player.Key(), err)
	}
	game, err := o.Registry(ctx, 0)
	if err != nil {
		return h, err
	}
	var lines []Line
	var current run
	h, err = o.tell(ctx, head, 0, min(head.Revision, cmp.Or(q.Before, math.MaxInt64)-1), func(line Line, e *journal.Event) error {
		if len(words) > 0 && !line.matches(words, game) {
			return nil
		}
		if q.Fold && current.takes(e) {
			current.add(&lines[len(lines)-1], line, e)
			return nil
		}
		current = run{first: *e, last: e.Revision, count: timesOf(e)}
		lines = append(lines, line)
		if len(lines) > max(q.Limit, 1) {
			lines = lines[1:]
		}
		return nil
	})
	h.Lines = lines
	return h, err
}

func (l *Line) matches(words []string, game *registry.Game) bool {
	parts := append(strings.Fields(l.What), l.Kind, l.By, l.Note, l.Problem, l.ID)
	for _, change := range l.Changes {
		parts = append(parts, change.Quantity, change.Cause)
	}
	for _, part := range parts {
		if entry, found := game.Find(part); found {
			parts = append(parts, game.Entries[entry].Name)
		}
	}
	text := strings.ToLower(strings.Join(parts, " "))
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// run is a row of revisions in which a player gave the same command, in batches of any size, with the same outcome.
type run struct {
	first journal.Event
	last  int64
	count decimal.Decimal
}

func (r *run) takes(e *journal.Event) bool {
	a, b := &r.first.Command, &e.Command
	return r.first.Kind == journal.Commanded && e.Kind == journal.Commanded && e.Revision == r.last+1 &&
		a.Op == b.Op && a.Target == b.Target && a.Value == b.Value && a.Switch == b.Switch && r.first.Result.Refusal == e.Result.Refusal
}

// add makes the run's line end with the next one.
func (r *run) add(folded *Line, next Line, e *journal.Event) {
	r.last, r.count = e.Revision, r.count.Add(timesOf(e))
	verb, _, _ := strings.Cut(strings.TrimSuffix(next.What, withRefusal("", e.Result)), " x ")
	next.What = withRefusal(fmt.Sprintf("%s x %v", verb, r.count), e.Result)
	next.First, next.ID, next.Problem = r.first.Revision, "", cmp.Or(folded.Problem, next.Problem)
	next.Before, next.Changes = sumChanges(folded.Before, next.Before), sumChanges(folded.Changes, next.Changes)
	*folded = next
}

func timesOf(e *journal.Event) decimal.Decimal {
	switch {
	case e.Command.Max && e.Result.Refusal == core.Accepted:
		return e.Result.Count
	case decimal.One.Less(e.Command.Count):
		return e.Command.Count
	}
	return decimal.One
}

func sumChanges(lists ...[]Change) []Change {
	totals, estimated := journal.Totals{}, map[journal.Flow]bool{}
	for _, list := range lists {
		for _, c := range list {
			flow := journal.Flow{Quantity: c.Quantity, Cause: c.Cause, Sink: c.By.Sign() < 0}
			totals.Add(flow, c.By)
			estimated[flow] = estimated[flow] || c.Estimated
		}
	}
	return changesOf(totals, estimated)
}
