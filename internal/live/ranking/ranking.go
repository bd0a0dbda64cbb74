// Package ranking orders all players on a game's leaderboards.
//
// A database cannot count the rows before a given one in less than linear time,
// so it only keeps each player's row of scores, and a feed of the rows that
// change. Every server follows that feed into tables of its own, in memory.
package ranking

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/rules/board"
)

const (
	followEvery  = time.Second
	refreshEvery = 5 * time.Second
	// page is how many rows are taken in at a time, while queries wait.
	page = 1000
)

// Config is what a ranking takes from outside. Only Queue may be left out.
type Config struct {
	Store    Store
	Contents *journal.Contents
	Now      func() time.Time
	Log      *slog.Logger
	// Queue is where the work that prizes wait for takes turns with players' catch-ups.
	Queue journal.Queue
}

// Ranking is safe for concurrent use.
type Ranking struct {
	config Config
	agenda agenda
	// refreshing guards the work in the agenda.
	refreshing sync.Mutex
	// followed is when the feed was last read to its end.
	followed atomic.Int64
	// settling counts the players whose scores prizes wait for.
	settling atomic.Int64

	// following guards cursor, and makes Follow the only writer of the rest.
	following sync.Mutex
	cursor    record.Cursor
	// repair is the era of the last repair of the clock that it knows of.
	repair int
	// enlisted is the last imported player who has been looked at.
	enlisted record.Arrival

	mu     sync.RWMutex
	boards map[registry.BoardKey]*tables
	// names are kept here so that a query asks nothing of the store.
	names map[record.PlayerID]string
}

// tables are the periods of a board that are in view.
type tables struct {
	*registry.Leaderboard
	periods map[int64]*table
	oldest  int64
	// ready says that they have seen the whole feed.
	ready      bool
	settlement settlement
}

// New reads nothing yet.
func New(config Config) *Ranking {
	r := &Ranking{config: config, names: map[record.PlayerID]string{}}
	r.agenda.rows, r.agenda.work = map[record.PlayerID]appointment{}, map[record.PlayerID]*foresight{}
	now := config.Now()
	r.agenda.shuffle = rand.NewPCG(uint64(now.UnixNano()), 0).Uint64() | 1
	r.followed.Store(now.UnixMilli())
	return r
}

// Lag returns how far the leaderboards are behind: the age of the last look at the store, or the longest that a row has been overdue.
func (r *Ranking) Lag() time.Duration {
	now := r.config.Now().UnixMilli()
	return time.Duration(max(0, now-r.followed.Load(), r.agenda.overdue(now-lag))) * time.Millisecond
}

// Run calls Follow and Refresh until ctx ends.
func (r *Ranking) Run(ctx context.Context) {
	var refreshing sync.WaitGroup
	defer refreshing.Wait()
	refreshing.Go(func() {
		r.repeat(ctx, refreshEvery, func(ctx context.Context) error { return r.Refresh(ctx, clock.Pacer(ctx, restRatio)) })
	})
	r.repeat(ctx, followEvery, r.Follow)
}

// repeat logs only the first of a run of failures.
func (r *Ranking) repeat(ctx context.Context, every time.Duration, chore func(context.Context) error) {
	for failing := false; ctx.Err() == nil; clock.Sleep(ctx, every) {
		err := chore(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			r.config.Log.Error("the leaderboards are falling behind, and will catch up", "error", err)
		}
		failing = err != nil
	}
}

// Follow takes in all that has changed in the store, and the content that is serving. It also gives the prizes that are due.
func (r *Ranking) Follow(ctx context.Context) error {
	r.following.Lock()
	defer r.following.Unlock()
	now, err := r.read(ctx)
	if err != nil {
		return err
	}
	if err := r.enlistImported(ctx, now.At); err != nil {
		return err
	}
	return r.settle(ctx, now)
}

// read takes in the feed and the content. It needs the lock of Follow.
func (r *Ranking) read(ctx context.Context) (journal.Moment, error) {
	now, err := r.moment(ctx, 0)
	if err != nil {
		return now, err
	}
	game, err := r.config.Contents.Game(ctx, len(now.Eras))
	if err != nil {
		return now, err
	}
	r.arrange(game.Registry().Leaderboards, now.At)
	r.followRepairs(now.Eras)
	for more := len(r.boards) > 0; more; {
		rows, err := r.config.Store.Feed(ctx, record.Scores, r.cursor, page)
		if err != nil {
			return now, fmt.Errorf("read the scores: %w", err)
		}
		more = len(rows) == page
		r.take(rows, now.At, !more)
	}
	r.followed.Store(now.At)
	return now, nil
}

// followRepairs has the feed read from its start after a repair of the clock, since any row may rest on the wrong one.
func (r *Ranking) followRepairs(eras []record.Era) {
	for _, era := range eras {
		if era.Rewinds && era.Number > r.repair {
			r.repair, r.cursor = era.Number, record.Cursor{}
		}
	}
}

// moment is the present, less a lag.
func (r *Ranking) moment(ctx context.Context, lag record.Millis) (journal.Moment, error) {
	at := r.config.Now().UnixMilli() - lag
	eras, err := r.config.Contents.Refresh(ctx)
	return journal.Moment{At: at, Wall: at, Eras: journal.Begun(eras, at)}, err
}

// arrange keeps tables for these boards alone. Whatever comes into view, or gets another end, has the feed read from its start.
func (r *Ranking) arrange(boards []registry.Leaderboard, now record.Millis) {
	arranged := make(map[registry.BoardKey]*tables, len(boards))
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range boards {
		b := &boards[i]
		present, _ := b.PeriodAt(now)
		t := r.boards[b.Key]
		if t == nil || present-1 < t.oldest || endOf(t.Leaderboard, present) != endOf(b, present) {
			t, r.cursor = &tables{periods: map[int64]*table{}}, record.Cursor{}
		}
		t.Leaderboard, t.oldest = b, present-1
		maps.DeleteFunc(t.periods, func(period int64, _ *table) bool { return period < t.oldest })
		arranged[b.Key] = t
	}
	r.boards = arranged
	if len(boards) == 0 {
		r.agenda.clear()
		clear(r.names)
	}
}

func endOf(b *registry.Leaderboard, period int64) record.Millis {
	_, until := b.Span(period)
	return until
}

func (r *Ranking) take(rows []record.FeedRow, now record.Millis, last bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var row board.Row
	for _, stored := range rows {
		player := stored.Key.Player()
		if err := row.Decode(stored.Body); err != nil {
			r.config.Log.Warn("a player is left off the leaderboards until they play", "player", player, "error", err)
		}
		for _, t := range r.boards {
			t.take(player, row.Marks)
			row.FollowEnd(t.Leaderboard)
		}
		if stored.Name == "" {
			delete(r.names, player)
		} else {
			r.names[player] = stored.Name
		}
		if row.Ahead > now+retry { // It was foreseen under a wrong clock.
			row.Due = now - lag
		}
		r.agenda.set(player, row.Due)
		r.cursor = stored.Cursor
	}
	for _, t := range r.boards {
		t.ready = t.ready || last
	}
}

// take makes a player's marks their only entries.
func (t *tables) take(player record.PlayerID, marks []board.Mark) {
	for i := range marks {
		if m := &marks[i]; m.Key == t.Key && m.Period >= t.oldest && t.periods[m.Period] == nil {
			t.periods[m.Period] = &table{}
		}
	}
	for period, table := range t.periods {
		mark := board.Find(marks, board.Slot{Key: t.Key, Period: period})
		table.put(t.entry(player, &mark), mark.Listed())
	}
}

func (t *tables) entry(player record.PlayerID, m *board.Mark) entry {
	return entry{merit: signed(t.Leaderboard, m.Score), at: m.At, player: player}
}
