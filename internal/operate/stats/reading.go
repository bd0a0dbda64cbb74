package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/activity"
)

const (
	defaultDays, maxDays = 30, 1000
	// patience is how long a reading adds up waiting reports before it answers without the rest.
	patience = 200 * time.Millisecond
)

// Period is a run of days, in UTC.
type Period struct {
	// Days is how many. It is 30 if it is 0.
	Days int
	// To is the last, as 2006-01-02, or empty for today.
	To string
}

// Date is a day, which JSON has as 2006-01-02.
type Date activity.Day

func (d Date) String() string { return timeOf(activity.Day(d).Start()).Format(time.DateOnly) }

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

func timeOf(at record.Millis) time.Time { return time.UnixMilli(at).UTC() }

// Scope says what a reading covers.
type Scope struct {
	// Since is when the statistics began to count.
	Since time.Time `json:"since"`
	Now   time.Time `json:"now"`
	// Waiting counts the reports that are not in the sums yet.
	Waiting int64 `json:"waiting"`
	// Versions are all that the content has had, oldest first.
	Versions []Version `json:"versions"`
}

// Version is the time from which one content served.
type Version struct {
	Number int       `json:"number"`
	Since  time.Time `json:"since"`
}

// reading is one answer in the making.
type reading struct {
	*Statistics
	ctx   context.Context
	scope Scope
	head  *head
	now   record.Millis
	today activity.Day
	// first and last are the days of its period, without those before the statistics began.
	first, last activity.Day
}

// read first adds up what it can, so that the answer is up to date also while no server runs.
func (s *Statistics) read(ctx context.Context, period Period) (*reading, error) {
	r := &reading{Statistics: s, ctx: ctx, now: s.Clock().UnixMilli()}
	r.today = activity.DayOf(r.now)
	if err := r.setPeriod(period); err != nil {
		return nil, BadRequest{err}
	}
	eras, err := s.Contents.Refresh(ctx)
	if err != nil {
		return nil, err
	} else if len(eras) == 0 {
		return nil, BadRequest{errors.New("the database holds no game yet; start a server on it once")}
	}
	began := time.Now()
	if err := s.AddUp(ctx, func() bool { return time.Since(began) < patience }); err != nil {
		// A database that takes no writes is when an operator most needs to see its health.
		s.Log.Warn("the statistics are read without the latest reports", "error", err)
	}
	r.head, err = readRow[head](ctx, s, record.SumKey{Section: sectionHead})
	if err != nil {
		return nil, err
	}
	since := cmp.Or(r.head.since, r.now)
	r.first = max(r.first, activity.DayOf(since))
	r.scope = Scope{Since: timeOf(since), Now: timeOf(r.now)}
	for _, era := range eras {
		r.scope.Versions = append(r.scope.Versions, Version{era.Number, timeOf(era.Since)})
	}
	r.scope.Waiting, err = s.Store.CountReports(ctx)
	return r, err
}

func (r *reading) setPeriod(period Period) error {
	days := cmp.Or(period.Days, defaultDays)
	if days < 1 || days > maxDays {
		return fmt.Errorf("days: give a number from 1 to %d", maxDays)
	}
	r.last = r.today
	if period.To != "" {
		to, err := time.Parse(time.DateOnly, period.To)
		if err != nil {
			return fmt.Errorf("to: %.40q is no day; write one as %s", period.To, Date(r.today))
		}
		r.last = min(r.last, activity.DayOf(to.UnixMilli()))
	}
	r.first = r.last - activity.Day(days) + 1
	return nil
}

// days is the length of the period.
func (r *reading) days() int { return int(max(r.last-r.first+1, 0)) }

func (r *reading) firstRow(section, part int64) record.SumKey {
	return record.SumKey{Section: section, Part: part, Number: int64(r.first)}
}

// Entry is something in the game, as the newest content calls it.
type Entry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Kind is "reset" for an action that resets, and "removed" for what the content no longer has.
	Kind   string `json:"kind"`
	origin string
}

// entries lists those of the newest content that are wanted, in its order.
func (r *reading) entries(wanted func(*registry.Entry) bool) (game *registry.Game, entries []Entry, err error) {
	newest := len(r.scope.Versions)
	content, err := r.Contents.Game(r.ctx, newest)
	if err != nil {
		return nil, nil, err
	}
	origin, err := r.Contents.Origins(r.ctx, newest)
	if err != nil {
		return nil, nil, err
	}
	game = content.Registry()
	for i := range game.Entries {
		e := &game.Entries[i]
		if !wanted(e) {
			continue
		}
		kind := e.Section().String()
		if e.Resets.ID != "" {
			kind = "reset"
		}
		entries = append(entries, Entry{e.ID, cmp.Or(e.Name, e.ID), kind, origin(e.ID)})
	}
	return game, entries, nil
}

const removedKind = "removed"

// removed stands for an entry that is known only by its origin.
func removed(origin string) Entry { return Entry{origin, origin, removedKind, origin} }
